// For each straight direction, a bit at every cell where a straight run must stop: a wall, or just past a corner.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/grid/moves.hpp>

namespace lodestar::detail {

/// Each plane is turned so that its direction runs up the bits; one load then scans 56 cells, whichever way.
/// After Harabor and Grastien, "Improving Jump Point Search" (2014).
class stop_planes {
public:
    /// Cells that one `ahead` covers.
    static constexpr int reach = 56;

    /// Where a plane keeps a cell: `origin + x * per_x + y * per_y`.
    struct layout {
        std::int32_t origin = 0;
        std::int32_t per_x = 0;
        std::int32_t per_y = 0;

        std::int32_t stride(cell step) const { return step.x * per_x + step.y * per_y; }
        std::int32_t bit(cell at) const { return origin + stride(at); }
    };

    stop_planes() = default;

    /// The planes of an empty map: each line ends in one stop for the edge.
    stop_planes(int width, int height) {
        const int across = width + 1;
        const int down = height + 1;
        const int south = across * height;
        const int west = south + down * width;
        const int north = west + across * height;
        layouts_ = {{{0, 1, across}, {south, down, 1}, {west + width - 1, -1, across}, {north + height - 1, down, -1}}};
        bytes_.assign(static_cast<std::size_t>(north + down * width) / 8 + 16, 0);
        for (int y = 0; y < height; ++y) {
            write(layouts_[0].bit({width, y}), true);
            write(layouts_[2].bit({-1, y}), true);
        }
        for (int x = 0; x < width; ++x) {
            write(layouts_[1].bit({x, height}), true);
            write(layouts_[3].bit({x, -1}), true);
        }
    }

    /// The plane of one of the even `directions`.
    const layout& plane(unsigned direction) const { return layouts_[direction / 2]; }

    /// The stops of the `reach` cells after `bit`, nearest lowest.
    LODESTAR_INLINE std::uint64_t ahead(std::int32_t bit) const {
        const auto first = static_cast<std::uint32_t>(bit + 1);
        std::uint64_t word = 0;
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(&word, bytes_.data() + first / 8, 8);
        } else {
            for (std::uint32_t byte = 0; byte < 8; ++byte) word |= std::uint64_t{bytes_[first / 8 + byte]} << 8 * byte;
        }
        return word >> first % 8;
    }

    /// The cells passed before the next stop; at least `limit` if there is none within that.
    LODESTAR_INLINE int run_from(std::int32_t bit, int limit) const {
        for (int run = 0;; run += reach) {
            const std::uint64_t stops = ahead(bit + run);
            if (LODESTAR_USUALLY(stops != 0)) return run + std::countr_zero(stops);
            if (run + reach >= limit) return run + reach;
        }
    }

    bool is_stop(std::int32_t bit) const {
        return has(bytes_[static_cast<std::uint32_t>(bit) / 8], static_cast<std::uint32_t>(bit) % 8);
    }

    /// The straight directions in which a run stops at an open cell with these open neighbours:
    /// those where a side is open that was not one step earlier.
    static constexpr direction_set corner_stops(direction_set open) {
        const auto at = [&](int turn) -> unsigned { return turned(open, static_cast<unsigned>(-turn)); };
        return static_cast<direction_set>(straight_directions & at(4) & ((at(2) & ~at(3)) | (at(-2) & ~at(-3))));
    }

    void set(cell at, direction_set stops) {
        for (unsigned direction = 0; direction < 8; direction += 2) {
            write(plane(direction).bit(at), has(stops, direction));
        }
    }

    std::size_t memory_bytes() const { return bytes_of(bytes_); }

private:
    void write(std::int32_t bit, bool stop) {
        const auto place = static_cast<std::uint32_t>(bit);
        std::uint8_t& byte = bytes_[place / 8];
        byte = static_cast<std::uint8_t>((byte & ~(1U << place % 8)) | unsigned{stop} << place % 8);
    }

    std::array<layout, 4> layouts_{};
    vector<std::uint8_t> bytes_;
};

}  // namespace lodestar::detail
