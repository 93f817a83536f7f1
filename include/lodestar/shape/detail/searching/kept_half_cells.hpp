// A body's half cells as a grid that a pathfinder keeps, so that they can be searched by jumping.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/engine/detail/engines.hpp>
#include <lodestar/shape/detail/searching/half_cell_map.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace lodestar::detail {

/// The grids of the last few bodies that needed one. Each takes 9 bytes for a cell of the map, or 27 on terrain.
template <class Kept>
class kept_half_cells {
public:
    /// For a unit with no rules.
    kept_half_cells(Kept& kept, const ground<grid>& land, body shape) : kept_(kept), land_(land), shape_(shape) {}

    /// How much work a search without the grid may do before building it is the cheaper course; 0 if it is built.
    std::size_t work_before_building(bool for_many_queries) const {
        const grid& map = land_.world();
        if (map.node_count() > most_cells || larger(map.width(), map.height()) > grid::max_side / 2) return unlimited;
        return place() < kept_.size() ? 0 : 256 + map.node_count() / (for_many_queries ? 64 : 4);
    }

    const grid& updated() {
        const grid& map = land_.world();
        half_cell_map<deferred<grid, Kept>> nodes{land_, shape_, {}};
        const std::size_t index = place();
        if (index < kept_.size()) {
            derived_grid& known = kept_[index];
            if (!map.changes_since(known.revision, [&](cell edited) { rework_near(edited, nodes, known.map); }))
                known.map = built(nodes);
            known.revision = map.revision();
            return known.map;
        }
        derived_grid made{key(), map.revision(), built(nodes)};
        if (kept_.size() == most_bodies) kept_.erase(kept_.begin());
        return kept_.emplace_back(std::move(made)).map;
    }

private:
    static constexpr std::size_t most_cells = std::size_t{1} << 24;
    static constexpr std::size_t most_bodies = 8;

    std::array<double, 2> key() const { return {shape_.half_side, shape_.rounding}; }

    std::size_t place() const {
        return first_where(kept_, [&](const derived_grid& each) { return each.shape == key(); });
    }

    grid built(half_cell_map<deferred<grid, Kept>>& nodes) const {
        const auto cost = [&](cell node) { return nodes.cost(node); };
        return grid::from_function(2 * land_.world().width() - 1, 2 * land_.world().height() - 1, cost, nodes.moves());
    }

    void rework_near(cell edited, half_cell_map<deferred<grid, Kept>>& nodes, grid& half_cells) const {
        const int reach = static_cast<int>(2 * shape_.extent()) + 2;
        each_offset<cell>(-reach, reach, false, [&](cell offset) {
            const cell node = edited * 2 + offset;
            if (nodes.is_open(node)) half_cells.set_cost(node, nodes.cost(node));
            half_cells.set_blocked(node, !nodes.is_open(node));
            return true;
        });
    }

    Kept& kept_;
    const ground<grid>& land_;
    body shape_;
};

}  // namespace lodestar::detail
