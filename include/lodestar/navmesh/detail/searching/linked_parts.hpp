// Which parts of a mesh a unit may get to from its starts, on foot or by links.
#pragma once

#include <lodestar/navmesh/detail/searching/mesh_query.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

class linked_parts {
public:
    void begin(const unit_ground& ground, const placed_ends& starts) {
        reached_.clear();
        for (const placed_end& each : starts.ends) reached_.add(ground.plan.part_of(each.ground.face));
        is_complete_ = ground.plan.links().empty();
    }

    /// Links are looked at only once a face is asked about that no start could walk to.
    bool may_reach(const unit_ground& ground, node_id face) {
        const node_id part = ground.plan.part_of(face);
        if (!is_complete_ && !reached_.has(part)) follow_links(ground);
        return reached_.has(part);
    }

    std::size_t memory_bytes() const { return reached_.memory_bytes() + around_.memory_bytes() + bytes_of(steps_); }

private:
    void follow_links(const unit_ground& ground) {
        const mesh_links& links = ground.plan.links();
        steps_.clear();
        for (node_id link = 0; link < links.size(); ++link) {
            if (links[link].serial == 0 || ground.link_cost(link) < 0) continue;
            add_steps(ground, 2 * link);
            if (links[link].both_ways) add_steps(ground, 2 * link + 1);
        }
        sort_unique(
            steps_, [](std::uint64_t a, std::uint64_t b) { return a < b; }, [](std::uint64_t each) { return each; });
        for (node_id i = 0; i < reached_.size(); ++i) {
            const node_id part = reached_[i];
            for (std::size_t k = bisect(steps_, [&](std::uint64_t each) { return each >> 32 >= part; });
                 k < steps_.size() && steps_[k] >> 32 == part; ++k)
                reached_.add(static_cast<node_id>(steps_[k]));
        }
        is_complete_ = true;
    }

    /// An entrance on a thin wall, or where areas touch, is in several parts.
    void add_steps(const unit_ground& ground, node_id entrance) {
        const floor_plan& plan = ground.plan;
        const node_id landing = ground.face_at(plan.links().end_of(entrance));
        if (landing == no_node) return;
        const place start = plan.links().start_of(entrance);
        const triangulation& all = plan.lines().faces();
        around_.clear();
        around_.add(plan.lines().locate(start.sheet, start.at));
        for (node_id i = 0; i < around_.size(); ++i) {
            const node_id face = around_[i];
            if (ground.faces.face(face).is_open)
                steps_.push_back(std::uint64_t{plan.part_of(face)} << 32 | plan.part_of(landing));
            for (node_id edge = edge_of(face, 0); (edge & 3) < 3; ++edge) {
                if (orient(all[edge].at, all[next(edge)].at, start.at) == 0) around_.add(face_of(all[edge].twin));
            }
        }
    }

    id_set reached_;
    id_set around_;
    buffer<std::uint64_t> steps_;  // Each is the part that a link leaves, and then the one that it lands in.
    bool is_complete_ = false;
};

}  // namespace lodestar::detail::exact
