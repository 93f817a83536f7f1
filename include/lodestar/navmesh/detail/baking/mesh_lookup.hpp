// Finds the shortest line on a baked mesh: each end is joined to the corners in its sight, and the hierarchy does the
// rest.
#pragma once

#include <lodestar/index/detail/hierarchy/hierarchy_query.hpp>
#include <lodestar/navmesh/detail/baking/mesh_index.hpp>
#include <lodestar/navmesh/detail/plan/spots.hpp>
#include <lodestar/navmesh/detail/searching/trail.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail::exact {

class mesh_lookup {
public:
    void prepare(const mesh_index& index) { query_.prepare(index.hierarchy); }

    /// Takes the ends of the next query, and returns whether a straight line between them is the answer.
    bool aim(const unit_ground& ground, const mesh_index& index, const spot& from, const spot& to) {
        ends_[0].move_to(ground, from.at(), from.face, around_);
        ends_[1].move_to(ground, to.at(), to.face, around_);
        for (const node_id face : {from.face, to.face}) index.nodes.expect(face);
        const unit_ground::walk_end way = ground.walk(from.face, from.at(), to.at());
        is_in_sight_ = way.wall == no_node && ends_[1].is_in(way.face);
        return is_in_sight_ && !index.has_shortcuts;
    }

    /// Begins a trail at the start.
    void begin(const unit_ground& ground, trail& out) const {
        out.clear();
        extend_trail(ground, out, ends_[0].at, ends_[0].faces[0], 0);
    }

    /// Adds the rest of the way to a trail that was begun. Returns false if there is none.
    bool finish(const unit_ground& ground, const mesh_index& index, trail& out) {
        if (!is_in_sight_ || index.has_shortcuts) {
            const number cost = meet(ground, index);
            if (is_in_sight_ ? cost < priced(length(ends_[1].at - ends_[0].at), index.price) : cost < no_path) {
                if (!add_turns(ground, index, out)) return false;
            } else if (!is_in_sight_) {
                return false;
            }
        }
        return extend_trail(ground, out, ends_[1].at, ends_[1].faces[0], 0), true;
    }

    /// Returns about how many nanoseconds it takes to join the ends that it is aimed at through the hierarchy.
    std::size_t effort(const unit_ground& ground, const mesh_index& index) {
        const std::size_t before = sweep_.steps();
        meet(ground, index);
        return 12 * (sweep_.steps() - before) + query_.effort(index.hierarchy);
    }

    std::size_t memory_bytes() const {
        return query_.memory_bytes() + sweep_.memory_bytes() + around_.memory_bytes() + bytes_of(seen_) +
               bytes_of(turns_) + bytes_of(ends_[0].faces) + bytes_of(ends_[1].faces);
    }

private:
    static constexpr number no_path = hierarchy_query<number>::no_path;

    /// Returns the cost of the best way by at least one node. Where a line runs along the edge of two floors, only a
    /// sweep finds that the ends are in sight.
    number meet(const unit_ground& ground, const mesh_index& index) {
        for (std::size_t end = 0; end < 2; ++end) {
            seen_.clear();
            is_in_sight_ |= sweep_.run(
                ground.faces, index.nodes, ends_[end], &ends_[1 - end], [&](node_id node, offset way, int bend) {
                    prefetch(index.hierarchy.rank_of.data(), node);
                    seen_.push_back({node, priced(length(way), index.price), !index.leads_on(node, way, bend)});
                });
            query_.climb(index.hierarchy, static_cast<side>(end), seen_);
            query_.expect_labels(index.hierarchy, static_cast<side>(end));
        }
        return query_.meet(index.hierarchy);
    }

    /// It fails only on a hierarchy that was loaded from forged bytes.
    bool add_turns(const unit_ground& ground, const mesh_index& index, trail& out) {
        const corner_map& nodes = index.nodes;
        turns_.clear();
        const auto list = [&](node_id node) { turns_.push_back(node), prefetch(&nodes[0], node); };
        if (!query_.trace(index.hierarchy, std::size_t{2} * nodes.size(), list)) return false;
        for (std::size_t i = 0; turns_.empty() && i < seen_.size(); ++i) {
            if (index.hierarchy.rank_of[seen_[i].node] == query_.top()) list(seen_[i].node);
        }
        const mesh_links& links = ground.plan.links();
        for (std::size_t i = 0; i < turns_.size(); ++i) {
            const node_id node = turns_[i];
            auto [at, face] = nodes[node];
            if (face == no_node) return false;
            if (!nodes.is_corner(node)) {
                const node_id entrance = nodes.entrance_of(node) ^ 1;
                if (i > 0 && turns_[i - 1] == nodes.node_of(entrance) && index.takes_link[entrance] != 0) {
                    out.push_back({links.end_of(entrance), face, 0, no_node, entrance, links[entrance / 2].serial});
                    continue;
                }
            } else if (ground.plan.source().sheets > 1) {
                const site after = i + 1 < turns_.size() ? nodes[turns_[i + 1]].at : ends_[1].at;
                face = nodes.arrival_face(ground.faces, node, out.back().where.at, after);
            }
            extend_trail(ground, out, at, face, 0);
        }
        return !turns_.empty();
    }

    std::array<viewpoint, 2> ends_;
    corner_sweep sweep_;
    hierarchy_query<number> query_;
    buffer<node_cost<number>> seen_;
    buffer<node_id> turns_;
    id_set around_;
    bool is_in_sight_ = false;
};

}  // namespace lodestar::detail::exact
