// Map indexes: queries, building, memory and edits, against the two fixed yardsticks.
#include "peer_times.hpp"
#include "table.hpp"
#include "terrain.hpp"

#include <lodestar/engine/request_queue.hpp>
#include <lodestar/io/file.hpp>
#include <lodestar/io/text.hpp>

#include <algorithm>
#include <random>
#include <utility>

namespace bench {
namespace {

constexpr std::size_t index_queries = 200;
const ls::grid_options near_shortest{.shortest = false};

/// A row is a kind of terrain and a map. Without the data, the terrain lies on an open field.
ls::grid terrain_map(std::string_view row) {
    namespace text = ls::io::text;
    const std::string_view kind = text::take_word(row);
    std::vector<std::string> lines;
    if (const auto side = text::to_number<std::size_t>(row)) {
        lines.assign(*side, std::string(*side, '.'));
    } else {
        const std::string content = *ls::io::read_file(data_folder() / "movingai" / text::join(row, ".map"));
        text::line_reader reader{content, row};
        while (const auto line = reader.next()) {
            if (reader.number() > 4) lines.emplace_back(*line);
        }
    }
    return ls::grid::from_function(lines[0].size(), lines.size(), [&](ls::cell at) {
        const char symbol = lines[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)];
        const double cost = yardstick::terrain_cost(kind, symbol, at.x, at.y);
        return cost > 0 ? cost : ls::wall;
    });
}

/// Takes the first of the yardstick's queries for which `is_wanted(query, how many so far)` holds.
template <class Wanted>
std::vector<query> terrain_queries(const ls::grid& map, std::size_t count, Wanted is_wanted) {
    std::vector<query> queries;
    for (std::uint32_t n = 0; queries.size() < count; ++n) {
        const auto [from, to] = yardstick::terrain_query(n, static_cast<std::uint32_t>(map.node_count()));
        const query next{map.node_at(static_cast<ls::node_id>(from)), map.node_at(static_cast<ls::node_id>(to))};
        if (is_wanted(next, queries.size())) queries.push_back(next);
    }
    return queries;
}

/// Those after the first `index_queries` are for warming up.
std::vector<query> connected_queries(const ls::grid& map) {
    const ls::regions parts{map};
    return terrain_queries(map, index_queries + 20,
                           [&](const query& q, std::size_t) { return parts.connected(q.start, q.goal); });
}

/// The mean microseconds of `job(query)`, once for each query.
template <class Job>
double time_fresh_queries(std::vector<query>& queries, Job job) {
    std::vector<query> others(queries.begin() + index_queries, queries.end());
    std::ranges::for_each(others, job);
    return time_once([&] { std::for_each_n(queries.begin(), index_queries, job); }) / index_queries;
}

/// Also gives each query its length.
double time_terrain_yardstick(const ls::grid& map, std::vector<query>& queries) {
    yardstick::TerrainAStar peer{cell_costs(map, 0), map.width(), map.height()};
    std::vector<int> cells;
    return time_fresh_queries(queries, [&](query& q) {
        q.length = peer.find(static_cast<int>(map.index_of(q.start)), static_cast<int>(map.index_of(q.goal)), cells);
    });
}

/// Changes a block of 4 x 4 cells somewhere on open ground.
template <class Change>
void edit_block(ls::grid& map, std::mt19937& random, Change change) {
    ls::cell corner;
    do corner = map.node_at(static_cast<ls::node_id>(random() % map.node_count()));
    while (!map.is_open(corner));
    for (int i = 0; i < 16; ++i) change(corner + ls::cell{i % 4, i / 4});
}

template <class Change>
double median_update(ls::grid& map, ls::map_index<>& index, Change change) {
    std::mt19937 random{static_cast<std::uint32_t>(map.revision())};
    std::vector<double> times(41);
    for (double& each : times) {
        edit_block(map, random, change);
        each = time_once([&] { index.update(); });
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

std::vector<double> index_terrain(const std::string& row) {
    ls::grid map = terrain_map(row);
    std::vector<query> queries = connected_queries(map);
    const double unit = time_terrain_yardstick(map, queries);
    const auto cells = static_cast<double>(map.node_count());
    ls::map_index<> index;
    const double building = time_once([&] { index.rebind(map); });
    const double bytes = static_cast<double>(index.memory_bytes()) / cells;
    ls::pathfinder finder{index};
    ls::grid_path path;
    const double exact = time_fresh_queries(queries, [&](const query& q) {
        finder.find(q.start, q.goal, path);
        require(std::isnan(q.length) || same_length(path.cost(), q.length), "the lengths differ");
    });

    const ls::map_index small{map, {.exact = false}};
    finder.rebind(small);
    double excess = 0;
    double worst = 0;
    const double near = time_fresh_queries(queries, [&](const query& q) {
        finder.find(q.start, q.goal, path, near_shortest);
        const double over = std::isnan(q.length) ? 0 : 100 * (path.cost() / q.length - 1);
        excess += over / index_queries;
        worst = std::max(worst, over);
    });
    const double small_bytes = static_cast<double>(small.memory_bytes()) / cells;
    const double wall = median_update(map, index, [&](ls::cell at) { map.set_blocked(at); });
    const double road = median_update(map, index, [&](ls::cell at) { map.set_cost(at, 0.5); });
    return {unit / exact, unit / near, excess,          worst,          building / unit,
            bytes,        small_bytes, building / wall, building / road};
}

std::vector<std::string> index_rows() {
    if (suite_names().size() < 9) return {"hills 512", "roads 512"};
    return {"ground terrain/battleground",
            "ground terrain/icecrown",
            "ground terrain/swampofsorrows",
            "ground terrain/divideandconquer",
            "hills AR0011SR",
            "hills TheFrozenSea",
            "roads AcrosstheCape",
            "roads TheFrozenSea"};
}

std::vector<double> index_plain(const std::string& name) {
    const level on = load_scenario(name);
    const ls::map_index index{on.map};
    ls::pathfinder finder{index};
    ls::grid_path path;
    stopwatch time{on.queries, {.sample = large_sample}};
    const timing unit = time_yardstick(on.map, time);
    return {unit / time(finding(finder, path))};
}

double time_near_queries(const std::string& row) {
    const ls::grid map = terrain_map(row);
    std::vector<query> queries = connected_queries(map);
    const ls::map_index index{map, {.exact = false}};
    ls::pathfinder finder{index};
    ls::grid_path path;
    return time_fresh_queries(queries, [&](const query& q) {
        require(finder.find(q.start, q.goal, path, near_shortest) == ls::status::found, "no path");
    });
}

std::vector<double> index_scale(const std::string& kind) {
    const double small = time_near_queries(kind + " 1024");
    const double large = time_near_queries(kind + " 4096");
    return {small, large, large / small};
}

/// Counts the frames in which a queue serves 500 units. Each frame has an edit, and a twentieth of a yardstick query
/// for the index and the queue together. The edits wall a few ends in; an ordinary search must confirm each failure.
std::vector<double> index_frames(const std::string& row) {
    using clock = std::chrono::steady_clock;
    ls::grid map = terrain_map(row);
    std::vector<query> sample = connected_queries(map);
    const std::chrono::duration<double, std::micro> frame{time_terrain_yardstick(map, sample) / 20};
    ls::map_index index{map, {.units = {{}, {.unit_size = 2}, {.unit_size = 3}}, .exact = false}};
    ls::pathfinder finder{index};
    const auto options = [](std::size_t i) {
        return ls::grid_options{.unit_size = 1 + static_cast<int>(i % 3), .shortest = false};
    };
    const std::vector<query> orders = terrain_queries(map, 500, [&](const query& q, std::size_t i) {
        return finder.start(q.start, q.goal, options(i)) == ls::status::in_progress;
    });
    ls::request_queue queue{index};
    std::vector<ls::request_handle> handles;
    std::vector<std::size_t> waiting;
    std::vector<std::size_t> failed;
    for (std::size_t i = 0; i < orders.size(); ++i) {
        handles.push_back(queue.ask(orders[i].start, orders[i].goal, options(i)));
        waiting.push_back(i);
    }
    std::mt19937 random{1};
    ls::grid_path path;
    double frames = 0;
    double found = 0;
    double spent = 0;
    for (; !waiting.empty(); ++frames) {
        edit_block(map, random, [&](ls::cell at) { map.set_blocked(at); });
        spent += time_once([&] {
            const auto begin = clock::now();
            index.update([&] { return clock::now() - begin < frame * 0.75; });
            queue.update(frame - (clock::now() - begin));
            std::erase_if(waiting, [&](std::size_t i) {
                if (queue.take(handles[i], path) == ls::status::in_progress) return false;
                if (!path) failed.push_back(i);
                return found += path ? 1 : 0, true;
            });
        });
        for (const std::size_t i : std::exchange(failed, {}))
            require(!ls::find_path(map, orders[i].start, orders[i].goal, options(i)), "a path was missed");
    }
    return {frames, found, spent / frames / frame.count()};
}

const bool index_added =
    add({"index",
         "terrain through a map_index, in times the terrain yardstick",
         {{"exact", summary::geomean, "30"},
          {"near-shortest", summary::geomean, "150"},
          {"% over", summary::mean, "2"},
          {"worst % over", summary::largest, "10"},
          {"queries to build", summary::geomean, "60"},
          {"bytes a cell", summary::largest, "80"},
          {"without exact", summary::largest, "8"},
          {"build / new wall", summary::geomean, "200"},
          {"build / new road", summary::geomean, "200"}},
         index_rows,
         index_terrain}) &&
    add({"index-plain",
         "plain ground through a map_index, in times the yardstick",
         {{"exact", summary::geomean, "250"}},
         suite_names,
         index_plain}) &&
    add({"index-frames",
         "500 near-shortest paths for three sizes of unit, with an edit in each frame",
         {{"frames", summary::largest, "120"},
          {"found", summary::smallest},
          {"share of a frame used", summary::largest, "1"}},
         [] { return std::vector{index_rows().back()}; },
         index_frames}) &&
    add({"index-scale",
         "near-shortest queries on open terrain",
         {{"us at 1024", summary::none}, {"us at 4096", summary::none}, {"times longer", summary::largest, "6"}},
         rows({"roads", "hills"}),
         index_scale});

}  // namespace
}  // namespace bench
