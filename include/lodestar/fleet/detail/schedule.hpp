// The best plan so far, in vertices.
#pragma once

#include <lodestar/fleet/detail/distances.hpp>
#include <lodestar/fleet/detail/reservations.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::fleets {

struct schedule {
    struct unit {
        vertex start = no_node;
        vertex goal = no_node;
        table_id table = no_node;
        tick distance = 0;  ///< The ticks that it would need alone.
        route way{};

        tick arrival() const { return way.empty() ? 0 : static_cast<tick>(way.size()) - 1; }
        tick delay() const { return arrival() - distance; }
        vertex at(tick time) const { return way[static_cast<std::size_t>(smaller(time, arrival()))]; }
    };

    vector<unit> units;
    std::int64_t cost = 0;
    std::int64_t lower_bound = 0;

    /// Gives a unit a new route, and leaves its old one in `way`.
    void replace(unit_id id, route& way) {
        cost -= units[id].arrival();
        std::swap(units[id].way, way);
        cost += units[id].arrival();
    }

    std::size_t memory_bytes() const { return bytes_of(units) + static_cast<std::size_t>(cost) * sizeof(vertex); }
};

}  // namespace lodestar::detail::fleets
