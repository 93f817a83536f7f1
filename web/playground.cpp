// The playground's WebAssembly half: one map, one query on it, and the pixels that show them.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include <emscripten.h>

#include <lodestar/generate/maps.hpp>
#include <lodestar/lodestar.hpp>

namespace ls = lodestar;

namespace {

// These follow the order of the options in index.html.
enum class generator { perlin, worley, random, maze, empty };
enum class algorithm { pathfinder, astar, dijkstra, bfs };
enum class heuristic { octile, euclidean, manhattan, chebyshev, weighted };
enum class smoothing { none, taut, curve };

using pixel = std::uint32_t;  // as ImageData has it: red in the low byte

constexpr pixel rgb(std::uint32_t hex) { return 0xFF000000 | (hex & 0xFF) << 16 | (hex & 0xFF00) | hex >> 16; }

/// `a` moved `share` 256ths of the way to `b`.
constexpr pixel mix(pixel a, pixel b, std::uint32_t share) {
    const auto part = [&](pixel mask) { return ((a & mask) * (256 - share) + (b & mask) * share) >> 8 & mask; };
    return 0xFF000000 | part(0xFF00FF) | part(0xFF00);
}

constexpr pixel ground_colour(double cost) { return rgb(cost > 5 ? 0x3D8FD6 : cost > 1 ? 0xC08F52 : 0xF5F3EC); }

constexpr pixel wall_colour = rgb(0x273349);
constexpr pixel early_colour = rgb(0x6FDCC0);
constexpr pixel late_colour = rgb(0xA594F9);
constexpr pixel front_colour = rgb(0xFFC53D);

ls::grid make_map(generator kind, int size, std::uint64_t seed) {
    switch (kind) {
    case generator::perlin: return ls::perlin_map(size, size, {.seed = seed});
    case generator::worley: return ls::worley_map(size, size, {.seed = seed});
    case generator::random: return ls::random_map(size, size, {.seed = seed});
    case generator::maze: return ls::maze_map(size, size, {.seed = seed, .corridor = std::max(1, size / 40)});
    case generator::empty: break;
    }
    return ls::grid{size, size};
}

template <class Heuristic>
using astar = ls::astar<ls::grid, Heuristic>;

struct scene {
    explicit scene(ls::grid made) : map(std::move(made)), ground(static_cast<std::size_t>(map.width() * map.height())) {
        std::tie(ends[0], ends[1]) = ls::far_apart(map);
        for (int y = 0; y < map.height(); ++y) {
            for (int x = 0; x < map.width(); ++x) recolour({x, y});
        }
    }

    std::size_t index(ls::cell c) const { return static_cast<std::size_t>(c.y * map.width() + c.x); }

    void recolour(ls::cell c) { ground[index(c)] = map.is_open(c) ? ground_colour(map.cost(c)) : wall_colour; }

    /// A large unit that does not fit at an end is moved to where it does.
    ls::grid_options options() const {
        ls::grid_options rules;
        rules.unit_size = unit_size;
        rules.snap_within = 4 * (unit_size - 1);
        return rules;
    }

    ls::search_stats find(ls::grid_path& into, const ls::grid_options& rules) {
        const auto run = [&](auto& chosen) -> ls::search_stats {
            chosen.find(ends[0], ends[1], into, rules);
            return chosen.stats();
        };
        return std::visit(run, searcher);
    }

    ls::grid map;
    std::variant<ls::pathfinder<ls::grid>, astar<ls::octile>, astar<ls::euclidean>, astar<ls::manhattan>,
                 astar<ls::chebyshev>, astar<ls::weighted<ls::octile>>, ls::dijkstra<ls::grid>, ls::bfs<ls::grid>>
        searcher{std::in_place_index<0>, map};
    std::array<ls::cell, 2> ends{};
    int unit_size = 1;
    ls::grid_path path;
    std::vector<double> line;           ///< x and y of each point of the unit's centre.
    std::vector<std::size_t> explored;  ///< Cells in the order of their expansion.
    std::vector<pixel> ground;
    std::vector<pixel> picture;
};

std::unique_ptr<scene> now;

template <class Points>
void keep_line(const Points& points, double to_centre = 0) {
    for (const auto& p : points) now->line.insert(now->line.end(), {p.x + to_centre, p.y + to_centre});
}

}  // namespace

