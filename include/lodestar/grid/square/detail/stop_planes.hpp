// For each straight direction, a bit at every cell where a straight run must stop: a wall, or a place to turn.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/grid/square/moves.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace lodestar::detail {

/// Each plane is turned so that its direction runs up the bits; one load then scans 56 cells, whichever way.
/// A second set of planes tells which of the stops are open. After Harabor and Grastien, "Improving Jump Point
/// Search" (2014).
class stop_planes {
public:
    /// Cells that one load covers.
    static constexpr int reach = 56;

    /// Where a plane keeps a cell: `origin + x * per_x + y * per_y`.
    struct layout {
        std::int32_t origin = 0;
        std::int32_t per_x = 0;
        std::int32_t per_y = 0;

        std::int32_t stride(cell step) const { return step.x * per_x + step.y * per_y; }
        std::int32_t bit(cell at) const { return origin + stride(at); }
    };

    /// Where a run ends: after it has `passed` so many cells, on an open one or in a wall.
    struct run {
        int passed;
        unsigned open;  // 0 or 1
    };

    /// The planes by address, for an inner loop to keep in registers.
    class scanner {
    public:
        explicit scanner(const stop_planes& planes)
            : stops_(planes.bytes_.data()), open_(stops_ + planes.bytes_.size() / 2) {}

        /// The run that enters the cell at `bit` first. If nothing stops it, it ends after `limit` steps or a few more.
        LODESTAR_INLINE run operator()(std::int32_t bit, int limit) const {
            for (int passed = 0;; passed += reach) {
                const auto first = static_cast<std::uint32_t>(bit + passed);
                const std::uint64_t stops = word_from(stops_, first);
                const std::uint64_t open = word_from(open_, first);
                if (LODESTAR_USUALLY(stops != 0)) {
                    const int before = std::countr_zero(stops);
                    return {passed + before, static_cast<unsigned>(open >> before) & 1};
                }
                if (passed + reach >= limit) return {passed + reach - 1, 1};
            }
        }

    private:
        LODESTAR_INLINE static std::uint64_t word_from(const std::uint8_t* bytes, std::uint32_t first) {
            std::uint64_t word = 0;
            if constexpr (std::endian::native == std::endian::little) {
                std::memcpy(&word, bytes + first / 8, 8);
            } else {
                for (std::uint32_t byte = 0; byte < 8; ++byte)
                    word |= std::uint64_t{bytes[first / 8 + byte]} << 8 * byte;
            }
            return word >> first % 8;
        }

        const std::uint8_t* stops_;
        const std::uint8_t* open_;
    };

    void clear() { bytes_.clear(); }

    /// Grows into the planes of an empty map, where each line ends in one stop for the edge, as far as `budget` goes.
    /// Returns whether they are whole.
    bool lay_out(int width, int height, std::size_t& budget) {
        const int across = width + 1;
        const int down = height + 1;
        const int south = across * height;
        const int west = south + down * width;
        const int north = west + across * height;
        layouts_ = {{{0, 1, across}, {south, down, 1}, {west + width - 1, -1, across}, {north + height - 1, down, -1}}};
        if (!bytes_.grow_within(budget, 2 * (static_cast<std::size_t>(north + down * width) / 8 + 16))) return false;
        for (int y = 0; y < height; ++y) {
            write(0, plane(0).bit({width, y}), true);
            write(0, plane(4).bit({-1, y}), true);
        }
        for (int x = 0; x < width; ++x) {
            write(0, plane(2).bit({x, height}), true);
            write(0, plane(6).bit({x, -1}), true);
        }
        return true;
    }

    const layout& plane(unsigned direction) const { return layouts_[direction / 2]; }

    /// The cells passed before the next stop; at least `limit` if there is none within that.
    LODESTAR_INLINE int run_from(std::int32_t bit, int limit) const {
        return scanner{*this}(bit + 1, limit + 1).passed;
    }

    LODESTAR_INLINE run run_from(cell at, unsigned direction, int limit) const {
        return scanner{*this}(plane(direction).bit(at) + 1, limit);
    }

    bool is_stop(std::int32_t bit) const {
        return has(bytes_[static_cast<std::uint32_t>(bit) / 8], static_cast<std::uint32_t>(bit) % 8);
    }

    void set(cell at, direction_set stops, bool open = true) {
        for (unsigned direction = 0; direction < 8; direction += 2) {
            const std::int32_t bit = plane(direction).bit(at);
            write(0, bit, has(stops, direction));
            write(bytes_.size() / 2, bit, open);
        }
    }

    std::size_t memory_bytes() const { return bytes_of(bytes_); }

private:
    void write(std::size_t half, std::int32_t bit, bool value) {
        const auto place = static_cast<std::uint32_t>(bit);
        std::uint8_t& byte = bytes_[half + place / 8];
        byte = static_cast<std::uint8_t>((byte & ~(1U << place % 8)) | unsigned{value} << place % 8);
    }

    std::array<layout, 4> layouts_{};
    buffer<std::uint8_t> bytes_;
};

}  // namespace lodestar::detail
