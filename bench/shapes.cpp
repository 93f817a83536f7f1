// Searching and smoothing, against the true any-angle length.
#include "suite.hpp"
#include "table.hpp"

#include <cmath>
#include <map>

namespace bench {
namespace {

/// The true any-angle length of each map's queries as a share of their grid length, as RayScan+ finds it.
const std::map<std::string, double>& true_shares() {
    static const std::map<std::string, double> shares{{"brc202d", 0.9545},      {"den520d", 0.9447},
                                                      {"ht_mansion_n", 0.9256}, {"AcrosstheCape", 0.9413},
                                                      {"AR0011SR", 0.9521},     {"16room_000", 0.9201}};
    return shares;
}

std::vector<std::string> smoothing_maps() {
    std::vector<std::string> names = suite_names();
    std::erase_if(
        names, [](const std::string& name) { return !name.starts_with("generated") && !true_shares().contains(name); });
    return names;
}

std::vector<double> smoothing(const std::string& name) {
    const level on = load_level(name);
    ls::pathfinder finder{on.map};
    ls::grid_path path;
    double smoothed = 0;
    const double unit = time_yardstick(on);
    const double fast = time_each(on.queries, [&](const query& q) {
        finder.find(q.start, q.goal, path);
        smoothed += ls::smooth(on.map, path).cost() / 3;
    });
    double searched = 0;
    double truth = 0;
    const double slow = time_once([&] {
        for (const query& q : on.queries)
            searched += ls::find_any_angle_path(on.map, ls::centre_of(q.start), ls::centre_of(q.goal)).cost();
    });
    for (const query& q : on.queries)
        truth += q.length * (true_shares().contains(name) ? true_shares().at(name) : std::nan(""));
    return {unit / fast, 100 * smoothed / truth - 100, unit * static_cast<double>(on.queries.size()) / slow,
            100 * searched / truth - 100};
}

const bool shapes_added = add({"smooth",
                               "speed in times the yardstick; length in percent over the true any-angle length",
                               {{"find + smooth", summary::geomean, "58"},
                                {"its % over", summary::mean, "1"},
                                {"any-angle search"},
                                {"% over", summary::mean}},
                               smoothing_maps,
                               smoothing});

}  // namespace
}  // namespace bench
