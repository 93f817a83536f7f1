// Notes the best ways to each corner, so that worse ones are dropped.
#pragma once

#include <lodestar/navmesh/detail/searching/clearance.hpp>
#include <lodestar/navmesh/detail/searching/turns.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

/// A point has one cost at a corner. A disc meets the corner's circle at many places, and one way there makes another
/// needless only if it is no longer with the arc between them added, and no wall is in the way of that arc.
class best_turns {
public:
    static node_id key_of_vertex(node_id vertex) { return plain_id(vertex); }
    static node_id key_of_entrance(node_id entrance) { return 1U << 29 | entrance; }
    static node_id key_of_gate(node_id edge, node_id sample) { return 1U << 31 | edge << 2 | sample; }

    /// Gates on one stretch of an edge compete as one. Two stretches may share a key, which loses only a spare gate.
    static node_id key_of_stretch(node_id edge, number stretch) {
        return 1U << 30 | ((edge * 0x9e3779b1U >> 2) + static_cast<node_id>(stretch)) % (1U << 30);
    }

    void clear() { keys_.clear(), records_.clear(), arcs_.clear(); }

    LODESTAR_INLINE node_id record_of(node_id key) {
        const node_id place = keys_.place_of(key);
        if (place == records_.size()) records_.push_back({unreached<number>, no_node});
        return place;
    }

    number& cost(node_id record) { return records_[record].g; }

    bool outdoes(node_id record, const turn& other) const {
        if (other.radius == 0) return records_[record].g <= other.g;
        const offset normal = other.normal(other.arrival());
        for (node_id at = records_[record].last_arc; at != no_node; at = arcs_[at].earlier) {
            const arc& known = arcs_[at];
            const offset own = unpacked(known.normal);
            // From an end on the circle, the ways round its two sides are equally short, and both are needed.
            const number lead = other.g - known.g + (known.side == other.side ? 4 : -4) * clearance_tolerance;
            if (lead >= 0 && known.is_free(normal, cross(own, normal) >= 0) &&
                (lead > 4 * magnitude(other.radius) || lead >= arc_length(own, normal, other.radius)))
                return true;
        }
        return false;
    }

    /// Notes a turn that is about to be expanded. For a disc its `record` is then the number of its arc.
    void settle(turn& here, const unit_ground& ground, clearance& walls) {
        if (here.radius == 0) return void(records_[here.record].g = here.g);
        const offset normal = here.normal(here.arrival());
        const number width = 2 * magnitude(here.radius);
        arc added{here.g, records_[here.record].last_arc, packed(normal), {}, here.side};
        walls.each_wall_round(ground, here.face, here.at, width + width / 128, [&](node_id /*edge*/, site nearest) {
            const offset way = nearest - here.at;
            // The corner's own walls, and any behind them, are nowhere near its arc.
            if (way == offset{}) return;
            here.is_tight = true;
            if (squared(way) >= (width - clearance_tolerance) * (width - clearance_tolerance)) return;
            const bool is_left = cross(normal, way) >= 0;
            site& first = added.blockers[is_left];
            if (first == site{} || (cross(way, unpacked(first)) > 0) == is_left) first = packed(way);
        });
        arcs_.push_back(added);
        here.record = records_[here.record].last_arc = static_cast<node_id>(arcs_.size() - 1);
    }

    /// Whether a settled disc can go round its corner until it has this heading.
    bool can_turn(const turn& here, offset heading) const {
        return !here.is_tight || arcs_[here.record].is_free(here.normal(heading), here.side > 0);
    }

    std::size_t memory_bytes() const { return keys_.memory_bytes() + bytes_of(records_) + bytes_of(arcs_); }

private:
    struct best {
        number g;
        node_id last_arc;
    };

    struct arc {
        number g;
        node_id earlier;
        site normal;                   // from the corner to where the disc arrives
        std::array<site, 2> blockers;  // to the first wall in its way, clockwise and anticlockwise
        std::int8_t side;

        bool is_free(offset to, bool is_left) const {
            const offset blocker = unpacked(blockers[is_left]);
            return blocker == offset{} || (is_left ? cross(to, blocker) >= 0 : cross(to, blocker) <= 0);
        }
    };

    id_set keys_;
    buffer<best> records_;
    buffer<arc> arcs_;
};

}  // namespace lodestar::detail::exact
