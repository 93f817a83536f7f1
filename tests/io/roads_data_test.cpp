#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/dimacs.hpp>
#include <lodestar/lodestar.hpp>

#include <fstream>

TEST_CASE("every published Delaware query has its distance") {
    const auto folder = test::find_data("roads");
    if (!folder) return;
    const auto roads = ls::io::read_dimacs(*folder / "DE.gr");
    REQUIRE(roads);
    ls::pathfinder finder{*roads};
    std::ifstream rows{*folder / "queries.tsv"};
    rows.ignore(1000, '\n');
    int count = 0;
    for (std::int64_t from = 0, to = 0, distance = 0; rows >> from >> to >> distance; ++count) {
        const auto path = finder.find(from, to);
        REQUIRE((path ? path.cost() : -1) == distance);
    }
    REQUIRE(count == 200);
}
