#include "support/allocations.hpp"
#include "support/data.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

#include <lodestar/io/image.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace {

using namespace std::string_literals;
using image_bytes = std::vector<std::uint8_t>;

ls::io::image image_or_fail(ls::io::result<ls::io::image> read) {
    INFO(read.error().message());
    REQUIRE(read);
    return *std::move(read);
}

ls::io::image image_fixture(const std::string& name) {
    return image_or_fail(ls::io::read_image(test::fixture("ros/" + name)));
}

image_bytes image_greys(const std::string& bytes) { return image_or_fail(ls::io::parse_image(bytes)).grey; }
std::string image_error(const std::string& bytes) { return ls::io::parse_image(bytes, "f").error().message(); }

}  // namespace

// The values expected of the fixtures are those that GraphicsMagick, nav2's decoder, gives.
TEST_CASE("16-bit images are scaled to a byte") {
    const auto read = image_fixture(GENERATE("grey16.pgm", "grey16.png"));
    CHECK(read.width == 3);
    CHECK(read.height == 2);
    CHECK(read.grey == image_bytes{0, 0, 127, 205, 254, 255});
    CHECK(read.alpha.empty());
}

TEST_CASE("colour is reduced to luma, and alpha is kept") {
    const image_bytes luma{76, 149, 29, 225, 205, 255};
    CHECK(image_fixture("colour.png").grey == luma);
    const auto read = image_fixture(GENERATE("colour_alpha16.png", "palette.png"));
    CHECK(read.grey == luma);
    CHECK(read.alpha == image_bytes{255, 255, 255, 255, 254, 0});
}

TEST_CASE("PNG may be packed, interlaced or keyed to a transparent grey") {
    CHECK(image_fixture("one_bit.png").grey == image_bytes{0, 255, 255, 255, 255, 0});
    CHECK(image_fixture("interlaced.png").grey == image_bytes{10, 20, 30, 40, 50, 60});
    const std::string keyed = test::make_png({2, 1}, "\0\7\10"s, test::png_chunk("tRNS", "\0\7"s));
    CHECK(image_or_fail(ls::io::parse_image(keyed)).alpha == image_bytes{0, 255});
}

TEST_CASE("a run of one colour ends at any pixel") {
    for (std::size_t odd = 0; odd < 35; ++odd) {
        std::string row(1 + 35 * 4, '\xFF');
        row[0] = row[1 + odd * 4] = row[4 + odd * 4] = 0;
        image_bytes grey(35, 255);
        image_bytes alpha(35, 255);
        grey[odd] = 178;
        alpha[odd] = 0;
        const auto read = image_or_fail(ls::io::parse_image(test::make_png({35, 1, 8, 6}, row)));
        CHECK(read.grey == grey);
        CHECK(read.alpha == alpha);
    }
}

TEST_CASE("a PGM header may be laid out freely") {
    const std::string bytes =
        GENERATE("P2 2 1 255 10 32"s, "\xEF\xBB\xBFP2\r\n\r\n# c\r\n2 1\r\n255\r\n010\t32\r\n"s,
                 "P2#a\n2#b\n1\r255\n10 #c\n32"s, "P5\n# c\n2 1\n255\n\n "s, "P5\r\n2 1\r\n255\r\n\n "s,
                 "P5 2 1 255\r\n "s, "P5 2 1 255#c\n\n "s, "P5 2 1 255 \n more"s);
    CHECK(image_greys(bytes) == image_bytes{10, 32});
}

TEST_CASE("PGM is scaled by maxval") {
    CHECK(image_greys("P2 2 1 1 0 1") == image_bytes{0, 255});
    CHECK(image_greys("P5 3 1 15\n\0\5\17"s) == image_bytes{0, 85, 255});
    CHECK(image_greys("P5 2 1 1000\n\1\xF4\3\xE8"s) == image_bytes{127, 255});

    std::string every = "P5 256 256 65535\n";
    image_bytes expected;
    for (std::size_t value = 0; value < 65536; ++value) {
        every += test::big_endian_word(value).substr(2);
        expected.push_back(static_cast<std::uint8_t>(value / 257));
    }
    CHECK(image_greys(every) == expected);
}

TEST_CASE("a bad PGM is refused with its cause") {
    CHECK(image_error("") == "f: the file is empty");
    CHECK(image_error("GIF8") == "f: not a PNG, PGM, PPM, BMP or JPEG image: it starts with 'GI'");
    CHECK(image_error("P2\n2") == "f:2: the file is truncated: it ends before the height");
    CHECK(image_error("P2\r\n-2 1") == "f:2: expected a whole number for the width, found '-'");
    CHECK(image_error("P2 99999999999999999999 1") == "f:1: the width is too large");
    CHECK(image_error("P2 0 1 255") == "f:1: the image is empty: 0 x 1");
    CHECK(image_error("P2 1 1 0 0") == "f:1: maxval must be from 1 to 65535, not 0");
    CHECK(image_error("P2 2 1 9\n1\n10") == "f:3: pixel 1,0 is 10, above maxval 9");
    CHECK(image_error("P5 1 1 9\nA") == "f: pixel 0,0 is 65, above maxval 9");
    CHECK(image_error("P2 2 1 255\n1 2.5") == "f:2: expected a whole number for pixel 1,0, found '.'");
    CHECK(image_error("P2 2 1 255\n200") == "f:2: the file is truncated: it ends before pixel 1,0");
    CHECK(image_error("P2 9000 9000 255\n0").starts_with("f: the file is truncated"));
    CHECK(image_error("P5 9000 9000 255\n0").starts_with("f: the file is truncated"));
    CHECK(image_error("P5 30000 30000 255\n").starts_with("f:1: 30000 x 30000 is past the limit"));
}

