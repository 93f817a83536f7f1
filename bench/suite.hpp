// The maps and queries that benchmarks run on: the public data where it is present, generated maps otherwise.
#pragma once

#include <lodestar/lodestar.hpp>

#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

namespace ls = lodestar;

namespace bench {

struct query {
    ls::cell start;
    ls::cell goal;
    double length = 0;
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

/// Value noise from 0 to 1 that varies over `period` cells.
double noise(ls::cell at, int period);

/// The same walls over smooth noise from 1 to 9. The lengths are left as they were.
ls::grid with_terrain(const ls::grid& walls);

/// The yardstick's mean microseconds a query.
double time_yardstick(const level& on);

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
