// Seeded navigation meshes, each as the library's type and as the reference's.
#pragma once

#include "floor_model.hpp"
#include "mesh_reference.hpp"
#include "worlds.hpp"

#include <lodestar/navmesh.hpp>

#include <ostream>
#include <sstream>
#include <string>

namespace test {

inline ls::point point_of(spot at) { return {at.x, at.y}; }
inline spot spot_of(const auto& at) { return {at.x, at.y}; }

inline std::vector<ls::point> points_of(const ring& outline) {
    std::vector<ls::point> points;
    for (const spot at : outline) points.push_back(point_of(at));
    return points;
}

inline ring ring_of(const ls::mesh_path& path) {
    ring line;
    for (const ls::point at : path) line.push_back(spot_of(at));
    return line;
}

/// As source code, so that a failure can be pasted into a test.
inline std::string text_of(const ring& outline) {
    std::ostringstream text;
    text.precision(12);
    for (const spot at : outline) text << (text.tellp() == 0 ? "{" : ", {") << at.x << ", " << at.y << "}";
    return "{" + text.str() + "}";
}

/// A multiple of 1/65,536, which every lattice here holds.
inline double any_between(dice& roll, double low, double high) {
    return low + roll.below(static_cast<int>((high - low) * 65536)) / 65536.0;
}

/// Flat ground of about 12 x 12 units.
class twin_mesh {
public:
    enum class style {
        cells,    ///< From a grid.
        boxes,    ///< Boxes and diamonds on whole numbers, which share edges and corners.
        lattice,  ///< Edges of any slope between whole numbers, which cross between the mesh's steps.
        loose,    ///< No coincidences, but slivers.
    };

    ls::navmesh mesh;
    ground_model ground{{}};
    std::vector<patch> patches;
    std::vector<ring> obstacles;

    explicit twin_mesh(dice& roll, bool with_kinds = false) : roll_(roll), style_(static_cast<style>(roll.below(4))) {
        style_ == style::cells ? make_cells(with_kinds) : make_regions(with_kinds);
        update();
    }

    /// Makes the model again, after a change to `patches` or `obstacles`.
    void update() {
        std::vector<patch> all = patches;
        for (const ring& outline : obstacles) all.push_back({outline, {}, 0, no_way});
        ground = ground_model{all};
    }

    /// A simple polygon, wound either way, at times with collinear and repeated points.
    ring any_shape(int size) {
        ring shape = style_ == style::loose ? any_star(size) : any_tidy_shape(size);
        if (roll_.percent(25)) shape.insert(shape.begin() + 1, (shape[0] + shape[1]) * 0.5);
        if (roll_.percent(15)) shape.push_back(roll_.percent(50) ? shape.front() : shape.back());
        if (roll_.percent(50)) std::reverse(shape.begin(), shape.end());
        return shape;
    }

    /// Whether walls cross between the mesh's steps, which bends them by up to a step.
    bool has_bent_walls() const { return style_ > style::boxes; }

    spot anywhere() { return {any_between(roll_, -2, 14), any_between(roll_, -2, 14)}; }

    /// A place with room for the radius, unless it finds none. Many are on corners, edges and whole numbers.
    spot any_end(double radius = 0) {
        spot end{};
        for (int tries = 0; tries < 50; ++tries) {
            end = anywhere();
            if (roll_.percent(30)) end = {std::round(2 * end.x) / 2, std::round(2 * end.y) / 2};
            if (radius == 0 && !ground.walls().empty() && roll_.percent(25)) {
                const spot on_wall = any_wall().along(roll_.below(3) / 4.0);
                if (!has_bent_walls() || is_whole(on_wall * 4)) end = on_wall;
            }
            if (ground.fits({end, end}, radius)) break;
        }
        return end;
    }

    /// Many fit a door exactly.
    double any_radius() { return roll_.percent(50) ? (1 << roll_.below(3)) / 4.0 : any_between(roll_, 0.0625, 1); }

