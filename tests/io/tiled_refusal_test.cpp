// The Tiled reader on broken and hostile maps.
#include "support/allocations.hpp"
#include "support/data.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

#include <lodestar/io/tiled.hpp>

#include <zstd.h>

#include <map>
#include <string>
#include <vector>

namespace {

std::string refusal_map(const std::string& body, const std::string& side = "2") {
    return R"(<map orientation="orthogonal" tilewidth="8" tileheight="8" width=")" + side + R"(" height=")" + side +
           "\">\n" + body + "</map>";
}

std::string refusal_json(const std::string& layers) {
    return R"({"orientation":"orthogonal","tilewidth":8,"tileheight":8,"width":2,"height":2,"layers":[)" + layers +
           "]}";
}

std::string refusal_layer(const std::string& encoding, const std::string& compression, const std::string& data) {
    return R"(<layer name="a"><data encoding=")" + encoding + R"(" compression=")" + compression + "\">" + data +
           "</data></layer>";
}

std::string refusal_repeat(const std::string& part, int times) {
    std::string out;
    for (int i = 0; i < times; ++i) out += part;
    return out;
}

/// `size` zero bytes, compressed, less the last `cut` bytes, as base64.
std::string refusal_zeros(const std::string& compression, std::size_t size, std::size_t cut = 0) {
    const std::vector<unsigned char> zeros(size);
    std::vector<unsigned char> packed(size / 100 + 100);
    auto length = static_cast<uLongf>(packed.size());
    if (compression == "zlib") {
        REQUIRE(compress(packed.data(), &length, zeros.data(), static_cast<uLong>(size)) == Z_OK);
    } else {
        length = static_cast<uLongf>(ZSTD_compress(packed.data(), packed.size(), zeros.data(), size, 1));
    }
    std::string code;
    for (std::size_t bit = 0; bit < (length - cut) * 8; bit += 6) {
        const int pair = packed[bit / 8] << 8 | packed[bit / 8 + 1];
        code += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return code;
}

void check_tiled_refusal(const std::string& content, const std::string& cause,
                         const std::map<std::string, std::string>& files = {}) {
    const auto read = ls::io::parse_tiled(content, "m", [&](const std::filesystem::path& path) {
        return ls::io::result<std::string>(files.at(path.string()));
    });
    INFO(read.error().message() << "\nshould say: " << cause);
    CHECK(read.error().file == "m");
    CHECK(read.error().message().find(cause) != std::string::npos);
}

}  // namespace

TEST_CASE("a Tiled map cut short anywhere is refused") {
    for (const char* name : {"tiled/reader/encodings.tmx", "tiled/reader/old.json"}) {
        const std::string whole = *ls::io::read_file(test::fixture(name));
        for (std::size_t size = 0; size < ls::io::text::trim(whole).size(); ++size) {
            REQUIRE_FALSE(ls::io::parse_tiled(whole.substr(0, size), test::fixture(name)));
        }
        check_tiled_refusal(whole.substr(0, whole.size() / 2), "truncated");
    }
}

TEST_CASE("a large Tiled map reads whole, and is refused if cut short") {
    const std::string whole = refusal_map(refusal_layer("csv", "", refusal_repeat("7,", 1 << 20)), "1024");
    const auto read = ls::io::parse_tiled(whole + "<!-- end -->");
    REQUIRE(read);
    CHECK(read->tile_count() == 1 << 20);
    check_tiled_refusal(whole.substr(0, whole.size() - 6), "m:2: the file is truncated");
    check_tiled_refusal("{\"data\":[" + refusal_repeat("7,", 1 << 20), "the file is truncated");
}

TEST_CASE("a malformed Tiled map is refused with its line and cause") {
    check_tiled_refusal("", "empty");
    check_tiled_refusal("\xFF\xFE<", "UTF-16");
    check_tiled_refusal("<tileset/>", "not a Tiled map");
    check_tiled_refusal("{}", "not a Tiled map");
    check_tiled_refusal("{\n\n\"a\" 1}", "m:3: invalid JSON");
    check_tiled_refusal(refusal_map("", "-1"), "m:1: 'width' is negative");
    check_tiled_refusal(refusal_map("\r\n<objectgroup offsetx='1,5'/>"), "m:3: 'offsetx' is '1,5'");
    check_tiled_refusal(refusal_map("<layer/>"), "has no data");
    check_tiled_refusal(refusal_map("<tileset firstgid='0'/>"), "firstgid");
    check_tiled_refusal(refusal_json(R"({"type":"tilelayer","data":[1,2,3]})"), "only 3 of the declared 2 x 2");
    check_tiled_refusal(refusal_json(R"({"type":"tilelayer","data":[1,2,-3,4]})"), "only tile numbers");
    for (const char* csv : {"1,,2,3", "1 2,3,4", "1,2,3,4294967296", "1,2,x,4"}) {
        check_tiled_refusal(refusal_map(refusal_layer("csv", "", csv)), "m:2: layer 'a': CSV value");
    }
    check_tiled_refusal(refusal_map(refusal_layer("csv", "", "1,2,3,4,5")), "past the declared");
    check_tiled_refusal(refusal_map(refusal_layer("base64", "", "AA*A")), "'*' is not base64");
    check_tiled_refusal(refusal_map(refusal_layer("base64", "lzma", "AAAA")), "unknown compression 'lzma'");
    check_tiled_refusal(refusal_map(refusal_layer("hex", "", "00")), "unknown encoding 'hex'");
}

