// From a level's raw triangles to lines for units of any size, round a crate, and up a ladder.
#include <lodestar/recast/navmesh.hpp>

#include <cstdio>
#include <vector>

namespace ls = lodestar;

struct vec3 {
    float x, y, z;  // y is up
};

int main() {
    const std::vector<vec3> vertices{
        {0, 0, 0},  {0, 0, 12}, {20, 0, 12}, {20, 0, 0},  // a yard,
        {2, 0, 0},  {2, 0, 3},  {8, 3, 3},   {8, 3, 0},   // a ramp,
        {18, 3, 3}, {18, 3, 0},                           // and a bridge, 3 wide
    };
    const std::vector<int> corners{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 7, 6, 8, 7, 8, 9};

    // Recast finds the ground. The radius comes with each query, so one mesh serves every unit.
    ls::navmesh mesh = ls::recast::from_level(vertices, corners, {.agent_height = 1.8, .agent_climb = 0.4});
    if (mesh.error()) return std::puts(mesh.error().message()), 1;

    const auto walk = [&](const char* who, double radius) {
        const auto line = ls::find_path(mesh, vec3{15, 0, 8}, vec3{15, 3, 1.5}, {.radius = radius});
        if (!line) return static_cast<void>(std::printf("%s: %s\n", who, ls::to_string(line.status())));
        const auto end = line.position(line.size() - 1).as<vec3>();
        std::printf("%s: %.0f m and %zu links, to a height of %.0f\n", who, line.cost(), line.links().size(),
                    static_cast<double>(end.y));
    };
    walk("a soldier", 0.4);
    walk("a cart", 1.6);

    // A crate on the bridge leaves the ground below it clear.
    const auto crate = mesh.add_obstacle({{10, -1}, {11, -1}, {11, 4}, {10, 4}}, 2.5, 4);
    walk("with a crate", 0.4);
    mesh.add_link(vec3{17, 0, 4}, vec3{17, 3, 2}, {.cost = 5});
    walk("with a ladder", 0.4);
    return mesh.remove_obstacle(crate) ? 1 : 0;
}
