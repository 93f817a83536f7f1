// Reads the properties and objects of a Tiled file.
#pragma once

#include <lodestar/io/text.hpp>
#include <lodestar/io/tiled/detail/copy_budget.hpp>
#include <lodestar/io/tiled/detail/document.hpp>
#include <lodestar/io/tiled/limits.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lodestar::io::tiled::detail {

/// Adds a list of properties to `out`, over any of the same name.
inline void read_properties(const node& list, properties& out, copy_budget& budget, const std::string& prefix = {},
                            int depth = 0) {
    if (depth > max_nesting) list.fail("properties are nested too deeply: the limit is ", max_nesting);
    // JSON keys the members of a class by name, and before 1.2 all properties.
    const bool keyed = list.is(json_kind::object);
    list.each([&](const node& item) {
        if (!item.is_json() && item.name() != "property") return;
        budget.spend(item, prefix.size());
        std::string name = prefix;
        name += keyed ? item.name() : item.string("name");
        const std::string_view type = keyed ? std::string_view() : item.string("type");
        if (type == "list") return;
        const node value = keyed ? item : item.child(item.is_json() ? "value" : "properties");
        if (item.is_json() ? value.is(json_kind::object) : type == "class") {
            read_properties(value, out, budget, name + '.', depth + 1);
        } else if (!item.is_json()) {
            out[std::move(name)] = item.field("value").value_or(item.body());
        } else if (value.is(json_kind::scalar)) {
            out[std::move(name)] = value.body();
        }
    });
}

/// The class of a tile or object: `class` in Tiled 1.9, `type` before and since.
inline std::string_view class_of(const node& item) {
    const std::string_view type = item.string("type");
    return type.empty() ? item.string("class") : type;
}

inline std::vector<point> read_points(const node& outline) {
    std::vector<point> points;
    if (outline.is_json()) {
        outline.each([&](const node& item) { points.push_back(item.pair("x", "y")); });
        return points;
    }
    for (std::string_view rest = text::trim(outline.string("points")); !rest.empty();) {
        const std::string_view word = text::take_word(rest);
        const std::size_t comma = word.find(',');
        const auto x = text::to_number<double>(word.substr(0, comma));
        const auto y = text::to_number<double>(comma == std::string_view::npos ? "" : word.substr(comma + 1));
        if (!x || !y) outline.fail("the point ", text::quote(word), " is not 'x,y'");
        points.push_back({*x, *y});
    }
    return points;
}

/// Lays what `item` states over `out`, which is new or a copy of its template.
inline void read_object(const node& item, object& out, copy_budget& budget) {
    if (const auto name = item.field("name")) out.name = *name;
    if (const std::string_view type = class_of(item); !type.empty()) out.type = type;
    out.position = item.pair("x", "y");
    out.size = item.pair("width", "height", out.size);
    out.rotation = item.number("rotation", out.rotation);
    read_properties(item.child("properties"), out.properties, budget);

    constexpr std::pair<const char*, shape> shapes[] = {{"ellipse", shape::ellipse},   {"capsule", shape::capsule},
                                                        {"point", shape::point},       {"polygon", shape::polygon},
                                                        {"polyline", shape::polyline}, {"text", shape::text}};
    for (const auto& [key, kind] : shapes) {
        const node mark = item.child(key);
        if (!mark || (mark.is_json() && mark.body() == "false")) continue;
        out.shape = kind;
        out.points = kind == shape::polygon || kind == shape::polyline ? read_points(mark) : std::vector<point>();
    }
    if (const gid number{item.number<std::uint32_t>("gid", 0)}; number.id() != 0) out.tile = number;
    if (out.tile.id() != 0) out.shape = shape::tile;
}

}  // namespace lodestar::io::tiled::detail
