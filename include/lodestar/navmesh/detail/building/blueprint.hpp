// What every source of a mesh is reduced to: directed boundaries on flat sheets, and the heights of those sheets.
#pragma once

#include <lodestar/core/error.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/navmesh/detail/geometry/frame.hpp>
#include <lodestar/navmesh/detail/plan/height_surface.hpp>
#include <lodestar/search/prices.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// An area is a kind of ground and its cost for each unit of length.
struct area {
    terrain_kind kind;
    ticks cost = ticks_per_step;

    friend bool operator==(const area&, const area&) = default;
};

/// One side of a piece of ground, which lies to its left. The boundaries of each area on a sheet form closed loops, so
/// a border between two areas is two boundaries that run opposite ways. They may touch, overlap and cross.
struct boundary {
    enum class role : std::uint8_t {
        open,              ///< It can be crossed wherever there is ground on both sides.
        wall,              ///< It cannot be crossed, even if there is ground on both sides.
        seam,              ///< It leads onto the sheet `partner`, which has the same boundary the other way.
        obstacle,          ///< The ground to its left is closed. Its `area` is the number of the obstacle.
        partial_obstacle,  ///< The same, but only where the ground is at the obstacle's height.
    };

    /// A boundary with this area encloses nothing. It is a wall with no thickness, or an open contour.
    static constexpr std::uint32_t no_area = ~std::uint32_t{0};

    site from;
    site to;
    std::uint32_t area = 0;
    std::uint16_t sheet = 0;
    std::uint16_t partner = 0;
    boundary::role role = role::open;
};

inline constexpr std::size_t max_sheets = 1024;
inline constexpr std::size_t max_boundaries = 1 << 24;

/// A sheet is ground that does not overlap itself in plan view. A flat mesh has one, and a bridge calls for a second.
struct blueprint {
    exact::frame frame;
    plane ground = plane::unnamed;
    std::size_t sheets = 1;
    vector<area> areas;
    vector<boundary> boundaries;
    height_surface heights;

    error fault;
    std::size_t faulty_polygon = unlimited;  ///< It is `unlimited` if the fault is not that of one polygon.
};

}  // namespace lodestar::detail::exact
