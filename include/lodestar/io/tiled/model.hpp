// A Tiled map as plain data, the same whether it was read from TMX or from JSON.
#pragma once

#include <lodestar/core/coordinates.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lodestar::io::tiled {

/// Values as text: `true`, `2.5`. Members of class properties are named `outer.inner`; list properties are left out.
using properties = std::map<std::string, std::string, std::less<>>;

/// A tile's number in a map, with its four flag bits.
struct gid {
    std::uint32_t raw = 0;

    /// 0 is no tile.
    constexpr std::uint32_t id() const { return raw & 0x0FFFFFFF; }
    constexpr bool flipped_horizontally() const { return (raw & 0x80000000) != 0; }
    constexpr bool flipped_vertically() const { return (raw & 0x40000000) != 0; }
    constexpr bool flipped_diagonally() const { return (raw & 0x20000000) != 0; }
};

enum class shape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

/// With its template, if it has one, already applied.
struct object {
    std::string name;
    std::string type;  ///< Its class: its own, else its template's, else its tile's.
    tiled::shape shape = tiled::shape::rectangle;
    point position;  ///< The anchor, in the file's own units and without its layer's offset.
    point size;
    double rotation = 0;        ///< Degrees clockwise about the anchor.
    std::vector<point> points;  ///< Of a polygon or polyline, from the anchor.
    gid tile;                   ///< In the map's numbering, even if it came from a template.
    tiled::properties properties;
};

struct tile {
    std::string type;  ///< Its class.
    tiled::properties properties;
    std::vector<object> collision;  ///< In pixels from the top left of the tile's image.
    point image_size;               ///< Zero unless the tile has an image of its own.
};

struct tileset {
    std::string name;
    std::uint32_t first_gid = 1;
    point tile_size;
    point tile_offset;
    std::string object_alignment;         ///< Such as `bottomleft`; empty if unspecified.
    std::map<std::uint32_t, tile> tiles;  ///< By local id; only those that the file describes.
    bool drawn_at_grid_size = false;      ///< In tile layers its tiles are scaled to the map's tile size.
    bool keeps_aspect = false;            ///< A scaled tile keeps its proportions, and is centred.
    point isometric_grid{};               ///< Unless it is zero, collision shapes run along the axes of this diamond.
};

/// A rectangle of tiles, row by row.
struct chunk {
    cell origin;
    int width = 0;
    int height = 0;
    std::vector<gid> tiles;
};

enum class layer_kind : std::uint8_t { tiles, objects, image };

/// Groups are flattened: they pass their offset, visibility and properties down, and add to `path` and `group_types`.
struct layer {
    layer_kind kind = layer_kind::tiles;
    std::string name;
    std::string path;  ///< The names of its groups and its own, joined by `/`.
    std::string type;  ///< Its class.
    bool visible = true;
    point offset;  ///< In screen pixels.
    tiled::properties properties;
    std::vector<chunk> chunks;  ///< One, on a map that is not infinite.
    std::vector<object> objects;
    std::vector<std::string> group_types;  ///< The classes of its groups that have one, outermost first.
};

struct map {
    std::string file;         ///< For errors.
    std::string orientation;  ///< As written: `orthogonal`, `isometric`, `staggered`, `hexagonal`, `oblique`, ...
    int width = 0;            ///< As declared; an infinite map's chunks may lie anywhere.
    int height = 0;
    int tile_width = 0;
    int tile_height = 0;
    int hex_side_length = 0;
    bool stagger_x = false;
    bool stagger_even = false;
    bool infinite = false;
    tiled::properties properties;
    std::vector<tileset> tilesets;  ///< By rising `first_gid`.
    std::vector<layer> layers;      ///< In file order, bottom first.

    /// Null for no tile, or one below every tileset.
    const tileset* tileset_of(gid number) const {
        const tileset* found = nullptr;
        for (const tileset& set : tilesets) found = number.id() != 0 && set.first_gid <= number.id() ? &set : found;
        return found;
    }

    /// Null unless its tileset describes it.
    const tile* tile_of(gid number) const {
        const tileset* const set = tileset_of(number);
        if (set == nullptr) return nullptr;
        const auto found = set->tiles.find(number.id() - set->first_gid);
        return found == set->tiles.end() ? nullptr : &found->second;
    }

    /// The cells that hold a tile, summed over all tile layers.
    std::size_t tile_count() const {
        std::size_t count = 0;
        for (const layer& each : layers) {
            for (const chunk& part : each.chunks) {
                for (const gid number : part.tiles) count += number.id() != 0;
            }
        }
        return count;
    }
};

}  // namespace lodestar::io::tiled
