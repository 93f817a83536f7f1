// Navigation meshes beside Detour on the same walls: speed, excess length, prices, baking, building and carving.
#include "interfaces.hpp"
#include "mesh_scenes.hpp"
#include "scenes.hpp"

#include <lodestar/navmesh.hpp>
#include <lodestar/recast/navmesh.hpp>

#include <map>
#include <optional>

namespace bench {
namespace {

struct mesh_scene {
    ls::navmesh mesh;
    detour_peer detour;
    std::vector<mesh_query> queries;

    ls::mesh_point end(const detour_point& at) const {
        return mesh.ground() == ls::plane::xz ? ls::mesh_point{at[0], at[1], at[2]} : ls::mesh_point{at[0], at[2]};
    }

    /// The job of answering a query. A line with a radius may be `too_narrow`, which is an answer too.
    template <class Finder>
    auto finding(Finder& finder, ls::mesh_path& path, const ls::mesh_options& options = {}) const {
        return [this, &finder, &path, options](const mesh_query& q) {
            finder.find(end(q.start), end(q.goal), path, options);
            require(path || (options.radius > 0 && path.status() == ls::status::too_narrow), "a mesh has no path");
        };
    }

    auto racing_detour() {
        return [this](const mesh_query& q) { require(detour.find(q.start, q.goal), "Detour has no path"); };
    }
};

mesh_scene make_mesh_scene(const level& on) {
    auto mesh = ls::navmesh::from_grid(on.map);
    std::vector<std::array<ls::point, 3>> triangles;
    mesh.each_triangle([&](const std::array<ls::mesh_point, 3>& at, ls::terrain_kind) {
        triangles.push_back({{{at[0].x, at[0].y}, {at[1].x, at[1].y}, {at[2].x, at[2].y}}});
    });
    return {std::move(mesh), detour_peer{triangles}, mesh_queries(on)};
}

mesh_scene make_mesh_scene(const std::string& name) {
    if (!is_mesh_grid(name)) {
        detour_peer detour = load_detour_level(name);
        auto mesh = ls::recast::from_detour(detour.mesh());
        require(!mesh.error(), mesh.error().message());
        auto queries = mesh_queries(detour);
        return {std::move(mesh), std::move(detour), std::move(queries)};
    }
    return make_mesh_scene(load_scenario(name));
}

mesh_scene& mesh_scene_of(const std::string& name) {
    static std::map<std::string, mesh_scene> made;
    if (!made.contains(name)) made.emplace(name, make_mesh_scene(name));
    return made.at(name);
}

constexpr std::size_t mesh_sample = 128;

std::vector<double> mesh_speed(const std::string& name) {
    mesh_scene& on = mesh_scene_of(name);
    // Each contender has a mesh of its own, so that none finds the caches filled by another on the same query.
    const std::vector<ls::navmesh> copies(2, on.mesh);
    ls::pathfinder exact{on.mesh};
    ls::pathfinder quick{copies[0]};
    ls::pathfinder wide{copies[1]};
    ls::mesh_path path;
    stopwatch time{on.queries, {.sample = mesh_sample}};
    const auto times =
        time.in_turn(on.racing_detour(), on.finding(exact, path), on.finding(quick, path, {.shortest = false}),
                     on.finding(wide, path, {.radius = 0.4}));
    return {static_cast<double>(on.detour.polygons()), times[0].mean(),     times[1].mean(),    times[0] / times[1],
            polyanya_on(name).query / times[1].mean(), times[0] / times[2], times[3] / times[1]};
}

/// A row is a scene of `load_scene`, and perhaps then `nearly`, `radius` or `baked`. Detour does the same for all of
/// them.
std::vector<double> mesh_interfaces(const std::string& row) {
    mesh_scene on = make_mesh_scene(load_scene(row));
    stopwatch time{on.queries};
    const timing detour = time(on.racing_detour());
    const auto end = [](const detour_point& at) { return ls::point{at[0], at[2]}; };
    if (row.ends_with("baked")) return time_interfaces(ls::bake(on.mesh), time, end).over(detour);
    const ls::mesh_options options{.radius = row.ends_with("radius") ? 0.4 : 0, .shortest = !row.ends_with("nearly")};
    return time_interfaces(on.mesh, time, end, options).over(detour);
}

/// The largest has ten times the area of the usual 512 x 512.
std::vector<std::string> mesh_interface_rows() {
    std::vector<std::string> scenes{"board-16", "caves-256", "poles-512", "caves-1620", "caves-1620 short"};
    if (!unseen_names().empty()) scenes.insert(scenes.end(), {"ost003d", "8room_000"});
    std::vector<std::string> names;
    for (const std::string& scene : scenes) {
        names.insert(names.end(), {scene, scene + " nearly", scene + " radius"});
        if (!scene.starts_with("caves-1620")) names.push_back(scene + " baked");
    }
    return names;
}

/// How far some lengths are over the shortest, in percent.
struct excess_tally {
    double total = 0;
    double worst = 0;

