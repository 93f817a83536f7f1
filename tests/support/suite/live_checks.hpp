// Checks searches and request queues while the world is edited between their slices.
#pragma once

#include "unit_model.hpp"

#include <functional>

namespace test {

template <class Twin>
class live_checks : public unit_model<Twin> {
    using base = unit_model<Twin>;

protected:
    using base::twin_, base::roll_, base::unit_, base::costs_, base::arcs_, base::count, base::index, base::some,
        base::nodes, base::open_only, base::range_to, base::derive;
    using typename base::world, typename base::node, typename base::path_type;

public:
    using base::base;

    /// This is called after each batch of edits in mid-search.
    std::function<void()> after_edits = [] {};

    /// Sliced searches of every kind with edits between the slices, and perhaps before `take`. The world must report
    /// its edits.
    template <class Searcher>
    void run_with_edits(Searcher& finder, int rounds) {
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(round);
            derive();
            const live_query asked = any_live_query();
            const int most_edits = 1 + roll_.below(4) * roll_.below(4);
            const auto budget = 1 + static_cast<std::size_t>(roll_.below(1 + roll_.below(30)));
            ls::status state = with_goal(
                asked, [&](const auto& to) { return finder.start(twin_.node(asked.from), to, asked.options); });
            path_type path;
            for (int slices = 0; state == ls::status::in_progress; ++slices) {
                REQUIRE(slices < 40 * count() + 100);
                edit(roll_.below(most_edits + 1));
                state = finder.advance(budget);
                if (state != ls::status::in_progress || !roll_.percent(5)) continue;
                derive();
                REQUIRE(finder.take(path) == ls::status::in_progress);
                if (!path.empty()) require_walkable(path, arcs_, index());
            }
            finder.take(path);
            require_true_now(asked, path);
            if (path.error()) continue;
            edit(most_edits);
            finder.take(path);
            require_true_now(asked, path);
        }
    }

    /// The same through a request queue, with some requests cancelled on the way.
    template <class Queue>
    void run_queue(Queue& queue, int requests) {
        derive();
        std::vector<std::pair<live_query, decltype(queue.ask(twin_.node(0), twin_.node(0)))>> open;
        path_type path;
        for (int frame = 0; requests > 0 || !open.empty(); ++frame) {
            REQUIRE(frame < 100'000);
            for (int more = std::min(requests, roll_.below(3)); more > 0; --more, --requests) {
                const live_query asked = any_live_query();
                open.emplace_back(asked, with_goal(asked, [&](const auto& to) {
                                      return queue.ask(twin_.node(asked.from), to, asked.options, roll_.below(3));
                                  }));
            }
            edit(roll_.below(3));
            queue.update(static_cast<std::size_t>(roll_.below(60)));
            std::erase_if(open, [&](const auto& each) {
                if (roll_.percent(1)) return !queue.cancel(each.second);
                const ls::status state = queue.status(each.second);
                REQUIRE(queue.take(each.second, path) == state);
                if (state != ls::status::in_progress) require_true_now(each.first, path);
                return state != ls::status::in_progress;
            });
            REQUIRE(queue.pending() == open.size());
        }
    }

protected:
    struct live_query {
        int from;
        std::vector<int> goals;
        ls::options_for<world> options;
        bool is_test = false;  // whether the goals are given by `where`
    };

    template <class Ask>
    auto with_goal(const live_query& asked, Ask ask) const {
        if (!asked.is_test) return ask(ls::any_of(nodes(asked.goals)));
        return ask(ls::where([this, goal = asked.goals[0]](const node& each) { return twin_.index(each) == goal; }));
    }

    live_query any_live_query() {
        const auto mostly_open = [&] {
            int chosen = roll_.below(count());
            for (int tries = 0; tries < 3 && at(costs_, chosen) == 0; ++tries) chosen = roll_.below(count());
            return chosen;
        };
        live_query asked{mostly_open(), {mostly_open()}, unit_};
        if (ls::tile_graph<world> && roll_.percent(15)) {
            asked.goals = some(1);
            asked.options.snap_within = 2;
            return asked;
        }
        asked.is_test = roll_.percent(10);
        if (!asked.is_test && roll_.percent(20)) asked.goals = some(3);
        if (roll_.percent(20)) asked.options.max_cost = static_cast<ls::length_t<world>>(roll_.below(30));
        asked.options.closest = roll_.percent(20);
        asked.options.shortest = roll_.percent(50);
        return asked;
    }

    void edit(int times) {
        while (times-- > 0) twin_.edit(roll_);
        after_edits();
    }

    /// Whatever the status claims must hold for the map as it is now.
    void require_true_now(live_query asked, const path_type& path) {
        derive();
        if constexpr (ls::tile_graph<world>) {
            if (asked.options.snap_within > 0 && at(costs_, asked.from) == 0) {
                if (path.empty()) return;
                asked.from = twin_.index(path.front());
            }
            const int click = asked.goals[0];
            for (int i = 0; asked.options.snap_within > 0 && at(costs_, click) == 0 && i < count(); ++i) {
                if (range_to(i, click) <= asked.options.snap_within) asked.goals.push_back(i);
            }
        }
        const std::vector<double> best = distances(arcs_, open_only({asked.from}));
        double shortest = no_way;
        for (const int goal : asked.goals) shortest = std::min(shortest, at(best, goal));
        const double limit = asked.options.max_cost ? static_cast<double>(*asked.options.max_cost) : no_way;
        CAPTURE(asked.from, asked.goals, shortest, limit, path.cost(), ls::to_string(path.status()));
        REQUIRE((path.status() == ls::status::invalid_start) == (at(costs_, asked.from) == 0));
        if (path.status() == ls::status::invalid_start) return;
        REQUIRE((path.status() == ls::status::invalid_goal) ==
                (open_only(asked.goals).empty() && !asked.options.closest && !asked.is_test));
        if (path.status() == ls::status::invalid_goal) return;
        if (!path.empty()) {
            REQUIRE(require_walkable(path, arcs_, index()).front() == asked.from);
            REQUIRE(static_cast<double>(path.cost()) <= limit * 1.0001);
        }
        if (path) {
            REQUIRE(std::ranges::count(asked.goals, twin_.index(path.back())) > 0);
            if (path.is_shortest() && asked.options.snap_within == 0)
                REQUIRE(close(static_cast<double>(path.cost()), shortest));
        } else if (path.status() == ls::status::cost_limit) {
            REQUIRE(shortest > limit);
        } else {
            REQUIRE(path.status() == (asked.options.closest ? ls::status::partial : ls::status::unreachable));
            REQUIRE((shortest == no_way && path.empty() != asked.options.closest));
        }
    }
};

}  // namespace test
