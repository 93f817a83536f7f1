// Keeps a table of distances for each unit of a running fleet, through new goals and edits, within a budget.
#pragma once

#include <lodestar/fleet/detail/board.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail::fleets {

/// After an edit a unit goes on by its old table until it is stuck, or a new one has been searched in the background.
class navigator {
public:
    vertex goal(unit_id unit) const { return courses_[unit].goal; }
    bool is_cut_off(unit_id unit) const { return courses_[unit].is_cut_off; }

    void make_room(std::size_t units) { courses_.resize(larger(units, courses_.size())); }

    /// Begins a new table, or with `no_node` for a goal, drops the unit's.
    void set_course(distances& tables, unit_id unit, vertex from, vertex goal) {
        const table_id table = goal == no_node ? no_node : tables.add(goal);
        if (table != no_node) tables.focus(table, from);
        if (draft_.unit == unit) tables.remove(std::exchange(draft_, {}).table);
        if (courses_[unit].table != no_node) tables.remove(courses_[unit].table);
        courses_[unit] = {goal, table, table != no_node};
    }

    /// Gives a unit's piece its goal and table, or makes it idle for this tick if it cannot head there.
    void aim(distances& tables, board& units, unit_id unit, std::size_t& budget, bool needs_fresh_table = false) {
        course& own = courses_[unit];
        board::piece& piece = units.pieces[unit];
        piece.goal = piece.table = no_node;
        if (own.goal == no_node || units.is_fixed(piece.at)) return;
        // A search that is under way is finished first, or frequent edits would keep it from ever ending.
        if (tables.is_stale(own.table) && !own.is_searching && !own.is_cut_off &&
            (needs_fresh_table || !knows_next_step(tables, own, piece.at))) {
            const bool was_focused = tables.is_focused(own.table);
            tables.refresh(own.table);
            if (was_focused) tables.focus(own.table, piece.at);
        }
        own.is_searching = !search(tables, own.table, piece.at, budget);
        if (own.is_searching) return;
        own.is_cut_off = !tables.has_way(own.table, piece.at);
        if (!own.is_cut_off) piece.goal = own.goal, piece.table = own.table;
    }

    /// Replaces stale tables in turn, for about `allowance` of the budget.
    void refresh(distances& tables, board& units, std::size_t& budget, std::size_t allowance) {
        allowance = draw_work(budget, allowance);
        for (std::size_t left = courses_.size(); left > 0 && allowance != 0; --left) {
            if (draft_.unit == no_node && !begin_draft(tables, units)) continue;
            if (!search(tables, draft_.table, units.pieces[draft_.unit].at, allowance)) break;
            const unit_id unit = draft_.unit;
            tables.remove(std::exchange(courses_[unit].table, std::exchange(draft_, {}).table));
            aim(tables, units, unit, allowance);
        }
        if (budget != unlimited) budget += allowance;
    }

    std::size_t memory_bytes() const { return bytes_of(courses_); }

private:
    struct course {
        vertex goal = no_node;
        table_id table = no_node;
        bool is_searching = false;
        bool is_cut_off = false;
    };

    struct draft {
        unit_id unit = no_node;
        table_id table = no_node;
    };

    /// Returns whether the table has come to a vertex, or has shown that there is no way from it. If its focus has none
    /// it searches the whole map, and if there is none round the held units it leads up to them.
    static bool search(distances& tables, table_id table, vertex from, std::size_t& budget) {
        while (tables.reach(table, from, budget)) {
            if (tables.has_way(table, from)) return true;
            if (!tables.is_focused(table) && (tables.is_stale(table) || !tables.may_pass_bars(table))) return true;
            tables.refresh(table, !tables.is_focused(table));
        }
        return false;
    }

    static bool knows_next_step(distances& tables, const course& own, vertex at) {
        bool knows = at == own.goal;
        tables.roads.each_step(at, [&](step way) {
            const bool is_passable = !tables.roads.is_barred(way.to) || tables.passes_bars(own.table);
            knows = knows || (is_passable && tables.change(own.table, at, way.to) < 0);
        });
        return knows && tables.has_way(own.table, at);
    }

    /// Looks at the next unit in turn, and returns whether it needs a new table.
    bool begin_draft(distances& tables, const board& units) {
        turn_ = turn_ + 1 < courses_.size() ? turn_ + 1 : 0;
        const course& own = courses_[turn_];
        const vertex at = own.goal == no_node ? no_node : units.pieces[turn_].at;
        if (at == no_node || own.is_searching || !tables.is_stale(own.table) || units.is_fixed(at)) return false;
        draft_ = {turn_, tables.add(own.goal)};
        if (tables.is_focused(own.table)) tables.focus(draft_.table, at);
        return true;
    }

    vector<course> courses_;
    draft draft_;
    unit_id turn_ = 0;
};

}  // namespace lodestar::detail::fleets
