// Checks flow fields and regions, also while they are built in slices under edits.
#pragma once

#include "path_checks.hpp"

namespace test {

template <class Twin>
class field_checks : public path_checks<Twin> {
    using base = path_checks<Twin>;

protected:
    using base::twin_, base::roll_, base::kinds_, base::unit_, base::costs_, base::arcs_, base::journalled, base::count,
        base::index, base::some, base::nodes, base::open_only, base::derive, base::require_cost;
    using typename base::world, typename base::node, typename base::path_type;

public:
    using base::base;

protected:
    void flow(const ls::flow_field<world>& field, const std::vector<double>& left) {
        for (int i = 0; i < count(); ++i) {
            const auto distance = field.distance(twin_.node(i));
            const auto next = field.next(twin_.node(i));
            bool right = close(distance ? static_cast<double>(*distance) : no_way, at(left, i)) && !next == !distance;
            if (next && twin_.index(*next) != i) {
                right =
                    right && close(walk(arcs_, {i, twin_.index(*next)}) + at(left, twin_.index(*next)), at(left, i));
            }
            if (!right) FAIL("the field is wrong at node " << i << ", whose distance is " << at(left, i));
        }
        const int from = roll_.below(count());
        require_cost(field.path_from(twin_.node(from)), at(left, from));
    }

    /// A field with starting costs and one that flees from it, built and repaired in slices while the map changes.
    void sliced_field() {
        std::vector<std::pair<node, ls::length_t<world>>> goals;
        std::vector<double> starting(kinds_.size(), no_way);
        for (const int i : some(1 + roll_.below(4))) {
            const int cost = roll_.percent(30) ? 0 : roll_.below(9);
            goals.emplace_back(twin_.node(i), cost);
            at(starting, i) = std::min<double>(at(starting, i), cost);
        }
        ls::flow_field<world> field;
        field.start(twin_.map, ls::with_costs(goals), unit_);
        for (int round = 0; round < 3; ++round) {
            advance_through_edits(field);
            require_field(field, starting, false);
        }
        if (field.status() != ls::status::found) return;

        const double factor = std::is_integral_v<ls::length_t<world>> ? 2 : 0.25 * roll_.below(9);
        double furthest = 0;
        for (int i = 0; i < count(); ++i) {
            const auto distance = field.distance(twin_.node(i));
            at(starting, i) = distance ? static_cast<double>(*distance) : no_way;
            if (distance) furthest = std::max(furthest, at(starting, i));
        }
        for (double& cost : starting) cost = cost == no_way ? no_way : factor * (furthest - cost);
        ls::flow_field<world> away;
        away.start(twin_.map, ls::away_from(field, factor), unit_);
        while (away.advance(9) == ls::status::in_progress) continue;
        require_field(away, starting, true);
        advance_through_edits(away);
        require_field(away, starting, true);
        away.rebuild();
        require_field(away, starting, true);
    }

    void sliced_regions() {
        ls::regions<world> parts;
        parts.start(twin_.map);
        for (int round = 0; round < 4; ++round) {
            if (!journalled && round > 0) twin_.edit(roll_), parts.update();
            if (!journalled)
                while (parts.advance(7) == ls::status::in_progress) continue;
            if (journalled)
                advance_through_edits(
                    [&](std::size_t budget, const auto& /*changed*/) { return parts.advance(budget); });
            const network arcs = twin_.arcs(twin_.costs());
            for (const int from : some(2)) {
                const std::vector<double> best = distances(arcs, {from});
                for (int to = 0; to < count(); ++to) {
                    const bool joined = at(twin_.costs(), from) != 0 && at(best, to) != no_way;
                    if (parts.connected(twin_.node(from), twin_.node(to)) != joined)
                        FAIL("regions are wrong at " << to);
                }
            }
        }
    }

    void blocking(const ls::flow_field<world>& field, const std::vector<int>& goals) {
        const std::vector<int> walls = some(roll_.below(12));
        const std::vector<int> spawns = some(1 + roll_.below(2));
        derive(walls);
        const std::vector<double> left = distances(reversed(arcs_), open_only(goals));
        const bool cut = std::ranges::any_of(spawns, [&](int i) { return at(left, i) == no_way; });
        REQUIRE(field.would_cut_off(nodes(walls), nodes(spawns)) == cut);
        derive();
    }

private:
    /// Advances to the end in small slices, with edits between the first of them.
    template <class Advance>
    void advance_through_edits(Advance advance) {
        int edits = roll_.below(12);
        const int most = 1 + roll_.below(60);
        for (ls::status outcome = ls::status::in_progress; outcome == ls::status::in_progress;) {
            std::vector<node> changed;
            for (; edits > 0 && roll_.percent(30); --edits) {
                for (const node& each : twin_.edit(roll_)) changed.push_back(each);
            }
            outcome = advance(1 + static_cast<std::size_t>(roll_.below(most)), changed);
        }
        derive();
    }

    void advance_through_edits(ls::flow_field<world>& field) {
        advance_through_edits([&](std::size_t budget, const std::vector<node>& changed) {
            const ls::status outcome = journalled ? field.advance(budget) : field.advance(budget, changed);
            int steps = 0;
            for (std::optional here = twin_.node(roll_.below(count())); here && field.next(*here) != here; ++steps) {
                if (steps > count()) FAIL("the steps go round in a circle");
                here = field.next(*here);
            }
            return outcome;
        });
    }

    /// The cost from each node to the best goal, where a node that is no goal starts at `no_way`.
    std::vector<double> distances_with(const std::vector<double>& starting, bool only_among_goals) const {
        network back = reversed(arcs_);
        back.emplace_back();
        for (int i = 0; i < count(); ++i) {
            if (only_among_goals) std::erase_if(at(back, i), [&](arc in) { return at(starting, in.to) == no_way; });
            if (at(starting, i) != no_way && at(costs_, i) != 0) back.back().push_back({i, at(starting, i)});
        }
        return distances(back, {count()});
    }

    void require_field(const ls::flow_field<world>& field, const std::vector<double>& starting, bool flees) {
        const std::vector<double> left = distances_with(starting, flees);
        const auto is_near = [](double a, double b) { return close(a + 1, b + 1); };
        for (int i = 0; i < count(); ++i) {
            const auto distance = field.distance(twin_.node(i));
            bool right = is_near(distance ? static_cast<double>(*distance) : no_way, at(left, i));
            if (right && distance) {
                const int next = twin_.index(*field.next(twin_.node(i)));
                right = is_near(next == i ? at(starting, i) : walk(arcs_, {i, next}) + at(left, next), at(left, i));
            }
            if (!right) FAIL("the field is wrong at node " << i << ", whose distance is " << at(left, i));
        }
        const int from = roll_.below(count());
        const path_type path = field.path_from(twin_.node(from));
        REQUIRE(static_cast<bool>(path) == (at(left, from) != no_way));
        if (!path) return;
        const int last = require_walkable(path, arcs_, index()).back();
        REQUIRE((is_near(static_cast<double>(path.cost()) + at(starting, last), at(left, from)) &&
                 field.goal_of(twin_.node(from)) == path.back()));
    }
};

}  // namespace test
