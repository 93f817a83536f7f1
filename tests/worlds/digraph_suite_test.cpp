#include "support/digraph_model.hpp"
#include "support/world_suite.hpp"

namespace {

struct arcs_by_lambda {
    const test::network* arcs;

    template <class Visit>
    void operator()(int node, Visit visit) const {
        for (const test::arc& out : test::at(*arcs, node)) visit(out.to, static_cast<int>(out.cost));
    }
};

/// A directed graph that knows neither its predecessors nor when it changes.
struct twin_digraph : test::digraph_model {
    decltype(ls::make_graph<int, int>(0, arcs_by_lambda{})) map;

    twin_digraph(test::dice& roll, int nodes)
        : digraph_model(roll, nodes, 4), map(ls::make_graph<int, int>(nodes, arcs_by_lambda{model.get()})) {}
};

}  // namespace

TEST_CASE("the world suite holds on directed graphs") {
    test::run_world_suite(400, [](test::dice& roll) { return twin_digraph{roll, 1 + roll.below(50)}; });
}
