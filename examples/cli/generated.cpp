#include "generated.hpp"

#include "../keyboard.hpp"
#include "choices.hpp"
#include "save.hpp"

#include <lodestar/draw/svg.hpp>
#include <lodestar/draw/terminal.hpp>
#include <lodestar/generate/maps.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

namespace cli {
namespace {

template <class Noise>
Noise noise_of(const generated_options& options) {
    Noise noise{.seed = options.seed, .moves = named_moves(options.moves)};
    noise.frequency = options.frequency.value_or(noise.frequency);
    noise.threshold = options.threshold.value_or(noise.threshold);
    return noise;
}

ls::grid generate(const generated_options& options) {
    const ls::moves moves = named_moves(options.moves);
    if (options.map == "maze")
        return ls::maze_map(options.width, options.height, {.seed = options.seed, .moves = moves});
    if (options.map == "worley")
        return ls::worley_map(options.width, options.height, noise_of<ls::worley_options>(options));
    if (options.map == "perlin")
        return ls::perlin_map(options.width, options.height, noise_of<ls::perlin_options>(options));
    return ls::random_map(options.width, options.height, {options.seed, options.threshold.value_or(0.3), moves});
}

/// Draws one search between the open cells nearest to two corners.
exit_code show(const generated_options& options, ls::terminal_style style) {
    const ls::grid map = generate(options);
    if (map.error()) return refuse(std::string{"--width, --height or --threshold: "} + map.error().message());
    const auto corner = [&](ls::cell at) { return ls::nearest_open(map, at, 1024).value_or(at); };
    const ls::cell start = corner({0, 0});
    const ls::cell goal = corner({map.width() - 1, map.height() - 1});

    std::vector<ls::cell> explored;
    const auto note = [&](ls::event what, ls::cell at, double /*cost*/) {
        if (what == ls::event::expanded) explored.push_back(at);
    };
    const auto path = ls::find_path(map, start, goal, named_guess(map, options.heuristic), {.observer = note});
    const ls::polyline line =
        ls::curve(map, ls::smooth(map, path, {.radius = 0.45, .may_detour = false}), {.spacing = 0.5});
    const ls::layers<ls::grid> over{
        .explored = explored, .path = &path, .line = options.smooth ? &line : nullptr, .start = start, .goal = goal};

    std::printf("%s%s map, seed %llu: ", ls::to_terminal(map, over, style).c_str(), options.map.c_str(),
                static_cast<unsigned long long>(options.seed));
    path ? std::printf("cost %.2f", path.cost()) : std::printf("No path");
    std::printf(", %zu cells explored\n", explored.size());
    if (!options.svg.empty()) {
        const std::string picture = ls::to_svg(map, over);
        if (const std::string failure = save(options.svg, picture.data(), picture.size()); !failure.empty())
            return refuse(failure);
    }
    return path ? exit_code::ok : exit_code::no_match;
}

template <class Searcher>
void compare_row(const char* name, Searcher searcher, std::pair<ls::cell, ls::cell> ends, double shortest) {
    ls::grid_path path;
    double best = 1e300;
    for (int pass = 0; pass < 5; ++pass) {
        const auto began = std::chrono::steady_clock::now();
        searcher.find(ends.first, ends.second, path);
        best = (std::min)(best,
                          std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count());
    }
    std::printf("%-14s %10zu %10.2f %10.1f%s\n", name, searcher.stats().expanded, path.cost(), best,
                path.cost() > shortest ? "  not the shortest" : "");
}

}  // namespace

exit_code run_demo(generated_options options) {
    ls::terminal_style style = ls::detect_terminal();
    style.rows -= 3;
    if (options.width == 0) options.width = std::clamp(style.columns / 2, 8, 100);
    if (options.height == 0) options.height = std::clamp(style.rows, 8, 40);
    if (!keyboard::available()) return show(options, style);

    const keyboard keys;
    for (;; ++options.seed) {
        std::printf("\x1b[H\x1b[2J");
        if (show(options, style) == exit_code::bad_input) return exit_code::bad_input;
        std::printf("R: a new map   Q: quit\n");
        if (std::ferror(stdout) != 0) return exit_code::bad_input;  // which main explains
        for (int key = 0; key != 'r' && key != 'R'; key = keys.read(-1)) {
            if (key == 'q' || key == 'Q') return exit_code::ok;
        }
    }
}

exit_code run_compare(generated_options options) {
    if (options.width == 0) options.width = 256;
    if (options.height == 0) options.height = 256;
    const ls::grid map = generate(options);
    if (map.error()) return refuse(std::string{"--width, --height or --threshold: "} + map.error().message());
    const auto ends = ls::far_apart(map);
    const auto shortest = ls::find_path(map, ends.first, ends.second);
    if (!shortest) return std::printf("No path: the map has no open cell\n"), exit_code::no_match;

    std::printf("%s map, %d x %d, from %d,%d to %d,%d\n\n", options.map.c_str(), map.width(), map.height(),
                ends.first.x, ends.first.y, ends.second.x, ends.second.y);
    std::printf("%-14s %10s %10s %10s\n", "search", "explored", "cost", "us");
    compare_row("BFS", ls::bfs{map}, ends, shortest.cost());
    compare_row("Dijkstra", ls::dijkstra{map}, ends, shortest.cost());
    compare_row("A* Chebyshev", ls::astar{map, ls::chebyshev{}}, ends, shortest.cost());
    compare_row("A* Euclidean", ls::astar{map, ls::euclidean{}}, ends, shortest.cost());
    compare_row("A* octile", ls::astar{map, ls::octile{}}, ends, shortest.cost());
    compare_row("A* Manhattan", ls::astar{map, ls::manhattan{}}, ends, shortest.cost());
    compare_row("pathfinder", ls::pathfinder{map}, ends, shortest.cost());
    return exit_code::ok;
}

}  // namespace cli
