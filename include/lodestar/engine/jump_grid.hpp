// Jump point search: a grid whose edges run from corner to corner, found by scanning bits.
#pragma once

#include <lodestar/core/route.hpp>
#include <lodestar/engine/clear_way.hpp>
#include <lodestar/engine/grid_adaptor.hpp>
#include <lodestar/grid/canonical.hpp>
#include <lodestar/grid/grid.hpp>
#include <lodestar/search/expansion.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

class jump_grid;

/// The direction of arrival, above the 28 bits of a cell's index.
template <>
inline constexpr node_id hint_mask<jump_grid> = 0xF0000000;

/// An edge is a canonical way over ground of one cost: a sweep, diagonal or on a 4-way grid vertical, and then a run
/// to one side of it. Exact for every kind of move and terrain, since both end at seams. It must be made afresh after
/// an edit. Harabor and Grastien, "Improving Jump Point Search" (2014), with the scans of one expansion bounded.
class jump_grid : public grid_adaptor {
    static constexpr int longest_sweep = 64;
    static constexpr int longest_run = 8 * stop_planes::reach;

public:
    static constexpr bool takes_no_rules = true;

    LODESTAR_NOINLINE jump_grid(const grid& map, const grid& source)
        : grid_adaptor(map, source), made_at_(map.revision()), steps_(map.lattice().way_steps(map.cheapest_step())),
          four_way_(map.moves().diagonals == diagonals::never), uniform_(map.is_uniform()),
          plain_(uniform_ && !four_way_), sweeps_freely_(uniform_ && !cuts_corners(map.moves())) {
        for (unsigned direction = 0; direction < 8; ++direction)
            strides_[direction] = map.index_of(directions[direction]);
        for (unsigned quarter = 0; quarter < 4; ++quarter) {
            const unsigned direction = 2 * quarter + !four_way_;
            const auto beside = [&](unsigned turn) {
                const stop_planes::layout& plane = map.stops().plane(turn);
                return side{plane, plane.stride(directions[direction]), strides_[turn], strides_[turn] + hint_of(turn)};
            };
            sweeps_[quarter] = {beside((2 * quarter - 2 * four_way_) % 8), beside((2 * quarter + 2) % 8),
                                directions[direction], strides_[direction]};
        }
    }

    /// Every cell of a seam sweeps on its own, so where seams are many it is faster to step.
    static bool pays_on(const grid& map) { return map.tables().seam_count() <= map.open_count() / 16; }

    /// Whether it was made for this map as it is now.
    bool is_current(const grid& map) const { return &base() == &map && made_at_ == map.revision(); }

    LODESTAR_INLINE ticks estimate(cell from, cell to) const { return octile::measure(gaps_between(from, to), steps_); }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit /*visit*/) const {
        const cell at = search.at;
        const cell goal = search.target.goal;
        scratch_array<node_id, 4 * (2 * longest_sweep + 1) + 1> found;
        node_id* end = &found[0];
        unsigned sweeps = sweeps_from(search.id, search.hint);
        // Sweeps pause in line with the goal, so that no run need look for it.
        if (!LODESTAR_USUALLY(search.hint != 0 && at.x != goal.x && at.y != goal.y) && is_clear_way(base(), at, goal)) {
            *end++ = base().index_of(goal);
            if (base().entry(goal) == base().cheapest_step()) sweeps = 0;
        }
        for (; sweeps != 0; sweeps &= sweeps - 1)
            end = sweep_from(at, search.id, static_cast<unsigned>(std::countr_zero(sweeps)), goal - at, end);
        for (const node_id* each = &found[0]; each != end; ++each) {
            const node_id index = *each & ~hint_mask<jump_grid>;
            const cell to = base().node_at(index);
            ticks cost = estimate(at, to);
            if (!LODESTAR_USUALLY(plain_)) {
                // A 4-way sweep begins with a run back the way that it came.
                if ((to.y == at.y) & ((*each ^ search.hint) >> 28 == 4)) continue;
                if (!uniform_) cost = base().lattice().distance(at, to, base().cells().cost(index));
            }
            search.offer(*each, to, cost);
        }
    }

    /// Adds the cells of an edge to a route that is being traced backwards.
    void trace_edge(cell from, cell to, route<cell>& out) const {
        extend_by(out, bend_between(base().moves(), from, to), from);
    }