    stretch any_wall() { return at(ground.walls(), roll_.below(static_cast<int>(ground.walls().size()))); }

    std::string text() const {
        std::string all = style_ == style::cells ? "cells " + rows_ : "regions";
        for (std::size_t i = 0; style_ != style::cells && i < patches.size(); ++i) {
            all += "\n{" + text_of(patches[i].outline) + ", {";
            for (const ring& hole : patches[i].holes) all += text_of(hole) + ", ";
            all += "}, " + std::to_string(patches[i].kind) + "},";
        }
        for (const ring& outline : obstacles) all += "\nobstacle " + text_of(outline);
        return all;
    }

private:
    static bool is_whole(spot at) { return at.x == std::round(at.x) && at.y == std::round(at.y); }

    void make_cells(bool with_kinds) {
        const int width = 3 + roll_.below(9);
        const int height = 3 + roll_.below(9);
        const int density = 5 + roll_.below(30);
        ls::grid map{width, height};
        for (int y = 0; y < height; ++y, rows_ += '/') {
            for (int x = 0, last = -1; x < width; ++x) {
                const int kind = x + y > 0 && roll_.percent(density) ? -1 : with_kinds ? roll_.below(7) % 5 % 3 : 0;
                rows_ += kind < 0 ? '#' : static_cast<char>('0' + kind);
                if (kind < 0) {
                    map.set_blocked({x, y});
                } else {
                    map.set_kind({x, y}, kind);
                    map.set_cost({x, y}, 1 + kind / 2.0);
                    if (kind != last) patches.push_back({box(x - 0.5, y - 0.5, 0, y + 0.5), {}, kind, 1 + kind / 2.0});
                    patches.back().outline[1].x = patches.back().outline[2].x = x + 0.5;
                }
                last = kind;
            }
        }
        mesh = ls::navmesh::from_grid(map);
    }

    void make_regions(bool with_kinds) {
        if (roll_.percent(60)) patches.push_back({box(0, 0, 12, 12)});
        for (int holes = patches.empty() ? 0 : roll_.below(9); holes > 0; --holes)
            patches[0].holes.push_back(any_shape(4));
        for (int more = patches.empty() ? 3 + roll_.below(4) : roll_.below(3); more > 0; --more) {
            patches.push_back({any_shape(8), {}, with_kinds ? roll_.below(3) : 0});
            if (roll_.percent(40)) patches.back().holes.push_back(any_shape(3));
        }
        std::vector<ls::mesh_region> regions;
        for (const patch& each : patches) {
            regions.push_back({points_of(each.outline), {}, each.kind});
            for (const ring& hole : each.holes) regions.back().holes.push_back(points_of(hole));
        }
        mesh = ls::navmesh::from_outlines(regions);
    }

    ring any_tidy_shape(int size) {
        const double shift = style_ == style::cells && roll_.percent(70) ? -0.5 : 0;
        const spot low{roll_.below(14 - size) + shift, roll_.below(14 - size) + shift};
        const auto any_offset = [&] { return spot{1.0 * roll_.below(size + 1), 1.0 * roll_.below(size + 1)}; };
        while (style_ == style::lattice && roll_.percent(85)) {
            ring corners{low + any_offset(), low + any_offset(), low + any_offset()};
            if (std::abs(cross(corners[1] - corners[0], corners[2] - corners[0])) >= size) return corners;
        }
        const double wide = 1 + roll_.below(size);
        const double tall = 1 + roll_.below(size);
        if (roll_.percent(70)) return box(low.x, low.y, low.x + wide, low.y + tall);
        const double half = std::ceil(wide / 2);
        return {low + spot{half, 0}, low + spot{2 * half, half}, low + spot{half, 2 * half}, low + spot{0, half}};
    }

