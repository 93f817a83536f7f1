// Sliced searches: their longest call, what edits cost them, and what a request queue adds.
#include "table.hpp"

#include <lodestar/engine/request_queue.hpp>
#include <lodestar/generate/maps.hpp>
#include <lodestar/lodestar.hpp>

#include <algorithm>
#include <chrono>
#include <random>
#include <string>
#include <vector>

namespace bench {
namespace {

namespace ls = lodestar;

/// Caves, with forests in them if the row's name has `terrain` in it.
ls::grid live_map(int side, const std::string& row) {
    const ls::grid caves = ls::perlin_map(side, side, {.frequency = 0.02, .threshold = 0.3});
    const bool has_terrain = row.find("terrain") != std::string::npos;
    return ls::grid::from_function(side, side, [&](ls::cell c) {
        return !caves.is_open(c) ? ls::wall : has_terrain && (c.x / 5 + c.y / 7) % 3 == 0 ? 3 : 1;
    });
}

ls::cell roomy_cell(const ls::grid& map, std::mt19937& random) {
    const auto side = static_cast<unsigned>(map.width());
    const ls::cell at{static_cast<int>(random() % side), static_cast<int>(random() % side)};
    const auto found = ls::nearest_open(map, at, 200, {.unit_size = 2});
    return found ? *found : roomy_cell(map, random);
}

std::vector<double> longest_calls(const std::string& row) {
    const ls::grid map = live_map(4096, row);
    std::mt19937 random{1};
    const ls::cell from = roomy_cell(map, random);
    std::vector goals{roomy_cell(map, random)};
    if (row.starts_with("any_of")) goals.push_back(roomy_cell(map, random));
    const ls::grid_options unit{.unit_size = row.starts_with("new size") ? 2 : 1};
    ls::pathfinder finder{map};
    ls::status state{};
    const double start = time_once([&] { state = finder.start(from, ls::any_of(goals), unit); });
    double longest = 0;
    while (state == ls::status::in_progress)
        longest = (std::max)(longest, time_once([&] { state = finder.advance(1000); }));
    return {start / 1000, longest / 1000};
}

std::vector<double> slices_under_edits(const std::string& row) {
    constexpr int queries = 40;
    ls::grid map = live_map(1024, row);
    ls::pathfinder finder{map};
    ls::grid_path path;
    std::mt19937 random{1};
    double sum = 0;
    double worst = 0;
    for (int query = 0; query < queries; ++query) {
        const ls::cell from = roomy_cell(map, random);
        const ls::cell to = roomy_cell(map, random);
        finder.find(from, to, path);
        const std::size_t budget = finder.stats().work / 30 + 8;
        const auto slices = [&](bool edits) {
            double count = 1;
            for (finder.start(from, to); finder.advance(budget) == ls::status::in_progress; ++count) {
                const ls::cell corner = roomy_cell(map, random);
                for (int i = 0; edits && i < 16; ++i) map.set_blocked(corner + ls::cell{i % 4, i / 4});
            }
            return count;
        };
        const double undisturbed = slices(false);
        const double ratio = slices(true) / undisturbed;
        finder.take(path);
        require(!path || ls::is_walkable(map, path), "a path found under edits is broken");
        sum += ratio;
        worst = (std::max)(worst, ratio);
    }
    return {sum / queries, worst};
}

std::vector<double> queue_overhead(const std::string& row) {
    const ls::grid map = live_map(row == "plain" ? 2048 : 128, row);
    std::mt19937 random{1};
    std::vector<ls::cell> ends(1000);
    for (ls::cell& each : ends) each = roomy_cell(map, random);
    ls::pathfinder finder{map};
    ls::request_queue queue{map};
    ls::grid_path path;
    std::vector<ls::request_handle> handles;
    double frames = 0;
    const double direct = time_best([&] {
        for (std::size_t i = 0; i < ends.size(); i += 2) {
            finder.start(ends[i], ends[i + 1]);
            finder.advance(ls::unlimited - 1);  // as in the queue, failures teach it nothing
            finder.take(path);
        }
    });
    const double queued = time_best([&] {
        handles.clear();
        for (std::size_t i = 0; i < ends.size(); i += 2) handles.push_back(queue.ask(ends[i], ends[i + 1]));
        for (frames = 0; queue.pending() > 0; ++frames) queue.update(std::chrono::milliseconds{2});
        for (const ls::request_handle each : handles) queue.take(each, path);
    });
    return {direct / 500, frames, queued / direct};
}

const bool live_calls_added = add({"longest_call",
                                   "The longest call of a new pathfinder's first sliced search on 4,096 x 4,096, in ms",
                                   {{"start", summary::largest}, {"advance(1000)", summary::largest}},
                                   rows({"one goal", "any_of", "new size", "one goal, terrain", "new size, terrain"}),
                                   longest_calls});

const bool live_edits_added = add({"sliced_edits",
                                   "Slices with a 4 x 4 edit before each, over those with none",
                                   {{"mean", summary::largest, "2"}, {"worst", summary::largest}},
                                   rows({"plain", "terrain"}),
                                   slices_under_edits});

const bool live_queue_added =
    add({"queue",
         "500 requests from frames of 2 ms",
         {{"us a query", summary::none}, {"frames", summary::none}, {"time over a plain loop", summary::largest}},
         rows({"plain", "terrain"}),
         queue_overhead});

}  // namespace
}  // namespace bench
