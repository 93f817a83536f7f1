// Benchmarks as tables: each row times its contenders side by side and reports their ratios.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace bench {

/// How a column is summed up under the table.
enum class summary { none, geomean, mean, largest, smallest };

struct column {
    const char* name;
    summary total = summary::geomean;
    const char* target = "";
    bool over_peer = false;  ///< Whether its figures are times the best peer, to be ranked and charted.
};

inline column over_peer(const char* name) { return {name, summary::smallest, "2", true}; }

struct table {
    std::string name;  ///< What --benchmark_filter matches, as name/row.
    std::string title;
    std::vector<column> columns;
    std::function<std::vector<std::string>()> rows;
    std::function<std::vector<double>(const std::string& row)> measure;
};

inline auto rows(std::vector<std::string> names) {
    return [names = std::move(names)] { return names; };
}

/// Adds a table to the program; call it to initialise a namespace-scope constant.
bool add(table definition);

/// Ends the program if a contender gave a wrong answer.
void require(bool right, const char* what);

/// The microseconds that one call of `job` takes.
template <class Job>
double time_once(Job&& job) {
    const auto begin = std::chrono::steady_clock::now();
    job();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - begin).count();
}

/// The best of three passes.
template <class Job>
double time_best(Job&& job) {
    return (std::min)({time_once(job), time_once(job), time_once(job)});
}

/// The mean microseconds of `job(item)`, in the best of three passes over `items`.
template <class Items, class Job>
double time_each(Items& items, Job&& job) {
    const auto pass = [&] {
        for (auto& item : items) job(item);
    };
    return time_best(pass) / static_cast<double>(items.size());
}

}  // namespace bench
