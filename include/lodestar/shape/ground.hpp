// Straight lines over a square world: what they touch, how near they come to walls, and what they cost.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/grid/grid.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/grid/square_world.hpp>
#include <lodestar/search/options.hpp>
#include <lodestar/search/unit_view.hpp>
#include <lodestar/shape/polyline.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar {

/// The largest radius, in cells, that lines can be asked to keep from walls.
inline constexpr double max_radius = 32;

namespace detail {

inline error radius_error(double radius) {
    return cost_error(radius) == errc::none && radius <= max_radius ? errc::none : errc::bad_radius;
}

/// Why lines cannot be drawn for a unit with these rules, if they cannot.
template <class World>
error unit_error(const grid_options* unit) {
    if (unit == nullptr) return {};
    return unit->extra_cost ? errc::not_smoothable : options_error<World>(*unit);
}

/// Calls `visit(cell)` for each cell that a line passes through, with how much of it lies there, until that returns
/// false. Through an exact corner it goes diagonally.
template <class Visit>
bool walk_line(point from, point to, Visit visit) {
    const point way = to - from;
    const cell step{way.x > 0 ? 1 : -1, way.y > 0 ? 1 : -1};
    const cell last = cell_at(to);
    cell at = cell_at(from);
    for (double done = 0;;) {
        if (at == last) return visit(at, 1 - done);
        const double across = at.x == last.x ? 2 : (at.x + 0.5 * step.x - from.x) / way.x;
        const double down = at.y == last.y ? 2 : (at.y + 0.5 * step.y - from.y) / way.y;
        const double next = smaller(across, down);
        if (!visit(at, next - done)) return false;
        done = next;
        at = at + cell{across == next ? step.x : 0, down == next ? step.y : 0};
    }
}

/// A square world as one unit sees it. Cell (x, y) is the square from x - 0.5 to x + 0.5, and so for y.
template <class World>
class ground {
    static_assert(square_world<World>, "lodestar: any-angle paths need a grid, a view or an endless grid, "
                                       "without links or wrapping");

public:
    ground(const World& world, const grid_options* unit)
        : world_(world), unit_(unit != nullptr && has_rules(*unit) ? unit : nullptr) {}

    /// Calls `action` with the graph of the unit's steps.
    template <class Action>
    void with_view(Action action) const {
        unit_ == nullptr ? action(world_) : action(unit_view<World>{world_, *unit_});
    }

    /// Ticks to enter a cell; 0 for a wall.
    LODESTAR_INLINE ticks entry(cell at) const {
        return larger<ticks>(0, unit_ == nullptr ? world_.entry(at) : unit_view<World>{world_, *unit_}.entry(at));
    }

    LODESTAR_INLINE bool is_open(cell at) const {
        return unit_ == nullptr && std::is_same_v<World, grid> ? world_.is_open(at) : entry(at) != 0;
    }
    diagonals corner_rule() const { return world_.lattice().rules().diagonals; }
    ticks cheapest() const {
        return unit_ == nullptr ? world_.cheapest_step() : unit_view<World>{world_, *unit_}.cheapest_step();
    }

    /// The grid, if its walls are all there is to know.
    const grid* plain_grid() const {
        if constexpr (std::is_same_v<World, grid>) return unit_ == nullptr && world_.is_uniform() ? &world_ : nullptr;
        return nullptr;
    }

    /// Each part of a line costs its length times its cell's cost. Walls count as nothing: see `sees`.
    double cost(point from, point to) const {
        if (plain_grid() != nullptr) return distance(from, to) * ticks_to_steps(cheapest());
        double sum = 0;
        walk_line(from, to, [&](cell at, double share) {
            sum += share * static_cast<double>(entry(at));
            return true;
        });
        return sum * distance(from, to) / static_cast<double>(ticks_per_step);
    }

    double cost(const vector<point>& points) const {
        double sum = 0;
        for (std::size_t i = 1; i < points.size(); ++i) sum += cost(points[i - 1], points[i]);
        return sum;
    }

    /// `sees` at radius 0 and `cost` in one walk, from the centre of an open cell. `unreached` if out of sight.
    ticks ticks_between(cell from, cell to) const {
        const cell step = step_towards(from, to);
        // The line is `whole` long, and crosses a column every `2 * tall` of that and a row every `2 * wide`.
        const std::int64_t wide = larger<std::int64_t>(1, gap(from.x, to.x));
        const std::int64_t tall = larger<std::int64_t>(1, gap(from.y, to.y));
        const std::int64_t whole = 2 * wide * tall;
        std::int64_t across = step.x == 0 ? whole : tall;
        std::int64_t down = step.y == 0 ? whole : wide;
        double sum = 0;
        cell at = from;
        for (std::int64_t done = 0;;) {
            const ticks here = entry(at);
            if (here == 0) return unreached<ticks>;
            const std::int64_t next = smaller(smaller(across, down), whole);
            sum += static_cast<double>(next - done) * static_cast<double>(here);
            if (next == whole) return static_cast<ticks>(sum * straight_line(from, to) / static_cast<double>(whole));
            if (across == down && !may_graze(is_open(at + cell{step.x, 0}), is_open(at + cell{0, step.y})))
                return unreached<ticks>;
            done = next;
            if (across == next) at.x += step.x, across += 2 * tall;
            if (down == next) at.y += step.y, down += 2 * wide;
        }
    }

