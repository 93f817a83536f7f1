// Loading a large Tiled map, against the third-party parsers and decoders alone.
#include "table.hpp"

#include <lodestar/io/text.hpp>
#include <lodestar/io/tiled/reader.hpp>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <yaml-cpp/binary.h>
#include <zlib.h>
#include <zstd.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <random>

namespace bench {
namespace {

namespace io = lodestar::io;

struct tiled_sample {
    std::filesystem::path file;
    std::vector<unsigned char> packed;  ///< The layer under its base64, if it is compressed.
    std::size_t cells = 0;
};

std::string to_base64(const unsigned char* bytes, std::size_t size) {
    std::string code((size + 2) / 3 * 4, '=');
    for (std::size_t bit = 0; bit < size * 8; bit += 6) {
        const int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        code[bit / 6] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return code;
}

/// Writes one layer of tiles that come in short runs, as terrain does.
tiled_sample write_tiled(const std::string& form, std::size_t side) {
    std::mt19937 random{1};
    const std::string name = io::text::join("lodestar-bench-", std::random_device{}(), ".", form);
    tiled_sample made{std::filesystem::temp_directory_path() / name, {}, side * side};
    std::vector<std::uint32_t> tiles(made.cells);
    std::uint32_t current = 1;
    for (std::uint32_t& tile : tiles) {
        if (const auto draw = static_cast<std::uint32_t>(random()); draw % 8 == 0) current = draw / 8 % 200;
        tile = current;
    }
    const auto* const bytes = reinterpret_cast<const unsigned char*>(tiles.data());
    const std::size_t size = made.cells * 4;
    std::string data;
    if (form == "csv" || form == "json") {
        for (const std::uint32_t tile : tiles) data.append(std::to_string(tile)).push_back(',');
        data.pop_back();
    } else if (form == "base64") {
        data = to_base64(bytes, size);
    } else {
        made.packed.resize(size / 2);
        auto length = static_cast<uLongf>(made.packed.size());
        if (form == "zlib") {
            require(compress2(made.packed.data(), &length, bytes, static_cast<uLong>(size), 1) == Z_OK, "zlib");
        } else {
            length = static_cast<uLongf>(ZSTD_compress(made.packed.data(), length, bytes, size, 3));
        }
        made.packed.resize(length);
        data = to_base64(made.packed.data(), length);
    }
    std::ofstream out(made.file, std::ios::binary);
    if (form == "json") {
        out << R"({"orientation":"orthogonal","tilewidth":8,"tileheight":8,"width":)" << side << R"(,"height":)" << side
            << R"(,"layers":[{"type":"tilelayer","data":[)" << data << "]}]}";
    } else {
        out << "<map orientation='orthogonal' tilewidth='8' tileheight='8' width='" << side << "' height='" << side
            << "'><layer><data encoding='" << (form == "csv" ? "csv" : "base64") << "' compression='"
            << (made.packed.empty() ? "" : form) << "'>" << data << "</data></layer></map>";
    }
    return made;
}

/// Turns the text of a layer into numbers or bytes by the library calls that the reader makes, and checks nothing.
void decode_text(const std::string& form, const std::string& text, std::size_t cells) {
    if (form != "csv") return require(!YAML::DecodeBase64(text).empty(), "base64");
    std::vector<std::uint32_t> tiles(cells);
    const char* at = text.data();
    for (std::uint32_t& tile : tiles) at = std::from_chars(at, text.data() + text.size(), tile).ptr + 1;
    require(tiles.back() < 200, "from_chars");
}

/// Only what the libraries do. Without `decodes_text`, CSV and plain base64 yield no tiles.
void run_libraries(const std::string& form, const tiled_sample& sample, bool decodes_text) {
    if (form == "json") return require(nlohmann::json::parse(*io::read_file(sample.file)).is_object(), "nlohmann");
    pugi::xml_document xml;
    require(xml.load_file(sample.file.c_str()), "pugixml");
    if (decodes_text) decode_text(form, xml.child("map").child("layer").child_value("data"), sample.cells);
    if (sample.packed.empty()) return;
    auto size = static_cast<uLongf>(sample.cells * 4);
    const std::unique_ptr<unsigned char[]> out(new unsigned char[size]);
    const auto length = static_cast<uLong>(sample.packed.size());
    require(form == "zlib" ? uncompress(out.get(), &size, sample.packed.data(), length) == Z_OK
                           : ZSTD_decompress(out.get(), size, sample.packed.data(), length) == size,
            "decompression");
}

double time_read_tiled(const tiled_sample& sample) {
    return time_best([&] {
        const auto map = io::read_tiled(sample.file);
        require(map && map->layers.at(0).chunks.at(0).tiles.size() == sample.cells, "read_tiled");
    });
}

std::vector<double> measure_tiled(const std::string& form) {
    const tiled_sample full = write_tiled(form, 4096);
    const tiled_sample quarter = write_tiled(form, 2048);
    const double libraries = time_best([&] { run_libraries(form, full, true); });
    const double parsers = time_best([&] { run_libraries(form, full, false); });
    const double ours = time_read_tiled(full);
    const double growth = ours / time_read_tiled(quarter) / 4;
    std::filesystem::remove(full.file);
    std::filesystem::remove(quarter.file);
    return {libraries / 1000, ours / 1000, ours / libraries, ours / parsers, growth};
}

const bool tiled_added = add({"tiled-loading",
                              "a 4096 x 4096 Tiled map, in times the third-party parser and decoder alone",
                              {{"libraries ms", summary::none},
                               {"read_tiled ms", summary::none},
                               {"ratio", summary::largest, "2"},
                               {"ratio, text not decoded", summary::largest},
                               {"time a cell, over 2048 x 2048", summary::largest}},
                              [] {
                                  return std::vector<std::string>{"csv", "base64", "zlib", "zstd", "json"};
                              },
                              measure_tiled});

}  // namespace
}  // namespace bench
