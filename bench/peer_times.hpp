// What the peers take for one job, and the best of them.
#pragma once

#include "stopwatch.hpp"

namespace bench {

struct peer_times {
    timing yardstick;  ///< A fixed yardstick where one does the job, and otherwise `textbook_peer`.
    timing boost;
    timing tcod;

    timing best() const { return faster_of(faster_of(yardstick, boost), tcod); }
};

/// All three peers on the plain query.
peer_times time_peers(const ls::grid& map, stopwatch<>& time);

/// The yardstick alone on the plain query.
timing time_yardstick(const ls::grid& map, stopwatch<>& time);

}  // namespace bench
