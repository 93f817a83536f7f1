// The heuristic of a search of a mesh, for a site and for a cone.
#pragma once

#include <lodestar/navmesh/detail/searching/clearance.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail::exact {

/// It aims at a few sites: the goals, and the entrances of links that cost less than walking. More goals than that
/// become the circle round them, and more links a ceiling on the estimate.
class mesh_guide {
public:
    /// With no goals every estimate is 0. `excess` is the share, in 256ths, by which estimates are raised.
    void aim(const unit_ground& ground, const buffer<body_spot>& goals, number excess) {
        price_ = ground.cheapest();
        excess_ = excess;
        count_ = 0;
        ceiling_ = goals.empty() ? 0 : unreached<number> / 4;
        if (goals.size() <= most_aims / 2) {
            for (const body_spot& each : goals) aims_[count_++] = {each.at, 0};
        } else {
            box bounds;
            for (const body_spot& each : goals) bounds.add(each.at);
            aims_[count_++] = {between(bounds.low, bounds.high, 1, 2),
                               -raised(priced(length(bounds.high - bounds.low) / 2 + 2, price_))};
        }
        if (count_ > 0 && !ground.plan.links().empty()) aim_at_links(ground);
    }

    LODESTAR_INLINE number from(site at) const {
        number least = ceiling_;
        for (std::size_t i = 0; i < count_; ++i)
            least = smaller(least, raised(priced(length(aims_[i].at - at), price_)) + aims_[i].rest);
        return larger<number>(least, 0);
    }

    /// Returns a bound on the cost from `root` by way of the edge from `left` to `right`, or 0 if an aim is in line.
    LODESTAR_INLINE number through(site root, site left, site right) const {
        number least = ceiling_;
        for (std::size_t i = 0; i < count_; ++i) {
            const offset straight = aims_[i].at - root;
            const bool is_left = cross(left - root, straight) > 0;
            if (!is_left && cross(right - root, straight) >= 0) return 0;
            const site end = is_left ? left : right;
            const offset edge = (is_left ? right : left) - end;
            const number before = length(end - root);
            const number after = length(aims_[i].at - end);
            // The length of the detour is convex along the edge, so its slope at this end bounds the rest.
            const number gain = dot(edge, end - root);
            const number loss = dot(edge, aims_[i].at - end);
            const number slope = product(gain, after) < product(loss, before) ? gain / before - loss / after - 2 : 0;
            least = smaller(least, priced(before + raised(after) + slope, price_) + aims_[i].rest);
        }
        return least;
    }

private:
    static constexpr std::size_t most_aims = 8;

    struct aim_point {
        site at;
        number rest;
    };

    LODESTAR_INLINE number raised(number estimate) const { return estimate + (estimate * excess_ >> 8); }

    void aim_at_links(const unit_ground& ground) {
        const mesh_links& links = ground.plan.links();
        const auto each_shortcut = [&](auto visit) {
            for (node_id entrance = 0; entrance < 2 * links.size(); ++entrance) {
                const link_record& link = links[entrance / 2];
                if (link.serial == 0 || (entrance % 2 == 1 && !link.both_ways)) continue;
                const number cost = ground.link_cost(entrance / 2);
                if (cost >= 0 && cost < priced(length(link.ends[1].at - link.ends[0].at), price_))
                    visit(entrance, cost);
            }
        };
        number last_leg = unreached<number>;
        each_shortcut(
            [&](node_id entrance, number /*cost*/) { last_leg = smaller(last_leg, from(links.end_of(entrance).at)); });
        each_shortcut([&](node_id entrance, number cost) {
            if (count_ < most_aims) {
                aims_[count_++] = {links.start_of(entrance).at, cost + last_leg};
            } else {
                ceiling_ = smaller(ceiling_, cost + last_leg);
            }
        });
    }

    std::array<aim_point, most_aims> aims_{};
    std::size_t count_ = 0;
    number ceiling_ = 0;
    number excess_ = 0;
    ticks price_ = ticks_per_step;
};

}  // namespace lodestar::detail::exact
