#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/tiled.hpp>
#include <lodestar/lodestar.hpp>

#include <random>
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
    owner.path = owner.name = layer;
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
    REQUIRE(level_picture(map) == "nothing in it marks a wall; name a wall layer, class or property, or allow an open "
                                  "map. Its layers: 'Ground'. It has no classes. It has no properties");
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
        return level_picture(map, {.overhang = 0});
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
    tree.collision[0].properties["collides"] = "false";
    REQUIRE(level_picture(map, {.allow_open = true}) == "../..");
    tree.collision[0].properties.clear();
    map.layers[0].chunks[0].tiles[2] = {1};
    model::object& thing = add_level_object(map, "Things", model::shape::tile, {0, 64}, {64, 64});
    thing.tile = {2};
    thing.name = "player";
    REQUIRE(level_picture(map, {.allow_open = true}) == "../..");
    thing.properties["solid"] = "true";
    tree.collision[0].size = {2, 2};
    REQUIRE(level_picture(map) == "#./..");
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

TEST_CASE("the small levels that were misread have the walls that their authors meant") {
    const auto picture = [](const char* name, const ls::io::level_options& options = {}) {
        return level_picture(*ls::io::read_tiled(test::fixture("levels") / (std::string{name} + ".tmx")), options);
    };
    CHECK(picture("spawn-in-obstacle-layer") == "..#../...../.....");
    CHECK(picture("collides-false") == "..#../...../..#..");
    CHECK(picture("collides-false", {.wall_layers = {"walls"}}) == "..#../..#../..#..");
    CHECK(picture("overhead-layer", {.ignored_layers = {"above player"}}) == "...../...../.....");
    CHECK(picture("overhead-layer", {.ignored_layers = {"Roof"}}).starts_with("no layer is named 'Roof'"));
    CHECK(picture("overhang") == "..#../...../..#..");
    CHECK(picture("overhang", {.overhang = 0.01}) == "..#../..#../..#..");
    CHECK(picture("overhang", {.overhang = 0.6}) == "the overhang must be from 0 to 0.5");
    CHECK(picture("tile-render-size") == "...../...../..#..");
    CHECK(picture("shop-price") == "..#../...../..#..");
    for (const char* name : {"collidable", "objects-named-wall"}) CHECK(picture(name) == "..#../..#../..#..");
    for (const char* name : {"group-class", "no-in-group-name"}) CHECK(picture(name) == "#.#../..#../..#..");
    CHECK(picture("unused-solid-tile")
              .ends_with("'World'. It has no classes. Its properties: 'kein_durchgang', 'solid'"));
    CHECK(picture("unused-solid-tile", {.wall_properties = {"kein_durchgang"}}) == "..#../..#../..#..");
    CHECK(picture("wall-shadows", {.ignored_layers = {"Wall shadows"}}).starts_with("nothing in it marks"));
    CHECK(picture("group-class", {.guess_from_names = false}).starts_with("nothing in it marks"));
}

TEST_CASE("properties count by the wall word that they are built on") {
    const auto with = [](const char* layer, const char* name, const char* value) {
        model::map map = plain_level(1, 1);
        map.layers[0].path = layer;
        map.tilesets[0].tiles[0].properties[name] = value;
        return level_picture(map, {.allow_open = true});
    };
    for (const char* name : {"collidable", "ge_collide", "isSolid", "HAS_COLLISION", "blocksMovement", "not_walkable",
                             "physics.is_wall"}) {
        CAPTURE(name);
        CHECK((with("Ground", name, "true") == "#" && with("Walls", name, "false") == "."));
    }
    for (const char* name : {"isWalkable", "no_collision", "nonSolid", "passable"}) {
        CAPTURE(name);
        CHECK((with("Ground", name, "false") == "#" && with("Walls", name, "true") == "."));
    }
    for (const char* name : {"wall_height", "wallpaper", "blocks_light", "destroy_on_collision", "collision_mask",
                             "climb_wall", "boat_passable"}) {
        CAPTURE(name);
        CHECK((with("Ground", name, "1") == "." && with("Walls", name, "0") == "#"));
    }
    CHECK(with("Ground", "north_wall", "brick") == ".");
    CHECK((with("Ground", "NPCCollision", "true") == "#" && with("Walls", "NPCCollision", "false") == "#"));
    CHECK((with("Obstacles", "cost", "4") == "4" && with("Obstacles", "cost", "1") == "#"));
    CHECK(with("Not a wall", "note", "") == ".");
    CHECK(with("Items", "cost", "4") == ".");
}

