// A Tiled map as text, so that two readings can be compared.
#pragma once

#include <lodestar/io/tiled/model.hpp>

#include <cstddef>
#include <cstdint>
#include <locale>
#include <map>
#include <sstream>
#include <string>
#include <utility>

namespace test {

/// Everything but the file's name and how tiles are split into chunks, which Tiled changes on saving.
inline std::string tiled_dump(const lodestar::io::tiled::map& map) {
    namespace tiled = lodestar::io::tiled;
    std::ostringstream out;
    out.imbue(std::locale::classic());
    const auto line = [&](const auto&... parts) { ((out << parts << ' '), ...) << '\n'; };
    const auto properties = [&](const tiled::properties& values) {
        for (const auto& [name, value] : values) line("property", name, value);
    };
    const auto object = [&](const tiled::object& item) {
        line("object", item.name, item.type, static_cast<int>(item.shape), item.position.x, item.position.y,
             item.size.x, item.size.y, item.rotation, item.tile.raw);
        for (const auto corner : item.points) line("point", corner.x, corner.y);
        properties(item.properties);
    };
    line(map.orientation, map.width, map.height, map.tile_width, map.tile_height, map.hex_side_length, map.stagger_x,
         map.stagger_even, map.infinite);
    properties(map.properties);
    for (const tiled::tileset& set : map.tilesets) {
        line("tileset", set.name, set.first_gid, set.tile_size.x, set.tile_size.y, set.tile_offset.x, set.tile_offset.y,
             set.object_alignment);
        for (const auto& [id, tile] : set.tiles) {
            line("tile", id, tile.type, tile.image_size.x, tile.image_size.y);
            properties(tile.properties);
            for (const tiled::object& item : tile.collision) object(item);
        }
    }
    for (const tiled::layer& layer : map.layers) {
        line("layer", static_cast<int>(layer.kind), layer.name, layer.path, layer.type, layer.visible, layer.offset.x,
             layer.offset.y);
        properties(layer.properties);
        std::map<std::pair<int, int>, std::uint32_t> cells;
        for (const tiled::chunk& part : layer.chunks) {
            for (std::size_t i = 0; i < part.tiles.size(); ++i) {
                const int at = static_cast<int>(i);
                if (part.tiles[i].raw == 0) continue;
                cells[{part.origin.x + at % part.width, part.origin.y + at / part.width}] = part.tiles[i].raw;
            }
        }
        for (const auto& [at, raw] : cells) line("cell", at.first, at.second, raw);
        for (const tiled::object& item : layer.objects) object(item);
    }
    return out.str();
}

}  // namespace test
