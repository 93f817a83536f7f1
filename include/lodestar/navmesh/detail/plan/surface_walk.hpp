// Follows a straight line from triangle to triangle of the ground, and reports where its slope changes.
#pragma once

#include <lodestar/navmesh/detail/plan/id_set.hpp>
#include <lodestar/navmesh/detail/plan/surface_triangle.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <utility>

namespace lodestar::detail::exact {

/// Snap rounding and straightening leave a mesh's walls within this many lattice units of its triangles.
inline constexpr number surface_slack = 8;

/// A smaller difference in height is put down to rounding.
inline constexpr number least_step = 256;

/// Lines touch corners and run along walls, where rounding may put them just off the ground. The walk then goes round
/// the corners that are beside the line, so it stays on its own floor.
template <class Visit>
class surface_walk {
public:
    surface_walk(const vector<surface_triangle>& triangles, raised_site from, site to, Visit& visit)
        : triangles_(triangles), from_(from.at), to_(to), way_(to - from.at),
          margin_(surface_slack * (magnitude(way_.x) + magnitude(way_.y))), last_(from), visit_(visit) {}

    /// Moves `index` to the triangle where the line ends. Returns false if it lost the ground before that.
    bool follow(node_id& index) {
        // Triangles that are turned over could lead round in a circle.
        for (std::size_t left = 2 * triangles_.size(); left > 0; --left) {
            const surface_triangle& own = triangles_[index];
            const std::array<number, 3> sides{side(own.corners[0]), side(own.corners[1]), side(own.corners[2])};
            const unsigned lefts = unsigned{sides[0] > 0} | unsigned{sides[1] > 0} << 1 | unsigned{sides[2] > 0} << 2;
            // The line leaves by the edge that runs from its right to its left, if there is one.
            if (const std::size_t exit = 0x3'0'1'1'2'0'2'3U >> 4 * lefts & 3; exit < 3) {
                const std::size_t end = surface_triangle::after(exit);
                if (orient(own.corners[exit], own.corners[end], to_) >= 0) return true;
                if (const node_id twin = own.twins[exit]; twin != no_node) {
                    index = face_of(twin);
                    if (triangles_[index].facet != own.facet) cross_edge(own, exit, sides[exit], sides[end]);
                    continue;
                }
            }
            if (own.is_within(surface_slack, to_)) return true;
            if (!go_round_corner(index, sides)) return false;
        }
        return false;
    }

    /// Does the same for a line that runs between floors, by searching for a way along it to the triangle `goal`. It
    /// reports nothing unless there is one.
    bool search(node_id& index, node_id goal) {
        // Each gate is an edge by which a triangle is entered, as early along the line as it can be.
        struct gate {
            node_id edge;
            node_id before;
            number progress;
        };
        vector<gate> gates{{edge_of(index, 0), no_node, 0}};
        vector<std::pair<number, node_id>> open{{0, 0}};
        for (id_set entered; !open.empty();) {
            std::pop_heap(open.begin(), open.end(), std::greater<>{});
            const auto [made, place] = open.back();
            open.pop_back();
            const node_id face = face_of(gates[place].edge);
            if (face == goal) {
                vector<gate> way;
                for (node_id at = place; at != 0; at = gates[at].before) way.push_back(gates[at]);
                for (; !way.empty() && way.back().progress < squared(way_) - margin_; way.pop_back())
                    index = enter(way.back().edge, between(from_, to_, way.back().progress, squared(way_)));
                return true;
            }
            if (!entered.add(face)) continue;
            for (const node_id twin : triangles_[face].twins) {
                if (twin == no_node) continue;
                const auto [first, last] = stretch_beside(twin);
                if (last < made - margin_ || first > squared(way_) + margin_) continue;
                gates.push_back({twin, place, larger(first, made)});
                open.emplace_back(gates.back().progress, static_cast<node_id>(gates.size() - 1));
                std::push_heap(open.begin(), open.end(), std::greater<>{});
            }
        }
        return false;
    }

    /// Returns the site on the line that is `distance` past where the walk has got to, or else the end.
    site skip(number distance) {
        const number whole = squared(way_);
        reached_ = larger(reached_, pivoted_) + distance * (margin_ / surface_slack);
        return reached_ >= whole ? to_ : between(from_, to_, reached_, whole);
    }

    /// Reports a point, unless it is the last one again.
    void report(site at, number height) {
        if (progress(at) < progress(last_.at) || is_same_place(at, last_.at)) {
            if (magnitude(height - last_.height) <= least_step) return;
            at = last_.at;
        }
        last_ = {at, height};
        visit_(at, height);
    }

private:
    static bool is_same_place(site a, site b) { return squared(a - b) <= 4 * surface_slack * surface_slack; }

