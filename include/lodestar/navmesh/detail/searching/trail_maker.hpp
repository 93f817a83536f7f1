// Turns a search's chain of turns into a trail, with short straight pieces in place of arcs.
#pragma once

#include <lodestar/navmesh/detail/searching/cone_search.hpp>
#include <lodestar/navmesh/detail/searching/trail.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

class trail_maker {
public:
    trail_maker(search_state& state, const unit_ground& ground, trail& out)
        : state_(state), ground_(ground), out_(out) {}

    /// Adds the way from the body of a start to a turn, which stops short of any arc there. Returns false if an edit
    /// has taken away one of its links.
    bool add_way_to(node_id last, buffer<node_id>& chain) {
        chain.clear();
        for (node_id index = last; index != no_node; index = state_.turns[index].parent) chain.push_back(index);
        for (std::size_t i = chain.size(); i-- > 0;) {
            const turn& own = state_.turns[chain[i]];
            if (own.role == turn_role::link_exit) {
                if (ground_.plan.links()[own.tag / 2].serial == 0 ||
                    ground_.face_at(ground_.plan.links().end_of(own.tag)) == no_node)
                    return false;
                add_link(state_.turns[own.parent], own);
            } else if (own.radius != 0 && i > 0) {
                add_arc(own, own.arrival(), state_.turns[chain[i - 1]].arrival(), 0);
            } else {
                const site reached = own.disc().touched_by(own.arrival());
                add(reached, own.radius == 0 ? own.face : ground_.walk(own.face, own.at, reached).face,
                    state_.rules.radius, own.role == turn_role::gate ? own.tag : no_node);
            }
        }
        return true;
    }

    void add(site at, node_id face, number room, node_id gate = no_node) {
        extend_trail(ground_, out_, at, face, room, gate);
    }

private:
    void add_link(const turn& entry, const turn& exit) {
        const mesh_links& links = ground_.plan.links();
        add(links.start_of(entry.tag).at, entry.face, entry.room);
        const place landing = links.end_of(entry.tag);
        out_.push_back({landing, ground_.face_at(landing), 0, no_node, entry.tag, links[entry.tag / 2].serial});
        add(exit.at, exit.face, exit.room);
    }

    /// Each point is where two tangents meet, so the line stays outside the circle. An arc is halved until it is under
    /// 12 degrees, and further where such a point would be too near to another wall.
    void add_arc(const turn& corner, offset from, offset to, int depth) {
        constexpr number cosine = 1050277989;
        const number alike = unscaled(dot(from, to));
        if (alike >= cosine) {
            const offset sum = corner.normal(from) + corner.normal(to);
            const number radius = state_.rules.radius;
            const site apex = corner.at + offset{scaled(sum.x, radius, unit_length + alike),
                                                 scaled(sum.y, radius, unit_length + alike)};
            const unit_ground::walk_end top = ground_.walk(corner.face, corner.at, apex);
            const auto is_clear = [&](offset heading) {
                return top.wall == no_node &&
                       state_.walls.is_clear(ground_, top.face,
                                             capsule::between(corner.disc().touched_by(heading), apex), radius - 1);
            };
            if (!corner.is_tight || depth == 16 || length(apex - corner.at) <= radius + 2 ||
                (is_clear(from) && is_clear(to)))
                return add(apex, top.face, radius);
        }
        const offset middle = unit_of(alike >= 0 ? from + to : left_of(to - from) * -corner.side);
        add_arc(corner, from, middle, depth + 1);
        add_arc(corner, middle, to, depth + 1);
    }

    search_state& state_;
    const unit_ground& ground_;
    trail& out_;
};

}  // namespace lodestar::detail::exact