    void add(double length, double shortest) {
        require(length >= shortest * (1 - 1e-5) - 1e-3, "a line is shorter than the shortest");
        total += 100 * (length / shortest - 1);
        worst = std::max(worst, 100 * (length / shortest - 1));
    }
};

std::vector<double> mesh_excess(const std::string& name) {
    mesh_scene& on = mesh_scene_of(name);
    ls::pathfinder finder{on.mesh};
    ls::mesh_path path;
    const auto length = [&](const mesh_query& q, const ls::mesh_options& options) {
        on.finding(finder, path, options)(q);
        return path.cost();
    };
    excess_tally detour;
    excess_tally quick;
    const std::size_t count = std::min<std::size_t>(on.queries.size(), is_mesh_grid(name) ? 300 : 2000);
    for (const mesh_query& q : std::span{on.queries}.first(count)) {
        const double shortest = length(q, {});
        detour.add(on.detour.cost(q.start, q.goal), shortest);
        quick.add(length(q, {.shortest = false}), shortest);
    }
    const auto all = static_cast<double>(count);
    return {detour.total / all, quick.total / all, detour.worst, quick.worst};
}

std::vector<double> mesh_prices(const std::string& name) {
    mesh_scene on = make_mesh_scene(name);
    constexpr double costs[]{1, 2, 3, 5};
    const int patch = is_mesh_grid(name) ? 32 : 8;
    on.detour.paint(
        [&](ls::point at) {
            return static_cast<int>(4 * noise(ls::cell_at({at.x + 1000, at.y + 1000}), patch));
        },
        costs);
    on.mesh = ls::recast::from_detour(on.detour.mesh());
    const ls::mesh_options priced{.prices = {{1, costs[1]}, {2, costs[2]}, {3, costs[3]}}};
    ls::pathfinder finder{on.mesh};
    ls::mesh_path path;
    stopwatch time{on.queries};
    const auto times = time.in_turn(on.racing_detour(), on.finding(finder, path, priced));

    double total = 0;
    double worst = 0;
    const std::size_t count = std::min<std::size_t>(on.queries.size(), is_mesh_grid(name) ? 100 : 1000);
    for (const mesh_query& q : std::span{on.queries}.first(count)) {
        on.finding(finder, path, priced)(q);
        const double share = path.cost() / on.detour.cost(q.start, q.goal);
        total += share;
        worst = std::max(worst, share);
    }
    return {total / static_cast<double>(count), worst, times[0] / times[1]};
}

std::vector<double> mesh_baked(const std::string& name) {
    mesh_scene& on = mesh_scene_of(name);
    std::optional<decltype(ls::bake(on.mesh))> baked;
    const double baking = time_once([&] { baked.emplace(ls::bake(on.mesh)); });
    require(!baked->error(), baked->error().message());
    ls::pathfinder finder{*baked};
    ls::mesh_path path;
    stopwatch time{on.queries, {.sample = mesh_sample}};
    const auto times = time.in_turn(on.racing_detour(), on.finding(finder, path));
    for (const mesh_query& q : std::span{on.queries}.first(100)) {
        on.finding(finder, path)(q);
        require(same_length(path.cost(), ls::find_path(on.mesh, on.end(q.start), on.end(q.goal)).cost()),
                "baked lengths");
    }
    return {times[1].mean(), times[0] / times[1], baking / 1e6, static_cast<double>(baked->memory_bytes()) / 1e6};
}

std::vector<double> mesh_building(const std::string& name) {
    const level on = load_level(name);
    std::optional<ls::navmesh> mesh;
    const double building = time_best([&] { mesh.emplace(ls::navmesh::from_grid(on.map)); });

    // Crates about two cells wide, turned so that their sides cross any walls at an angle.
    std::vector<std::vector<ls::point>> crates;
    for (const query& q : on.queries) {
        const auto [x, y] = ls::centre_of(q.start);
        crates.push_back({{x - 1.3, y - 0.4}, {x + 0.4, y - 1.3}, {x + 1.3, y + 0.4}, {x - 0.4, y + 1.3}});
    }
    std::vector<decltype(mesh->add_obstacle(crates[0]))> handles;
    handles.reserve(crates.size());
    const double carving = time_once([&] {
        for (const auto& crate : crates) handles.push_back(mesh->add_obstacle(crate));
    });
    const double removing = time_once([&] {
        for (const auto& handle : handles) require(handle && !mesh->remove_obstacle(handle), "carving");
    });
    const auto count = static_cast<double>(crates.size());
    return {building / 1000, polyanya_on(name).building / building, carving / count, removing / count,
            building * count / carving};
}

const bool navmesh_added =
    add({"navmesh",
         "an editable mesh, in times Detour and Polyanya",
         {{"polygons", summary::none},
          {"Detour us", summary::none},
          {"shortest us", summary::none},
          {"over Detour", summary::geomean, "1.5"},
          {"over Polyanya", summary::smallest, "2"},
          {"not shortest", summary::geomean, "3"},
          {"radius slowdown", summary::geomean, "2"}},
         mesh_scene_names,
         mesh_speed}) &&
    add({"meshes", "a mesh through each interface, in times Detour", interface_columns(), mesh_interface_rows,
         mesh_interfaces}) &&
    add({"navmesh-excess",
         "percent over the shortest length, of Detour and of shortest = false",
         {{"Detour mean", summary::mean},
          {"our mean", summary::mean, "Detour's"},
          {"Detour worst", summary::largest},
          {"our worst", summary::largest, "Detour's"}},
         mesh_scene_names,
         mesh_excess}) &&
    add({"navmesh-prices",
         "patches that cost 1, 2, 3 and 5",
         {{"cost over Detour's", summary::mean, "1"}, {"worst", summary::largest}, {"speed over Detour"}},
         mesh_scene_names,
         mesh_prices}) &&
    add({"navmesh-baked",
         "the shortest line on a baked mesh",
         {{"us", summary::none},
          {"over Detour", summary::geomean, "10"},
          {"baking s", summary::largest, "10"},
          {"MB", summary::largest, "100"}},
         mesh_grid_names,
         mesh_baked}) &&
    add({"navmesh-building",
         "from_grid, and carving a crate",
         {{"from_grid ms", summary::none},
          {"over Polyanya", summary::smallest, "2"},
          {"carve us", summary::none},
          {"remove us", summary::none},
          {"build / carve", summary::largest, "2000"}},
         mesh_grid_names,
         mesh_building});

}  // namespace
}  // namespace bench
