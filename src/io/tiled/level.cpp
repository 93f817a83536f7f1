// Turns a Tiled map into a level, or says why it cannot be one.
#include "painter.hpp"

#include <set>

namespace lodestar::io {
namespace {

using detail::refuse;

/// A sentence that lists up to a hundred names.
template <class Names>
std::string listing(const char* kind, const Names& names) {
    std::string list = text::join(names.empty() ? ". It has no " : ". Its ", kind);
    std::size_t count = 0;
    for (const std::string_view name : names) {
        if (++count > 100) return text::join(list, " and ", names.size() - 100, " more");
        list += text::join(count == 1 ? ": " : ", ", text::quote(name));
    }
    return list;
}

std::string layers_of(const tiled::map& source) {
    std::vector<std::string_view> paths(source.layers.size());
    std::ranges::transform(source.layers, paths.begin(), &tiled::layer::path);
    return listing("layers", paths);
}

std::string classes_and_properties_of(const tiled::map& source) {
    std::set<std::string_view> classes;
    std::set<std::string_view> properties;
    const auto add = [&](const auto& thing) {
        if (!thing.type.empty()) classes.insert(thing.type);
        for (const auto& [name, value] : thing.properties) properties.insert(name);
    };
    for (const tiled::tileset& set : source.tilesets) {
        for (const auto& [id, each] : set.tiles) add(each);
    }
    for (const tiled::layer& each : source.layers) {
        add(each);
        classes.insert(each.group_types.begin(), each.group_types.end());
        std::ranges::for_each(each.objects, add);
    }
    return listing("classes", classes) + listing("properties", properties);
}

tiled::geometry layout_of(const tiled::map& source) {
    const std::optional<tiled::geometry> layout = tiled::geometry::of(source);
    if (!layout) {
        refuse(0, "orientation ", text::quote(source.orientation),
               " cannot be searched; only orthogonal, isometric, staggered and hexagonal can");
    }
    const int least = layout->is_staggered() ? 2 : 1;
    if (source.tile_width < least || source.tile_height < least || source.hex_side_length < 0)
        refuse(0, "the tile size is too small");
    return *layout;
}

/// The first tile and the one past the last. An infinite map spans its chunks, whatever size it declares.
std::pair<cell, cell> span_of(const tiled::map& source) {
    std::optional<std::pair<cell, cell>> span;
    for (const tiled::layer& each : source.layers) {
        for (const tiled::chunk& part : each.chunks) {
            const cell end{std::int64_t{part.origin.x} + part.width, std::int64_t{part.origin.y} + part.height};
            if (!lodestar::detail::is_in_range(part.origin) || !lodestar::detail::is_in_range(end)) return {};
            const auto [low, high] = span.value_or(std::pair{part.origin, end});
            span = {{(std::min)(low.x, part.origin.x), (std::min)(low.y, part.origin.y)},
                    {(std::max)(high.x, end.x), (std::max)(high.y, end.y)}};
        }
    }
    return source.infinite && span ? *span : std::pair{cell{}, cell{source.width, source.height}};
}

}  // namespace

const char* to_string(wall_rule rule) {
    constexpr std::array names{"layer name",      "class",      "object name", "property name", "property",
                               "collision shape", "wall layer", "option",      "no tile"};
    return names[static_cast<std::size_t>(rule)];
}

tiled_level::tiled_level(const tiled::map& source, const level_options& options) : layout_(layout_of(source)) {
    const auto [first, end] = span_of(source);
    // An even origin keeps the same lines shifted.
    origin_ = layout_.is_staggered() ? cell{first.x & ~1, first.y & ~1} : first;
    size_ = end - origin_;
    const int longest = layout_.kind() == tiled::orientation::staggered ? 8192 : grid::max_side;
    if (size_.x <= 0 || size_.y <= 0 || size_.x > longest || size_.y > longest ||
        std::int64_t{size_.x} * size_.y > max_level_tiles)
        refuse(0, "the map must span from 1 to ", max_level_tiles, " tiles, at most 32768 a side (8192 staggered)");
    if (!(options.overhang >= 0 && options.overhang <= 0.5)) refuse(0, "the overhang must be from 0 to 0.5");
    const auto require_layer = [&](const std::string& name) {
        if (std::ranges::none_of(source.layers, [&](const tiled::layer& each) { return tiled::is_named(each, name); }))
            refuse(0, "no layer is named ", text::quote(name), layers_of(source));
    };
    std::ranges::for_each(options.wall_layers, require_layer);
    std::ranges::for_each(options.ignored_layers, require_layer);
    for (const auto& [name, cost] : options.layer_costs) require_layer(name);
}

std::function<std::optional<error>(const tiled::map&)> tiled_level::screen(level_options options) {
    return [options = std::move(options)](const tiled::map& source) {
        const auto outline = detail::guarded(source.file, [&] { return tiled_level{source, options}; });
        return outline ? std::nullopt : std::optional{outline.error()};
    };
}

result<tiled_level> tiled_level::from_map(const tiled::map& source, const level_options& options) {
    return detail::guarded(source.file, [&] {
        tiled_level level{source, options};
        const tiled::geometry& layout = level.layout_;
        tiled::painter ground{source, layout, options, level.origin_, level.size_};
        if (!ground.is_marked) {
            refuse(0, "nothing in it marks a wall; name a wall layer, class or property, or allow an open map",
                   layers_of(source), classes_and_properties_of(source));
        }
        if (level.is_hexagonal()) {
            const bool even = layout.is_shifted(0);
            const hex_layout arrangement = layout.staggers_x() ? (even ? hex_layout::even_q : hex_layout::odd_q)
                                                               : (even ? hex_layout::even_r : hex_layout::odd_r);
            const auto cost = [&](cell at) { return ground.cost(at + level.origin_); };
            level.hexes = hex_grid::from_function(level.size_.x, level.size_.y, cost, arrangement);
        } else {
            const int turned = level.by_rows(level.size_).x + level.by_rows(level.size_).y / 2 + 1;
            const cell extent = layout.is_staggered() ? cell{turned, turned} : level.size_;
            const auto cost = [&](cell at) { return ground.cost(level.tile_of(at)); };
            level.squares = grid::from_function(extent.x, extent.y, cost, options.moves);
        }
        level.reasons_ = std::move(ground.reasons);
        level.reason_numbers_ = std::move(ground.reason_numbers);
        level.markers_ = std::move(ground.markers);
        for (const tiled::layer& each : source.layers) {
            for (const tiled::object& thing : each.objects) {
                if (!thing.name.empty())
                    level.objects_.emplace(thing.name, tiled::placement{source, layout}.position_of(each, thing));
            }
        }
        return level;
    });
}

const wall_reason* tiled_level::wall_reason_at(cell tile) const {
    const std::int64_t x = std::int64_t{tile.x} - origin_.x;
    const std::int64_t y = std::int64_t{tile.y} - origin_.y;
    if (x < 0 || y < 0 || x >= size_.x || y >= size_.y) return nullptr;
    const std::size_t number = reason_numbers_[static_cast<std::size_t>(y * size_.x + x)];
    return number == 0 ? nullptr : &reasons_[number - 1];
}

}  // namespace lodestar::io
