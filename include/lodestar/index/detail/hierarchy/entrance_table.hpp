// For each cell of a small plain grid, the subgoals it is linked to, so that a query need not scan for them.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/index/detail/hierarchy/hub_labels.hpp>
#include <lodestar/index/detail/hierarchy/skeleton.hpp>
#include <lodestar/index/detail/memory_budget.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Most of a cell's subgoals matter only as hubs themselves, because the others' labels cover theirs. Marking those
/// saves a query most of its work in open country. Empty where it would be slow to build or large.
template <class Map>
class entrance_table {
    using cost = wide_cost<cost_t<Map>>;

public:
    template <class Self, class Archive>
    static void fields(Self& self, Archive& archive) {
        archive.array(self.first_);
        archive.array(self.entries_);
    }

    bool empty() const { return first_.empty(); }
    std::size_t memory_bytes() const { return bytes_of(first_) + bytes_of(entries_); }

    template <class KeepGoing>
    bool build(const Map& map, const skeleton<Map>& corners, hierarchy<cost>& graph, memory_budget memory,
               KeepGoing keep_going) {
        if (!suits(corners, graph) || !is_affordable(map, corners, graph)) return true;
        if (!memory.take(hub_labeller<cost>::bytes_for(graph)) || !memory.make_room(first_, map.node_count() + 1))
            return true;
        hub_labeller<cost> labeller{graph};
        buffer<node_cost<cost>> ends;
        first_.push_back(0);
        for (node_id index = 0; index < map.node_count(); ++index) {
            if (index % 4096 == 0 && !keep_going(index / static_cast<double>(map.node_count()))) return false;
            if (map.cells().is_open(index)) {
                corners.join(map, map.node_at(index), ends);
                if (!memory.make_room(entries_, ends.size())) return *this = {}, true;
                labeller.mark_covered_labels(ends);
                for (const node_cost<cost>& end : ends)
                    entries_.push_back(static_cast<std::uint16_t>(2 * end.node + end.alone));
            }
            first_.push_back(static_cast<std::uint32_t>(entries_.size()));
        }
        if (memory.take(entries_.size() * sizeof(entries_[0]))) entries_.shrink_to_fit();
        return true;
    }

    bool is_sound(const Map& map, const skeleton<Map>& corners, const hierarchy<cost>& graph) const {
        if (empty()) return true;
        unsigned faults =
            !suits(corners, graph) || first_.size() != map.node_count() + 1 || first_.back() != entries_.size();
        for (std::size_t row = 1; row < first_.size(); ++row) faults |= first_[row - 1] > first_[row] ? 1U : 0U;
        std::uint16_t highest = 0;
        for (const std::uint16_t entry : entries_) highest = larger(highest, entry);
        return faults == 0 && (entries_.empty() || highest / 2U < graph.size());
    }

    void join(const Map& map, const skeleton<Map>& corners, node_t<Map> end, buffer<node_cost<cost>>& ends) const {
        const std::uint16_t* entry = entries_.data() + first_[map.index_of(end)];
        ends.resize(first_[map.index_of(end) + 1] - first_[map.index_of(end)]);
        for (node_cost<cost>& each : ends) {
            const node_id id = *entry / 2U;
            each = {id, map.estimate(end, corners.at(map, id)), *entry++ % 2 != 0};
        }
    }

private:
    static bool suits(const skeleton<Map>& corners, const hierarchy<cost>& graph) {
        return corners.has_subgoals() && graph.first_labelled == 0 && graph.sides == 1 && graph.size() <= 0x8000;
    }

    /// From a sample of the cells: at most about 12 MB, and a second or so to build.
    static bool is_affordable(const Map& map, const skeleton<Map>& corners, const hierarchy<cost>& graph) {
        constexpr node_id stride = 61;
        if (map.node_count() > (1U << 20)) return false;
        std::uint64_t entries = 0;
        buffer<node_cost<cost>> ends;
        for (node_id index = 0; index < map.node_count(); index += stride) {
            if (!map.cells().is_open(index)) continue;
            corners.join(map, map.node_at(index), ends);
            entries += stride * ends.size();
        }
        return entries <= 6'000'000 && entries * graph.hub.size() <= std::uint64_t{160'000'000} * graph.size();
    }

    vector<std::uint32_t> first_;
    vector<deferred<std::uint16_t, Map>> entries_;  // twice the subgoal, plus one if its label is not needed
};

}  // namespace lodestar::detail
