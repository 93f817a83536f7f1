#include "stopwatch.hpp"

#include <algorithm>
#include <cstdint>

namespace bench {
namespace {

/// A pass ends at the first split after this many microseconds, once it has run its sample.
constexpr double pass_budget = 25'000;

/// A contender whose queries take longer than this runs less than the sample, in about the same time.
constexpr double slow_query = 25'000;

double median(std::vector<double> values) {
    if (values.empty()) return unknown;
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void evict_caches() {
    static std::vector<std::uint64_t> ballast(12'000'000);
    for (std::uint64_t& word : ballast) ++word;
}

std::vector<timing::split> time_pass(const contender& run, std::size_t first, std::size_t count, std::size_t sample,
                                     bool cold) {
    std::vector<timing::split> splits;
    splits.reserve(32);
    double elapsed = 0;
    for (std::size_t done = 0; done < count;) {
        const std::size_t next = cold ? done + 1 : std::clamp<std::size_t>(2 * done, 1, count);
        if (cold) evict_caches();
        elapsed += time_once([&] { run(first + done, first + next); });
        done = next;
        splits.push_back({done, elapsed});
        if (elapsed > (done >= sample ? pass_budget : slow_query * static_cast<double>(sample))) break;
    }
    return splits;
}

}  // namespace

double timing::mean() const {
    std::vector<double> means;
    means.reserve(passes.size());
    for (const auto& pass : passes)
        means.push_back(pass.back().microseconds / static_cast<double>(pass.back().queries));
    return median(means);
}

double operator/(const timing& a, const timing& b) {
    std::vector<double> ratios;
    for (std::size_t pass = 0; pass < std::min(a.passes.size(), b.passes.size()); ++pass) {
        const std::size_t last = std::min(a.passes[pass].size(), b.passes[pass].size()) - 1;
        ratios.push_back(a.passes[pass][last].microseconds / b.passes[pass][last].microseconds);
    }
    return median(ratios);
}

timing faster_of(const timing& a, const timing& b) { return a.passes.empty() || b / a < 1 ? b : a; }

std::vector<timing> time_in_turn(std::size_t count, const timing_rules& rules,
                                 const std::vector<contender>& contenders) {
    require(count >= 2, "too few queries to warm up and to time");
    const std::size_t parts = std::min<std::size_t>(count, 4);
    const std::size_t each = count / parts;
    std::vector<timing> times(contenders.size());
    for (std::size_t part = 0; part < parts; ++part) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            rules.before_pass();
            if (part == 0) {
                time_pass(contenders[i], 0, each, rules.sample / 2, false);
            } else {
                times[i].passes.push_back(time_pass(contenders[i], part * each, each, rules.sample, rules.cold));
            }
        }
    }
    return times;
}

}  // namespace bench
