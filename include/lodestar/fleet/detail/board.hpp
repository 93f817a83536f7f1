// Where the units are in one tick, and where those that have chosen will be in the next.
#pragma once

#include <lodestar/fleet/detail/distances.hpp>

#include <cstddef>

namespace lodestar::detail::fleets {

/// No two of its moves end at one vertex, swap or cross.
class board {
public:
    struct piece {
        vertex at = no_node;
        step next{};            ///< It leads to `no_node` until the unit has chosen.
        vertex goal = no_node;  ///< An idle unit has neither a goal nor a table.
        table_id table = no_node;
        table_id lifeline = no_node;  ///< An idle unit never goes where this table has no way.
    };

    /// This stands for a unit that is not one of the pieces, and never moves.
    static constexpr unit_id fixture = no_node - 1;

    buffer<piece> pieces;

    /// Makes room for the roadmap as it is now. Returns false if the budget ran out first.
    bool fit(const roadmap& roads, std::size_t& budget) {
        const occupants nobody;
        return vertices_.grow_within(budget, roads.size(), &nobody) &&
               crossed_by_.grow_within(budget, roads.crossing_count(), &no_node);
    }

    /// Whether a step would cut an idle unit off from the goal that it has put aside.
    bool is_trap(distances& tables, unit_id unit, vertex to) const {
        const piece& own = pieces[unit];
        return own.lifeline != no_node && tables.change(own.lifeline, own.at, to) == no_way;
    }

    unit_id occupant(vertex at) const { return vertices_[at].now; }
    bool is_claimed(vertex at) const { return vertices_[at].next != no_node; }
    bool has_chosen(unit_id unit) const { return pieces[unit].next.to != no_node; }

    /// Whether a unit is at the vertex that nothing can move in this tick.
    bool is_fixed(vertex at) const { return vertices_[at].now == fixture; }

    /// Whether a unit stands at the vertex, and that is its goal.
    bool is_parked(vertex at) const { return occupant(at) < fixture && pieces[occupant(at)].goal == at; }

    void put(unit_id unit, vertex at) {
        pieces[unit].at = at;
        pieces[unit].next = {};
        vertices_[at].now = unit;
    }

    void put_fixture(vertex at) { vertices_[at] = {fixture, fixture}; }
    void clear(vertex at) { vertices_[at] = {}; }

    /// Takes a unit off the board, with its choice.
    void lift(unit_id unit) {
        const piece& own = pieces[unit];
        vertices_[own.at].now = no_node;
        if (has_chosen(unit)) vertices_[own.next.to].next = no_node;
    }

    LODESTAR_INLINE bool allows(unit_id unit, step wanted) const {
        const occupants there = vertices_[wanted.to];
        if (there.next != no_node) return false;
        if (there.now != no_node && there.now != unit && pieces[there.now].next.to == pieces[unit].at) return false;
        if (wanted.crossing == no_node) return true;
        // Old claims to a crossing are left in place, so see whether this one still holds.
        const unit_id other = crossed_by_[wanted.crossing];
        return other == unit || other >= pieces.size() || pieces[other].next.crossing != wanted.crossing;
    }

    LODESTAR_INLINE void choose(unit_id unit, step wanted) {
        pieces[unit].next = wanted;
        vertices_[wanted.to].next = unit;
        if (wanted.crossing != no_node) crossed_by_[wanted.crossing] = unit;
    }

    std::size_t memory_bytes() const { return bytes_of(pieces) + bytes_of(vertices_) + bytes_of(crossed_by_); }

private:
    struct occupants {
        unit_id now = no_node;
        unit_id next = no_node;
    };

    buffer<occupants> vertices_;
    buffer<unit_id> crossed_by_;
};

}  // namespace lodestar::detail::fleets
