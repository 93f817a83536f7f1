// Gives any engine of a square or hex map the options that mind turns.
#pragma once

#include <lodestar/tile/detail/tile_goals.hpp>
#include <lodestar/tile/detail/turns/tie_breaker.hpp>
#include <lodestar/tile/detail/turns/turn_search.hpp>

#include <cstddef>

namespace lodestar::detail {

/// With `ties`, the engine searches as usual and its path is rearranged. With a turn cost, another search takes its
/// place.
template <flat_tile_graph World, class Engine>
class turning_engine : public Engine {
    using node = node_t<World>;
    using search = turn_search<deferred<cell, World>>;
    using arranger = tie_breaker<deferred<step_run, World>>;
    static constexpr graph_traits traits = traits_of<World>;

public:
    using Engine::Engine;

    bool find(const World& world, const node& from, const node& to, path_for<World>& path) {
        is_turning_ = false;
        return Engine::find(world, from, to, path);
    }

    verdict start(const World& world, query_for<World>& asked) {
        is_turning_ = false;
        if (!pays_to_turn(asked.options)) return Engine::start(world, asked);
        if (turning_.empty()) turning_.emplace_back();
        // The engine may refuse the query, or know at once that the goal is cut off.
        const verdict begun = Engine::start(world, turning_.front().for_engine = asked);
        if (begun.refused() || begun.outcome == status::unreachable) return begun;
        is_turning_ = true;
        begin_pass(world, asked, {});
        return {};
    }

    verdict run(const World& world, query_for<World>& asked, std::size_t budget) {
        if (!is_turning_) return Engine::run(world, asked, budget);
        turning& own = turning_.front();
        for (;; begin_pass(world, asked, stats())) {
            const std::size_t before = own.paths.stats().work;
            const verdict result = own.paths.run(ground_of(world, asked), budget);
            draw_work(budget, own.paths.stats().work - before);
            const auto is_reached = [&](node at) { return own.paths.has_reached(as_cell(at)); };
            if (asked.ends.need_another_pass(world, asked.goals, result.outcome, is_reached)) continue;
            return asked.settles_for_closest(result.outcome, own.region.has_stand_ins()) ? verdict{status::partial}
                                                                                         : result;
        }
    }

    void write(const World& world, const query_for<World>& asked, status outcome, path_for<World>& path) {
        if (is_turning_) return write_turning(world, asked, outcome, path);
        Engine::write(world, asked, outcome, path);
        if (asked.options.ties == ties::any || path.size() < 3) return;
        if (asked.options.unit_size == asked.ends.unit_size()) return break_ties(world, asked.options, path);
        // The engine has searched a clearance map, as for a small unit.
        options_for<World> sized = asked.options;
        sized.unit_size = asked.ends.unit_size();
        break_ties(world, sized, path);
    }

    search_stats stats() const {
        return is_turning_ ? search_stats{turning_.front().earlier_passes} += turning_.front().paths.stats()
                           : Engine::stats();
    }

    std::size_t memory_bytes() const {
        return Engine::memory_bytes() + (turning_.empty() ? 0 : turning_.front().paths.memory_bytes()) +
               (arranger_.empty() ? 0 : arranger_.front().memory_bytes());
    }

private:
    struct turning {
        search paths;
        query_for<World> for_engine;
        goal_region<World> region;
        search_stats earlier_passes;
        draft_path<World> draft;
    };

    static node node_at(const World& world, cell at) { return detail::shifted(world, node{}, node{at.x, at.y}); }

    void begin_pass(const World& world, const query_for<World>& asked, search_stats spent) {
        turning& own = turning_.front();
        own.region.prepare(world, asked);
        own.earlier_passes = spent;
        const ticks limit = asked.ends.ignore_cost_limit() ? unreached<ticks> : cost_limit_of(world, asked.options);
        const bool has_target = own.region.is_point() && !traits.has_links && !traits.wraps;
        turn_prices prices{asked.options, traits.is_hex};
        if (own.region.has_stand_ins()) prices.last = no_direction;
        own.paths.begin(prices, has_target ? std::optional{as_cell(asked.goals.front())} : std::nullopt,
                        {world.cheapest_step() / 4, limit, asked.kind().may_stop_short ? unreached<ticks> : limit});
        const typename search::ground map = ground_of(world, asked);
        for (const node each : asked.starts) own.paths.add_start(map, as_cell(each));
    }

