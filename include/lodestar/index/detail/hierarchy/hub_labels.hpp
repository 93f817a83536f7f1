// Adds hub labels (Abraham, Delling, Goldberg and Werneck, 2011) to the top of a contraction hierarchy.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/index/detail/hierarchy/hierarchy.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// A node's label lists the hubs above it with the cost to each, such that any two labels share a hub on a shortest
/// path. It is the union of its upward neighbors' labels, less the hubs that a higher hub reaches as cheaply.
template <class Cost>
class hub_labeller {
public:
    explicit hub_labeller(hierarchy<Cost>& graph)
        : made_(graph), costs_(graph.size(), unreached<Cost>), steps_(graph.size()) {}

    /// The memory that a labeller holds: a cost and a step for each node, and a list of hubs that doubles as it grows.
    static std::uint64_t bytes_for(const hierarchy<Cost>& graph) {
        return std::uint64_t{graph.size()} * (sizeof(Cost) + 4 + 3 * sizeof(node_id));
    }

    /// An entry is 16 bytes, in arrays that double as they grow, and the last label may go past the budget.
    static constexpr std::size_t peak_bytes_per_entry = 64;

    /// Labels nodes from the top down until there are `budget` entries. False if `keep_going(fraction)` said no.
    template <class KeepGoing>
    bool run(std::size_t budget, KeepGoing keep_going) {
        while (made_.first_labelled > 0 && made_.hub.size() < budget) {
            const node_id rank = made_.first_labelled - 1;
            const double done = larger(static_cast<double>(made_.hub.size()) / static_cast<double>(budget),
                                       1 - static_cast<double>(rank) / made_.size());
            if (rank % 64 == 0 && !keep_going(done)) return false;
            if (!label(rank, side::start) || (made_.sides == 2 && !label(rank, side::goal))) break;
            made_.first_labelled = rank;
        }
        made_.first_entry.resize(std::size_t{made_.size() - made_.first_labelled} * made_.sides + 1);
        const auto trim = [&](auto& items) {
            items.resize(made_.first_entry.back());
            items.shrink_to_fit();
        };
        trim(made_.hub);
        trim(made_.hub_cost);
        trim(made_.hub_step);
        return true;
    }

    /// Sets `alone` on those of an end's places, all labelled, that lead to no hub which the end needs but themselves.
    void mark_covered_labels(buffer<node_cost<Cost>>& ends) {
        hubs_.clear();
        for (std::uint32_t i = 0; i < ends.size(); ++i) {
            merge(made_.rank_of[ends[i].node], side::start, ends[i].cost, i);
            ends[i].alone = true;
        }
        for (const node_id hub : hubs_) {
            bool& alone = ends[steps_[hub] & 0xFFFF].alone;
            alone = alone && (steps_[hub] >> 16 == 0 || is_covered(hub, side::start));
        }
        for (const node_id hub : hubs_) costs_[hub] = unreached<Cost>;
    }

private:
    /// Takes in the label of `head`, which the arc numbered `arc` reaches for `reach`.
    void merge(node_id head, side of, Cost reach, std::uint32_t arc) {
        const std::size_t row = made_.label_row(head, of);
        for (std::uint32_t entry = made_.first_entry[row]; entry < made_.first_entry[row + 1]; ++entry) {
            const node_id hub = made_.hub[entry];
            const Cost cost = reach + made_.hub_cost[entry];
            if (cost >= costs_[hub] || cost > hierarchy_cost_limit<Cost>) continue;
            if (costs_[hub] == unreached<Cost>) hubs_.push_back(hub);
            costs_[hub] = cost;
            steps_[hub] = arc | (entry - made_.first_entry[row]) << 16;
        }
    }

    /// False if the row is too long for the 16 bits that index it.
    bool label(node_id rank, side of) {
        const std::uint32_t first_arc = made_.first_arc[made_.arc_row(rank, of)];
        const std::uint32_t degree = made_.first_arc[made_.arc_row(rank, of) + 1] - first_arc;
        hubs_.clear();
        for (std::uint32_t arc = 0; arc < degree; ++arc)
            merge(made_.arc_head[first_arc + arc], of, made_.arc_cost[first_arc + arc], arc);
        sort_unique(
            hubs_, [](node_id a, node_id b) { return a < b; }, [](node_id hub) { return hub; });
        add_entry(rank, Cost{}, 0);
        for (const node_id hub : hubs_) {
            if (!is_covered(hub, of)) add_entry(hub, costs_[hub], steps_[hub]);
        }
        for (const node_id hub : hubs_) costs_[hub] = unreached<Cost>;
        made_.first_entry.push_back(static_cast<std::uint32_t>(made_.hub.size()));
        return degree <= 0xFFFF && hubs_.size() < 0xFFFF;
    }

    bool is_covered(node_id hub, side of) const {
        const std::size_t row = made_.label_row(hub, opposite(of));
        for (std::uint32_t entry = made_.first_entry[row] + 1; entry < made_.first_entry[row + 1]; ++entry) {
            const Cost to_higher = costs_[made_.hub[entry]];
            if (to_higher <= costs_[hub] && to_higher + made_.hub_cost[entry] <= costs_[hub]) return true;
        }
        return false;
    }

    void add_entry(node_id hub, Cost cost, std::uint32_t step) {
        made_.hub.push_back(hub);
        made_.hub_cost.push_back(cost);
        made_.hub_step.push_back(step);
    }

    hierarchy<Cost>& made_;
    vector<Cost> costs_;  // `unreached` between uses
    vector<std::uint32_t> steps_;
    vector<node_id> hubs_;
};

}  // namespace lodestar::detail
