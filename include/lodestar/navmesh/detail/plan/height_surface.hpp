// The heights of a mesh's sheets. They are kept apart from the faces that are searched, which have no inner vertices.
#pragma once

#include <lodestar/index/detail/bytes.hpp>
#include <lodestar/navmesh/detail/plan/surface_walk.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

/// Heights are in lattice units from the caller's 0. A level surface has no triangles.
class height_surface {
public:
    /// Where a walk over the surface has got to.
    struct cursor {
        site at{};
        number height = 0;
        std::uint32_t triangle = 0;
    };

    height_surface() = default;
    explicit height_surface(number level) : level_(level) {}

    /// Takes the sheet of each triangle. No sheet is empty.
    height_surface(vector<surface_triangle> triangles, vector<std::uint16_t> sheets, std::size_t sheet_count)
        : triangles_(std::move(triangles)), sheets_(std::move(sheets)) {
        index(sheet_count);
    }

    bool is_level() const { return triangles_.empty(); }

    /// Whether a straight line may have two ways to go on from some corner, as it has at the foot of a ramp.
    bool has_forks() const { return has_forks_; }

    /// Returns the height of a sheet at a site, which is on its ground or a few units off it.
    cursor locate(std::uint16_t sheet, site at) const {
        return is_level() ? cursor{at, level_, 0} : cursor_in(nearest_triangle(sheet, at), at);
    }

    /// Moves in a straight line that stays on the ground, give or take a few units, and may pass from sheet to sheet.
    /// Calls `visit(site, height)` for each place strictly between the ends where its slope changes, and for both the
    /// top and the bottom of each step.
    template <class Visit>
    void walk(cursor& from, site to, Visit visit) const {
        if (is_level() || from.at == to) {
            from.at = to;
        } else {
            from = walked(from, to, visit);
        }
    }

    /// Does the same, given a sheet that `to` is on, and adds the places to a list. From the foot of a ramp, the line
    /// up its side is also the line along the floor beside it, and only the sheet tells them apart.
    void walk(cursor& from, site to, std::uint16_t sheet, buffer<raised_site>& out) const {
        const std::size_t before = out.size();
        auto add = [&](site at, number height) { out.push_back({at, height}); };
        if (!has_forks_ || from.at == to) return walk(from, to, add);
        const auto line = [&] { return surface_walk(triangles_, {from.at, from.height}, to, add); };
        node_id last = from.triangle;
        if (!line().follow(last) || sheets_[last] != sheet) {
            out.resize(before);
            if (!line().search(last = from.triangle, nearest_triangle(sheet, to))) return walk(from, to, add);
        }
        from = cursor_in(last, to);
    }

    /// Returns a cursor at the same site that is on a sheet.
    cursor on_sheet(const cursor& known, std::uint16_t sheet) const {
        return sheets_[known.triangle] == sheet ? known : locate(sheet, known.at);
    }

    const surface_triangle& triangle(node_id id) const { return triangles_[id]; }
    std::size_t triangle_count() const { return triangles_.size(); }

    /// Calls `visit(triangle)` for each triangle of a sheet whose box meets `zone`.
    template <class Visit>
    void each_triangle(std::uint16_t sheet, const box& zone, Visit visit) const {
        if (is_level()) return;
        trees_[sheet].each_in(zone, [&](node_id id) {
            if (triangles_[id].bounds().meets(zone)) visit(triangles_[id]);
        });
    }

    /// Calls `visit(lowest, highest)` for each of them, or once for a level surface.
    template <class Visit>
    void each_span(std::uint16_t sheet, const box& zone, Visit visit) const {
        if (is_level()) visit(level_, level_);
        each_triangle(sheet, zone, [&](const surface_triangle& each) { visit(each.lowest(), each.highest()); });
    }

    void write(byte_writer& out) const {
        vector<std::int32_t> coordinates;
        vector<number> heights;
        vector<node_id> twins;
        for (const surface_triangle& each : triangles_) {
            for (const site at : each.corners) coordinates.insert(coordinates.end(), {at.x, at.y});
            heights.insert(heights.end(), each.heights.begin(), each.heights.end());
            twins.insert(twins.end(), each.twins.begin(), each.twins.end());
        }
        out.number(level_), out.array(sheets_), out.array(coordinates), out.array(heights), out.array(twins);
    }

