// Segments that may touch, overlap and cross, kept as the constraints of a triangulation while they come and go.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/navmesh/detail/building/blueprint.hpp>
#include <lodestar/navmesh/detail/plan/id_set.hpp>
#include <lodestar/navmesh/detail/plan/locator.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// Crossings seldom lie on the lattice, so segments are snap rounded (Hobby, 1999). Each end and each rounded crossing
/// is a vertex, and each segment is bent through every vertex whose unit square it passes through. The pieces, which
/// are called strands here, then never cross. They depend only on which segments there are, so removing a segment
/// leaves no trace. A vertex on a seam is a vertex on both of its sheets.
class arrangement {
public:
    arrangement() = default;

    arrangement(std::size_t sheets, const vector<boundary>& segments, std::size_t most_pieces = unlimited)
        : most_pieces_(most_pieces) {
        faces_.reserve(segments.size() + segments.size() / 8 + 4 * sheets + 64);
        vector<box> bounds(sheets);
        for (const boundary& each : segments) bounds[each.sheet].add(each.from), bounds[each.sheet].add(each.to);
        for (std::size_t sheet = 0; sheet < sheets; ++sheet) {
            faces_.add_sheet();
            locators_.emplace_back(static_cast<std::uint16_t>(sheet), bounds[sheet].grown(1));
        }
        insert_ends(segments);
        keep_up();
        for (const boundary& each : segments) add(each);
        // Two sheets may have gained vertices on a seam before it was there.
        for (node_id vertex = 0; sheets > 1 && vertex < faces_.vertex_count() && !is_overgrown(); ++vertex) {
            const site at = faces_.vertex_at(vertex).at;
            if (magnitude(at.x) != outer_extent) hold(faces_.sheet_of(vertex), at);
        }
    }

    const triangulation& faces() const { return faces_; }
    const box& bounds(std::uint16_t sheet) const { return locators_[sheet].bounds(); }
    node_id locate(std::uint16_t sheet, site at) const { return locators_[sheet].locate(faces_, at); }
    const boundary& segment(node_id index) const { return segments_[index]; }

    /// Past its limit of pieces it ignores further segments, and is fit only to be thrown away.
    bool is_overgrown() const { return larger(strands_.size(), segments_.size()) > most_pieces_; }
    void lift_limit() { most_pieces_ = unlimited; }

    /// Calls `visit(segment, sign)` for each segment along an edge. The sign is 1 if it runs the same way, or else -1.
    template <class Visit>
    void each_segment_on(node_id edge, Visit visit) const {
        for (node_id at = faces_[edge].constraint; at != no_node; at = strands_[at].next) {
            const boundary& own = segments_[strands_[at].segment];
            visit(own, dot(faces_[next(edge)].at - faces_[edge].at, own.to - own.from) > 0 ? 1 : -1);
        }
    }

    /// Returns the segment's number. Segments that are never removed are numbered in order.
    node_id add(const boundary& added) {
        if (is_overgrown()) return no_node;
        const node_id index = new_segment(added);
        if (added.from == added.to) return index;
        const node_id first = hold(added.sheet, added.from);
        hold(added.sheet, added.to);
        list_crossings(first, added);
        for (const site at : crossings_) hold(added.sheet, at);
        if (!crossings_.empty()) list_edges_beside(face_of(faces_.vertex_at(first).edge), added.from, added.to);
        list_chain(added);
        for (std::size_t i = 1; i < chain_.size(); ++i) add_strand(chain_[i - 1], chain_[i], index);
        faces_.settle();
        return index;
    }

    void remove(node_id index) {
        const boundary gone = segments_[index];
        segments_.edit(index).area = std::exchange(free_.edit(0).segment, index);
        if (gone.from == gone.to) return;
        list_crossings(faces_.vertex_in(locate(gone.sheet, gone.from), gone.from), gone);
        list_chain(gone);
        for (std::size_t i = 1; i < chain_.size(); ++i) remove_strand(chain_[i - 1], chain_[i], index);
        crossings_.push_back(gone.from);
        crossings_.push_back(gone.to);
        for (const site at : crossings_) release(gone.sheet, at);
        faces_.settle();
    }

    /// Brings the look-up of faces up to date with those that have been touched.
    void keep_up() {
        for (const node_id index : faces_.touched()) {
            if (!faces_.face_at(index).is_free) locators_[faces_.face_at(index).sheet].note(faces_, index);
        }
        for (locator& each : locators_) each.keep_up(faces_);
    }

    void commit() { faces_.commit(), segments_.commit(), strands_.commit(), holds_.commit(), free_.commit(); }
    void undo() { faces_.undo(), segments_.undo(), strands_.undo(), holds_.undo(), free_.undo(); }

    std::size_t memory_bytes() const {
        std::size_t bytes = faces_.memory_bytes() + segments_.memory_bytes() + strands_.memory_bytes();
        for (const locator& each : locators_) bytes += each.memory_bytes();
        return bytes + holds_.memory_bytes() + flood_.memory_bytes();
    }

private:
    struct strand {
        node_id segment;
        node_id next;  // along the same edge, or among the free ones
    };

