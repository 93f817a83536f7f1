// Fuzzes the Tiled reader. It opens no file: the input is a map and then, after NUL bytes, the files it refers to.
#include <lodestar/io/tiled.hpp>
#include <lodestar/io/tiled/navmesh.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace {

namespace io = lodestar::io;

/// Stands in for a file that the input does not supply, so that a lone map gets past its references.
std::string stock_file(const std::filesystem::path& path) {
    if (path.extension() == ".tx" || path.extension() == ".tj") {
        return R"(<template><tileset firstgid="1" source="t.tsx"/><object name="a" gid="2"/></template>)";
    }
    return R"({"tilewidth":8,"tileheight":8,"tiles":[{"id":1,"type":"wall"}]})";
}

void require(bool holds) {
    if (!holds) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view rest(reinterpret_cast<const char*>(data), size);
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != std::string_view::npos; rest.remove_prefix(end + 1)) {
        end = rest.find('\0');
        parts.push_back(rest.substr(0, end));
    }
    const auto source = [&](const std::filesystem::path& path) -> io::result<std::string> {
        if (parts.size() == 1) return stock_file(path);
        // The length of its name picks the part, so a template can reach another one or itself.
        return std::string(parts[1 + path.filename().native().size() % (parts.size() - 1)]);
    };

    const auto map = io::parse_tiled(parts[0], "map", source);
    if (!map) {
        require(map.error().file == "map" && !map.error().cause.empty());
        return 0;
    }
    for (std::size_t i = 1; i < map->tilesets.size(); ++i) {
        require(map->tilesets[i - 1].first_gid <= map->tilesets[i].first_gid);
    }
    for (const io::tiled::layer& layer : map->layers) {
        for (const io::tiled::chunk& part : layer.chunks) {
            require(part.tiles.size() == static_cast<std::size_t>(part.width) * static_cast<std::size_t>(part.height));
        }
    }
    // A large level is legal but slow to build, which would starve the fuzzer.
    if (map->width > 64 || map->height > 64) return 0;
    // This makes the grid first, and then traces the shapes.
    const auto level = io::tiled_navmesh::from_map(*map, {.allow_open = true});
    require(level ? !level->mesh.error() : !level.error().cause.empty());
    return 0;
}
