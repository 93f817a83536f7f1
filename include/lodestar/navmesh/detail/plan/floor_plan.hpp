// All that a mesh holds, and how an edit is carried through it.
#pragma once

#include <lodestar/navmesh/detail/plan/contours.hpp>
#include <lodestar/navmesh/detail/plan/dead_ends.hpp>
#include <lodestar/navmesh/detail/plan/face_labels.hpp>
#include <lodestar/navmesh/detail/plan/mesh_landmarks.hpp>
#include <lodestar/navmesh/detail/plan/mesh_links.hpp>
#include <lodestar/navmesh/detail/plan/parts.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

struct obstacle_record {
    vector<site> outline{};  ///< It is anticlockwise.
    number bottom = -unreached<number>;
    number top = unreached<number>;
    std::uint64_t serial = 0;  ///< It is 0 once the obstacle has been removed.
    box bounds{};
    vector<node_id> segments{};

    bool meets(number lowest, number highest) const { return lowest <= top && bottom <= highest; }
};

/// The costs that the areas of one kind have.
struct cost_span {
    terrain_kind kind;
    ticks least;
    ticks most;
};

class floor_plan {
public:
    floor_plan() = default;

    /// With a limit on the pieces that its lines are cut into, ask `lines().is_overgrown()` before any other use.
    explicit floor_plan(blueprint drawn, std::size_t most_pieces = unlimited)
        : source_(std::move(drawn)), lines_(source_.sheets, source_.boundaries, most_pieces) {
        if (lines_.is_overgrown()) return;
        for (const area& each : source_.areas) {
            const std::size_t known =
                first_where(costs_, [&](const cost_span& span) { return span.kind == each.kind; });
            if (known == costs_.size()) costs_.push_back({each.kind, each.cost, each.cost});
            costs_[known] = {each.kind, smaller(costs_[known].least, each.cost), larger(costs_[known].most, each.cost)};
        }
        refresh({});
        commit();
        region_ = {}, waiting_ = {}, parts_.shrink();
    }

    const blueprint& source() const { return source_; }
    const exact::frame& frame() const { return source_.frame; }
    const height_surface& heights() const { return source_.heights; }
    const arrangement& lines() const { return lines_; }
    const walk_faces& faces() const { return faces_; }
    const mesh_links& links() const { return links_; }
    const mesh_landmarks& landmarks() const { return landmarks_; }
    const vector<obstacle_record>& obstacles() const { return obstacles_; }
    const vector<cost_span>& costs() const { return costs_; }
    const area& area_of(node_id face) const { return source_.areas[faces_.face(face).area]; }
    node_id part_of(node_id face) const { return parts_.part_of(face); }

    /// A straight line in plan view may end in a face above or below the place that it was aimed at.
    bool is_same_floor(node_id face, place wanted) const {
        const std::uint16_t sheet = faces_.face(face).sheet;
        return sheet == wanted.sheet || magnitude(heights().locate(sheet, wanted.at).height -
                                                  heights().locate(wanted.sheet, wanted.at).height) <= least_step;
    }

    /// Whether a face is ground that an obstacle has closed.
    bool is_carved(node_id face) const { return !faces_.face(face).is_open && labels_[face].ground > 0; }

    /// They must have been measured before any edit.
    void adopt(mesh_landmarks measured) { landmarks_ = std::move(measured); }

    /// It counts the edits, and is the stamp of the faces that the last one changed.
    std::uint32_t stamp() const { return stamp_; }

    /// Returns the obstacle's number. Its `bounds` and `segments` are filled in here.
    node_id add_obstacle(obstacle_record added) {
        if (free_obstacles_.empty()) {
            free_obstacles_.reserve(obstacles_.capacity() + 1);
            obstacles_.emplace_back();
            free_obstacles_.push_back(static_cast<node_id>(obstacles_.size() - 1));
            has_new_record_ = true;
        }
        const node_id index = free_obstacles_.back();
        for (const site at : added.outline) added.bounds.add(at);
        edit([&] {
            for (std::size_t sheet = 0; sheet < source_.sheets; ++sheet)
                lay_outline(added, index, static_cast<std::uint16_t>(sheet));
            if (lines_.is_overgrown()) return;
            newest_ = &added;
            refresh(added.bounds.grown(1));
        });
        obstacles_[index] = std::move(added);
        free_obstacles_.pop_back();
        return index;
    }

    void remove_obstacle(node_id index) {
        free_obstacles_.reserve(obstacles_.capacity());
        edit([&] {
            for (const node_id segment : obstacles_[index].segments) lines_.remove(segment);
            refresh(obstacles_[index].bounds.grown(1));
        });
        obstacles_[index] = {};
        free_obstacles_.push_back(index);
    }