    typename search::ground ground_of(const World& world, const query_for<World>& asked) const {
        const auto with_goal = [&world, &asked, &region = turning_.front().region](auto action) LODESTAR_INLINE {
            default_heuristic heuristic;
            nearest_node<ticks> unused;
            return action(region_goal<World, default_heuristic>{world, heuristic, unused, asked, region});
        };
        const auto describe = [with_goal](typename search::place& own) {
            with_goal([&, at = node{own.at.x, own.at.y}](const auto& goal) {
                own.estimate = goal.estimate(at), own.is_goal = goal.is_goal(at);
            });
        };
        const auto list_edges = [&world, &asked](typename search::place& own, buffer<typename search::link>& links) {
            const node at{own.at.x, own.at.y};
            auto edge = [&](node to, ticks step) {
                const unsigned direction = traits.has_links || traits.wraps ? direction_between(world, at, to)
                                                                            : direction_of(as_cell(to - at));
                if (direction == no_direction) return links.push_back({as_cell(to), step});
                // A link may run beside a step, and may be free, where 0 would mean that there is no step.
                ticks& least = own.steps[direction];
                least = least == 0 || step < least ? step + ticks{step == 0} : least;
            };
            with_rules(world, asked.options, [&](const auto& edges) { detail::each_neighbor(edges, at, edge); });
        };
        typename search::ground map{describe, list_edges};
        if constexpr (traits.wraps) map.wrapped = [&world](cell at) { return as_cell(node_at(world, at)); };
        if (asked.options.closest) {
            map.distance_to_goal = [with_goal](cell at) {
                return with_goal([&](const auto& goal) {
                    return goal.region.distance_to_goal(goal, node{at.x, at.y});
                });
            };
        }
        if (asked.options.observer) {
            map.observer = [&asked](event kind, cell at, ticks g) {
                asked.options.observer(kind, node{at.x, at.y}, ticks_to_steps(g));
            };
        }
        return map;
    }

    void write_turning(const World& world, const query_for<World>& asked, status outcome, path_for<World>& path) {
        turning& own = turning_.front();
        path_writer::write(path, outcome, [&](route<node>& nodes) {
            own.paths.trace([&](cell at) { nodes.add(node{at.x, at.y}); });
            if (nodes.size() > 0) nodes.reverse();
            return 0.0;
        });
        // A node on the path may have got cheaper since the search passed it, so the cost is summed afresh.
        own.draft.assign(path);
        own.draft.write(outcome, own.draft.price(world, asked.options, outcome), path);
    }

    void break_ties(const World& world, const options_for<World>& options, path_for<World>& path) {
        if (arranger_.empty()) arranger_.emplace_back();
        arranger& steps = arranger_.front();
        step_test price{with_rules(world, options, [&](const auto& edges) { return cost_of_steps(world, edges); })};
        price.has_king_moves = !traits.is_hex && unobstructed_cost(world, node{}, node{1, 1}) ==
                                                     unobstructed_cost(world, node{}, node{1, 0});
        bool is_even = false;
        if constexpr (traits.has_stored_map && !traits.has_links)
            is_even = !has_own_terrain(options) && world.stored_map().is_uniform();
        if constexpr (traits.is_square && traits.has_stored_map && traits.has_edge_cost) {
            if (is_even && options.unit_size == 1)
                price.exits = world.tables().exits(), price.width = world.stored_map().width();
        }
        steps.begin();
        cell at = as_cell(path.front());
        const vector<node>& turns = path.turns();
        for (std::size_t i = 1, taken = 0; i < turns.size(); ++i) {
            const int count = path_writer::steps_to_turn(path, i) - static_cast<int>(taken);
            taken += static_cast<std::size_t>(count);
            const cell step = as_cell(count == 1 ? detail::offset_between(world, turns[i - 1], turns[i])
                                                 : step_towards(turns[i - 1], turns[i]));
            const unsigned direction = direction_of_edge(step, traits.is_hex);
            for (int left = count, stride = is_even ? count : 1; left > 0; left -= stride, at = at + step * stride)
                steps.add({at, step, stride, direction, price.exits != nullptr ? 0 : price.cost(at, at + step)});
        }
        const auto& runs =
            options.ties == ties::straightest ? steps.straightest(price) : steps.with_fewest_turns(price);
        path_writer::reroute(path, [&](route<node>& nodes) {
            nodes.add(node_at(world, runs[0].from));
            for (const auto& each : runs) {
                if (!each.is_link() && !traits.wraps) {
                    nodes.extend(node_at(world, each.end()), static_cast<std::uint32_t>(each.count));
                } else {
                    for (int i = 1; i <= each.count; ++i) nodes.add(node_at(world, each.from + each.step * i));
                }
            }
        });
    }

    static callback<ticks(cell, cell)> cost_of_steps(const World& world, const World& /*edges*/) {
        return
            [&world](cell from, cell to) { return detail::edge_cost(world, node_at(world, from), node_at(world, to)); };
    }
    static callback<ticks(cell, cell)> cost_of_steps(const World& world, const unit_view<World>& view) {
        return [&world, view](cell from, cell to) {
            return detail::edge_cost(view, node_at(world, from), node_at(world, to));
        };
    }

    vector<turning> turning_;    // one, from the first query with a turn cost on
    vector<arranger> arranger_;  // the same for `ties`
    reset_on_move<bool, false> is_turning_;
};

template <flat_tile_graph World, class Engine>
requires(!traits_of<World>.has_long_edges) struct whole_engine_for<World, Engine> {
    using type = turning_engine<World, Engine>;
};

}  // namespace lodestar::detail
