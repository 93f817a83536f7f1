// A Tiled map as a world to search, with its pixel positions and named objects.
#pragma once

#include <lodestar/grid/hex/hex_grid.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/tiled/detail/painter.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace lodestar::io {

/// The most tiles that a level may span: 4,096 x 4,096.
inline constexpr std::int64_t max_level_tiles = std::int64_t{1} << 24;

/// Hexagonal maps fill `hexes`, and all others `squares`. A node is not always its tile: an infinite map is moved to
/// begin at 0, and a staggered one is turned so that its diamonds are squares. The level is also a space for
/// `find_world_path`, in pixels, with costs still in steps.
class tiled_level {
public:
    grid squares;
    hex_grid hexes;

    /// Fails if the orientation cannot be searched, a property makes no sense, or nothing marks a wall or a cost.
    static result<tiled_level> from_map(const tiled::map& source, const level_options& options = {}) {
        result<tiled_level> outline = outline_of(source, options);
        if (!outline) return outline;
        tiled_level level = *std::move(outline);
        const tiled::painter costs{source, level.layout_, options, level.origin_, level.size_};
        if (!costs.fault().empty()) return fail(source, costs.fault());
        if (!costs.is_marked())
            return fail(source, "nothing in it marks a wall; name a wall layer, or allow an open map",
                        layers_of(source));
        level.build(costs, options.moves);

        const tiled::placement place{source, level.layout_};
        for (const tiled::layer& each : source.layers) {
            for (const tiled::object& thing : each.objects) {
                if (!thing.name.empty()) level.objects_.emplace(thing.name, place.position_of(each, thing));
            }
        }
        return level;
    }

    /// For `read_tiled`: refuses what `from_map` would for its orientation, its size or the names of its layers.
    static auto screen(level_options options = {}) {
        return [options = std::move(options)](const tiled::map& source) {
            const result<tiled_level> outline = outline_of(source, options);
            return outline ? std::nullopt : std::optional{outline.error()};
        };
    }

    bool is_hexagonal() const { return layout_.kind() == tiled::orientation::hexagonal; }

    /// Between tiles and pixels.
    const tiled::geometry& layout() const { return layout_; }

    /// Every named object's position in pixels. Objects that share a name are in file order.
    const std::multimap<std::string, point, std::less<>>& objects() const { return objects_; }

    /// The first object of this name.
    std::optional<point> object(std::string_view name) const {
        const auto found = objects_.lower_bound(name);
        return found != objects_.end() && found->first == name ? std::optional{found->second} : std::nullopt;
    }

    /// The node of the tile in a column and row of Tiled's. `Node` is `hex` on a hexagonal map.
    template <class Node = cell>
    Node node_of(cell tile) const {
        if (!lodestar::detail::is_in_range(tile)) return {-1, -1};
        const cell at{std::int64_t{tile.x} - origin_.x, std::int64_t{tile.y} - origin_.y};
        if constexpr (std::is_same_v<Node, hex>) {
            return hexes.at(at);
        } else {
            if (layout_.kind() != tiled::orientation::staggered) return at;
            const cell p = by_rows(at);
            const std::int64_t doubled = 2 * std::int64_t{p.x} + layout_.is_shifted(p.y);
            return {(p.y + doubled) >> 1, ((p.y - doubled) >> 1) + by_rows(size_).x};
        }
    }

    cell tile_of(hex node) const { return hexes.place(node) + origin_; }

    cell tile_of(cell node) const {
        if (layout_.kind() != tiled::orientation::staggered) return node + origin_;
        const int v = node.y - by_rows(size_).x;
        const int row = node.x + v + layout_.is_shifted(0);
        return by_rows({(node.x - v) >> 1, row}) + origin_;
    }

    /// The node under a pixel.
    template <class Node = cell, class Vector = point>
    Node node_at(const Vector& pixel) const {
        return node_of<Node>(layout_.tile_at({static_cast<double>(pixel.x), static_cast<double>(pixel.y)}));
    }

    /// The pixel at the centre of a node.
    template <class Vector = point, class Node = cell>
    Vector centre_of(Node node) const {
        return lodestar::detail::make_vector<Vector>(layout_.pixel_of(tile_of(node)));
    }

    /// The pixel at a point of a smoothed line.
    template <class Vector = point>
    Vector to_world(point at) const {
        const point corner = centre_of(cell{0, 0});
        return lodestar::detail::make_vector<Vector>(corner + (centre_of(cell{1, 0}) - corner) * at.x +
                                                     (centre_of(cell{0, 1}) - corner) * at.y);
    }

