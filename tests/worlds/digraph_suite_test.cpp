#include "support/world_suite.hpp"

#include <memory>

namespace {

struct arcs_by_lambda {
    const test::network* arcs;

    template <class Visit>
    void operator()(int node, Visit visit) const {
        for (const test::arc& out : test::at(*arcs, node)) visit(out.to, static_cast<int>(out.cost));
    }
};

/// A directed graph that knows neither its predecessors nor when it changes.
struct twin_digraph {
    std::unique_ptr<test::network> model;
    decltype(ls::make_graph<int, int>(0, arcs_by_lambda{})) map;

    twin_digraph(test::dice& roll, int nodes)
        : model(std::make_unique<test::network>(test::random_network(roll, nodes, 4))),
          map(ls::make_graph<int, int>(nodes, arcs_by_lambda{model.get()})) {}

    static int node(int index) { return index; }
    static int index(int node) { return node; }
    static std::vector<int> covered(int index, int /*size*/) { return {index}; }
    std::vector<double> costs() const { return std::vector<double>(model->size(), 1); }

    test::network arcs(const std::vector<double>& open) const {
        test::network kept = *model;
        for (int from = 0; from < map.node_count(); ++from) {
            std::erase_if(test::at(kept, from),
                          [&](test::arc out) { return test::at(open, from) == 0 || test::at(open, out.to) == 0; });
        }
        return kept;
    }

    std::vector<int> edit(test::dice& roll) const {
        const int from = roll.below(map.node_count());
        auto& out = test::at(*model, from);
        const bool adding = out.empty() || roll.percent(50);
        if (adding) out.push_back({roll.below(map.node_count()), static_cast<double>(roll.below(4))});
        const int to = out.back().to;
        if (!adding) out.pop_back();
        return {from, to};
    }
};

}  // namespace

TEST_CASE("the world suite holds on directed graphs") {
    test::run_world_suite(400, [](test::dice& roll) { return twin_digraph{roll, 1 + roll.below(50)}; });
}
