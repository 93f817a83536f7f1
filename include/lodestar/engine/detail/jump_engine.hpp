// Answers queries on a grid by jump point search, where that is exact and the faster way.
#pragma once

#include <lodestar/engine/detail/jump_grid.hpp>
#include <lodestar/search/astar.hpp>

#include <cstddef>
#include <optional>

namespace lodestar::detail {

/// `Jumps` is made from a `Map`, and says where it `pays_on` one and whether it still `suits` it.
template <class Heuristic = default_heuristic, class Map = grid, class Jumps = jump_grid>
class jump_engine : astar_engine<Jumps, Heuristic, bucket_queue> {
    using search = astar_engine<Jumps, Heuristic, bucket_queue>;

public:
    using search::forget_map, search::memory_bytes, search::set_heuristic, search::stats;

    /// Jumps pass over most cells, so they cannot tell which is nearest to a goal that a limit keeps them from.
    static bool serves(const Map& map, const query_kind& kind) {
        return kind.has_one_goal && !kind.has_rules && !kind.is_observed &&
               !(kind.may_stop_short && (kind.has_cost_limit || kind.has_work_limit)) && Jumps::pays_on(map);
    }

    static bool find_once(const Map& map, cell from, cell to, grid_path& path) {
        return search::find_once(Jumps{map}, from, to, path);
    }
    bool prepare(const Map& map) { return search::prepare(jumps_on(map)); }
    bool find(const Map& map, cell from, cell to, grid_path& path) {
        return search::find(jumps_on(map), from, to, path);
    }

    verdict start(const Map& map, query_for<Map>& asked) {
        return map.is_open(asked.goals.front()) ? search::start(jumps_on(map), asked) : verdict{status::idle};
    }

    /// For the same reason, it gives up a query that has to stop short.
    verdict run(const Map& map, query_for<Map>& asked, std::size_t budget) {
        const verdict result = search::run(jumps_on(map), asked, budget);
        return result.outcome == status::unreachable && asked.kind().may_stop_short ? verdict{status::idle} : result;
    }

    void write(const Map& map, const query_for<Map>& asked, status outcome, grid_path& path) {
        search::write(jumps_on(map), asked, outcome, path);
    }

private:
    const Jumps& jumps_on(const Map& map) {
        if (!jumps_ || !jumps_->suits(map)) jumps_.emplace(map);
        return *jumps_;
    }

    std::optional<deferred<Jumps, Heuristic>> jumps_;
};

}  // namespace lodestar::detail