    /// Returns false, and is then level, unless the bytes hold a sound surface of that many sheets.
    bool read(byte_reader& in, std::size_t sheets) {
        vector<std::int32_t> coordinates;
        vector<number> heights;
        vector<node_id> twins;
        *this = {};
        in.number(level_), in.array(sheets_), in.array(coordinates), in.array(heights), in.array(twins);
        const std::size_t corners = 3 * sheets_.size();
        const bool is_whole = coordinates.size() == 2 * corners && heights.size() == corners && twins.size() == corners;
        triangles_.resize(is_whole ? sheets_.size() : 0);
        for (std::size_t i = 0; i < 3 * triangles_.size(); ++i) {
            surface_triangle& own = triangles_[i / 3];
            own.corners[i % 3] = {coordinates[2 * i], coordinates[2 * i + 1]};
            own.heights[i % 3] = heights[i];
            own.twins[i % 3] = twins[i];
        }
        if (!is_whole || !is_sound(sheets)) return *this = {}, false;
        if (!is_level()) index(sheets);
        return true;
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = bytes_of(triangles_) + bytes_of(sheets_) + bytes_of(trees_);
        for (const box_tree& each : trees_) bytes += each.memory_bytes();
        return bytes;
    }

private:
    cursor cursor_in(node_id id, site at) const { return {at, triangles_[id].nearest_to(at).height, id}; }

    node_id nearest_triangle(std::size_t sheet, site at) const {
        node_id best = no_node;
        if (trees_[sheet].any_in({at, at}, [&](node_id id) { return best = id, triangles_[id].holds(at); }))
            return best;
        for (number reach = surface_slack;; reach *= 4) {
            number least = reach * reach + 1;
            trees_[sheet].each_in(box{at, at}.grown(reach), [&](node_id id) {
                if (!triangles_[id].bounds().grown(reach).has(at)) return;
                if (const number gap = squared(triangles_[id].nearest_to(at).at - at); gap < least)
                    least = gap, best = id;
            });
            if (least <= reach * reach) return best;
        }
    }

    /// Of the floors at a site, returns the one that is nearest to a height. If there is none, the nearest in plan.
    cursor nearest_floor(site at, number height) const {
        std::pair<number, number> least{};
        node_id best = no_node;
        for (std::size_t sheet = 0; sheet < trees_.size(); ++sheet) {
            const node_id id = nearest_triangle(sheet, at);
            const raised_site on = triangles_[id].nearest_to(at);
            const std::pair miss{larger(squared(on.at - at), surface_slack * surface_slack),
                                 magnitude(on.height - height)};
            if (best == no_node || miss < least) least = miss, best = id;
        }
        return cursor_in(best, at);
    }

    template <class Visit>
    cursor walked(cursor from, site to, Visit& visit) const {
        surface_walk<Visit> line(triangles_, {from.at, from.height}, to, visit);
        for (number distance = 4 * surface_slack; !line.follow(from.triangle); distance *= 2) {
            const site ahead = line.skip(distance);
            const surface_triangle& lost = triangles_[from.triangle];
            from = nearest_floor(ahead, lost.nearest_to(ahead).height);
            if (ahead == to) return from;
            if (triangles_[from.triangle].facet != lost.facet) line.report(ahead, from.height);
        }
        return cursor_in(from.triangle, to);
    }

    /// Whether the ground goes all the way round the start of a wall, and so meets or passes itself at another height.
    bool is_fork(node_id wall) const {
        const site corner = triangles_[face_of(wall)].corners[wall & 3];
        const offset way = triangles_[face_of(wall)].corners[next(wall) & 3] - corner;
        for (node_id edge = wall; (edge = triangles_[face_of(edge)].twins[previous(edge) & 3]) != no_node;) {
            const offset first = triangles_[face_of(edge)].corners[next(edge) & 3] - corner;
            const offset last = triangles_[face_of(edge)].corners[previous(edge) & 3] - corner;
            const number margin =
                surface_slack * (magnitude(way.x) + magnitude(way.y) + magnitude(last.x) + magnitude(last.y));
            if (cross(first, way) > 0 && cross(way, last) >= -margin) return true;
        }
        return false;
    }

