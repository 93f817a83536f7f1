// Meters what the Tiled reader copies from one place to many.
#pragma once

#include <lodestar/io/tiled/detail/document.hpp>
#include <lodestar/io/tiled/limits.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::io::tiled::detail {

/// Stops a short file from growing into a huge model by naming one large thing many times.
class copy_budget {
public:
    explicit copy_budget(std::size_t map_size)
        : left_(max_copied_size + std::uint64_t{max_copies_per_byte} * map_size) {}

    void spend(const node& where, std::size_t bytes) {
        if (bytes > left_) where.fail("its templates, groups or tilesets repeat too much data");
        left_ -= bytes;
    }

private:
    std::uint64_t left_;
};

/// Roughly the bytes that a copy takes.
inline std::size_t weight(const properties& values) {
    std::size_t bytes = 0;
    for (const auto& [name, value] : values) bytes += 128 + name.size() + value.size();
    return bytes;
}

inline std::size_t weight(const object& item) {
    return item.name.size() + item.type.size() + item.points.size() * sizeof(point) + weight(item.properties);
}

inline std::size_t weight(const tileset& set) {
    std::size_t bytes = set.name.size() + set.object_alignment.size();
    for (const auto& [id, each] : set.tiles) {
        bytes += 64 + sizeof(tile) + each.type.size() + weight(each.properties);
        for (const object& item : each.collision) bytes += sizeof(object) + weight(item);
    }
    return bytes;
}

}  // namespace lodestar::io::tiled::detail
