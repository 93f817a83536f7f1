// What the Tiled reader refuses to exceed, so that a broken or hostile file fails quickly and in little memory.
#pragma once

#include <cstddef>

namespace lodestar::io::tiled {

/// Cells of a map, and stored cells summed over its layers: sixteen layers of 4096 x 4096.
inline constexpr std::size_t max_tiles = std::size_t{1} << 28;

/// Compressed data beyond this many cells (128 MiB) is proved sound before any memory is set aside for it.
inline constexpr std::size_t max_unproved_tiles = std::size_t{1} << 25;

/// Any width or height, and the distance of a chunk from the origin.
inline constexpr int max_extent = 1 << 28;

/// Groups within groups, class properties within class properties, and templates based on templates.
inline constexpr int max_nesting = 64;

inline constexpr std::size_t max_tilesets = 4096;

/// Bytes of an external tileset or template.
inline constexpr std::size_t max_referenced_size = std::size_t{32} << 20;

/// Bytes that templates, groups and repeated tilesets may copy: this many, and `max_copies_per_byte` for each byte
/// of the map.
inline constexpr std::size_t max_copied_size = std::size_t{64} << 20;
inline constexpr std::size_t max_copies_per_byte = 16;

}  // namespace lodestar::io::tiled
