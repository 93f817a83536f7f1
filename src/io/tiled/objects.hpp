// Reads the properties and objects of a Tiled file.
#pragma once

#include "document.hpp"

namespace lodestar::io::tiled {

/// Stops a short file from growing into a huge model by naming one large thing many times. Templates, groups and
/// repeated tilesets may copy 64 MiB, and 16 bytes more for each byte of the map.
struct copy_budget {
    std::uint64_t left;

    explicit copy_budget(std::uint64_t map_size) : left((std::uint64_t{64} << 20) + 16 * map_size) {}

    void spend(const node& where, std::size_t bytes) {
        if (bytes > left) where.fail("its templates, groups or tilesets repeat too much data");
        left -= bytes;
    }
};

/// Roughly the bytes that a copy takes.
inline std::size_t weight(const properties& values) {
    std::size_t bytes = 0;
    for (const auto& [name, value] : values) bytes += 128 + name.size() + value.size();
    return bytes;
}

inline std::size_t weight(const object& item) {
    return item.name.size() + item.type.size() + item.points.size() * sizeof(point) + weight(item.properties);
}

inline std::size_t weight(const tileset& set) {
    std::size_t bytes = set.name.size() + set.object_alignment.size();
    for (const auto& [id, each] : set.tiles) {
        bytes += 64 + sizeof(tile) + each.type.size() + weight(each.properties);
        for (const object& item : each.collision) bytes += sizeof(object) + weight(item);
    }
    return bytes;
}

/// Adds a list of properties to `out`, over any of the same name.
inline void read_properties(const node& list, properties& out, copy_budget& budget, const std::string& prefix = {},
                            int depth = 0) {
    if (depth > max_nesting) list.fail("properties are nested too deeply: the limit is ", max_nesting);
    // JSON keys the members of a class by name, and before 1.2 all properties.
    const bool keyed = list.is_object();
    list.each([&](const node& item) {
        if (!item.is_json() && item.name != "property") return;
        budget.spend(item, prefix.size());
        std::string name = prefix + (keyed ? std::string(item.name) : item.string("name"));
        const std::string type = keyed ? "" : item.string("type");
        if (type == "list") return;
        const node value = keyed ? item : item.child(item.is_json() ? "value" : "properties");
        if (item.is_json() ? value.is_object() : type == "class") {
            read_properties(value, out, budget, name + '.', depth + 1);
        } else if (!item.is_json()) {
            out[std::move(name)] = item.field("value").value_or(item.spelling());
        } else if (value.is_scalar()) {
            out[std::move(name)] = value.spelling();
        }
    });
}

/// The class of a tile or object: `class` in Tiled 1.9, `type` before and since.
inline std::string class_of(const node& item) { return item.string(item.string("type").empty() ? "class" : "type"); }

inline std::vector<point> read_points(const node& outline) {
    std::vector<point> points;
    if (outline.is_json()) {
        outline.each([&](const node& item) { points.push_back(item.pair("x", "y")); });
        return points;
    }
    for (std::string_view rest = text::trim(outline.xml.attribute("points").value()); !rest.empty();) {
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
    if (const std::string type = class_of(item); !type.empty()) out.type = type;
    out.position = item.pair("x", "y");
    out.size = item.pair("width", "height", out.size);
    out.rotation = item.number("rotation", out.rotation);
    read_properties(item.child("properties"), out.properties, budget);

    constexpr std::pair<const char*, shape> shapes[] = {{"ellipse", shape::ellipse},   {"capsule", shape::capsule},
                                                        {"point", shape::point},       {"polygon", shape::polygon},
                                                        {"polyline", shape::polyline}, {"text", shape::text}};
    for (const auto& [key, kind] : shapes) {
        const node mark = item.child(key);
        if (!mark || (mark.is_json() && mark.spelling() == "false")) continue;
        out.shape = kind;
        out.points = kind == shape::polygon || kind == shape::polyline ? read_points(mark) : std::vector<point>();
    }
    if (const gid number{item.number<std::uint32_t>("gid", 0)}; number.id() != 0) out.tile = number;
    if (out.tile.id() != 0) out.shape = shape::tile;
}

}  // namespace lodestar::io::tiled
