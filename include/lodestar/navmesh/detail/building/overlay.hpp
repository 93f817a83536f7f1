// Lays flat regions over one another, and finds the boundaries of what is left showing.
#pragma once

#include <lodestar/navmesh/detail/building/straightening.hpp>
#include <lodestar/navmesh/detail/plan/arrangement.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// A ring is a set of closed loops, which encloses whatever they wind round. A region has one that is not a hole.
struct overlay_ring {
    node_id region;
    bool is_hole;
    terrain_kind kind;
};

/// One tour of the faces keeps every ring's winding number, so each step costs only as much as the edge it crosses.
class region_overlay {
public:
    /// The `area` of an edge is its ring. Regions are numbered below the number of rings, and later ones are on top.
    region_overlay(const vector<boundary>& edges, const vector<overlay_ring>& rings)
        : plan_(1, edges), rings_(rings), windings_(rings.size()), regions_(rings.size()) {
        for (const overlay_ring& each : rings) regions_[each.region].kind = each.kind;
    }

    void draw(blueprint& made) {
        const triangulation& faces = plan_.faces();
        tour(made.areas);
        for (node_id face = 0; face < faces.face_count(); ++face) {
            if (areas_[face] == unseen || areas_[face] == boundary::no_area) continue;
            for (node_id edge = edge_of(face, 0); (edge & 3) < 3; ++edge) {
                const std::uint32_t beyond = areas_[face_of(faces[edge].twin)];
                if (beyond != areas_[face]) add(edge, areas_[face], beyond == boundary::no_area);
            }
        }
        made.boundaries = straightener(pieces_).merged();
    }

private:
    static constexpr std::uint32_t unseen = boundary::no_area - 1;

    struct region_state {
        terrain_kind kind;
        bool is_inside = false;
        bool is_in_heap = false;
        node_id holes = 0;

        bool is_ground() const { return is_inside && holes == 0; }
    };

    void add(node_id edge, std::uint32_t area, bool is_wall) {
        pieces_.push_back({.from = plan_.faces()[edge].at,
                           .to = plan_.faces()[next(edge)].at,
                           .area = area,
                           .role = is_wall ? boundary::role::wall : boundary::role::open});
    }

    void tour(vector<area>& areas) {
        const triangulation& faces = plan_.faces();
        areas_.assign(faces.face_count(), unseen);
        const node_id outside = face_of(faces.vertex_at(0).edge);
        areas_[outside] = boundary::no_area;
        struct visit {
            node_id entry;
            node_id edge;
        };
        for (vector<visit> stack{{no_node, edge_of(outside, 0)}}; !stack.empty();) {
            const node_id edge = stack.back().edge++;
            if ((edge & 3) == 3) {
                if (stack.back().entry != no_node) step_over(stack.back().entry);
                stack.pop_back();
                continue;
            }
            const node_id twin = faces[edge].twin;
            if (twin == no_node) continue;
            if (faces[edge].at < faces[twin].at && is_collapsed_hole(edge)) add(edge, boundary::no_area, true);
            if (areas_[face_of(twin)] != unseen) continue;
            step_over(edge);
            areas_[face_of(twin)] = grounds_ == 0 ? boundary::no_area : area_of_kind(areas, regions_[topmost()].kind);
            stack.push_back({twin, edge_of(face_of(twin), 0)});
        }
    }

    void step_over(node_id edge) {
        plan_.each_segment_on(edge, [&](const boundary& line, int sign) {
            const overlay_ring& ring = rings_[line.area];
            region_state& own = regions_[ring.region];
            grounds_ -= node_id{own.is_ground()};
            const bool was_inside = windings_[line.area] != 0;
            const bool is_inside = (windings_[line.area] -= sign) != 0;
            if (ring.is_hole)
                own.holes = own.holes + node_id{is_inside} - node_id{was_inside};
            else
                own.is_inside = is_inside;
            if (!own.is_ground()) return;
            ++grounds_;
            if (std::exchange(own.is_in_heap, true)) return;
            heap_.push_back(ring.region);
            std::push_heap(heap_.begin(), heap_.end());
        });
    }

    node_id topmost() {
        while (!regions_[heap_.front()].is_ground()) {
            regions_[heap_.front()].is_in_heap = false;
            std::pop_heap(heap_.begin(), heap_.end());
            heap_.pop_back();
        }
        return heap_.front();
    }

    /// Whether every region that is on either side of an edge is on both, and has a hole with no width along it.
    bool is_collapsed_hole(node_id edge) {
        cut_.clear();
        plan_.each_segment_on(edge, [&](const boundary& line, int /*sign*/) {
            const overlay_ring& ring = rings_[line.area];
            if (ring.is_hole && regions_[ring.region].is_ground()) cut_.push_back(ring.region);
        });
        if (cut_.size() < 2) return false;
        std::sort(cut_.begin(), cut_.end());
        cut_.erase(std::unique(cut_.begin(), cut_.end()), cut_.end());
        if (cut_.size() != grounds_) return false;
        step_over(edge);
        const bool is_alike = cut_.size() == grounds_ && std::all_of(cut_.begin(), cut_.end(), [&](node_id each) {
                                  return regions_[each].is_ground();
                              });
        step_over(plan_.faces()[edge].twin);
        return is_alike;
    }

    arrangement plan_;
    const vector<overlay_ring>& rings_;
    vector<std::int32_t> windings_;
    vector<region_state> regions_;
    node_id grounds_ = 0;   // It counts the regions that cover the current face.
    vector<node_id> heap_;  // It holds those regions, and some that no longer do.
    vector<node_id> cut_;
    vector<std::uint32_t> areas_;
    vector<boundary> pieces_;
};

}  // namespace lodestar::detail::exact
