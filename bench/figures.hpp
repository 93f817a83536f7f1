// How figures are summed up and printed.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

namespace bench {

inline std::string figure(double value) {
    if (std::isnan(value)) return "-";
    std::string text(32, '\0');
    const int decimals = value >= 100 ? 0 : value >= 10 ? 1 : 2;
    text.resize(static_cast<std::size_t>(std::snprintf(text.data(), text.size(), "%.*f", decimals, value)));
    return text;
}

inline double arithmetic_mean(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

inline double geometric_mean(std::vector<double> values) {
    for (double& value : values) value = std::log(value);
    return std::exp(arithmetic_mean(values));
}

inline std::string range_of(const std::vector<double>& values) {
    return figure(std::ranges::min(values)).append(" to ").append(figure(std::ranges::max(values)));
}

}  // namespace bench
