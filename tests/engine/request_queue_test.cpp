#include "support/allocations.hpp"
#include "support/live_twins.hpp"
#include "support/world_suite.hpp"

#include <lodestar/engine/request_queue.hpp>

#include <chrono>
#include <stdexcept>

namespace {

ls::grid queue_terrain() {
    return ls::grid::from_function(100, 100, [](ls::cell c) { return 1 + (c.x * 7 + c.y * 3) % 4; });
}

}  // namespace

TEST_CASE("a queue agrees with the reference while its map is edited") {
    for (int seed = 0; seed < (test::sanitized ? 15 : 60); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin{roll, 2 + roll.below(22), 2 + roll.below(22), test::nth_moves(seed), seed % 3 == 0};
        ls::request_queue on_grid{twin.map, static_cast<std::size_t>(roll.below(4))};
        test::world_suite{twin, roll}.run_queue(on_grid, 10);
        auto graph = test::revised_graph_twin::make(roll);
        ls::request_queue on_graph{graph.map};
        test::world_suite{graph, roll}.run_queue(on_graph, 10);
    }
}

TEST_CASE("a queue keeps to its budget, and allocates nothing once warm") {
    const ls::grid map = queue_terrain();
    ls::request_queue queue{map};
    std::size_t expanded = 0;
    const ls::grid_options counting{
        .observer = [&](ls::event what, ls::cell, double) { expanded += what == ls::event::expanded; }};
    ls::grid_path path;
    std::size_t most = 0;
    const auto serve = [&] {
        const ls::request_handle handle = queue.ask({0, 0}, {60, 50}, counting);
        while (queue.take(handle, path) == ls::status::in_progress) {
            expanded = 0;
            queue.update(100);
            most = std::max(most, expanded);
        }
    };
    for (int i = 0; i < 12; ++i) serve();
    REQUIRE((most > 50 && most <= 100 && path == ls::find_path(map, {0, 0}, {60, 50}, counting)));
    REQUIRE(test::bytes_allocated_by(serve) == 0);
}

TEST_CASE("a queue serves by priority, but starves no request") {
    const ls::grid map = queue_terrain();
    ls::request_queue queue{map};
    const ls::request_handle humble = queue.ask({0, 0}, {9, 9}, {}, -1000);
    std::vector<ls::request_handle> urgent;
    int frames = 0;
    for (; queue.status(humble) == ls::status::in_progress; ++frames) {
        REQUIRE(frames < 40);
        for (int i = 0; i < 10; ++i) urgent.push_back(queue.ask({0, 0}, {9, 9}, {}, 1000));
        queue.update(500);
    }
    REQUIRE((frames > 10 && queue.status(urgent[9]) == ls::status::found && queue.pending() > 10));
}

TEST_CASE("long searches in every lane do not hold up a short one") {
    const ls::grid map = queue_terrain();
    ls::request_queue queue{map};
    const std::vector slow{queue.ask({0, 0}, {99, 99}, {}, 5), queue.ask({99, 99}, {0, 0}, {}, 5)};
    queue.update(40);
    const ls::request_handle quick = queue.ask({0, 0}, {2, 1});
    for (int frame = 0; frame < 15; ++frame) queue.update(40);
    REQUIRE((queue.status(quick) == ls::status::found && queue.pending() == 2));
    while (queue.pending() > 0) queue.update(40);
    for (const ls::request_handle each : slow) REQUIRE(queue.status(each) == ls::status::found);
}

TEST_CASE("a queue works to a time") {
    using namespace std::chrono_literals;
    const ls::grid map = queue_terrain();
    ls::request_queue queue{map};
    const ls::request_handle first = queue.ask({0, 0}, {99, 99});
    int frames = 0;
    for (; frames < 500; ++frames) queue.update(frames % 2 == 0 ? 0ms : -1ms);
    for (frames = 0; queue.pending() > 0; ++frames) queue.update(1ns);
    ls::grid_path path;
    REQUIRE((frames > 10 && queue.take(first, path) == ls::status::found));
    REQUIRE(path == ls::find_path(map, {0, 0}, {99, 99}));
    const ls::request_handle second = queue.ask({0, 0}, {99, 99});
    queue.update((std::chrono::hours::max)());
    REQUIRE(queue.status(second) == ls::status::found);
}

