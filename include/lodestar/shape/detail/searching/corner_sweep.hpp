// Finds the corners of walls that are in sight from a point, by sweeping beams across the rows of a map.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/shape/detail/ground.hpp>
#include <lodestar/shape/polyline.hpp>

namespace lodestar::detail {

/// A position in half cells: even at the centre of a cell, odd where four cells meet.
using spot = cell;

constexpr spot spot_of(cell at) { return at * 2; }
constexpr point position_of(spot at) { return {at.x * 0.5, at.y * 0.5}; }
constexpr bool is_centre(spot at) { return at.x % 2 == 0; }

/// The beams are the intervals of Anya (Harabor, Grastien, Oz and Aksakalli, 2016), followed to their ends at once.
/// A sweep calls `offer(spot, can_turn)` for the goal and each corner in sight, where `can_turn` says that a line could
/// go on round it. A corner hides what is straight behind it. Beams end where no way to the goal is within `room`.
template <class World>
class corner_sweep {
public:
    /// The goal is any point well inside a cell. It is offered as the centre of that cell.
    corner_sweep(const ground<World>& land, point goal) : world_(land.world()), land_(land), goal_(goal) {}

    /// The diagonal direction of the one wall at a corner.
    cell wall_at(spot corner) const {
        const unsigned walls = walls_round(corner);
        return {(walls & 0b1010) != 0 ? 1 : -1, (walls & 0b1100) != 0 ? 1 : -1};
    }

    /// From a point well inside a cell, every way but along its row.
    template <class Offer>
    void all_round(point from, double room, Offer& offer) {
        for (const int down : {-1, 1}) sweep(from, cell_at(from).y, down, -level, level, room, offer);
    }

    /// From a corner that was reached along `heading`: between that and the side of its wall.
    template <class Offer>
    void shadow(spot from, point heading, double room, Offer& offer) {
        const cell wall = wall_at(from);
        const bool along_row = heading.x * wall.x > 0 || heading.y * wall.y < 0;
        const cell quadrant = along_row ? cell{wall.x, -wall.y} : cell{-wall.x, wall.y};
        const cell side = along_row ? cell{wall.x, 0} : cell{0, wall.y};
        const cell ahead{(heading.x > 0) - (heading.x < 0), (heading.y > 0) - (heading.y < 0)};
        follow_edge(from, side, room, offer);
        if (ahead == side) return;
        if (ahead.x == 0 || ahead.y == 0) follow_edge(from, ahead, room, offer);

        // As for a beam that leans towards higher x.
        const double slope = heading.y == 0 ? level : std::abs(heading.x / heading.y);
        const double low = along_row ? larger(slope - epsilon(slope), epsilon(0)) : epsilon(0);
        const double high = along_row ? level : slope + epsilon(slope);
        const int row = (from.y + quadrant.y) / 2;
        quadrant.x > 0 ? sweep(position_of(from), row, quadrant.y, low, high, room, offer)
                       : sweep(position_of(from), row, quadrant.y, -high, -low, room, offer);
    }

private:
    /// Rays that are about to cross a row, between two slopes: the change in x for each row crossed.
    struct beam {
        double left;
        double right;
        int row;
    };

    /// Beyond the slope from a spot, or from an end, to any other in another row.
    static constexpr double level = 1e10;

    /// More than rounding can change a slope by, and less than the slopes to any two spots differ by.
    static double epsilon(double slope) { return 1e-12 * (1 + std::abs(slope)); }

    /// A bit for each of the four cells, row by row.
    unsigned walls_round(spot corner) const {
        const cell last{(corner.x + 1) / 2, (corner.y + 1) / 2};
        const auto is_wall = [&](int x, int y) { return unsigned{!land_.is_open(last - cell{x, y})}; };
        return is_wall(1, 1) | is_wall(0, 1) << 1 | is_wall(1, 0) << 2 | is_wall(0, 0) << 3;
    }

    /// Goes along the line between two rows or columns, to the next corner.
    template <class Offer>
    void follow_edge(spot from, cell step, double room, Offer& offer) const {
        const unsigned one_side = step.y == 0 ? 0b0011 : 0b0101;
        for (spot at = from + step * 2; --room >= 0; at = at + step * 2) {
            const unsigned walls = walls_round(at);
            if (walls == 0 || walls == one_side || walls == (one_side ^ 0b1111)) continue;
            if ((walls & (walls - 1)) == 0) offer(at, true);
            return;
        }
    }

