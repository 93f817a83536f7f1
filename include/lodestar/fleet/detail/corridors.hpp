// Finds two units that have to change places in a corridor, so that one backs out to a junction and draws the other
// after it (the swap of Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding", 2023).
#pragma once

#include <lodestar/fleet/detail/board.hpp>

namespace lodestar::detail::fleets {

class corridors {
public:
    corridors(distances& tables, const board& units) : tables_(tables), units_(units) {}

    /// Returns the unit that has to be drawn after `unit` as it backs away from `wanted`, or `no_node`.
    unit_id partner(unit_id unit, vertex wanted) const {
        const vertex here = units_.pieces[unit].at;
        if (wanted == here || units_.pieces[unit].table == no_node || onward(here, wanted).count > 1) return no_node;
        unit_id found = units_.occupant(wanted);
        if (found >= board::fixture || units_.has_chosen(found) || !must_pass(unit, found, here, wanted)) {
            // The unit would go into the corridor ahead of a neighbor that has to get further in.
            found = no_node;
            tables_.roads.each_step(here, [&](step each) {
                const unit_id behind = units_.occupant(each.to);
                if (found == no_node && behind < board::fixture && each.to != wanted &&
                    must_pass(behind, unit, here, wanted))
                    found = behind;
            });
        }
        return found != no_node && leads_to_junction(wanted, here) ? found : no_node;
    }

private:
    struct ways_on {
        unsigned count = 0;
        vertex last = no_node;
    };

    /// Lists the ways on from `at` for a unit that came from `behind`. An alcove with a unit parked in it is none.
    ways_on onward(vertex behind, vertex at) const {
        // A one-way step ends a corridor, since nothing can back out over it.
        if (tables_.roads.is_one_way_end(at)) return {2};
        ways_on ways;
        tables_.roads.each_step(at, [&](step each) {
            if (each.to != behind && !units_.is_fixed(each.to) && !(units_.is_parked(each.to) && is_alcove(each.to)))
                ways = {ways.count + 1, each.to};
        });
        return ways;
    }

    bool is_alcove(vertex at) const {
        unsigned count = 0;
        tables_.roads.each_step(at, [&](step /*each*/) { ++count; });
        return count == 1;
    }

    bool is_nearer(unit_id unit, vertex from, vertex to) const {
        const table_id table = units_.pieces[unit].table;
        return table != no_node && tables_.change(table, from, to) < 0;
    }

    /// Whether `pusher`, going from `from` to `to`, would drive `pushed` into a place that it cannot stay in.
    bool must_pass(unit_id pusher, unit_id pushed, vertex from, vertex to) const {
        if (!is_nearer(pusher, from, to)) return false;
        const vertex first = from;
        const vertex second = to;
        for (; is_nearer(pusher, from, to) && to != first;) {
            const ways_on ways = onward(from, to);
            if (ways.count > 1) return false;
            if (ways.count == 0) return is_nearer(pushed, to, from) || units_.pieces[pushed].table == no_node;
            from = std::exchange(to, ways.last);
        }
        if (units_.pieces[pusher].goal != from) return false;
        return is_nearer(pushed, to, from) || (units_.occupant(second) == pushed && is_overfull(first, second, from));
    }

    /// Whether a corridor is a dead end that holds more units than there are vertices beyond `goal`.
    bool is_overfull(vertex from, vertex to, vertex goal) const {
        int excess = 0;
        bool is_beyond = false;
        for (const vertex first = from; to != first;) {
            excess += int{units_.occupant(to) != no_node} - int{is_beyond};
            is_beyond = is_beyond || to == goal;
            const ways_on ways = onward(from, to);
            if (ways.count != 1) return ways.count == 0 && excess > 0;
            from = std::exchange(to, ways.last);
        }
        return false;
    }

    bool leads_to_junction(vertex from, vertex to) const {
        for (const vertex first = from; to != first;) {
            const ways_on ways = onward(from, to);
            if (ways.count != 1) return ways.count > 1 && !tables_.roads.is_one_way_end(to);
            from = std::exchange(to, ways.last);
        }
        return false;
    }

    distances& tables_;
    const board& units_;
};

}  // namespace lodestar::detail::fleets
