// A small game written from the README: terrain, a large unit, and a map that changes.
#include <lodestar/lodestar.hpp>
#ifdef WITH_COMPONENTS
#include <lodestar/io/dimacs.hpp>
#include <lodestar/io/image.hpp>
#include <lodestar/io/movingai.hpp>
#include <lodestar/io/obj.hpp>
#include <lodestar/io/ros_map.hpp>
#include <lodestar/io/text_grid.hpp>
#include <lodestar/io/tiled.hpp>
#include <lodestar/recast/surface.hpp>
#endif

#include <cstdio>

namespace ls = lodestar;

int main() {
    ls::grid map{20, 10};
    for (int y = 0; y < 8; ++y) map.set_cost({6, y}, 9);  // a river, with a ford below it
    ls::pathfinder finder{map};
    ls::cell ogre{0, 0};
    const ls::cell camp{18, 0};

    int turns = 0;
    for (; ogre != camp; ++turns) {
        // The defenders build a wall, and leave a gap of one cell that the ogre cannot use.
        if (turns < 8 && turns != 2) map.set_blocked({12, turns}, true);
        const auto path = finder.find(ogre, camp, {.unit_size = 2});
        if (!path) return std::printf("stuck: %s\n", ls::to_string(path.status())), 1;
        ogre = path[1];
        if (ogre.x == 12 && ogre.y != 8) return 1;
    }
    std::printf("the ogre took %d turns\n", turns);
#ifdef WITH_COMPONENTS
    // The game is built without exceptions, and each of these fails by one inside the library.
    if (ls::io::parse_ros_yaml("a: b: c") || ls::io::parse_tiled("{]") || ls::io::parse_image("\xFF\xD8")) return 1;
    if (ls::io::read_tiled_level("absent.tmx") || !ls::io::parse_text_grid("0,1")) return 1;
    const auto floor = ls::io::parse_obj("v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3");
    if (ls::io::parse_obj("f 1 2 3") || ls::recast::walkable_surface(floor->vertices, floor->corners).error) return 1;
#endif
    return turns > 20 ? 0 : 1;
}
