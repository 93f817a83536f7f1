#include "ranking.hpp"

#include "figures.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <sstream>

namespace bench {
namespace {

constexpr int label_width = 190;
constexpr int decade = 130;
constexpr int line_height = 18;
constexpr int top_margin = 34;

/// From 0.1 to 10,000.
long x_of(double value) { return label_width + std::lround(decade * (std::clamp(std::log10(value), -1.0, 4.0) + 1)); }

std::string name_of(const ratio& each) { return each.table + ": " + each.column; }

}  // namespace

void print_ranking(const std::vector<ratio>& all) {
    std::printf("\n| Table | Interface | Cases | Geometric mean | Range | Under 2 |\n");
    std::printf("| --- | --- | --- | --- | --- | --- |\n");
    std::vector<std::string> printed;
    for (const ratio& first : all) {
        if (std::ranges::find(printed, name_of(first)) != printed.end()) continue;
        printed.push_back(name_of(first));
        std::vector<double> values;
        for (const ratio& each : all) {
            if (name_of(each) == printed.back()) values.push_back(each.value);
        }
        std::printf("| `%s` | %s | %zu | %s | %s | %td |\n", first.table.c_str(), first.column.c_str(), values.size(),
                    figure(geometric_mean(values)).c_str(), range_of(values).c_str(),
                    std::ranges::count_if(values, [](double value) { return value < 2; }));
    }
}

void print_worst(std::vector<ratio> all) {
    std::ranges::sort(all, {}, &ratio::value);
    const auto under = std::ranges::count_if(all, [](const ratio& each) { return each.value < 2; });
    std::printf("\nworst: %td of %zu cases are under twice the best peer\n\n", under, all.size());
    all.resize(std::min(all.size(), static_cast<std::size_t>(under) + 5));
    for (const ratio& each : all)
        std::printf("| %5.2f | %-28s | %-28s |\n", each.value, name_of(each).c_str(), each.row.c_str());
}

std::string chart_of(const std::vector<ratio>& all) {
    std::vector<std::string> lines;
    std::ostringstream dots;
    for (const ratio& each : all) {
        const auto line = std::ranges::find(lines, name_of(each)) - lines.begin();
        const auto y = top_margin + line_height * (line + 1);
        if (line == std::ssize(lines)) {
            lines.push_back(name_of(each));
            dots << "<text x='" << label_width - 8 << "' y='" << y + 4 << "' text-anchor='end'>" << lines.back()
                 << "</text>\n";
        }
        dots << "<circle cx='" << x_of(each.value) << "' cy='" << y << "' r='4' class='"
             << (each.value < 2 ? "under" : "over") << "'/>\n";
    }
    const auto bottom = top_margin + line_height * (std::ssize(lines) + 1);
    std::ostringstream svg;
    svg << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " << x_of(1e4) + 30 << ' ' << bottom + 24
        << "' font-family='sans-serif' font-size='12'>\n"
        << "<style>.over{fill:#1f6fb2;opacity:.5}.under{fill:#d1495b;opacity:.8}</style>\n"
        << "<rect width='100%' height='100%' fill='white'/>\n"
        << "<text x='" << label_width
        << "' y='22' font-size='14'>Times as fast as the best peer, which on meshes is Detour; a dot for each "
           "case</text>\n";
    for (const double mark : {0.1, 1.0, 2.0, 10.0, 100.0, 1000.0, 10000.0}) {
        svg << "<path d='M" << x_of(mark) << ' ' << top_margin << 'V' << bottom << "' stroke='"
            << (mark == 2 ? "#d1495b" : "#ccc") << "'/>"
            << "<text x='" << x_of(mark) << "' y='" << bottom + 15 << "' text-anchor='middle'>" << mark << "</text>\n";
    }
    return svg.str() + dots.str() + "</svg>\n";
}

}  // namespace bench