extern "C" {

/// Starts afresh on a square map.
EMSCRIPTEN_KEEPALIVE void generate(generator kind, int size, std::uint32_t seed) {
    now = std::make_unique<scene>(make_map(kind, size, seed));
}

/// Makes a new searcher, which later queries reuse.
EMSCRIPTEN_KEEPALIVE void choose(algorithm method, heuristic guess) {
    auto& searcher = now->searcher;
    const ls::grid& map = now->map;
    switch (method) {
    case algorithm::pathfinder: searcher.emplace<ls::pathfinder<ls::grid>>(map); return;
    case algorithm::dijkstra: searcher.emplace<ls::dijkstra<ls::grid>>(map); return;
    case algorithm::bfs: searcher.emplace<ls::bfs<ls::grid>>(map); return;
    case algorithm::astar: break;
    }
    const auto use = [&](auto named) { searcher.emplace<astar<decltype(named)>>(map, named); };
    switch (guess) {
    case heuristic::octile: return use(ls::octile{});
    case heuristic::euclidean: return use(ls::euclidean{});
    case heuristic::manhattan: return use(ls::manhattan{});
    case heuristic::chebyshev: return use(ls::chebyshev{});
    case heuristic::weighted: return use(ls::weighted{ls::octile{}, 1.5});
    }
}

/// Paints a disc with a cost, or with wall if that is 0. No wall is put on the start or the goal.
EMSCRIPTEN_KEEPALIVE void paint(int x, int y, int radius, double cost) {
    ls::grid& map = now->map;
    for (int row = std::max(0, y - radius); row <= std::min(map.height() - 1, y + radius); ++row) {
        for (int column = std::max(0, x - radius); column <= std::min(map.width() - 1, x + radius); ++column) {
            const ls::cell c{column, row};
            if ((column - x) * (column - x) + (row - y) * (row - y) > radius * (radius + 1)) continue;
            if (cost == 0 && (c == now->ends[0] || c == now->ends[1])) continue;
            map.set_cost(c, cost == 0 ? 1 : cost);
            map.set_blocked(c, cost == 0);
            now->recolour(c);
        }
    }
}

// End 0 is the start and end 1 the goal.
EMSCRIPTEN_KEEPALIVE void move_end(std::size_t which, int x, int y) { now->ends[which] = {x, y}; }
EMSCRIPTEN_KEEPALIVE int end_x(std::size_t which) { return now->ends[which].x; }
EMSCRIPTEN_KEEPALIVE int end_y(std::size_t which) { return now->ends[which].y; }

/// Runs the query with no observer. Returns the cost, the cells expanded, the work and the milliseconds taken.
EMSCRIPTEN_KEEPALIVE const double* solve(int unit_size, smoothing style) {
    now->unit_size = unit_size;
    now->explored.clear();
    now->line.clear();
    const ls::grid_options rules = now->options();

    const double began = emscripten_get_now();
    const ls::search_stats stats = now->find(now->path, rules);
    double cost = now->path.cost();
    if (style == smoothing::none) {
        keep_line(now->path, (unit_size - 1) / 2.0);
    } else {
        ls::polyline line = ls::smooth(now->map, now->path, {.radius = 0.4, .may_detour = false, .unit = &rules});
        if (style == smoothing::curve) line = ls::curve(now->map, line, {.radius = line.radius() / 2});
        cost = line.cost();
        keep_line(line);
    }

    static std::array<double, 4> figures;
    figures = {cost, static_cast<double>(stats.expanded), static_cast<double>(stats.work),
               emscripten_get_now() - began};
    return figures.data();
}

EMSCRIPTEN_KEEPALIVE const char* status_name() { return ls::to_string(now->path.status()); }
EMSCRIPTEN_KEEPALIVE const double* line_data() { return now->line.data(); }
EMSCRIPTEN_KEEPALIVE std::size_t line_size() { return now->line.size(); }

/// Repeats the query under an observer, which turns jumping off. Returns how many cells it expanded.
EMSCRIPTEN_KEEPALIVE std::size_t trace() {
    now->explored.clear();
    ls::grid_options rules = now->options();
    rules.observer = [](ls::event what, ls::cell c, double /*cost*/) {
        if (what == ls::event::expanded) now->explored.push_back(now->index(c));
    };
    ls::grid_path unused;
    now->find(unused, rules);
    return now->explored.size();
}

/// One pixel a cell: the map, with the first `shown` cells of the trace.
EMSCRIPTEN_KEEPALIVE const pixel* render(std::size_t shown) {
    now->picture = now->ground;
    const std::size_t total = now->explored.size();
    const std::size_t front = shown < total ? static_cast<std::size_t>(2 * std::sqrt(shown)) : 0;
    for (std::size_t i = 0; i < std::min(shown, total); ++i) {
        const std::size_t at = now->explored[i];
        const pixel tint = mix(early_colour, late_colour, static_cast<std::uint32_t>(i * 256 / total));
        const std::uint32_t share = now->ground[at] == ground_colour(1) ? 130 : 40;  // terrain stays recognisable
        now->picture[at] = i + front >= shown ? front_colour : mix(now->ground[at], tint, share);
    }
    return now->picture.data();
}

}  // extern "C"
