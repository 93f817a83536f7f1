// A Tiled map as a world to search, with its pixel positions and named objects.
#pragma once

#include <lodestar/grid/hex/hex_grid.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/tiled/geometry.hpp>
#include <lodestar/io/tiled/options.hpp>

#include <span>
#include <string_view>

namespace lodestar::io {

/// What can make a wall. The first four are guesses from a name.
enum class wall_rule : std::uint8_t {
    layer_name,       ///< The name of a layer, or of its group, has a wall word.
    class_name,       ///< The class of a tile, object, layer or group has one.
    object_name,      ///< An object is named as a wall.
    property_name,    ///< A property is true whose name ends in a wall word, such as `enemy_collision`.
    property,         ///< A property says so.
    collision_shape,  ///< A tile has a collision shape.
    wall_layer,       ///< `wall_layers` names the layer.
    option,           ///< `layer_costs`, `class_costs` or `tile_cost` gives `ls::wall`.
    no_tile,          ///< The cell is empty, and `empty_is_wall` is set.
};

/// Returns the rule in words, such as "layer name".
const char* to_string(wall_rule rule);

/// Why some cells are walls. Each wall has one reason, which is a guess only if nothing else makes it a wall.
struct wall_reason {
    wall_rule rule{};
    std::string name;  ///< It is the class or the property if one decided, and otherwise the layer.
    std::size_t cells = 0;

    bool is_guess() const { return rule < wall_rule::property; }
};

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
    static result<tiled_level> from_map(const tiled::map& source, const level_options& options = {});

    /// For `read_tiled`: refuses what `from_map` would for its orientation, its size or the names of its layers.
    static std::function<std::optional<io::error>(const tiled::map&)> screen(level_options options = {});

    /// Says how many cells each rule made walls when the level was read. A rule that applied may have made none.
    std::span<const wall_reason> wall_reasons() const { return reasons_; }

    /// Returns why the tile in a column and row of Tiled's was made a wall, or null if it was not.
    const wall_reason* wall_reason_at(cell tile) const;

    /// Lists the objects of wall layers that were taken as markers and not as walls, by name or else by class.
    std::span<const std::string> markers() const { return markers_; }

    bool is_hexagonal() const { return layout_.kind() == tiled::orientation::hexagonal; }

    /// The level spans the columns and rows of Tiled's from this one up to, but not including, `end_tile()`.
    cell first_tile() const { return origin_; }
    cell end_tile() const { return origin_ + size_; }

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
    /// Makes a level of the right layout and size, with no ground yet. It looks at no tile.
    tiled_level(const tiled::map& source, const level_options& options);

    cell by_rows(cell at) const { return layout_.staggers_x() ? cell{at.y, at.x} : at; }

    tiled::geometry layout_;
    cell origin_;
    cell size_;
    std::multimap<std::string, point, std::less<>> objects_;
    std::vector<wall_reason> reasons_;
    std::vector<std::uint16_t> reason_numbers_;
    std::vector<std::string> markers_;
};

}  // namespace lodestar::io