    /// The point of a smoothed line that a pixel is.
    template <class Vector = point>
    point to_point(const Vector& pixel) const {
        const point corner = centre_of(cell{0, 0});
        const point across = centre_of(cell{1, 0}) - corner;
        const point down = centre_of(cell{0, 1}) - corner;
        const point away = lodestar::detail::on_ground(pixel, plane::xy) - corner;
        const double area = lodestar::detail::cross(across, down);
        return {lodestar::detail::cross(away, down) / area, lodestar::detail::cross(across, away) / area};
    }

    /// As a space for `find_world_path`, a level leaves costs in steps and is never invalid.
    static double step_length() { return 1; }
    static lodestar::error error() { return {}; }

private:
    explicit tiled_level(const tiled::geometry& layout) : layout_(layout) {}

    template <class... Parts>
    static io::error fail(const tiled::map& source, const Parts&... parts) {
        return {source.file, 0, text::join(parts...)};
    }

    /// A level of the right layout and size, with no ground yet. It looks at no tile.
    static result<tiled_level> outline_of(const tiled::map& source, const level_options& options) {
        const std::optional<tiled::geometry> layout = tiled::geometry::of(source);
        if (!layout)
            return fail(source, "orientation ", text::quote(source.orientation),
                        " cannot be searched; only orthogonal, isometric, staggered and hexagonal can");
        const int least = layout->is_staggered() ? 2 : 1;
        if (source.tile_width < least || source.tile_height < least || source.hex_side_length < 0)
            return fail(source, "the tile size is too small");

        tiled_level level{*layout};
        if (!level.measure(source))
            return fail(source, "the map must span from 1 to ", max_level_tiles,
                        " tiles, at most 32768 a side (8192 staggered)");
        std::vector<std::string> named = options.wall_layers;
        for (const auto& [name, cost] : options.layer_costs) named.push_back(name);
        for (const std::string& name : named) {
            const auto is_it = [&](const tiled::layer& each) { return tiled::rules::is_named(each, name); };
            if (std::ranges::none_of(source.layers, is_it))
                return fail(source, "no layer is named ", text::quote(name), layers_of(source));
        }
        return level;
    }

    static std::string layers_of(const tiled::map& source) {
        std::string list = source.layers.empty() ? ". It has no layers" : ". Its layers:";
        for (const tiled::layer& each : source.layers)
            list += text::join(&each == source.layers.data() ? " " : ", ", text::quote(each.path));
        return list;
    }

    cell by_rows(cell at) const { return layout_.staggers_x() ? cell{at.y, at.x} : at; }

    /// An infinite map spans its chunks, whatever size it declares.
    bool measure(const tiled::map& source) {
        std::optional<std::pair<cell, cell>> span;
        for (const tiled::layer& each : source.layers) {
            for (const tiled::chunk& part : each.chunks) {
                const cell end{std::int64_t{part.origin.x} + part.width, std::int64_t{part.origin.y} + part.height};
                if (!lodestar::detail::is_in_range(part.origin) || !lodestar::detail::is_in_range(end)) return false;
                const auto [low, high] = span.value_or(std::pair{part.origin, end});
                span = {{(std::min)(low.x, part.origin.x), (std::min)(low.y, part.origin.y)},
                        {(std::max)(high.x, end.x), (std::max)(high.y, end.y)}};
            }
        }
        if (!source.infinite || !span) span = {{0, 0}, {source.width, source.height}};
        // An even origin keeps the same lines shifted.
        origin_ = layout_.is_staggered() ? cell{span->first.x & ~1, span->first.y & ~1} : span->first;
        size_ = span->second - origin_;
        const int longest = layout_.kind() == tiled::orientation::staggered ? 8192 : grid::max_side;
        return size_.x > 0 && size_.y > 0 && size_.x <= longest && size_.y <= longest &&
               std::int64_t{size_.x} * size_.y <= max_level_tiles;
    }

    void build(const tiled::painter& costs, moves rules) {
        if (is_hexagonal()) {
            const bool even = layout_.is_shifted(0);
            const hex_layout arrangement = layout_.staggers_x() ? (even ? hex_layout::even_q : hex_layout::odd_q)
                                                                : (even ? hex_layout::even_r : hex_layout::odd_r);
            hexes = hex_grid::from_function(
                size_.x, size_.y, [&](cell at) { return costs.cost(at + origin_); }, arrangement);
            return;
        }
        const int turned = by_rows(size_).x + by_rows(size_).y / 2 + 1;
        const cell extent = layout_.is_staggered() ? cell{turned, turned} : size_;
        squares = grid::from_function(
            extent.x, extent.y, [&](cell at) { return costs.cost(tile_of(at)); }, rules);
    }

    tiled::geometry layout_;
    cell origin_;
    cell size_;
    std::multimap<std::string, point, std::less<>> objects_;
};

}  // namespace lodestar::io
