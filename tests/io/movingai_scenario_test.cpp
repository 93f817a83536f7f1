#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/movingai.hpp>

namespace {

std::string scenario_error(const std::string& row) {
    return ls::io::parse_movingai_scenario("version 1\n" + row, "s").error().message();
}

}  // namespace

TEST_CASE("a scenario reads the same however it was saved") {
    const char* content =
        GENERATE("version 1\n3\tmaps/a b.map\t9\t8\t1\t2\t5\t6\t5.5\n", "version 1.0\n3 maps/a b.map 9 8 1 2 5 6 5.50",
                 "\xEF\xBB\xBFVERSION  1\r\n\r\n 3  maps/a b.map \t9 8 1 2 5 6 55e-1 \r\n\r\n",
                 "3 maps/a b.map 9 8 1 2 5 6 5.5\n");
    CAPTURE(content);
    const auto rows = ls::io::parse_movingai_scenario(content);
    REQUIRE(rows);
    REQUIRE(rows->size() == 1);
    const ls::io::movingai_query& row = rows->front();
    CHECK(row.bucket == 3);
    CHECK(row.map == "maps/a b.map");
    CHECK(row.map_width == 9);
    CHECK(row.map_height == 8);
    CHECK(row.start == ls::cell{1, 2});
    CHECK(row.goal == ls::cell{5, 6});
    CHECK(row.length == 5.5);
}

TEST_CASE("a length matches under either rounding, and no further") {
    const auto matches = [](double published, double cost) {
        ls::io::movingai_query row;
        row.length = published;
        return row.matches(cost);
    };
    CHECK(matches(2.83, 2.828427));
    CHECK(matches(1176.61, 1176.6149));
    CHECK(matches(12345.7, 12345.651));
    CHECK(!matches(2.83, 2.84));
    CHECK(!matches(2.83, 2.82));
    CHECK(!matches(1176.61, 1176.63));
}

TEST_CASE("a bad scenario is refused with its line and cause") {
    CHECK(scenario_error("0 a.map 9 8 1 2 5 6").starts_with("s:2: expected 9 fields"));
    CHECK(scenario_error("0 a.map 9 8 1 2 5 6 7 7").starts_with("s:2: expected 9 fields"));
    CHECK(scenario_error("\n0 a.map 9 8 -1 2 5 6 7").starts_with("s:3: start x must be a whole number"));
    CHECK(scenario_error("0 a.map 9 8 9 2 5 6 7") == "s:2: start (9, 2) is outside the 9 x 8 map");
    CHECK(scenario_error("0 a.map 9 8 1 2 5 8 7") == "s:2: goal (5, 8) is outside the 9 x 8 map");
    for (const std::string length : {"2,83", "nan", "inf", "-1"})
        CHECK(scenario_error("0 a.map 9 8 1 2 5 6 " + length) ==
              "s:2: length must be a number such as 12.5, 0 or more, not '" + length + "'");

    CHECK(ls::io::parse_movingai_scenario(" \n").error().cause == "the file is empty");
    CHECK(ls::io::parse_movingai_scenario("version 2").error().cause.starts_with("version '2' is not supported"));
    CHECK(ls::io::parse_movingai_scenario("type octile").error().cause == "this is a map, not a scenario");
}

TEST_CASE("the map is found beside its scenario") {
    const auto locate = [](const char* scenario, const char* field) {
        ls::io::movingai_query row;
        row.map = field;
        const auto found = ls::io::find_movingai_map(test::fixture(scenario), row);
        return found ? found->filename().string() : found.error().cause;
    };
    CHECK(locate("any.scen", "lake.map") == "lake.map");
    CHECK(locate("any.scen", "maps/dao/lake.map") == "lake.map");
    CHECK(locate("any.scen", "C:\\maps\\lake.map") == "lake.map");
    CHECK(locate("rooms.map.scen", "renamed.map") == "rooms.map");
    CHECK(locate("any.scen", "maps/gone.map") == "cannot find the map 'gone.map' beside this file");
}
