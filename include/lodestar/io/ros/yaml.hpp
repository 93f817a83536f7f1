// Parses the YAML file of a ROS map_server map: where its image is, and how to read it.
#pragma once

#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lodestar::io {

/// Limits on a map's YAML, which is seven lines in practice. Aliases are never expanded, so they count as one value.
inline constexpr std::size_t max_ros_yaml_size = std::size_t{64} << 10;
inline constexpr std::size_t max_ros_yaml_depth = 32;

enum class ros_mode { trinary, scale, raw };

struct ros_settings {
    std::string image;  ///< In UTF-8: absolute, or relative to the YAML file.
    double resolution = 0;
    std::array<double, 3> origin{};  ///< x, y and yaw.
    bool negate = false;
    double occupied_thresh = 0;
    double free_thresh = 0;
    ros_mode mode = ros_mode::trinary;
};

namespace detail {

inline std::size_t yaml_line(const YAML::Mark& at) { return at.line < 0 ? 0 : static_cast<std::size_t>(at.line) + 1; }

/// A document as a flat list of values, built from yaml-cpp's events so that its depth and size can be bounded.
class yaml_outline final : public YAML::EventHandler {
public:
    enum class kind { nothing, scalar, list, mapping };

    struct value {
        kind is;
        std::size_t line;
        std::string content;
        std::vector<std::size_t> children;  ///< Of a mapping: key, value, key, value.
    };

    std::vector<value> values;  ///< The root comes first.

    /// The first value under `key` in the root, which must be a mapping.
    const value* find(std::string_view key) const {
        const auto& pairs = values.front().children;
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            if (values[pairs[i]].content == key) return &values[pairs[i + 1]];
        }
        return nullptr;
    }

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& at, YAML::anchor_t anchor) override { add(kind::nothing, at, anchor); }
    void OnAlias(const YAML::Mark& at, YAML::anchor_t anchor) override { link(anchors_.at(anchor), at); }
    void OnScalar(const YAML::Mark& at, const std::string&, YAML::anchor_t anchor, const std::string& word) override {
        add(kind::scalar, at, anchor);
        values.back().content = word;
    }
    void OnSequenceStart(const YAML::Mark& at, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        enter(kind::list, at, anchor);
    }
    void OnMapStart(const YAML::Mark& at, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        enter(kind::mapping, at, anchor);
    }
    void OnSequenceEnd() override { open_.pop_back(); }
    void OnMapEnd() override { open_.pop_back(); }

private:
    void link(std::size_t index, const YAML::Mark& at) {
        // Bounds the work even if the parser were to give values without consuming text.
        if (++links_ > 2 * max_ros_yaml_size) throw YAML::ParserException(at, "too many values");
        if (!open_.empty()) values[open_.back()].children.push_back(index);
    }

    void add(kind is, const YAML::Mark& at, YAML::anchor_t anchor) {
        link(values.size(), at);
        if (anchor != YAML::NullAnchor) anchors_[anchor] = values.size();
        // An empty value is marked at whatever follows it, so it takes the line of its key.
        values.push_back({is, is == kind::nothing && !values.empty() ? values.back().line : yaml_line(at), {}, {}});
    }

    void enter(kind is, const YAML::Mark& at, YAML::anchor_t anchor) {
        if (open_.size() == max_ros_yaml_depth)
            throw YAML::ParserException(at, text::join("nested more than ", max_ros_yaml_depth, " deep"));
        add(is, at, anchor);
        open_.push_back(values.size() - 1);
    }

    std::vector<std::size_t> open_;
    std::map<YAML::anchor_t, std::size_t> anchors_;
    std::size_t links_ = 0;
};

inline std::optional<bool> to_yaml_flag(std::string_view word) {
    if (const auto number = text::to_number<int>(word)) return *number != 0;
    for (const std::string_view yes : {"true", "yes", "on", "y"}) {
        if (text::equal_ignoring_case(word, yes)) return true;
    }
    for (const std::string_view no : {"false", "no", "off", "n"}) {
        if (text::equal_ignoring_case(word, no)) return false;
    }
    return std::nullopt;
}

