// The loaders of baked maps and of meshes, with the size and checksum made right so that mutations get past them.
#include <lodestar/index/baked.hpp>
#include <lodestar/navmesh.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ls = lodestar;

namespace {

template <class Map>
void load_and_search(const std::vector<std::byte>& bytes) {
    const auto baked = ls::baked<Map>::load(bytes);
    const auto count = static_cast<ls::node_id>(baked.map().node_count());
    if (baked.error() || count == 0) return;
    ls::pathfinder finder{baked};
    std::vector<ls::node_t<Map>> ends;
    for (const ls::node_id index : {0U, 1 % count, 3 % count, count / 2, count - 1})
        ends.push_back(ls::detail::node_at(baked.map(), index));
    for (const auto from : ends) {
        for (const auto to : ends) static_cast<void>(finder.find(from, to));
    }
    static_cast<void>(finder.distances(ends, ends));
}

template <class Mesh>
void search_mesh(const Mesh& loaded) {
    if (loaded.error()) return;
    std::vector<ls::mesh_point> corners;
    static_cast<const ls::navmesh&>(loaded).each_triangle(
        [&](const auto& triangle, ls::terrain_kind /*kind*/) { corners.push_back(triangle[corners.size() % 3]); });
    ls::pathfinder finder{loaded};
    for (std::size_t i = 0; i < corners.size(); i += 1 + corners.size() / 4) {
        for (const double radius : {0.0, 0.25})
            static_cast<void>(finder.find(corners[i], corners[corners.size() - 1 - i], {.radius = radius}));
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<std::byte> bytes(size);
    ls::detail::copy_little_endian<std::uint8_t>(bytes.data(), data, size);
    if (size >= 32) {
        std::uint64_t number = size;
        ls::detail::copy_little_endian<std::uint64_t>(&bytes[16], &number, 1);
        number = ls::detail::checksum(bytes.data(), size - 8);
        ls::detail::copy_little_endian<std::uint64_t>(&bytes[size - 8], &number, 1);
    }
    load_and_search<ls::grid>(bytes);
    load_and_search<ls::hex_grid>(bytes);
    load_and_search<ls::voxel_grid>(bytes);
    load_and_search<ls::adjacency_graph<std::int64_t>>(bytes);
    load_and_search<ls::adjacency_graph<double>>(bytes);
    const auto mesh = ls::navmesh::load(bytes);
    search_mesh(mesh);
    search_mesh(ls::bake(mesh));
    search_mesh(ls::baked<ls::navmesh>::load(bytes));
    return 0;
}
