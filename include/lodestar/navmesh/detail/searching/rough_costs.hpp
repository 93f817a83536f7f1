// What it roughly costs to get from each vertex to a goal, which guides a long search over ground of several prices.
#pragma once

#include <lodestar/navmesh/detail/searching/goal_faces.hpp>
#include <lodestar/navmesh/detail/searching/mesh_guide.hpp>
#include <lodestar/navmesh/detail/searching/turns.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail::exact {

/// An estimate at the lowest price is so low that a search spreads in all directions, and each of its turns looks all
/// round. A search along the edges of faces spreads as far for much less. It runs backwards, so the costs that it
/// leaves behind are estimates for the search proper. They ignore the radius, and may be a little too high.
class rough_costs : public no_goal<sights> {
public:
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    void begin(const unit_ground& ground, const buffer<body_spot>& starts, const buffer<body_spot>& goals) {
        loop_.begin({}, {});
        vertices_.clear(), labels_.clear(), entrances_.clear();
        total_ = unreached<number>;
        guide_.aim(ground, starts, 0, excess, mesh_guide::backwards);
        // The search ends at a start, and goes back along a link from where it lands.
        stops_.clear();
        for (const body_spot& each : starts) stops_.push_back(each), entrances_.push_back(no_node);
        const mesh_links& links = ground.plan.links();
        for (node_id entrance = 0; entrance < 2 * links.size(); ++entrance) {
            const link_record& link = links[entrance / 2];
            if (link.serial == 0 || (entrance % 2 == 1 && !link.both_ways) || ground.link_cost(entrance / 2) < 0)
                continue;
            if (const node_id face = ground.face_at(links.end_of(entrance)); face != no_node)
                stops_.push_back({links.end_of(entrance).at, face, 0}), entrances_.push_back(entrance);
        }
        stop_faces_.list(ground, stops_, around_);
        for (const body_spot& each : goals) set_out(ground, each.face, each.at, 0);
    }

    status run(const unit_ground& ground, std::size_t budget) { return loop_.run({}, edges{ground}, *this, budget); }
    std::size_t work() const { return loop_.stats().work; }

    /// Returns the estimate for a turn, once the search has found a start.
    number from(const unit_ground& ground, const turn& own) const {
        if (own.role == turn_role::corner) return from_vertex(ground, own.tag);
        if (own.role != turn_role::gate) return 0;
        const ticks price = smaller(ground.price(own.face), ground.price(face_of(own.tag)));
        const number to_first = priced(length(ground.faces[own.tag].at - own.at), price);
        const number to_second = priced(length(ground.faces[next(own.tag)].at - own.at), price);
        const number width = to_first + to_second;
        number first = from_vertex(ground, own.tag);
        const number second = smaller(from_vertex(ground, next(own.tag)), first + width);
        first = smaller(first, second + width);
        // Costs may sag between the ends of a long edge, so this is halfway from their interpolation to their bound.
        const number interpolated = first + scaled(second - first, to_first, width + 1);
        return (interpolated + larger(first - to_first, second - to_second)) / 2;
    }

    std::size_t memory_bytes() const {
        return loop_.memory_bytes() + vertices_.memory_bytes() + bytes_of(labels_) + bytes_of(stops_) +
               bytes_of(entrances_) + stop_faces_.memory_bytes() + around_.memory_bytes();
    }

    static number estimate(sight at) { return at.estimate; }
    static bool is_goal(sight at) { return sight::type_of(at.id) == sight::of_goal; }

private:
    /// The share, in 256ths, by which this search raises its own estimates.
    static constexpr number excess = 120;

    struct label {
        number g;
        node_id edge;  // It leaves the vertex, and is `no_node` once that has been expanded.
    };

    struct edges {
        static constexpr graph_traits lodestar_traits{.prunes_successors = true};

        const unit_ground& ground;

        template <class Search, class Visit>
        void successors(const Search& search, Visit /*visit*/) const {
            search.goal.expand(ground, sight::index_of(search.id));
        }
    };

