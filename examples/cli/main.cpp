// The lodestar command: reads the arguments and hands over to a subcommand, each of which has its own file.
#include "bake.hpp"
#include "exit_code.hpp"
#include "fleet.hpp"
#include "generated.hpp"
#include "info.hpp"
#include "level.hpp"
#include "path.hpp"
#include "reader_flags.hpp"
#include "scen.hpp"

#include <CLI/CLI.hpp>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>

namespace {

void add_moves(CLI::App& command, std::string& moves, const char* help = "On squares (default: 8)") {
    command.add_option("--moves", moves, help)->check(CLI::IsMember({"4", "8", "cut-corners", "king"}));
}

void add_heuristic(CLI::App& command, std::string& heuristic) {
    command.add_option("--heuristic", heuristic, "The default never overestimates")
        ->check(CLI::IsMember({"auto", "manhattan", "octile", "euclidean", "chebyshev", "zero"}));
}

void add_generator_options(CLI::App& command, cli::generated_options& made) {
    command.add_option("--map", made.map, "The kind of map (default: perlin)")
        ->check(CLI::IsMember({"random", "perlin", "worley", "maze"}));
    command.add_option("--seed", made.seed, "The same seed gives the same map")->check(CLI::Range(0LL, 1LL << 53));
    command.add_option("--width", made.width, "In cells")->check(CLI::Range(1, 8192));
    command.add_option("--height", made.height, "In cells")->check(CLI::Range(1, 8192));
    command
        .add_option_function<int>(
            "--size", [&made](int side) { made.width = made.height = side; }, "Both at once")
        ->check(CLI::Range(1, 8192));
    add_moves(command, made.moves);
    command.add_option("--frequency", made.frequency, "Perlin and Worley: features to a cell")
        ->check(CLI::Range(0.0001, 1.0));
    command
        .add_option("--threshold", made.threshold, "Perlin and Worley: higher is more open. Random: the share of walls")
        ->check(CLI::Range(-1.0, 1.0));
}

void add_map_options(CLI::App& command, cli::map_options& map) {
    command
        .add_option("FILE", map.file, "Tiled, OBJ, ROS (.yaml), DIMACS (.gr), Moving AI (.map), text, CSV or an image")
        ->required();
    add_moves(command, map.moves);
    cli::add_reader_flags(command, map);
}

/// They need --turning-radius, which rules out the options of other units.
void add_vehicle_options(CLI::App& command, cli::vehicle_flags& vehicle) {
    const char* const group = "Vehicles, in the units of positions";
    CLI::Option* const radius =
        command.add_option("--turning-radius", vehicle.turning_radius, "Drive a vehicle; 0 turns on the spot");
    radius->group(group)->excludes("--baked", "--heuristic", "--weight", "--unit-size", "--smooth", "--radius");
    const auto add = [&](const char* name, auto& value, const char* help) {
        return command.add_option(name, value, help)->group(group)->needs(radius);
    };
    radius->needs(add("--from-heading", vehicle.from_heading, "Degrees from x towards y"));
    radius->needs(add("--to-heading", vehicle.to_heading, "The same"));
    add("--length", vehicle.length, "Of a rectangle centred on the position");
    add("--width", vehicle.width, "The same");
    add("--footprint", vehicle.footprint, "Or convex corners, with x ahead: 'X,Y X,Y X,Y ...'");
    CLI::Option* const reverses =
        command.add_flag("--reverses", vehicle.reverses, "It may drive backwards")->group(group)->needs(radius);
    add("--reverse-cost", vehicle.reverse_cost, "Times the cost of driving forwards (default: 2)")->needs(reverses);
    add("--gear-change-cost", vehicle.gear_change_cost, "Added for each change of gear")->needs(reverses);
    add("--spin-cost", vehicle.spin_cost, "Of a radian on the spot (default: how far the furthest corner moves)");
}

void add_path_options(CLI::App& command, cli::path_options& path) {
    add_map_options(command, path.map);
    command.add_option("--baked", path.baked, "The baked form of FILE. Or give it as FILE, with positions in cells");
    command.add_option("--from", path.from, "X,Y, X,Y,Z in an OBJ, an object's name, or a node number")->required();
    command.add_option("--to", path.to, "The same")->required();
    command
        .add_option("--units", path.units,
                    "Of positions (default: metres on ROS maps, else cells; Tiled's world is pixels)")
        ->check(CLI::IsMember({"auto", "cells", "world"}));
    add_heuristic(command, path.heuristic);
    command.add_option("--weight", path.weight, "Accept a path up to this many times the shortest")
        ->check(CLI::Range(1.0, 1000.0));
    command.add_option("--unit-size", path.unit_size, "The unit covers N x N cells")->check(CLI::Range(1, 256));
    command.add_flag("--smooth", path.smooth, "Pull the path taut, at any angle");
    command.add_option("--radius", path.radius,
                       "Keep this far from walls: an OBJ's units, or with --smooth cells or a ROS map's metres");
    cli::format_flags{command, path.map, "OBJ"}.value(
        "--snap", path.snap_within, "Move an end onto the ground by up to this distance (default: the agent's height)");
    command.add_option("--svg", path.svg, "Draw the map and the path in this file");
    command.add_flag("--json", path.as_json, "Print status, cost and path as JSON");
    add_vehicle_options(command, path.vehicle);
}

void add_fleet_options(CLI::App& command, cli::fleet_flags& fleet) {
    command.add_option("FILE", fleet.scenario, "The .scen file")->required();
    command.add_option("--agents", fleet.agents, "Plan for this many of its first rows")->required();
    command.add_option("--map", fleet.map, "The .map file (default: the one that the rows name, beside FILE)");
    add_moves(command, fleet.moves, "Each takes one tick (default: 4)");
    command
        .add_option("--improvement-work", fleet.improvement_work,
                    "Spend this on making the first plan cheaper; 15000000 is about a second (default: 0)")
        ->check(CLI::Range(0LL, 1LL << 53));
    command.add_option("--max-work", fleet.max_work, "Give up if there is no plan after this much work")
        ->check(CLI::Range(1LL, 1LL << 53))
        ->capture_default_str();
    command.add_option("--memory-limit", fleet.memory_mib, "Give up, or stop improving, at this many MiB")
        ->check(CLI::Range(1LL, 1LL << 30))
        ->capture_default_str();
    command.add_option("--seed", fleet.seed, "The same seed gives the same plan")->check(CLI::Range(0LL, 1LL << 53));
    command.add_option("-o,--output", fleet.output, "Write the plan: a line for each unit, with its X,Y at each tick");
    command.add_option("--svg", fleet.svg, "Animate the plan in this file");
    command.add_flag("--json", fleet.as_json, "Print status, cost, lower bound, makespan and time as JSON");
}

cli::exit_code run(int argc, char** argv) {
    CLI::App app{"Shortest paths on map files.", "lodestar"};
    app.set_version_flag("--version", LODESTAR_CLI_VERSION);
    app.footer("Exit codes: 0 success, 1 no path, no plan or a wrong length, 2 bad input or a failure.");
    app.require_subcommand(1);
    auto outcome = cli::exit_code::ok;

    cli::info_options info;
    CLI::App* command = app.add_subcommand("info", "Say what is in a map file");
    add_map_options(*command, info.map);
    command->add_option("--svg", info.svg, "Draw the map in this file, with a colour for each rule that made walls");
    command->add_flag("--json", info.as_json, "Print it as JSON");
    command->callback(
        [&] { outcome = cli::is_level_file(info.map.file) ? cli::run_level_info(info) : cli::run_info(info); });

    cli::path_options path;
    command = app.add_subcommand("path", "Find a path on a map file");
    add_path_options(*command, path);
    command->callback(
        [&] { outcome = cli::is_level_file(path.map.file) ? cli::run_level_path(path) : cli::run_path(path); });

    cli::bake_options bake;
    command = app.add_subcommand("bake", "Do a map's searching in advance, for path and scen");
    add_map_options(*command, bake.map);
    command->add_option("-o,--output", bake.output, "Where to save it")->required();
    command->callback([&] { outcome = cli::run_bake(bake); });

    cli::generated_options made;
    command =
        app.add_subcommand("demo", "Draw a search on a generated map. At a terminal, R makes a new one and Q quits");
    add_generator_options(*command, made);
    add_heuristic(*command, made.heuristic);
    command->add_flag("--smooth", made.smooth, "Also draw the path as a curve");
    command->add_option("--svg", made.svg, "Also draw it in this file");
    command->callback([&] { outcome = cli::run_demo(made); });

    command = app.add_subcommand("compare", "Run BFS, Dijkstra and A* under each heuristic on one generated map");
    add_generator_options(*command, made);
    command->callback([&] { outcome = cli::run_compare(made); });

    cli::scen_options scen;
    command = app.add_subcommand("scen", "Check every length in a Moving AI scenario and print the timing");
    command->add_option("FILE", scen.scenario, "The .scen file")->required();
    command->add_option("--map,--baked", scen.map,
                        "The .map file, or its baked form (default: the one each row names, beside FILE)");
    command->callback([&] { outcome = cli::run_scen(scen); });

    cli::fleet_flags fleet;
    command = app.add_subcommand("fleet", "Move the units of a Moving AI scenario together, with no collision");
    add_fleet_options(*command, fleet);
    command->callback([&] { outcome = cli::run_fleet(fleet); });

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (app.exit(error) != 0) outcome = cli::exit_code::bad_input;
    }
    return outcome;
}

/// Says why the exception that is being handled ends the command.
cli::exit_code report_exception() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return cli::refuse("out of memory");
    } catch (const std::exception& failure) {
        return cli::refuse(failure.what());
    } catch (...) {
        return cli::refuse("an unknown failure");
    }
}

}  // namespace

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    // A write past the limit on file size then fails like any other, instead of killing the process.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    // Memory can also run out where no exception may pass: a JSON value allocates in its destructor.
    std::set_terminate([] {
        if (!std::current_exception()) std::abort();
        std::_Exit(static_cast<int>(report_exception()));
    });
    try {
        return static_cast<int>(cli::after_output(run(argc, argv)));
    } catch (...) {
        return static_cast<int>(report_exception());
    }
}
