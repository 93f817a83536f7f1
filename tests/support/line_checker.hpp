// Judges a line by sampling it densely against a grid model. Nothing here uses the library.
#pragma once

#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace test {

struct line_report {
    bool in_wall = false;
    double clearance = 3;  // not measured beyond this
    double cost = 0;
    double longest_piece = 0;
};

inline double clearance_at(const grid_model& model, double x, double y, double limit) {
    const int reach = static_cast<int>(limit) + 2;
    for (int cy = static_cast<int>(y) - reach; cy <= y + reach; ++cy) {
        for (int cx = static_cast<int>(x) - reach; cx <= x + reach; ++cx) {
            const double dx = std::max(0.0, std::abs(x - cx) - 0.5);
            const double dy = std::max(0.0, std::abs(y - cy) - 0.5);
            if (dx * dx + dy * dy < limit * limit && model.cost(cx, cy) == 0) limit = std::sqrt(dx * dx + dy * dy);
        }
    }
    return limit;
}

/// Samples at every crossing of a grid line and between each two, so the cost is exact and no clipped corner is
/// missed; and for clearance, twenty times a cell.
template <class Points>
line_report inspect(const grid_model& model, const Points& line) {
    line_report report;
    auto from = line.begin();
    for (auto to = from; to != line.end(); from = to++) {
        const double ax = (*from).x;
        const double ay = (*from).y;
        const double dx = (*to).x - ax;
        const double dy = (*to).y - ay;
        const double length = std::hypot(dx, dy);
        std::vector<double> cuts{0, 1};
        for (int k = -1; k <= std::max(model.width, model.height); ++k) {
            for (const double t : {(k + 0.5 - ax) / dx, (k + 0.5 - ay) / dy}) {
                if (t > 0 && t < 1) cuts.push_back(t);
            }
        }
        std::sort(cuts.begin(), cuts.end());
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            const double t = (cuts[i - 1] + cuts[i]) / 2;
            const double cost = model.cost(static_cast<int>(std::floor(ax + t * dx + 0.5)),
                                           static_cast<int>(std::floor(ay + t * dy + 0.5)));
            report.in_wall |= cost == 0 && cuts[i] - cuts[i - 1] > 1e-9;
            report.cost += cost * (cuts[i] - cuts[i - 1]) * length;
        }
        const int samples = 1 + static_cast<int>(length * 20);
        for (int i = 0; i <= samples; ++i) {
            report.clearance = clearance_at(model, ax + dx * i / samples, ay + dy * i / samples, report.clearance);
        }
        report.longest_piece = std::max(report.longest_piece, length);
    }
    return report;
}

}  // namespace test
