// Takes every counter that spares a searcher from clearing its memory through its wrap-around.
#include "twins.hpp"

#include <cstdint>
#include <vector>

namespace stress {
namespace {

/// Separate chains of nodes, so that a search of one leaves the records of the others as they are.
struct chains {
    using node_type = int;
    using cost_type = int;
    static constexpr int length = 8;

    template <class Visit>
    static void neighbors(int node, Visit visit) {
        if (node % length != length - 1) visit(node + 1, 1);
        if (node % length != 0) visit(node - 1, 1);
    }
};

struct numbered_chains : chains {
    int count;
    int node_count() const { return count; }
};

/// The loop behind every searcher, the climbs of a baked query among them. Billions of whole searches would take
/// minutes, so the tests begin most of theirs on its store and go no further.
template <class Graph>
struct chain_search {
    Graph world;
    ls::detail::search_loop<Graph, ls::binary_heap> loop{};

    /// Requires that just this start's chain is reached, at the right costs.
    void spread_from(int start) {
        ls::no_goal<Graph> everywhere;
        loop.begin(world, {});
        loop.add_start(world, start, everywhere);
        loop.run(world, world, everywhere, ls::unlimited);
        for (int node = 0; node < 64 * chains::length; ++node) {
            const ls::node_id id = loop.nodes().find(world, node);
            const bool reached = id != ls::detail::no_node && loop.nodes().is_reached(id);
            CAPTURE(start, node);
            REQUIRE(reached == (node / chains::length == start / chains::length));
            if (reached) REQUIRE(loop.nodes().cost(id) == std::abs(node - start));
        }
    }

    void write_early_records() {
        for (int chain = 0; chain < 16; ++chain) spread_from(chain * chains::length);
    }

    void search_across_the_wrap() {
        for (int i = 0; i < 200; ++i) spread_from(63 * chains::length + i % chains::length);
        for (int chain = 0; chain < 16; ++chain) spread_from(chain * chains::length + 5);
    }
};

// The next two have to count to billions, which takes too long without optimisation.
#if !LODESTAR_SANITIZED
TEST_CASE("the 32-bit stamp of a numbered graph wraps round") {
    const int count = GENERATE(512, 1'000'000);  // a flat array, and a hash table
    chain_search<numbered_chains> search{{{}, count}};
    search.write_early_records();
    REQUIRE(search.loop.nodes().is_flat() == (count == 512));
    for (std::uint32_t left = ~std::uint32_t{0} - 64; left > 0; --left) search.loop.nodes().begin(search.world);
    search.search_across_the_wrap();
}

TEST_CASE("the tickets of a hashed graph wrap round") {
    chain_search<chains> search{};
    search.write_early_records();
    auto& store = search.loop.nodes();
    for (std::size_t left = ls::max_nodes / 16 - 40; left > 0; --left) {
        store.begin(search.world);
        for (int node = 0; node < 16; ++node) store.id_of(search.world, node);
    }
    search.search_across_the_wrap();
}
#endif

constexpr double toll = 1e10;

/// A packed record's stamp grows by the dearest cost of each search, so a huge toll uses it up in a few searches.
/// Returns how many times it must have wrapped.
template <class Twin>
long wrap_packed_records(Twin& twin, dice& roll) {
    using world = world_of<Twin>;
    const ls::options_for<world> tolled{.extra_cost = [](const auto& /*from*/, const auto& /*to*/) { return toll; }};
    const double stamp_range = ls::detail::to_length<world>(ls::detail::indexed_store<world>::cost_limit);
    const test::network arcs = twin.arcs(twin.costs());
    const auto index = [&](const auto& node) { return twin.index(node); };
    const auto any = [&] { return roll.below(static_cast<int>(arcs.size())); };
    ls::pathfinder finder{twin.map};
    ls::astar search{twin.map};
    ls::movement_range range{twin.map, twin.node(0), 0};
    double spent = 0;
    for (int tries = 0; tries < 2000 && spent < 4 * stamp_range; ++tries) {
        const int from = any();
        if (at(twin.costs(), from) == 0) continue;
        const std::vector<double> best = test::distances(arcs, {from});
        const int far = any();
        const auto dear = finder.find(twin.node(from), twin.node(far), tolled);
        REQUIRE(static_cast<bool>(dear) == (at(best, far) != no_way));
        REQUIRE(search.find(twin.node(from), twin.node(far), tolled).cost() == dear.cost());
        if (!dear) continue;
        const double untolled = dear.cost() - toll * static_cast<double>(dear.size() - 1);
        std::vector<int> nodes;
        for (const auto& node : dear) nodes.push_back(index(node));
        REQUIRE(std::abs(untolled - test::walk(arcs, nodes)) < 0.01);
        spent += dear.cost();

        // A search takes a very dear record for a stale one anyway. A range would count it as reached.
        range.reset(twin.node(from), dear.cost() + 1, tolled);
        range.reset(twin.node(from), 2);
        for (int i = 0; i < static_cast<int>(best.size()); ++i) {
            if (range.contains(twin.node(i)) != (at(best, i) <= 2)) FAIL("the range is wrong at node " << i);
        }

        // A toll of nothing keeps the pathfinder on the same engine.
        const ls::options_for<world> free{.extra_cost = [](const auto& /*from*/, const auto& /*to*/) { return 0.0; }};
        const int to = any();
        test::require_shortest(finder.find(twin.node(from), twin.node(to), free), arcs, index, from, to, at(best, to));
        test::require_shortest(search.find(twin.node(from), twin.node(to)), arcs, index, from, to, at(best, to));
    }
    return static_cast<long>(spent / stamp_range);
}

TEST_CASE("the stamp of packed records wraps round in real searches") {
    const auto wrap_on = [](const char* name, auto make) {
        long wraps = 0;
        for (int seed = first_seed(); wraps < (test::sanitized ? 4 : 40); seed = next_seed(seed)) {
            CAPTURE(name, seed);
            dice roll{seed};
            auto twin = make(roll);
            wraps += wrap_packed_records(twin, roll);
        }
        std::printf("%9ld wraps of packed records on %s, at least\n", wraps, name);
    };
    wrap_on("grids", grid_twin);
    wrap_on("voxels", voxel_twin);
}

#if !LODESTAR_SANITIZED
TEST_CASE("a field over links follows a grid whose revision passes 32 bits") {
    ls::grid map{6, 1};
    ls::grid spare = map;
    constexpr std::uint64_t wrap = std::uint64_t{1} << 32;
    while (map.revision() < wrap - 2000) std::swap(map, spare);
    ls::linked links{map};
    links.add_link({0, 0}, {2, 0}, 1);
    ls::flow_field field{links, ls::cell{5, 0}};
    for (int cost = 2; map.revision() < wrap + 2000; ++cost) {
        map.set_cost({4, 0}, cost);
        REQUIRE(field.stale());
        field.update();
        REQUIRE(field.distance({0, 0}) == 3 + cost);
    }
}
#endif

}  // namespace
}  // namespace stress
