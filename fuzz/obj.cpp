// Fuzzes the OBJ reader in memory, and passes what it reads through Recast on a small budget of voxels.
#include <lodestar/io/obj.hpp>
#include <lodestar/recast/surface.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>

namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void require_triangles(std::span<const lodestar::mesh_point> vertices, std::span<const int> corners) {
    require(!corners.empty() && corners.size() % 3 == 0);
    for (const int corner : corners) {
        require(corner >= 0 && static_cast<std::size_t>(corner) < vertices.size());
        require(!lodestar::detail::position_error(vertices[static_cast<std::size_t>(corner)], lodestar::plane::xz));
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto model = lodestar::io::parse_obj({reinterpret_cast<const char*>(data), size});
    if (!model) return require(!model.error().cause.empty()), 0;
    require_triangles(model->vertices, model->corners);
    const auto ground = lodestar::recast::walkable_surface(
        model->vertices, model->corners, {.two_sided = true, .cell_size = 0.5, .max_columns = 10'000});
    if (!ground.error) require_triangles(ground.vertices, ground.corners);
    return 0;
}
