#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/movingai.hpp>
#include <lodestar/lodestar.hpp>

namespace {

// The rows of a grid, each ended by '|'.
std::string open_cells(const ls::grid& map) {
    std::string out;
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) out += map.is_open({x, y}) ? '.' : '#';
        out += '|';
    }
    return out;
}

std::string map_error(std::string_view content) { return ls::io::parse_movingai_map(content, "m").error().message(); }

}  // namespace

TEST_CASE("a map gives its height first, and each letter its terrain") {
    const auto map = ls::io::read_movingai_map(test::fixture("rooms.map"));
    REQUIRE(map);
    CHECK(open_cells(map->land) == "........|.###.##.|.#......|.#.###..|...#....|");
    CHECK(!map->water);
}

TEST_CASE("a map reads the same however it was saved") {
    const char* content =
        GENERATE("type octile\nheight 2\nwidth 3\nmap\n.@.\nT.G\n",
                 "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@.\r\nT.G\r\n",
                 "\xEF\xBB\xBFtype octile\nheight 2\nwidth 3\nmap\n.@.\nT.G",
                 "\ntype octile\n\nheight 2\nwidth 3\n\nmap\n\n.@.\n \nT.G\n\n",
                 " Type\tOCTILE \nWIDTH   3\nHeight\t2\nMAP \n  .@. \nt.g\t\n", "height 2\nwidth 3\nmap\n.@.\nT.G\n");
    CAPTURE(content);
    const auto map = ls::io::parse_movingai_map(content);
    REQUIRE(map);
    CHECK(open_cells(map->land) == ".#.|#..|");
}

TEST_CASE("water connects only to water") {
    const auto map = ls::io::read_movingai_map(test::fixture("lake.map"));
    REQUIRE(map);
    const auto route = [&](ls::cell from, ls::cell to) { return ls::find_path(map->grid_for(from), from, to); };
    CHECK(route({0, 1}, {4, 1}).cost() == Approx(6));
    CHECK(route({1, 1}, {3, 1}).cost() == Approx(2));
    CHECK(!route({0, 1}, {1, 1}));
    CHECK(!route({1, 1}, {0, 1}));
    CHECK(route({-1, 9}, {0, 1}).status() == ls::status::invalid_start);
}

TEST_CASE("a bad map header is refused with its line and cause") {
    CHECK(map_error("") == "m: the file is empty");
    CHECK(map_error("type octile\nheight 2\n") == "m:2: the file ends before the line 'map'");
    CHECK(map_error("type hex\n") == "m:1: map type 'hex' is not supported, only 'octile'");
    CHECK(map_error("version 1\n") == "m:1: expected 'type', 'height', 'width' or 'map', found 'version 1'");
    CHECK(map_error("height 1\nmap\n.\n") == "m:2: the header gives no width");
    CHECK(map_error("width 1\nmap\n.\n") == "m:2: the header gives no height");
    CHECK(map_error("width 1\nwidth 2\n") == "m:2: width is given twice");
    CHECK(map_error(std::string_view("\xFF\xFEt\0y\0", 6)) == "m: the file is UTF-16; save it as UTF-8");
    for (const std::string size : {"-5", "0", "2.5", "", "32769", "99999999999999999999"})
        CHECK(map_error("height " + size) == "m:1: height must be a whole number from 1 to 32768, not '" + size + "'");
}

TEST_CASE("bad map rows are refused with their line and cause") {
    const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
    CHECK(map_error(header + "...\n..\n") == "m:6: this row has 2 cells, but the width is 3");
    CHECK(map_error(header + "....\n...\n") == "m:5: this row has 4 cells, but the width is 3");
    CHECK(map_error(header + "...\n") == "m:5: the file ends after 1 of 2 rows");
    CHECK(map_error(header + "...\n...\n...\n") == "m:7: there are more rows than the height, 2");
    CHECK(map_error(header + "...\n.#.\n") == "m:6: unknown terrain '#' at x = 1; expected one of . G S W @ O T");
}

TEST_CASE("a huge claimed size is refused on the evidence of the text") {
    CHECK(map_error("height 32768\nwidth 32768\nmap\n") == "m:3: 32768 x 32768 is past the limit of 268435456 cells");
    CHECK(map_error("height 16384\nwidth 16384\nmap\n") == "m:3: the file ends after 0 of 16384 rows");
}

TEST_CASE("a map scales up and down, water included") {
    const auto map = ls::io::parse_movingai_map("height 2\nwidth 2\nmap\n.@\nW.\n");
    REQUIRE(map);
    const auto wide = ls::io::scale_movingai_map(*map, 4, 2);
    REQUIRE(wide);
    CHECK(open_cells(wide->land) == "..##|##..|");
    CHECK(open_cells(wide->grid_for({0, 1})) == "####|..##|");

    const auto back = ls::io::scale_movingai_map(*wide, 2, 2);
    REQUIRE(back);
    CHECK(open_cells(back->land) == ".#|#.|");

    CHECK(!ls::io::scale_movingai_map(*map, 0, 2));
    CHECK(ls::io::scale_movingai_map(*map, 16384, 16384, "m").error().message().starts_with("m: cannot scale it"));
}
