#include "level.hpp"

#include "load.hpp"
#include "report.hpp"
#include "save.hpp"

#include <lodestar/draw/mesh_svg.hpp>
#include <lodestar/io/obj.hpp>
#include <lodestar/recast/navmesh.hpp>

#include <algorithm>

namespace cli {
namespace {

ls::io::result<ls::io::obj_model> read_level(const map_options& options) {
    if (!options.moves.empty()) return ls::io::error{options.file, 0, "--moves is only for maps of squares"};
    if (const auto foreign = foreign_option(options, "OBJ")) return *foreign;
    return ls::io::read_obj(options.file);
}

std::string fault_of(const ls::navmesh& mesh) {
    const char* const see = mesh.error() == ls::errc::too_many_voxels ? " (see --agent-height and --cell-size)"
                            : mesh.error() == ls::errc::no_walkable_ground
                                ? " (see --up, --two-sided and --agent-slope)"
                                : "";
    return mesh.error_message() + see;
}

ls::io::result<ls::mesh_point> read_level_position(const char* option, std::string_view given) {
    namespace text = ls::io::text;
    const auto bad = [&] { return ls::io::error{option, 0, "expected X,Y,Z, not " + text::quote(given)}; };
    if (std::ranges::count(given, ',') != 2) return bad();
    const std::size_t first = given.find(',');
    const std::size_t last = given.rfind(',');
    const auto x = text::to_number<double>(text::trim(given.substr(0, first)));
    const auto y = text::to_number<double>(text::trim(given.substr(first + 1, last - first - 1)));
    const auto z = text::to_number<double>(text::trim(given.substr(last + 1)));
    if (!x || !y || !z) return bad();
    return ls::mesh_point{*x, *y, *z};
}

/// The first option that was given and that means nothing on a mesh, or null.
const char* grid_option(const path_options& options) {
    if (!options.baked.empty()) return "--baked";
    if (options.units == "cells") return "--units cells";
    if (options.heuristic != "auto") return "--heuristic";
    if (options.weight != 1) return "--weight";
    if (options.vehicle.turning_radius) return "--turning-radius";
    return options.unit_size != 1 ? "--unit-size" : nullptr;
}

/// Returns what went wrong, or nothing.
std::string draw_level(const std::string& svg, const map_options& map, const ls::navmesh& mesh,
                       const ls::mesh_layers& over = {}) {
    return svg.empty() ? "" : save_picture(svg, ls::to_svg(mesh, over), map.file);
}

json as_json(const ls::mesh_point& at) {
    // Six decimals hide the lattice that the mesh snaps to.
    const auto shown = [](double value) { return std::abs(value) < 1e9 ? std::round(value * 1e6) / 1e6 + 0.0 : value; };
    return {shown(at.x), shown(at.y), shown(at.z)};
}

}  // namespace

bool is_level_file(const std::string& file) {
    return ls::io::text::equal_ignoring_case(ls::io::display_name(std::filesystem::path{file}.extension()), ".obj");
}

exit_code run_level_path(const path_options& options) {
    if (const char* const name = grid_option(options)) return refuse(std::string{name} + " is not for OBJ files");
    const auto from = read_level_position("--from", options.from);
    const auto to = read_level_position("--to", options.to);
    if (!from || !to) return refuse((from ? to : from).error().message());
    const auto model = read_level(options.map);
    if (!model) return refuse(model.error().message());
    const auto mesh = ls::recast::from_level(model->vertices, model->corners, options.map.level);
    if (mesh.error()) return refuse(options.map.file + ": " + fault_of(mesh));

    const auto path = ls::find_path(
        mesh, *from, *to,
        {.radius = options.radius, .snap_within = options.snap_within.value_or(options.map.level.agent_height)});
    const std::string failure =
        draw_level(options.svg, options.map, mesh, {.path = &path, .start = *from, .goal = *to});
    if (!failure.empty()) return refuse(failure);
    json points = json::array();
    for (std::size_t i = 0; i < path.size(); ++i) points.push_back(as_json(path.position(i)));
    return report_path(path.status(), path.error(), path ? json(path.cost()) : json(), points, options.as_json);
}

exit_code run_level_info(const info_options& options) {
    const auto model = read_level(options.map);
    if (!model) return refuse(model.error().message());
    ls::mesh_point low = model->vertices.front();
    ls::mesh_point high = low;
    for (const ls::mesh_point& at : model->vertices) {
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }
    json facts{{"format", "obj"},
               {"vertices", model->vertices.size()},
               {"triangles", model->corners.size() / 3},
               {"min", as_json(low)},
               {"max", as_json(high)}};

    const auto mesh = ls::recast::from_level(model->vertices, model->corners, options.map.level);
    if (mesh.error()) {
        // Whoever gives options for the mesh wants to hear if they fail.
        if (!options.svg.empty() || !options.map.formats_of_options.empty())
            return refuse(options.map.file + ": " + fault_of(mesh));
        facts["unsearchable"] = fault_of(mesh);
        return report_facts(facts, options.as_json);
    }
    double area = 0;
    mesh.each_triangle([&](const std::array<ls::mesh_point, 3>& at, ls::terrain_kind) {
        const auto plan = [&](std::size_t i) { return ls::detail::in_plan(at[i], mesh.ground()); };
        area += std::abs(ls::detail::cross(plan(1) - plan(0), plan(2) - plan(0))) / 2;
    });
    facts["walkable_area"] = std::round(area * 100) / 100;
    const std::string failure = draw_level(options.svg, options.map, mesh);
    return failure.empty() ? report_facts(facts, options.as_json) : refuse(failure);
}

}  // namespace cli
