// The answer to a query of a navigation mesh.
#pragma once

#include <lodestar/core/handle.hpp>
#include <lodestar/navmesh/detail/searching/trail.hpp>
#include <lodestar/navmesh/mesh_point.hpp>
#include <lodestar/shape/polyline.hpp>

#include <cstddef>
#include <span>

namespace lodestar {

using obstacle_handle = handle<struct mesh_obstacle>;
using link_handle = handle<struct mesh_link>;

namespace detail {
struct mesh_access;
}

/// A path leaves the ground by a link at its point `index`, and lands at the next.
struct link_step {
    link_handle link;
    std::size_t index = 0;

    friend bool operator==(const link_step&, const link_step&) = default;
};

/// It is a line in plan view, with a height for each point. Two points coincide only at a step or an upright link.
class mesh_path : public polyline {
public:
    mesh_path() = default;
    LODESTAR_ASSIGNED_WHOLE(mesh_path)

    /// Returns the height of a point; `index` must be below `size()`.
    double height(std::size_t index) const {
        LODESTAR_ASSERT(index < size());
        return heights_[index];
    }

    /// Returns a point with its height, in the mesh's own coordinates.
    mesh_point position(std::size_t index) const { return detail::with_height((*this)[index], height(index), ground_); }

    /// Returns the links that it takes, in order.
    std::span<const link_step> links() const { return {links_.data(), empty() ? 0 : links_.size()}; }

private:
    friend detail::mesh_access;

    detail::buffer<double> heights_;
    detail::buffer<link_step> links_;
    detail::buffer<detail::exact::raised_site> bends_;  // Room to work in while it is written.
    detail::exact::trail trail_;
    detail::exact::frame frame_;
    plane ground_ = plane::unnamed;
};

}  // namespace lodestar
