#include "scenes.hpp"
#include "support/data.hpp"

#include <lodestar/io/movingai.hpp>

TEST_CASE("crowded benchmark problems get valid plans that cost no more than LaCAM's") {
    struct problem {
        std::string map;
        std::size_t units;
        double cost_of_lacam;
    };
    for (const problem& each : {problem{"random-32-32-20", 400, 2.97}, problem{"maze-32-32-2", 333, 4.12},
                                problem{"room-64-64-8", 400, 2.45}, problem{"ost003d", 100, 1.18}}) {
        const auto folder = test::find_data("mapf");
        if (!folder) return;
        const auto level = ls::io::read_movingai_map(*folder / (each.map + ".map"));
        const auto queries = ls::io::read_movingai_scenario(*folder / (each.map + "-random-1.scen"));
        REQUIRE((level && queries));
        std::vector<std::string> rows(static_cast<std::size_t>(level->land.height()));
        for (int y = 0; y < level->land.height(); ++y) {
            for (int x = 0; x < level->land.width(); ++x) test::at(rows, y) += level->land.is_open({x, y}) ? '.' : '#';
        }
        const test::fleet_scene scene{rows};
        test::placement starts(each.units);
        test::placement goals(each.units);
        for (std::size_t unit = 0; unit < each.units; ++unit)
            starts[unit] = scene.index((*queries)[unit].start), goals[unit] = scene.index((*queries)[unit].goal);
        const auto plan = ls::plan_fleet(scene.map, scene.cells(starts), scene.cells(goals));
        CHECK(scene.fault(plan, starts, goals) == test::no_fault);
        CHECK(static_cast<double>(plan.cost()) <= each.cost_of_lacam * static_cast<double>(plan.lower_bound()));
    }
}
