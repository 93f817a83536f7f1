// Reads the geometry of a Wavefront OBJ file, with tinyobjloader. Link `lodestar::io`.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/navmesh/mesh_point.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace lodestar::io {

/// The most corners that one face may have. Splitting a face takes time that grows faster than its size.
inline constexpr std::size_t max_obj_face_corners = 1024;

/// The triangles of all of a file's objects and groups.
struct obj_model {
    std::vector<mesh_point> vertices;
    std::vector<int> corners;  ///< Three for each triangle, counted from 0. Larger faces are split.
};

/// Parses the text of an OBJ file, and opens no other file; `name` stands for it in errors.
result<obj_model> parse_obj(std::string_view content, std::string_view name = "<obj>");

/// Reads an OBJ file. Its materials are not read.
result<obj_model> read_obj(const std::filesystem::path& path);

}  // namespace lodestar::io
