// The playground's WebAssembly half: one map and one query on it. library.js is the only caller.
#include "playground/bodies.hpp"
#include "playground/picture.hpp"
#include "playground/searches.hpp"
#include "playground/terrain.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <emscripten.h>

using namespace playground;

namespace {

enum class smoothing { none, taut, curve };  // in the order of the options in index.html

/// What one search gave.
struct route {
    template <class Search>
    void measure(Search search) {
        const double began = emscripten_get_now();
        stats = search(path);
        milliseconds = emscripten_get_now() - began;
    }

    ls::grid_path path;
    ls::search_stats stats;
    double milliseconds = 0;
};

struct scene {
    explicit scene(ls::grid made) : generated(std::move(made)) {}

    const ls::grid generated;
    ls::grid map = generated;
    picture image{map};
    searches search{map};
    std::array<ls::cell, 2> places{};  ///< Where the unit stands at the start and at the goal.
    route chosen;
    route shortest;
    std::vector<ls::cell> explored;
};

std::unique_ptr<scene> now;
std::vector<double> reply;

/// Returns a list of numbers to JavaScript, with its length in front. It lasts until the next reply.
const double* send(const std::vector<double>& numbers) {
    reply.assign(1, static_cast<double>(numbers.size()));
    reply.insert(reply.end(), numbers.begin(), numbers.end());
    return reply.data();
}

template <class Points>
const double* send_points(std::vector<double> numbers, const Points& points, double shift = 0) {
    for (const auto& p : points) numbers.insert(numbers.end(), {p.x + shift, p.y + shift});
    return send(numbers);
}

const double* send_route(const route& found) {
    return send_points({found.path.cost(), found.path.is_shortest() ? 1.0 : 0.0,
                        static_cast<double>(found.stats.expanded), static_cast<double>(found.stats.work),
                        found.milliseconds},
                       found.path, (now->search.rules().unit_size - 1) / 2.0);
}

void search_between(ls::cell from, ls::cell to) {
    now->places = {from, to};
    now->chosen.measure([&](ls::grid_path& into) { return now->search.find(from, to, into); });
}

}  // namespace

extern "C" {

/// Starts afresh on a square map. Returns x and y of a start and a goal that suit it.
EMSCRIPTEN_KEEPALIVE const double* generate(generator kind, int size, std::uint32_t seed) {
    now = std::make_unique<scene>(make_map(kind, size, seed));
    return send_points({}, roomy_ends(now->map));
}

EMSCRIPTEN_KEEPALIVE void choose(algorithm method, heuristic estimate, int unit_size) {
    now->search.choose(method, estimate, unit_size);
}

EMSCRIPTEN_KEEPALIVE void draw_cell(int x, int y, ink with) {
    draw(now->map, now->generated, {x, y}, with);
    now->image.recolour(now->map, {x, y});
}

/// Runs the query between two markers. The unit must cover each of them. Where it cannot, it is centred on the marker
/// and the library refuses that end. Returns the cost, whether that is known to be the least, the cells expanded, the
/// work, the milliseconds taken, and x and y of each point of the unit's centre.
EMSCRIPTEN_KEEPALIVE const double* solve(int start_x, int start_y, int goal_x, int goal_y) {
    const int unit_size = now->search.rules().unit_size;
    const ls::cell start{start_x, start_y};
    const ls::cell goal{goal_x, goal_y};
    const std::vector<ls::cell> starts = places_covering(now->map, start, unit_size);
    const std::vector<ls::cell> goals = places_covering(now->map, goal, unit_size);
    now->search.catch_up();
    search_between(starts.empty() ? centred_on(start, unit_size) : starts.front(),
                   goals.empty() ? centred_on(goal, unit_size) : goals.front());

    // Two places that cover one marker may lie on opposite sides of a gap that is too narrow for the unit.
    if (now->chosen.path.status() == ls::status::unreachable && starts.size() * goals.size() > 1) {
        if (const ls::grid_path other = now->search.find_any(starts, goals))
            search_between(other.front(), other.back());
    }
    return send_route(now->chosen);
}

// The rest are about the last query.

EMSCRIPTEN_KEEPALIVE const char* status_name() { return ls::to_string(now->chosen.path.status()); }

/// Returns whether the unit fits at an end, 0 for the start or 1 for the goal, and x and y of its place there.
EMSCRIPTEN_KEEPALIVE const double* body_at(std::size_t end) {
    const ls::cell place = now->places[end];
    return send_points({fits(now->map, place, now->search.rules().unit_size) ? 1.0 : 0.0}, std::array{place});
}

/// Repeats the query as an exact one, and returns what `solve` does.
EMSCRIPTEN_KEEPALIVE const double* solve_exactly() {
    const auto search = [](ls::grid_path& into) {
        return now->search.find_shortest(now->places[0], now->places[1], into);
    };
    now->shortest.measure(search);
    return send_route(now->shortest);
}

/// Returns the cost of the smoothed path, and x and y of each of its points.
EMSCRIPTEN_KEEPALIVE const double* smooth_path(smoothing style) {
    const ls::grid_options unit{.unit_size = now->search.rules().unit_size};
    ls::polyline line = ls::smooth(now->map, now->chosen.path, {.radius = 0.4, .may_detour = false, .unit = &unit});
    if (style == smoothing::curve) line = ls::curve(now->map, line, {.radius = line.radius() / 2});
    return send_points({line.cost()}, line);
}

/// Repeats the query under an observer. Returns how many cells it expanded.
EMSCRIPTEN_KEEPALIVE std::size_t trace() {
    now->explored = now->search.trace(now->places[0], now->places[1]);
    return now->explored.size();
}

/// Returns the map's pixels, with the first `shown` cells of the trace.
EMSCRIPTEN_KEEPALIVE const pixel* render(std::size_t shown) { return now->image.render(now->explored, shown); }

}  // extern "C"