inline std::optional<ros_mode> to_ros_mode(std::string_view word) {
    if (text::equal_ignoring_case(word, "trinary")) return ros_mode::trinary;
    if (text::equal_ignoring_case(word, "scale")) return ros_mode::scale;
    if (text::equal_ignoring_case(word, "raw")) return ros_mode::raw;
    return std::nullopt;
}

inline result<ros_settings> to_ros_settings(const yaml_outline& yaml, std::string_view name) {
    using kind = yaml_outline::kind;
    const auto fail = [&](std::size_t line, const auto&... parts) {
        return error{std::string(name), line, text::join(parts...)};
    };
    if (yaml.values.empty()) return fail(0, "the file is empty");
    if (yaml.values.front().is != kind::mapping)
        return fail(yaml.values.front().line, "not a ROS map: expected keys such as 'image' and 'resolution'");
    for (const char* key : {"image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"}) {
        if (yaml.find(key) == nullptr) return fail(0, "the key '", key, "' is missing");
    }

    std::optional<error> first_failure;
    const auto refuse = [&](const char* key, const yaml_outline::value& found, const char* wanted) {
        std::string shown = found.is == kind::mapping ? "a mapping" : "empty";
        if (found.is == kind::list) shown = text::join("a list of ", found.children.size());
        if (!found.content.empty()) shown = text::quote(found.content);
        if (!first_failure) first_failure = fail(found.line, "'", key, "' must be ", wanted, ", not ", shown);
    };
    const auto take = [&](const char* key, const yaml_outline::value& found, const char* wanted, auto convert,
                          auto& into) {
        const auto converted = convert(text::trim(found.content));
        if (!converted) return refuse(key, found, wanted);
        into = *converted;
    };
    const auto number = text::to_number<double>;

    ros_settings read;
    const auto& image = *yaml.find("image");
    read.image = image.content;
    if (read.image.empty() || read.image.find('\0') != std::string::npos) refuse("image", image, "a file name");

    const auto& resolution = *yaml.find("resolution");
    take("resolution", resolution, "a number", number, read.resolution);
    if (read.resolution <= 0) refuse("resolution", resolution, "above 0");

    const auto& origin = *yaml.find("origin");
    if (origin.is == kind::list && origin.children.size() == 3) {
        for (std::size_t i = 0; i < 3; ++i)
            take("origin", yaml.values[origin.children[i]], "made of numbers", number, read.origin[i]);
    } else {
        refuse("origin", origin, "[x, y, yaw]");
    }

    take("negate", *yaml.find("negate"), "0, 1, true or false", to_yaml_flag, read.negate);
    take("occupied_thresh", *yaml.find("occupied_thresh"), "a number", number, read.occupied_thresh);
    take("free_thresh", *yaml.find("free_thresh"), "a number", number, read.free_thresh);
    if (const auto* mode = yaml.find("mode")) take("mode", *mode, "trinary, scale or raw", to_ros_mode, read.mode);
    if (first_failure) return std::move(*first_failure);
    return read;
}

inline error ros_yaml_too_large(std::string_view name) {
    return {std::string(name), 0, text::join("not a ROS map's YAML: it is over ", max_ros_yaml_size >> 10, " KiB")};
}

}  // namespace detail

/// Parses the text of a map's YAML file, and opens no file; `name` stands for it in errors.
inline result<ros_settings> parse_ros_yaml(std::string_view content, std::string_view name = "<yaml>") {
    if (content.size() > max_ros_yaml_size) return detail::ros_yaml_too_large(name);
    try {
        std::string lines(content);
        // yaml-cpp 0.7 does not take a lone CR as a line break.
        if (lines.find('\n') == std::string::npos) std::replace(lines.begin(), lines.end(), '\r', '\n');
        std::istringstream in{lines};
        detail::yaml_outline yaml;
        YAML::Parser{in}.HandleNextDocument(yaml);
        return detail::to_ros_settings(yaml, name);
    } catch (const YAML::Exception& failure) {
        return error{std::string(name), detail::yaml_line(failure.mark), "invalid YAML: " + failure.msg};
    } catch (const std::exception& failure) {
        return error{std::string(name), 0, text::join("cannot parse it: ", failure.what())};
    }
}

}  // namespace lodestar::io
