// Times contenders on a pool of distinct queries, so that none of them meets a query twice.
#pragma once

#include "suite.hpp"
#include "table.hpp"

#include <cmath>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

namespace bench {

/// One contender's times. It has no passes if the contender did not run.
struct timing {
    struct split {
        std::size_t queries;
        double microseconds;
    };

    /// For each pass, the time so far after 1, 2, 4... queries.
    std::vector<std::vector<split>> passes;

    /// The mean microseconds of a query, in the median pass.
    double mean() const;
};

/// The ratio of two times over the queries that both ran, in the median pass. NaN if either did not run.
double operator/(const timing& a, const timing& b);

timing faster_of(const timing& a, const timing& b);

struct timing_rules {
    std::size_t sample = 16;  ///< The queries of a pass that even a slow contender runs.
    bool cold = false;        ///< Whether the caches are filled with something else before each query.
    bool exact = false;       ///< Whether lengths must agree to the last bit.
    std::function<void()> before_pass = [] {};
};

/// The sample for headline figures: about 200 queries in the three passes.
inline constexpr std::size_t large_sample = 64;

/// Runs the queries from one index up to another.
using contender = std::function<void(std::size_t, std::size_t)>;

/// Splits `count` queries into a warm-up and up to three passes, and gives the contenders each part in turn.
std::vector<timing> time_in_turn(std::size_t count, const timing_rules& rules,
                                 const std::vector<contender>& contenders);

/// A job takes a query. If it returns a length, or -1 for no path, that must match the query's `length`. Where the
/// query's is `unknown`, the first answer sets it for the later contenders.
template <class Query = query>
class stopwatch {
public:
    explicit stopwatch(std::vector<Query> pool, timing_rules given = {})
        : queries(std::move(pool)), rules(std::move(given)) {}

    template <class Job>
    timing operator()(Job job) {
        return in_turn(job).front();
    }

    template <class... Jobs>
    std::vector<timing> in_turn(Jobs... jobs) {
        return time_in_turn(queries.size(), rules, {checked(jobs)...});
    }

    std::vector<Query> queries;
    timing_rules rules;

private:
    template <class Job>
    contender checked(Job& job) {
        return [this, &job](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; ++i) {
                if constexpr (std::is_void_v<decltype(job(queries[i]))>) {
                    job(queries[i]);
                } else {
                    check(job(queries[i]), queries[i].length);
                }
            }
        };
    }

    void check(double answer, double& length) const {
        if (std::isnan(length)) length = answer;
        if (rules.exact ? answer != length : !same_length(answer, length)) require(false, "the lengths differ");
    }
};

template <class Path>
double length_of(const Path& path) {
    return path ? static_cast<double>(path.cost()) : -1;
}

/// The job of answering a query with a kept searcher.
template <class Searcher, class Path>
auto finding(Searcher& searcher, Path& path) {
    return [&searcher, &path](const auto& q) {
        searcher.find(q.start, q.goal, path);
        return length_of(path);
    };
}

/// The job of answering a query with `find_path`.
template <class World>
auto finding_once(const World& world) {
    return [&world](const auto& q) { return length_of(ls::find_path(world, q.start, q.goal)); };
}

}  // namespace bench
