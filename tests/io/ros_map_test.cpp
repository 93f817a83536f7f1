#include "support/data.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

#include <lodestar/io/ros_map.hpp>
#include <lodestar/io/text.hpp>
#include <lodestar/lodestar.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <locale>
#include <string>
#include <vector>

#ifdef __unix__
#include <sys/stat.h>
#endif

namespace {

using ros_cells = std::vector<std::int8_t>;

// A sound file, with the line of `key` replaced by `line`.
std::string ros_yaml_with(const std::string& key, const std::string& line) {
    std::string yaml;
    for (const std::string usual : {"image: a.pgm", "resolution: 0.05", "origin: [1.5, -5e-2, 0]", "negate: 0",
                                    "occupied_thresh: 0.65", "free_thresh: 0.196", "mode: trinary"}) {
        yaml += (usual.starts_with(key + ":") ? line : usual) + "\n";
    }
    return yaml;
}

std::string ros_yaml_error(const std::string& key, const std::string& line) {
    return ls::io::parse_ros_yaml(ros_yaml_with(key, line), "m").error().message();
}

ls::io::ros_settings ros_rules(ls::io::ros_mode mode, double free_thresh = 0.196, double occupied_thresh = 0.65) {
    return {"image", 1, {}, false, occupied_thresh, free_thresh, mode};
}

ros_cells ros_cells_of(const ls::io::ros_settings& settings, const std::string& image) {
    const auto map = ls::io::parse_ros_map(settings, image);
    INFO(map.error().message());
    REQUIRE(map);
    return map->data;
}

}  // namespace

TEST_CASE("a ROS map is searched through occupancy_view") {
    const auto map = ls::io::read_ros_map(test::fixture("ros/office.yaml"));
    REQUIRE(map);
    CHECK(map->info.width == 8);
    CHECK(map->info.height == 6);
    const ls::occupancy_view view{*map};
    CHECK(view.space().cell_size == 0.5);
    const auto path = ls::find_path(view, {3, 1}, {5, 1});
    REQUIRE(path);
    CHECK(path.cost() == Approx(4));
}

TEST_CASE("a ROS map has its bottom row first, and its yaw as a quaternion") {
    auto settings = ros_rules(ls::io::ros_mode::raw);
    settings.origin = {2, 3, 1};
    const auto map = ls::io::parse_ros_map(settings, "P2 2 2 255 1 2 3 4");
    REQUIRE(map);
    CHECK(map->data == ros_cells{3, 4, 1, 2});
    CHECK(map->info.origin.position.x == 2);
    CHECK(map->info.origin.position.y == 3);
    CHECK(ls::occupancy_view{*map}.space().yaw == Approx(1));
}

TEST_CASE("the three ROS modes follow nav2") {
    using enum ls::io::ros_mode;
    const std::string greys = "P2 7 1 255 0 89 90 100 101 205 206";
    CHECK(ros_cells_of(ros_rules(trinary), greys) == ros_cells{100, 100, -1, -1, -1, -1, 0});
    CHECK(ros_cells_of(ros_rules(trinary, 0.25), greys) == ros_cells{100, 100, -1, -1, -1, 0, 0});
    CHECK(ros_cells_of(ros_rules(scale), greys) == ros_cells{100, 100, 99, 91, 90, 0, 0});
    CHECK(ros_cells_of(ros_rules(raw), greys) == ros_cells{0, 89, 90, 100, -1, -1, -1});

    // Both thresholds are inclusive, and free wins where they overlap.
    CHECK(ros_cells_of(ros_rules(trinary, 0, 1), "P2 3 1 255 0 1 255") == ros_cells{100, -1, 0});
    CHECK(ros_cells_of(ros_rules(scale, 0.9, 0.1), "P2 2 1 255 0 128") == ros_cells{100, 0});

    auto negated = ros_rules(trinary);
    negated.negate = true;
    CHECK(ros_cells_of(negated, greys) == ros_cells{0, -1, -1, -1, -1, 100, 100});
    negated.mode = raw;
    CHECK(ros_cells_of(negated, greys) == ros_cells_of(ros_rules(raw), greys));
}

TEST_CASE("any transparency is unknown, except in raw mode") {
    const std::string image = *ls::io::read_file(test::fixture("ros") / GENERATE("colour_alpha16.png", "palette.png"));
    CHECK(ros_cells_of(ros_rules(ls::io::ros_mode::trinary), image) == ros_cells{0, -1, -1, 100, -1, 100});
    CHECK(ros_cells_of(ros_rules(ls::io::ros_mode::raw), image) == ros_cells{-1, -1, -1, 76, -1, 29});
}

// They hold one picture. GraphicsMagick, nav2's decoder, reads a grey of 205 in the JPEG as 206, which is free.
TEST_CASE("BMP and JPEG maps have the cells that nav2 gives them") {
    const auto cells = [](const char* name) {
        return ros_cells_of(ros_rules(ls::io::ros_mode::trinary), *ls::io::read_file(test::fixture("ros") / name));
    };
    CHECK(cells("m.bmp") == ros_cells{-1, -1, -1, -1, -1, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0});
    CHECK(cells("m.jpg") == ros_cells{-1, -1, 0, -1, -1, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0});
}

TEST_CASE("wide rows give the cells that single pixels do") {
    const auto mode = static_cast<ls::io::ros_mode>(GENERATE(0, 1, 2));
    const auto settings = ros_rules(mode, GENERATE(-1.0, 0.0, 0.3, 1.0), GENERATE(0.2, 0.7, 2.0));
    std::string wide(1, '\0');
    std::string tall;
    for (int i = 0; i < 600; ++i) {
        const std::string pixel{static_cast<char>(i < 256 ? i : i / 40 * 17), i % 300 == 280 ? '\xFE' : '\xFF'};
        wide += pixel;
        tall.insert(0, '\0' + pixel);
    }
    CHECK(ros_cells_of(settings, test::make_png({600, 1, 8, 4}, wide)) ==
          ros_cells_of(settings, test::make_png({1, 600, 8, 4}, tall)));
}

