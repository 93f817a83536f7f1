// expect: with the trait sees_arrival, a graph needs
#include <lodestar/lodestar.hpp>

struct ferries {
    using node_type = int;
    using cost_type = int;
    static constexpr lodestar::graph_traits lodestar_traits{.sees_arrival = true};
    void neighbors(int at, auto visit) const { visit(at + 1, 1); }
};

auto path = lodestar::find_path(ferries{}, 0, 1);
