// What a navigation mesh is made from: outlines with holes, and the options for an engine's own polygons.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/search/prices.hpp>

#include <optional>
#include <type_traits>
#include <vector>

namespace lodestar {

/// A region is the ground inside an outline, less its holes. Each may wind either way, and may cross itself.
struct mesh_region {
    std::vector<point> outline;
    std::vector<std::vector<point>> holes{};
    terrain_kind kind{};
};

/// A vector of kinds, to which any container of integers or enumerators converts.
struct kind_list : std::vector<terrain_kind> {
    using std::vector<terrain_kind>::vector;

    template <class Labels>
    requires std::is_convertible_v<decltype(*std::begin(std::declval<const Labels&>())), terrain_kind>
    kind_list(const Labels& labels) : std::vector<terrain_kind>(std::begin(labels), std::end(labels)) {}
};

/// These options say how geometry is turned into a mesh.
struct navmesh_options {
    /// Says which coordinates lie along the ground. Vertices whose `z` is not 0 need it.
    plane ground = plane::unnamed;

    /// Holds the kind of each triangle, polygon or region. If it is empty, regions keep theirs and the rest are 0.
    kind_list kinds{};

    /// Edges that are this near to each other are joined. By default it is a little over the rounding of a `float`.
    std::optional<double> weld{};

    /// Edges that meet in plan view are joined across a step of up to this height.
    double climb = 0;
};

}  // namespace lodestar