TEST_CASE("an image cut short at any byte is refused") {
    const std::string whole = *ls::io::read_file(
        test::fixture("ros") / GENERATE("palette.png", "interlaced.png", "grey16.pgm", "m.bmp", "runs.bmp", "m.jpg"));
    for (std::size_t size = 0; size < whole.size(); ++size) CHECK_FALSE(ls::io::parse_image(whole.substr(0, size)));
}

TEST_CASE("PPM and BMP are reduced to luma as PNG is") {
    const image_bytes luma{76, 149, 29};
    CHECK(image_greys("P3 3 1 255 255 0 0  0 255 0  0 0 255") == luma);
    CHECK(image_greys("P6 3 1 255\n\xFF\0\0\0\xFF\0\0\0\xFF"s) == luma);
    CHECK(image_greys("P6 3 1 1000\n\3\xE8\0\0\0\0\0\0\3\xE8\0\0\0\0\0\0\3\xE8"s) == luma);
    for (const char* name : {"colour.bmp", "palette.bmp", "runs.bmp", "os2.bmp"})
        CHECK(image_fixture(name).grey == image_fixture("colour.png").grey);
    std::string stray = *ls::io::read_file(test::fixture("ros/runs.bmp"));
    stray[10] = 58;  // The palette now has one colour.
    stray[11] = 0;
    stray.replace(58, 4, "\1\5\0\1"s);
    CHECK(image_error(stray).ends_with("is not in its palette"));
}

TEST_CASE("a bad PNG is refused with its cause") {
    const std::string damaged = "f: the PNG is damaged or truncated: ";
    CHECK(image_error(test::make_png({4, 4}, "\0\0"s)) == damaged + "IDAT stream too short");
    CHECK(image_error(test::make_png({40000, 40000}, "")).find("past the limit") != std::string::npos);
    CHECK(image_error(test::make_png({0xFFFFFFFF, 0xFFFFFFFF}, "")) == damaged + "invalid image width");
    CHECK(image_error(test::make_png({1, 1, 3}, "\0\0"s)) == damaged + "invalid bit depth");
    CHECK(image_error(test::make_png({}, "\7\0"s)) == damaged + "invalid scanline filter");

    const std::string whole = *ls::io::read_file(test::fixture("ros/one_bit.png"));
    for (std::size_t at = whole.find("IDAT"); at < whole.size() - 12; ++at) {
        std::string flipped = whole;
        flipped[at] ^= 1;
        CHECK(image_error(flipped).starts_with(damaged));
    }
}

TEST_CASE("a large PNG is refused if its last row is missing or damaged") {
    const test::png_header header{8192, 256, 1, 3};
    const std::string palette = test::png_chunk("PLTE", "\1\1\1\2\2\2");
    std::string rows(std::size_t{256} * 1025, '\0');
    CHECK(image_greys(test::make_png(header, rows, palette)) == image_bytes(std::size_t{8192} * 256, 1));
    CHECK(image_error(test::make_png(header, rows.substr(1), palette)).ends_with("too short"));
    rows[rows.size() - 1025] = 9;
    CHECK(image_error(test::make_png(header, rows, palette)).ends_with("invalid scanline filter"));
}

TEST_CASE("an image past the limits, or data past its image, takes no memory") {
    const std::string overfull = test::make_png({4, 4}, std::string(1 << 24, '\0'));
    std::string bmp = *ls::io::read_file(test::fixture("ros/m.bmp"));
    bmp[19] = bmp[23] = 0x7F;
    std::string jpeg = *ls::io::read_file(test::fixture("ros/m.jpg"));
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x7F\x7F\x7F\x7F");
    CHECK(test::bytes_allocated_by([&] {
              CHECK(image_greys(overfull) == image_bytes(16));
              for (const std::string& huge : {bmp, jpeg})
                  CHECK(image_error(huge).find("past the limit") != std::string::npos);
          }) < 1'000'000);
}

TEST_CASE("dark and transparent pixels are the walls of an image grid") {
    const test::image_folder folder;
    const std::string rows = "\0\x7F\xFF\x80\xFF"
                             "\0\xFF\x80\xFF\x7F"s;
    const auto map =
        ls::io::read_image_grid(folder.write("a.png", test::make_png({2, 2, 8, 4}, rows)), ls::moves::king);
    REQUIRE(map);
    CHECK_FALSE(map->is_open({0, 0}));
    CHECK(map->is_open({1, 0}));
    CHECK(map->is_open({0, 1}));
    CHECK_FALSE(map->is_open({1, 1}));
    CHECK(map->moves() == ls::moves::king);
    CHECK(ls::io::read_image_grid(folder.path).error().cause == "cannot read it: it is a folder");
}
