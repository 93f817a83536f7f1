// Jump point search: a grid whose edges run from corner to corner, found by scanning bits.
#pragma once

#include <lodestar/core/detail/route.hpp>
#include <lodestar/engine/detail/clear_way.hpp>
#include <lodestar/graph/detail/wrapper.hpp>
#include <lodestar/grid/square/detail/canonical.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/search/detail/node_store.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// An edge is a canonical way over ground of one cost: a sweep, diagonal or on a 4-way grid vertical, and then a run
/// to one side of it. Exact for every kind of move and terrain, since both end at seams.
/// Harabor and Grastien, "Improving Jump Point Search" (2014), with the scans of one expansion bounded.
///
/// Scans leave no labels, so in an open field every corner would scan the same ground again. A search that meets this
/// puts up fences: rows and columns at which long scans stop. All ways then cross a fence at labelled nodes, where only
/// the cheapest goes on.
class jump_grid : public transparent_wrapper<grid, borrowed_base<grid>> {
    static constexpr int longest_sweep = 64;
    static constexpr int longest_run = 8 * stop_planes::reach;
    static constexpr int fence_spacing = 64;

    // Shorter scans pass a fence, which spares rooms and corridors the extra nodes.
    static constexpr int shortest_fenced_run = 24;
    static constexpr int shortest_fenced_sweep = 8;

    // Between walls most runs end in one, and an expansion lists few nodes. Fences go up for the rest of a search once
    // its expansions have listed `most_surplus` more than the usual number.
    static constexpr std::size_t usual_successors = 8;
    static constexpr std::size_t most_surplus = 256;

public:
    /// The hint is the direction of arrival, above the 28 bits of a cell's index.
    static constexpr graph_traits lodestar_traits{.has_edge_cost = true,
                                                  .costs_in_ticks = true,
                                                  .prunes_successors = true,
                                                  .has_long_edges = true,
                                                  .hint_mask = 0xF0000000,
                                                  .is_tiled = true,
                                                  .has_stored_map = true};

    LODESTAR_NOINLINE explicit jump_grid(const grid& map)
        : transparent_wrapper(map), size_(map.width(), map.height()), moves_(map.moves()),
          steps_(map.lattice().way_steps(map.cheapest_step())), four_way_(map.moves().diagonals == diagonals::never),
          uniform_(map.is_uniform()), plain_(uniform_ && !four_way_),
          sweeps_freely_(uniform_ && !cuts_corners(map.moves())) {
        for (unsigned direction = 0; direction < 8; ++direction)
            strides_[direction] = map.index_of(directions[direction]);
        for (unsigned quarter = 0; quarter < 4; ++quarter) {
            const unsigned direction = 2 * quarter + !four_way_;
            const auto beside = [&](unsigned turn) {
                const stop_planes::layout& plane = map.stops().plane(turn);
                return side{plane, plane.stride(directions[direction]), strides_[turn], directions[turn],
                            strides_[turn] + hint_of(turn)};
            };
            sweeps_[quarter] = {beside((2 * quarter - 2 * four_way_) % 8), beside((2 * quarter + 2) % 8),
                                directions[direction], strides_[direction]};
        }
    }

    /// Jumps end at every seam and corner, so where those are many it is faster to step. Under the default corner rule
    /// jumps keep up with steps at any density of corners.
    static bool pays_on(const grid& map) {
        const step_tables& tables = map.tables();
        return tables.seam_count() <= map.open_count() / 24 &&
               (map.moves() == moves::eight || tables.corner_count() <= map.open_count() / 5);
    }

    /// Whether all that it has worked out still holds for this map. Most edits change none of it.
    bool suits(const grid& map) const {
        return &base() == &map && size_ == cell{map.width(), map.height()} && moves_ == map.moves() &&
               steps_.straight == map.cheapest_step() && uniform_ == map.is_uniform();
    }

    LODESTAR_INLINE ticks estimate(cell from, cell to) const { return octile::measure(gaps_between(from, to), steps_); }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit /*visit*/) const {
        offer_jumps(search, [](cell /*at*/, cell /*along*/) { return longest_sweep; });
    }

    void trace_edge(cell from, cell to, route<cell>& out) const {
        const cell bend = bend_between(base().moves(), from, to);
        out.extend(bend, static_cast<std::uint32_t>(longest_gap(out.back(), bend)));
        out.extend(from, static_cast<std::uint32_t>(longest_gap(bend, from)));
    }

