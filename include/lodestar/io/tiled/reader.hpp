// Reads a Tiled map, TMX or JSON, with its tilesets and templates, into `tiled::map`.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <functional>
#include <string_view>

namespace lodestar::io {
namespace tiled {

/// The most cells of a map, and the most stored cells summed over its layers: sixteen layers of 4096 x 4096.
inline constexpr std::size_t max_tiles = std::size_t{1} << 28;

/// The limit on any width or height, and on the distance of a chunk from the origin.
inline constexpr int max_extent = 1 << 28;

/// The limit on groups within groups, class properties within class properties, and templates based on templates.
inline constexpr int max_nesting = 64;

/// The most tilesets in a map, and the most bytes in an external tileset or template.
inline constexpr std::size_t max_tilesets = 4096;
inline constexpr std::size_t max_referenced_size = std::size_t{32} << 20;

/// Gives the bytes of a tileset or template. Supply one to read from an archive, or to confine an untrusted map.
using file_source = std::function<result<std::string>(const std::filesystem::path&)>;

/// The default `file_source`. It opens only regular files, since a pipe or device might never end.
result<std::string> read_referenced_file(const std::filesystem::path& path);

/// Sees a map before its chunks hold any tiles, which is where its memory goes, and may refuse it.
using screen = std::function<std::optional<error>(const map&)>;

}  // namespace tiled

/// Reads a map from TMX or JSON text. `path` names it in errors, and its references are relative to it.
result<tiled::map> parse_tiled(std::string_view content, const std::filesystem::path& path = {},
                               const tiled::file_source& source = tiled::read_referenced_file);

/// Reads a map file. Its content tells TMX from JSON, whatever its extension.
result<tiled::map> read_tiled(const std::filesystem::path& path, const tiled::screen& objection = {});

}  // namespace lodestar::io
