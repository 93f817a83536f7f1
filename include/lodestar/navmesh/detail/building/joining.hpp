// Joins the triangles of a relief that meet along a stretch of edge without sharing its ends: at T-junctions, across
// cracks and up steps.
#pragma once

#include <lodestar/navmesh/detail/building/intake.hpp>
#include <lodestar/navmesh/detail/building/relief.hpp>
#include <lodestar/navmesh/detail/building/welding.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

namespace lodestar::detail::exact {

/// Triangles are cut where a join ends, so that afterwards each edge has one twin or none.
class rim_joiner {
public:
    rim_joiner(relief& ground, const tolerances& limits) : ground_(ground), limits_(limits) {}

    error join_all() {
        rim_at_.assign(4 * ground_.triangles.size(), no_node);
        ground_.each_edge([&](node_id edge) {
            if (ground_.twin_of(edge) != no_node) return;
            const node_id riser = ground_.risers.root(ground_.vertex_of(edge));
            add_rim(edge, riser == ground_.risers.root(ground_.vertex_of(next(edge))) ? riser : no_node);
        });
        weld_ends();
        // A join that loses part of its stretch to a better one is offered again for what is left.
        for (std::size_t round = 0; round < max_sheets; ++round) {
            if (!list_offers()) return errc::too_many_floors;
            const bool is_settled = take_offers();
            if (std::exchange(has_new_sites_, false)) weld_ends();
            if (is_settled) break;
        }
        return {};
    }

private:
    /// A rim is an edge that had no twin.
    struct rim {
        node_id edge;
        node_id riser;  // It names the upright triangles that the edge lies on, if any.
    };

    /// Along the first rim the stretch runs from `ends[0]` to `ends[1]`, and along the second it runs back.
    struct offer {
        std::array<node_id, 2> rims;
        std::array<site, 2> ends;
        number step;
        number slope;
        bool is_refused = false;
    };

    struct claim {
        node_id rim;
        number first;
        number last;
        node_id offer;
        node_id side;
    };

    node_id add_rim(node_id edge, node_id riser) {
        rims_.push_back({edge, riser});
        return rim_at_[edge] = static_cast<node_id>(rims_.size() - 1);
    }

    raised_site from(node_id index) const { return ground_.start_of(rims_[index].edge); }
    raised_site to(node_id index) const { return ground_.start_of(next(rims_[index].edge)); }
    offset way(node_id index) const { return to(index).at - from(index).at; }
    number progress(node_id index, site at) const { return dot(at - from(index).at, way(index)); }
    number height(node_id index, site at) const { return height_along(from(index), to(index), at); }

    void weld_ends() {
        vector<node_id> ends;
        for (const rim& each : rims_)
            ends.insert(ends.end(), {ground_.vertex_of(each.edge), ground_.vertex_of(next(each.edge))});
        std::sort(ends.begin(), ends.end());
        ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
        vector<site> sites;
        for (const node_id each : ends) sites.push_back(ground_.vertices[each].at);
        std::sort(sites.begin(), sites.end());
        sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
        const site_clusters clusters(std::move(sites), limits_.weld, [](node_id, node_id) { return true; });
        for (const node_id each : ends) ground_.vertices[each].at = clusters.moved(ground_.vertices[each].at);
    }

    /// Returns false as soon as it is plain that there are too many floors.
    bool list_offers() {
        vector<box_tree::item> items;
        for (node_id i = 0; i < rims_.size(); ++i) {
            if (ground_.twin_of(rims_[i].edge) == no_node && from(i).at != to(i).at)
                items.push_back({box_round(from(i).at, to(i).at), i});
        }
        const box_tree tree(items);
        offers_.clear();
        for (const box_tree::item& each : items) {
            const site a = from(each.id).at;
            const site b = to(each.id).at;
            std::size_t floors = 0;
            tree.each_beside(a, b, limits_.weld + 1, [&](node_id other) {
                floors += std::size_t{from(other).at == a && to(other).at == b};
                if (other > each.id && dot(b - a, way(other)) < 0) consider(each.id, other);
            });
            if (floors > max_sheets) return false;
        }
        return true;
    }

    bool runs_along(node_id index, site first, site last) const {
        const auto is_on = [&](site at) {
            return passes_within(from(index).at - at, to(index).at - at, limits_.weld + 1);
        };
        return 0 <= progress(index, first) && progress(index, first) < progress(index, last) &&
               progress(index, last) <= squared(way(index)) && is_on(first) && is_on(last);
    }