    node_id add_link(const link_record& added) {
        node_id index = no_node;
        edit([&] {
            region_.clear();
            index = links_.add(added, lines_, faces_, region_);
            refresh_dead_ends(faces_, region_, waiting_);
        });
        return index;
    }

    /// Gives saved links, and the gaps among them, their old numbers. It must never have had a link.
    void restore_links(const vector<link_record>& saved) {
        edit([&] {
            region_.clear();
            links_.restore(saved, lines_, faces_, region_);
            refresh_dead_ends(faces_, region_, waiting_);
        });
    }

    void lift_limit() { lines_.lift_limit(); }

    void remove_link(node_id index) {
        edit([&] {
            region_.clear();
            links_.remove(index, lines_, faces_, region_);
            refresh_dead_ends(faces_, region_, waiting_);
        });
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = bytes_of(source_.boundaries) + source_.heights.memory_bytes() + bytes_of(obstacles_);
        for (const obstacle_record& each : obstacles_) bytes += bytes_of(each.outline) + bytes_of(each.segments);
        return bytes + lines_.memory_bytes() + labels_.memory_bytes() + faces_.memory_bytes() + parts_.memory_bytes() +
               links_.memory_bytes() + bytes_of(landmarks_.rows) + region_.memory_bytes();
    }

private:
    /// If `change` throws, all that it did is taken back.
    template <class Change>
    void edit(Change change) {
        struct guard {  // NOLINT(cppcoreguidelines-special-member-functions): it is never copied
            floor_plan& plan;
            ~guard() { plan.undo(); }
        } const unless_committed{*this};
        change();
        commit();
    }

    void commit() {
        lines_.commit(), labels_.commit(), faces_.commit(), parts_.commit(), links_.commit();
        has_new_record_ = false;
        ++stamp_;
    }

    void undo() {
        lines_.undo(), labels_.undo(), faces_.undo(), parts_.undo(), links_.undo();
        if (std::exchange(has_new_record_, false)) obstacles_.pop_back(), free_obstacles_.pop_back();
        newest_ = nullptr;
    }

    /// The obstacle is partial on a sheet if it is at the height of only some of the ground under it. Contours then
    /// divide the faces, so that each is wholly in or out of its heights.
    void lay_outline(obstacle_record& added, node_id index, std::uint16_t sheet) {
        if (!added.bounds.meets(lines_.bounds(sheet)) || lines_.is_overgrown()) return;
        bool meets = added.top == unreached<number>;
        bool misses = false;
        if (!meets) {
            heights().each_span(sheet, added.bounds, [&](number lowest, number highest) {
                meets |= added.meets(lowest, highest);
                misses |= lowest < added.bottom || added.top < highest;
            });
        }
        const auto role = misses ? boundary::role::partial_obstacle : boundary::role::obstacle;
        for (std::size_t i = 0; meets && i < added.outline.size(); ++i) {
            const site to = added.outline[(i + 1) % added.outline.size()];
            added.segments.push_back(lines_.add({added.outline[i], to, index, sheet, 0, role}));
        }
        if (!meets || !misses) return;
        each_contour(heights(), sheet, added.bounds, added.bottom, added.top, [&](site from, site to) {
            added.segments.push_back(lines_.add({from, to, boundary::no_area, sheet}));
        });
    }

    bool is_under_partial_obstacle(node_id index) {
        const walk_face& face = faces_.face(index);
        const auto height_towards = [&](std::size_t corner) {
            const site at = face.corners[corner].at;
            const offset sum = (face.corners[0].at - at) + (face.corners[1].at - at) + (face.corners[2].at - at);
            return heights().locate(face.sheet, at + offset{sum.x / 4, sum.y / 4}).height;
        };
        // One sample might fall on a peak that only touches the obstacle, so this is the median of three.
        const std::array<number, 3> some{height_towards(0), height_towards(1), height_towards(2)};
        const number height = larger(smaller(some[0], some[1]), smaller(larger(some[0], some[1]), some[2]));
        return labels_.any_partial_over(lines_, index, [&](node_id obstacle) {
            if (obstacle >= obstacles_.size()) return true;  // Only a loaded outline that crosses itself gives this.
            const bool is_newest = newest_ != nullptr && obstacle == free_obstacles_.back();
            const obstacle_record& own = is_newest ? *newest_ : obstacles_[obstacle];
            return own.meets(height, height);
        });
    }

    struct crossing {
        node_id edge;
        bool is_barred;
    };

