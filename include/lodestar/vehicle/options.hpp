// What a vehicle is like, what its manoeuvres cost, and the limits of a search for it.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>

#include <cstddef>
#include <optional>

namespace lodestar {

/// Lengths and costs are in cells, or in world units if the call is given a space. Name the options in this order.
struct vehicle_options {
    /// The pose follows no tighter circle than this, which may be up to a million cells. With 0, the vehicle drives
    /// straight and turns on the spot.
    double turning_radius = 0;

    /// The body is a rectangle of this size, centred on the pose, with its length along the heading.
    double length = 0;
    double width = 0;

    /// Whether the vehicle may drive backwards.
    bool reverses = false;

    /// The corners of a convex body, in either order, in place of `length` and `width`. The pose is at (0, 0) and heads
    /// along x; y is the side that a turn from x towards y leads to.
    detail::vector<point> footprint{};

    /// Driving backwards costs this many times as much as driving forwards. It is at least 1.
    double reverse_cost = 2;

    /// This is added for each change between forwards and backwards.
    double gear_change_cost = 0;

    /// The cost of turning on the spot by one radian. By default it is the distance that the furthest corner moves.
    std::optional<double> spin_cost{};

    /// The heuristic is multiplied by this. Less gives slightly cheaper paths, after a much longer search.
    double weight = 1.15;

    /// If no path is found that costs this or less, the status is `cost_limit`.
    std::optional<double> max_cost{};

    /// The search gives up with `status::work_limit` after this much work in all.
    std::optional<std::size_t> max_work{};

    /// This is asked about every thousand units of work, and true gives `status::cancelled`.
    callback<bool()> cancel{};
};

}  // namespace lodestar