    /// Whether a line from `from` through `y`, between two values of x, can reach the goal within `room`.
    bool can_matter(point from, double y, double first, double last, double room) const {
        const double before = std::abs(y - from.y);
        const double straight = from.x + (goal_.x - from.x) * before / (before + std::abs(goal_.y - y));
        const point via{larger(first, smaller(straight, last)), y};
        return distance(from, via) + distance(via, goal_) <= room;
    }

    LODESTAR_INLINE int open_cells(cell at, int step, int most) const {
        if (const grid* const map = land_.plain_grid())
            return map->cells().open_in_both(map->index_of(at), map->index_of(at), step, most);
        int count = 0;
        while (count < most && land_.is_open({at.x + step * (count + 1), at.y})) ++count;
        return count;
    }

    template <class Offer>
    void sweep(point from, int first_row, int down, double left, double right, double room, Offer& offer) {
        // Columns beyond the reach of `room` are not read.
        const double between = (from.x + goal_.x) / 2;
        const double least = larger(0.0, between - room / 2 - 2);
        const double most = smaller(world_.width() - 0.5, between + room / 2 + 3);
        const auto column_at = [&](double x) { return static_cast<int>(larger(least, smaller(x + 0.5, most))); };
        beams_.push_back({left, right, first_row});
        while (!beams_.empty()) {
            const beam rays = beams_.back();
            beams_.pop_back();
            if (rays.row < 0 || rays.row >= world_.height()) continue;
            const double middle = (rays.row - from.y) * down;
            const double enters = larger(middle - 0.5, 1e-20);
            const double leaves = middle + 0.5;
            const double first = from.x + rays.left * enters - 1e-7;
            const double last = from.x + rays.right * enters + 1e-7;
            if (enters >= 0.5 && !can_matter(from, rays.row - 0.5 * down, first, last, room)) continue;

            // Each run of open cells is measured until it is wider than the beam.
            const int lowest = column_at(smaller(first, from.x + rays.left * leaves) - 1);
            const int highest = column_at(larger(last, from.x + rays.right * leaves) + 1);
            for (int x = column_at(first), end = column_at(last); x <= end; ++x) {
                const cell at{x, rays.row};
                if (!land_.is_open(at)) continue;
                const int begin = x - open_cells(at, -1, x - lowest);
                x += open_cells(at, 1, highest - x);
                cross_run(from, down, rays, {begin, x}, enters, leaves, offer);
            }
        }
    }

    /// Narrows a beam to the rays that cross its row within the open columns from `run.x` to `run.y`.
    template <class Offer>
    LODESTAR_INLINE void cross_run(point from, int down, beam rays, cell run, double enters, double leaves,
                                   Offer& offer) {
        const double to_left = run.x - 0.5 - from.x;
        const double to_right = run.y + 0.5 - from.x;
        // Each is true if the beam touched the corner at that end of the run.
        const auto cut_left = [&](double slope) {
            const bool touched = rays.left <= slope && slope <= rays.right;
            rays.left = larger(rays.left, slope + epsilon(slope));
            return touched;
        };
        const auto cut_right = [&](double slope) {
            const bool touched = rays.left <= slope && slope <= rays.right;
            rays.right = smaller(rays.right, slope - epsilon(slope));
            return touched;
        };
        const int line = 2 * rays.row;
        if (cut_left(to_left / enters)) offer({2 * run.x - 1, line - down}, to_left > 0);
        if (cut_right(to_right / enters)) offer({2 * run.y + 1, line - down}, to_right < 0);
        const double depth = (goal_.y - from.y) * down;
        if (std::abs(goal_.y - rays.row) < 0.5 && run.x - 0.5 < goal_.x && goal_.x < run.y + 0.5 && depth > 0) {
            const double slope = (goal_.x - from.x) / depth;
            if (rays.left <= slope && slope <= rays.right) offer(spot_of(cell_at(goal_)), true);
        }
        rays.row += down;
        const auto opens_out = [&](int x) { return land_.is_open({x, rays.row}) && land_.is_open({x + 1, rays.row}); };
        if (cut_left(to_left / leaves) && opens_out(run.x - 1)) offer({2 * run.x - 1, line + down}, true);
        if (cut_right(to_right / leaves) && opens_out(run.y)) offer({2 * run.y + 1, line + down}, true);
        if (rays.left <= rays.right) beams_.push_back(rays);
    }

    const World& world_;
    const ground<World>& land_;
    point goal_;
    vector<beam> beams_;
};

}  // namespace lodestar::detail
