#include "path.hpp"

#include "choices.hpp"
#include "drive.hpp"
#include "frame.hpp"
#include "load.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "save.hpp"

#include <lodestar/draw/svg.hpp>

#include <algorithm>

namespace cli {
namespace {

template <class Path>
exit_code report(const path_options& options, const frame& units, const Path& path) {
    const double cost = static_cast<double>(path.cost()) * units.step_length();
    json points = json::array();
    for (const auto& node : path) points.push_back(units.write(node));
    const json shown = std::is_integral_v<decltype(path.cost())> ? json(path.cost()) : json(cost);
    return report_path(path.status(), path.error(), path ? shown : json(), points, options.as_json);
}

/// Writes the picture, if one was asked for. False after saying why it could not.
template <class World>
bool draw(const path_options& options, const World& world, const ls::path_for<World>& path, ls::node_t<World> from,
          ls::node_t<World> to, const ls::polyline* line = nullptr) {
    if (options.svg.empty()) return true;
    std::string failure = "--svg: only maps of squares or hexes can be drawn";
    if constexpr (ls::tile_graph<World>) {
        const std::string picture = ls::to_svg(world, {.path = &path, .line = line, .start = from, .goal = to});
        failure = save_picture(options.svg, picture, options.map.file);
    }
    if (!failure.empty()) refuse(failure);
    return failure.empty();
}

/// In slices, so that a long search can show how much of the map it has covered.
template <class World, class Searcher>
ls::path_for<World> search(const World& world, Searcher searcher, ls::node_t<World> from, ls::node_t<World> to,
                           int unit_size) {
    progress_bar bar{"searching"};
    searcher.start(from, to, {.unit_size = unit_size});
    while (searcher.advance(50'000) == ls::status::in_progress) {
        bar.show(static_cast<double>(searcher.stats().expanded) / static_cast<double>(world.node_count()));
    }
    ls::path_for<World> path;
    searcher.take(path);
    return path;
}

/// The path pulled taut if the unit's body fits along it, and otherwise a line by any way that it does.
ls::polyline smoothed(const path_options& options, const frame& units, const ls::grid& searched,
                      const ls::grid_path& path, ls::cell from, ls::cell to) {
    const loaded_map& map = units.map();
    const ls::grid& world = map.uninflated ? *map.uninflated : searched;
    const double robot =
        map.uninflated ? ls::detail::radius_in_cells(options.map.ros.robot_radius, map.space->cell_size) : 0;
    const double asked = ls::detail::radius_in_cells(options.radius, units.step_length());
    const ls::grid_options unit{.unit_size = options.unit_size};
    const ls::smooth_options body{.radius = asked >= 0 ? std::max(asked, robot) : asked, .unit = &unit};
    ls::polyline line = ls::smooth(world, path, body);
    if (line.status() != ls::status::too_narrow && (path || !map.uninflated)) return line;
    const ls::point inset{(options.unit_size - 1) / 2.0, (options.unit_size - 1) / 2.0};
    return ls::find_smooth_path(world, ls::centre_of(from) + inset, ls::centre_of(to) + inset, body);
}

template <class World>
exit_code answer(const path_options& options, const frame& units, const World& world, ls::node_t<World> from,
                 ls::node_t<World> to) {
    const guess_for<World> guess = named_guess(world, options.heuristic);
    if (!guess) return refuse("--heuristic: this map takes only auto or zero");
    const auto by = [&](auto searcher) { return search(world, std::move(searcher), from, to, options.unit_size); };
    using stored = std::conditional_t<ls::tile_graph<World>, World, road_graph>;
    const auto* const baked = std::get_if<ls::baked<stored>>(&units.map().baked);
    const bool chosen = options.heuristic != "auto" || options.weight != 1;
    // One query does not repay the tables that a kept pathfinder sets up.
    const auto path = chosen             ? by(ls::astar{world, ls::weighted{guess, options.weight}})
                      : baked != nullptr ? by(ls::pathfinder{*baked})
                                         : by(ls::detail::basic_pathfinder<World>{ls::detail::on_demand{}, world});
    if (!options.smooth)
        return draw(options, world, path, from, to) ? report(options, units, path) : exit_code::bad_input;
    if constexpr (std::is_same_v<World, ls::grid>) {
        const ls::polyline line = smoothed(options, units, world, path, from, to);
        return draw(options, world, path, from, to, &line) ? report(options, units, line) : exit_code::bad_input;
    }
    return refuse("--smooth: only maps of squares can be smoothed");
}

template <class World>
exit_code on_tiles(const path_options& options, const frame& units, const World& world, const World* water = nullptr) {
    const auto from = units.read<ls::node_t<World>>("--from", options.from);
    const auto to = units.read<ls::node_t<World>>("--to", options.to);
    if (!from || !to) return refuse((from ? to : from).error().message());
    return answer(options, units, water != nullptr && water->is_open(*from) ? *water : world, *from, *to);
}

template <class Roads>
exit_code on_roads(const path_options& options, const frame& units, const Roads& roads) {
    const auto from = ls::io::text::to_number<int>(options.from);
    const auto to = ls::io::text::to_number<int>(options.to);
    if (from < 1 || to < 1)
        return refuse(ls::io::text::join(from < 1 ? "--from" : "--to", ": expected a node number from 1 to ",
                                         roads.node_count() - 1));
    return answer(options, units, roads, *from, *to);
}

}  // namespace

exit_code run_path(const path_options& options) {
    if (options.radius != 0 && !options.smooth) return refuse("--radius requires --smooth");
    auto map = load(options.map);
    if (!map) return refuse(map.error().message());
    if (!options.baked.empty()) {
        if (map->water) return refuse("--baked: a map with water cannot be baked");
        if (const std::string failure = attach_baked(*map, options.baked); !failure.empty()) return refuse(failure);
    }
    const bool in_world = options.units == "auto" ? map->space.has_value() : options.units == "world";
    if (in_world && !map->space && !map->level) return refuse("--units: this map has only cells");
    const frame units{*map, in_world, options.unit_size};

    if (options.vehicle.turning_radius) return run_drive(options, units);
    if (map->roads) return on_roads(options, units, *map->roads);
    if (const auto* const roads = map->baked_map<road_graph>()) return on_roads(options, units, *roads);
    if (map->hexes() != nullptr) return on_tiles(options, units, *map->hexes());
    if (options.smooth && !in_world && map->level && map->level->layout().is_staggered()) {
        return refuse("--smooth: points between staggered tiles need --units world");
    }
    return on_tiles(options, units, *map->cells(), map->water ? &*map->water : nullptr);
}

}  // namespace cli
