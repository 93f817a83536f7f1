#include "mesh_scenes.hpp"

#include "table.hpp"

#include <map>

namespace bench {
namespace {

const std::vector<std::string> mesh_levels{"dungeon", "nav_test", "undulating"};

}  // namespace

std::vector<std::string> mesh_grid_names() {
    if (suite_names().size() < 9) return {"generated-caves", "generated-rooms"};
    return {"AR0011SR", "16room_000", "TheFrozenSea"};
}

std::vector<std::string> mesh_scene_names() {
    auto names = mesh_grid_names();
    if (std::filesystem::exists(data_folder() / "meshes"))
        names.insert(names.end(), mesh_levels.begin(), mesh_levels.end());
    return names;
}

bool is_mesh_grid(const std::string& name) { return std::ranges::count(mesh_levels, name) == 0; }

polyanya_times polyanya_on(const std::string& name) {
    // Measured on an AMD EPYC, where the yardstick's mean query on AR0011SR took 2,370 microseconds.
    static const std::map<std::string, polyanya_times> known{
        {"AR0011SR", {18, 66'000}}, {"16room_000", {206, 165'000}}, {"TheFrozenSea", {925, 647'000}}};
    if (!known.contains(name)) return {};
    static const double scale = time_yardstick(load_level("AR0011SR")) / 2370;
    return {known.at(name).query * scale, known.at(name).building * scale};
}

std::vector<mesh_query> mesh_queries(const level& on) {
    const auto centre = [](ls::cell at) { return detour_point{static_cast<float>(at.x), 0, static_cast<float>(at.y)}; };
    std::vector<mesh_query> queries;
    for (const query& q : on.queries) {
        if (q.start != q.goal) queries.push_back({centre(q.start), centre(q.goal)});
    }
    return queries;
}

std::vector<mesh_query> mesh_queries(detour_peer& peer) {
    const auto points = peer.random_points(12'000);
    std::vector<mesh_query> queries;
    for (std::size_t i = 0; i < points.size(); i += 2) {
        if (peer.find(points[i], points[i + 1])) queries.push_back({points[i], points[i + 1]});
    }
    return queries;
}

detour_peer load_detour_level(const std::string& name) {
    const auto model = ls::io::read_obj(data_folder() / "meshes" / (name + ".obj"));
    require(static_cast<bool>(model), "the level cannot be read");
    return detour_peer{*model};
}

}  // namespace bench
