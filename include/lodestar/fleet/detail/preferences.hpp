// The order in which a unit would like its next steps.
#pragma once

#include <lodestar/fleet/detail/board.hpp>
#include <lodestar/fleet/detail/random_stream.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::fleets {

/// The option with the least rank is the best. The high half is the change in distance plus 1, and the low breaks ties.
struct step_option {
    std::uint64_t rank;
    step way;
};

/// A unit likes best what brings it nearest its goal. But a parked unit that is pushed off its goal arrives all over
/// again, which costs far more than a detour, so units go round those where they can.
class preferences {
public:
    preferences(distances& tables, const board& units, unit_id unit)
        : tables_(tables), units_(units), unit_(unit), at_(units.pieces[unit].at), table_(units.pieces[unit].table) {}

    /// Adds each step and the wait to `options`, the best first. Returns whether any unit is beside this one.
    LODESTAR_INLINE bool list(unit_id pusher, random_stream& random, buffer<step_option>& options) {
        const std::size_t first = options.size();
        bool has_company = false;
        tables_.roads.each_step(at_, [&](step way) LODESTAR_INLINE {
            const unit_id other = units_.occupant(way.to);
            if (other == board::fixture) return;
            has_company = has_company || other != no_node;
            if (other != no_node && units_.pieces[other].table != no_node && neighbor_count_ < most_neighbors)
                neighbors_[neighbor_count_++] = other;
            const tick change = table_ == no_node ? idle_change(way.to) : tables_.change(table_, at_, way.to);
            if (change != no_way) options.push_back({static_cast<std::uint64_t>(change + 1) << 32, way});
        });
        for (std::size_t i = first; i < options.size(); ++i)
            options[i].rank |= reluctance(options[i], pusher) << 24 | random.next() >> 8;
        options.push_back({std::uint64_t{1} << 32 | random.next() >> 8, {at_}});
        step_option* const best = options.begin() + first;
        for (step_option* each = best + 1; each != options.end(); ++each) {
            for (step_option* at = each; at != best && at->rank < at[-1].rank; --at) std::swap(*at, at[-1]);
        }
        if (has_company && is_nearer(*best) && units_.is_parked(best->way.to)) prefer_detour(best, options.end());
        return has_company;
    }

private:
    static constexpr std::size_t most_neighbors = 8;

    // How much each of these counts against a step, where others are as near to the goal.
    static constexpr std::uint64_t pushes = 1;
    static constexpr std::uint64_t pushes_parked = 4;
    static constexpr std::uint64_t leads_to_parked = 2;
    static constexpr std::uint64_t hinders = 2;
    static constexpr std::uint64_t hinders_pusher = 4;

    static bool is_nearer(const step_option& option) { return option.rank >> 32 == 0; }

    /// An idle unit would rather stay than move, and takes a step that it cannot take back only as a last resort.
    tick idle_change(vertex to) const {
        if (!tables_.roads.is_one_way_end(at_)) return 1;
        if (units_.is_trap(tables_, unit_, to)) return no_way;
        return tables_.roads.step_between(to, at_).to == at_ ? 1 : 2;
    }

    /// Weighs what a step would do to others. To go where a neighbor wants to go next is the hindrance of Okumura and
    /// Nagai, "Lightweight and Effective Preference Construction in PIBT" (2025).
    LODESTAR_INLINE std::uint64_t reluctance(const step_option& option, unit_id pusher) {
        const vertex to = option.way.to;
        std::uint64_t weight = units_.is_parked(to) ? pushes_parked : units_.occupant(to) != no_node ? pushes : 0;
        if (is_nearer(option) && is_beside_parked(to) && !has_clear_way(to, 1)) weight += leads_to_parked;
        for (std::size_t i = 0; i < neighbor_count_; ++i) {
            const board::piece& beside = units_.pieces[neighbors_[i]];
            if (beside.at != to && tables_.change(beside.table, at_, to) < 0)
                weight += neighbors_[i] == pusher ? hinders_pusher : hinders;
        }
        return weight;
    }

    LODESTAR_INLINE bool is_beside_parked(vertex at) const {
        bool found = false;
        tables_.roads.each_step(at, [&](step way) LODESTAR_INLINE { found = found || units_.is_parked(way.to); });
        return found;
    }

    /// Whether so many steps towards the goal can be taken from a vertex without pushing a parked unit.
    bool has_clear_way(vertex from, int steps) const {
        bool is_at_goal = true;
        bool found = false;
        tables_.roads.each_step(from, [&](step way) {
            if (found || tables_.change(table_, from, way.to) >= 0) return;
            is_at_goal = false;
            found = way.to != at_ && !units_.is_parked(way.to) && (steps == 1 || has_clear_way(way.to, steps - 1));
        });
        return found || is_at_goal;
    }

    /// Moves to the front a step aside from which a clear way leads past the parked unit.
    LODESTAR_NOINLINE void prefer_detour(step_option* first, step_option* last) const {
        for (step_option* each = first + 1; each != last; ++each) {
            if (each->rank >> 32 > 2 || units_.occupant(each->way.to) != no_node || !has_clear_way(each->way.to, 2))
                continue;
            for (; each != first; --each) std::swap(*each, each[-1]);
            return;
        }
    }

    distances& tables_;
    const board& units_;
    unit_id unit_;
    vertex at_;
    table_id table_;
    scratch_array<unit_id, most_neighbors> neighbors_;
    std::size_t neighbor_count_ = 0;
};

}  // namespace lodestar::detail::fleets
