// Gets a stalled unit of a running fleet further on. PIBT looks one tick ahead, which can fail in dead ends, so this
// searches the configurations of the units round it, with all but that one idle, and then plays the result.
#pragma once

#include <lodestar/fleet/detail/configuration_search.hpp>

#include <cstddef>

namespace lodestar::detail::fleets {

class rescue {
public:
    bool is_playing() const { return played_ + 1 < ticks_.size(); }
    void drop() { ticks_.clear(); }

    /// Looks for moves of at most `most_units` that take `leader` to `target`. Returns its work, which is about
    /// `budget` at most. `all` lists the units on the board.
    std::size_t plan(distances& tables, const board& units, const buffer<unit_id>& all, unit_id leader, vertex target,
                     std::size_t most_units, random_stream& random, std::size_t budget) {
        drop();
        std::size_t unbounded = unlimited;
        local_.fit(tables.roads, unbounded);
        std::size_t work = gather(tables.roads, units, leader, most_units);
        for (const unit_id unit : all) local_.put_fixture(units.pieces[unit].at);
        local_.pieces.clear();
        buffer<unit_id> order;
        for (const unit_id unit : cast_) {
            local_.clear(units.pieces[unit].at);
            order.push_back(static_cast<unit_id>(order.size()));
            local_.pieces.push_back({.at = units.pieces[unit].at, .lifeline = units.pieces[unit].table});
        }
        local_.pieces[0].goal = target;
        local_.pieces[0].table = tables.add(target);
        search_.begin(local_, order, {});
        status outcome = status::in_progress;
        for (; outcome == status::in_progress && work < budget; work += cast_.size())
            outcome = search_.advance(tables, local_, random);
        if (outcome == status::found) search_.trace(ticks_);
        played_ = 0;
        tables.remove(local_.pieces[0].table);
        for (const unit_id unit : all) local_.clear(units.pieces[unit].at);
        return work;
    }

    /// Chooses this tick's moves for its units. Returns false if the fleet or the map has changed so that they fail.
    bool play(const roadmap& roads, board& units) {
        for (unit_id i = 0; i < cast_.size(); ++i) {
            const vertex from = search_.place(ticks_[played_], i);
            const vertex to = search_.place(ticks_[played_ + 1], i);
            const step way = from == to ? step{to} : roads.step_between(from, to);
            if (units.occupant(from) != cast_[i] || way.to == no_node || !units.allows(cast_[i], way)) return false;
            units.choose(cast_[i], way);
        }
        ++played_;
        return true;
    }

    std::size_t memory_bytes() const {
        return local_.memory_bytes() + search_.memory_bytes() + bytes_of(cast_) + bytes_of(ticks_);
    }

private:
    /// Lists the leader and the units nearest to it, by a breadth-first search that marks vertices on the local board.
    std::size_t gather(const roadmap& roads, const board& units, unit_id leader, std::size_t most_units) {
        buffer<vertex> reached(1, units.pieces[leader].at);
        local_.put_fixture(reached[0]);
        cast_.clear();
        for (std::size_t i = 0; i < reached.size() && i < 64 * most_units && cast_.size() < most_units; ++i) {
            if (units.occupant(reached[i]) != no_node) cast_.push_back(units.occupant(reached[i]));
            roads.each_step(reached[i], [&](step way) {
                if (local_.is_fixed(way.to) || units.is_fixed(way.to)) return;
                reached.push_back(way.to);
                local_.put_fixture(way.to);
            });
        }
        for (const vertex at : reached) local_.clear(at);
        return reached.size() / 4;
    }

    board local_;
    configuration_search search_;
    buffer<unit_id> cast_;   // the units that it moves, the leader first
    buffer<node_id> ticks_;  // the configurations to go through
    std::size_t played_ = 0;
};

}  // namespace lodestar::detail::fleets
