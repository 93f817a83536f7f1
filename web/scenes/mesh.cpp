// The mesh scene's WebAssembly half: a floor with obstacles carved out of it, and one line across it.
#include "bridge.hpp"

#include <lodestar/navmesh.hpp>

#include <map>
#include <optional>
#include <utility>

namespace {

struct mesh_scene {
    ls::navmesh mesh;
    std::map<int, ls::obstacle_handle> obstacles{};
    ls::mesh_path line{};
};

std::optional<mesh_scene> hall;
std::vector<ls::point> next_outline;

}  // namespace

/// Adds a corner to the outline that the next `mesh_open` or `mesh_add_obstacle` uses up.
SCENE_EXPORT void mesh_corner(double x, double y) { next_outline.push_back({x, y}); }

SCENE_EXPORT void mesh_open() {
    hall = mesh_scene{ls::navmesh::from_outlines({{.outline = std::exchange(next_outline, {})}})};
}

SCENE_EXPORT const char* mesh_add_obstacle(int number) {
    const auto obstacle = hall->mesh.add_obstacle(std::exchange(next_outline, {}));
    hall->obstacles[number] = obstacle;
    return message_of(obstacle.error());
}

SCENE_EXPORT void mesh_remove_obstacle(int number) { hall->mesh.remove_obstacle(hall->obstacles[number]); }

/// Returns the name of the status.
SCENE_EXPORT const char* mesh_find(double from_x, double from_y, double to_x, double to_y, double radius) {
    hall->line = ls::find_path(hall->mesh, ls::point{from_x, from_y}, ls::point{to_x, to_y}, {.radius = radius});
    return ls::to_string(hall->line.status());
}

SCENE_EXPORT double mesh_cost() { return hall->line.cost(); }

SCENE_EXPORT const double* mesh_line() {
    table points;
    for (const ls::point at : hall->line) points.add({at.x, at.y});
    return points.data();
}

/// Each row has a triangle's three corners.
SCENE_EXPORT const double* mesh_triangles() {
    table triangles;
    hall->mesh.each_triangle([&](const auto& corners, auto /*kind*/) {
        for (const auto& corner : corners) triangles.add({corner.x, corner.y});
    });
    return triangles.data();
}

/// Each row has the two ends of a piece of wall.
SCENE_EXPORT const double* mesh_walls() {
    table walls;
    hall->mesh.each_wall([&](const auto& from, const auto& to) { walls.add({from.x, from.y, to.x, to.y}); });
    return walls.data();
}
