// One view of an XML element or a JSON value, so that the Tiled format is spelled out once for both.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>
#include <lodestar/io/tiled/detail/json.hpp>
#include <lodestar/io/tiled/limits.hpp>

#include <pugixml.hpp>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace lodestar::io::tiled::detail {

/// Thrown inside the reader and caught at its entry points.
struct refusal {
    error why;
};

/// A parsed file.
class document {
public:
    /// XML is parsed in place, so `original` is asked for the bytes again when an error needs its line.
    document(std::string bytes, std::filesystem::path path, std::function<std::string()> original)
        : bytes_(std::move(bytes)), path_(std::move(path)), original_(std::move(original)) {
        std::string_view content = bytes_;
        if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
        content = text::trim(content);
        if (content.empty()) fail(nowhere, "the file is empty");
        if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
            fail(nowhere, "the file is UTF-16; save it as UTF-8");
        }
        // A parser's tree can be many times the size of its text, so none is built of a large file that is cut short.
        if (content.size() > (1U << 20) && cut_short(content)) {
            fail(bytes_.size(), "the file is truncated: it does not end as a Tiled file does");
        }
        if (content.starts_with('<')) {
            parse_xml(content);
        } else if (content.starts_with('{')) {
            parse_json();
        } else {
            fail(nowhere, text::join("it is neither XML nor a JSON object: it starts with ", text::quote(content)));
        }
    }

    document(const document&) = delete;
    document& operator=(const document&) = delete;

    static constexpr std::size_t nowhere = std::string::npos;

    [[noreturn]] void fail(std::size_t offset, std::string cause) const {
        throw refusal{{display_name(path_), offset == nowhere ? 0 : line_at(offset), std::move(cause)}};
    }

    const std::filesystem::path& path() const { return path_; }

private:
    friend class node;

    static bool cut_short(std::string_view content) {
        if (!content.starts_with('<')) return content.starts_with('{') && !content.ends_with('}');
        if (!content.ends_with('>')) return true;
        content = text::trim(content.substr(0, content.size() - 1));
        for (const std::string_view ending : {"</map", "</tileset", "</template", "--", "?"}) {
            if (content.ends_with(ending)) return false;
        }
        return true;
    }

    void parse_xml(std::string_view content) {
        const auto skipped = static_cast<std::size_t>(content.data() - bytes_.data());
        const bool cut = !content.ends_with('>');
        const std::size_t end = skipped + content.size();
        constexpr unsigned options = pugi::parse_default | pugi::parse_embed_pcdata;
        const pugi::xml_parse_result parsed = xml_.load_buffer_inplace(bytes_.data(), bytes_.size(), options);
        if (parsed) return;
        const auto offset = static_cast<std::size_t>(parsed.offset);
        fail(offset, text::join(cut || offset + 1 >= end ? "truncated XML: " : "invalid XML: ", parsed.description()));
    }

    void parse_json() {
        if (!nlohmann::json::sax_parse(bytes_, &json_)) {
            const bool cut = json_.problem_offset != nowhere && json_.problem_offset >= bytes_.size();
            std::string().swap(bytes_);
            fail(json_.problem_offset, text::join(cut ? "truncated JSON: " : "invalid JSON: ", json_.problem));
        }
        std::string().swap(bytes_);
    }

    std::size_t line_at(std::size_t offset) const {
        const std::string bytes = original_();
        std::size_t line = bytes.empty() ? 0 : 1;
        for (std::size_t i = 0; i < offset && i + 1 < bytes.size(); ++i) {
            line += bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n');
        }
        return line;
    }

    std::string bytes_;
    std::filesystem::path path_;
    std::function<std::string()> original_;
    pugi::xml_document xml_;
    json_tree json_;
};

/// An element or value of a document, or nothing. A "field" is an XML attribute or a scalar JSON member.
class node {
public:
    explicit node(document& file) : file_(&file), xml_(file.xml_.document_element()), json_(file.json_.root()) {}

    explicit operator bool() const { return json_ != nullptr || !xml_.empty(); }
    bool is_json() const { return json_ != nullptr; }
    bool is(json_kind kind) const { return json_ != nullptr && json_->kind == kind; }
    const document& file() const { return *file_; }

    /// An element's tag, or a member's key.
    std::string_view name() const { return is_json() ? std::string_view(json_->key) : xml_.name(); }

