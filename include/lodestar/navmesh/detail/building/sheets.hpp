// Shares triangles out among sheets, so that none lies over another of its own sheet.
#pragma once

#include <lodestar/navmesh/detail/building/intake.hpp>
#include <lodestar/navmesh/detail/plan/surface_triangle.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

namespace lodestar::detail::exact {

/// Seams slow searches down, so patches of ground are first grown as large as they can be, from the bottom up. Each
/// then goes on the first sheet that has room for it.
class sheet_sorter {
public:
    sheet_sorter(const vector<surface_triangle>& triangles, const tolerances& limits)
        : triangles_(triangles), limits_(limits) {
        for (const surface_triangle& each : triangles) {
            for (node_id k = 0; k < 3; ++k) {
                if (const node_id twin = each.twins[k]; twin != no_node)
                    tallest_step_ = larger(
                        tallest_step_, magnitude(each.heights[next(k)] - triangles[face_of(twin)].heights[twin & 3]));
            }
        }
    }

    /// Gives each triangle a sheet. Returns how many there are, or 0 if there would be too many.
    std::size_t share_out(vector<std::uint16_t>& sheets) {
        sheets.assign(triangles_.size(), 0);
        if (!has_clash()) return 1;
        vector<box_tree::item> items;
        vector<ranked> seeds;
        for (node_id id = 0; id < triangles_.size(); ++id)
            items.push_back({triangles_[id].bounds(), id}), seeds.push_back(rank(id));
        tree_ = box_tree(std::move(items));
        std::sort(seeds.begin(), seeds.end());
        patches_.assign(triangles_.size(), no_node);
        tried_by_.assign(triangles_.size(), no_node);
        taken_for_.assign(max_sheets, no_node);
        for (const ranked& seed : seeds) {
            if (patches_[seed.second] != no_node) continue;
            const auto patch = static_cast<node_id>(patch_sheets_.size());
            grow(patch, seed.second);
            std::uint16_t sheet = 0;
            while (sheet < max_sheets && taken_for_[sheet] == patch) ++sheet;
            if (sheet == max_sheets) return 0;
            patch_sheets_.push_back(sheet);
        }
        for (std::size_t id = 0; id < sheets.size(); ++id) sheets[id] = patch_sheets_[patches_[id]];
        return std::size_t{*std::max_element(patch_sheets_.begin(), patch_sheets_.end())} + 1;
    }

private:
    using ranked = std::pair<number, node_id>;

    /// Triangles that welding has flattened come last, so that they never make a patch on their own beside others.
    ranked rank(node_id id) const {
        const surface_triangle& own = triangles_[id];
        return {own.doubled_area() > 0 ? own.lowest() + own.highest() : number{1} << 60, id};
    }

    /// Wherever ground lies over ground, the rim of one does too.
    bool has_clash() const {
        vector<box_tree::item> items;
        for (node_id id = 0; id < triangles_.size(); ++id) {
            const surface_triangle& own = triangles_[id];
            for (node_id k = 0; k < 3; ++k) {
                if (own.twins[k] == no_node)
                    items.push_back({box_round(own.corners[k], own.corners[next(k)]), edge_of(id, k)});
            }
        }
        const box_tree rims(std::move(items));
        for (node_id id = 0; id < triangles_.size(); ++id) {
            if (rims.any_in(triangles_[id].bounds().grown(limits_.rounding),
                            [&](node_id edge) { return clash(face_of(edge), id); }))
                return true;
        }
        return false;
    }

    void grow(node_id patch, node_id seed) {
        tried_by_[seed] = patch;
        for (open_.assign(1, rank(seed)); !open_.empty();) {
            std::pop_heap(open_.begin(), open_.end(), std::greater<>{});
            const node_id id = open_.back().second;
            open_.pop_back();
            if (!take(patch, id)) continue;
            const surface_triangle& own = triangles_[id];
            for (node_id k = 0; k < 3; ++k) {
                const node_id twin = own.twins[k];
                if (twin == no_node || patches_[face_of(twin)] != no_node || own.corners[k] == own.corners[next(k)])
                    continue;
                if (std::exchange(tried_by_[face_of(twin)], patch) == patch) continue;
                open_.push_back(rank(face_of(twin)));
                std::push_heap(open_.begin(), open_.end(), std::greater<>{});
            }
        }
    }