    void index(std::size_t sheet_count) {
        for (node_id edge = 0; !has_forks_ && face_of(edge) < triangles_.size(); ++edge)
            has_forks_ = (edge & 3) < 3 && triangles_[face_of(edge)].twins[edge & 3] == no_node && is_fork(edge);
        vector<vector<box_tree::item>> items(sheet_count);
        for (node_id id = 0; id < triangles_.size(); ++id) items[sheets_[id]].push_back({triangles_[id].bounds(), id});
        for (vector<box_tree::item>& each : items) trees_.emplace_back(std::move(each));
        find_facets();
    }

    /// Each facet is measured against its first triangle, so that a gentle curve does not pass for a plane.
    void find_facets() {
        for (surface_triangle& each : triangles_) each.facet = no_node;
        vector<node_id> open;
        for (node_id first = 0; first < triangles_.size(); ++first) {
            if (triangles_[first].facet != no_node) continue;
            triangles_[first].facet = first;
            for (open.push_back(first); !open.empty();) {
                const node_id id = open.back();
                open.pop_back();
                for (const node_id twin : triangles_[id].twins) {
                    if (twin == no_node) continue;
                    surface_triangle& other = triangles_[face_of(twin)];
                    if (other.facet != no_node || !is_in_plane(triangles_[first], other)) continue;
                    other.facet = first;
                    open.push_back(face_of(twin));
                }
            }
        }
    }

    /// The rounding of the heights that define a plane counts for more with the distance from them, up to a limit.
    static bool is_in_plane(const surface_triangle& base, const surface_triangle& other) {
        constexpr number rounding = 32;
        constexpr number limit = 2048;
        if (base.doubled_area() <= 0) return false;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::array<number, 3> weights = base.weights(other.corners[corner]);
            wide miss{0};
            wide allowed{0};
            for (std::size_t k = 0; k < 3; ++k) {
                miss = miss + product(weights[k], base.heights[k] - other.heights[corner]);
                allowed = allowed + product(magnitude(weights[k]), rounding);
            }
            if (smaller(allowed, product(base.doubled_area(), limit)) < larger(miss, -miss)) return false;
        }
        return true;
    }

    bool is_sound(std::size_t sheet_count) const {
        const auto is_height = [](number height) { return -(number{1} << 51) <= height && height <= number{1} << 51; };
        constexpr box extent = box{{0, 0}, {0, 0}}.grown(mesh_extent + surface_slack);
        if (is_level()) return is_height(level_);
        if (triangles_.size() > face_of(no_node) || sheet_count > triangles_.size()) return false;
        vector<std::uint8_t> is_used(sheet_count);
        for (node_id id = 0; id < triangles_.size(); ++id) {
            if (sheets_[id] >= sheet_count) return false;
            is_used[sheets_[id]] = 1;
            const surface_triangle& own = triangles_[id];
            for (node_id k = 0; k < 3; ++k) {
                if (!extent.has(own.corners[k]) || !is_height(own.heights[k])) return false;
                const node_id twin = own.twins[k];
                if (twin == no_node) continue;
                if (face_of(twin) >= triangles_.size() || (twin & 3) == 3) return false;
                const surface_triangle& other = triangles_[face_of(twin)];
                if (other.twins[twin & 3] != edge_of(id, k) || other.corners[twin & 3] != own.corners[next(k)])
                    return false;
            }
        }
        return std::find(is_used.begin(), is_used.end(), 0) == is_used.end();
    }

    number level_ = 0;
    bool has_forks_ = false;
    vector<surface_triangle> triangles_;
    vector<std::uint16_t> sheets_;
    vector<box_tree> trees_;  // There is one for each sheet.
};

}  // namespace lodestar::detail::exact
