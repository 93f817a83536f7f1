#include "support/live_twins.hpp"
#include "support/world_suite.hpp"

#include <map>

namespace {

/// Counts the slices of a search, with `edit(slice)` before each.
template <class Finder, class Edit>
int slices_under(Finder& finder, std::size_t budget, Edit edit) {
    int slices = 0;
    do {
        REQUIRE(slices < 100'000);
        edit(slices++);
    } while (finder.advance(budget) == ls::status::in_progress);
    return slices;
}

constexpr auto no_edit = [](int /*slice*/) {};

ls::grid live_rooms(bool terrain) {
    return ls::grid::from_function(96, 96, [&](ls::cell c) {
        const bool is_wall = (c.x % 16 == 15 && c.y % 16 > 5) || (c.y % 16 == 15 && c.x % 16 < 9);
        return is_wall ? ls::wall : terrain ? 1 + (c.x * 7 + c.y * 3) % 4 : 1;
    });
}

/// A user's graph whose nodes come and go. Asking about one that has gone throws.
struct waypoint_graph {
    using node_type = int;
    using cost_type = int;

    std::map<int, std::vector<int>> exits;
    std::uint64_t edits = 0;

    std::uint64_t revision() const { return edits; }
    bool contains(int node) const { return exits.contains(node); }
    void neighbors(int node, auto visit) const {
        for (const int next : exits.at(node)) {
            if (contains(next)) visit(next, 1);
        }
    }
};

/// A corridor whose steps depend on the way that they are reached, with a gate in it.
struct gated_corridor {
    using node_type = int;
    using cost_type = int;
    static constexpr ls::graph_traits lodestar_traits{.sees_arrival = true};

    int gate = -1;
    std::uint64_t edits = 0;

    std::uint64_t revision() const { return edits; }
    void successors(const auto& from, auto visit) const {
        if (from.node != gate) visit(from.node + 1, 1 + from.cost % 2);
    }
};

}  // namespace

TEST_CASE("searches survive edits on worlds that cannot say where they were") {
    for (int seed = 0; seed < (test::sanitized ? 15 : 60); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        auto view = test::touched_twin<false>::make(roll);
        ls::pathfinder over_view{view.map};
        test::world_suite{view, roll}.run_with_edits(over_view, 4);
        auto graph = test::revised_graph_twin::make(roll);
        ls::pathfinder over_graph{graph.map};
        test::world_suite{graph, roll}.run_with_edits(over_graph, 4);
    }
}

TEST_CASE("an edit in every frame at most doubles the slices") {
    const bool terrain = GENERATE(false, true);
    const int size = GENERATE(1, 2);
    const bool is_sealed = GENERATE(false, true);
    CAPTURE(terrain, size, is_sealed);
    ls::grid map = live_rooms(terrain);
    test::dice roll{size};
    for (int pillars = 0; pillars < 300; ++pillars) map.set_blocked({4 + roll.below(80), 4 + roll.below(80)});
    for (int i = 0; is_sealed && i < 96; ++i) map.set_blocked({i, 88});
    const ls::grid_options unit{.unit_size = size};
    ls::pathfinder finder{map};
    ls::grid_path path;
    finder.find({1, 1}, {90, 92}, path, unit);
    const std::size_t budget = finder.stats().work / 20 + 1;
    const ls::grid_path before = path;

    finder.rebind(map);
    finder.find({1, 1}, {1, 1}, path, unit);
    finder.start({1, 1}, {90, 92}, unit);
    const int undisturbed = slices_under(finder, budget, no_edit);
    finder.start({1, 1}, {90, 92}, unit);
    const int disturbed = slices_under(finder, budget, [&](int slice) {
        const ls::cell at{4 + roll.below(80), 4 + roll.below(80)};
        map.set_blocked(at, map.is_open(at));
        if (slice == undisturbed - 1 && before) map.set_blocked(before[before.size() / 8]);
    });
    REQUIRE(undisturbed >= 15);
    REQUIRE(disturbed <= 2 * undisturbed);
    REQUIRE(finder.take(path) == (is_sealed ? ls::status::unreachable : ls::status::found));
    if (path)
        REQUIRE((ls::is_walkable(map, path, 0, unit) && path.cost() < 1.1 * before.cost() && !path.is_shortest()));
}

TEST_CASE("more edits in every frame than the journal holds do not starve a search") {
    const int size = GENERATE(1, 2);
    const bool is_sealed = GENERATE(false, true);
    ls::grid map{200, 200};
    for (int i = 0; i < 200; ++i) map.set_blocked({100, i}, is_sealed || i < 190);
    ls::pathfinder finder{map};
    finder.start({1, 1}, {190, 1}, {.unit_size = size});
    const int slices = slices_under(finder, size == 1 ? 2 : 500, [&](int /*slice*/) {
        for (int i = 0; i < 600; ++i) map.set_blocked({150, 150}, i % 2 == 0);
    });
    ls::grid_path path;
    REQUIRE(slices > 1);
    REQUIRE(finder.take(path) == (is_sealed ? ls::status::unreachable : ls::status::found));
    REQUIRE(ls::is_walkable(map, path, 0, {.unit_size = size}) == !is_sealed);
}

TEST_CASE("a door that keeps opening and shutting does not starve a search") {
    const int period = GENERATE(2, 3, 7, 50);
    const bool is_mostly_open = GENERATE(false, true);
    ls::grid map = live_rooms(GENERATE(false, true));
    for (int i = 0; i < 96; ++i) map.set_blocked({20, i}, i != 2);
    ls::pathfinder finder{map};
    finder.start({1, 1}, {90, 92});
    slices_under(finder, 5, [&](int slice) { map.set_blocked({20, 2}, (slice % period == 0) == is_mostly_open); });
    ls::grid_path path;
    REQUIRE(finder.take(path) == (map.is_open({20, 2}) ? ls::status::found : ls::status::unreachable));
    REQUIRE(ls::is_walkable(map, path) == map.is_open({20, 2}));
}

TEST_CASE("a sealed goal in an endless world is found out under edits") {
    bool is_shut = true;
    auto world =
        ls::endless_grid([&](ls::cell c) { return !is_shut || std::max(std::abs(c.x - 40), std::abs(c.y)) != 4; });
    ls::pathfinder finder{world};
    finder.start({0, 0}, {40, 0});
    const int undisturbed = slices_under(finder, 20, no_edit);
    finder.start({0, 0}, {40, 0});
    REQUIRE(slices_under(finder, 20, [&](int /*slice*/) { world.touch(); }) <= 2 * undisturbed);
    ls::grid_path path;
    REQUIRE(finder.take(path) == ls::status::unreachable);
    is_shut = false;
    world.touch();
    REQUIRE((finder.take(path) == ls::status::found && ls::is_walkable(world, path)));
}

TEST_CASE("ends that are walled up in mid-search are refused or snapped again") {
    ls::grid map = live_rooms(true);
    ls::pathfinder finder{map};
    ls::grid_path path;
    const auto wall_up = [&](ls::cell end, const ls::grid_options& options) {
        finder.start({1, 1}, {90, 92}, options);
        slices_under(finder, 100, [&](int slice) { map.set_blocked(end, slice >= 3); });
        finder.take(path);
        const bool is_sound = path.empty() || ls::is_walkable(map, path);
        map.set_blocked(end, false);
        REQUIRE(is_sound);
        return path.status();
    };
    REQUIRE((wall_up({1, 1}, {}) == ls::status::invalid_start && path.error() == ls::errc::blocked));
    REQUIRE((wall_up({90, 92}, {}) == ls::status::invalid_goal && path.error() == ls::errc::blocked));
    REQUIRE(wall_up({91, 93}, {.unit_size = 2}) == ls::status::invalid_goal);
    REQUIRE(wall_up({90, 92}, {.closest = true}) == ls::status::partial);
    REQUIRE((wall_up({1, 1}, {.snap_within = 2}) == ls::status::found && path.front() != ls::cell{1, 1}));
    REQUIRE((wall_up({90, 92}, {.snap_within = 2}) == ls::status::found && path.back() != ls::cell{90, 92}));
}

TEST_CASE("a search begins again on a map that was replaced") {
    ls::grid map = live_rooms(false);
    ls::pathfinder finder{map};
    finder.start({1, 1}, {60, 60});
    finder.advance(20);
    map = ls::grid{96, 96, ls::moves::four};
    slices_under(finder, 20, no_edit);
    ls::grid_path path;
    finder.take(path);
    REQUIRE((path.cost() == 118 && path.is_shortest()));
}

TEST_CASE("a graph may gain and lose nodes in mid-search") {
    test::network arcs(40);
    for (int i = 0; i < 39; ++i) test::at(arcs, i).push_back({i + 1, 1});
    test::revised_graph growing{&arcs};
    ls::pathfinder finder{growing};
    finder.start(0, 39);
    const int slices = slices_under(finder, 4, [&](int slice) {
        test::at(arcs, std::min(4 * slice, 38)).push_back({static_cast<int>(arcs.size()), 100});
        arcs.emplace_back();
        ++growing.edits;
    });
    ls::path_for<test::revised_graph> path;
    REQUIRE((finder.take(path) == ls::status::found && path.cost() == 39 && slices <= 20));

    waypoint_graph ladder;
    for (int i = 0; i < 40; ++i) ladder.exits[i] = {i + 1, i + 2};
    ls::pathfinder climber{ladder};
    climber.start(0, 39);
    slices_under(climber, 2, [&](int slice) { ladder.edits += ladder.exits.erase(std::min(2 * slice + 2, 38)); });
    REQUIRE((climber.take(path) == ls::status::found && ls::is_walkable(ladder, path)));
}

TEST_CASE("a graph that sees arrivals keeps a path that still holds") {
    gated_corridor corridor;
    ls::pathfinder finder{corridor};
    ls::path_for<gated_corridor> path;
    finder.start(0, 50);
    REQUIRE(slices_under(finder, 5, [&](int /*slice*/) { ++corridor.edits; }) == 11);
    REQUIRE((finder.take(path) == ls::status::found && path.cost() == 99));
    corridor.gate = 30;
    ++corridor.edits;
    REQUIRE(finder.take(path) == ls::status::unreachable);
    finder.start(0, 50);
    slices_under(finder, 5, [&](int /*slice*/) { ++corridor.edits; });
    REQUIRE(finder.take(path) == ls::status::map_changed);
}

TEST_CASE("a path says whether it is known to be the shortest") {
    ls::grid map = live_rooms(false);
    const auto is_known = [&](auto heuristic) { return ls::find_path(map, {1, 1}, {9, 5}, heuristic).is_shortest(); };
    REQUIRE((is_known(ls::octile{}) && is_known(ls::euclidean{}) && is_known(ls::weighted{ls::octile{}, 1})));
    REQUIRE(!(is_known(ls::manhattan{}) || is_known(ls::weighted{ls::octile{}, 1.01})));
    REQUIRE(!ls::bfs{map}.find({1, 1}, {9, 5}).is_shortest());

    ls::pathfinder finder{map};
    ls::grid_path path;
    finder.start({1, 1}, {20, 9});
    finder.advance(1);
    map.set_blocked({80, 80});
    finder.advance(ls::unlimited);
    REQUIRE((finder.take(path) == ls::status::found && path.is_shortest()));
    map.set_blocked({15, 8}, false);
    REQUIRE((finder.take(path) == ls::status::found && !path.is_shortest()));

    map = ls::grid{16, 16, ls::moves::four};
    REQUIRE(is_known(ls::manhattan{}));
}

TEST_CASE("a clearance map is built within the budgets, and follows the edits made meanwhile") {
    test::dice roll{3};
    for (const int size : {2, 5}) {
        test::twin_grid twin{roll, 130, 90, {}, true};
        twin.map = ls::grid::from_function(130, 90, [&](ls::cell c) { return twin.map.cost(c); });
        ls::pathfinder finder{twin.map};
        finder.start({0, 0}, {120, 80}, {.unit_size = size});
        int waiting = 0;
        for (; finder.stats().work == 0; ++waiting) {
            const ls::cell at{10 + roll.below(100), roll.below(90)};
            waiting % 2 == 0 ? twin.map.set_blocked(at) : twin.map.set_cost(at, 3);
            finder.advance(50);
        }
        REQUIRE(waiting > 20);
        for (int i = 0; i < 4; ++i) {
            const ls::cell to = twin.any_cell(roll);
            REQUIRE(finder.find({0, 0}, to, {.unit_size = size}).cost() ==
                    ls::find_path(twin.map, {0, 0}, to, {.unit_size = size}).cost());
        }
    }
}

TEST_CASE("a flat array of nodes is set up within the budgets") {
    const ls::grid map{512, 512};
    const auto far_side = ls::where([](ls::cell c) { return c.x == 300; });
    ls::pathfinder finder{map};
    finder.start({0, 0}, far_side);
    const auto slices = static_cast<std::size_t>(slices_under(finder, 1000, no_edit));
    const std::size_t waits = slices - finder.stats().work / 1000;
    ls::grid_path path;
    finder.take(path);
    REQUIRE(waits > 10);
    REQUIRE(path == ls::find_path(map, {0, 0}, far_side));
}
