// One view of a pugixml element or an nlohmann/json value, so that the Tiled format is spelled out once for both.
#pragma once

#include "../refusal.hpp"

#include <lodestar/io/tiled/reader.hpp>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

namespace lodestar::io::tiled {

using io::detail::refuse;
using json = nlohmann::json;

/// A parsed file.
struct document {
    std::string bytes;
    std::filesystem::path path;
    std::vector<std::uint32_t> line_ends;  ///< They are noted first, because XML is parsed in place.
    pugi::xml_document xml;
    json value;

    document(std::string content, std::filesystem::path name) : bytes(std::move(content)), path(std::move(name)) {
        const std::string_view body =
            text::trim(std::string_view{bytes}.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
        if (body.empty()) refuse(0, "the file is empty");
        if (body.starts_with("\xFF\xFE") || body.starts_with("\xFE\xFF"))
            refuse(0, "the file is UTF-16; save it as UTF-8");
        if (!body.starts_with('<') && !body.starts_with('{'))
            refuse(0, "it is neither XML nor a JSON object: it starts with ", text::quote(body));
        const char end = bytes.find('\n') == std::string::npos ? '\r' : '\n';
        for (auto at = bytes.find(end); at < bytes.size() - 1; at = bytes.find(end, at + 1))
            line_ends.push_back(static_cast<std::uint32_t>(at));
        body.starts_with('<') ? parse_xml(body) : parse_json();
    }

    /// Returns 0 for a negative offset, which is pugixml's "unknown".
    std::size_t line_at(std::ptrdiff_t offset) const {
        return offset < 0
                   ? 0
                   : static_cast<std::size_t>(std::ranges::lower_bound(line_ends, offset) - line_ends.begin()) + 1;
    }

private:
    void parse_xml(std::string_view body) {
        const std::ptrdiff_t last = body.ends_with('>') ? &body.back() - bytes.data() : 0;
        const auto parsed =
            xml.load_buffer_inplace(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_embed_pcdata);
        const char* const kind = parsed.offset >= last ? "the file is truncated: " : "invalid XML: ";
        if (!parsed) refuse(line_at(parsed.offset), kind, parsed.description());
    }

    void parse_json() try {
        // The library sets no limit on depth. A group takes two levels, and may hold properties that nest in turn.
        int depth = 0;
        bool is_quoted = false;
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            const char c = bytes[at];
            at += c == '\\' ? 1U : 0U;
            is_quoted ^= c == '"';
            if (!is_quoted) depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
            if (depth > 4 * max_nesting) refuse(line_at(static_cast<std::ptrdiff_t>(at)), "it is nested too deeply");
        }
        value = json::parse(bytes);
    } catch (const json::parse_error& failure) {
        const char* const kind = failure.byte > bytes.size() ? "the file is truncated: " : "invalid JSON: ";
        refuse(line_at(static_cast<std::ptrdiff_t>(failure.byte) - 1), kind,
               std::string_view{failure.what()}.substr(0, 200));
    }
};

/// An element or value of a document, or nothing. A "field" is an XML attribute or a scalar JSON member.
struct node {
    const document* file = nullptr;
    pugi::xml_node xml{};
    const json* value = nullptr;
    std::string_view name{};  ///< It is an element's tag, or a member's key.

    /// The top of a file that must be a `kind`: `map`, `tileset` or `template`.
    static node root_of(const document& file, const char* kind) {
        const node root{&file, file.xml.document_element(), file.value.is_null() ? nullptr : &file.value};
        const std::string found = root.is_json() ? root.field("type").value_or(kind) : root.xml.name();
        if (found != kind) root.fail("it is not a Tiled ", kind, " but a ", text::quote(found));
        return root;
    }

    explicit operator bool() const { return is_json() || !xml.empty(); }
    bool is_json() const { return value != nullptr; }
    bool is_object() const { return is_json() && value->is_object(); }
    bool is_scalar() const { return is_json() && value->is_primitive(); }

    /// An element's text, or a JSON string.
    std::string_view body() const {
        return is_json() && value->is_string() ? value->get_ref<const std::string&>()
                                               : std::string_view{xml.text().get()};
    }

    /// The same, or any other scalar as it is spelled.
    std::string spelling() const { return is_scalar() && !value->is_string() ? value->dump() : std::string(body()); }

    node child(const char* key) const {
        const bool is_there = is_object() && value->contains(key) && !value->at(key).is_null();
        return {file, xml.child(key), is_there ? &value->at(key) : nullptr, key};
    }

    /// Visits every child element, member or item.
    template <class Visit>
    void each(const Visit& visit) const {
        for (const pugi::xml_node item : xml.children()) {
            if (item.type() == pugi::node_element) visit(node{file, item, nullptr, item.name()});
        }
        if (!is_json() || is_scalar()) return;
        for (auto item = value->begin(); item != value->end(); ++item) {
            if (!item->is_null()) visit(node{file, {}, &*item, is_object() ? item.key() : std::string_view{}});
        }
    }

    /// Visits a list: the child elements called `tag` (all, if it is empty), or the objects in the member `key`.
    template <class Visit>
    void each(std::string_view tag, const char* key, const Visit& visit) const {
        const node list = is_json() ? child(key) : *this;
        if (list.is_scalar()) fail("'", key, "' must be a list");
        list.each([&](const node& item) {
            if (is_json() && !item.is_object()) fail("'", key, "' must hold objects");
            if (is_json() || tag.empty() || item.name == tag) visit(item);
        });
    }

    std::optional<std::string> field(const char* key) const {
        if (const pugi::xml_attribute attribute = xml.attribute(key)) return attribute.value();
        const node member = is_json() ? child(key) : node{};
        if (member && !member.is_scalar()) fail("'", key, "' must be a single value");
        return member ? std::optional{member.spelling()} : std::nullopt;
    }

    /// Empty if the field is absent.
    std::string string(const char* key) const { return field(key).value_or(""); }

    template <class T>
    T number(const char* key, T otherwise) const {
        const auto word = field(key);
        if (const auto parsed = word ? text::to_number<T>(text::trim(*word)) : otherwise) return *parsed;
        fail("'", key, "' is ", text::quote(*word), ", not a ",
             std::is_integral_v<T> ? "whole number in range" : "number");
    }

    /// The fields `x` and `y`, each falling back on `otherwise`.
    point pair(const char* x, const char* y, point otherwise = {}) const {
        return {number(x, otherwise.x), number(y, otherwise.y)};
    }

    /// A width or height, which must be there unless `otherwise` is given.
    int extent(const char* key, std::optional<int> otherwise = std::nullopt) const {
        if (!otherwise && !field(key)) fail("'", key, "' is missing");
        const auto size = number<long long>(key, otherwise.value_or(0));
        if (size < 0) fail("'", key, "' is negative");
        if (size > max_extent) fail("'", key, "' is too large: ", size, ", and the limit is ", max_extent);
        return static_cast<int>(size);
    }

    /// Whether a field says `other`. It may also be absent, or say `usual`.
    bool says(const char* key, std::string_view other, std::string_view usual) const {
        std::string word = string(key);
        if (word == "0" || word == "1") word = word == "1" ? "true" : "false";  // That is how XML spells them.
        if (!word.empty() && word != usual && word != other)
            fail("'", key, "' is ", text::quote(string(key)), ", not ", usual, " or ", other);
        return word == other;
    }

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        throw error{display_name(file->path), file->line_at(xml.offset_debug()), text::join(parts...)};
    }
};

}  // namespace lodestar::io::tiled
