// The reference's half of a twin on a directed graph.
#pragma once

#include "worlds.hpp"

#include <memory>
#include <vector>

namespace test {

/// Its arcs stay at one address, for a graph to read through a pointer.
struct digraph_model {
    std::unique_ptr<network> model;
    int dearest_arc;

    digraph_model(dice& roll, int nodes, int dearest)
        : model(std::make_unique<network>(random_network(roll, nodes, dearest))), dearest_arc(dearest) {}

    static int node(int index) { return index; }
    static int index(int node) { return node; }
    static std::vector<int> covered(int index, int /*size*/) { return {index}; }
    std::vector<double> costs() const { return std::vector<double>(model->size(), 1); }

    network arcs(const std::vector<double>& open) const {
        network kept = *model;
        for (int from = 0; from < static_cast<int>(kept.size()); ++from) {
            std::erase_if(at(kept, from), [&](arc out) { return at(open, from) == 0 || at(open, out.to) == 0; });
        }
        return kept;
    }

    /// Adds or removes an arc, and returns its ends.
    std::vector<int> edit(dice& roll) const {
        const int count = static_cast<int>(model->size());
        const int from = roll.below(count);
        auto& out = at(*model, from);
        const bool adding = out.empty() || roll.percent(50);
        if (adding) out.push_back({roll.below(count), static_cast<double>(roll.below(dearest_arc))});
        const int to = out.back().to;
        if (!adding) out.pop_back();
        return {from, to};
    }
};

}  // namespace test
