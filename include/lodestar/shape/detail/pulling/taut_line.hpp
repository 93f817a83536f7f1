// Pulls a path of cells taut for a body that fits in the cells that the path covers.
#pragma once

#include <lodestar/shape/detail/pulling/gates.hpp>
#include <lodestar/shape/detail/pulling/shortcut.hpp>
#include <lodestar/shape/detail/pushed_ends.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail {

/// Even at radius 0 a line bends this far from walls, so that rounding never puts a point of it in one.
inline constexpr double least_margin = 1.0 / 1024;

/// The body that reaches `margin`, up to 0.5, beyond the centres of the cells that a unit covers.
template <class World>
body body_with_margin(const ground<World>& land, double margin) {
    const double inner = land.to_centre().x;
    return inner > 0 ? body{inner + margin, 0} : body{0, margin};
}

template <bool IsHex = false, class Cells>
vector<point> centres_of(const Cells& cells) {
    vector<point> points;
    points.reserve(cells.size() + 2);
    for (const cell at : cells) points.push_back(tiling<IsHex>::centre(at));
    return points;
}

template <class World>
grid_path cells_along(const ground<World>& land, const vector<point>& line) {
    grid_path path;
    path_writer::write(path, status::found, [&](route<cell>& out) {
        out.add(cell_at(line.front()));
        for (std::size_t i = 1; i < line.size(); ++i) {
            walk_line(line[i - 1], line[i], [&](cell at, double /*share*/) {
                const bool is_diagonal = at.x != out.back().x && at.y != out.back().y;
                if (is_diagonal && land.corner_rule() == diagonals::never) out.add({at.x, out.back().y});
                if (at != out.back()) out.add(at);
                return true;
            });
        }
        return 0.0;
    });
    return path;
}

/// The path going round each corner that it cut, which no body can. Empty if it squeezed between two walls.
template <class World>
grid_path with_no_corner_cut(const ground<World>& land, const grid_path& path) {
    grid_path uncut;
    bool squeezes = false;
    path_writer::write(uncut, status::found, [&](route<cell>& out) {
        cell last = path.front();
        for (const cell at : path) {
            const cell one{at.x, last.y};
            const cell other{last.x, at.y};
            const bool one_is_open = land.is_open(one);
            const bool other_is_open = land.is_open(other);
            squeezes = squeezes || (!one_is_open && !other_is_open);
            if (one_is_open != other_is_open) out.add(one_is_open ? one : other);
            out.add(last = at);
        }
        return 0.0;
    });
    return squeezes ? grid_path{} : uncut;
}

/// Adds the exact ends to a line between two places in their cells, and drops the points next to them that the body
/// does not need.
template <class World>
vector<point> with_exact_ends(const ground<World>& land, point from, vector<point> line, point to, body shape) {
    if (line.front() == from && line.back() == to) return line;
    const std::array ends{line_end{land, to, shape}, line_end{land, from, shape}};
    line = joined(ends[1], std::move(line), ends[0]);
    for (const line_end<World>& end : ends) {
        for (std::size_t n = line.size(); n >= 3; n = line.size()) {
            const double around = land.cost(line[n - 3], line[n - 2]) + land.cost(line[n - 2], line[n - 1]);
            // The line is reversed while its start is trimmed, and a one-way side must be crossed the right way.
            const bool turns_back = has_barriers(land) && &end == &ends[1];
            if (!end.leads_to(line[n - 3]) ||
                !is_saving(land, line[turns_back ? n - 1 : n - 3], line[turns_back ? n - 3 : n - 1], around))
                break;
            line.erase(line.end() - 2);
        }
        reverse_items(line);
    }
    return from == to && line.size() == 2 ? vector<point>{from} : line;
}

/// Pulls each run of equally expensive cells taut, treating more expensive ones as walls, and then cuts across between
/// runs. With `keep_grazes`, a diagonal step past an expensive cell stays as it is.
template <class World>
vector<point> pull_runs(const ground<World>& land, const grid_path& path, point start, point goal, double margin,
                        bool keep_grazes) {
    const body shape = body_with_margin(land, margin);
    // The funnel needs a little room in the middle of each row, which rounding must not close.
    margin = smaller(margin, 0.5 - tolerance_at(start) / 2);
    cell columns{path.front().x, path.front().x};
    for (const cell turn : path.turns()) columns = {smaller(columns.x, turn.x), larger(columns.y, turn.x)};
    square_gates<World> string{land, margin, columns.x, columns.y};
    const auto inside = [&](point at, cell own) {
        const point centre = centre_of(own);
        const double most = smaller((0.5 - margin) * 0.999, 0.5 - margin - tolerance_at(start) / 4);
        const point off{larger(-most, smaller(at.x - centre.x, most)), larger(-most, smaller(at.y - centre.y, most))};
        return off == at - centre ? at : centre + off;
    };

    vector<point> line;
    line.reserve(path.turns().size() + 2);
    const bool uniform = land.is_uniform();
    point from = inside(start, path.front());
    cell last = path.front();
    ticks limit = land.entry(last);
    bool broken = false;
    string.begin(limit);
    for (const cell at : path) {
        const bool ahead = string.passes(last, {last.x, at.y}, at);
        const bool grazes = keep_grazes && larger(land.entry({last.x, at.y}), land.entry({at.x, last.y})) > limit;
        if (grazes || (!uniform && land.entry(at) != limit) || (!ahead && !string.passes(last, {at.x, last.y}, at))) {
            string.pull(from, centre_of(last), line);
            string.begin(limit = land.entry(at));
            from = centre_of(at);
            broken = true;
        } else if (last.y != at.y) {
            string.pass(ahead ? last.x : at.x, last.y, at.y);
        }
        last = at;
    }
    string.pull(from, inside(goal, path.back()), line);

    if (broken || land.plain_grid() == nullptr) line = with_shortcuts(land, with_shortcuts(land, line, shape), shape);
    return with_exact_ends(land, start, std::move(line), goal, shape);
}

/// Does the same on hexes, for a point. A guide for a body takes no shortcuts, which might go through a narrower gap.
template <hex_world World>
vector<point> pull_hex_runs(const ground<World>& land, const grid_path& path, point start, point goal, bool is_guide) {
    hex_gates<World> string{land, least_margin, path};
    vector<point> line;
    cell last = path.front();
    string.begin(last, start);
    for (const cell at : path) {
        if (land.entry(at) != land.entry(last) || !is_joined(land, last, at)) {
            string.pull(last, tiling<true>::centre(last), line);
            string.begin(at, tiling<true>::centre(at));
        } else if (last.y != at.y) {
            string.pass(last, at);
        }
        last = at;
    }
    string.pull(last, goal, line);
    if (!is_guide) line = with_shortcuts(land, with_shortcuts(land, line, {}), {});
    return with_exact_ends(land, start, std::move(line), goal, {});
}

/// The taut line for `body_with_margin`, between two points in the path's first and last cells. It keeps the margin
/// wherever the path cuts no corner.
template <class World>
vector<point> taut_line(const ground<World>& land, const grid_path& path, point start, point goal, double margin) {
    margin = larger(margin, least_margin);
    vector<point> line = pull_runs(land, path, start, goal, margin, false);
    if (land.is_uniform()) return line;
    // Which is cheaper, keeping a diagonal step past an expensive cell or going round, varies.
    vector<point> other = pull_runs(land, path, start, goal, margin, true);
    return land.cost(other) < land.cost(line) ? other : line;
}

}  // namespace lodestar::detail
