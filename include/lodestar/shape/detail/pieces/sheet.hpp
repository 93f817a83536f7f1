// A hex, linked or wrapped world laid out flat, for drawing the line between two links.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/graph/detail/link_table.hpp>
#include <lodestar/grid/hex/hex.hpp>
#include <lodestar/shape/detail/line_maker.hpp>
#include <lodestar/tile/detail/tile_unit_view.hpp>

#include <type_traits>

namespace lodestar::detail {

template <class World>
inline constexpr bool is_overlay = traits_of<World>.has_links || traits_of<World>.wraps;

/// The map under all links and wrapping.
template <class World>
const auto& bottom_of(const World& world) {
    if constexpr (is_overlay<World>) {
        return bottom_of(true_map(world).base());
    } else {
        return world;
    }
}

/// Whether `passes(layer)` for any `linked` among the layers of a world.
template <class World, class Test>
bool any_linked(const World& world, Test passes) {
    if constexpr (traits_of<World>.has_links)
        return passes(true_map(world)) || any_linked(true_map(world).base(), passes);
    return false;
}

/// A wrapped map repeats without end, and links are left out. Hexes are cells of q and r. It hides the world's type, so
/// that smoothing is compiled once for all such worlds of squares, and once for hexes.
template <class Node>
class sheet {
    static constexpr bool is_hex = std::is_same_v<Node, hex>;

public:
    using node_type = cell;
    using cost_type = ticks;
    static constexpr graph_traits lodestar_traits{
        .costs_in_ticks = true, .is_tiled = true, .is_square = !is_hex, .is_hex = is_hex, .has_kinds = true};

    /// `map` is the `true_map` at the bottom of `world`. It refers to both, and to `unit`.
    template <class World, class Map>
    sheet(const World& world, const Map& map, const basic_options<Node, double>& unit)
        : on_map_([&world](cell at) {
              return shifted(world, Node{at.x, at.y}, Node{});
          }),
          contains_([&map](Node at) { return map.contains(at); }), entry_([&map](Node at) { return map.entry(at); }),
          kind_([&map](Node at) { return kind_of(map, at); }), has_barrier_([&world](Node a, Node b, link_kind how) {
              return any_linked(world, [&](const auto& layer) { return layer.has_barrier(a, b, how); });
          }),
          splits_([&world, size = unit.unit_size](Node at) {
              return any_linked(world, [&](const auto& layer) { return layer.splits(at, size); });
          }),
          cheapest_(map.cheapest_step()), radius_(own_radius(bottom_of(world))),
          has_barriers_(any_linked(world, [](const auto& layer) { return !layer.only_adds_edges(); })),
          unit_{.unit_size = unit.unit_size, .prices = unit.prices, .wall_prices = unit.wall_prices} {
        if (unit.can_enter) unit_.can_enter = [this, &unit](cell at) { return unit.can_enter(on_map(at)); };
        if constexpr (requires { map.is_uniform(); }) is_uniform_ = map.is_uniform();
        if constexpr (!is_hex) lattice_ = map.lattice();
        // The largest disc that can take every step that the unit's hexes can.
        if (is_hex && unit.unit_size > 1) radius_ = (3 * unit.unit_size - 2) * tiling<true>::half_side;
    }
    sheet(const sheet&) = delete;
    sheet(sheet&&) = delete;
    sheet& operator=(const sheet&) = delete;
    sheet& operator=(sheet&&) = delete;
    ~sheet() = default;

    /// The tile of the map that a cell of the sheet stands for.
    Node on_map(cell at) const { return on_map_(at); }

    line_maker<sheet> maker(double radius) const { return {*this, radius_, radius, &unit_}; }

    bool contains(cell at) const { return contains_(on_map(at)); }
    ticks entry(cell at) const { return entry_(on_map(at)); }
    bool is_open(cell at) const { return entry(at) != 0; }
    terrain_kind kind(cell at) const { return kind_(on_map(at)); }
    ticks cheapest_step() const { return cheapest_; }
    bool is_uniform() const { return is_uniform_; }
    const square_lattice& lattice() const { return lattice_; }
    static double separation(cell a, cell b) { return static_cast<double>(hex_distance({a.x, a.y}, {b.x, b.y})); }
    static bool covers(cell offset, int size) { return separation(offset, {}) < size; }

    bool has_barriers() const { return has_barriers_; }
    bool is_walled(cell a, cell b) const { return has_barrier(a, b, link_kind::walled); }

    /// Whether no thin wall or forbidden step stops any part of the unit between two neighboring positions.
    bool may_step(cell from, cell to) const {
        if (!has_barriers_ || from == to) return true;
        return (unit_.unit_size == 1 || !splits_(on_map(to))) && each_part(*this, unit_.unit_size, [&](cell part) {
                   return !is_walled(from + part, to + part) &&
                          !has_barrier(from + part, to + part, link_kind::forbidden);
               });
    }

private:
    bool has_barrier(cell from, cell to, link_kind how) const {
        return has_barriers_ && contains(from) && contains(to) && has_barrier_(on_map(from), on_map(to), how);
    }

    callback<Node(cell)> on_map_;
    callback<bool(Node)> contains_;
    callback<ticks(Node)> entry_;
    callback<terrain_kind(Node)> kind_;
    callback<bool(Node, Node, link_kind)> has_barrier_;
    callback<bool(Node)> splits_;
    ticks cheapest_;
    double radius_;
    bool has_barriers_;
    bool is_uniform_ = false;
    square_lattice lattice_{};
    grid_options unit_;
};

/// Calls `use(sheet)`. The world must have passed `check_line`.
template <class World, class Use>
auto with_sheet(const World& world, const options_for<World>& unit, Use use) {
    const auto& map = true_map(bottom_of(world));
    const sheet<node_t<World>> flat{world, map, unit};
    return use(flat);
}

}  // namespace lodestar::detail