TEST_CASE("an object is a wall, a marker, an item or terrain as its author meant") {
    const auto with = [](const char* layer, const char* name, const char* type, model::properties values = {},
                         double width = 32) {
        model::map map = plain_level(3, 1);
        model::object& thing = add_level_object(map, layer, model::shape::rectangle, {0, 0}, {width, 32});
        map.layers[1].objects.resize(2, thing);
        map.layers[1].objects[0] = {.name = name,
                                    .type = type,
                                    .position = {},
                                    .size = {width, 32},
                                    .points = {},
                                    .tile = {},
                                    .properties = std::move(values)};
        map.layers[1].objects[1].position.x = 64;
        return level_picture(map, {.allow_open = true});
    };
    CHECK(with("Walls", "", "") == "#.#");
    CHECK(with("Walls", "12", "") == "#.#");
    CHECK(with("Walls", "wall_kitchen", "") == "#.#");
    CHECK(with("Walls", "Bob", "") == "..#");
    CHECK(with("Walls", "player house", "") == "#.#");
    CHECK(with("Walls", "church", "", {}, 65) == "###");
    CHECK(with("Things", "", "Wall", {{"cost", "5"}}) == "#..");
    CHECK(with("Things", "ice sword", "", {{"cost", "5"}}) == "...");
    CHECK(with("Shop floor", "", "mud", {{"cost", "5"}}) == "5..");
    CHECK(with("Walls", "", "item") == "..#");
    CHECK(with("Walls", "door", "", {{"solid", "true"}}) == "#.#");
    CHECK(with("Walls", "", "", {{"solid", "false"}}) == "..#");
    CHECK(with("Things", "blocker", "") == "#..");
    CHECK(with("Things", "InvisibleWall_left 2", "") == "#..");
    CHECK(with("Things", "wall torch", "") == "...");
    CHECK(with("Things", "wall", "Wall", {{"collides", "false"}}) == "...");

    CHECK(with("Things", "sword", "", {{"cost", "free"}}) == "...");
    CHECK(with("Things", "", "Shop", {{"cost", "5"}}, 64) == "...");
    CHECK(with("Things", "", "", {{"cost", "5"}}) == "5..");
    CHECK(with("Things", "mud", "", {{"cost", "5"}}) == "5..");
    CHECK(with("Things", "Mirkwood", "", {{"cost", "5"}}, 64) == "55.");
    CHECK(with("Items", "caltrops", "", {{"move_cost", "5"}}) == "5..");
}

TEST_CASE("a level says which rule made each wall, and credits a guess only where nothing else did") {
    model::map map = plain_level(4, 1);
    map.layers[0].path = "Wall shadows";
    map.layers[0].chunks[0].tiles[3] = {0};
    add_level_object(map, "Things", model::shape::rectangle, {0, 0}, {32, 32}).properties["solid"] = "true";
    add_level_object(map, "Walls", model::shape::rectangle, {96, 0}, {32, 32}).name = "spawn";
    const auto level = ls::io::tiled_level::from_map(map, {.empty_is_wall = true});
    std::string said;
    for (const ls::io::wall_reason& each : level->wall_reasons())
        said += std::string{to_string(each.rule)} + " " + each.name + " " + std::to_string(each.cells) +
                (each.is_guess() ? "? " : ". ");
    CHECK(said == "layer name Wall shadows 2? property solid 1. layer name Walls 0? no tile  1. ");
    CHECK((level->wall_reason_at({0, 0})->name == "solid" && level->wall_reason_at({1, 0})->is_guess()));
    CHECK(level->wall_reason_at({4, 0}) == nullptr);
    CHECK((level->markers().size() == 1 && level->markers()[0] == "spawn"));
}