TEST_CASE("a queue checks a path against the edits made since it was found") {
    ls::grid map{20, 5};
    ls::request_queue queue{map};
    const ls::request_handle repriced = queue.ask({0, 0}, {9, 0});
    const ls::request_handle broken = queue.ask({0, 4}, {9, 4});
    queue.update(ls::unlimited);
    map.set_cost({5, 0}, 3);
    map.set_blocked({5, 4});
    ls::grid_path path;
    REQUIRE((queue.take(repriced, path) == ls::status::found && path.cost() == 11 && !path.is_shortest()));
    REQUIRE((queue.take(broken, path) == ls::status::in_progress && path.empty()));
    queue.update(1000);
    REQUIRE((queue.take(broken, path) == ls::status::found && ls::is_walkable(map, path) && path.is_shortest()));
}

TEST_CASE("a queue gives errors for stale handles, bad requests and a lost map") {
    auto map = std::make_unique<ls::grid>(queue_terrain());
    ls::request_queue queue{*map};
    ls::grid_path path;
    const ls::request_handle taken = queue.ask({0, 0}, {100, 0});
    const ls::request_handle cancelled = queue.ask({0, 0}, {99, 99});
    queue.update(10);
    REQUIRE((queue.take(taken, path) == ls::status::invalid_goal && path.error() == ls::errc::outside_map));
    REQUIRE((!queue.cancel(cancelled) && queue.pending() == 0));
    const ls::request_handle dropped = queue.ask({0, 0}, {5, 5});
    queue.rebind(*map);
    const ls::request_handle orphan = queue.ask({0, 0}, {99, 99});
    for (const ls::request_handle stale : {taken, cancelled, dropped, ls::request_handle{}}) {
        REQUIRE(
            (queue.status(stale) == ls::status::invalid_option && queue.cancel(stale) == ls::errc::unknown_request));
        REQUIRE((queue.take(stale, path) == ls::status::invalid_option && path.error() == ls::errc::unknown_request));
    }
    queue.update(10);
    ls::request_queue moved = std::move(queue);
    const ls::request_handle late = queue.ask({0, 0}, {1, 1});  // NOLINT(bugprone-use-after-move): it must be safe
    queue.update(10);
    REQUIRE(queue.status(late) == ls::status::invalid_map);
    map.reset();
    moved.update(10);
    REQUIRE((moved.take(orphan, path) == ls::status::invalid_map && path.error() == ls::errc::no_map));
}

TEST_CASE("a callback that throws ends only its own request") {
    const ls::grid map = queue_terrain();
    ls::request_queue queue{map};
    const auto faulty = queue.ask({0, 0}, {9, 9}, {.cancel = []() -> bool { throw std::runtime_error{"stop"}; }});
    const auto sound = queue.ask({0, 0}, {9, 9});
    REQUIRE_THROWS_AS(queue.update(10'000), std::runtime_error);
    queue.update(10'000);
    REQUIRE((queue.status(faulty) == ls::status::idle && queue.status(sound) == ls::status::found));
}

TEST_CASE("a queue refuses the handles of another, but not those of its original") {
    const ls::grid map{8, 8};
    ls::request_queue ours{map};
    ls::request_queue theirs{map};
    const ls::request_handle own = ours.ask({0, 0}, {5, 5});
    const ls::request_handle foreign = theirs.ask({0, 0}, {5, 5});
    REQUIRE((ours.cancel(foreign) == ls::errc::unknown_request && ours.pending() == 1));
    auto copy = ours;
    REQUIRE(!copy.cancel(own));
}

TEST_CASE("a queue gives no path that an edit has made dearer than its limit") {
    ls::grid map{10, 1};
    ls::request_queue queue{map};
    const ls::request_handle limited = queue.ask({0, 0}, {9, 0}, {.max_cost = 10});
    queue.update(ls::unlimited);
    map.set_cost({5, 0}, 3);
    ls::grid_path path;
    REQUIRE(queue.take(limited, path) == ls::status::in_progress);
    queue.update(ls::unlimited);
    REQUIRE(queue.take(limited, path) == ls::status::cost_limit);
}

TEST_CASE("a queue serves equal priorities in turn") {
    const ls::grid map = queue_terrain();
    ls::request_queue queue{map};
    std::vector<ls::request_handle> asked(10);
    for (ls::request_handle& each : asked) each = queue.ask({0, 0}, {9, 9});
    while (queue.pending() > 6) queue.update(100);
    REQUIRE(
        (queue.status(asked.front()) == ls::status::found && queue.status(asked.back()) == ls::status::in_progress));
}
