#include "support/worlds.hpp"

#include <algorithm>

namespace {

/// An open set as a user would write one: an unsorted list, with only the members that `open_set_policy` names.
struct scanned_list {
    template <class Cost>
    struct queue {
        static constexpr ls::expansion_order order = ls::expansion_order::exact;
        std::vector<ls::open_entry<Cost>> entries;

        void reset(Cost /*bucket_width*/) { entries.clear(); }
        void push(ls::open_entry<Cost> entry) { entries.push_back(entry); }
        ls::open_entry<Cost> pop() {
            const auto least =
                std::min_element(entries.begin(), entries.end(), [](auto a, auto b) { return a.f < b.f; });
            const auto entry = *least;
            entries.erase(least);
            return entry;
        }
        bool empty() const { return entries.empty(); }
        bool none_below(Cost /*f*/) const { return true; }
        std::size_t memory_bytes() const { return entries.capacity() * sizeof(entries[0]); }
    };
};

/// A plain on which each step costs more than the last. Its `neighbors` gives only the cost of a fresh walker.
struct tiring_plain {
    using node_type = ls::cell;
    using cost_type = int;
    using node_data = int;  // steps taken
    static constexpr ls::graph_traits lodestar_traits{.sees_arrival = true, .work_limit = 1000};

    void neighbors(ls::cell at, auto visit) const {
        for (const ls::cell step : {ls::cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) visit(at + step, 1);
    }
    void successors(const auto& from, auto visit) const {
        neighbors(from.node, [&](ls::cell to, int cost) { visit(to, cost + from.data, from.data + 1); });
    }
};

}  // namespace

TEST_CASE("an open set of the user's own gives shortest paths") {
    ls::grid map{9, 9};
    for (int y = 0; y < 8; ++y) map.set_blocked({4, y}, true);
    ls::astar search{map, ls::octile{}, scanned_list{}};
    REQUIRE(search.find({0, 0}, {8, 0}).cost() == ls::find_path(map, {0, 0}, {8, 0}).cost());
}

TEST_CASE("every search of a graph that sees arrivals takes its edges from successors") {
    const tiring_plain plain;
    const ls::weighted greedy{ls::manhattan{}, 1.5};
    REQUIRE(ls::bfs{plain}.find({0, 0}, {2, 2}).cost() == 10);
    REQUIRE(ls::find_path(plain, {0, 0}, {2, 2}, greedy).cost() == 10);

    int at_goal = 0;
    const auto note = [&](ls::event what, ls::cell at, int cost) {
        if (what == ls::event::reached && at == ls::cell{2, 2}) at_goal = cost;
    };
    REQUIRE(ls::find_path(plain, {0, 0}, {2, 2}, greedy, {.observer = note}));
    REQUIRE(at_goal == 10);
}
