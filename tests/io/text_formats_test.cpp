#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/dimacs.hpp>
#include <lodestar/io/text_grid.hpp>
#include <lodestar/lodestar.hpp>

#include <cmath>
#include <cstdio>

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
    REQUIRE(message("0,0,1\n0,x,1") == "f:2: cell 2 is 'x'; expected '.', '#' or a number");
    REQUIRE(message(".,1e9") == "f:1: the cost '1e9' is outside 0.01 to 10000");
    REQUIRE(message("") == "f: the file holds no rows");
}

namespace {

/// The grid as rows of `#`, `.` and costs in brackets; or the line and cause of its refusal.
std::string sheet_picture(std::string_view content, const ls::io::text_grid_options& options = {}) {
    const auto map = ls::io::parse_text_grid(content, options, "");
    if (!map) return map.error().message();
    std::string rows;
    for (int i = 0; i < map->width() * map->height(); ++i) {
        const ls::cell at{i % map->width(), i / map->width()};
        char cost[16] = "#";
        if (map->is_open(at)) std::snprintf(cost, sizeof cost, map->cost(at) == 1 ? "." : "(%.4g)", map->cost(at));
        rows.append(i > 0 && at.x == 0 ? "/" : "").append(cost);
    }
    return rows;
}

constexpr ls::io::text_grid_options sheet_costs{.numbers = ls::io::grid_numbers::costs};
constexpr ls::io::text_grid_options sheet_walls{.numbers = ls::io::grid_numbers::walls};

}  // namespace

TEST_CASE("blank cells, blank rows and spaces keep their places") {
    CHECK(sheet_picture("#,#,#\n,,\n#,#,#") == "###/.../###");
    CHECK(sheet_picture("#,#,#,#\n#,,,#\n#,#,#,#") == "####/#..#/####");
    CHECK(sheet_picture(",,\n,#,\n,,") == ".../.#./...");
    CHECK(sheet_picture("\t#\t#\n\t\t\n#\t\t") == ".##/.../#..");
    CHECK(sheet_picture("0;\"\";1\n\" 1 \";0;0") == "..#/#..");
    CHECK(sheet_picture("0,1,,\n1,0,,\n,,,\n") == ".#/#.");
    CHECK(sheet_picture("# ###\n#   #\n### #\n") == "#.###/#...#/###.#");
    CHECK(sheet_picture("  ###\n \n###\n") == "..###/...../###..");
    CHECK(sheet_picture("###\n   \n###") == "###/.../###");
    CHECK(sheet_picture("\t#\t\n\t#\t") == ".#./.#.");
    CHECK(sheet_picture("     \n ### \n     ") == "...../.###./.....");
    CHECK(sheet_picture("   #\n   #") == "...#/...#");
    CHECK(sheet_picture("1,1,\n1,1,\n,,") == "##./##./...");
    CHECK(sheet_picture("|#|.|\n|.|.|") == "#./..");
    CHECK(sheet_picture("111 1\n1   1", sheet_walls) == "###.#/#...#");
    CHECK(sheet_picture("1   1\n  1 1\n1 1  ").starts_with(":2: the spaces could be open cells"));
    CHECK(sheet_picture("# #\n# #") == "#.#/#.#");
    CHECK(sheet_picture("####\n#\n####") == "####/#.../####");
    CHECK(sheet_picture("# ##\n\n#  #\n") == "#.##/#..#");
    CHECK(sheet_picture("  .#  \n  #.\n") == ".#/#.");
    CHECK(sheet_picture(". # .\n# . 3") == ".#./#.(3)");
    CHECK(sheet_picture(" ##\n\n# #").starts_with(":2: this empty line could be a row"));
    CHECK(sheet_picture("# # #\n#   #").starts_with(":1: the spaces could be open cells"));
    CHECK(sheet_picture("# # #\n#   #", {.separator = '\0'}) == "#.#.#/#...#");
}

TEST_CASE("titles and headers are recognised, or named in the refusal") {
    for (const char* text : {"Level 1,,\n0,0,1\n0,0,0", "Level 1; draft\n\n,,\n0,0,1\n0,0,0",
                             ";1;2;3\n1;0;0;1\n2;0;0;0", "A,B,C\n0,0,1\n0,0,0", "Map\n,A,B,C\n1,0,0,1\n2,0,0,0",
                             "y\\x,0,1,2\n0,0,0,1\n1,0,0,0", "top,0,0,1\nbottom,0,0,0"}) {
        CAPTURE(text);
        CHECK(sheet_picture(text) == "..#/...");
    }
    CHECK(
        sheet_picture("0,1,2\n1,1,9", sheet_costs).starts_with(":1: the first row counts up, so it could be a header"));
    CHECK(sheet_picture("0,1\n1,1\n2,0", sheet_walls).starts_with(":1: the first column counts up"));
    ls::io::text_grid_options said = sheet_costs;
    said.header = ls::io::grid_header::row;
    CHECK(sheet_picture("0,1,2\n1,1,9", said) == "..(9)");
    CHECK(sheet_picture("Level 1\n.#\n..", said) == ".#/..");
    CHECK(sheet_picture("Title,,\n1,0,1\n1,1,1", said) == ".#./...");
    for (const char* text : {",0,1\n0,0,0\n1,1,0", "y,c0,c1\n0,0,0\n1,0,1"})
        CHECK(sheet_picture(text).find("could be headers") != std::string::npos);
    said.header = ls::io::grid_header::none;
    CHECK(sheet_picture("0,1,2\n1,1,9", said) == "#.(2)/..(9)");
    for (const char* text :
         {"Level 1\n.#\n..", "x,x,x\n0,0,0", "0,O,1\n0,0,0", "inf,,\n1,1,1", "#N/A,,\n1,1,1", "XX,,\n.,.,."})
        CHECK(sheet_picture(text).find("a title or a header") != std::string::npos);
}

TEST_CASE("a number keeps its value, or its ambiguity is named") {
    CHECK(sheet_picture("1,\"1,5\",1", sheet_costs) == ".(1.5).");
    for (const char* text : {"1\t\"1,000\"\t1", "1,\"1,000\",1", "1;1.000;1", "1;1,000;1", "1,234;2", "1\t1.000\t1"})
        CHECK(sheet_picture(text, sheet_costs).find("thousands separator") != std::string::npos);
    for (const char* text :
         {"2.5\t1,000", "2,5;1.000", "2,5;1 000", "2.5;1'000", "2,5;1\302\240000", "2.500,\"1,000.0\""})
        CHECK(sheet_picture(text, sheet_costs) == "(2.5)(1000)");
    CHECK(sheet_picture("1.000,2.500", sheet_costs) == ".(2.5)");
    CHECK(sheet_picture("1;0,500", sheet_costs) == ".(0.5)");
    ls::io::text_grid_options said = sheet_costs;
    said.decimal_mark = '.';
    CHECK(sheet_picture("1\t1,000", said) == ".(1000)");
    said.decimal_mark = ',';
    CHECK(sheet_picture("1\t1,000", said) == "..");

    CHECK(sheet_picture("-1,7,-1", sheet_walls) == ".#.");
    CHECK(sheet_picture("-1,7,0", sheet_walls).find("Tiled") != std::string::npos);
    CHECK(sheet_picture("-1,7,0", {.open_number = -1}) == ".##");
    CHECK(sheet_picture("-1,7,0", {.open_number = 0}) == "##.");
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