    /// A vertex that was not reached would have been, if a way through it seemed cheaper than the one that was found.
    number from_vertex(const unit_ground& ground, node_id edge) const {
        const node_id vertex = plain_id(ground.faces[edge].vertex);
        const node_id index = vertices_.find(vertex);
        return index != no_node ? labels_[index].g : total_ - guide_.from(ground.plan, ground.faces[edge].at, vertex);
    }

    LODESTAR_INLINE void push(sight::type kind, node_id index, number g, number rest) {
        const sight added{sight::id_for(kind, index), rest};
        loop_.reach({added.id, added, g}, added.id, added, *this);
    }

    LODESTAR_INLINE void relax(const unit_ground& ground, node_id edge, site from, number g, ticks price) {
        const walk_corner& to = ground.faces[edge];
        const node_id index = vertices_.place_of(plain_id(to.vertex));
        if (index == labels_.size()) labels_.push_back({unreached<number>, edge});
        label& own = labels_[index];
        if (own.g <= g || own.g <= (g += priced(length(to.at - from), price))) return;
        own.g = g;
        if (own.edge != no_node) push(sight::of_turn, index, g, guide_.from(ground.plan, to.at, plain_id(to.vertex)));
    }

    void set_out(const unit_ground& ground, node_id face, site from, number g) {
        for (node_id edge = edge_of(face, 0); (edge & 3) < 3; ++edge) relax(ground, edge, from, g, ground.price(face));
    }

    void expand(const unit_ground& ground, node_id index) {
        const node_id first = std::exchange(labels_[index].edge, no_node);
        if (first == no_node) return;
        const walk_faces& faces = ground.faces;
        const number g = labels_[index].g;
        const site at = faces[first].at;
        const auto cross_face = [&](node_id edge) LODESTAR_INLINE {
            const walk_face& face = faces.face(face_of(edge));
            // Only the way out of a dead end is of use, unless a stop is inside.
            const bool is_skipped = face.exit != walk_face::no_exit && !stop_faces_.leads_to_end(face_of(edge));
            const ticks price = ground.price(face_of(edge));
            if (LODESTAR_RARELY(plain_id(faces[edge].vertex) != vertices_[index])) relax(ground, edge, at, g, price);
            if (!is_skipped || face.exit == (edge & 3)) relax(ground, next(edge), at, g, price);
            if (!is_skipped || face.exit == (previous(edge) & 3)) relax(ground, previous(edge), at, g, price);
            if (LODESTAR_RARELY(stop_faces_.may_hold_goal(face_of(edge)))) see_stops(ground, face_of(edge), at, g);
        };
        node_id edge = first;
        for (cross_face(edge); !ground.is_wall(previous(edge)); cross_face(edge)) {
            if ((edge = plain_id(faces[previous(edge)].across)) == first) return;
        }
        for (edge = first; !ground.is_wall(edge);) cross_face(edge = next(plain_id(faces[edge].across)));
    }

    LODESTAR_NOINLINE void see_stops(const unit_ground& ground, node_id face, site from, number g) {
        stop_faces_.each_goal_in(face, [&](node_id stop) {
            const number arrival = g + priced(length(stops_[stop].at - from), ground.price(face));
            const node_id entrance = entrances_[stop];
            if (entrance == no_node) return total_ = smaller(total_, arrival), push(sight::of_goal, 0, arrival, 0);
            const place before = ground.plan.links().start_of(entrance);
            if (const node_id beyond = ground.face_at(before); beyond != no_node)
                set_out(ground, beyond, before.at, arrival + ground.link_cost(entrance / 2));
        });
    }

    search_loop<sights, plain_heap> loop_;
    id_set vertices_;
    buffer<label> labels_;  // in the order of `vertices_`
    mesh_guide guide_;
    buffer<body_spot> stops_;
    buffer<node_id> entrances_;  // For each stop, this is the link that lands there, or `no_node` at a start.
    goal_faces stop_faces_;
    id_set around_;
    number total_ = 0;  // the cost of the way that it has found
};

}  // namespace lodestar::detail::exact