    ring any_star(int size) {
        const spot centre{any_between(roll_, 1, 11), any_between(roll_, 1, 11)};
        const int count = 4 + roll_.below(4);
        const double squash = roll_.percent(20) ? 1.0 / 256 : 1;
        const spot axis = heading(any_between(roll_, 0, 6));
        ring shape;
        for (int i = 0; i < count; ++i) {
            const double reach = any_between(roll_, size / 4.0, size * 0.625);
            const spot way = heading((i + any_between(roll_, 0, 0.75)) * full_turn / count) * reach;
            const spot at = centre + axis * way.x + spot{-axis.y, axis.x} * (way.y * squash);
            shape.push_back({std::round(at.x * 65536) / 65536, std::round(at.y * 65536) / 65536});
        }
        return shape;
    }

    dice& roll_;
    style style_;
    std::string rows_;
};

/// Two or three storeys of uneven tiles, with gaps, and ramps that rise along x from one storey to the next.
class twin_storeys {
public:
    std::vector<raised> vertices;
    std::vector<int> corners;
    ls::navmesh mesh;
    std::string rows;  ///< Each storey's tiles: '.' is floor, '<' a ramp and '#' a gap.

    explicit twin_storeys(dice& roll) : roll_(roll), storeys_(2 + roll.below(2)), y_is_up_(roll.percent(50)) {
        const bool is_uneven = roll.percent(50);
        for (int i = 0; i < storeys_ * (side + 1) * (side + 1); ++i) {
            const int storey = i / (side + 1) / (side + 1);
            const double bump = is_uneven ? roll.below(3) / 4.0 : 0;
            vertices.push_back({2.0 * (i % (side + 1)), 2.0 * (i / (side + 1) % (side + 1)), 4.0 * storey + bump});
        }
        // The ramp up from storey s is in row `ramps[s]`, and takes the place of a tile on both.
        const std::vector<int> ramps{roll.below(2), 2 + roll.below(side - 2), -1};
        const int column = 1 + roll.below(side - 2);
        for (int storey = 0; storey < storeys_; ++storey) {
            for (int i = 0; i < side * side; ++i) {
                const int x = i % side;
                const int y = i / side;
                if (x == column && y == at(ramps, storey) && storey + 1 < storeys_) {
                    add_tile(x, y, storey, storey + 1);
                    rows += '<';
                } else if ((x != column || storey == 0 || y != at(ramps, storey - 1)) && roll.percent(82)) {
                    add_tile(x, y, storey, storey);
                    rows += '.';
                } else {
                    rows += '#';
                }
                if (x == side - 1) rows += y == side - 1 ? '\n' : '/';
            }
        }
        build();
    }

    ls::mesh_point end_at(raised at) const {
        return y_is_up_ ? ls::mesh_point{at.x, at.z, at.y} : ls::mesh_point{at.x, at.y, at.z};
    }

private:
    static constexpr int side = 5;

    void add_tile(int x, int y, int left_storey, int right_storey) {
        const int left = (left_storey * (side + 1) + y) * (side + 1) + x;
        const int right = (right_storey * (side + 1) + y) * (side + 1) + x + 1;
        const std::vector<int> tile{left, right, right + side + 1, left + side + 1};
        const int first = roll_.below(4);
        for (const int step : {0, 1, 2, 0, 2, 3}) corners.push_back(at(tile, (first + step) % 4));
    }

    /// Half of the meshes share no indices.
    void build() {
        std::vector<ls::mesh_point> given;
        std::vector<int> indices;
        const bool is_shared = roll_.percent(50);
        for (const raised& vertex : vertices) given.push_back(end_at(vertex));
        for (const int corner : corners) {
            indices.push_back(is_shared ? corner : static_cast<int>(given.size()));
            given.push_back(end_at(at(vertices, corner)));
        }
        std::vector<raised> plain;
        plain.reserve(given.size());
        for (const ls::mesh_point& vertex : given) plain.push_back({vertex.x, vertex.y, vertex.z});
        mesh = ls::navmesh::from_triangles(plain, indices, {.ground = y_is_up_ ? ls::plane::xz : ls::plane::xy});
    }

    dice& roll_;
    int storeys_;
    bool y_is_up_;
};

}  // namespace test
