#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/tiled.hpp>
#include <lodestar/lodestar.hpp>

#include <set>

namespace {

namespace model = ls::io::tiled;

/// One layer of tile 1, in tiles of 32 x 32.
model::map plain_level(int width, int height, const std::string& orientation = "orthogonal") {
    model::map map;
    map.orientation = orientation;
    map.width = width;
    map.height = height;
    map.tile_width = map.tile_height = 32;
    map.tilesets.emplace_back().tile_size = {32, 32};
    model::layer& ground = map.layers.emplace_back();
    ground.path = "Ground";
    ground.chunks.push_back({{0, 0}, width, height, {}});
    for (int i = 0; i < width * height; ++i) ground.chunks[0].tiles.push_back({1});
    return map;
}

model::object& add_level_object(model::map& map, const char* layer, model::shape shape, ls::point position,
                                ls::point size) {
    model::layer& owner = map.layers.emplace_back();
    owner.kind = model::layer_kind::objects;
    owner.path = layer;
    model::object& object = owner.objects.emplace_back();
    object.shape = shape;
    object.position = position;
    object.size = size;
    return object;
}

/// The level as rows of `#`, `.` and costs; or the cause of its refusal.
std::string level_picture(const model::map& map, const ls::io::level_options& options = {}) {
    const auto level = ls::io::tiled_level::from_map(map, options);
    if (!level) return level.error().cause;
    std::string rows;
    for (int i = 0; i < map.width * map.height; ++i) {
        const ls::cell node = level->node_of({i % map.width, i / map.width});
        if (i > 0 && i % map.width == 0) rows += '/';
        rows += level->squares.is_blocked(node)  ? '#'
                : level->squares.cost(node) == 1 ? '.'
                                                 : static_cast<char>('0' + level->squares.cost(node));
    }
    return rows;
}

}  // namespace

TEST_CASE("a level file becomes a search space in one call") {
    const auto level = ls::io::read_tiled_level(test::fixture("levels/keep.tmx"));
    REQUIRE(level);
    const auto path = ls::find_world_path(level->squares, *level, *level->object("spawn"), *level->object("goal"));
    REQUIRE((path.front() == ls::point{8, 8} && path.back() == ls::point{72, 8} && !level->object("absent")));
    REQUIRE(path.cost() == Approx(2 + 4 * std::sqrt(2.0)));
}

TEST_CASE("pitfall: flip bits are not part of a tile's id") {
    model::map map = plain_level(3, 3);
    map.tilesets[0].tiles[1].properties["Collides"] = "true";
    map.layers[0].chunks[0].tiles[1] = {2147483650};
    map.layers[0].chunks[0].tiles[4] = {1610612738};
    REQUIRE(ls::find_path(ls::io::tiled_level::from_map(map)->squares, {0, 0}, {2, 0}).cost() == 6);
    add_level_object(map, "Things", model::shape::tile, {0, 96}, {32, 32}).tile = {2147483650};
    REQUIRE(level_picture(map) == ".#./.#./#..");
}

TEST_CASE("walls and costs come from layers, properties, classes or a callback") {
    model::map map = plain_level(4, 1);
    map.layers[0].chunks[0].tiles = {{1}, {2}, {3}, {0}};
    REQUIRE(level_picture(map) ==
            "nothing in it marks a wall; name a wall layer, or allow an open map. Its layers: 'Ground'");
    REQUIRE(level_picture(map, {.allow_open = true}) == "....");
    REQUIRE(level_picture(map, {.empty_is_wall = true}) == "...#");
    REQUIRE(level_picture(map, {.wall_layers = {"GROUND"}}) == "###.");
    REQUIRE(level_picture(map, {.wall_layers = {"Grund"}}).starts_with("no layer is named 'Grund'"));
    REQUIRE(level_picture(map, {.layer_costs = {{"ground", 2}}}) == "222.");
    REQUIRE(level_picture(map, {.tile_cost = [](auto&, model::gid tile, auto) {
                              return tile.id() == 1 ? ls::wall : tile.id() - 1.0;
                          }}) == "#.2.");
    for (const char* name : {"COLLISION", "Level/walls_2", "CollisionLayer", "Wallpaper", "no collision"}) {
        map.layers[0].path = name;
        REQUIRE((level_picture(map) == "###.") == (name[0] == 'C' || name[0] == 'L'));
    }
    map.tilesets[0].tiles[0].type = "Water";
    map.tilesets[0].tiles[1].properties["walkable"] = "false";
    map.tilesets[0].tiles[2].properties["cost"] = "5";
    REQUIRE(level_picture(map, {.class_costs = {{"water", 3}}}) == "3#5.");
    map.tilesets[0].tiles[2].properties["cost"] = "dear";
    REQUIRE(level_picture(map).ends_with("property 'cost' is 'dear', not a cost from 0.01 to 10000"));
    map.orientation = "oblique";
    REQUIRE(level_picture(map).starts_with("orientation 'oblique' cannot be searched"));
}

