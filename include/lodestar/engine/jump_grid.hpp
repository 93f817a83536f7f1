// Jump point search: a grid whose edges run from corner to corner, found by scanning bits.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <lodestar/core/route.hpp>
#include <lodestar/engine/grid_adaptor.hpp>
#include <lodestar/grid/grid.hpp>
#include <lodestar/grid/step_filter.hpp>

namespace lodestar::detail {

/// An edge is some diagonal steps and then some straight ones. Exact on uniform ground with the default moves.
/// Harabor and Grastien, "Improving Jump Point Search" (2014), with the scans of one expansion bounded.
class jump_grid : public grid_adaptor {
    static constexpr int longest_diagonal = 64;
    static constexpr int longest_straight = 8 * stop_planes::reach;

public:
    static constexpr bool takes_no_rules = true;

    using grid_adaptor::grid_adaptor;

    static bool is_exact_for(const grid& world) { return world.moves() == moves::eight && world.is_uniform(); }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        const cell at = search.at;
        const cell parent = search.parent();
        const grid& world = base();
        const step_costs<ticks> step = world.lattice().scaled_steps(world.cheapest_step());
        unsigned ways = world.exits(at);
        if (at != parent) {
            const cell arrival = last_step(parent, at);
            ways &= canonical_steps(false, direction_of(arrival), world.exits(at - arrival));
        }

        scratch_array<cell, 4 * (2 * longest_diagonal + 2) + 1> found;
        std::size_t count = 0;
        const cell to_goal = search.target.goal - at;

        for (unsigned rest = ways & straight_directions; rest != 0; rest &= rest - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(rest));
            const cell along = directions[direction];
            int run = run_from(world.stops().plane(direction).bit(at));
            const int ahead = to_goal.x * along.x + to_goal.y * along.y;
            if (to_goal == along * ahead && ahead > 0) run = smaller(run, ahead - 1);
            const cell last = at + along * run;
            found[count] = last + along;
            count += has(world.exits(last), direction);
        }

        for (unsigned rest = ways & ~unsigned{straight_directions}; rest != 0; rest &= rest - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(rest));
            const cell along = directions[direction];
            const unsigned sideways = along.x > 0 ? 0 : 4;
            const unsigned upright = along.y > 0 ? 2 : 6;
            const stop_planes::layout& rows = world.stops().plane(sideways);
            const stop_planes::layout& columns = world.stops().plane(upright);
            std::int32_t row_bit = rows.bit(at);
            std::int32_t column_bit = columns.bit(at);
            const std::int32_t row_stride = rows.stride(along);
            const std::int32_t column_stride = columns.stride(along);
            // Pause in line with the goal, so that only an expansion's own straight runs need look for it.
            const int level = smaller(to_goal.x * along.x, to_goal.y * along.y);
            // Heading away from a near goal, pause soon: the rest of that run is seldom needed.
            int left =
                smaller(level > 0 ? level : 4 + static_cast<int>(longest_gap(to_goal, {})) / 4, longest_diagonal);
            for (cell on = at + along;; on = on + along) {
                if (--left == 0) {
                    found[count++] = on;
                    break;
                }
                const cell row_end{on.x + along.x * run_from(row_bit += row_stride), on.y};
                const cell column_end{on.x, on.y + along.y * run_from(column_bit += column_stride)};
                found[count] = {row_end.x + along.x, on.y};
                count += has(world.exits(row_end), sideways);
                found[count] = {on.x, column_end.y + along.y};
                count += has(world.exits(column_end), upright);
                if (!has(world.exits(on), direction)) break;
            }
        }
        for (std::size_t i = 0; i < count; ++i) visit(found[i], octile::measure(gaps_between(at, found[i]), step));
    }

    /// Adds the cells of an edge to a route that is being traced backwards.
    static void trace_edge(cell from, cell to, route<cell>& out) {
        const gaps<ticks> gap = gaps_between(from, to);
        out.extend(from + step_towards(from, to) * static_cast<int>(gap.middle),
                   static_cast<std::uint32_t>(gap.longest - gap.middle));
        out.extend(from, static_cast<std::uint32_t>(gap.middle));
    }

private:
    static cell last_step(cell from, cell to) {
        const cell step = step_towards(from, to);
        const std::int64_t across = gap(from.x, to.x);
        const std::int64_t down = gap(from.y, to.y);
        return {step.x * (across >= down), step.y * (down >= across)};
    }

    LODESTAR_INLINE int run_from(std::int32_t bit) const { return base().stops().run_from(bit, longest_straight); }
};

}  // namespace lodestar::detail
