// The engine of a mesh, which carries a query through edits and sees that it ends however many there are.
#pragma once

#include <lodestar/navmesh/detail/searching/mesh_passes.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

/// A search that was repaired after an edit may miss a way, so its failure proves nothing and it begins again. Once
/// that has wasted more work than copying the mesh takes, it searches a copy, which no edit disturbs.
class mesh_engine {
public:
    static void forget_map() {}
    static bool prepare(const navmesh& /*mesh*/) { return true; }

    verdict start(const navmesh& mesh, const mesh_query& asked) {
        passes_.forget_work();
        return begin({mesh_access::plan(mesh), asked});
    }

    verdict run(const navmesh& mesh, const mesh_query& asked, std::size_t budget) {
        const mesh_task live{mesh_access::plan(mesh), asked};
        for (;;) {
            verdict result = copy_.empty() ? passes_.run(live, budget) : passes_.run({copy_[0], asked}, budget);
            if (result.outcome == status::in_progress || stands(live, result.outcome)) return result;
            if ((result = begin_again(live)).outcome != status::in_progress) return result;
        }
    }

    /// Carries on after edits. A path that they have spoiled, or a failure, is searched for afresh.
    verdict follow_edits(const navmesh& mesh, const mesh_query& asked, status outcome, bool is_replaced) {
        if (const verdict placed = asked.place(mesh); placed.refused()) return placed;
        const mesh_task live{mesh_access::plan(mesh), asked};
        if (is_replaced) return begin(live);
        if (outcome == status::in_progress)
            return !copy_.empty() || (!is_overdue(live) && passes_.repair(live)) ? verdict{} : begin_again(live);
        return outcome == status::found && passes_.holds_on(live) ? verdict{outcome} : begin(live);
    }

    void write(const navmesh& mesh, const mesh_query& asked, status outcome, mesh_path& path) {
        const mesh_task live{mesh_access::plan(mesh), asked};
        if (copy_.empty()) return passes_.write(live, live, outcome, path);
        passes_.write({copy_[0], asked}, live, outcome, path);
    }

    search_stats stats() const { return passes_.stats(); }
    std::size_t memory_bytes() const { return passes_.memory_bytes() + (copy_.empty() ? 0 : copy_[0].memory_bytes()); }

private:
    /// What the search of this many copies has found is the answer, even if a way has been opened since.
    static constexpr int most_copies = 4;

    verdict begin(const mesh_task& live) {
        copy_.clear();
        copies_made_ = 0;
        work_before_ = stats().work;
        return passes_.begin(live);
    }

    verdict begin_again(const mesh_task& live) {
        if (copy_.empty() && stats().work - work_before_ < live.plan.faces().size() / 4) return passes_.begin(live);
        copy_.clear();
        copy_.push_back(live.plan);
        ++copies_made_;
        return passes_.begin({copy_[0], live.asked});
    }

    /// Each repair makes work, so edits in every slice could keep one search going for ever.
    bool is_overdue(const mesh_task& live) const {
        return stats().work - work_before_ > std::size_t{8} * live.plan.faces().size();
    }

    bool stands(const mesh_task& live, status outcome) {
        if (outcome == status::idle) return false;
        if (copy_.empty() || copy_[0].stamp() == live.plan.stamp()) return true;
        if (outcome == status::found) return passes_.holds_on(live);
        const bool is_current = copies_made_ >= most_copies ||
                                (outcome != status::too_narrow && live.snap == 0 && !has_opened_a_way(live.plan));
        return is_current && (outcome != status::partial || passes_.holds_on(live));
    }

    /// Whether an obstacle of the copy has been removed, or a link added.
    bool has_opened_a_way(const floor_plan& live) const {
        const floor_plan& old = copy_[0];
        for (std::size_t i = 0; i < old.obstacles().size(); ++i) {
            if (old.obstacles()[i].serial != 0 && old.obstacles()[i].serial != live.obstacles()[i].serial) return true;
        }
        for (node_id i = 0; i < live.links().size(); ++i) {
            const auto serial = live.links()[i].serial;
            if (serial != 0 && (i >= old.links().size() || old.links()[i].serial != serial)) return true;
        }
        return false;
    }

    mesh_passes passes_;
    vector<floor_plan> copy_;  // There is one or none.
    int copies_made_ = 0;
    std::size_t work_before_ = 0;
};

}  // namespace lodestar::detail::exact