    void consider(node_id one, node_id other) {
        if (face_of(rims_[one].edge) == face_of(rims_[other].edge)) return;
        site first = progress(one, to(other).at) > 0 ? to(other).at : from(one).at;
        site last = progress(one, from(other).at) < squared(way(one)) ? from(other).at : to(one).at;
        const auto is_shared = [&] { return runs_along(one, first, last) && runs_along(other, last, first); };
        if (!is_shared()) return;
        number low = height(one, first) - height(other, first);
        number high = height(one, last) - height(other, last);
        if (high < low) low = -low, high = -high;
        const number noise = limits_.weld + 4 * snapping_error;
        const number allowed = limits_.climb + noise;
        number step = larger(-low, high);
        if (step > allowed && (rims_[one].riser == no_node || rims_[one].riser != rims_[other].riser)) {
            // Edges that draw apart, as at the side of a ramp, are joined for as far as the step can be climbed.
            const number begin = low < -allowed ? -limits_.climb - low : 0;
            const number end = high > allowed ? limits_.climb - low : high - low;
            if (limits_.climb <= noise || begin >= end) return;
            std::tie(first, last) =
                std::pair{between(first, last, begin, high - low), between(first, last, end, high - low)};
            if (length(last - first) <= 2 * noise || !is_shared()) return;
            step = allowed;
            has_new_sites_ = true;
        }
        offers_.push_back({{one, other}, {first, last}, step <= noise ? 0 : step, slope_from(one) + slope_from(other)});
    }

    /// Returns how steeply the ground rises away from a rim, in parts of 256.
    number slope_from(node_id index) const {
        const raised_site apex = ground_.start_of(previous(rims_[index].edge));
        const number width = orient(from(index).at, to(index).at, apex.at) / length(way(index));
        return (apex.height - height(index, apex.at)) * 256 / larger<number>(width, 1);
    }

    /// Where offers overlap, the lowest step wins, and then the ground that is on top. Returns whether none lost.
    bool take_offers() {
        const auto rank = [](const offer& of) { return std::tuple{of.step, -of.slope, of.rims[0], of.rims[1]}; };
        std::sort(offers_.begin(), offers_.end(), [&](const offer& a, const offer& b) { return rank(a) < rank(b); });
        vector<claim> claims;
        for (node_id i = 0; i < offers_.size(); ++i) {
            for (node_id side = 0; side < 2; ++side) {
                const node_id on = offers_[i].rims[side];
                claims.push_back(
                    {on, progress(on, offers_[i].ends[side]), progress(on, offers_[i].ends[1 - side]), i, side});
            }
        }
        std::sort(claims.begin(), claims.end(), [](const claim& a, const claim& b) {
            return std::tie(a.rim, a.first, a.offer) < std::tie(b.rim, b.first, b.offer);
        });
        const bool is_settled = refuse_overlaps(claims);
        node_id last_rim = no_node;
        node_id rest = no_node;
        for (const claim& each : claims) {
            offer& taken = offers_[each.offer];
            if (taken.is_refused) continue;
            if (std::exchange(last_rim, each.rim) != each.rim) rest = each.rim;
            if (from(rest).at != taken.ends[each.side]) rest = cut(rest, taken.ends[each.side]);
            taken.rims[each.side] = rest;
            if (to(rest).at != taken.ends[1 - each.side]) rest = cut(rest, taken.ends[1 - each.side]);
        }
        for (const offer& each : offers_) {
            if (!each.is_refused) ground_.join(rims_[each.rims[0]].edge, rims_[each.rims[1]].edge);
        }
        return is_settled;
    }

    bool refuse_overlaps(const vector<claim>& claims) {
        bool is_settled = true;
        const claim* held = nullptr;
        for (const claim& each : claims) {
            if (offers_[each.offer].is_refused) continue;
            if (held != nullptr && held->rim == each.rim && each.first < held->last) {
                is_settled = false;
                offers_[larger(held->offer, each.offer)].is_refused = true;
                if (held->offer < each.offer) continue;
            }
            held = &each;
        }
        return is_settled;
    }

    /// Cuts a rim's triangle in two. The rim keeps the first part of the edge, and the second is returned.
    node_id cut(node_id index, site at) {
        const node_id edge = rims_[index].edge;
        const node_id middle = ground_.add_vertex({at, height(index, at)});
        const node_id added = edge_of(static_cast<node_id>(ground_.triangles.size()), 0);
        ground_.triangles.push_back({{middle, ground_.vertex_of(next(edge)), ground_.vertex_of(previous(edge))},
                                     {no_node, no_node, no_node},
                                     ground_.triangles[face_of(edge)].kind});
        rim_at_.resize(rim_at_.size() + 4, no_node);
        if (const node_id twin = ground_.twin_of(next(edge)); twin != no_node) ground_.join(next(added), twin);
        if (const node_id moved = std::exchange(rim_at_[next(edge)], no_node); moved != no_node)
            rims_[rim_at_[next(added)] = moved].edge = next(added);
        ground_.vertex_of(next(edge)) = middle;
        ground_.join(next(edge), previous(added));
        return add_rim(added, rims_[index].riser);
    }

    relief& ground_;
    tolerances limits_;
    vector<rim> rims_;
    vector<node_id> rim_at_;  // for each edge
    vector<offer> offers_;
    bool has_new_sites_ = false;
};

}  // namespace lodestar::detail::exact
