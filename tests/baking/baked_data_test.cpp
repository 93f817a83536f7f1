#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/dimacs.hpp>
#include <lodestar/io/movingai.hpp>
#include <lodestar/lodestar.hpp>

#include <fstream>

TEST_CASE("baked maps answer every published Moving AI query") {
    const auto folder = test::find_data("movingai");
    if (!folder) return;
    std::size_t answered = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator{*folder}) {
        if (file.path().extension() != ".map" || (test::sanitized && file.file_size() > 70'000)) continue;
        if (!std::filesystem::exists(file.path().string() + ".scen")) continue;  // some maps have no published queries
        const auto baked = ls::bake(ls::io::read_movingai_map(file.path())->land);
        ls::pathfinder finder{baked};
        ls::grid_path path;
        for (const auto& row : *ls::io::read_movingai_scenario(file.path().string() + ".scen")) {
            finder.find(row.start, row.goal, path);
            const double walked = ls::detail::ticks_to_steps(ls::detail::walk_cost(baked.map(), path));
            if (!row.matches(path.cost()) || walked != path.cost()) FAIL(file.path().string() << ":" << row.line);
            ++answered;
        }
    }
    REQUIRE(answered > 1000);
}

TEST_CASE("a baked Delaware answers every published query") {
    const auto folder = test::find_data("roads");
    if (!folder) return;
    const auto baked = ls::bake(*ls::io::read_dimacs(*folder / "DE.gr"));
    ls::pathfinder finder{baked};
    std::ifstream rows{*folder / "queries.tsv"};
    rows.ignore(1000, '\n');
    int count = 0;
    for (std::int64_t from = 0, to = 0, distance = 0; rows >> from >> to >> distance; ++count) {
        const auto path = finder.find(from, to);
        REQUIRE((path ? ls::detail::walk_cost(baked.map(), path) : -1) == distance);
        REQUIRE(finder.distance(static_cast<int>(from), static_cast<int>(to)).value_or(-1) == distance);
    }
    REQUIRE(count == 200);
}
