// The maps and queries that benchmarks run on: the public data where it is present, generated maps otherwise.
#pragma once

#include <lodestar/lodestar.hpp>

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

namespace ls = lodestar;

namespace bench {

/// A length or a figure that has not been measured.
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

struct query {
    ls::cell start;
    ls::cell goal;
    double length = unknown;
};

struct level {
    ls::grid map;
    std::vector<query> queries;
};

std::filesystem::path data_folder();

/// The nine suite maps, and nine more that nothing was tuned on.
std::vector<std::string> suite_names();
std::vector<std::string> unseen_names();

/// A map with 200 evenly spaced rows of its scenario, shuffled.
level load_level(const std::string& name);

/// A map with every row of its scenario, shuffled.
level load_scenario(const std::string& name);

/// The same ends, for a map that has changed.
std::vector<query> without_lengths(std::vector<query> queries);

/// Row by row: 1 for an open cell, and each cell's cost or `wall`.
std::vector<std::uint8_t> open_cells(const ls::grid& map);
std::vector<double> cell_costs(const ls::grid& map, double wall);

/// Value noise from 0 to 1 that varies over `period` cells.
double noise(ls::cell at, int period);

/// The same walls over smooth noise from 1 to 9. The lengths are left as they were.
ls::grid with_terrain(const ls::grid& walls);

/// The yardstick's mean microseconds a query, in the best of three passes over all of them.
double time_yardstick(const level& on);

/// Scales a time that was measured on an AMD EPYC, where the yardstick's mean query on AR0011SR took 2,370
/// microseconds.
inline double scaled_by_yardstick(double time) {
    static const double scale = time_yardstick(load_level("AR0011SR")) / 2370;
    return time * scale;
}

/// A whole query, a hundred units of work at a time.
template <class Searcher, class Path, class From, class To>
void find_sliced(Searcher& searcher, Path& path, const From& from, const To& to,
                 const typename Searcher::options_type& options = {}) {
    searcher.start(from, to, options);
    while (searcher.advance(100) == ls::status::in_progress) {
    }
    searcher.take(path);
}

/// Allows for the rounding of published lengths.
inline bool same_length(double a, double b) { return std::abs(a - b) <= 0.005 + 2e-5 * b; }

}  // namespace bench
