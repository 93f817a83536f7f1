// Searches a view that does not state its cheapest cost, by reading that cost from the cells that can matter.
#pragma once

#include <lodestar/engine/detail/cheapest_scan.hpp>
#include <lodestar/graph/detail/wrapper.hpp>
#include <lodestar/search/astar.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// A view with its heuristic scaled to another cheapest step.
template <class View>
class rescaled_view : public transparent_wrapper<View, borrowed_base<View>> {
public:
    rescaled_view(const View& world, ticks step)
        : rescaled_view::transparent_wrapper(world), steps_(world.lattice().way_steps(step)) {}

    ticks cheapest_step() const { return steps_.straight; }
    LODESTAR_INLINE ticks estimate(cell from, cell to) const { return octile::measure(gaps_between(from, to), steps_); }

private:
    step_costs<ticks> steps_;
};

/// Reading a cell takes far less time than expanding it. So it reads the box round the two ends, and searches as if no
/// cell were cheaper than those. It then widens the box until no path that leaves it could beat the one found, and
/// searches again only if that meets a cheaper cell.
template <class View>
class scanning_engine : astar_engine<rescaled_view<View>, default_heuristic, bucket_queue> {
    using search = astar_engine<rescaled_view<View>, default_heuristic, bucket_queue>;

public:
    using search::forget_map, search::memory_bytes;

    static bool serves(const View& /*world*/, const query_kind& /*kind*/) { return true; }

    static bool find_once(const View& world, cell from, cell to, grid_path& path) {
        return scanning_engine{}.find(world, from, to, path);
    }

    bool prepare(const View& world) { return search::prepare({world, world.cheapest_step()}); }

    bool find(const View& world, cell from, cell to, grid_path& path) {
        begin(world, !world.states_cheapest());
        if (stage_ == stage::reading) scan_.begin(world, from, to), scan_.read(world, unlimited);
        for (;; earlier_ += search::stats()) {
            if (stage_ != stage::trusting) step_ = scan_.cheapest(), stage_ = stage::searching;
            search::find({world, step_}, from, to, path);
            if (stage_ == stage::trusting || !path) return true;
            scan_.cover(world, search::found_cost()), scan_.read(world, unlimited);
            if (scan_.cheapest() == step_) return true;
        }
    }

    /// A path that stops short, or a limit on work, would not show how far to read. Nor would a unit's own prices.
    verdict start(const View& world, query_for<View>& asked) {
        const query_kind kind = asked.kind();
        begin(world, !world.states_cheapest() && kind.has_one_start && kind.has_one_goal && !kind.may_stop_short &&
                         !kind.has_work_limit && !kind.is_observed && asked.options.prices.empty() &&
                         asked.options.wall_prices.empty());
        if (stage_ == stage::trusting) return search::start({world, step_}, asked);
        scan_.begin(world, asked.starts.front(), asked.goals.front());
        return {};
    }

    verdict run(const View& world, query_for<View>& asked, std::size_t budget) {
        if (stage_ == stage::trusting) return search::run({world, step_}, asked, budget);
        for (const std::size_t before = stats().work;;) {
            std::size_t left = budget;
            draw_work(left, stats().work - before);
            if (stage_ == stage::searching) {
                result_ = search::run({world, step_}, asked, left);
                const bool is_found = result_.outcome == status::found;
                if (!is_found && result_.outcome != status::cost_limit) return result_;
                scan_.cover(world, is_found ? search::found_cost() : cost_limit_of(world, asked.options));
                stage_ = stage::checking;
                continue;
            }
            if (!scan_.read(world, left)) return {};
            if (stage_ == stage::checking) {
                if (scan_.cheapest() == step_) return result_;
                earlier_ += search::stats();
            }
            step_ = scan_.cheapest();
            stage_ = stage::searching;
            search::start({world, step_}, asked);
        }
    }

    void write(const View& world, const query_for<View>& asked, status outcome, grid_path& path) const {
        if (stage_ == stage::reading) return path_writer::fail(path, outcome);
        search::write({world, step_}, asked, outcome, path);
    }

    search_stats stats() const {
        search_stats all = earlier_;
        if (stage_ != stage::reading) all += search::stats();
        if (stage_ != stage::trusting) all.work += scan_.work();
        return all;
    }

private:
    enum class stage : std::uint8_t { trusting, reading, searching, checking };

    void begin(const View& world, bool scans) {
        stage_ = scans ? stage::reading : stage::trusting;
        step_ = world.cheapest_step();
        earlier_ = {};
    }

    cheapest_scan scan_;
    search_stats earlier_;
    verdict result_;  // of the search that is being checked
    ticks step_ = 0;
    stage stage_ = stage::trusting;
};

}  // namespace lodestar::detail