    /// Adds a triangle to a patch unless they clash, and notes the sheets that it keeps the patch off.
    bool take(node_id patch, node_id id) {
        clashes_.clear();
        const bool is_refused = tree_.any_in(triangles_[id].bounds().grown(limits_.rounding), [&](node_id other) {
            const node_id owner = patches_[other];
            if (owner == no_node || (owner != patch && taken_for_[patch_sheets_[owner]] == patch)) return false;
            if (!clash(id, other)) return false;
            if (owner != patch) clashes_.push_back(patch_sheets_[owner]);
            return owner == patch;
        });
        if (is_refused) return false;
        for (const std::uint16_t sheet : clashes_) taken_for_[sheet] = patch;
        patches_[id] = patch;
        return true;
    }

    /// Two triangles clash if they overlap, or touch without being joined, as at the top and foot of a
    /// cliff. A site on that edge would have two heights, and a seam along it could not be told from the wall.
    bool clash(node_id first, node_id second) const {
        const surface_triangle& a = triangles_[first];
        const surface_triangle& b = triangles_[second];
        if (first == second || !a.bounds().grown(limits_.rounding).meets(b.bounds())) return false;
        if (a.doubled_area() <= 0 || b.doubled_area() <= 0) return false;
        for (const node_id twin : a.twins) {
            if (face_of(twin) == second) return false;
        }
        // Welding may push neighbours a little way over each other.
        const bool are_level = larger(a.lowest() - b.highest(), b.lowest() - a.highest()) <= limits_.weld;
        const number slack = are_level ? limits_.weld : snapping_error;
        for (const auto& [own, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
            for (std::size_t k = 0; k < 3; ++k) {
                const offset way = own->corners[surface_triangle::after(k)] - own->corners[k];
                number deepest = cross(way, other->corners[0] - own->corners[k]);
                for (const site at : {other->corners[1], other->corners[2]})
                    deepest = larger(deepest, cross(way, at - own->corners[k]));
                if (deepest <= slack * (magnitude(way.x) + magnitude(way.y)))
                    return abuts(*own, k, *other) || pinches(a, b) || pinches(b, a);
            }
        }
        return true;
    }

    bool abuts(const surface_triangle& own, std::size_t edge, const surface_triangle& other) const {
        const auto is_flattened = [&](node_id twin) {
            return twin != no_node && triangles_[face_of(twin)].doubled_area() <= 0;
        };
        for (std::size_t k = 0; k < 3; ++k) {
            if (face_each_other(own.corners[edge], own.corners[surface_triangle::after(edge)], other.corners[k],
                                other.corners[surface_triangle::after(k)]))
                return !is_flattened(own.twins[edge]) || !is_flattened(other.twins[k]);
        }
        return false;
    }

    /// Whether a corner of one triangle touches another in plan view, further above or below it than steps would lead.
    bool pinches(const surface_triangle& own, const surface_triangle& other) const {
        const number most = 2 * tallest_step_ + 16 * limits_.weld;
        for (std::size_t k = 0; k < 3; ++k) {
            const site at = own.corners[k];
            if (other.is_within(snapping_error, at) && magnitude(other.nearest_to(at).height - own.heights[k]) > most)
                return true;
        }
        return false;
    }

    /// Whether two edges run opposite ways along one stretch. The longer gives the truer line.
    bool face_each_other(site a, site b, site c, site d) const {
        if (dot(b - a, d - c) >= 0) return false;
        if (squared(b - a) < squared(d - c)) std::swap(a, c), std::swap(b, d);
        const offset way = b - a;
        const number margin = limits_.rounding * (magnitude(way.x) + magnitude(way.y));
        return magnitude(orient(a, b, c)) <= margin && magnitude(orient(a, b, d)) <= margin &&
               smaller(dot(way, c - a), squared(way)) - larger<number>(dot(way, d - a), 0) > 2 * margin;
    }

    const vector<surface_triangle>& triangles_;
    tolerances limits_;
    number tallest_step_ = 0;
    box_tree tree_;
    vector<node_id> patches_;    // for each triangle
    vector<node_id> tried_by_;   // For each triangle, this is the last patch that reached it.
    vector<node_id> taken_for_;  // For each sheet, this is the last patch that it had no room for.
    vector<std::uint16_t> patch_sheets_;
    vector<std::uint16_t> clashes_;
    vector<ranked> open_;
};

}  // namespace lodestar::detail::exact
