// A tile world as one unit sees it. The rules change what each cell costs to enter, and the world derives its steps
// from that, so a forbidden cell has corners like any wall.
#pragma once

#include <lodestar/search/detail/unit_view.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/tile/detail/turns/turn_prices.hpp>

#include <bit>
#include <cstdint>

namespace lodestar::detail {

/// Kind 0 on a world that keeps no kinds.
template <tile_graph World>
LODESTAR_INLINE inline terrain_kind kind_of(const World& world, node_t<World> at) {
    if constexpr (traits_of<World>.has_kinds) {
        return world.kind(at);
    } else {
        return {};
    }
}

template <tile_graph Graph>
class unit_view<Graph> {
    static constexpr bool is_stored_square = traits_of<Graph>.is_square && traits_of<Graph>.has_stored_map &&
                                             !traits_of<Graph>.has_links && !traits_of<Graph>.wraps;

public:
    using node_type = node_t<Graph>;
    using cost_type = ticks;
    static constexpr graph_traits lodestar_traits{
        .has_edge_cost = is_stored_square, .costs_in_ticks = true, .prunes_successors = traits_of<Graph>.is_square};

    unit_view(const Graph& world, const options_for<Graph>& options) : world_(world), options_(options) {}

    const Graph& world() const { return world_; }
    bool contains(node_type at) const { return world_.contains(at); }
    bool is_open(node_type at) const { return entry(at) != 0; }
    ticks cheapest_step() const {
        return options_.wall_prices.cheapest(options_.prices.cheapest(world_.cheapest_step()));
    }

    /// The same without the prices that no cell has now, so an edit may lower it.
    ticks cheapest_present_step() const {
        ticks least = world_.cheapest_step();
        for (std::uint64_t rest = options_.prices.kinds() | options_.wall_prices.kinds(); rest != 0; rest &= rest - 1)
            least = cheapest_present_price(std::countr_zero(rest), least);
        return least;
    }

    /// The least of `otherwise` and what this unit pays for the cells of a kind that it has a price for.
    ticks cheapest_present_price(terrain_kind kind, ticks otherwise) const {
        for (const bool open : {true, false}) {
            const ticks price = prices_for(open).entry(kind, 0);
            if (price != 0 && may_hold(kind, open)) otherwise = smaller(otherwise, price);
        }
        return otherwise;
    }

    /// Whether the rules can change any step of the map as it is. A price for a kind that it lacks does not.
    bool changes_steps() const {
        bool changes = options_.unit_size != 1 || bars_nodes(options_) || options_.extra_cost;
        for (const bool open : {true, false}) {
            for (std::uint64_t rest = prices_for(open).kinds(); rest != 0 && !changes; rest &= rest - 1)
                changes = may_hold(std::countr_zero(rest), open);
        }
        return changes;
    }

    /// What one cell costs under the unit's prices alone.
    ticks priced_entry(node_type at) const {
        const ticks own = world_.entry(at);
        return prices_for(own != 0).entry(kind_of(world_, at), own);
    }

    template <class Visit>
    void neighbors(const node_type& at, Visit visit) const {
        edges<false>(at, visit);
    }

    /// A step depends only on the cell that it enters and on the two that a diagonal passes between.
    ticks edge_cost(node_type from, node_type to) const requires is_stored_square {
        ticks found = unreached<ticks>;
        if (longest_gap(from, to) != 1) return found;
        const auto read = [&](cell at) LODESTAR_INLINE {
            return (at.x == from.x || at.x == to.x) && (at.y == from.y || at.y == to.y) ? passage_at(at) : passage{};
        };
        auto keep = [&](cell /*to*/, ticks step) { found = fits(step, found) ? step : found; };
        const auto priced = adding_extra<false, Graph>(options_, from, keep);
        world_.template steps<false>(from, read, [&](cell next, ticks step) {
            if (next == to) priced(next, step);
        });
        return found;
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        const auto costs = [this](node_type to) LODESTAR_INLINE {
            return (options_.unit_size == 1 ? cell_passage(to) : passage_at(to)).packed();
        };
        if (!options_.extra_cost) return world_.template useful_steps<true>(search, costs, visit);
        const auto priced = [&](node_type to, ticks step) LODESTAR_INLINE {
            visit(to, step < 0 ? step : with_extra<Graph>(step, options_.extra_cost(search.at, to)));
        };
        if constexpr (traits_of<Graph>.filters_neighbors) {
            if (!changes_cells(options_)) return world_.improving_neighbors(search, priced);
        }
        world_.template useful_steps<false>(search, costs, priced);
    }

    template <class Visit>
    void predecessors(const node_type& at, Visit visit) const {
        edges<true>(at, visit);
    }

