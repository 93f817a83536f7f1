// Says where an agent wishes to go next, and notices when it has arrived or lost its way.
#pragma once

#include <lodestar/crowd/detail/crowd_state.hpp>
#include <lodestar/crowd/detail/encounter.hpp>

#include <bit>
#include <cstdint>

namespace lodestar::detail::crowds {

template <class Ground>
class route_follower {
public:
    route_follower(const crowd_state& crowd, const Ground& ground, agent& own, const body& shown, errand& to_do,
                   number time)
        : crowd_(crowd), ground_(ground), own_(own), shown_(shown), to_do_(to_do), time_(time), radius_(shown.radius) {}

    void aim_at(node_id index) {
        if (time_ == 0) {
            const offset trip = way().points.back().where.at - own_.ground.at;
            own_.bearing =
                exact::magnitude(trip.x) >= exact::magnitude(trip.y) ? (trip.x > 0 ? 3 : 1) : (trip.y > 0 ? 2 : 0);
        }
        own_.next = index;
        own_.target = point_at(index).at;
        own_.rest =
            index < way().points.size()
                ? way().points[index].rest + (own_.has_spot ? length(own_.spot.at - way().points.back().where.at) : 0)
                : 0;
        own_.look_after = 0;
    }

    /// It is set by `wish`.
    number distance_left = 0;
    offset course{};

    offset wish() {
        if (own_.is_driven) {
            distance_left = most_length;
            course = direction_of(own_.driven_wish - site{}, rough_length(own_.driven_wish - site{}) + 1);
            return limited(own_.driven_wish - site{}, own_.speed);
        }
        if (own_.state != agent_state::moving) return way_home();
        own_.calm += static_cast<std::int32_t>(time_);
        if (way().is_broken) to_do_ = errand::find_route;
        if (own_.look_after <= 0 || own_.calm > second) look_along();
        offset to_target = own_.target - own_.ground.at;
        while (!is_last() && !is_at_link() && has_passed(to_target))
            aim_at(own_.next + 1), to_target = own_.target - own_.ground.at;
        const number distance = length(to_target);
        distance_left = distance + own_.rest;
        if (is_at_link() && (distance < radius_ || (distance < 2 * radius_ && own_.stalled > second / 2))) {
            own_.landing = point_at(own_.next + 1);
            if (ground_.refresh(own_.landing, way().revision)) own_.state = agent_state::on_link, own_.stalled = 0;
        }
        offset onward = to_target;
        if (const number spare = radius_ * tuning::course_radii - distance; spare > 0 && !is_last() && !is_at_link()) {
            node_id index = own_.next + 1;
            while (index + 1 < way().points.size() && rough_length(point_at(index).at - own_.target) < spare) ++index;
            const offset beyond = point_at(index).at - own_.target;
            onward = onward + stretched(direction_of(beyond, rough_length(beyond) + 1), spare);
        }
        course = direction_of(onward, rough_length(onward) + 1);
        return heading_for(to_target, distance, distance_left, own_.pace);
    }

    /// It tries each side in turn, for twice as long as the last.
    int hand() const {
        if (own_.stalled < second / 3) return 0;
        return std::bit_width(static_cast<std::uint64_t>(own_.stalled / (3 * second))) % 2 == 0 ? 1 : -1;
    }

    /// Is called once it has moved.
    void review(const encounter& met, bool is_pushed, number moved) {
        own_.look_after -= moved;
        if (own_.is_driven || own_.state == agent_state::on_link) return;
        if (own_.state != agent_state::moving) return review_rest(met, is_pushed);
        own_.stalled = static_cast<std::int32_t>(own_.pace == 0 ? 0 : own_.stalled + time_);
        if (distance_left < own_.least_left - radius_ / 4) own_.least_left = distance_left, own_.stalled = 0;
        const errand ending = way().is_partial ? errand::give_up : errand::arrive;
        // Those that are at rest reach about this far from the goal in the open, and this far in single file.
        const number resting_area = crowd_.groups[shown_.group].resting_area;
        const number blob = exact::root_of(resting_area) * 21 + radius_;
        const number file = resting_area * 3 / (radius_ / 256) + 4 * radius_;
        const bool is_there = distance_left <= radius_ / 16 ||
                              (distance_left < 2 * radius_ && own_.stalled > 2 * second) ||
                              (distance_left < 4 * radius_ && own_.stalled > 3 * second && met.is_beside_group);
        // It tries for longer to get round them before it takes its place at the end of a file.
        const number reach = own_.stalled > 6 * second ? file : blob * 5 / 4 + 3 * radius_;
        const bool has_joined =
            (met.is_behind_group || (met.is_behind_unable && way().is_partial)) &&
            (own_.stalled > 2 * second ? distance_left < reach : !own_.has_spot && distance_left < blob);
        const bool is_kept_from_spot = own_.has_spot && is_last() && own_.stalled > 6 * second;
        if (is_there || has_joined || is_kept_from_spot) to_do_ = ending;
        const number patience = (met.is_behind_fixed || met.is_behind_unable ? 13
                                 : met.is_behind_idle                        ? 60
                                                                             : 180) *
                                second;
        if (own_.stalled > patience) to_do_ = distance_left < 4 * radius_ ? ending : errand::give_up;
    }

private:
    const route& way() const { return crowd_.routes[own_.route]; }
    const footing& point_at(node_id index) const {
        return index < way().points.size() ? way().points[index].where : own_.spot;
    }
    bool is_last() const { return own_.next + 1 >= way().points.size() + own_.has_spot; }
    number width() const { return smaller(own_.room, radius_) * 31 / 32; }
    bool is_at_link() const {
        return own_.next + 1 < way().points.size() && way().points[own_.next + 1].link_cost >= 0;
    }