private:
    struct side {
        stop_planes::layout plane;
        std::int32_t bit_stride;  // of the sweep, in the plane
        node_id stride;
        node_id first;  // what the first step adds to an index, with the hint
    };

    struct sweep {
        side one;
        side other;
        cell along;
        node_id stride;
    };

    static node_id hint_of(unsigned direction) { return (8 + direction) << 28; }

    /// The directions of enough sweeps, at least one, to cover the canonical steps out of a cell.
    LODESTAR_INLINE unsigned sweeps_from(node_id index, node_id hint) const {
        const grid& map = base();
        const unsigned all = four_way_ ? 0b0100'0100 : 0b1010'1010;
        if (!LODESTAR_USUALLY(hint != 0 && (uniform_ || !map.tables().is_seam(index)))) return all;
        const unsigned direction = hint >> 28 & 7;
        const direction_set before = map.exits(index - strides_[direction]);
        const direction_set exits = map.exits(index);
        if (LODESTAR_USUALLY(direction % 2 == 0 && !four_way_)) {
            const auto turns = static_cast<direction_set>(exits & ~(1U << direction));
            const unsigned forced =
                (turns | turned(turns, 1) | turned(turns, 7)) & ~before & turned(0b1000'0010, direction);
            return LODESTAR_USUALLY(forced != 0) ? forced : 2U << direction;
        }
        const unsigned kept = all & (1U << direction | (exits & canonical_steps(map.moves(), direction, before)));
        return kept != 0 ? kept : 4;
    }

    /// The steps, up to `most`, after which a sweep meets a seam or may turn round a corner that it has cut.
    LODESTAR_NOINLINE int steps_to_pause(node_id index, unsigned direction, int most) const {
        const unsigned sides = four_way_ ? 0 : turned(0b1000'0010, direction);
        unsigned exits = base().exits(index);
        for (int steps = 1; steps < most && has(exits, direction); ++steps) {
            const auto walls = static_cast<direction_set>(sides & ~exits);
            index += strides_[direction];
            exits = base().exits(index);
            const unsigned turns = (turned(walls, 1) | turned(walls, 7)) & exits & ~(1U << direction);
            if (turns != 0 || base().tables().is_seam(index)) return steps;
        }
        return most;
    }

    /// Lists the open ends of the runs to both sides of each cell of a sweep, and the sweep's own end if it pauses.
    LODESTAR_INLINE node_id* sweep_from(cell at, node_id index, unsigned direction, cell to_goal, node_id* end) const {
        const auto& [one, other, along, stride] = sweeps_[direction / 2];
        const stop_planes::scanner scan{base().stops()};
        const direction_set* const exits = base().tables().exits();
        std::int32_t one_bit = one.plane.bit(at) + 1;
        std::int32_t other_bit = other.plane.bit(at) + 1;
        const int level = four_way_ ? to_goal.y * along.y : smaller(to_goal.x * along.x, to_goal.y * along.y);
        // Heading away from a near goal, pause soon: the rest of that sweep is seldom needed.
        const auto away = static_cast<int>(longest_gap(to_goal, {}));
        const int soon = 2 + away * away / 128;
        int left = smaller(larger(level, soon & -int{level <= 0}), longest_sweep);
        if (!LODESTAR_USUALLY(sweeps_freely_)) left = steps_to_pause(index, direction, left);
        const unsigned onward = 1U << direction;
        do {
            const stop_planes::run first = scan(one_bit, longest_run);
            *end = index + one.first + one.stride * static_cast<node_id>(first.passed);
            end += first.open;
            const stop_planes::run second = scan(other_bit, longest_run);
            *end = index + other.first + other.stride * static_cast<node_id>(second.passed);
            end += second.open;
            if ((exits[index] & onward) == 0) return end;
            index += stride;
            one_bit += one.bit_stride;
            other_bit += other.bit_stride;
        } while (--left != 0);
        *end = index + hint_of(direction);
        return end + 1;
    }

    std::array<sweep, 4> sweeps_{};
    std::array<node_id, 8> strides_{};
    std::uint64_t made_at_;
    step_costs<ticks> steps_;
    bool four_way_;
    bool uniform_;
    bool plain_;
    bool sweeps_freely_;  // whether only a wall ends a sweep
};

}  // namespace lodestar::detail
