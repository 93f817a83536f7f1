// Detail triangles were made only to look heights up. Some stand on edge, and a few overlap or leave gaps, so they are
// mended here before they serve as ground.
#include "detail_mesh.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace lodestar::recast::detail {
namespace {

using triangle = std::array<std::size_t, 3>;

double cross(const mesh_point& a, const mesh_point& b, const mesh_point& c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

double dot(const mesh_point& a, const mesh_point& b, const mesh_point& c) {
    return (b.x - a.x) * (c.x - a.x) + (b.z - a.z) * (c.z - a.z);
}

class mender {
public:
    explicit mender(detailed_polygon& polygon)
        : polygon_(polygon), at_(polygon.vertices), edges_(polygon.vertices.size()) {
        double reach = 0;
        for (std::size_t i = 0; i < polygon.corners; ++i) {
            reach = std::max({reach, std::abs(at_[i].x), std::abs(at_[i].z)});
            area_ += cross(at_[0], at_[i], at_[next(i)]);
        }
        for (std::size_t i = 0; i < polygon.corners; ++i)
            mark_edge(i, 8 * reach * std::numeric_limits<float>::epsilon());
    }

    std::vector<triangle> triangles() {
        if (area_ == 0) return {};
        for (std::size_t i = 0; i + 3 < polygon_.triangles.size(); i += 4) {
            const triangle given{polygon_.triangles[i], polygon_.triangles[i + 1], polygon_.triangles[i + 2]};
            if (std::ranges::max(given) < at_.size()) add(given);
        }
        if (!covers_once()) fan_out();
        return std::move(made_);
    }

private:
    std::size_t next(std::size_t corner) const { return (corner + 1) % polygon_.corners; }
    double area_of(const triangle& t) const { return cross(at_[t[0]], at_[t[1]], at_[t[2]]); }

    /// Notes the vertices that lie on an edge, and undoes the rounding that moved samples off it.
    void mark_edge(std::size_t edge, double rounding) {
        const mesh_point a = at_[edge];
        const mesh_point b = at_[next(edge)];
        const double squared = dot(a, b, b);
        edges_[edge] |= 1U << edge;
        edges_[next(edge)] |= 1U << edge;
        for (std::size_t i = polygon_.corners; squared > 0 && i < at_.size(); ++i) {
            const double along = dot(a, b, at_[i]) / squared;
            // A sample belongs to one edge, even if two are in line. Otherwise splitting might never end.
            if (edges_[i] != 0 || along <= 0 || along >= 1 ||
                std::abs(cross(a, b, at_[i])) > rounding * std::sqrt(squared))
                continue;
            edges_[i] = 1U << edge;
            at_[i] = {std::lerp(a.x, b.x, along), at_[i].y, std::lerp(a.z, b.z, along)};
        }
    }

    /// Drops a triangle that stands on an edge, and splits the one behind it, so that the edge keeps its heights.
    void add(const triangle& t) {
        if ((edges_[t[0]] & edges_[t[1]] & edges_[t[2]]) != 0 || area_of(t) == 0) return;
        for (std::size_t side = 0; side < 3; ++side) {
            const std::size_t a = t[side];
            const std::size_t b = t[(side + 1) % 3];
            for (std::size_t i = 0; (edges_[a] & edges_[b]) != 0 && i < at_.size(); ++i) {
                if (i < polygon_.corners || (edges_[a] & edges_[b] & edges_[i]) == 0 ||
                    dot(at_[i], at_[a], at_[b]) >= 0)
                    continue;
                add({a, i, t[(side + 2) % 3]});
                add({i, b, t[(side + 2) % 3]});
                return;
            }
        }
        made_.push_back(t);
    }

    bool covers_once() const {
        double total = 0;
        for (const triangle& t : made_) {
            if ((area_of(t) > 0) != (area_ > 0)) return false;
            total += area_of(t);
        }
        return std::abs(total - area_) <= 1e-7 * std::abs(area_);
    }

    /// Starts again from the middle. The heights along the edges are kept, so the polygon still meets its neighbors.
    void fan_out() {
        mesh_point middle{0, 0, 0};
        const auto count = static_cast<double>(polygon_.corners);
        for (std::size_t i = 0; i < polygon_.corners; ++i)
            middle = {middle.x + at_[i].x / count, middle.y + at_[i].y / count, middle.z + at_[i].z / count};
        middle.y = std::ranges::min(at_, {}, [&](const mesh_point& at) { return dot(middle, at, at); }).y;
        at_.push_back(middle);
        edges_.push_back(0);
        made_.clear();
        for (std::size_t i = 0; i < polygon_.corners; ++i) add({i, next(i), at_.size() - 1});
    }

    const detailed_polygon& polygon_;
    std::vector<mesh_point>& at_;
    std::vector<unsigned> edges_;  ///< For each vertex, a bit for each edge of the polygon that it lies on.
    double area_ = 0;
    std::vector<triangle> made_;
};

}  // namespace

void append(detailed_polygon& polygon, surface& out) {
    for (const triangle& made : mender{polygon}.triangles()) {
        for (const std::size_t corner : made) out.corners.push_back(static_cast<int>(out.vertices.size() + corner));
        out.options.kinds.push_back(polygon.kind);
    }
    out.vertices.insert(out.vertices.end(), polygon.vertices.begin(), polygon.vertices.end());
}

}  // namespace lodestar::recast::detail
