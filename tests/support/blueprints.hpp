// Small levels as polygon soups, and measures of the blueprints that are made from them.
#pragma once

#include <lodestar/navmesh/detail/building/from_outlines.hpp>
#include <lodestar/navmesh/detail/building/from_polygons.hpp>

#include "test.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

namespace test::blueprints {

namespace exact = ls::detail::exact;
using role = enum exact::boundary::role;

/// No two polygons share an index. Heights are in z.
struct soup : exact::polygon_soup {
    soup& add(const std::vector<ls::mesh_point>& polygon) {
        for (const ls::mesh_point& at : polygon) {
            corners.push_back(static_cast<std::int64_t>(vertices.size()));
            vertices.push_back(at);
        }
        ends.push_back(corners.size());
        return *this;
    }

    /// Adds a rectangle that slopes along x.
    soup& slab(double left, double bottom, double right, double top, double left_height, double right_height) {
        return add({{left, bottom, left_height},
                    {right, bottom, right_height},
                    {right, top, right_height},
                    {left, top, left_height}});
    }

    exact::blueprint built(ls::navmesh_options options = {}) const {
        options.ground = ls::plane::xy;
        return exact::blueprint_of_polygons(*this, options);
    }
};

inline std::vector<ls::point> rectangle(double left, double bottom, double right, double top) {
    return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

/// Returns the area of the ground of one kind, or of all, after asserting that loops are closed and seams are paired.
inline double area_of(const exact::blueprint& made, int kind = -1) {
    REQUIRE(made.fault.code() == ls::errc::none);
    std::map<std::tuple<int, unsigned, exact::site>, int> ends;
    std::map<std::tuple<int, int, exact::site, exact::site>, int> seams;
    double sum = 0;
    for (const exact::boundary& each : made.boundaries) {
        if (each.area == exact::boundary::no_area) continue;
        ++ends[{each.sheet, each.area, each.from}], --ends[{each.sheet, each.area, each.to}];
        if (each.role == role::seam)
            ++seams[{each.sheet, each.partner, each.from, each.to}],
                --seams[{each.partner, each.sheet, each.to, each.from}];
        if (kind < 0 || made.areas[each.area].kind == kind)
            sum += static_cast<double>(exact::orient({0, 0}, each.from, each.to));
    }
    const auto is_balanced = [](const auto& each) { return each.second == 0; };
    REQUIRE(std::all_of(ends.begin(), ends.end(), is_balanced));
    REQUIRE(std::all_of(seams.begin(), seams.end(), is_balanced));
    return sum / 2 * made.frame.step() * made.frame.step();
}

inline double length_of(const exact::blueprint& made, role wanted) {
    double sum = 0;
    for (const exact::boundary& each : made.boundaries) {
        if (each.role == wanted) sum += made.frame.measure(exact::length(each.to - each.from));
    }
    return sum;
}

/// Returns the points of a walk along a line that starts on a sheet, with both ends.
inline std::vector<ls::mesh_point> profile(const exact::blueprint& made, const std::vector<ls::point>& line,
                                           std::uint16_t sheet = 0) {
    std::vector<ls::mesh_point> points;
    const auto add = [&](exact::site at, exact::number height) {
        points.emplace_back(made.frame.point_of(at).x, made.frame.point_of(at).y, made.frame.measure(height));
    };
    auto cursor = made.heights.locate(sheet, made.frame.site_of(line[0]));
    for (const ls::point to : line)
        made.heights.walk(cursor, made.frame.site_of(to), add), add(cursor.at, cursor.height);
    return points;
}

inline void require_points(const std::vector<ls::mesh_point>& found, const std::vector<ls::mesh_point>& wanted) {
    REQUIRE(found.size() == wanted.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        CAPTURE(i, found[i].x, found[i].y, found[i].z);
        REQUIRE(std::hypot(found[i].x - wanted[i].x, found[i].y - wanted[i].y, found[i].z - wanted[i].z) < 1e-4);
    }
}

/// Returns a staircase of level treads round a well, with 12 to a turn. Each is 0.25 above the last.
inline soup spiral_stairs(int treads, bool has_risers) {
    soup stairs;
    const auto at = [](int spoke, double radius, int tread) {
        const double angle = spoke % 12 * std::acos(-1.0) / 6;
        return ls::mesh_point{radius * std::cos(angle), radius * std::sin(angle), tread * 0.25};
    };
    for (int i = 0; i < treads; ++i) {
        stairs.add({at(i, 1, i), at(i, 3, i), at(i + 1, 3, i), at(i + 1, 1, i)});
        if (has_risers && i > 0) stairs.add({at(i, 1, i - 1), at(i, 3, i - 1), at(i, 3, i), at(i, 1, i)});
    }
    return stairs;
}

}  // namespace test::blueprints
