// Keeps the default heuristic of a tile world close, where a few links or cheap cells would weaken it everywhere.
#pragma once

#include <lodestar/search/detail/guide.hpp>
#include <lodestar/search/detail/query.hpp>
#include <lodestar/tile/detail/cost_exceptions.hpp>
#include <lodestar/tile/detail/shortcut_routes.hpp>
#include <lodestar/tile/detail/tile_unit_view.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Returns the cost between two cells of an empty map. All the worlds of one lattice share the code that is given it.
template <class Lattice>
LODESTAR_INLINE inline auto open_ground(const Lattice& lattice, ticks step) {
    using node = typename Lattice::node_type;
    return [lattice, step](node a, node b) LODESTAR_INLINE { return lattice.distance(a, b, step); };
}

/// Measures the ground at the cost that all but a few cells have, and takes those cells and the links as shortcuts.
/// On a world with neither it stays idle, and the world's own estimate is used.
template <class World>
class tile_guide {
    using node = node_t<World>;
    static constexpr bool has_links = traits_of<World>.has_links;
    static constexpr bool has_stored_map = traits_of<World>.has_stored_map;

    template <class Goal>
    struct guided_goal : Goal {
        tile_guide& guide;

        LODESTAR_INLINE ticks estimate(node at) const {
            return LODESTAR_RARELY(guide.is_active_) ? guide.estimate(this->world, at) : Goal::estimate(at);
        }
    };

public:
    LODESTAR_INLINE void aim(const World& world, node goal) {
        stand_down();
        if constexpr (!has_links) {
            if (LODESTAR_USUALLY(!world.stored_map().has_cheap_cells())) return;
        }
        if (begin(world)) finish(world, goal);
    }

    void aim(const World& world, const query_for<World>& asked, bool measures_each) {
        if (measures_each && asked.goals.size() == 1 && !asked.range && !asked.kind().has_rules)
            return aim(world, asked.goals.front());
        const unit_view<World> view{world, asked.options};
        // A large unit takes a link by any of its cells, so its routes would differ from these.
        const bool is_served = measures_each && (!has_links || asked.options.unit_size == 1);
        if (is_served && begin(world) && allow_for_prices(world, view, asked.options)) {
            // A free link from every other goal to the first makes them all one.
            const node goal = asked.goals.front();
            for (std::size_t i = 1; i < asked.goals.size(); ++i) routes_.add({asked.goals[i], goal, 0, 0});
            if (asked.range)
                routes_.add({goal, goal, 0, range_span(world, *asked.range, asked.ends.unit_size(), step_)});
            return finish(world, goal);
        }
        is_active_ = false;
        step_ = view.cheapest_present_step();
    }

    void stand_down() { is_active_ = false, step_ = 0; }
    bool is_active() const { return is_active_; }

    ticks bucket_width(ticks least) const { return larger(least, step_); }

    template <class Goal>
    guided_goal<Goal> guided(Goal goal) {
        return {goal, *this};
    }

    std::size_t memory_bytes() const { return routes_.memory_bytes(); }

private:
    /// The cost between two cells if there were no walls and no shortcuts.
    LODESTAR_INLINE auto ground(const World& world) const {
        if constexpr (has_stored_map) {
            return open_ground(world.stored_map().lattice(), step_);
        } else {
            return [&world](node a, node b) LODESTAR_INLINE { return world.base().estimate(a, b); };
        }
    }

    LODESTAR_NOINLINE LODESTAR_HOT ticks estimate(const World& world, node at) {
        return routes_.estimate(at, ground(world));
    }

    /// Returns false if there are too many links to measure to.
    bool begin(const World& world) {
        if constexpr (has_links) {
            if (!world.links().are_few()) return false;
        }
        routes_.clear();
        is_active_ = false;
        step_ = world.cheapest_step();
        if constexpr (has_stored_map) step_ = world.stored_map().usual_step();
        return true;
    }

    LODESTAR_NOINLINE void finish(const World& world, node goal) {
        if constexpr (has_stored_map)
            world.stored_map().each_cheap_cell([&](node at, ticks cost) { add_cell(world, at, cost); });
        if constexpr (has_links) {
            for (const auto& link : world.links()) {
                if (link.price < ground(world)(link.from, link.to)) routes_.add({link.from, link.to, link.price, 0});
            }
            is_active_ = true;
        }
        routes_.aim(goal, ground(world));
    }

    /// Only the step into a cell is cheap, and the longest step saves most.
    void add_cell(const World& world, node at, ticks cost) {
        if (cost == 0 || cost >= step_) return;
        const auto& lattice = world.stored_map().lattice();
        routes_.add({at, at, cost, lattice.longest_step(step_) - lattice.longest_step(cost) + cost});
        is_active_ = true;
    }

    /// Lowers the step to the prices of common kinds, and adds the cells of rare ones. Returns false if that is no
    /// better than scaling the world's own estimate.
    bool allow_for_prices(const World& world, const unit_view<World>& view, const options_for<World>& options) {
        if (options.prices.empty() && options.wall_prices.empty()) return true;
        if constexpr (has_stored_map) {
            const auto& map = world.stored_map();
            std::size_t room = most_exceptions(map.node_count());
            std::size_t exceptions = 0;
            std::uint64_t rare = 0;
            for (std::uint64_t rest = options.prices.kinds() | options.wall_prices.kinds(); rest != 0;
                 rest &= rest - 1) {
                const int kind = std::countr_zero(rest);
                const ticks price = view.cheapest_present_price(kind, step_);
                const std::size_t cells = map.count_of(kind, true) + map.count_of(kind, false);
                if (price < step_ && cells <= room) {
                    rare |= std::uint64_t{1} << kind;
                    exceptions += cells;
                    room -= cells;
                } else {
                    step_ = price;
                }
            }
            if (heuristic_worth(step_, exceptions) < heuristic_worth(view.cheapest_present_step(), 0)) return false;
            map.each_of_kinds(rare, [&](node at) { add_cell(world, at, view.priced_entry(at)); });
            return true;
        } else {
            return view.cheapest_step() == step_;
        }
    }

    shortcut_routes<node> routes_;
    ticks step_ = 0;  // no step costs less, but for those of `routes_`
    bool is_active_ = false;
};

template <tile_graph World>
requires(traits_of<World>.has_stored_map || traits_of<World>.has_links) struct guide_for<World, default_heuristic> {
    using type = tile_guide<World>;
};

}  // namespace lodestar::detail