    number side(site at) const { return cross(way_, at - from_); }
    number progress(site at) const { return dot(way_, at - from_); }

    void change_facet(site at, number height_before, number height_after) {
        reached_ = larger(reached_, progress(at));
        const bool is_step = magnitude(height_after - height_before) > least_step;
        if (is_same_place(at, to_) && !is_step) return;
        report(at, height_before);
        if (is_step) report(at, height_after);
    }

    /// Returns the least and the most progress at which the line is on an edge. If it never is, the least is the
    /// greater.
    std::pair<number, number> stretch_beside(node_id edge) const {
        const site a = triangles_[face_of(edge)].corners[edge & 3];
        const site b = triangles_[face_of(edge)].corners[next(edge) & 3];
        std::pair stretch{(std::numeric_limits<number>::max)(), (std::numeric_limits<number>::min)()};
        const auto add = [&](site at) {
            stretch = {smaller(stretch.first, progress(at)), larger(stretch.second, progress(at))};
        };
        if (are_opposite(side(a), side(b))) add(between(a, b, side(a), side(a) - side(b)));
        for (const site at : {a, b}) {
            if (magnitude(side(at)) <= margin_) add(at);
        }
        return stretch;
    }

    node_id enter(node_id edge, site at) {
        const surface_triangle& entered = triangles_[face_of(edge)];
        const surface_triangle& left = triangles_[face_of(entered.twins[edge & 3])];
        if (left.facet != entered.facet) change_facet(at, left.nearest_to(at).height, entered.nearest_to(at).height);
        return face_of(edge);
    }

    void cross_edge(const surface_triangle& own, std::size_t exit, number right, number left) {
        constexpr int bits = 31;
        const int spare = larger(0, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(left - right))) - bits);
        const number share = ((-right >> spare) << bits) / ((left - right) >> spare);
        // Heights may be too long for one product.
        const auto part = [&](number whole) {
            return (whole >> bits) * share +
                   (((whole & ((number{1} << bits) - 1)) * share + (1 << (bits - 1))) >> bits);
        };
        const auto height = [&](const surface_triangle& of, std::size_t from, std::size_t to) {
            return of.heights[from] + part(of.heights[to] - of.heights[from]);
        };
        const std::size_t end = surface_triangle::after(exit);
        const node_id twin = own.twins[exit];
        const offset edge = own.corners[end] - own.corners[exit];
        change_facet(own.corners[exit] + offset{part(edge.x), part(edge.y)}, height(own, exit, end),
                     height(triangles_[face_of(twin)], next(twin) & 3, twin & 3));
    }

    /// Turns about the furthest corner beside the line, into the triangle there that leads on.
    bool go_round_corner(node_id& index, const std::array<number, 3>& sides) {
        const surface_triangle& own = triangles_[index];
        node_id pivot = no_node;
        for (node_id k = 0; k < 3; ++k) {
            const number made = progress(own.corners[k]);
            if (magnitude(sides[k]) <= margin_ && made > pivoted_ && made <= squared(way_) + margin_)
                pivot = edge_of(index, k), pivoted_ = made;
        }
        if (pivot == no_node) return false;
        const node_id onward = way_on(pivot);
        if (onward == no_node) return false;
        index = face_of(onward);
        if (triangles_[index].facet != own.facet)
            change_facet(own.corners[pivot & 3], own.heights[pivot & 3], triangles_[index].heights[onward & 3]);
        return true;
    }

    /// Returns an edge from the same corner whose triangle the line crosses, or else one that it runs beside.
    node_id way_on(node_id pivot) const {
        node_id beside = no_node;
        for (const bool is_anticlockwise : {true, false}) {
            for (node_id edge = pivot;;) {
                edge = triangles_[face_of(edge)].twins[(is_anticlockwise ? previous(edge) : edge) & 3];
                if (edge == no_node) break;
                if (!is_anticlockwise) edge = next(edge);
                if (edge == pivot) return beside;
                const surface_triangle& other = triangles_[face_of(edge)];
                const site a = other.corners[next(edge) & 3];
                const site b = other.corners[previous(edge) & 3];
                if (side(a) <= 0 && side(b) > 0) return edge;
                const auto leads_on = [&](site at) {
                    return magnitude(side(at)) <= margin_ && progress(at) > pivoted_;
                };
                if (leads_on(a) || leads_on(b)) beside = edge;
            }
        }
        return beside;
    }

    const vector<surface_triangle>& triangles_;
    site from_;
    site to_;
    offset way_;
    number margin_;
    number reached_ = 0;
    number pivoted_ = (std::numeric_limits<number>::min)();
    raised_site last_;
    Visit& visit_;
};

}  // namespace lodestar::detail::exact
