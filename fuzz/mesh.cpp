// Builds a navigation mesh from any bytes, then carves it, links it, searches it and saves it.
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/navmesh.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <vector>

namespace ls = lodestar;

namespace {

/// Most numbers are small and whole, so that shapes share corners and edges. After the last byte, all are 0.
class script {
public:
    script(const std::uint8_t* data, std::size_t size) : next_(data), end_(data + size) {}

    bool is_over() const { return next_ == end_; }
    int below(int limit) { return is_over() ? 0 : *next_++ % limit; }

    double number() {
        const int code = below(256);
        if (code < 192) return code % 16;
        if (code < 224) return below(256) / 15.0;
        if (code < 252) return below(16) + (code - 238) * 0x1p-25;
        const double extremes[] = {std::numeric_limits<double>::quiet_NaN(), -1e300, 1e9, 3.9e6};
        return extremes[code - 252];
    }

    ls::point point() { return {number(), number()}; }
    ls::mesh_point position() {
        return below(2) == 0 ? ls::mesh_point{point()} : ls::mesh_point{number(), number(), number()};
    }

    std::vector<ls::point> outline() {
        std::vector<ls::point> points(3 + static_cast<std::size_t>(below(4)));
        for (ls::point& at : points) at = point();
        return points;
    }

private:
    const std::uint8_t* next_;
    const std::uint8_t* end_;
};

void expect(bool holds) {
    if (!holds) std::abort();
}

ls::navmesh build(script& in) {
    const int source = in.below(6);
    if (source == 0) {
        const int width = 1 + in.below(8);
        return ls::navmesh::from_grid(
            ls::grid::from_function(width, 1 + in.below(8), [&](ls::cell) { return in.below(3) * 1.0; }));
    }
    if (source < 3) {
        std::vector<ls::mesh_region> regions(1 + static_cast<std::size_t>(in.below(4)));
        for (ls::mesh_region& region : regions) {
            region = {in.outline(), {}, in.below(3)};
            for (int holes = in.below(4); holes > 0; --holes) region.holes.push_back(in.outline());
        }
        return ls::navmesh::from_outlines(regions);
    }
    struct vertex {
        double x, y, z;
    };
    std::vector<vertex> vertices(3 + static_cast<std::size_t>(in.below(12)));
    for (vertex& at : vertices) at = {in.number(), in.number(), in.number()};
    if (source == 3) {
        std::vector<std::vector<int>> polygons(1 + static_cast<std::size_t>(in.below(6)));
        for (std::vector<int>& polygon : polygons) {
            polygon.resize(3 + static_cast<std::size_t>(in.below(3)));
            for (int& corner : polygon) corner = in.below(static_cast<int>(vertices.size()));
        }
        return ls::navmesh::from_polygons(vertices, polygons, {.ground = ls::plane::xy});
    }
    std::vector<int> corners(3 + 3 * static_cast<std::size_t>(in.below(12)));
    for (int& corner : corners) corner = in.below(static_cast<int>(vertices.size()));
    return ls::navmesh::from_triangles(vertices, corners, {.ground = ls::plane::xy, .climb = in.below(3) / 2.0});
}

void query(script& in, const ls::navmesh& mesh, ls::pathfinder<ls::navmesh>& finder) {
    const ls::mesh_point from = in.position();
    const ls::mesh_point to = in.position();
    ls::mesh_options options{.radius = in.number() / 8};
    if (in.below(4) == 0) options.prices = {{1, in.below(2) == 0 ? ls::wall : in.number()}};
    if (in.below(2) == 0) options.snap_within = in.number();
    options.closest = in.below(2) == 0;
    options.shortest = in.below(4) != 0;
    const ls::mesh_path path = finder.find(from, to, options);
    if (path) expect(std::isfinite(path.cost()) && !path.empty() && ls::is_walkable(mesh, path));
    for (std::size_t i = 0; i < path.size(); ++i) expect(std::isfinite(path[i].x + path[i].y + path.height(i)));

    static_cast<void>(ls::nearest_point(mesh, from, in.number()));
    static_cast<void>(ls::raycast(mesh, from, to, options));
    static_cast<void>(ls::slide(mesh, from, to, options));
    static_cast<void>(ls::random_point(mesh, from, in.number(), 1, options));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    script in{data, size};
    ls::navmesh mesh = build(in);
    ls::pathfinder finder{mesh};
    std::vector<decltype(mesh.add_obstacle(in.outline()))> obstacles;
    for (int step = 0; step < 40 && !in.is_over(); ++step) {
        const int action = in.below(8);
        if (action < 2) {
            obstacles.push_back(mesh.add_obstacle(in.outline()));
        } else if (action == 2) {
            const std::vector<ls::point> outline = in.outline();
            const double bottom = in.number();
            obstacles.push_back(mesh.add_obstacle(outline, bottom, in.number()));
        } else if (action == 3 && !obstacles.empty()) {
            const auto chosen = obstacles.begin() + in.below(static_cast<int>(obstacles.size()));
            expect(static_cast<bool>(*chosen) == !mesh.remove_obstacle(*chosen));
            obstacles.erase(chosen);
        } else if (action == 4) {
            const ls::mesh_point from = in.position();
            static_cast<void>(mesh.add_link(from, in.position()));
        } else {
            query(in, mesh, finder);
        }
    }
    const auto bytes = mesh.save();
    expect(ls::navmesh::load(bytes).save() == bytes);
    return 0;
}
