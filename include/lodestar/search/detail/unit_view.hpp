// A graph as one unit sees it, under the rules in its options. Nothing is copied.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/search/options.hpp>

#include <type_traits>

namespace lodestar::detail {

/// Kind 0 on a world that keeps no kinds.
template <tile_graph World>
LODESTAR_INLINE inline terrain_kind kind_of(const World& world, node_t<World> at) {
    if constexpr (requires { world.kind(at); }) {
        return world.kind(at);
    } else {
        return {};
    }
}

/// On a tile world the rules change what each cell costs to enter, and the world derives its steps from that; so a
/// forbidden cell has corners like any wall. On other graphs they filter edges.
template <class Graph>
class unit_view {
public:
    using lodestar_built_in = void;
    using node_type = node_t<Graph>;
    using cost_type = cost_t<Graph>;

    static constexpr bool prunes_successors = square_graph<Graph>;

    unit_view(const Graph& world, const options_for<Graph>& options) : world_(world), options_(options) {}

    const Graph& world() const { return world_; }
    bool contains(const node_type& at) const { return detail::contains(world_, at); }

    bool is_open(const node_type& at) const {
        if constexpr (tile_graph<Graph>) {
            return entry(at) != 0;
        } else {
            return !end_error(world_, at) && may_enter(at);
        }
    }

    ticks cheapest_step() const requires tile_graph<Graph> { return cheapest_for(options_, world_.cheapest_step()); }

    template <class Visit>
    void neighbors(const node_type& at, Visit visit) const {
        edges<false>(at, visit);
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        const auto costs = [this](node_type to) LODESTAR_INLINE {
            return (options_.unit_size == 1 ? cell_passage(to) : passage_at(to)).packed();
        };
        if (!options_.extra_cost) return world_.template useful_steps<true>(search, costs, visit);
        const auto priced = [&](node_type to, ticks step) LODESTAR_INLINE {
            visit(to, step < 0 ? step : with_extra(step, options_.extra_cost(search.at, to)));
        };
        if constexpr (requires { world_.improving_neighbors(search, visit); }) {
            if (!changes_cells(options_)) return world_.improving_neighbors(search, priced);
        }
        world_.template useful_steps<false>(search, costs, priced);
    }

    template <class Visit>
    void predecessors(const node_type& at, Visit visit) const {
        edges<true>(at, visit);
    }

    /// Calls `visit` for each node that an edit at `edited` may have changed an edge of.
    template <class Visit>
    void each_affected(const node_type& edited, Visit visit) const {
        if constexpr (tile_graph<Graph>) {
            each_covered(world_, edited, options_.unit_size, -1, [&](node_type at) {
                each_around(world_, at, visit);
                if constexpr (requires { world_.each_linked_position(at, 1, visit); }) {
                    if (options_.unit_size > 1) world_.each_linked_position(at, options_.unit_size, visit);
                }
                return true;
            });
        } else {
            visit(edited);
        }
    }

    /// On a tile world: ticks for the whole unit to enter `at`, or 0.
    ticks entry(node_type at) const { return passage_at(at).cost; }

    /// The same, and whether the unit would then cover a wall that it pays to enter.
    passage passage_at(node_type at) const {
        if (options_.unit_size == 1 || !world_.contains(at)) return cell_passage(at);
        if constexpr (requires { world_.splits(at, 1); }) {
            if (world_.splits(at, options_.unit_size)) return {};
        }
        passage whole;
        each_covered(world_, at, options_.unit_size, 1, [&](node_type part) {
            const passage each = cell_passage(part);
            whole = each.cost <= 0 ? each : passage{larger(whole.cost, each.cost), whole.is_wall || each.is_wall};
            return each.cost > 0;
        });
        return whole;
    }

    /// Whether one cell of the map is itself a wall to this unit, and not merely too near to one for its body.
    bool is_wall(node_type at) const {
        if (!world_.contains(at) || cell_passage(at).cost != 0) return false;
        return detail::is_solid(world_, at) || !may_enter(at) || world_.entry(at) != 0;
    }

    /// How much the world's heuristic may overestimate for this unit, which can take a link by any of its cells.
    ticks heuristic_excess() const requires tile_graph<Graph> {
        if constexpr (requires { world_.has_shortcuts(); }) {
            if (world_.has_shortcuts()) return 2 * body_span(world_, options_.unit_size);
        }
        return 0;
    }

private:
    bool may_enter(const node_type& at) const { return !options_.can_enter || options_.can_enter(at); }

    LODESTAR_INLINE passage cell_passage(node_type at) const {
        if (!world_.contains(at) || !may_enter(at)) return {};
        const ticks own = world_.entry(at);
        if (own < 0) return {own, false};
        const ticks cost = (own == 0 ? options_.wall_prices : options_.prices).entry(kind_of(world_, at), own);
        return {cost, own == 0 && cost != 0};
    }

    template <bool Backward, class Visit>
    void edges(const node_type& at, Visit visit) const {
        auto edge = [&](const node_type& other, auto step) {
            if constexpr (!tile_graph<Graph>) {
                if (contains(other) && !may_enter(other)) return;
            }
            if (!options_.extra_cost || !fits(step, unreached<cost_type>)) return visit(other, step);
            const length_t<Graph> extra = Backward ? options_.extra_cost(other, at) : options_.extra_cost(at, other);
            visit(other, with_extra(static_cast<cost_type>(step), extra));
        };
        if constexpr (tile_graph<Graph>) {
            body_steps<Backward>(
                world_, at, options_.unit_size, [&](node_type to) { return passage_at(to); }, edge);
        } else if constexpr (Backward) {
            world_.predecessors(at, visit_with<node_type>(edge));
        } else {
            world_.neighbors(at, visit_with<node_type>(edge));
        }
    }

    /// A bad extra cost is passed on as the step's cost, for the search to report.
    static cost_type with_extra(cost_type step, length_t<Graph> extra) {
        const cost_type room = static_cast<cost_type>(unreached<cost_type> - step);
        if constexpr (tile_graph<Graph>) {
            // The bits of a cost that is neither negative nor NaN order as it does.
            if (LODESTAR_USUALLY(__builtin_bit_cast(std::uint64_t, extra) < __builtin_bit_cast(std::uint64_t, 1e9) &&
                                 room > unreached<ticks> / 2))
                return step + rounded_ticks(extra);
            if (const errc fault = cost_error(extra); fault != errc::none) return fault_ticks(fault);
        } else {
            if (cost_error(extra) != errc::none) return extra;
        }
        return static_cast<cost_type>(step + nearest_cost<Graph>(extra, room));
    }

    const Graph& world_;
    const options_for<Graph>& options_;
};

/// Calls `action` with the world itself if the options have no rules, else with the unit's view of it.
template <class Graph, class Action>
auto with_rules(const Graph& world, const options_for<Graph>& options, Action action) {
    if constexpr (!ruleless_graph<Graph>) {
        if (has_rules(options)) return action(unit_view<Graph>{world, options});
    }
    return action(world);
}

}  // namespace lodestar::detail
