// The gates that a path goes through, for the funnel: between rows of square cells, and across rows of hexes.
#pragma once

#include <lodestar/shape/detail/pulling/funnel.hpp>
#include <lodestar/shape/detail/sides.hpp>

namespace lodestar::detail {

/// A gate is the stretch of the line between two rows along which both are free.
template <class World>
class square_gates {
public:
    /// The line keeps `margin`, below 0.5, from walls along both axes, and stays between two columns.
    square_gates(const ground<World>& land, double margin, int first_column, int last_column)
        : land_(land), funnel_({margin, margin}), first_column_(first_column), last_column_(last_column) {}

    /// Begins a run. Cells more expensive than `limit` count as walls.
    void begin(ticks limit) {
        limit_ = limit;
        funnel_.clear();
    }

    /// Whether a step can be taken by way of a cell that is one of its ends, or beside both.
    bool passes(cell from, cell via, cell to) const {
        return (via == from || via == to || is_free(via)) && is_joined(land_, from, via) && is_joined(land_, via, to);
    }

    /// Goes from row `from_y` to the next row `to_y`, in a column that is free in both.
    void pass(int x, int from_y, int to_y) {
        const int upper = smaller(from_y, to_y);
        if (funnel_.goes_back(upper, x)) return;
        funnel_.pass({upper, to_y - from_y, upper + 0.5, x - free_cells(x, upper, -1, x - first_column_) - 0.5,
                      x + free_cells(x, upper, 1, last_column_ - x) + 0.5});
    }

    void pull(point from, point to, vector<point>& out) { funnel_.pull(from, to, out); }

private:
    bool is_free(cell at) const {
        const ticks entry = land_.entry(at);
        return entry != 0 && entry <= limit_;
    }

    int free_cells(int x, int upper, int step, int most) const {
        if (const grid* const map = land_.plain_grid()) {
            return map->cells().open_in_both(map->index_of({x, upper}), map->index_of({x, upper + 1}), step, most);
        }
        int count = 0;
        for (; count < most; ++count) {
            const cell above{x + step * (count + 1), upper};
            const cell below{above.x, upper + 1};
            if (!is_free(above) || !is_free(below) || !is_joined(land_, above, below) ||
                !is_joined(land_, above - cell{step, 0}, above) || !is_joined(land_, below - cell{step, 0}, below))
                break;
        }
        return count;
    }

    const ground<World>& land_;
    funnel funnel_;
    int first_column_;
    int last_column_;
    ticks limit_ = 0;
};

/// Two chords cut the tips off a hex. A gate is a line of such chords, up to a corner that a wall touches.
template <class World>
class hex_gates {
    using hexes = tiling<true>;

public:
    /// A wall's tip slopes away at 30 degrees, so a corner that is moved `margin` along x can move far less along y.
    hex_gates(const ground<World>& land, double margin, const grid_path& path)
        : land_(land), funnel_({margin, margin / 4}), margin_(margin), leftmost_(hexes::centre(path.front()).x),
          rightmost_(leftmost_) {
        for (const cell turn : path.turns()) {
            leftmost_ = smaller(leftmost_, hexes::centre(turn).x);
            rightmost_ = larger(rightmost_, hexes::centre(turn).x);
        }
    }

    /// Begins a run at a point of a hex. More expensive hexes count as walls.
    void begin(cell at, point from) {
        limit_ = land_.entry(at);
        funnel_.clear();
        from_ = inside(at, from);
        if (const int tip = tip_of(at, from_)) pass_chord(at, tip, -tip);
    }

    /// Goes to a neighbor in another row.
    void pass(cell from, cell to) {
        const int down = to.y - from.y;
        pass_chord(from, down, down);
        pass_chord(to, -down, down);
    }

    /// Ends the run at a point of a hex, and appends its line.
    void pull(cell at, point to, vector<point>& out) {
        to = inside(at, to);
        if (const int tip = tip_of(at, to)) pass_chord(at, tip, tip);
        funnel_.pull(from_, to, out);
    }

private:
    /// The point, moved if need be to be clear of the hex's sides and chords.
    point inside(cell own, point at) const {
        const point centre = hexes::centre(own);
        double furthest = 0;
        for (const cell out : hexes::sides) furthest = larger(furthest, dot(at - centre, hexes::centre(out)));
        if (furthest > 0.5 - 2 * margin_) at = centre + (at - centre) * ((0.5 - 2 * margin_) / furthest);
        if (std::abs(std::abs(at.y - centre.y) - hexes::half_side) < margin_ / 2)
            at.y += at.y > centre.y ? -margin_ : margin_;
        return at;
    }

    /// 1 in the tip with the higher y, -1 in the other, and 0 between the chords.
    static int tip_of(cell own, point at) {
        const double off = at.y - hexes::centre(own).y;
        return off > hexes::half_side ? 1 : off < -hexes::half_side ? -1 : 0;
    }

    void pass_chord(cell at, int tip, int down) {
        const point centre = hexes::centre(at);
        const int level = 3 * at.y + tip;
        if (funnel_.goes_back(level, centre.x)) return;
        funnel_.pass({level, down, level * hexes::half_side, end_of_gate(at, tip, -1), end_of_gate(at, tip, 1)});
    }

    double end_of_gate(cell at, int tip, int step) const {
        const auto is_free = [&](cell other) { return land_.entry(other) != 0 && land_.entry(other) <= limit_; };
        for (;; at.x += step) {
            const cell next{at.x + step, at.y};
            const cell between{at.x + (step - tip) / 2, at.y + tip};
            const double corner = hexes::centre(at).x + step * 0.5;
            if (corner < leftmost_ - 0.75 || corner > rightmost_ + 0.75 || !is_free(next) || !is_free(between) ||
                !is_joined(land_, at, next) || !is_joined(land_, at, between) || !is_joined(land_, between, next))
                return corner;
        }
    }

    const ground<World>& land_;
    funnel funnel_;
    double margin_;
    double leftmost_;
    double rightmost_;
    point from_;
    ticks limit_ = 0;
};

}  // namespace lodestar::detail