TEST_CASE("a map's YAML may be spelled in many ways") {
    const std::string yaml = "\xEF\xBB\xBF# saved\r\n\r\nplace: &p\r\n  - +1.5\r\n  - -5e-2\r\n  - 0\r\norigin: *p\r\n"
                             "image: 'a b.png'\r\nresolution: .05  # m\r\n\r\nnegate: True\r\nmode: SCALE\r\n"
                             "occupied_thresh: \"0.65\"\r\nfree_thresh: 0\r\nother: {image: no}";
    const auto read = ls::io::parse_ros_yaml(yaml);
    REQUIRE(read);
    CHECK(read->image == "a b.png");
    CHECK(read->resolution == 0.05);
    CHECK(read->origin == std::array{1.5, -0.05, 0.0});
    CHECK(read->negate);
    CHECK(read->mode == ls::io::ros_mode::scale);
    CHECK(read->occupied_thresh == 0.65);

    std::string no_mode = ros_yaml_with("mode", "");
    std::replace(no_mode.begin(), no_mode.end(), '\n', '\r');
    const auto plain = ls::io::parse_ros_yaml(no_mode);
    REQUIRE(plain);
    CHECK(plain->mode == ls::io::ros_mode::trinary);
}

TEST_CASE("a ROS map reads the same under a decimal comma, with spaces and accents in its names") {
    struct comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const test::image_folder folder;
    folder.write(u8"\u00E9tage 1.pgm", "P2 2 1 255 0 254");
    const auto yaml = folder.write(u8"caf\u00E9 2.yaml", ros_yaml_with("image", "image: \xC3\xA9tage 1.pgm"));
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new comma));
    const auto map = ls::io::read_ros_map(yaml);
    std::locale::global(before);
    REQUIRE(map);
    CHECK(map->info.resolution == 0.05);
    CHECK(map->data == ros_cells{100, 0});
}

TEST_CASE("bad YAML is refused with its line and cause") {
    CHECK(ls::io::parse_ros_yaml("# nothing\n", "m").error().message() == "m: the file is empty");
    CHECK(ls::io::parse_ros_yaml("- 1", "m").error().message().starts_with("m:1: not a ROS map"));
    CHECK(ros_yaml_error("negate", "") == "m: the key 'negate' is missing");
    CHECK(ros_yaml_error("image", "image:") == "m:1: 'image' must be a file name, not empty");
    CHECK(ros_yaml_error("resolution", "resolution: 0,05") == "m:2: 'resolution' must be a number, not '0,05'");
    CHECK(ros_yaml_error("resolution", "resolution: 0") == "m:2: 'resolution' must be above 0, not '0'");
    CHECK(ros_yaml_error("origin", "origin: [0, 0]") == "m:3: 'origin' must be [x, y, yaw], not a list of 2");
    CHECK(ros_yaml_error("origin", "origin: [0, .nan, 0]") == "m:3: 'origin' must be made of numbers, not '.nan'");
    CHECK(ros_yaml_error("negate", "negate: maybe") == "m:4: 'negate' must be 0, 1, true or false, not 'maybe'");
    CHECK(ros_yaml_error("mode", "mode: binary") == "m:7: 'mode' must be trinary, scale or raw, not 'binary'");
    CHECK(ros_yaml_error("negate", "negate: a: b").starts_with("m:4: invalid YAML"));
}

TEST_CASE("YAML cannot exhaust the stack or memory") {
    CHECK(ros_yaml_error("mode", "mode: " + std::string(60000, '[')) == "m: invalid YAML: nested more than 32 deep");
    const auto nested = [](std::size_t depth) {
        return "other: " + std::string(depth - 1, '[') + std::string(depth - 1, ']');
    };
    CHECK(ros_yaml_error("mode", nested(32)).empty());
    CHECK(ros_yaml_error("mode", nested(33)) == "m:7: invalid YAML: nested more than 32 deep");
    CHECK(ros_yaml_error("mode", std::string(70000, '#')) == "m: not a ROS map's YAML: it is over 64 KiB");
    CHECK(ros_yaml_error("origin", "origin: &o [*o, *o, *o]").starts_with("m:3: 'origin' must be made of numbers"));

    std::string bomb = "k0: &a0 [x, x]\n";
    for (int i = 1; i < 100; ++i) bomb += ls::io::text::join("k", i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");
    CHECK(ros_yaml_error("origin", bomb + "origin: *a99").ends_with("not a list of 2"));
}

TEST_CASE("a map's image is named by an absolute path or beside the YAML, and must be a regular file") {
    const test::image_folder folder;
    const auto read_with = [&](const std::string& image) {
        return ls::io::read_ros_map(folder.write("m.yaml", ros_yaml_with("image", "image: '" + image + "'")));
    };
    CHECK(read_with(ls::io::display_name(test::fixture("ros/grey16.png"))));
    const ls::io::error missing = read_with("gone.pgm").error();
    CHECK(missing.file.ends_with("gone.pgm"));
    CHECK(missing.cause.ends_with("m.yaml)"));
    CHECK(read_with(".").error().cause.starts_with("cannot read it: it is a folder"));
#ifdef __unix__
    REQUIRE(mkfifo((folder.path / "pipe").c_str(), 0600) == 0);
    CHECK(read_with("pipe").error().cause.starts_with("cannot read it: it is not a regular file"));
    CHECK(ls::io::read_ros_map(folder.path / "pipe").error().cause == "cannot read it: it is not a regular file");
#endif
}