TEST_CASE("a Tiled map's declared size is not trusted") {
    check_tiled_refusal(refusal_map("", "99999999999"), "too large");
    check_tiled_refusal(refusal_map("", "100000"), "too large");
    check_tiled_refusal(refusal_map(refusal_repeat(refusal_layer("csv", "", "1"), 2), "16384"), "too large");
    check_tiled_refusal(refusal_map(refusal_layer("csv", "", "1"), "16384"), "only 1 of");
    check_tiled_refusal(refusal_map(refusal_layer("base64", "", "AAAAAA=="), "16384"), "only 1 of");
    check_tiled_refusal(refusal_map("<layer><data><chunk x='2147483647'/></data></layer>"), "from the origin");
    for (const char* compression : {"zlib", "zstd"}) {
        const auto map = [&](const char* side, std::size_t size, std::size_t cut) {
            return refusal_map(refusal_layer("base64", compression, refusal_zeros(compression, size, cut)), side);
        };
        CHECK(ls::io::parse_tiled(map("2", 16, 0)));
        check_tiled_refusal(map("2", 17, 0), "inflates past");
        check_tiled_refusal(map("2", 1 << 20, 0), "inflates past");
        check_tiled_refusal(map("2", 16, 2), "truncated");
        check_tiled_refusal(map("16384", 1 << 20, 0), "only 262144 of");
        check_tiled_refusal(map("16384", 1 << 20, 2), "truncated");
    }
}

TEST_CASE("deep nesting in a Tiled map is refused") {
    check_tiled_refusal(refusal_map(refusal_repeat("<group>", 50000) + refusal_repeat("</group>", 50000)), "deeply");
    check_tiled_refusal(refusal_map(refusal_repeat("<properties><property type='class'>", 50000) +
                                    refusal_repeat("</property></properties>", 50000)),
                        "deeply");
    check_tiled_refusal(refusal_json(refusal_repeat("[", 50000)), "deeply");
}

TEST_CASE("bad references in a Tiled map are refused") {
    const auto cause = [](const std::string& source) {
        const std::string map = refusal_map("<tileset source='" + source + "'/>");
        return ls::io::parse_tiled(map, test::fixture("tiled/reader/m")).error().cause;
    };
    CHECK(cause("absent.tsx").ends_with("absent.tsx: cannot read it: it does not exist"));
    CHECK(cause("parts").ends_with("parts: cannot read it: it is a folder"));
    CHECK(cause("parts/crate.tx").ends_with("crate.tx:2: it is not a Tiled tileset but a 'template'"));

    const std::string use = "<object template='a'/>";
    const std::string map = refusal_map("<objectgroup>" + use + "</objectgroup>");
    check_tiled_refusal(map, "a includes itself", {{"a", "<template><object template='./a'/></template>"}});
    check_tiled_refusal(map, "a includes itself",
                        {{"a", R"({"object":{"template":"b"}})"}, {"b", "<template>" + use + "</template>"}});
    check_tiled_refusal(map, "names no tileset", {{"a", "<template><object gid='1'/></template>"}});
    check_tiled_refusal(refusal_map("<objectgroup>" + refusal_repeat(use, 1000) + "</objectgroup>"), "repeat too much",
                        {{"a", "<template><object name='" + std::string(1 << 20, 'x') + "'/></template>"}});
}

TEST_CASE("a sound Tiled map that cannot be a level is refused before its tiles take memory") {
    const test::image_folder folder;
    const auto require_cheap_refusal = [&](const std::string& content, const ls::io::level_options& options,
                                           const std::string& cause) {
        const std::filesystem::path file = folder.write("large.tmx", content);
        std::string message;
        const std::size_t spent =
            test::bytes_allocated_by([&] { message = ls::io::read_tiled_level(file, options).error().message(); });
        INFO(message);
        CHECK(message.find(cause) != std::string::npos);
        CHECK(spent < 1'000'000);
    };
    const auto layer = [](std::size_t side) {
        return refusal_layer("base64", "zstd", refusal_zeros("zstd", side * side * 4));
    };
    require_cheap_refusal(refusal_map(refusal_repeat(layer(4097), 15), "4097"), {}, "must span");
    std::string sound = refusal_map(refusal_repeat(layer(1024), 4), "1024");
    require_cheap_refusal(sound, {.wall_layers = {"moat"}}, "no layer is named");
    CHECK(ls::io::read_tiled_level(folder.write("large.tmx", sound), {.allow_open = true}));
    require_cheap_refusal(sound.replace(sound.find("orthogonal"), 10, "oblique"), {}, "cannot be searched");
}
