// What every source has to pass before it is built: valid coordinates, kinds and options.
#pragma once

#include <lodestar/navmesh/detail/building/blueprint.hpp>
#include <lodestar/navmesh/mesh_point.hpp>
#include <lodestar/navmesh/sources.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// A source may have this many corners, which leaves room to number the edges that are made from them.
inline constexpr std::size_t max_source_corners = std::size_t{1} << 28;

/// Snapping alone can move a vertex this far from an edge that it was on.
inline constexpr number snapping_error = 2;

/// These are in lattice units.
struct tolerances {
    number weld;
    number rounding;  ///< That of a `float`, or `weld` if it is less.
    number climb;
};

inline blueprint faulty_blueprint(error fault, std::size_t polygon = unlimited) {
    blueprint made;
    made.fault = fault;
    made.faulty_polygon = polygon;
    return made;
}

inline error options_fault(const navmesh_options& options, std::size_t polygons) {
    for (const double distance : {options.weld.value_or(0), options.climb}) {
        if (is_nan(distance) || distance < 0) return errc::bad_weld_or_climb;
    }
    if (options.weld.value_or(0) > max_mesh_size) return errc::bad_weld_or_climb;
    if (!options.kinds.empty() && options.kinds.size() != polygons) return errc::wrong_kind_count;
    return polygons == 0 ? errc::no_polygons : errc::none;
}

/// Returns the number of the area of a kind, which is added if it is new.
inline std::uint32_t area_of_kind(vector<area>& areas, terrain_kind kind) {
    std::uint32_t index = 0;
    while (index < areas.size() && areas[index].kind != kind) ++index;
    if (index == areas.size()) areas.push_back({kind});
    return index;
}

/// Gathers the bounds of a source, and chooses its lattice.
class source_bounds {
public:
    explicit source_bounds(plane ground) : ground_(ground) {}

    double height(const mesh_point& at) const { return at.has_z ? height_of(at, ground_) : 0; }

    error add(const mesh_point& at) {
        if (const error fault = position_error(at, ground_)) return fault;
        const point flat = in_plan(at, ground_);
        const std::array<double, 3> coordinates{flat.x, flat.y, height(at)};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low_[axis] = smaller(low_[axis], coordinates[axis]);
            high_[axis] = larger(high_[axis], coordinates[axis]);
            if (furthest(axis) > max_mesh_coordinate || high_[axis] - low_[axis] > max_mesh_size)
                return errc::out_of_range;
        }
        return {};
    }

    /// Returns a blueprint with no ground yet.
    blueprint blank() const {
        blueprint made;
        made.frame = frame::round({low_[0], low_[1]}, {high_[0], high_[1]}, furthest(2));
        made.ground = ground_;
        return made;
    }

    /// A `float` is coarser far from the origin, but a mesh out there may well be made of doubles, so there is a limit.
    tolerances tolerances_in(const frame& lattice, const navmesh_options& options) const {
        const number coarsest = lattice.units(larger(furthest(0), larger(furthest(1), furthest(2))) * 0x1p-23);
        const number rounding = larger<number>(64, smaller<number>(coarsest, 1024));
        const number asked = options.weld ? lattice.units(*options.weld) : rounding;
        const number weld = larger(snapping_error, smaller<number>(asked, mesh_extent));
        return {weld, smaller(weld, rounding),
                smaller(lattice.units(smaller(options.climb, max_mesh_size)), number{1} << 52)};
    }

private:
    double furthest(std::size_t axis) const { return larger(-low_[axis], high_[axis]); }

    plane ground_;
    std::array<double, 3> low_{max_mesh_coordinate, max_mesh_coordinate, max_mesh_coordinate};
    std::array<double, 3> high_{-max_mesh_coordinate, -max_mesh_coordinate, -max_mesh_coordinate};
};

}  // namespace lodestar::detail::exact
