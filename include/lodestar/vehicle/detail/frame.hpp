// Between the poses of a query, in cells or world units, and those of the search.
#pragma once

#include <lodestar/grid/world_space.hpp>
#include <lodestar/vehicle/detail/driver.hpp>
#include <lodestar/vehicle/path.hpp>

#include <cmath>
#include <cstdint>

namespace lodestar::detail::driving {

/// The space in which world units are cells.
inline constexpr world_space cell_space{.origin = {-0.5, -0.5}};

class query_frame {
public:
    world_space space;
    pose from;
    pose to;

    /// Returns what converts each axis of a vehicle's own frame to cells.
    point scale() const { return point{1, mirror()} * (1 / space.cell_size); }

    static error error_of(const pose& given) {
        if (position_error(given.position) || !is_finite(given.height)) return errc::bad_position;
        return position_error(given.heading) || given.heading == point{} ? errc::bad_heading : errc::none;
    }

    stance in_cells(const pose& given) const {
        const point turned = rotated(unit(given.heading), direction_of(-space.yaw));
        const point facing{turned.x, turned.y * mirror()};
        return {space.to_point(given.position), std::atan2(facing.y, facing.x), facing};
    }

    /// Adds poses along the legs, which must lead from `from` to `to`. Those two are given back as they came.
    void write(const buffer<leg>& legs, route<vehicle_pose>& out) const {
        double length = 0;
        int gear = 0;
        for (const leg& part : legs) {
            length += std::abs(part.move.distance);
            if (gear == 0) gear = part.move.gear();
        }
        const point yaw = direction_of(space.yaw);
        vehicle_pose next;
        double along = 0;
        for (const leg& part : legs) {
            const motion move = part.move;
            gear = move.gear(gear);
            next.reverses = gear < 0;
            next.curvature = move.distance == 0 ? 0 : move.turn / move.distance * scale().y;
            const double count = std::ceil(larger(std::abs(move.distance), std::abs(move.turn) * 10) * (1 + 1e-9));
            for (std::int64_t i = 0; i < static_cast<std::int64_t>(count); ++i) {
                const stance at = part.from.after(move * (static_cast<double>(i) / count));
                next.position = space.to_world(at.at);
                next.heading = rotated({at.facing.x, at.facing.y * mirror()}, yaw);
                next.height = from.height + (along > 0 ? (to.height - from.height) * along / length : 0);
                out.add(out.size() == 0 ? exactly(from, next) : next);
                along += std::abs(move.distance) / count;
            }
        }
        if (legs.empty() && exactly(from, next) != exactly(to, next)) out.add(exactly(from, next));
        out.add(exactly(to, next));
    }

private:
    double mirror() const { return space.flip_y ? -1 : 1; }

    /// A vector that is already of unit length keeps every digit.
    static point unit(point heading) {
        const double longer = larger(std::abs(heading.x), std::abs(heading.y));
        if (longer <= 1 && std::abs(norm(heading) - 1) < 1e-14) return heading;
        const point scaled{heading.x / longer, heading.y / longer};
        return scaled * (1 / norm(scaled));
    }

    static vehicle_pose exactly(const pose& end, vehicle_pose driven) {
        driven.position = end.position;
        driven.heading = unit(end.heading);
        driven.height = end.height;
        return driven;
    }
};

}  // namespace lodestar::detail::driving
