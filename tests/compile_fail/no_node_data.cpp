// expect: and with the graph's `node_data`
#include <lodestar/lodestar.hpp>

struct ferries {
    using node_type = int;
    using cost_type = int;
    static constexpr lodestar::graph_traits lodestar_traits{.sees_arrival = true};
    void successors(const auto& from, auto visit) const { visit(from.node + 1, 1, 5); }
};

auto path = lodestar::find_path(ferries{}, 0, 1);