    template <class Visit>
    void each_affected(node_type edited, Visit visit) const {
        each_closed_by(world_, edited, [&](node_type closed) {
            each_covered(world_, closed, options_.unit_size, -1, [&](node_type at) {
                each_around(world_, at, visit);
                if constexpr (traits_of<Graph>.has_links) {
                    if (options_.unit_size > 1) world_.each_linked_position(at, options_.unit_size, visit);
                }
                return true;
            });
        });
    }

    error options_error() const {
        if (options_.snap_within > (node_type::dimensions == 2 ? 1024 : 128)) return errc::bad_radius;
        return turn_options_error<Graph>(options_);
    }

    ticks turns_cost(const vector<node_type>& nodes, bool arrives) const {
        if constexpr (flat_tile_graph<Graph>) {
            if (pays_to_turn(options_)) return price_turns(world_, options_, nodes, arrives);
        }
        return 0;
    }

    ticks rounding_allowance(ticks limit) const {
        if (limit > unreached<ticks> / 2) return 0;
        const cost_precision precision = world_.stored_precision();
        const bool rounds_cells =
            precision != cost_precision::exact || is_rounded(options_.prices) || is_rounded(options_.wall_prices);
        // This is in quarters of a tick, for each cheapest step that the limit pays for. A straight step is out by up
        // to half a tick, and a diagonal is rounded up besides.
        const ticks each_step =
            (rounds_cells ? 5 : 0) + (options_.extra_cost ? 2 : 0) + (pays_to_turn(options_) ? 26 : 0);
        const ticks cheapest = cheapest_step();
        // The cap keeps a very long way from gaining a whole step.
        return smaller(((limit / cheapest + 1) * each_step + 3) / 4, cheapest / 2) +
               (precision == cost_precision::twelve_bits ? limit / 4000 : 0);
    }

    ticks entry(node_type at) const { return passage_at(at).cost; }

    /// The same, and whether the unit would then cover a wall that it pays to enter.
    passage passage_at(node_type at) const {
        if (options_.unit_size == 1 || !world_.contains(at)) return cell_passage(at);
        if constexpr (traits_of<Graph>.has_links) {
            if (world_.splits(at, options_.unit_size)) return {};
        }
        if constexpr (is_stored_square) {
            if (!bars_nodes(options_) && options_.prices.empty() && options_.wall_prices.empty())
                return {costliest_under(at), false};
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
    ticks heuristic_excess() const {
        if constexpr (traits_of<Graph>.has_links) {
            if (world_.has_shortcuts()) return 2 * body_span(world_, options_.unit_size);
        }
        return 0;
    }

private:
    const price_list& prices_for(bool open) const { return open ? options_.prices : options_.wall_prices; }

    bool may_hold(terrain_kind kind, bool open) const {
        if constexpr (traits_of<Graph>.has_stored_map) return world_.stored_map().count_of(kind, open) > 0;
        return traits_of<Graph>.has_kinds || kind == terrain_kind{};
    }

    bool may_enter(const node_type& at) const {
        const auto covers = [&](node_type start) {
            return floors_between(world_, start, at) == 0 &&
                   body_separation(world_, start, options_.unit_size, at) < 0.5;
        };
        return (!options_.can_enter || options_.can_enter(at)) && !options_.is_occupied.blocks(at, covers);
    }

    LODESTAR_INLINE passage cell_passage(node_type at) const {
        if (!world_.contains(at) || !may_enter(at)) return {};
        const ticks own = world_.entry(at);
        if (own < 0) return {own, false};
        const ticks cost = (own == 0 ? options_.wall_prices : options_.prices).entry(kind_of(world_, at), own);
        return {cost, own == 0 && cost != 0};
    }

    /// The highest cost that the map itself gives a cell of the body, or 0 if one is a wall or outside.
    ticks costliest_under(cell at) const {
        const auto& map = world_.stored_map();
        const int size = options_.unit_size;
        if (size > map.width() - at.x || size > map.height() - at.y) return 0;
        ticks most = 0;
        for (int y = 0; y < size; ++y) {
            const node_id first = map.index_of({at.x, at.y + y});
            for (node_id index = first; index < first + static_cast<node_id>(size); ++index) {
                const ticks cost = map.entry_at(index);
                if (cost == 0) return 0;
                most = larger(most, cost);
            }
        }
        return most;
    }

    template <bool Backward, class Visit>
    void edges(const node_type& at, Visit visit) const {
        body_steps<Backward>(
            world_, at, options_.unit_size, [&](node_type to) { return passage_at(to); },
            adding_extra<Backward, Graph>(options_, at, visit));
    }

    static bool is_rounded(const price_list& prices) {
        for (unsigned kind = 0; !prices.empty() && kind < terrain_kind::count; ++kind) {
            if (!is_exact_cost(prices.entry(kind, 0))) return true;
        }
        return false;
    }

    const Graph& world_;
    const options_for<Graph>& options_;
};

}  // namespace lodestar::detail
