// Works out which faces are ground and which are under obstacles, from the segments that go round them.
#pragma once

#include <lodestar/navmesh/detail/plan/arrangement.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// These are winding numbers, so they stay right where snap rounding has squeezed a sliver flat.
struct face_label {
    std::int32_t ground = 0;
    std::uint32_t area_sum = 0;
    std::int32_t obstacles = 0;
    std::int32_t partial_obstacles = 0;
    std::uint32_t partial_sum = 0;  ///< The sum of their numbers, which names one that is alone.

    friend bool operator==(const face_label&, const face_label&) = default;
};

class face_labels {
public:
    const face_label& operator[](node_id index) const { return labels_[index]; }

    /// Labels the faces that were touched, and any that an obstacle within `zone` has covered or uncovered. It lists
    /// them all in `changed`.
    void refresh(const arrangement& lines, const box& zone, id_set& changed) {
        const triangulation& faces = lines.faces();
        labels_.grow_to(faces.face_count());
        changed.clear();
        listed_.clear(), list_starts_.clear(), lists_.clear();
        // An untouched face may have a wrong label now, unless it reaches out of the zone or is on another sheet.
        for (const bool trusts_any : {false, true}) {
            for (const node_id index : faces.touched()) {
                if (faces.face_at(index).is_free) changed.add(index);
                for (node_id edge = edge_of(index, 0); (edge & 3) < 3 && !changed.has(index); ++edge) {
                    const node_id twin = faces[edge].twin;
                    if (twin == no_node) {
                        spread(lines, index, {}, changed);
                    } else if (!faces.face_at(face_of(twin)).is_touched &&
                               (trusts_any || !zone.has(faces[edge].at) || !zone.has(faces[twin].at))) {
                        spread(lines, index, beyond(lines, twin), changed);
                    }
                }
            }
        }
    }

    /// Returns whether `test(number)` is true of any partial obstacle over a face.
    template <class Test>
    bool any_partial_over(const arrangement& lines, node_id face, Test test) {
        if (labels_[face].partial_obstacles == 1) return test(labels_[face].partial_sum);
        const std::size_t start = list_for(lines, face);
        if (listed_.add(face)) list_starts_.push_back(start);
        for (std::size_t i = start; lists_[i] != no_node; ++i) {
            if (test(lists_[i])) return true;
        }
        return false;
    }

    void commit() { labels_.commit(); }
    void undo() { labels_.undo(); }
    std::size_t memory_bytes() const { return labels_.memory_bytes(); }

private:
    /// Returns where the partial obstacles over a face are listed. Unless a neighbor has the same list, it goes along x
    /// until at most one is left, and counts the outlines that it crosses.
    std::size_t list_for(const arrangement& lines, node_id face) {
        const triangulation& faces = lines.faces();
        for (node_id edge = edge_of(face, 0); (edge & 3) < 3; ++edge) {
            bool is_alike = faces[edge].twin != no_node && listed_.has(face_of(faces[edge].twin));
            lines.each_segment_on(edge, [&](const boundary& line, int /*sign*/) {
                is_alike = is_alike && line.role != boundary::role::partial_obstacle;
            });
            if (is_alike) return list_starts_[listed_.find(face_of(faces[edge].twin))];
        }
        const auto& [a, b, c] = faces.face_at(face).corners;
        const std::int32_t y = smaller(a.at.y, smaller(b.at.y, c.at.y));
        met_.clear(), windings_.clear();
        const auto count = [&](node_id obstacle, int winding) {
            if (met_.add(obstacle)) windings_.push_back(0);
            windings_[met_.find(obstacle)] += winding;
        };
        while (labels_[face].partial_obstacles > 1) {
            node_id exit = edge_of(face, 0);
            while (faces[exit].at.y > y || faces[next(exit)].at.y <= y) exit = next(exit);
            lines.each_segment_on(exit, [&](const boundary& line, int sign) {
                if (line.role == boundary::role::partial_obstacle) count(line.area, sign);
            });
            face = face_of(faces[exit].twin);
        }
        if (labels_[face].partial_obstacles == 1) count(labels_[face].partial_sum, 1);
        const std::size_t start = lists_.size();
        for (node_id i = 0; i < met_.size(); ++i) {
            if (windings_[i] > 0) lists_.push_back(met_[i]);
        }
        lists_.push_back(no_node);
        return start;
    }

    /// Returns the label that the face across an edge must have.
    face_label beyond(const arrangement& lines, node_id edge) const {
        face_label label = labels_[face_of(edge)];
        lines.each_segment_on(edge, [&](const boundary& line, int sign) {
            if (line.role == boundary::role::obstacle) {
                label.obstacles -= sign;
            } else if (line.role == boundary::role::partial_obstacle) {
                label.partial_obstacles -= sign;
                label.partial_sum -= static_cast<std::uint32_t>(sign) * line.area;
            } else if (line.area != boundary::no_area) {
                label.ground -= sign;
                label.area_sum -= static_cast<std::uint32_t>(sign) * line.area;
            }
        });
        return label;
    }

    void spread(const arrangement& lines, node_id first, face_label label, id_set& changed) {
        labels_.edit(first) = label;
        for (node_id i = changed.place_of(first); i < changed.size(); ++i) {
            for (node_id edge = edge_of(changed[i], 0); (edge & 3) < 3; ++edge) {
                const node_id twin = lines.faces()[edge].twin;
                if (twin == no_node) continue;
                label = beyond(lines, edge);
                const bool is_stale =
                    lines.faces().face_at(face_of(twin)).is_touched || labels_[face_of(twin)] != label;
                if (is_stale && changed.add(face_of(twin))) labels_.edit(face_of(twin)) = label;
            }
        }
    }

    undoable<face_label> labels_;
    id_set met_;
    buffer<int> windings_;
    id_set listed_;                    // the faces that have been asked about since the last `refresh`
    buffer<std::size_t> list_starts_;  // for each of those, in `lists_`
    buffer<node_id> lists_;            // of obstacles, each ended by `no_node`
};

}  // namespace lodestar::detail::exact
