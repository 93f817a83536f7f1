// Closes the cracks that rounding leaves between pieces of ground, in plan view.
#pragma once

#include <lodestar/navmesh/detail/building/blueprint.hpp>
#include <lodestar/navmesh/detail/geometry/box_tree.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace lodestar::detail::exact {

/// Gathers sites into clusters. Each is led by its first site, so no site moves by more than the tolerance.
class site_clusters {
public:
    /// The sites are sorted and distinct. `may_join(leader, other)` takes the indices of two that are near enough.
    template <class MayJoin>
    site_clusters(vector<site> sites, number tolerance, MayJoin may_join)
        : sites_(std::move(sites)), leaders_(sites_.size(), no_node) {
        vector<box_tree::item> items;
        for (node_id i = 0; i < sites_.size(); ++i) items.push_back({{sites_[i], sites_[i]}, i});
        tree_ = box_tree(std::move(items));
        for (node_id i = 0; i < sites_.size(); ++i) {
            if (leaders_[i] != no_node) continue;
            leaders_[i] = i;
            tree_.each_in(box{sites_[i], sites_[i]}.grown(tolerance), [&](node_id other) {
                if (leaders_[other] == no_node && squared(sites_[other] - sites_[i]) <= tolerance * tolerance &&
                    may_join(i, other))
                    leaders_[other] = i;
            });
        }
    }

    /// Returns where one of the sites moves to.
    site moved(site at) const {
        return sites_[leaders_[static_cast<std::size_t>(std::lower_bound(sites_.begin(), sites_.end(), at) -
                                                        sites_.begin())]];
    }

    /// Calls `visit(index, site)` for each leader that may be within `reach` of a segment.
    template <class Visit>
    void each_beside(site a, site b, number reach, Visit visit) const {
        tree_.each_beside(a, b, reach, [&](node_id i) {
            if (leaders_[i] == i) visit(i, sites_[i]);
        });
    }

private:
    vector<site> sites_;
    vector<node_id> leaders_;
    box_tree tree_;
};

/// Merges the near vertices of closed rings, and then puts each vertex into the edges that pass near it. The `area` of
/// an edge is its ring. `reach(ring, ring)` is the tolerance between two rings, which is never above `widest`.
template <class Reach>
vector<boundary> welded_rings(const vector<boundary>& edges, number widest, Reach reach) {
    vector<std::pair<site, node_id>> ends;
    for (const boundary& each : edges) ends.emplace_back(each.from, each.area);
    std::sort(ends.begin(), ends.end());
    vector<site> sites;
    vector<node_id> rings;  // It is `no_node` for a site where rings with the widest tolerance meet.
    for (const auto& [at, ring] : ends) {
        if (sites.empty() || sites.back() != at)
            sites.push_back(at), rings.push_back(ring);
        else if (rings.back() != no_node && reach(rings.back(), ring) == widest)
            rings.back() = no_node;
    }
    const auto between_rings = [&](node_id a, node_id b) {
        return a == no_node || b == no_node ? widest : reach(a, b);
    };
    const site_clusters clusters(sites, widest, [&](node_id a, node_id b) {
        const number limit = between_rings(rings[a], rings[b]);
        return squared(sites[a] - sites[b]) <= limit * limit;
    });

    vector<boundary> welded;
    vector<std::pair<number, site>> stops;
    for (const boundary& each : edges) {
        const site from = clusters.moved(each.from);
        const site to = clusters.moved(each.to);
        if (from == to) continue;
        stops.assign(1, {squared(to - from), to});
        clusters.each_beside(from, to, widest, [&](node_id index, site at) {
            const number progress = dot(at - from, to - from);
            if (progress > 0 && progress < squared(to - from) &&
                passes_within(from - at, to - at, between_rings(rings[index], each.area) + 1))
                stops.emplace_back(progress, at);
        });
        // An edge that runs the other way has to take level stops in the opposite order.
        std::sort(stops.begin(), stops.end(), [&](const auto& a, const auto& b) {
            return a.first != b.first ? a.first < b.first : from < to ? a.second < b.second : b.second < a.second;
        });
        site last = from;
        for (const auto& stop : stops) welded.push_back({std::exchange(last, stop.second), stop.second, each.area});
    }
    return welded;
}

}  // namespace lodestar::detail::exact
