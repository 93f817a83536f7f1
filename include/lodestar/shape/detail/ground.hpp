// A world of squares or hexes as one unit's lines see it: which cells are walls, and what a straight line over the rest
// costs.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/search/detail/unit_view.hpp>
#include <lodestar/shape/detail/body.hpp>
#include <lodestar/shape/detail/tiling.hpp>
#include <lodestar/shape/polyline.hpp>

#include <cstdint>
#include <optional>
#include <type_traits>

namespace lodestar {

template <class Map>
class baked;
template <class Map>
class map_index;
template <class Message>
class occupancy_view;

namespace detail {

/// Orders cells row by row.
constexpr bool in_rows(cell a, cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

/// The map that lines are drawn on: that of a baked map or an index, and an occupancy grid with its walls where they
/// really are.
template <class World>
const World& true_map(const World& world) {
    return world;
}
template <class Map>
const Map& true_map(const baked<Map>& world) {
    return world.map();
}
template <class Map>
const Map& true_map(const map_index<Map>& world) {
    return world.map();
}
template <class Message>
occupancy_view<Message> true_map(const occupancy_view<Message>& world) {
    return world.uninflated();
}

/// The radius, in cells, that every line on this world keeps unasked.
template <class World>
double own_radius(const World& /*world*/) {
    return 0;
}
template <class Message>
double own_radius(const occupancy_view<Message>& world) {
    return world.radius_in_cells();
}

template <class World, class Options>
verdict check_line(const World& world, double radius, const Options* unit) {
    if (const error fault = error_of(world)) return {status::invalid_map, fault};
    if (const error fault = radius_error(radius)) return {status::invalid_option, fault};
    if (unit == nullptr) return {};
    if (unit->extra_cost) return {status::invalid_option, errc::not_smoothable};
    // On a world with other options, the only compile error should be that of `ground`.
    if constexpr (std::is_same_v<Options, options_for<World>>) return check_world(true_map(world), *unit);
    return {};
}

template <class Node>
class sheet;
template <class World>
inline constexpr bool is_sheet = false;
template <class Node>
inline constexpr bool is_sheet<sheet<Node>> = true;

/// Cell (x, y) is the square from x - 0.5 to x + 0.5, and so for y. Positions here are those of a path of cells: for a
/// large unit, of its lowest cell. Its centre, which users give and get, is `to_centre()` further on.
template <class World>
class ground {
    static_assert(traits_of<World>.is_square || is_sheet<World>,
                  "lodestar: this call needs a square grid, without links or wrapping. On hexes, linked and wrapped "
                  "worlds, smooth and find_smooth_path give a piecewise_line, which curve and is_walkable take");

public:
    static constexpr bool is_hex = traits_of<World>.is_hex;
    using tiles = tiling<is_hex>;

    ground(const World& world, const grid_options* unit)
        : world_(world), unit_(unit != nullptr && has_rules(*unit) ? unit : nullptr),
          size_(unit != nullptr ? unit->unit_size : 1), has_terrain_(unit_ != nullptr && has_own_terrain(*unit_)) {
        if (has_terrain_ && size_ > 1) one_cell_.emplace(*unit_).unit_size = 1;
    }

    const World& world() const { return world_; }

    const grid_options* unit() const { return unit_; }

    /// The side of the unit's square of cells. A large unit on hexes has no square, but a disc.
    int unit_size() const { return is_hex ? 1 : size_; }
    point to_centre() const { return {(unit_size() - 1) / 2.0, (unit_size() - 1) / 2.0}; }

    /// Ticks for the whole unit to enter a cell; 0 if it cannot.
    LODESTAR_INLINE ticks entry(cell at) const {
        return unit_ == nullptr ? larger<ticks>(0, world_.entry(at)) : entry_under_rules(at);
    }
    LODESTAR_INLINE bool is_open(cell at) const {
        return unit_ == nullptr && std::is_same_v<World, grid> ? world_.is_open(at) : entry(at) != 0;
    }
    diagonals corner_rule() const { return world_.lattice().rules().diagonals; }
    bool cuts_corners() const { return detail::cuts_corners(world_.lattice().rules()); }
    ticks cheapest() const {
        return unit_ == nullptr ? world_.cheapest_step() : unit_view<World>{world_, *unit_}.cheapest_step();
    }

    bool is_uniform() const {
        if (has_terrain_ && !(unit_->prices.empty() && unit_->wall_prices.empty())) return false;
        if constexpr (std::is_same_v<World, grid> || is_sheet<World>) {
            return world_.is_uniform();
        } else {
            return World::walls_only;
        }
    }

    /// The grid, if its walls are all there is to know.
    const grid* plain_grid() const {
        if constexpr (std::is_same_v<World, grid>) return unit_ == nullptr && world_.is_uniform() ? &world_ : nullptr;
        return nullptr;
    }

    /// Ticks for any one part of the unit to enter a cell; 0 for a wall, or outside the map.
    ticks part_entry(cell at) const {
        if (!has_terrain_) return larger<ticks>(0, world_.entry(at));
        if (breaches_ && world_.entry(at) == 0) {
            const std::size_t after = bisect(*breaches_, [&](cell each) { return in_rows(at, each); });
            if (after == 0 || (*breaches_)[after - 1] != at) return 0;
        }
        return larger<ticks>(0, unit_view<World>{world_, one_cell_ ? *one_cell_ : *unit_}.entry(at));
    }

    /// A bit for each wall among the `count` cells of a row from `first` on, lowest first. `count` is 1 to 64.
    LODESTAR_INLINE std::uint64_t wall_bits(cell first, int count) const {
        if constexpr (std::is_same_v<World, grid>) {
            if (LODESTAR_USUALLY(!has_terrain_ && world_.contains(first) && first.x + count <= world_.width())) {
                const node_id index = world_.index_of(first);
                return ~world_.cells().open_from(index, index + static_cast<node_id>(count) - 1) & low_bits(count);
            }
        }
        return read_wall_bits(first, count);
    }

    /// @name Walls that the unit may enter at a price
    /// They count as open until `keep_breaches` says which the line breaks. The others are then walls like any other.
    ///@{
    bool may_break_walls() const { return has_terrain_ && !unit_->wall_prices.empty(); }
    bool is_priced_wall(cell at) const { return world_.entry(at) == 0 && part_entry(at) != 0; }
    const std::optional<vector<cell>>& breaches() const { return breaches_; }
    void keep_breaches(std::optional<vector<cell>> cells) {
        breaches_ = std::move(cells);
        if (!breaches_) return;
        sort_unique(*breaches_, in_rows, [](cell at) { return at; });
    }

    /// Whether the unit would be in such a wall at this position.
    bool is_breaking(cell at) const {
        return may_break_walls() && unit_view<World>{world_, *unit_}.passage_at(at).is_wall;
    }
    bool is_breaking(point from, point to) const {
        return may_break_walls() && !tiles::walk(from, to, [&](cell at, double /*share*/) { return !is_breaking(at); });
    }
    ///@}

    /// Each part of a line costs its length times its cell's cost. Where a large unit is too near a wall, that is the
    /// cell under its centre.
    double cost(point from, point to) const {
        if (is_uniform()) return distance(from, to) * ticks_to_steps(cheapest());
        double sum = 0;
        tiles::walk(from, to, [&](cell at, double share) {
            const ticks own = entry(at);
            sum +=
                share * static_cast<double>(own != 0 ? own : part_entry(at + cell{unit_size() / 2, unit_size() / 2}));
            return true;
        });
        return sum * distance(from, to) / static_cast<double>(ticks_per_step);
    }
    double cost(const vector<point>& points) const {
        double sum = 0;
        for (std::size_t i = 1; i < points.size(); ++i) sum += cost(points[i - 1], points[i]);
        return sum;
    }

    /// The cost of a line from the centre of an open cell, in ticks. `unreached` if out of sight.
    ticks ticks_between(cell from, cell to) const {
        const cell step = step_towards(from, to);
        // The line is `whole` long, and crosses a column every `2 * tall` of that and a row every `2 * wide`.
        const std::int64_t wide = larger<std::int64_t>(1, gap(from.x, to.x));
        const std::int64_t tall = larger<std::int64_t>(1, gap(from.y, to.y));
        const std::int64_t whole = 2 * wide * tall;
        std::int64_t across = step.x == 0 ? whole : tall;
        std::int64_t down = step.y == 0 ? whole : wide;
        double sum = 0;
        cell at = from;
        for (std::int64_t done = 0;;) {
            const ticks here = entry(at);
            if (here == 0) return unreached<ticks>;
            const std::int64_t next = smaller(smaller(across, down), whole);
            sum += static_cast<double>(next - done) * static_cast<double>(here);
            if (next == whole) return static_cast<ticks>(sum * straight_line(from, to) / static_cast<double>(whole));
            if (across == down && !may_graze(is_open(at + cell{step.x, 0}), is_open(at + cell{0, step.y})))
                return unreached<ticks>;
            done = next;
            if (across == next) at.x += step.x, across += 2 * tall;
            if (down == next) at.y += step.y, down += 2 * wide;
        }
    }

    /// Whether a line may pass through the corner between two cells, as a diagonal step would.
    bool may_graze(bool one_open, bool other_open) const {
        if (corner_rule() == diagonals::one_side_open) return one_open || other_open;
        return corner_rule() == diagonals::always || (one_open && other_open);
    }

private:
    static std::uint64_t low_bits(int count) { return ~std::uint64_t{0} >> (64 - count); }
    LODESTAR_NOINLINE std::uint64_t read_wall_bits(cell first, int count) const {
        if constexpr (std::is_same_v<World, grid>) {
            if (!has_terrain_) {
                const int before = larger(0, -first.x);
                const int inside = smaller(count, world_.width() - first.x) - before;
                if (inside <= 0 || !world_.contains({first.x + before, first.y})) return low_bits(count);
                const node_id index = world_.index_of({first.x + before, first.y});
                const std::uint64_t open = world_.cells().open_from(index, index + static_cast<node_id>(inside) - 1);
                return ~((open & low_bits(inside)) << before) & low_bits(count);
            }
        }
        std::uint64_t walls = 0;
        for (int i = 0; i < count; ++i) walls |= std::uint64_t{part_entry({first.x + i, first.y}) == 0} << i;
        return walls;
    }

    ticks entry_under_rules(cell at) const {
        if (size_ == 1) return part_entry(at);
        if (!world_.contains(at)) return 0;
        if constexpr (is_hex) return larger<ticks>(0, unit_view<World>{world_, *unit_}.entry(at));
        const bool walls_decide = is_uniform();
        for (int y = 0; (walls_decide || breaches_) && y < size_; ++y) {
            for (int x = 0; x < size_; x += 64) {
                if (wall_bits(at + cell{x, y}, smaller(64, size_ - x)) != 0) return 0;
            }
        }
        return walls_decide ? world_.cheapest_step() : larger<ticks>(0, unit_view<World>{world_, *unit_}.entry(at));
    }

    const World& world_;
    const grid_options* unit_;
    int size_;
    bool has_terrain_;
    std::optional<grid_options> one_cell_;  // a large unit's rules for any one of its cells
    std::optional<vector<cell>> breaches_;
};

}  // namespace detail
}  // namespace lodestar
