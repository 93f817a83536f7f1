// Everything a query of a navigation mesh can be asked besides its two ends.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/search/prices.hpp>

#include <cstddef>
#include <optional>

namespace lodestar {

/// All the options combine. Name them in this order, as in `{.radius = 0.4, .snap_within = 1}`.
struct mesh_options {
    /// The line keeps this far from every wall. An end that is nearer to one regains this distance at once.
    double radius = 0;

    /// These replace the cost of ground by kind, and multiply the cost of links. `wall` forbids a kind.
    price_list prices{};

    /// If every path costs more than this, the status is `cost_limit`.
    std::optional<double> max_cost{};

    /// The search gives up with `status::work_limit` after this much work in all.
    std::optional<std::size_t> max_work{};

    /// This is asked about every thousand units of work, and true gives `status::cancelled`.
    callback<bool()> cancel{};

    /// Moves an end that is off the mesh by up to this distance: a start to the nearest ground, and a goal to the
    /// nearest that the unit can reach.
    double snap_within = 0;

    /// A path to a goal that is off the mesh or cut off ends as near as it can, as `partial`. At a limit it is the best
    /// so far.
    bool closest = false;

    /// False accepts a line that is a little longer, which is found sooner.
    bool shortest = true;
};

namespace detail {

inline error options_error(const mesh_options& options) {
    if (cost_error(options.radius) != errc::none || cost_error(options.snap_within) != errc::none)
        return errc::bad_radius;
    if (options.max_cost && (is_nan(*options.max_cost) || *options.max_cost < 0)) return errc::bad_limit;
    return options.prices.error();
}

}  // namespace detail
}  // namespace lodestar
