#include "support/worlds.hpp"

#include <lodestar/engine/threads.hpp>

TEST_CASE("a batch gives the same paths on any number of threads") {
    for (int seed = 0; seed < 6; ++seed) {
        test::dice roll{seed};
        const test::twin_grid twin{roll, 60, 60, test::nth_moves(seed / 4), seed % 2 == 0};
        std::vector<ls::request<>> requests(150);
        for (auto& each : requests) each = {twin.any_cell(roll), twin.any_cell(roll)};
        const ls::grid_options options{.unit_size = seed % 3 == 2 ? 2 : 1};
        std::vector<ls::grid_path> expected;
        expected.reserve(requests.size());
        for (const auto& each : requests)
            expected.push_back(ls::pathfinder{twin.map}.find(each.from, each.to, options));

        for (const std::size_t workers : {0U, 1U, 2U, 5U}) {
            std::vector<ls::grid_path> paths;
            ls::batch{twin.map, workers}.find(requests, paths, ls::std_threads{}, options);
            REQUIRE((paths == expected));
        }
    }
}

TEST_CASE("a batch runs on the caller's job system, with options for each request") {
    struct order {
        ls::cell from;
        ls::cell to;
        ls::grid_options options;
    };
    const ls::grid map{9, 9};
    const std::vector<order> orders{{{0, 0}, {8, 0}, {}}, {{0, 0}, {8, 0}, {.max_cost = 3}}};
    std::vector<ls::grid_path> paths;
    ls::batch{map, 4}.find(orders, paths, [](std::size_t count, const auto& job) {
        while (count > 0) job(--count);
    });
    REQUIRE((paths.size() == 2 && paths[0].cost() == 8 && paths[1].status() == ls::status::cost_limit));
}

TEST_CASE("threads share one flow field and one set of regions") {
    const ls::grid map{50, 50};
    const ls::flow_field field{map, ls::cell{0, 0}};
    const ls::regions parts{map};
    std::vector<int> right(4);
    ls::std_threads{}(right.size(), [&](std::size_t i) {
        right[i] = field.distance({i, 0}) == static_cast<double>(i) && parts.connected({0, 0}, {9, 9}) &&
                   !field.would_cut_off({{5, 5}}, {{9, 9}});
    });
    REQUIRE(right == std::vector<int>(4, 1));
}

TEST_CASE("one baked map serves many threads") {
    const auto map = ls::grid::from_function(40, 40, [](ls::cell c) { return c.x % 5 != 2 || c.y % 7 == 3; });
    const auto baked = ls::bake(map);
    const std::vector<ls::request<>> requests(200, {{0, 0}, {39, 39}});
    std::vector<ls::grid_path> paths;
    ls::batch{baked, 4}.find(requests, paths, ls::std_threads{});
    REQUIRE(std::ranges::count(paths, ls::find_path(map, {0, 0}, {39, 39}).cost(), &ls::grid_path::cost) == 200);
}
