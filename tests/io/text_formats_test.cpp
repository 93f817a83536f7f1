#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/dimacs.hpp>
#include <lodestar/io/text_grid.hpp>
#include <lodestar/lodestar.hpp>

#include <cmath>

TEST_CASE("text grids read the same however they were saved") {
    for (const char* text : {".#.\n.#.\n...", "010\n010\n000\n", "\357\273\2770,1,0\r\n\r\n0, 1 ,0\r\n0,0,0,\r\n,,\r\n",
                             "sep=;\n0;1;0\n0;1;0\n0;0;0", "0\t1\t0\n0\t1\t0\n0\t0\t0", "0  1 0\n0 1 0\n0 0 0",
                             "\"0\",\"1\",\"0\"\n0,1,0\n0,0,0", ".,#,.\n.,#,.\n.,.,."}) {
        CAPTURE(text);
        const auto map = ls::io::parse_text_grid(text);
        REQUIRE(map);
        REQUIRE(ls::find_path(*map, {0, 0}, {2, 0}).cost() == 6);
    }
    REQUIRE(ls::io::parse_text_grid(".3#")->cost({1, 0}) == 3);
    REQUIRE(ls::io::parse_text_grid("1;2,5;0", {ls::io::grid_numbers::costs})->cost({1, 0}) == 2.5);
    REQUIRE(ls::io::parse_text_grid("0,7", {ls::io::grid_numbers::walls})->is_blocked({1, 0}));
}

TEST_CASE("a bad or ambiguous text grid is refused with its line") {
    const auto message = [](const char* text) { return ls::io::parse_text_grid(text, {}, "f").error().message(); };
    REQUIRE(message("0,1\n\n0,5") == "f:3: '5' could be a cost or a wall; say which the numbers are");
    REQUIRE(message("..\n...") == "f:2: this row has 3 cells, but the first has 2");
    REQUIRE(message("0,,1") == "f:1: cell 2 is ''; expected '.', '#' or a number");
    REQUIRE(message(".,1e9") == "f:1: the cost '1e9' is outside 0.01 to 10000");
    REQUIRE(message("") == "f: the file holds no rows");
}

TEST_CASE("a DIMACS graph keeps its node numbers, and its coordinates give a safe heuristic") {
    const auto roads = ls::io::read_dimacs(test::fixture("town.gr"), test::fixture("town.co"));
    REQUIRE(roads);
    REQUIRE(roads->estimate(1, 3) == Approx(std::sqrt(200.0)));
    REQUIRE(ls::find_path(*roads, 1, 3).cost() == 20);
    REQUIRE(ls::find_path(*roads, 3, 1).status() == ls::status::unreachable);
    REQUIRE(ls::find_path(*roads, 0, 1).status() == ls::status::invalid_start);

    const auto odd = ls::io::parse_dimacs(
        "\xEF\xBB\xBFP SP 2 4\r\na 1 2 9000000000\r\nc late\r\n\r\nA\t1 2 5000000000\r\na 1 1 0\r\na 2 1 0\r\n");
    REQUIRE(ls::find_path(*odd, 1, 2).cost() == 5'000'000'000);
}

TEST_CASE("a bad DIMACS file is refused with its line") {
    const auto message = [](const char* text) { return ls::io::parse_dimacs(text, "f").error().message(); };
    REQUIRE(message("p sp 2 1\na 1 2 -3") == "f:2: the weight -3 is negative");
    REQUIRE(message("p sp 2 1\na 1 3 1").starts_with("f:2: nodes run from 1 to 2"));
    REQUIRE(message("p sp 2 99999999999999\na 1 2 1") ==
            "f:2: the header promises 99999999999999 arcs, but there are 1");
    REQUIRE(message("p sp 99999999999 0").starts_with("f:1: the node count"));
    REQUIRE(message("a 1 2 3").starts_with("f:1: expected 'p sp"));
    REQUIRE(ls::io::parse_dimacs_coordinates("p aux sp co 2\nv 1 0 0", 2).error().cause == "node 2 has no coordinates");
}
