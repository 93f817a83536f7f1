// The heuristic of a search of a mesh, for a site and for a cone.
#pragma once

#include <lodestar/navmesh/detail/searching/clearance.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail::exact {

/// Returns the most that a disc can save on a way of two pieces, since it passes up to a radius from the bend. That
/// is the radius times the chord between the two headings, and what it has gained by setting out `aside`.
LODESTAR_INLINE inline number disc_saving(number radius, offset aside, offset first, number before, offset second,
                                          number after) {
    if (before == 0 || after == 0) return 3 * radius;
    // Up to a right angle, the chord is under one and a half times the sine.
    const number at_bend = dot(first, second) > 0
                               ? (magnitude(cross(first, second)) / before + 1) * (radius + radius / 2) / after
                               : 2 * radius;
    return at_bend + dot(first, aside) / before + 2 * clearance_tolerance;
}

/// It aims at a few sites: the goals, and the entrances of links that cost less than walking. More goals than that
/// become the circle round them, and more links a ceiling on the estimate.
class mesh_guide {
public:
    /// With no goals every estimate is 0. `excess` is the share, in 256ths, by which estimates are raised.
    void aim(const unit_ground& ground, const buffer<body_spot>& goals, number radius, number excess) {
        const mesh_landmarks& landmarks = ground.plan.landmarks();
        price_ = ground.cheapest();
        radius_ = radius;
        // The long lines of a huge mesh have many more chances to go the wrong way.
        excess_ = landmarks.is_huge() ? excess / 2 : excess;
        count_ = 0;
        ceiling_ = goals.empty() ? 0 : unreached<number> / 4;
        has_landmarks_ = !landmarks.empty() && goals.size() <= most_aims / 2 && ground.plan.links().size() <= 64;
        if (goals.size() <= most_aims / 2) {
            for (const body_spot& each : goals) aims_[count_++] = {each.at, 0, span_of(ground, each.face, each.at)};
        } else {
            box bounds;
            for (const body_spot& each : goals) bounds.add(each.at);
            const number reach = length(bounds.high - bounds.low) / 2 + 2;
            aims_[count_++] = {between(bounds.low, bounds.high, 1, 2), -raised(priced(reach, price_)), {}};
        }
        if (count_ > 0 && !ground.plan.links().empty()) aim_at_links(ground);
    }

    /// The site is on the unit's circle round `vertex`, unless that is `no_node`.
    LODESTAR_INLINE number from(const floor_plan& plan, site at, node_id vertex = no_node) const {
        number least = ceiling_;
        for (std::size_t i = 0; i < count_; ++i) {
            number distance = length(aims_[i].at - at);
            if (has_landmarks_) distance = larger(distance, plan.landmarks().bound(vertex, aims_[i].span) - radius_);
            least = smaller(least, priced(raised(distance), price_) + aims_[i].rest);
        }
        return larger<number>(least, 0);
    }

    /// Returns a bound on the cost from `root` by way of an edge, which may be 0 where an aim is in line with it. A
    /// disc's centre sets out `aside` from the root. Landmarks would cost more here than they save, since a cone is
    /// never estimated lower than its root.
    LODESTAR_INLINE number through(site root, offset aside, site left, site right) const {
        number least = ceiling_;
        for (std::size_t i = 0; i < count_; ++i)
            least = smaller(least, priced(detour(root, aside, left, right, aims_[i].at), price_) + aims_[i].rest);
        return least;
    }

private:
    static constexpr std::size_t most_aims = 8;

    struct aim_point {
        site at;
        number rest;
        mesh_landmarks::span span;
    };

    LODESTAR_INLINE number raised(number estimate) const { return estimate + (estimate * excess_ >> 8); }

    LODESTAR_INLINE number detour(site root, offset aside, site left, site right, site goal) const {
        const bool is_left = cross(left - root, goal - root) > 0;
        if (!is_left && cross(right - root, goal - root) >= 0) return 0;
        const site end = is_left ? left : right;
        const offset edge = (is_left ? right : left) - end;
        const number before = length(end - root);
        const number after = length(goal - end);
        // The length of the detour is convex along the edge, so its slope at this end bounds the rest.
        const number gain = dot(edge, end - root);
        const number loss = dot(edge, goal - end);
        const number sag = product(gain, after) < product(loss, before) ? gain / before - loss / after - 2 : 0;
        const number whole = before + raised(after) + sag;
        return radius_ == 0 ? whole : whole - disc_saving(radius_, aside, end - root, before, goal - end, after);
    }

    mesh_landmarks::span span_of(const unit_ground& ground, node_id face, site at) const {
        return has_landmarks_ ? ground.plan.landmarks().span_of(ground.faces, face, at) : mesh_landmarks::span{};
    }

    void aim_at_links(const unit_ground& ground) {
        const mesh_links& links = ground.plan.links();
        const auto span_at = [&](place end) {
            return has_landmarks_ ? span_of(ground, ground.plan.lines().locate(end.sheet, end.at), end.at)
                                  : mesh_landmarks::span{};
        };
        const std::size_t first = count_;
        number last_leg = unreached<number> / 4;
        number cheapest_left_out = ceiling_;
        std::size_t count = count_;
        for (node_id link = 0; link < links.size(); ++link) {
            const number cost = links[link].serial == 0 ? -1 : ground.link_cost(link);
            if (cost < 0) continue;
            const auto& ends = links[link].ends;
            const std::array spans{span_at(ends[0]), span_at(ends[1])};
            const number apart = has_landmarks_ ? ground.plan.landmarks().widest_gap(spans[0], spans[1]) : 0;
            if (cost >= priced(larger(apart, length(ends[1].at - ends[0].at)), price_)) continue;
            for (std::size_t side = 0; side < (links[link].both_ways ? 2U : 1U); ++side) {
                last_leg = smaller(last_leg, from(ground.plan, ends[1 - side].at));
                if (count < most_aims) {
                    aims_[count++] = {ends[side].at, cost, spans[side]};
                } else {
                    cheapest_left_out = smaller(cheapest_left_out, cost);
                }
            }
        }
        for (std::size_t i = first; i < count; ++i) aims_[i].rest += last_leg;
        ceiling_ = smaller(ceiling_, cheapest_left_out + last_leg);
        count_ = count;
    }

    std::array<aim_point, most_aims> aims_{};
    std::size_t count_ = 0;
    number ceiling_ = 0;
    number radius_ = 0;
    number excess_ = 0;
    ticks price_ = ticks_per_step;
    bool has_landmarks_ = false;
};

}  // namespace lodestar::detail::exact
