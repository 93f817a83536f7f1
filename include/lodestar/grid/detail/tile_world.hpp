// The graph interface of every tile world, from a lattice (which steps exist) and cells (what each costs).
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/grid/square/detail/surroundings.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/tile/tiles.hpp>

#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// `Lattice` has `steps<Backward>(at, entry, visit)`, `distance(a, b, straight)`, the exact cost on an empty map, and
/// `scaled_steps(straight)` for named heuristics; for stored cells, also `longest_step(straight)`. `Cells` has
/// `contains`, `entry` and `cheapest_step`.
template <class Lattice, class Cells>
class tile_world : public Cells, public watchable {
public:
    using node_type = typename Lattice::node_type;
    using cost_type = ticks;
    static constexpr graph_traits lodestar_traits{.has_error = true,
                                                  .counts_edits = !Cells::is_stored,
                                                  .has_journal = Cells::is_stored,
                                                  .has_numbering = indexed_graph<Cells>,
                                                  .is_two_way = true,
                                                  .costs_in_ticks = true,
                                                  .measures_heuristics = true,
                                                  .prunes_successors = std::is_same_v<Lattice, square_lattice>,
                                                  .is_tiled = true,
                                                  .is_square = std::is_same_v<Lattice, square_lattice>,
                                                  .has_unit_steps = indexed_graph<Cells>,
                                                  .has_kinds = Cells::is_stored,
                                                  .has_stored_map = Cells::is_stored};

    tile_world() = default;

    template <class... Arguments>
    explicit tile_world(Lattice rules, Arguments&&... arguments)
        : Cells(std::forward<Arguments>(arguments)...), lattice_(rules) {}

    /// A cell outside the map is not open.
    bool is_open(node_type at) const { return this->entry(at) != 0; }
    bool is_blocked(node_type at) const { return !is_open(at); }

    /// @name The graph interface, in ticks
    ///@{
    template <bool Backward, class Costs, class Visit>
    LODESTAR_INLINE void steps(node_type at, Costs costs, Visit visit) const {
        lattice_.template steps<Backward>(at, costs, visit);
    }

    template <class Visit>
    LODESTAR_INLINE void neighbors(node_type at, Visit visit) const {
        steps<false>(
            at, [this](node_type to) { return this->entry(to); }, visit);
    }

    template <class Visit>
    LODESTAR_INLINE void predecessors(node_type at, Visit visit) const {
        steps<true>(
            at, [this](node_type from) { return this->entry(from); }, visit);
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        using world = std::remove_cvref_t<decltype(search.world)>;
        if constexpr (!traits_of<world>.is_square) {
            remembered_steps(search.world, search, visit);
        } else if constexpr (traits_of<world>.is_slow_to_read) {
            useful_steps<true>(
                search, [&](cell at) { return this->entry(at); }, visit);
        } else {
            const auto read = [&](bool corners, surroundings& costs) LODESTAR_INLINE {
                if constexpr (traits_of<world>.is_paged) {
                    const auto entry = [&](cell offset) LODESTAR_INLINE {
                        return search.nodes.entry(search.world, search.at + offset);
                    };
                    return read_surroundings(corners, entry, costs);
                } else {
                    return this->read_around(search.at, corners, costs);
                }
            };
            each_useful_step<Cells::walls_only ? step_pricing::plain : step_pricing::by_cell>(*this, search, read,
                                                                                              visit);
        }
    }

    /// Those of `steps` that a search needs, where `entry` is slow. Unless `WholeCosts`, the caller adds to them.
    template <bool WholeCosts, class Search, class Costs, class Visit>
    LODESTAR_INLINE void useful_steps(const Search& search, Costs entry, Visit visit) const {
        const auto read = [&](bool corners, surroundings& costs) LODESTAR_INLINE {
            if constexpr (indexed_graph<Cells>) {
                auto& known = search.nodes.entries;
                known.load_around(search.at, entry);
                return read_surroundings(
                    corners, [&](cell offset) LODESTAR_INLINE { return known.entry(search.at + offset); }, costs);
            } else {
                return read_surroundings(
                    corners, [&](cell offset) { return entry(search.at + offset); }, costs);
            }
        };
        each_useful_step<WholeCosts ? step_pricing::by_cell : step_pricing::by_cell_and_more>(*this, search, read,
                                                                                              visit);
    }

    LODESTAR_INLINE ticks estimate(node_type from, node_type to) const {
        return lattice_.distance(from, to, this->cheapest_step());
    }

    template <class Formula>
    LODESTAR_INLINE ticks measure(node_type from, node_type to) const {
        return Formula::measure(gaps_between(from, to), lattice_.scaled_steps(this->cheapest_step()));
    }

    bool has_floors() const requires(node_type::dimensions == 3) { return !lattice_.rules().vertical; }

    cost_precision stored_precision() const {
        // No whole number of ticks is a step along three axes.
        const auto plain = node_type::dimensions == 2 ? cost_precision::exact : cost_precision::nearest_tick;
        if constexpr (Cells::is_stored) {
            return larger(plain, this->cells().precision());
        } else {
            return Cells::walls_only ? plain : cost_precision::nearest_tick;
        }
    }

    LODESTAR_INLINE const tile_world& stored_map() const requires(Cells::is_stored) { return *this; }
    LODESTAR_INLINE const Lattice& lattice() const { return lattice_; }
    ///@}

private:
    Lattice lattice_;
};

}  // namespace lodestar::detail