protected:
    /// A sweep from `at` pauses after `most_steps(at, along)` steps, if not before.
    template <class Search, class MostSteps>
    LODESTAR_INLINE void offer_jumps(const Search& search, MostSteps most_steps) const {
        const cell at = search.at;
        const cell goal = search.goal.node;
        scratch_array<node_id, 4 * (2 * longest_sweep + 1) + 1> found;
        node_id* end = &found[0];
        // Sweeps pause in line with the goal, so that no run need look for it.
        const bool sees_goal =
            LODESTAR_RARELY(search.hint == 0 || at.x == goal.x || at.y == goal.y) && is_clear_way(base(), at, goal);
        if (sees_goal) *end++ = base().index_of(goal);
        // A way that costs no more than the heuristic's bound cannot be beaten.
        if (!sees_goal || base().lattice().distance(at, goal, base().entry(goal)) > search.goal.estimate(at))
            end = list_jumps(search, most_steps, end);
        for (const node_id* each = &found[0]; each != end; ++each) {
            const node_id index = *each & ~lodestar_traits.hint_mask;
            const cell to = base().node_at(index);
            ticks cost = estimate(at, to);
            if (LODESTAR_RARELY(!plain_)) {
                // A 4-way sweep begins with a run back the way that it came.
                if ((to.y == at.y) & ((*each ^ search.hint) >> 28 == 4)) continue;
                if (!uniform_) cost = base().lattice().distance(at, to, base().cells().cost(index));
            }
            search.offer(*each, to, cost);
        }
    }

