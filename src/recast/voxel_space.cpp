#include "voxel_space.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lodestar::recast::detail {
namespace {

using lodestar::detail::is_finite;

/// Recast keeps a span's height in 13 bits, and its headroom and its distance from a wall in 8.
constexpr double max_layers = 8000;
constexpr double max_headroom = 255;
constexpr double max_erosion = 127;

/// A `float` holds the corners of triangles that are this many voxels across to a sixteenth of a voxel.
constexpr double max_side = 1 << 20;

/// By default voxels grow to keep a level within this many columns, which take Recast some seconds.
constexpr double usual_columns = 16e6;

/// These turn the level rather than mirror it, so that a triangle still faces the same way.
mesh_point y_up(const mesh_point& at, plane ground) { return ground == plane::xz ? at : mesh_point{at.x, at.z, -at.y}; }
mesh_point turned_back(const mesh_point& at, plane ground) {
    return ground == plane::xz ? at : mesh_point{at.x, -at.z, at.y};
}

bool is_length(double value) { return is_finite(value) && value >= 0; }
bool is_size(double value) { return is_finite(value) && value > 0; }

error check_options(const level_options& options, std::size_t corners) {
    if (options.ground == plane::unnamed) return errc::no_ground_plane;
    if (!is_size(options.agent_height) || !is_length(options.agent_climb) || !is_length(options.agent_slope) ||
        options.agent_slope >= 90)
        return errc::bad_agent;
    if (!is_length(options.erosion)) return errc::bad_radius;
    if (!is_size(options.cell_size.value_or(1)) || !is_size(options.cell_height.value_or(1)))
        return errc::bad_cell_size;
    if (corners % 3 != 0) return errc::bad_index;
    if (!options.kinds.empty() && options.kinds.size() != corners / 3) return errc::wrong_kind_count;
    return corners == 0 ? errc::no_walkable_ground : errc::none;
}

double default_cell_size(const level_options& options, double area) {
    // Recast takes ground for a ledge if it rises by more than a climb across two cells.
    const double rise = 3 * std::tan(options.agent_slope * std::numbers::pi / 180);
    const double finest = options.agent_height / 48;
    const double climbable = rise > 0 ? std::max(options.agent_climb / rise, finest) : options.agent_height;
    const double wanted = std::max(options.agent_height / 16, std::sqrt(area / usual_columns));
    return std::min({wanted, options.agent_height / 4, climbable});
}

}  // namespace

mesh_point voxel_space::from_level(const mesh_point& at) const {
    const mesh_point up = y_up(at, ground);
    return {(up.x - origin.x) / cell_size, (up.y - origin.y) / cell_size, (up.z - origin.z) / cell_size};
}

mesh_point voxel_space::to_level(const mesh_point& at) const {
    return turned_back({origin.x + at.x * cell_size, origin.y + at.y * cell_size, origin.z + at.z * cell_size}, ground);
}

std::optional<voxel_space> plan_voxels(std::span<const mesh_point> vertices, std::span<const int> corners,
                                       const level_options& options, surface& out) {
    const auto refuse = [&](error cause, std::size_t triangle = unlimited) {
        out.error = cause;
        out.error_polygon = triangle;
        return std::nullopt;
    };
    if (const error fault = check_options(options, corners.size())) return refuse(fault);

    mesh_point low;
    mesh_point high;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (corners[i] < 0 || static_cast<std::size_t>(corners[i]) >= vertices.size())
            return refuse(errc::bad_index, i / 3);
        if (!options.kinds.empty() && !options.kinds[i / 3].is_valid()) return refuse(errc::bad_kind, i / 3);
        const mesh_point at = y_up(vertices[static_cast<std::size_t>(corners[i])], options.ground);
        if (!is_finite(at.x) || !is_finite(at.y) || !is_finite(at.z)) return refuse(errc::bad_position, i / 3);
        if (i == 0) low = high = at;
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }
    const mesh_point size{high.x - low.x, high.y - low.y, high.z - low.z};
    if (!is_finite(size.x) || !is_finite(size.y) || !is_finite(size.z)) return refuse(errc::too_many_voxels);

    const double cell = options.cell_size.value_or(default_cell_size(options, size.x * size.z));
    const double needed = std::min(size.y / (max_layers - 1), options.agent_height / 4);
    const double layer = options.cell_height.value_or(
        std::max({std::min(cell / 2, options.agent_height / 8), needed, options.agent_height / (max_headroom - 1)}));

    // Recast takes the outermost cells for a ledge, so the level gets a margin of one.
    const double width = std::ceil(size.x / cell) + 2;
    const double depth = std::ceil(size.z / cell) + 2;
    const double height = std::ceil(options.agent_height / layer);
    const double erosion = std::ceil(options.erosion / cell);
    if (!(cell > 0 && layer > 0) || std::max(width, depth) > max_side ||
        width * depth > static_cast<double>(options.max_columns) || size.y / layer > max_layers ||
        height > max_headroom || erosion > max_erosion)
        return refuse(errc::too_many_voxels);

    // The lowest floor is put halfway up a voxel, where rounding cannot move it to another.
    return voxel_space{options.ground,
                       {low.x - cell, low.y - layer / 2, low.z - cell},
                       cell,
                       layer,
                       static_cast<int>(width),
                       static_cast<int>(depth),
                       static_cast<int>(height),
                       static_cast<int>(std::clamp(std::floor(options.agent_climb / layer + 1e-9), 1.0, max_layers)),
                       static_cast<int>(erosion)};
}

}  // namespace lodestar::recast::detail
