// The Tiled reader against published maps and the figures that a separate decoder gave for them.
#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/tiled/reader.hpp>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

using tiled_row = std::vector<std::string>;

std::vector<tiled_row> tiled_table(const std::filesystem::path& file) {
    std::ifstream in(file);
    std::vector<tiled_row> rows;
    std::string line;
    for (std::getline(in, line); std::getline(in, line);) {
        std::istringstream fields(line);
        rows.emplace_back();
        for (std::string field; std::getline(fields, field, '\t');) rows.back().push_back(field);
    }
    return rows;
}

/// A layer as expected.tsv gives it.
tiled_row tiled_figures(const std::string& file, const std::string& orientation,
                        const lodestar::io::tiled::layer& layer) {
    const int none = layer.chunks.empty() ? 0 : INT_MAX;
    lodestar::cell low{none, none};
    lodestar::cell high{-none, -none};
    std::int64_t filled = 0;
    std::int64_t sum = 0;
    for (const auto& part : layer.chunks) {
        low = {(std::min)(low.x, part.origin.x), (std::min)(low.y, part.origin.y)};
        high = {(std::max)(high.x, part.origin.x + part.width), (std::max)(high.y, part.origin.y + part.height)};
        for (const auto number : part.tiles) {
            filled += number.id() != 0;
            sum += number.id();
        }
    }
    tiled_row row{file, orientation, layer.path};
    for (const int value : {low.x, low.y, high.x - low.x, high.y - low.y}) row.push_back(std::to_string(value));
    row.insert(row.end(), {std::to_string(filled), std::to_string(sum)});
    return row;
}

}  // namespace

TEST_CASE("published Tiled maps match their tables", "[io][tiled][data]") {
    const auto folder = test::find_data("tiled");
    if (!folder) return;
    std::map<std::string, std::vector<tiled_row>> expected;
    for (const tiled_row& row : tiled_table(*folder / "expected.tsv")) expected[row[0]].push_back(row);

    const auto maps = tiled_table(*folder / "maps.tsv");
    std::size_t compared = 0;
    for (const tiled_row& row : maps) {
        const auto read = lodestar::io::read_tiled(*folder / row[0]);
        INFO(row[0] << ' ' << read.error().message());
        CHECK(read);
        if (!read) continue;
        std::vector<tiled_row> layers;
        for (const auto& layer : read->layers) {
            if (layer.kind != lodestar::io::tiled::layer_kind::tiles) continue;
            layers.push_back(tiled_figures(row[0], read->orientation, layer));
        }
        CHECK(read->orientation == row[1]);
        CHECK(std::to_string(read->width) == row[2]);
        CHECK(std::to_string(read->height) == row[3]);
        CHECK(std::to_string(layers.size()) == row[4]);
        CHECK(layers == expected[row[0]]);
        compared += layers.size();
    }
    CHECK(maps.size() == 76);
    CHECK(compared == 101);
}

TEST_CASE("published broken Tiled maps are refused with the cause", "[io][tiled][data]") {
    const auto folder = test::find_data("tiled");
    if (!folder) return;
    const std::map<std::string, std::string> causes{
        {"the external tileset it names does not exist", "does not exist"},
        {"a layer has the made-up type \"faketype\"", "unknown type 'faketype'"},
        {"the external tileset is neither JSON nor XML", "neither XML nor a JSON"}};
    const auto rows = tiled_table(*folder / "invalid.tsv");
    CHECK(rows.size() == causes.size());
    for (const tiled_row& row : rows) {
        const auto read = lodestar::io::read_tiled(*folder / row[0]);
        INFO(read.error().message());
        REQUIRE_FALSE(read);
        CHECK(read.error().file == lodestar::io::display_name(*folder / row[0]));
        CHECK(read.error().cause.find(causes.at(row[1])) != std::string::npos);
    }
}