TEST_CASE("tiles are scaled and projected as Tiled draws them") {
    model::map map = plain_level(3, 2);
    map.layers[0].chunks[0].tiles[3] = {2};
    model::tile& wide = map.tilesets[0].tiles[1];
    wide.image_size = {96, 64};
    wide.collision.emplace_back().size = {96, 64};
    CHECK(level_picture(map) == "###/###");
    map.tilesets[0].drawn_at_grid_size = true;
    map.tilesets[0].tile_offset = {96, 0};
    CHECK(level_picture(map) == ".../.#.");

    map = plain_level(3, 3, "isometric");
    map.tile_width = 64;
    map.layers[0].chunks[0].tiles[4] = {2};
    map.tilesets[0].tile_size = {64, 128};
    map.tilesets[0].isometric_grid = {64, 32};
    map.tilesets[0].tiles[1].collision.emplace_back().size = {32, 32};
    CHECK(level_picture(map) == ".../.#./...");
}

TEST_CASE("no step crosses a wall however thin it is, and a sliver closes nothing") {
    std::mt19937 random{16};
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 1024) / 1024;
    };
    for (int round = 0; round < 400; ++round) {
        CAPTURE(round);
        model::map map = plain_level(
            8, 8,
            std::array{"orthogonal", "hexagonal", "staggered", "orthogonal"}[static_cast<std::size_t>(round % 4)]);
        map.hex_side_length = 16;
        // The wall runs right across the map, in every fourth round along the lines of the grid.
        const double left = round % 4 == 3 ? 64 + std::round(between(-2, 2)) : between(30, 200);
        const double lean = round % 4 == 3 ? 0 : between(-200, 200);
        const double thickness = round % 3 == 0 ? 0 : between(0, 4);
        add_level_object(map, "Walls", thickness == 0 ? model::shape::polyline : model::shape::polygon, {left, -50}, {})
            .points = {{0, 0}, {lean, 400}, {lean + thickness, 400}, {thickness, 0}};
        const auto level = ls::io::tiled_level::from_map(map, {.overhang = between(0, 0.5)});
        const auto judge = [&](const auto& world) {
            const auto is_left = [&](auto node) {
                const ls::point at = level->centre_of(node);
                return at.x < left + lean * (at.y + 50) / 400;
            };
            for (ls::node_id index = 0; index < world.node_count(); ++index) {
                const auto from = world.node_at(index);
                if (world.is_open(from))
                    world.neighbors(from, [&](auto to, ls::ticks) { REQUIRE(is_left(from) == is_left(to)); });
            }
        };
        level->is_hexagonal() ? judge(level->hexes) : judge(level->squares);
        if (round % 4 == 3) CHECK(level->wall_reasons()[0].cells <= 16);
    }
    model::map map = plain_level(4, 3);
    for (const double y : {32, 64})
        add_level_object(map, "Walls", model::shape::polyline, {0, y}, {}).points = {{0, 0}, {128, 0}};
    CHECK(level_picture(map) == "####/..../####");
    map = plain_level(4, 3);
    add_level_object(map, "Walls", model::shape::rectangle, {28, 28}, {40, 40});
    CHECK(level_picture(map) == "..../.#../....");
    add_level_object(map, "Walls", model::shape::rectangle, {64, 32}, {2, 32});
    CHECK(level_picture(map) == "..../.#../....");
    add_level_object(map, "Walls", model::shape::rectangle, {95.5, 0}, {3, 96});
    CHECK(level_picture(map) == "...#/.#.#/...#");
}

TEST_CASE("a level that spans too much is refused") {
    model::map map = plain_level(1, 1);
    map.infinite = true;
    map.layers[0].chunks.push_back({{20000, 20000}, 1, 1, {{1}}});
    REQUIRE(level_picture(map).starts_with("the map must span"));
}