    /// Whether the line keeps `radius` from every wall. At 0 it may touch none, but for a corner that the rule for
    /// diagonal steps lets it graze.
    bool sees(point from, point to, double radius) const {
        if (!is_open(cell_at(from)) || !is_open(cell_at(to))) return false;
        return each_wall_near(from, to, radius, [&](cell wall) {
            return radius > 0 ? gap_to(from, to, wall) >= radius * (1 - 1e-12) : passes(from, to, wall);
        });
    }

    /// The distance from the line to the nearest wall, up to `limit`.
    double clearance(point from, point to, double limit) const {
        each_wall_near(from, to, limit,
                       [&](cell wall) { return (limit = smaller(limit, gap_to(from, to, wall))) > 0; });
        return limit;
    }

    template <class Points>
    double clearance(const Points& points, double limit) const {
        for (std::size_t i = 1; i < points.size(); ++i) limit = clearance(points[i - 1], points[i], limit);
        return limit;
    }

private:
    /// Which side of the line each corner of a cell is on.
    struct sides {
        int left = 0;
        int right = 0;
        bool boxes_meet = false;
        point on_line{};
    };

    static std::array<point, 4> corners_of(cell at) {
        const point centre = centre_of(at);
        return {centre + point{-0.5, -0.5}, centre + point{0.5, -0.5}, centre + point{0.5, 0.5},
                centre + point{-0.5, 0.5}};
    }

    static sides classify(point from, point to, cell wall) {
        sides found;
        found.boxes_meet = smaller(from.x, to.x) <= wall.x + 0.5 && larger(from.x, to.x) >= wall.x - 0.5 &&
                           smaller(from.y, to.y) <= wall.y + 0.5 && larger(from.y, to.y) >= wall.y - 0.5;
        for (const point corner : corners_of(wall)) {
            const double side = cross(to - from, corner - from);
            found.left += side > 0;
            found.right += side < 0;
            if (side == 0) found.on_line = corner;
        }
        return found;
    }

    bool passes(point from, point to, cell wall) const {
        const sides found = classify(from, to, wall);
        const int most = larger(found.left, found.right);
        if (!found.boxes_meet || most == 4) return true;
        if (most != 3 || found.left + found.right != 3) return false;
        const cell opposite = cell_at(found.on_line * 2 - centre_of(wall));
        return may_graze(false, is_open(opposite));
    }

    /// Whether a line may pass through the corner between two cells, as a diagonal step would.
    bool may_graze(bool one_open, bool other_open) const {
        if (corner_rule() == diagonals::one_side_open) return one_open || other_open;
        return corner_rule() == diagonals::always || (one_open && other_open);
    }

    static double gap_to(point from, point to, cell wall) {
        const sides found = classify(from, to, wall);
        if (found.boxes_meet && larger(found.left, found.right) < 4) return 0;
        const auto from_square = [&](point at) {
            const point away{larger(0.0, std::abs(at.x - wall.x) - 0.5), larger(0.0, std::abs(at.y - wall.y) - 0.5)};
            return dot(away, away);
        };
        double least = smaller(from_square(from), from_square(to));
        const point way = to - from;
        for (const point corner : corners_of(wall)) {
            const double along = dot(corner - from, way);
            const double side = cross(way, corner - from);
            if (along > 0 && along < dot(way, way)) least = smaller(least, side * side / dot(way, way));
        }
        return std::sqrt(least);
    }

    /// Calls `visit(wall)`, until it returns false, for at least the walls within `reach` of the line, nearest
    /// to `from` first.
    template <class Visit>
    bool each_wall_near(point from, point to, double reach, Visit visit) const {
        const double margin = reach + 0.5 + 1e-6;
        const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
        const point a = steep ? point{from.y, from.x} : from;
        const point b = steep ? point{to.y, to.x} : to;
        const double slope = a.x == b.x ? 0 : (b.y - a.y) / (b.x - a.x);
        const int step = b.x < a.x ? -1 : 1;
        const auto height = [&](double x) {
            return a.y + slope * (larger(smaller(a.x, b.x), smaller(x, larger(a.x, b.x))) - a.x);
        };
        const int last = static_cast<int>(std::floor(b.x * step + margin));
        for (int i = static_cast<int>(std::ceil(a.x * step - margin)); i <= last; ++i) {
            const int along = i * step;
            const double one = height(along - margin);
            const double other = height(along + margin);
            const int top = static_cast<int>(std::floor(larger(one, other) + margin));
            for (int across = static_cast<int>(std::ceil(smaller(one, other) - margin)); across <= top; ++across) {
                const cell at = steep ? cell{across, along} : cell{along, across};
                if (!is_open(at) && !visit(at)) return false;
            }
        }
        return true;
    }

    const World& world_;
    const grid_options* unit_;
};

}  // namespace detail
}  // namespace lodestar