    /// An element's text, or a scalar's spelling.
    std::string_view body() const { return is_json() ? std::string_view(json_->text) : xml_.text().get(); }

    /// Moves the numbers out of a `json_kind::tiles`.
    std::vector<gid> take_tiles() const { return std::move(*json_->tiles); }

    node child(const char* key) const {
        if (!is_json()) return {file_, xml_.child(key), nullptr};
        json_value* member = json_->first;
        for (const std::string_view wanted = key; member != nullptr && member->key != wanted;) member = member->next;
        return {file_, {}, member};
    }

    /// Visits every child element, member or item.
    template <class Visit>
    void each(Visit&& visit) const {
        for (json_value* item = is_json() ? json_->first : nullptr; item != nullptr; item = item->next) {
            visit(node(file_, {}, item));
        }
        for (pugi::xml_node item = xml_.first_child(); !item.empty(); item = item.next_sibling()) {
            if (item.type() == pugi::node_element) visit(node(file_, item, nullptr));
        }
    }

    /// Visits a list: the child elements called `tag` (all, if it is empty), or the objects in the member `key`.
    template <class Visit>
    void each(std::string_view tag, const char* key, Visit&& visit) const {
        const node list = is_json() ? child(key) : *this;
        if (list.is(json_kind::scalar)) fail("'", key, "' must be a list");
        list.each([&](const node& item) {
            if (is_json() && !item.is(json_kind::object)) fail("'", key, "' must hold objects");
            if (is_json() || tag.empty() || item.name() == tag) visit(item);
        });
    }

    std::optional<std::string_view> field(const char* key) const {
        if (is_json()) {
            const node member = child(key);
            if (!member) return std::nullopt;
            if (!member.is(json_kind::scalar)) fail("'", key, "' must be a single value");
            return member.body();
        }
        const pugi::xml_attribute attribute = xml_.attribute(key);
        if (attribute.empty()) return std::nullopt;
        return attribute.value();
    }

    /// Empty if the field is absent.
    std::string_view string(const char* key) const { return field(key).value_or(std::string_view()); }

    template <class T>
    T number(const char* key, T otherwise) const {
        const auto spelling = field(key);
        if (!spelling) return otherwise;
        const auto value = text::to_number<T>(text::trim(*spelling));
        if (value) return *value;
        fail("'", key, "' is ", text::quote(*spelling), ", not a ",
             std::is_integral_v<T> ? "whole number in range" : "number");
    }

    /// The fields `x` and `y`, each falling back on `otherwise`.
    point pair(const char* x, const char* y, point otherwise = {}) const {
        return {number(x, otherwise.x), number(y, otherwise.y)};
    }

    /// A width or height, which must be there unless `otherwise` is given.
    int extent(const char* key, std::optional<int> otherwise = std::nullopt) const {
        if (!otherwise && !field(key)) fail("'", key, "' is missing");
        const auto value = number<long long>(key, otherwise.value_or(0));
        if (value < 0) fail("'", key, "' is negative");
        if (value > max_extent) fail("'", key, "' is too large: ", value, ", and the limit is ", max_extent);
        return static_cast<int>(value);
    }

    bool flag(const char* key, bool otherwise) const {
        const auto spelling = field(key);
        if (!spelling) return otherwise;
        if (*spelling == "1" || *spelling == "true") return true;
        if (*spelling == "0" || *spelling == "false") return false;
        fail("'", key, "' is ", text::quote(*spelling), ", not true, false, 1 or 0");
    }

    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        const std::ptrdiff_t offset = xml_.offset_debug();
        file_->fail(offset < 0 ? document::nowhere : static_cast<std::size_t>(offset), text::join(parts...));
    }

private:
    node(const document* file, pugi::xml_node xml, json_value* json) : file_(file), xml_(xml), json_(json) {}

    const document* file_;
    pugi::xml_node xml_;
    json_value* json_;
};

/// The top of a file that must be a `kind`: `map`, `tileset` or `template`.
inline node root_of(document& file, std::string_view kind) {
    const node root(file);
    const std::string_view found = root.is_json() ? root.field("type").value_or(kind) : root.name();
    if (found != kind) root.fail("it is not a Tiled ", kind, " but a ", text::quote(found));
    return root;
}

}  // namespace lodestar::io::tiled::detail
