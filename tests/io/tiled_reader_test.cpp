// The Tiled reader on sound maps. The .tmj fixtures and old.tmx are what `tiled --export-map` (1.8.2) made of their
// namesakes.
#include "support/data.hpp"
#include "support/test.hpp"
#include "support/tiled_dump.hpp"

#include <lodestar/io/text.hpp>
#include <lodestar/io/tiled/reader.hpp>

#include <clocale>
#include <cstdint>
#include <locale>
#include <random>
#include <string>
#include <vector>

namespace {

std::filesystem::path reader_fixture(const std::string& name) { return test::fixture("tiled/reader") / name; }

ls::io::tiled::map reader_value(ls::io::result<ls::io::tiled::map> read) {
    INFO(read.error().message());
    REQUIRE(read);
    return *std::move(read);
}

ls::io::tiled::map reader_load(const std::string& name) {
    return reader_value(ls::io::read_tiled(reader_fixture(name)));
}

ls::io::tiled::map reader_parse(const std::string& content) {
    return reader_value(ls::io::parse_tiled(content, reader_fixture("text")));
}

ls::io::tiled::map reader_tmx(const std::string& body) {
    return reader_parse(R"(<map orientation="oblique" width="1" height="1" tilewidth="8" tileheight="8">)" + body +
                        "</map>");
}

std::vector<std::uint32_t> reader_gids(const ls::io::tiled::chunk& part) {
    std::vector<std::uint32_t> raw;
    raw.reserve(part.tiles.size());
    for (const auto number : part.tiles) raw.push_back(number.raw);
    return raw;
}

}  // namespace

TEST_CASE("every Tiled encoding gives the same tiles and flip bits") {
    const std::vector<std::uint32_t> tiles{1, 2, 0, 4, 0x80000001, 0x40000002, 0x20000003, 0xE0000004, 0, 0, 3, 1};
    const auto map = reader_load("encodings.tmx");
    REQUIRE(map.layers.size() == 6);
    for (const auto& layer : map.layers) CHECK(reader_gids(layer.chunks.at(0)) == tiles);
    CHECK(map.tile_count() == 6 * 9);
}

TEST_CASE("a map reads the same as Tiled's own export of it") {
    for (const std::string name :
         {"encodings", "hexagonal", "infinite", "objects", "staggered_x_even", "staggered_x_odd", "staggered_y_even"}) {
        INFO(name);
        CHECK(test::tiled_dump(reader_load(name + ".tmx")) == test::tiled_dump(reader_load(name + ".tmj")));
    }
    CHECK(test::tiled_dump(reader_load("old.json")) == test::tiled_dump(reader_load("old.tmx")));
}

TEST_CASE("a Tiled header gives the stagger and any orientation") {
    CHECK(reader_load("staggered_x_odd.tmx").stagger_x);
    CHECK_FALSE(reader_load("staggered_x_odd.tmx").stagger_even);
    CHECK_FALSE(reader_load("staggered_y_even.tmx").stagger_x);
    CHECK(reader_load("staggered_y_even.tmx").stagger_even);
    CHECK(reader_load("hexagonal.tmx").hex_side_length == 6);
    CHECK(reader_tmx("").orientation == "oblique");
}

TEST_CASE("an infinite Tiled map keeps its chunks") {
    const auto map = reader_load("infinite.tmx");
    CHECK(map.layers.at(0).chunks.at(0).origin == ls::cell{-4, -2});
    CHECK(reader_gids(map.layers.at(0).chunks.at(1)) == std::vector<std::uint32_t>{2, 3});
    CHECK(map.layers.at(1).chunks.empty());
}

TEST_CASE("Tiled groups pass their state down") {
    const auto layer = reader_load("objects.tmx").layers.at(0);
    CHECK(layer.path == "\xC3\xA9tage 1/inner/things");
    CHECK_FALSE(layer.visible);
    CHECK(layer.offset == ls::point{2.5, 2.25});
    CHECK(layer.properties == ls::io::tiled::properties{{"collides", "false"}, {"note", "two\nlines"}});
}