    /// A waypoint is passed once the agent is on it, or just beyond it. One that is stuck must also see the next.
    bool has_passed(offset to_target) const {
        const number distance = rough_length(to_target);
        return distance < radius_ / 2 + travelled(rough_length(shown_.velocity - site{}), time_) ||
               (distance < 2 * radius_ && dot(to_target, point_at(own_.next + 1).at - own_.target) < 0 &&
                (own_.stalled < 2 * second || ground_.price_line(own_.ground, point_at(own_.next + 1), width()) >= 0));
    }

    /// It slows down in time to stop at the end.
    offset heading_for(offset to_target, number distance, number left, number pace) const {
        if (distance == 0) return {};
        const number speed = smaller(pace, speed_to_cover(smaller(left, most_length), larger(own_.glide(), 2 * time_)));
        return stretched(direction_of(to_target, distance), speed);
    }

    /// Makes for a later waypoint if that is in sight and no more costly. If not even its own is in sight, it has been
    /// pushed off its route.
    void look_along() {
        own_.calm = 0;
        bool has_gained = false;
        for (int looks = 0; looks < 4 && !is_last() && !is_at_link(); ++looks, has_gained = true) {
            // The points of an arc are too close together to be worth a look each.
            node_id onward = own_.next + 1;
            while (onward + 1 < way().points.size() && way().points[onward + 1].link_cost < 0 &&
                   rough_length(point_at(onward).at - own_.target) < radius_ / 2)
                ++onward;
            const number straight = ground_.price_line(own_.ground, point_at(onward), width());
            if (straight < 0 || (ground_.is_uneven() && straight - straight / 64 > price_by_way_of(onward))) break;
            aim_at(onward);
        }
        const number distance = rough_length(own_.target - own_.ground.at);
        own_.look_after = is_last() ? larger(4 * radius_, distance / 2) : larger(radius_, distance / 4);
        if (!has_gained &&
            ground_.price_line(own_.ground, point_at(own_.next), own_.stalled > 2 * second ? width() : width() / 4) < 0)
            to_do_ = errand::find_route;
    }

    number price_by_way_of(node_id onward) const {
        footing corner = point_at(own_.next);
        if (!ground_.refresh(corner, way().revision)) return 0;
        const number first = ground_.price_line(own_.ground, corner, 0);
        return first < 0 ? unreached<number> : first + ground_.price_line(corner, point_at(onward), 0);
    }

    offset way_home() {
        const offset to_home = own_.target - own_.ground.at;
        if (!own_.is_returning) return {};
        distance_left = length(to_home);
        course = direction_of(to_home, distance_left + 1);
        return heading_for(to_home, distance_left, distance_left, own_.speed / 2);
    }

    /// An agent that has stepped aside goes back once it is left alone. One that its own group has moved, or that
    /// cannot get back, stays where it is. But one that has been carried off from its goal sets out for it again.
    void review_rest(const encounter& met, bool is_pushed) {
        const number away = rough_length(own_.target - own_.ground.at);
        const bool is_braking = own_.is_adrift && shown_.velocity != site{};
        own_.calm = is_pushed || is_braking ? 0 : static_cast<std::int32_t>(smaller(own_.calm + time_, second));
        own_.stalled = own_.is_returning ? own_.stalled + static_cast<std::int32_t>(time_) : 0;
        if (!own_.is_returning || away < own_.least_left - radius_ / 4) own_.least_left = away, own_.stalled = 0;
        own_.straying = static_cast<std::int32_t>(own_.is_returning
                                                      ? smaller(own_.straying + time_, 1000 * second)
                                                      : larger<number>(own_.straying - (is_pushed ? 0 : time_ / 4), 0));
        // The longer it has tried, the further from its place it will settle, so two whose places overlap do not push
        // each other off them for ever.
        const number leeway = radius_ * larger<number>(own_.straying - 8 * second, 0) / (8 * second);
        const bool is_settling = !own_.is_returning && own_.calm == second && away < radius_ / 4 + leeway;
        own_.is_adrift = met.is_in_heap || own_.stalled > 6 * second || (met.is_pushed_by_group && !own_.has_spot) ||
                         (own_.is_adrift && own_.calm < second);
        if (own_.is_adrift || is_settling) own_.target = own_.ground.at;
        if (own_.calm == second && own_.state == agent_state::arrived && shown_.group != no_node &&
            rough_length(own_.target - own_.arrived_at) > tuning::most_drift_radii * radius_)
            to_do_ = errand::start_over;
        const bool was_returning = own_.is_returning;
        own_.is_returning = own_.calm > second / 2 &&
                            rough_length(own_.target - own_.ground.at) > radius_ / (was_returning ? 32 : 4) + leeway;
        if (own_.is_returning && !was_returning) own_.straying += second;
    }

    const crowd_state& crowd_;
    const Ground& ground_;
    agent& own_;
    const body& shown_;
    errand& to_do_;
    number time_;
    number radius_;
};

}  // namespace lodestar::detail::crowds
