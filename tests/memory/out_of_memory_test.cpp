// Running out of memory leaves nothing half changed. In a folder of its own, because a program has one allocator.
#include "support/failing_allocator.hpp"

#include "support/worlds.hpp"

#include <vector>

namespace {

/// Fails each allocation of `change` in turn, each time on a copy of `original`, and hands that to `inspect`.
template <class T, class Change, class Inspect>
void starve(const T& original, Change change, Inspect inspect) {
    for (long allocations = 0;; ++allocations) {
        CAPTURE(allocations);
        T object = original;
        if (!test::runs_out(allocations, [&] { change(object); })) {
            REQUIRE(allocations > 0);
            return;
        }
        inspect(object);
    }
}

}  // namespace

TEST_CASE("an edit of links that runs out of memory changes nothing") {
    const ls::grid map{9, 9};
    const ls::linked plain{map};
    const auto unchanged = [&](const auto& links) { REQUIRE(links.revision() == plain.revision()); };
    const auto edit = [&](auto change) { starve(plain, change, unchanged); };
    edit([](auto& links) { links.add_link({0, 0}, {8, 8}, 1); });
    edit([](auto& links) { links.add_two_way_link({0, 0}, {8, 8}, 1); });
    edit([](auto& links) { links.set_thin_wall({4, 4}, {4, 5}); });
    edit([](auto& links) { links.set_one_way({4, 4}, {4, 5}); });
}

TEST_CASE("regions that run out of memory are stale until the next update") {
    ls::grid map{9, 1};
    const ls::regions whole{map};
    map.set_blocked({4, 0});
    const auto update = [](auto& parts) { parts.update(); };
    starve(whole, update, [](auto& parts) {
        REQUIRE(parts.stale());
        parts.update();
        REQUIRE((parts.connected({0, 0}, {3, 0}) && !parts.connected({0, 0}, {8, 0})));
    });
}

TEST_CASE("a field that runs out of memory has all of its old goals or all of the new") {
    const ls::grid map{9, 1};
    const std::vector<ls::cell> goals{{4, 0}, {6, 0}, {8, 0}};
    const auto retarget = [&](auto& field) { field.set_goals(ls::any_of(goals)); };
    starve(ls::flow_field{map, ls::cell{0, 0}}, retarget, [](auto& field) {
        REQUIRE(field.stale() == (field.status() == ls::status::idle));
        field.update();
        REQUIRE((field.distance({8, 0}) == 8 || field.distance({8, 0}) == 0));
    });
}

TEST_CASE("a range that runs out of memory is empty") {
    const ls::grid map{30, 30};
    const auto widen = [](auto& range) { range.reset({9, 9}, 8); };
    starve(ls::movement_range{map, {0, 0}, 1}, widen,
           [](const auto& range) { REQUIRE((range.status() == ls::status::idle && range.begin() == range.end())); });
}

TEST_CASE("assigning a path, graph or field without memory leaves no mixture") {
    const auto from = [](const auto& source) { return [&source](auto& object) { object = source; }; };
    const ls::grid small{3, 3};
    const ls::grid large{40, 40};
    starve(ls::find_path(small, {0, 0}, {2, 0}), from(ls::find_path(large, {0, 0}, {30, 9})),
           [](const auto& path) { REQUIRE(path == ls::grid_path{}); });
    starve(ls::adjacency_graph<int>{2, {{0, 1, 7}}}, from(ls::adjacency_graph<int>{3, {{0, 1, 1}, {1, 2, 1}}}),
           [](const auto& graph) { REQUIRE((graph.node_count() == 2 && ls::find_path(graph, 0, 1).cost() == 7)); });
    starve(ls::flow_field{small, ls::cell{0, 0}}, from(ls::flow_field{large, ls::cell{30, 0}}), [](const auto& field) {
        REQUIRE((field.distance({2, 0}) == 2 && !field.distance({9, 0})));
    });
}

TEST_CASE("assigning a searcher or baked map without memory changes nothing") {
    const auto from = [](const auto& source) { return [&source](auto& object) { object = source; }; };
    const auto walled = ls::grid::from_ascii({".#.", "..."});
    const ls::grid large{40, 40};
    const auto goes_round = [](auto& searcher) { REQUIRE(searcher.find({0, 0}, {2, 0}).cost() == 4); };
    starve(ls::astar{walled}, from(ls::astar{large}), goes_round);
    starve(ls::pathfinder{walled}, from(ls::pathfinder{large}), goes_round);
    starve(ls::bake(walled), from(ls::bake(large)), [&](const auto& baked) { REQUIRE(baked.matches(walled)); });
}