    struct piece {
        node_id from;
        node_id to;
        node_id segment;
    };

    struct free_lists {
        node_id segment = no_node;
        node_id strand = no_node;
    };

    /// A unit square has its lower and left sides, but not the other two.
    static bool passes_through(const boundary& line, site at) {
        box span;
        span.add(line.from), span.add(line.to);
        const offset way = line.to - line.from;
        const number aside = 2 * cross(way, at - line.from);
        return span.has(at) && (magnitude(aside) < magnitude(way.x) + magnitude(way.y) || aside == way.x - way.y);
    }

    /// Inserting in rounds of growing size, each along a space-filling curve, keeps walks short and flips few (Amenta,
    /// Choi and Rote, 2003).
    void insert_ends(const vector<boundary>& segments) {
        struct end {
            std::uint64_t order;
            site at;
            std::uint16_t sheet;
        };
        const auto spread = [](std::int32_t coordinate) {
            auto bits = static_cast<std::uint64_t>(number{coordinate} + outer_extent);
            for (const auto& [shift, mask] : {std::pair{16, 0x0000FFFF0000FFFFU},
                                              {8, 0x00FF00FF00FF00FFU},
                                              {4, 0x0F0F0F0F0F0F0F0FU},
                                              {2, 0x3333333333333333U},
                                              {1, 0x5555555555555555U}})
                bits = (bits | bits << shift) & mask;
            return bits;
        };
        vector<end> ends;
        for (const boundary& each : segments) {
            const std::uint64_t curve = spread(each.from.x) | spread(each.from.y) << 1;
            const std::uint64_t mixed = (curve ^ curve >> 29) * 0x9E3779B97F4A7C15;
            const auto round = static_cast<std::uint64_t>(
                15 - std::countl_zero((mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 | 1 << 20) / 3);
            ends.push_back({round << 60 | curve, each.from, each.sheet});
        }
        std::sort(ends.begin(), ends.end(), [](const end& a, const end& b) {
            return a.sheet != b.sheet ? a.sheet < b.sheet : a.order < b.order;
        });
        node_id last = no_node;
        for (const end& each : ends) {
            last = faces_.locate(each.sheet, each.at, last);
            if (faces_.vertex_in(last, each.at) == no_node) faces_.insert(last, each.at), faces_.settle();
        }
        holds_.grow_to(faces_.vertex_count(), 1);
        free_.add({});
    }

    /// Lists in `edges_` every edge that could hold a strand or a vertex which matters to the segment from `a` to `b`.
    void list_edges_beside(node_id first_face, site a, site b) {
        constexpr number margin = 3;
        const auto is_aside = [](site from, site to, site p, site q) {
            const number reach = margin * (magnitude((to - from).x) + magnitude((to - from).y));
            const number first = orient(from, to, p);
            const number second = orient(from, to, q);
            return smaller(first, second) > reach || larger(first, second) < -reach;
        };
        box zone;
        zone.add(a), zone.add(b);
        zone = zone.grown(margin);
        edges_.clear();
        flood_.clear();
        flood_.add(first_face);
        for (node_id i = 0; i < flood_.size(); ++i) {
            for (node_id edge = edge_of(flood_[i], 0); (edge & 3) < 3; ++edge) {
                const site p = faces_[edge].at;
                const site q = faces_[next(edge)].at;
                box span;
                span.add(p), span.add(q);
                if (faces_[edge].twin == no_node || !zone.meets(span) || is_aside(a, b, p, q) || is_aside(p, q, a, b))
                    continue;
                edges_.push_back(edge);
                flood_.add(face_of(faces_[edge].twin));
            }
        }
    }

    void list_crossings(node_id first_vertex, const boundary& line) {
        list_edges_beside(face_of(faces_.vertex_at(first_vertex).edge), line.from, line.to);
        crossings_.clear();
        flood_.clear();
        for (const node_id edge : edges_) {
            for (node_id at = faces_[edge].constraint; at != no_node; at = strands_[at].next) {
                const boundary& other = segments_[strands_[at].segment];
                if (crosses(line.from, line.to, other.from, other.to) && flood_.add(strands_[at].segment))
                    crossings_.push_back(meeting(line.from, line.to, other.from, other.to));
            }
        }
    }

    /// Lists the vertices that a segment is bent through, in order, from `edges_`.
    void list_chain(const boundary& line) {
        chain_.clear();
        for (const node_id edge : edges_) {
            const bool is_repeated = !chain_.empty() && chain_.back() == faces_[edge].vertex;
            if (!is_repeated && passes_through(line, faces_[edge].at)) chain_.push_back(faces_[edge].vertex);
        }
        const auto progress = [&](node_id vertex) {
            return dot(faces_.vertex_at(vertex).at - line.from, line.to - line.from);
        };
        sort_unique(
            chain_, [&](node_id a, node_id b) { return progress(a) < progress(b); },
            [](node_id vertex) { return vertex; });
    }

    void add_strand(node_id from, node_id to, node_id index) {
        const node_id edge = faces_.join(from, to);
        node_id added = free_[0].strand;
        if (added == no_node) added = strands_.add({no_node, no_node});
        free_.edit(0).strand = strands_[added].next;
        strands_.edit(added) = {index, faces_[edge].constraint};
        faces_.constrain(edge, added);
    }

    void remove_strand(node_id from, node_id to, node_id index) {
        const node_id edge = faces_.edge_between(from, to);
        const node_id first = faces_[edge].constraint;
        node_id at = first;
        while (strands_[at].segment != index) at = strands_[at].next;
        strands_.edit(at).segment = strands_[first].segment;
        faces_.constrain(edge, strands_[first].next);
        strands_.edit(first).next = std::exchange(free_.edit(0).strand, first);
    }

    node_id new_segment(const boundary& added) {
        const node_id index = free_[0].segment;
        if (index == no_node) return segments_.add(added);
        free_.edit(0).segment = segments_[index].area;
        segments_.edit(index) = added;
        return index;
    }

    /// Returns the vertex at a site. If it is new, the segments that pass through its square are bent through it.
    node_id vertex_at(std::uint16_t sheet, site at) {
        const node_id index = locate(sheet, at);
        if (const node_id known = faces_.vertex_in(index, at); known != no_node) return known;
        list_edges_beside(index, at, at);
        pieces_.clear();
        for (const node_id edge : edges_) {
            for (node_id on = faces_[edge].constraint; on != no_node; on = strands_[on].next) {
                const boundary& line = segments_[strands_[on].segment];
                const offset way = line.to - line.from;
                if (dot(faces_[edge].at - at, way) < 0 && dot(faces_[next(edge)].at - at, way) > 0 &&
                    passes_through(line, at))
                    pieces_.push_back({faces_[edge].vertex, faces_[next(edge)].vertex, strands_[on].segment});
            }
        }
        for (const piece& each : pieces_) remove_strand(each.from, each.to, each.segment);
        const node_id added = faces_.insert(index, at);
        holds_.grow_to(faces_.vertex_count());
        for (const piece& each : pieces_)
            add_strand(each.from, added, each.segment), add_strand(added, each.to, each.segment);
        faces_.settle();
        return added;
    }

    /// Lists in `copies_` the vertex at a site, and the same on each sheet that a seam through it leads to.
    void list_copies(std::uint16_t sheet, site at) {
        copies_.clear();
        copies_.push_back(vertex_at(sheet, at));
        for (std::size_t i = 0; i < copies_.size() && locators_.size() > 1; ++i) {
            faces_.each_edge_from(copies_[i], [&](node_id edge) {
                each_segment_on(edge, [&](const boundary& line, int /*sign*/) {
                    const auto is_partner = [&](node_id copy) { return faces_.sheet_of(copy) == line.partner; };
                    if (line.role == boundary::role::seam && first_where(copies_, is_partner) == copies_.size())
                        copies_.push_back(vertex_at(line.partner, at));
                });
            });
        }
        // The faces round every end of an obstacle are relabelled together.
        for (const node_id copy : copies_)
            faces_.each_edge_from(copy, [&](node_id edge) { faces_.touch(face_of(edge)); });
    }

    node_id hold(std::uint16_t sheet, site at) {
        list_copies(sheet, at);
        for (const node_id copy : copies_) ++holds_.edit(copy);
        return copies_[0];
    }

    /// A vertex goes once nothing holds it, and the segments through it are straightened.
    void release(std::uint16_t sheet, site at) {
        list_copies(sheet, at);
        for (const node_id copy : copies_) {
            if (--holds_.edit(copy) > 0) continue;
            pieces_.clear();
            faces_.each_edge_from(copy, [&](node_id edge) {
                for (node_id on = faces_[edge].constraint; on != no_node; on = strands_[on].next) {
                    const node_id index = strands_[on].segment;
                    const std::size_t known =
                        first_where(pieces_, [&](const piece& each) { return each.segment == index; });
                    if (known == pieces_.size()) pieces_.push_back({faces_[next(edge)].vertex, no_node, index});
                    pieces_[known].to = faces_[next(edge)].vertex;
                }
            });
            for (const piece& each : pieces_)
                remove_strand(each.from, copy, each.segment), remove_strand(copy, each.to, each.segment);
            faces_.remove(copy);
            for (const piece& each : pieces_) add_strand(each.from, each.to, each.segment);
        }
    }

    triangulation faces_;
    vector<locator> locators_;
    undoable<boundary> segments_;
    undoable<strand> strands_;
    undoable<node_id> holds_;  // For each vertex, this counts the ends and crossings at it.
    undoable<free_lists> free_;
    std::size_t most_pieces_ = unlimited;

    id_set flood_;
    buffer<node_id> edges_;
    buffer<site> crossings_;
    buffer<node_id> chain_;
    buffer<node_id> copies_;
    buffer<piece> pieces_;
};

}  // namespace lodestar::detail::exact
