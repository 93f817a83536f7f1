// Baking keeps to its memory limit, as counted by the library's allocator.
#include "support/failing_allocator.hpp"

#include "support/worlds.hpp"

#include <algorithm>

namespace {

struct bake_outcomes {
    int refused = 0;
    int without_hierarchy = 0;
    int with_hierarchy = 0;
    std::size_t smallest = ls::unlimited;  // of the results that have a hierarchy
    std::size_t largest = 0;
};

/// Bakes under each limit, and requires shortest paths of whatever comes of it, also once saved and loaded.
template <class Map>
bake_outcomes bake_within(const Map& map, const test::network& arcs, const std::vector<std::size_t>& bytes_per_node) {
    bake_outcomes seen;
    const auto index = [&](auto node) { return static_cast<int>(ls::detail::index_of(map, node)); };
    const auto node = [&](int i) { return ls::detail::node_at(map, static_cast<ls::node_id>(i)); };
    const std::vector<double> best = test::distances(arcs, {0});
    for (const std::size_t each : bytes_per_node) {
        CAPTURE(each);
        const std::size_t limit = each * arcs.size();
        const std::size_t before = test::heap.most_bytes = test::heap.bytes;
        // The limit does not count the conversion of a graph, which this constructor has no need of.
        const ls::bake_options options{.memory_limit = limit};
        const auto baked = ls::tile_graph<Map> ? ls::bake(map, options) : ls::baked<Map>{map, options};
        REQUIRE(test::heap.most_bytes - before <= limit);
        if (baked.error()) {
            REQUIRE(baked.error() == ls::errc::over_memory_limit);
            REQUIRE(seen.with_hierarchy + seen.without_hierarchy == 0);
            ++seen.refused;
            continue;
        }
        if (ls::detail::baked_access::index(baked).has_hierarchy(map)) {
            ++seen.with_hierarchy;
            seen.smallest = std::min(seen.smallest, baked.memory_bytes());
            seen.largest = std::max(seen.largest, baked.memory_bytes());
        } else {
            ++seen.without_hierarchy;
        }
        const auto loaded = ls::baked<Map>::load(baked.save());
        test::dice roll{1};
        for (int query = 0; query < 10; ++query) {
            const int to = roll.below(static_cast<int>(arcs.size()));
            test::require_shortest(ls::find_path(loaded, node(0), node(to)), arcs, index, 0, to, test::at(best, to));
        }
    }
    return seen;
}

test::twin_grid yard(int side, int wall_percent, bool terrain) {
    test::dice roll{2};
    test::twin_grid twin{roll, side, side, ls::moves::eight, false};
    for (int i = 0; i < side * side; ++i) {
        const double cost = terrain ? 1 + (twin.node(i).x / 5 + twin.node(i).y / 7) % 3 : 1;
        twin.set(twin.node(i), i > 3 && roll.percent(wall_percent) ? 0 : cost);
    }
    return twin;
}

}  // namespace

TEST_CASE("a plain grid is baked within the memory limit, with fewer labels if need be") {
    const test::twin_grid twin = yard(72, 20, false);
    const bake_outcomes seen = bake_within(twin.map, twin.model.arcs(), {2, 10, 60, 220, 400, 800, 4000});
    CAPTURE(seen.refused, seen.without_hierarchy, seen.with_hierarchy, seen.smallest, seen.largest);
    REQUIRE((seen.refused == 3 && seen.with_hierarchy >= 3 && seen.smallest < seen.largest * 2 / 3));
}

TEST_CASE("terrain is baked within the memory limit, with landmarks if need be") {
    const test::twin_grid twin = yard(56, 25, true);
    const bake_outcomes seen = bake_within(twin.map, twin.model.arcs(), {10, 60, 220, 420, 520, 1500});
    REQUIRE((seen.refused == 2 && seen.without_hierarchy >= 2 && seen.with_hierarchy >= 1));
}

TEST_CASE("a graph is baked within the memory limit or refused, however many shortcuts it needs") {
    test::dice roll{3};
    test::network arcs(300);
    for (auto& out : arcs) {
        for (int left = 3; left > 0; --left) out.push_back({roll.below(300), 1.0 + roll.below(9)});
    }
    const bake_outcomes seen = bake_within(test::to_adjacency<int>(arcs), arcs, {100, 700, 900, 1200, 2000, 20'000});
    REQUIRE((seen.refused >= 2 && seen.without_hierarchy == 0 && seen.with_hierarchy >= 1));
}
