// A Tiled map as a navigation mesh in pixels, whose walls are the shapes that were drawn and not whole tiles.
#pragma once

#include <lodestar/io/tiled/reader.hpp>
#include <lodestar/io/tiled/regions.hpp>
#include <lodestar/navmesh.hpp>

#include <filesystem>
#include <utility>

namespace lodestar::io {

struct tiled_navmesh {
    /// Its costs are pixels times the cost of the ground. Each cost other than 1 has a kind, from 1 up.
    navmesh mesh;

    /// The same map as a grid, which has the named objects and the reasons for walls.
    tiled_level level;

    /// Fails as `tiled_level::from_map` and `tiled::regions_of` do. `overhang` and `moves` affect only the grid.
    static result<tiled_navmesh> from_map(const tiled::map& source, const level_options& options = {}) {
        namespace inner = lodestar::detail;
        auto cells = tiled_level::from_map(source, options);
        if (!cells) return cells.error();
        const auto traced = tiled::regions_of(source, *cells, options);
        if (!traced) return traced.error();

        // Walls are overlaid as one more kind of ground, which is then left out.
        auto plan = inner::exact::blueprint_of_outlines(traced->regions, {.weld = 0});
        if (plan.fault) return error{source.file, 0, plan.fault.message()};
        for (auto& each : plan.areas) each.cost = inner::entry_ticks(traced->costs[each.kind.value()]);
        std::erase_if(plan.boundaries, [&](const inner::exact::boundary& each) {
            return each.area != inner::exact::boundary::no_area && plan.areas[each.area].cost == 0;
        });
        for (auto& each : plan.areas) each.cost = each.cost == 0 ? ticks_per_step : each.cost;
        navmesh built = inner::mesh_access::build(std::move(plan));
        if (built.error()) return error{source.file, 0, built.error().message()};
        return tiled_navmesh{std::move(built), *std::move(cells)};
    }
};

/// `read_tiled`, then `tiled_navmesh::from_map`.
inline result<tiled_navmesh> read_tiled_navmesh(const std::filesystem::path& path, const level_options& options = {}) {
    const auto source = read_tiled(path, tiled_level::screen(options));
    if (!source) return source.error();
    return tiled_navmesh::from_map(*source, options);
}

}  // namespace lodestar::io