TEST_CASE("Tiled templates are renumbered and overridden") {
    const auto map = reader_load("objects.tmx");
    const auto& objects = map.layers.at(0).objects;
    REQUIRE(objects.size() == 7);
    CHECK(objects[0].name == "crate");
    CHECK(objects[0].tile.raw == 0x80000006);
    CHECK(objects[0].type == "crate");
    CHECK(objects[1].name == "big");
    CHECK(objects[1].tile.raw == 2);
    CHECK(objects[1].size == ls::point{32, 48});
    CHECK(objects[1].properties == ls::io::tiled::properties{{"solid", "true"}, {"weight", "9"}});
    CHECK(objects[2].type == "barrier");
    CHECK(objects[2].rotation == 90);
    CHECK(objects[2].points.at(1) == ls::point{8.5, -4});
    CHECK(map.tile_of(objects[0].tile)->collision.at(0).shape == ls::io::tiled::shape::ellipse);
    CHECK(map.tileset_of(objects[0].tile)->tile_offset == ls::point{1, -2});
}

TEST_CASE("a tileset that only a template names joins the map") {
    const auto map = reader_tmx(R"(<objectgroup><object template="parts\crate.tx"/></objectgroup>)");
    CHECK(map.tilesets.size() == 1);
    CHECK(map.layers.at(0).objects.at(0).type == "crate");
}

TEST_CASE("Tiled classes, capsules and nested properties read from both syntaxes") {
    const auto xml = reader_tmx(R"(<objectgroup class="zone"><object class="door"><capsule/><properties>
        <property name="lock" type="class"><properties><property name="cost" value="1.5"/></properties></property>
        <property name="keys" type="list"><item value="1"/></property></properties></object></objectgroup>)");
    const auto json = reader_parse(R"({"orientation":"oblique","width":1,"height":1,"tilewidth":8,"tileheight":8,
        "layers":[{"type":"objectgroup","class":"zone","objects":[{"class":"door","capsule":true,"point":false,
        "properties":[{"name":"lock","type":"class","value":{"cost":1.5}},
                      {"name":"keys","type":"list","value":[{"value":1}]}]}]}]})");
    const auto& door = xml.layers.at(0).objects.at(0);
    CHECK(door.type == "door");
    CHECK(door.shape == ls::io::tiled::shape::capsule);
    CHECK(door.properties == ls::io::tiled::properties{{"lock.cost", "1.5"}});
    CHECK(test::tiled_dump(xml) == test::tiled_dump(json));
}

TEST_CASE("Tiled maps read the same with a BOM, CRLF, blank lines and a decimal comma") {
    struct comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    for (const char* name : {"encodings.tmx", "encodings.tmj", "objects.tmx", "objects.tmj"}) {
        const std::string expected = test::tiled_dump(reader_load(name));
        std::string content = "\xEF\xBB\xBF\r\n";
        for (const char c : *ls::io::read_file(reader_fixture(name))) {
            if (c == '\n') content += content.ends_with(',') || content.ends_with('>') ? "\r\n\r" : "\r";
            if (c != '\r') content += c;
        }
        const std::locale before = std::locale::global(std::locale(std::locale::classic(), new comma));
        std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // Where it is installed.
        const auto read = ls::io::parse_tiled(content, reader_fixture(name));
        std::locale::global(before);
        CHECK(test::tiled_dump(reader_value(read)) == expected);
    }
}

TEST_CASE("CSV and base64 tiles read at every length and spacing") {
    std::mt19937 random{6};
    for (std::size_t count = 1; count < 100; ++count) {
        std::vector<std::uint32_t> numbers(count);
        std::string csv;
        for (std::uint32_t& number : numbers) {
            number = static_cast<std::uint32_t>(random());
            number >>= random() % 32;
            csv += std::to_string(number) + (random() % 9 == 0 ? " ,\n" : ",");
        }
        std::string code;
        for (std::size_t bit = 0; bit < count * 32; bit += 6) {
            const auto byte = [&](std::size_t i) { return i < count * 4 ? numbers[i / 4] >> (i % 4 * 8) & 255 : 0; };
            const std::uint32_t digit = (byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63;
            code += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit];
            if (random() % 9 == 0) code += ' ';
        }
        const auto tiles = [&](const char* encoding, const std::string& data) {
            const auto map = reader_tmx(ls::io::text::join("<layer width='", count, "'><data encoding='", encoding,
                                                           "'>", data, "</data></layer>"));
            return reader_gids(map.layers.at(0).chunks.at(0));
        };
        CHECK(tiles("csv", csv) == numbers);
        CHECK(tiles("base64", code) == numbers);
        CHECK(tiles("base64", code + std::string((3 - count % 3) % 3, '=')) == numbers);
    }
}
