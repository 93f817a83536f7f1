// Every figure that is a ratio to the best peer: the worst as a list, a summary of each column, and all of them as a
// chart.
#pragma once

#include <string>
#include <vector>

namespace bench {

struct ratio {
    std::string table;
    std::string column;
    std::string row;
    double value = 0;
};

/// A Markdown table with a row for each column.
void print_ranking(const std::vector<ratio>& all);

void print_worst(std::vector<ratio> all);

/// An SVG with a line for each column, and on it a dot for each row.
std::string chart_of(const std::vector<ratio>& all);

}  // namespace bench
