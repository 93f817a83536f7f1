// Plays stories of calls on indexes, meshes, lines, queues, crowds and fleets: with each allocation failing in turn,
// and with the object copied or moved before every call.
#include "support/unit_stories.hpp"

#include "stress.hpp"

#include <lodestar/navmesh.hpp>

// NOLINTBEGIN(bugprone-use-after-move): each story ends by using what was moved from
namespace stress {
namespace {

using test::ordeal;
using test::sighting;

/// Queries must be right whatever state the index is left in.
void index_story(ordeal& trial, int seed) {
    dice roll{seed};
    ls::grid map = ls::grid::from_function(72, 10, [&](ls::cell c) { return c.x % 71 == 0 || !roll.percent(10); });
    const ls::index_options options{.units = {{}, {.unit_size = 2}}, .build_later = seed % 2 == 0};
    std::unique_ptr<ls::map_index<>> index;
    trial.attempt([&] { index = std::make_unique<ls::map_index<>>(map, options); });
    const auto look = [&] {
        const ls::grid_path path = ls::find_path(*index, {0, 3}, {71, 7});
        REQUIRE(path.cost() == ls::find_path(map, {0, 3}, {71, 7}).cost());
        return sighting{path.cost()};
    };
    for (int round = 0; round < 2; ++round) {
        trial.edit(index, look, [&] { index->update(3000); });
        trial.edit(index, look, [&] { index->update(); });
        REQUIRE(!index->stale());
        auto finder = std::make_unique<ls::pathfinder<ls::map_index<>>>(*index);
        for (const bool shortest : {true, false}) {
            ls::grid_path path;
            trial.work(finder, [&] { finder->find({0, 3}, {71, 7}, path, {.shortest = shortest}); });
            const ls::grid_path best = ls::find_path(map, {0, 3}, {71, 7});
            REQUIRE((path.status() == best.status() && (!path || ls::is_walkable(map, path))));
            if (shortest) REQUIRE(path.cost() == best.cost());
            trial.note({path.cost()});
        }
        for (int left = 6; left > 0; --left) map.set_blocked({1 + roll.below(70), roll.below(10)}, roll.percent(50));
    }
    const auto heir = std::move(*index);
    index->update();
    REQUIRE((heir.has_map() && ls::find_path(*index, {0, 0}, {0, 1}).status() != ls::status::unreachable));
}

/// Two floors, of which the upper one is reached by a ramp.
ls::navmesh ramp_mesh() {
    const std::vector<ls::mesh_point> vertices{{0, 0, 0},  {16, 0, 0},  {16, 12, 0}, {0, 12, 0},
                                               {24, 0, 3}, {24, 12, 3}, {30, 6, 3}};
    return ls::navmesh::from_polygons(vertices, {{0, 1, 2, 3}, {1, 4, 5, 2}, {4, 6, 5}}, {.ground = ls::plane::xy});
}

ls::navmesh story_mesh(int seed) {
    if (seed % 3 == 0) return ramp_mesh();
    if (seed % 3 == 1) return ls::navmesh::from_grid(test::divided_room(seed));
    return ls::navmesh::from_outlines({{{{-1, -1}, {17, 0}, {16, 12}, {-1, 12}}, {{{5, 3}, {9, 4}, {6, 9}}}}});
}

/// The mesh must end as the very bytes of a twin that has always had memory.
void mesh_story(ordeal& trial, int seed) {
    std::unique_ptr<ls::navmesh> mesh;
    trial.attempt([&] { mesh = std::make_unique<ls::navmesh>(story_mesh(seed)); });
    ls::navmesh twin = story_mesh(seed);
    const auto cost_on = [](const auto& any) { return ls::find_path(any, {1, 1}, {15, 10}).cost(); };
    const auto look = [&] { return sighting{cost_on(*mesh), static_cast<double>(mesh->save().size())}; };
    const auto edit = [&](auto change) {
        trial.edit(mesh, look, [&] { change(*mesh); });
        change(twin);
        REQUIRE((mesh->save() == twin.save() && cost_on(*mesh) == cost_on(twin)));
    };
    ls::obstacle_handle crate;
    ls::link_handle jump;
    edit([&](ls::navmesh& own) { crate = own.add_obstacle({{2, 0.5}, {13, 8.5}, {2.5, 3}}); });
    edit([&](ls::navmesh& own) { jump = own.add_link({1, 2}, {14, 11}, {.cost = 2}); });
    edit([&](ls::navmesh& own) { own.add_obstacle({{12, 4}, {18, 5}, {13, 7}}, -1, 1); });
    edit([&](ls::navmesh& own) { own.remove_link(jump); });
    edit([&](ls::navmesh& own) { own.remove_obstacle(crate); });
    trial.edit(mesh, look, [&] { *mesh = ls::navmesh::load(mesh->save()); });
    std::unique_ptr<ls::baked<ls::navmesh>> baked;
    trial.attempt([&] { baked = std::make_unique<ls::baked<ls::navmesh>>(ls::bake(*mesh)); });
    trial.work(baked, [&] { *baked = ls::baked<ls::navmesh>::load(baked->save()); });
    auto finder = std::make_unique<ls::pathfinder<ls::baked<ls::navmesh>>>(*baked);
    ls::mesh_path path;
    trial.work(finder, [&] { finder->find({1, 1}, {15, 10}, path); });
    REQUIRE((path && baked->matches(twin) && path.cost() == Approx(cost_on(twin))));
    const auto heirs = std::pair{std::move(*mesh), std::move(*baked)};
    REQUIRE((!heirs.first.error() && mesh->error() && baked->error() && mesh->save().empty()));
    REQUIRE((!mesh->add_obstacle({{0, 0}, {1, 0}, {0, 1}}) && !finder->find({1, 1}, {15, 10})));
}

/// A sliced search that runs out of memory is left idle, and is started again.
template <class Map>
void sliced_story(ordeal& trial, Map map, const std::vector<ls::options_for<Map>>& queries) {
    auto finder = std::make_unique<ls::pathfinder<Map>>(map);
    const ls::node_t<Map> from{1, 1};
    const ls::node_t<Map> to{14, 2};
    const Map original = map;
    for (const auto& options : queries) {
        map = original;
        ls::path_for<Map> path;
        trial.work(finder, [&] { finder->find(from, to, path, options); });
        REQUIRE((path && path.cost() == ls::find_path(map, from, to, options).cost()));
        ls::status now = ls::status::idle;
        for (int slices = 0; slices < 2 || now != ls::status::found; ++slices) {
            REQUIRE(slices < 1000);
            if (now == ls::status::idle) trial.work(finder, [&] { finder->start(from, to, options); });
            if (slices == 1) test::shut_upper_door(map);
            trial.work(finder, [&] { now = finder->advance(slices == 0 ? 12 : 60); });
            if (now == ls::status::found) trial.work(finder, [&] { now = finder->take(path); });
        }
        REQUIRE((path && ls::is_walkable(map, path)));
        trial.note({path.cost()});
    }
}

void mesh_search_story(ordeal& trial, int seed) {
    ls::grid cells = test::divided_room(seed);
    if (seed % 2 == 0) cells.set_cost({6, 8}, 3);
    sliced_story(trial, ls::navmesh::from_grid(cells), {{}, {.radius = 0.3}, {.shortest = false}});
}

void turn_story(ordeal& trial, int seed) {
    sliced_story(trial, test::divided_room(seed), {{}, {.ties = ls::ties::fewest_turns}, {.turn_cost = 0.5}});
}

/// A pathfinder keeps half cells for a body from one line to the next.
void line_story(ordeal& trial, int seed) {
    ls::grid map = test::divided_room(seed);
    auto finder = std::make_unique<ls::pathfinder<ls::grid>>(map);
    for (const double radius : {0.3, 0.9, 0.9, 1.2, 0.9}) {
        if (radius > 1) test::shut_upper_door(map);
        ls::polyline line;
        trial.work(finder, [&] { line = ls::find_smooth_path(*finder, {1.5, 5}, {14, 6}, {.radius = radius}); });
        const ls::polyline fresh = ls::find_smooth_path(map, {1.5, 5}, {14, 6}, {.radius = radius});
        REQUIRE((line.status() == fresh.status() && (!line || line.cost() <= 1.1 * fresh.cost())));
        trial.note({static_cast<double>(line.status())});
    }
}

const std::pair<const char*, test::story> stories[] = {
    {"map index", index_story},
    {"mesh", mesh_story},
    {"mesh search", mesh_search_story},
    {"turns", turn_story},
    {"lines", line_story},
    {"queue on a grid", test::queue_story<ls::grid>},
    {"queue on a mesh", test::queue_story<ls::navmesh>},
    {"crowd on a grid", test::crowd_story<ls::grid>},
    {"crowd on a mesh", test::crowd_story<ls::navmesh>},
    {"fleet", test::fleet_story},
    {"fleet planner", test::planner_story},
    {"timetable", test::timetable_story},
};

TEST_CASE("stories end well when their object is copied and moved") {
    for (const auto& [name, play] : stories) {
        DYNAMIC_SECTION(name) {
            constexpr int seeds = test::sanitized ? 3 : 60;
            for (int i = 0; i < seeds; ++i) test::hand_over_story(play, first_seed() / 2 + i);
            std::printf("%9d stories with copies and moves: %s\n", seeds, name);
        }
    }
}

TEST_CASE("stories end well when memory runs out") {
    for (const auto& [name, play] : stories) {
        DYNAMIC_SECTION(name) {
            long failures = 0;
            for (int i = 0; i < 3; ++i)
                failures += test::starve_story(play, first_seed() / 2 + i, test::sanitized ? 7 : 1);
            std::printf("%9ld failed allocations: %s\n", failures, name);
        }
    }
}

}  // namespace
}  // namespace stress
// NOLINTEND(bugprone-use-after-move)
