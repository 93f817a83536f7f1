#include "bake.hpp"

#include "load.hpp"
#include "progress.hpp"
#include "save.hpp"

#include <cstdio>

namespace cli {
namespace {

template <class World>
exit_code bake_to(const std::string& output, const World& world) {
    progress_bar bar{"baking"};
    const auto baked = ls::bake(world, {.progress = [&](double done) { return bar.show(done), true; }});
    bar.clear();
    if (baked.error()) return refuse(baked.error().message());
    const auto bytes = baked.save();
    if (const std::string failure = save(output, bytes.data(), bytes.size()); !failure.empty()) return refuse(failure);
    std::printf("%s: %zu bytes\n", output.c_str(), bytes.size());
    return exit_code::ok;
}

}  // namespace

exit_code run_bake(const bake_options& options) {
    if (std::error_code ignored; std::filesystem::equivalent(options.map.file, options.output, ignored)) {
        return refuse("-o: that is the map itself, which would be lost");
    }
    const auto map = load(options.map);
    if (!map) return refuse(map.error().message());
    if (map->baked.index() != 0) return refuse(options.map.file + ": it is baked already");
    if (map->water) return refuse(options.map.file + ": a map with water is two worlds, and cannot be baked as one");
    if (map->roads) return bake_to(options.output, *map->roads);
    return map->hexes() != nullptr ? bake_to(options.output, *map->hexes()) : bake_to(options.output, *map->cells());
}

}  // namespace cli
