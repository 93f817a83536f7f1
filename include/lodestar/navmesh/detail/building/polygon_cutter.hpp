// Cuts convex polygons into the triangles of a relief.
#pragma once

#include <lodestar/core/error.hpp>
#include <lodestar/navmesh/detail/building/relief.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>

namespace lodestar::detail::exact {

/// Rounding dents a convex polygon wherever it has vertices in line, so it is enough that its centre sees every edge.
class polygon_cutter {
public:
    /// Triangles that are no wider than `thinnest` in plan view are left out. Polygons may be dented by `rounding`.
    polygon_cutter(relief& ground, number thinnest, number rounding)
        : ground_(ground), thinnest_(thinnest), rounding_(rounding) {}

    /// Takes the vertices of a polygon that winds either way, and uses up the list.
    error add(vector<node_id>& ring, terrain_kind kind) {
        kind_ = kind;
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        if (ring.front() == ring.back()) ring.pop_back();
        if (ring.size() < 3) return {};
        if (ring.size() == 3) return add_triangle(ring[0], ring[1], ring[2]), error{};
        if (is_upright(ring)) {
            for (const node_id each : ring) ground_.risers.unite(ring[0], each);
            return {};
        }
        const raised_site centre = centre_of(ring);
        const int turns = turns_round(centre.at, ring);
        if (turns != 1 && turns != -1)
            return turns != 0 || crosses_itself(ring) ? errc::self_crossing : errc::not_convex;
        // The back of a double-sided polygon is then cut in the same way as its front.
        if (turns < 0) std::reverse(ring.begin(), ring.end());
        std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end()), ring.end());
        has_only_corners(ring) ? clip_ears(ring) : fan_out(centre, ring);
        return {};
    }

private:
    site at(node_id vertex) const { return ground_.vertices[vertex].at; }
    site at(const vector<node_id>& ring, std::size_t place) const { return at(ring[place % ring.size()]); }

    void add_triangle(node_id a, node_id b, node_id c) {
        const number area = orient(at(a), at(b), at(c));
        const number longest = larger(squared(at(b) - at(a)), larger(squared(at(c) - at(b)), squared(at(a) - at(c))));
        if (!(product(thinnest_ * thinnest_, longest) < product(area, area))) {
            ground_.risers.unite(ground_.risers.unite(a, b), c);
            return;
        }
        std::array<node_id, 3> corners{a, area > 0 ? b : c, area > 0 ? c : b};
        std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
        ground_.triangles.push_back({corners, {no_node, no_node, no_node}, kind_});
    }

    bool is_upright(const vector<node_id>& ring) const {
        const auto furthest_from = [&](site from) {
            return at(*std::max_element(ring.begin(), ring.end(), [&](node_id a, node_id b) {
                return squared(at(a) - from) < squared(at(b) - from);
            }));
        };
        const site a = furthest_from(at(ring[0]));
        const site b = furthest_from(a);
        return std::all_of(ring.begin(), ring.end(),
                           [&](node_id each) { return passes_within(a - at(each), b - at(each), rounding_); });
    }

    raised_site centre_of(const vector<node_id>& ring) const {
        const auto count = static_cast<number>(ring.size());
        offset sum{};
        number whole_heights = 0;
        number rest = 0;
        for (const node_id each : ring) {
            sum = sum + (at(each) - site{0, 0});
            whole_heights += ground_.vertices[each].height / count;
            rest += ground_.vertices[each].height % count;
        }
        return {site{0, 0} + offset{sum.x / count, sum.y / count}, whole_heights + rest / count};
    }

    /// Returns the winding number round a site, or 0 unless the site is on the same side of every edge.
    int turns_round(site centre, const vector<node_id>& ring) const {
        int turns = 0;
        bool has_left = false;
        bool has_right = false;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const site a = at(ring, i);
            const site b = at(ring, i + 1);
            const number side = orient(a, b, centre);
            if (a.y <= centre.y && centre.y < b.y && side > 0) ++turns;
            if (b.y <= centre.y && centre.y < a.y && side < 0) --turns;
            if (squared(b - a) <= rounding_ * rounding_) continue;
            has_left = has_left || side >= 0;
            has_right = has_right || side <= 0;
        }
        return has_left && has_right ? 0 : turns;
    }

    bool crosses_itself(const vector<node_id>& ring) const {
        vector<box_tree::item> items;
        for (node_id i = 0; i < ring.size(); ++i) items.push_back({box_round(at(ring, i), at(ring, i + 1)), i});
        const box_tree edges(items);
        return std::any_of(items.begin(), items.end(), [&](const box_tree::item& own) {
            return edges.any_in(own.bounds, [&](node_id other) {
                return crosses(at(ring, own.id), at(ring, own.id + 1), at(ring, other), at(ring, other + 1));
            });
        });
    }

    bool has_only_corners(const vector<node_id>& ring) const {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const offset chord = at(ring, i + 2) - at(ring, i);
            if (cross(at(ring, i + 1) - at(ring, i), chord) <=
                2 * rounding_ * (magnitude(chord.x) + magnitude(chord.y)))
                return false;
        }
        return true;
    }

    /// Clips every other corner in each round, which makes fewer slivers than a fan.
    void clip_ears(vector<node_id>& ring) {
        while (ring.size() > 2) {
            for (std::size_t i = 1; i < ring.size(); i += 2)
                add_triangle(ring[i - 1], ring[i], ring[(i + 1) % ring.size()]);
            for (std::size_t i = 0; i < ring.size(); i += 2) ring[i / 2] = ring[i];
            ring.resize((ring.size() + 1) / 2);
        }
    }

    void fan_out(raised_site centre, const vector<node_id>& ring) {
        const auto [known, is_new] = centres_.try_emplace({centre.at.x, centre.at.y, centre.height});
        if (is_new) known->second = ground_.add_vertex(centre);
        for (std::size_t i = 0; i < ring.size(); ++i) add_triangle(known->second, ring[i], ring[(i + 1) % ring.size()]);
    }

    using position = std::array<number, 3>;

    relief& ground_;
    number thinnest_;
    number rounding_;
    terrain_kind kind_;

    // A polygon that is repeated has to have the same centre, for its triangles to be known as repeats.
    std::map<position, node_id, std::less<>, LODESTAR_ALLOCATOR<std::pair<const position, node_id>>> centres_;
};

}  // namespace lodestar::detail::exact