private:
    struct side {
        stop_planes::layout plane;
        std::int32_t bit_stride;  // of the sweep, in the plane
        node_id stride;
        cell along;
        node_id first;  // what the first step adds to an index, with the hint
    };

    struct sweep {
        side one;
        side other;
        cell along;
        node_id stride;
    };

    template <class MostSteps>
    struct bearing {
        cell to_goal;
        int most_astray;  // the steps after which a sweep pauses if it heads away from the goal
        MostSteps most_steps;
    };

    static node_id hint_of(unsigned direction) { return (8 + direction) << 28; }

    template <class Search, class MostSteps>
    LODESTAR_INLINE node_id* list_jumps(const Search& search, MostSteps most_steps, node_id* const first) const {
        if (LODESTAR_RARELY(!uniform_ && base().tables().is_seam(search.id))) return steps_from(search.id, first);
        std::size_t& surplus = search.nodes.surplus;
        const bool fenced = surplus >= most_surplus;
        unsigned sweeps = sweeps_from(search.id, search.hint);
        if (LODESTAR_RARELY(sweeps == 0)) return run_on(search.at, search.id, search.hint, fenced, first);

        // The longer a search has gone on, the likelier it is to need the ground that lies away from its goal.
        const auto age = static_cast<int>(smaller<std::size_t>(search.loop.stats().expanded, 1 << 20));
        const cell to_goal = search.goal.node - search.at;
        node_id* end = first;
        if (LODESTAR_RARELY(fenced)) {
            end = fenced_sweeps(search.at, search.id, sweeps, bearing<MostSteps>{to_goal, 1 + age / 128, most_steps},
                                end);
            for (const node_id* each = first; each != end; ++each)
                search.nodes.expect(*each & ~lodestar_traits.hint_mask);
            return end;
        }
        for (; sweeps != 0; sweeps &= sweeps - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(sweeps));
            end = sweep_from<false>(search.at, search.id, direction, bearing<MostSteps>{to_goal, 16 + age, most_steps},
                                    end);
        }
        surplus = larger(surplus + static_cast<std::size_t>(end - first), usual_successors) - usual_successors;
        return end;
    }

    /// The steps in a straight direction to the first fence that is at least `least` away.
    LODESTAR_INLINE static int steps_to_fence(cell at, cell along, int least) {
        return least + ((-at.x * along.x - at.y * along.y - least) & (fence_spacing - 1));
    }

    /// The run from `at`, whose place in the plane of `along` is just before `bit`.
    template <bool Fenced>
    LODESTAR_INLINE static stop_planes::run run_of(const stop_planes::scanner& scan, std::int32_t bit, cell at,
                                                   cell along) {
        if constexpr (Fenced) {
            const int room = steps_to_fence(at, along, shortest_fenced_run);
            const stop_planes::run run = scan(bit, room);
            return {smaller(run.passed, room - 1), run.open | unsigned{run.passed >= room}};
        } else {
            return scan(bit, longest_run);
        }
    }

    /// Lists the neighbors of a seam's cell. Sweeps from each of them would mostly cover the same ground.
    LODESTAR_NOINLINE node_id* steps_from(node_id index, node_id* end) const {
        each_direction(base().moves(), base().exits(index), [&](unsigned direction) LODESTAR_INLINE {
            *end++ = index + strides_[direction] + hint_of(direction);
        });
        return end;
    }

    LODESTAR_NOINLINE node_id* run_on(cell at, node_id index, node_id hint, bool fenced, node_id* end) const {
        const unsigned direction = hint >> 28 & 7;
        const stop_planes::scanner scan{base().stops()};
        const std::int32_t bit = base().stops().plane(direction).bit(at) + 1;
        const cell along = directions[direction];
        const stop_planes::run run = fenced ? run_of<true>(scan, bit, at, along) : run_of<false>(scan, bit, at, along);
        *end = index + strides_[direction] * static_cast<node_id>(run.passed + 1) + hint;
        return end + run.open;
    }

    template <class Bearing>
    LODESTAR_NOINLINE node_id* fenced_sweeps(cell at, node_id index, unsigned sweeps, Bearing aim, node_id* end) const {
        // Of equal entries the last is expanded first, so the sweep towards the goal comes last.
        const cell heading{four_way_ ? 0 : aim.to_goal.x < 0 ? -1 : 1, aim.to_goal.y < 0 ? -1 : 1};
        const unsigned towards = sweeps & 1U << direction_of(heading);
        for (unsigned rest = (sweeps ^ towards) | towards << 8; rest != 0; rest &= rest - 1)
            end = sweep_from<true>(at, index, static_cast<unsigned>(std::countr_zero(rest)) % 8, aim, end);
        return end;
    }

    /// The directions of enough sweeps to cover the canonical steps out of a cell; none if those only go straight on.
    LODESTAR_INLINE unsigned sweeps_from(node_id index, node_id hint) const {
        const grid& map = base();
        const unsigned all = four_way_ ? 0b0100'0100 : 0b1010'1010;
        if (LODESTAR_RARELY(hint == 0)) return all;
        const unsigned direction = hint >> 28 & 7;
        const direction_set before = map.exits(index - strides_[direction]);
        const direction_set exits = map.exits(index);
        if (LODESTAR_USUALLY(direction % 2 == 0 && !four_way_)) {
            const auto turns = static_cast<direction_set>(exits & ~(1U << direction));
            return (turns | turned(turns, 1) | turned(turns, 7)) & ~before & turned(0b1000'0010, direction);
        }
        return all & (1U << direction | (exits & canonical_steps(map.moves(), direction, before)));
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
    template <bool Fenced, class Bearing>
    LODESTAR_INLINE node_id* sweep_from(cell at, node_id index, unsigned direction, Bearing aim, node_id* end) const {
        const auto& [one, other, along, stride] = sweeps_[direction / 2];
        const stop_planes::scanner scan{base().stops()};
        const direction_set* const exits = base().tables().exits();
        std::int32_t one_bit = one.plane.bit(at) + 1;
        std::int32_t other_bit = other.plane.bit(at) + 1;
        const cell to_goal = aim.to_goal;
        const int level = four_way_ ? to_goal.y * along.y : smaller(to_goal.x * along.x, to_goal.y * along.y);
        // Heading away from a near goal, pause soon: the rest of that sweep is seldom needed.
        const auto away = static_cast<int>(longest_gap(to_goal, {}));
        const int soon = smaller(2 + away * away / 128, aim.most_astray);
        int left = smaller(larger(level, soon & -int{level <= 0}), smaller(longest_sweep, aim.most_steps(at, along)));
        if constexpr (Fenced) {
            left = smaller(left, steps_to_fence(at, four_way_ ? along : one.along, shortest_fenced_sweep));
            if (!four_way_) left = smaller(left, steps_to_fence(at, other.along, shortest_fenced_sweep));
        }
        if (LODESTAR_RARELY(!sweeps_freely_)) left = steps_to_pause(index, direction, left);
        const unsigned onward = 1U << direction;
        do {
            const stop_planes::run first = run_of<Fenced>(scan, one_bit, at, one.along);
            *end = index + one.first + one.stride * static_cast<node_id>(first.passed);
            end += first.open;
            const stop_planes::run second = run_of<Fenced>(scan, other_bit, at, other.along);
            *end = index + other.first + other.stride * static_cast<node_id>(second.passed);
            end += second.open;
            if ((exits[index] & onward) == 0) return end;
            index += stride;
            at = at + along;
            one_bit += one.bit_stride;
            other_bit += other.bit_stride;
        } while (--left != 0);
        *end = index + hint_of(direction);
        return end + 1;
    }

    std::array<sweep, 4> sweeps_{};
    std::array<node_id, 8> strides_{};
    cell size_;
    moves moves_;
    step_costs<ticks> steps_;
    bool four_way_;
    bool uniform_;
    bool plain_;
    bool sweeps_freely_;  // whether only a wall ends a sweep
};

template <tile_graph World>
requires std::derived_from<World, jump_grid>
struct store_for<World> {
    struct type : indexed_store<World> {
        std::size_t surplus = 0;  ///< How many more successors than usual this search has listed.
        void resume() { surplus = 0; }
    };
};

}  // namespace lodestar::detail
