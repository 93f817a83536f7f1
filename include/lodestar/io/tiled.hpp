// A Tiled file, TMX or JSON, as a world to search in one call.
#pragma once

#include <lodestar/io/tiled/level.hpp>
#include <lodestar/io/tiled/reader.hpp>

#include <filesystem>

namespace lodestar::io {

/// `read_tiled`, then `tiled_level::from_map`. A map that cannot be a level is refused before its tiles are decoded.
inline result<tiled_level> read_tiled_level(const std::filesystem::path& path, const level_options& options = {}) {
    const auto source = read_tiled(path, tiled_level::screen(options));
    if (!source) return source.error();
    return tiled_level::from_map(*source, options);
}

}  // namespace lodestar::io
