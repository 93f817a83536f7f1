#include "support/worlds.hpp"

#include <lodestar/engine/batch.hpp>

namespace {

template <class Path>
void require_same_answer(const Path& baked, const Path& plain) {
    REQUIRE((baked.status() == plain.status() && baked.error() == plain.error() && baked.cost() == plain.cost()));
}

/// The calls that any graph takes. The ends may be walls, or outside the map.
template <class Map, class Node>
void compare_graph_calls(const ls::baked<Map>& baked, const Map& map, Node from, Node to) {
    const auto plain = ls::find_path(map, from, to);
    require_same_answer(ls::find_path(baked, from, to), plain);
    require_same_answer(ls::find_path(baked, from, to, ls::zero{}), plain);
    REQUIRE(ls::astar{baked}.find(from, to) == ls::astar{map}.find(from, to));
    REQUIRE(ls::flow_field{baked, to}.distance(from) == ls::flow_field{map, to}.distance(from));
    REQUIRE(ls::regions{baked}.connected(from, to) == static_cast<bool>(plain));
    REQUIRE(ls::is_walkable(baked, plain) == static_cast<bool>(plain));
}

}  // namespace

TEST_CASE("a baked grid answers every call as its map does") {
    for (int seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const test::twin_grid twin{roll, 14, 12, test::nth_moves(seed), seed % 3 == 0};
        const ls::grid& map = twin.map;
        const auto baked = ls::bake(map);
        REQUIRE(ls::bake(baked).save() == baked.save());
        ls::linked baked_links{baked};
        ls::linked plain_links{map};
        REQUIRE((!baked_links.add_link({0, 0}, {13, 11}, 1) && !plain_links.add_link({0, 0}, {13, 11}, 1)));
        const ls::wrapped baked_torus{baked, ls::wrap::both};
        const ls::wrapped plain_torus{map, ls::wrap::both};
        ls::batch workers{baked, 1};
        for (int query = 0; query < 12; ++query) {
            const ls::cell from = query == 0 ? ls::cell{3, 12} : twin.any_cell(roll);
            const ls::cell to = query == 1 ? ls::cell{-1, 40} : twin.any_cell(roll);
            compare_graph_calls(baked, map, from, to);
            const ls::grid_options unit{.unit_size = 1 + query % 2, .snap_within = 2};
            REQUIRE(ls::find_path(baked, from, to, ls::octile{}, unit) ==
                    ls::find_path(map, from, to, ls::octile{}, unit));
            REQUIRE(ls::dijkstra{baked}.find(from, to) == ls::dijkstra{map}.find(from, to));
            REQUIRE(ls::bfs{baked}.find(from, to) == ls::bfs{map}.find(from, to));
            REQUIRE(ls::movement_range{baked, from, 6}.distance(to) == ls::movement_range{map, from, 6}.distance(to));
            REQUIRE(ls::nearest_open(baked, from, 3, unit) == ls::nearest_open(map, from, 3, unit));
            ls::grid_path planned;
            REQUIRE(ls::replanner{baked, to}.plan(from, planned) == ls::find_path(map, from, to).status());
            REQUIRE(planned.cost() == ls::find_path(map, from, to).cost());
            require_same_answer(ls::find_path(baked_links, from, to), ls::find_path(plain_links, from, to));
            require_same_answer(ls::find_path(baked_torus, from, to), ls::find_path(plain_torus, from, to));
            std::vector<ls::grid_path> paths;
            workers.find(std::vector<ls::request<>>{{from, to}}, paths, [](std::size_t, auto job) { job(0); });
            require_same_answer(paths.front(), ls::find_path(map, from, to));
        }
    }
}

TEST_CASE("baked hexes, voxels and graphs answer as their maps do") {
    const auto cost = [](auto c) { return c.x == 3 && c.y > 0 ? ls::wall : 1.5 + c.y % 3; };
    const auto hexes = ls::bake(ls::hex_grid::from_function(8, 8, cost));
    const auto voxels = ls::bake(ls::voxel_grid::from_function(6, 5, 4, cost));
    const auto roads = ls::bake(ls::adjacency_graph<int>{4, {{0, 1, 2}, {1, 2, 3}, {3, 0, 1}}});
    for (int i = -1; i < 9; ++i) {
        compare_graph_calls(hexes, hexes.map(), ls::hex{0, 6}, ls::hex{i, 2});
        compare_graph_calls(voxels, voxels.map(), ls::voxel{i, 4, 0}, ls::voxel{5, 4, 3});
        compare_graph_calls(roads, roads.map(), 0, i);
    }
}

TEST_CASE("a baked map refuses an end outside it, and passes on its own error") {
    const auto baked = ls::bake(ls::grid{32, 32});
    REQUIRE(ls::find_path(baked, {3, 32}, {9, 9}, ls::octile{}).status() == ls::status::invalid_start);
    const ls::baked<> failed{ls::errc::cancelled};
    REQUIRE(ls::find_path(failed, {0, 0}, {1, 1}, ls::octile{}).error() == ls::errc::cancelled);
    REQUIRE(ls::bake(failed).error() == ls::errc::cancelled);
}
