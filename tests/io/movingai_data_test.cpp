#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/movingai.hpp>
#include <lodestar/lodestar.hpp>

namespace {

void answer_published_queries(const std::filesystem::path& scenario) {
    CAPTURE(scenario);
    const auto rows = ls::io::read_movingai_scenario(scenario);
    INFO(rows.error().message());
    REQUIRE(rows);
    REQUIRE(!rows->empty());
    const auto file = ls::io::find_movingai_map(scenario, rows->front());
    INFO(file.error().message());
    REQUIRE(file);
    const auto map = ls::io::read_movingai_map(*file);
    INFO(map.error().message());
    REQUIRE(map);

    ls::pathfinder<ls::grid> finder{map->land};
    ls::grid_path path;
    const std::size_t stride = test::sanitized ? rows->size() / 40 + 1 : 1;
    for (std::size_t i = 0; i < rows->size(); i += stride) {
        const ls::io::movingai_query& row = (*rows)[i];
        const ls::status outcome = finder.find(row.start, row.goal, path);
        CAPTURE(row.line, row.length, path.cost());
        REQUIRE(outcome == ls::status::found);
        REQUIRE(row.matches(path.cost()));
        REQUIRE(path.front() == row.start);
        REQUIRE(path.back() == row.goal);
    }
}

}  // namespace

TEST_CASE("every published Moving AI query is answered at its published length") {
    const auto folder = test::find_data(GENERATE(as<std::string>{}, "movingai", "movingai/unseen"));
    if (!folder) return;

    int scenarios = 0;
    for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
        if (entry.path().extension() != ".scen") continue;
        answer_published_queries(entry.path());
        ++scenarios;
    }
    CHECK(scenarios > 0);
}
