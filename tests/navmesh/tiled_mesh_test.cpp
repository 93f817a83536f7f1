#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/tiled/navmesh.hpp>

#include <cmath>
#include <numbers>

namespace {

/// A map of 4 x 4 tiles of 32 pixels. Tile 2 is solid in its top left quarter.
ls::io::result<ls::io::tiled_navmesh> shaped_level(const std::string& layers, const ls::io::level_options& options = {},
                                                   const std::string& orientation = "'orthogonal'") {
    const auto map = ls::io::parse_tiled(
        "<map width='4' height='4' tilewidth='32' tileheight='32' orientation=" + orientation +
        "><tileset firstgid='1' name='t' tilewidth='32' tileheight='32' tilecount='2'><tile id='1'><objectgroup>"
        "<object width='16' height='16'/></objectgroup></tile></tileset>" +
        layers + "</map>");
    REQUIRE(map);
    return ls::io::tiled_navmesh::from_map(*map, options);
}

std::string shaped_tiles(const std::string& sixth, const std::string& attributes = "name='Ground'") {
    return "<layer width='4' height='4' " + attributes + "><data encoding='csv'>0,0,0,0,0," + sixth +
           ",0,0,0,0,0,0,0,0,0,0</data></layer>";
}

std::string shaped_walls(const std::string& objects) {
    return "<objectgroup name='Walls'>" + objects + "</objectgroup>";
}

double shaped_area(const ls::io::result<ls::io::tiled_navmesh>& level) {
    INFO(level.error().message());
    REQUIRE(level);
    double area = 0;
    level->mesh.each_triangle([&](const std::array<ls::mesh_point, 3>& at, ls::terrain_kind) {
        area += std::abs((at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x)) / 2;
    });
    return area;
}

}  // namespace

TEST_CASE("a Tiled level's mesh is in pixels, with its walls, costs and objects") {
    const auto keep = ls::io::read_tiled_navmesh(test::fixture("levels/keep.tmx"));
    REQUIRE(keep);
    CHECK(shaped_area(keep) == 22 * 16 * 16);
    CHECK(ls::find_path(keep->mesh, {34, 40}, {38, 40}).cost() == Approx(16));
    CHECK(ls::find_path(keep->mesh, *keep->level.object("spawn"), *keep->level.object("goal"), {.radius = 6}));
    CHECK(ls::io::read_tiled_navmesh(test::fixture("levels/unmarked.tmx"))
              .error()
              .cause.starts_with("nothing in it marks"));
}

TEST_CASE("a tile's collision shape is flipped with it in a mesh") {
    const auto [number, solid] = GENERATE(table<std::string, ls::point>({{"2", {40, 40}},
                                                                         {"2147483650", {56, 40}},
                                                                         {"1073741826", {40, 56}},
                                                                         {"2684354562", {56, 40}},
                                                                         {"3221225474", {56, 56}}}));
    const auto level = shaped_level(shaped_tiles(number));
    CHECK(shaped_area(level) == 128 * 128 - 16 * 16);
    CHECK_FALSE(ls::ground_at(level->mesh, solid));
}

TEST_CASE("Tiled's objects are cut from a mesh as they are drawn") {
    const auto cut = [](const std::string& objects) {
        return 128 * 128 - shaped_area(shaped_level(shaped_walls(objects)));
    };
    CHECK(cut("<object x='50' y='20' width='40' height='10' rotation='30'/>") == Approx(400).margin(0.1));
    CHECK(cut("<object x='20' y='20' width='60' height='40'><ellipse/></object>") ==
          Approx(600 * std::numbers::pi).epsilon(0.015));
    CHECK(cut("<object x='10' y='10'><polygon points='0,0 30,0 0,20'/></object>") == 300);
    CHECK(cut("<object x='-50' y='-50' width='60' height='60'/><object x='5' y='5' width='10' height='10'/>") == 175);
    CHECK(cut("<object gid='2' x='0' y='64' width='64' height='64'/>") == 32 * 32);
    CHECK(cut("<object name='player' x='9' y='9' width='9' height='9'/><object x='1e9' width='9' height='9'/>") == 0);

    const auto fence = shaped_level(shaped_walls("<object x='64' y='0'><polyline points='0,0 9,60 0,128'/></object>"));
    CHECK(ls::find_path(fence->mesh, {9, 9}, {120, 9}).status() == ls::status::unreachable);
}

TEST_CASE("a mesh follows the options for a Tiled level") {
    const std::string shifted = shaped_tiles("1", "name='Walls' offsetx='5'");
    CHECK(ls::ground_at(shaped_level(shifted)->mesh, {36, 40}));
    CHECK_FALSE(ls::ground_at(shaped_level(shifted)->mesh, {68, 40}));
    CHECK(shaped_area(shaped_level(shifted + shaped_tiles("2"), {.ignored_layers = {"Walls"}})) == 128 * 128 - 16 * 16);
    CHECK(shaped_area(shaped_level(shaped_tiles("2"), {.collision_shapes = false, .empty_is_wall = true})) == 32 * 32);

    // Mud adds no ground beyond the map, and does not cover a wall below it.
    const auto muddy = shaped_level(
        shaped_tiles("2") + "<objectgroup name='Mud'><object x='-99' y='-99' width='163' height='400'/></objectgroup>",
        {.layer_costs = {{"Mud", 3}}});
    CHECK(shaped_area(muddy) == 128 * 128 - 16 * 16);
    CHECK(ls::find_path(muddy->mesh, {54, 100}, {74, 100}).cost() == Approx(40));
}

TEST_CASE("a mesh covers the tiles of every orientation") {
    const auto [orientation, tile_area] = GENERATE(
        table<std::string, double>({{"'isometric'", 512},
                                    {"'staggered' staggeraxis='y' staggerindex='odd'", 512},
                                    {"'hexagonal' hexsidelength='16' staggeraxis='x' staggerindex='even'", 768}}));
    const auto level = shaped_level(shaped_tiles("1", "name='Walls'"), {}, orientation);
    CHECK(shaped_area(level) == 15 * tile_area);
    const auto& layout = level->level.layout();
    CHECK_FALSE(ls::ground_at(level->mesh, layout.pixel_of({1, 1})));
    CHECK(ls::find_path(level->mesh, layout.pixel_of({0, 0}), layout.pixel_of({3, 3})));
}
