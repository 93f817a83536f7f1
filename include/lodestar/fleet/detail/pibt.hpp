// Chooses every unit's next step by priority inheritance with backtracking (PIBT; Okumura, Machida, Defago and Tamura,
// 2022). A unit takes its best step and pushes whoever is there. If that one cannot move, it tries its next best.
#pragma once

#include <lodestar/fleet/detail/board.hpp>
#include <lodestar/fleet/detail/corridors.hpp>
#include <lodestar/fleet/detail/preferences.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::fleets {

class pibt {
public:
    /// Chooses for a unit, if it has not chosen, and for those that it pushes. Returns false if it has to leave its
    /// vertex to a move that was chosen beforehand, and cannot.
    bool move(distances& tables, board& units, random_stream& random, unit_id first) {
        if (units.has_chosen(first)) return true;
        const vertex home = units.pieces[first].at;
        const bool is_displaced = units.is_claimed(home);
        const vertex goal = units.pieces[first].goal;
        if (!is_displaced && (goal == home || goal == no_node)) return units.choose(first, {home}), true;

        // A chain of pushes may be as long as the fleet, so it has a stack of its own.
        pushes_.clear();
        options_.clear();
        begin_push(tables, units, random, first, no_node);
        while (true) {
            push& top = pushes_.back();
            while (top.tried < options_.size() && !units.allows(top.unit, options_[top.tried].way)) ++top.tried;
            if (top.tried == options_.size()) {
                // It stays, and so takes its vertex back from the unit that pushed it.
                units.choose(top.unit, {units.pieces[top.unit].at});
                options_.resize(top.first);
                pushes_.pop_back();
                if (pushes_.empty()) return !is_displaced;
                continue;
            }
            const step way = options_[top.tried++].way;
            units.choose(top.unit, way);
            const unit_id other = units.occupant(way.to);
            if (other == no_node || units.has_chosen(other)) break;
            begin_push(tables, units, random, other, top.unit);
        }
        for (std::size_t i = pushes_.size(); i-- > 0;) draw_partner(tables.roads, units, pushes_[i]);
        return true;
    }

    std::size_t memory_bytes() const { return bytes_of(pushes_) + bytes_of(options_); }

private:
    struct push {
        unit_id unit;
        unit_id partner;    // the unit that it draws out of a corridor
        std::size_t first;  // its options begin here
        std::size_t tried;
    };

    void begin_push(distances& tables, const board& units, random_stream& random, unit_id unit, unit_id pusher) {
        const std::size_t first = options_.size();
        const bool has_company = preferences{tables, units, unit}.list(pusher, random, options_);
        const unit_id partner = has_company ? corridors{tables, units}.partner(unit, options_[first].way.to) : no_node;
        if (partner != no_node) std::reverse(options_.begin() + first, options_.end());
        pushes_.push_back({unit, partner, first, first});
    }

    static void draw_partner(const roadmap& roads, board& units, const push& done) {
        if (done.partner == no_node || done.tried != done.first + 1 || units.has_chosen(done.partner)) return;
        const step after = roads.step_between(units.pieces[done.partner].at, units.pieces[done.unit].at);
        if (after.to != no_node && units.allows(done.partner, after)) units.choose(done.partner, after);
    }

    buffer<push> pushes_;
    buffer<step_option> options_;
};

}  // namespace lodestar::detail::fleets
