// The map and the cells that a search explored, at one pixel a cell.
#pragma once

#include "terrain.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace playground {

using pixel = std::uint32_t;  // as ImageData has it: red in the low byte

constexpr pixel rgb(std::uint32_t hex) { return 0xFF000000 | (hex & 0xFF) << 16 | (hex & 0xFF00) | hex >> 16; }

/// Returns `a` moved `share` 256ths of the way to `b`.
constexpr pixel mix(pixel a, pixel b, std::uint32_t share) {
    const auto part = [&](pixel mask) { return ((a & mask) * (256 - share) + (b & mask) * share) >> 8 & mask; };
    return 0xFF000000 | part(0xFF00FF) | part(0xFF00);
}

class picture {
public:
    explicit picture(const ls::grid& map) : width_(static_cast<std::size_t>(map.width())), ground_(map.node_count()) {
        for (int y = 0; y < map.height(); ++y) {
            for (int x = 0; x < map.width(); ++x) recolour(map, {x, y});
        }
    }

    void recolour(const ls::grid& map, ls::cell c) {
        const double cost = map.cost(c);
        ground_[index(c)] = !map.is_open(c) ? wall : cost == water_cost ? water : cost == mud_cost ? mud : plain;
    }

    /// Returns the pixels of the map with the first `shown` of the explored cells. They last until the next call.
    const pixel* render(const std::vector<ls::cell>& explored, std::size_t shown) {
        pixels_ = ground_;
        const std::size_t total = explored.size();
        const std::size_t newest = shown < total ? static_cast<std::size_t>(2 * std::sqrt(shown)) : 0;
        for (std::size_t i = 0; i < std::min(shown, total); ++i) {
            const std::size_t at = index(explored[i]);
            const pixel tint = mix(early, late, static_cast<std::uint32_t>(i * 256 / total));
            const std::uint32_t share = ground_[at] == plain ? 130 : 40;  // terrain stays recognisable
            pixels_[at] = i + newest >= shown ? front : mix(ground_[at], tint, share);
        }
        return pixels_.data();
    }

private:
    static constexpr pixel plain = rgb(0xF5F3EC), mud = rgb(0xC08F52), water = rgb(0x3D8FD6), wall = rgb(0x273349);
    static constexpr pixel early = rgb(0x6FDCC0), late = rgb(0xA594F9), front = rgb(0xFFC53D);

    std::size_t index(ls::cell c) const {
        return static_cast<std::size_t>(c.y) * width_ + static_cast<std::size_t>(c.x);
    }

    std::size_t width_;
    std::vector<pixel> ground_;
    std::vector<pixel> pixels_;
};

}  // namespace playground