    /// Returns the edge that this one meets, in its own sheet or across a seam.
    crossing beyond(node_id edge) const {
        const triangulation& all = lines_.faces();
        crossing found{all[edge].twin, all[edge].twin == no_node};
        lines_.each_segment_on(edge, [&](const boundary& line, int sign) {
            found.is_barred |= line.role == boundary::role::obstacle ||
                               (line.role == boundary::role::wall && (sign > 0 || line.area == boundary::no_area));
            if (line.role != boundary::role::seam || sign < 0) return;
            const auto copy_of = [&](site at) { return all.vertex_in(lines_.locate(line.partner, at), at); };
            const node_id from = copy_of(all[next(edge)].at);
            const node_id to = copy_of(all[edge].at);
            found.edge = from == no_node || to == no_node ? no_node : all.edge_between(from, to);
            found.is_barred |= found.edge == no_node;
        });
        return found;
    }

    node_id across(node_id edge) const {
        const walk_face& own = faces_.face(face_of(edge));
        if (!own.is_open) return wall_bit;
        const crossing out = beyond(edge);
        if (out.is_barred || !faces_.face(face_of(out.edge)).is_open) return wall_bit;
        if (const crossing back = beyond(out.edge); back.is_barred || back.edge != edge) return wall_bit;
        return out.edge | (faces_.face(face_of(out.edge)).area != own.area ? border_bit : 0);
    }

    void copy_face(node_id index) {
        const triangulation::face& source = lines_.faces().face_at(index);
        const face_label& label = labels_[index];
        walk_face& own = faces_.edit_face(index);
        own = {.stamp = stamp_ + 1, .first_link = own.first_link, .sheet = source.sheet};
        for (std::size_t k = 0; k < 3; ++k) own.corners[k] = {source.corners[k].at, source.corners[k].vertex, wall_bit};
        if (source.is_free || label.ground <= 0 || label.obstacles != 0) return;
        // Ground is covered twice only by slivers that rounding has made to overlap.
        own.area = smaller(label.area_sum / static_cast<std::uint32_t>(label.ground),
                           static_cast<std::uint32_t>(source_.areas.size() - 1));
        own.is_open = label.partial_obstacles == 0 || !is_under_partial_obstacle(index);
    }

    void refresh(const box& zone) {
        lines_.keep_up();
        labels_.refresh(lines_, zone, region_);
        faces_.grow_to(lines_.faces());
        const node_id changed = region_.size();
        for (node_id i = 0; i < changed; ++i) copy_face(region_[i]);
        for (node_id i = 0; i < changed && changed < faces_.size(); ++i) {
            for (node_id edge = edge_of(region_[i], 0); (edge & 3) < 3 && !lines_.faces().face_at(region_[i]).is_free;
                 ++edge) {
                for (const node_id other : {lines_.faces()[edge].twin, beyond(edge).edge}) {
                    if (other != no_node && faces_.face(face_of(other)).is_open) region_.add(face_of(other));
                }
            }
        }
        for (const node_id index : region_) {
            for (node_id edge = edge_of(index, 0); faces_.face(index).is_open && (edge & 3) < 3; ++edge)
                faces_.edit(edge).across = across(edge);
        }
        // Under a partial obstacle, a face may open or close wherever an edit has reshaped it.
        box unsettled = zone;
        for (node_id i = 0; i < changed; ++i) {
            if (labels_[region_[i]].partial_obstacles == 0) continue;
            for (const walk_corner& each : faces_.face(region_[i]).corners) unsettled.add(each.at);
        }
        faces_.refresh_fans(region_, unsettled.grown(surface_slack), source_.sheets > 1);
        parts_.refresh(faces_, region_, stamp_ + 1);
        links_.refresh(lines_, faces_, region_);
        refresh_dead_ends(faces_, region_, waiting_);
        if (parts_.is_cluttered()) label_parts_afresh();
    }

    void label_parts_afresh() {
        id_set all;
        for (node_id index = 0; index < faces_.size(); ++index) all.add(index);
        parts fresh;
        fresh.refresh(faces_, all, stamp_ + 1);
        fresh.shrink();
        parts_ = std::move(fresh);
    }

    blueprint source_;
    arrangement lines_;
    face_labels labels_;
    walk_faces faces_;
    parts parts_;
    mesh_links links_;
    mesh_landmarks landmarks_;
    vector<cost_span> costs_;
    vector<obstacle_record> obstacles_;
    vector<node_id> free_obstacles_;
    bool has_new_record_ = false;  // whether the edit under way has lengthened `obstacles_`
    std::uint32_t stamp_ = 0;

    const obstacle_record* newest_ = nullptr;  // This is the obstacle that is being added.
    id_set region_;
    buffer<node_id> waiting_;
};

}  // namespace lodestar::detail::exact