TEST_CASE("objects block the cells that they overlap") {
    const auto with = [](model::shape shape, ls::point position, ls::point size, double rotation = 0) {
        model::map map = plain_level(4, 3);
        model::object& object = add_level_object(map, "Collisions", shape, position, size);
        object.rotation = rotation;
        object.points = {{0, 0}, {90, 0}, {0, 60}};
        return level_picture(map);
    };
    REQUIRE(with(model::shape::rectangle, {32, 32}, {64, 32}) == "..../.##./....");
    REQUIRE(with(model::shape::rectangle, {32, 32}, {64, 32}, 90) == "..../#.../#...");
    REQUIRE(with(model::shape::ellipse, {20, 20}, {56, 56}) == "###./###./###.");
    REQUIRE(with(model::shape::ellipse, {28, 28}, {40, 40}) == ".#../###./.#..");
    REQUIRE(with(model::shape::polygon, {1, 1}, {}) == "###./##../....");
    REQUIRE(with(model::shape::point, {40, 40}, {}) == "..../..../....");
}

TEST_CASE("the collision shape of a tall tile blocks where it is drawn, flips included") {
    model::map map = plain_level(2, 2);
    model::tile& tree = map.tilesets[0].tiles[1];
    tree.image_size = {64, 64};
    tree.collision.emplace_back().size = {20, 20};
    map.layers[0].chunks[0].tiles[2] = {2};
    REQUIRE(level_picture(map) == "#./..");
    map.layers[0].chunks[0].tiles[2] = {0xC0000002};
    REQUIRE(level_picture(map) == "../.#");
    REQUIRE(level_picture(map, {.collision_shapes = false, .allow_open = true}) == "../..");
}

TEST_CASE("isometric objects run along the grid's axes") {
    model::map map = plain_level(3, 2, "isometric");
    map.tile_width = 64;
    add_level_object(map, "Walls", model::shape::rectangle, {64, 0}, {32, 32}).name = "rock";
    REQUIRE(level_picture(map) == "..#/...");
    const auto level = ls::io::tiled_level::from_map(map);
    REQUIRE((level->centre_of({0, 0}) == ls::point{64, 16} && level->object("rock") == ls::point{128, 48}));
    REQUIRE(level->node_at({128, 48}) == ls::cell{2, 0});
}

TEST_CASE("staggered and hexagonal tiles have the neighbors and pixels that Tiled gives them") {
    for (int variant = 0; variant < 16; ++variant) {
        CAPTURE(variant);
        const bool hexagonal = (variant & 4) != 0;
        model::map map = plain_level(7, 7, hexagonal ? "hexagonal" : "staggered");
        map.stagger_x = (variant & 1) != 0;
        map.stagger_even = (variant & 2) != 0;
        map.infinite = variant >= 8;
        map.hex_side_length = 16;
        const ls::cell origin = map.layers[0].chunks[0].origin = map.infinite ? ls::cell{-5, -3} : ls::cell{};
        const auto level = ls::io::tiled_level::from_map(map, {.empty_is_wall = true, .moves = ls::moves::four});
        REQUIRE(level);
        const auto by_rows = [&](ls::cell c) { return map.stagger_x ? ls::cell{c.y, c.x} : c; };
        const auto judge = [&](const auto& world, ls::cell tile) {
            using node = ls::node_t<std::remove_cvref_t<decltype(world)>>;
            const ls::cell p = by_rows(tile);
            const int shift = ((p.y & 1) != 0) != map.stagger_even ? 1 : 0;
            std::set<std::pair<int, int>> expected{{shift - 1, -1}, {shift, -1}, {shift - 1, 1}, {shift, 1}};
            if (hexagonal) expected.insert({{-1, 0}, {1, 0}});
            std::erase_if(expected, [&](auto step) {
                const ls::cell other = by_rows(p + ls::cell{step.first, step.second}) - origin;
                return other.x < 0 || other.y < 0 || other.x > 6 || other.y > 6;
            });
            std::set<std::pair<int, int>> found;
            world.neighbors(level->node_of<node>(tile), [&](node to, ls::ticks) {
                const ls::cell step = by_rows(level->tile_of(to)) - p;
                found.insert({step.x, step.y});
            });
            REQUIRE((world.is_open(level->node_of<node>(tile)) && found == expected));
            const ls::cell pixel = by_rows({p.x * 32 + 16 + 16 * shift, p.y * (hexagonal ? 24 : 16) + 16});
            REQUIRE(level->centre_of(level->node_of<node>(tile)) == ls::centre_of(pixel));
            for (const ls::point corner : level->layout().outline())
                REQUIRE(level->layout().tile_at(ls::centre_of(pixel) + corner * 0.95) == tile);
        };
        for (int i = 0; i < 49; ++i)
            hexagonal ? judge(level->hexes, origin + ls::cell{i % 7, i / 7})
                      : judge(level->squares, origin + ls::cell{i % 7, i / 7});
    }
}

TEST_CASE("a level that spans too much is refused") {
    model::map map = plain_level(1, 1);
    map.infinite = true;
    map.layers[0].chunks.push_back({{20000, 20000}, 1, 1, {{1}}});
    REQUIRE(level_picture(map).starts_with("the map must span"));
}
