// The map as a vehicle sees it: which cells are solid, and what the others cost. Each cell is read once, when needed.
#pragma once

#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/vehicle/detail/motion.hpp>
#include <lodestar/vehicle/detail/page_table.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::driving {

/// A body may reach this far into a wall, so that rounding cannot stop one which only touches it.
inline constexpr double touching = 1e-9;

/// What a closed cell counts for, in the mean of a block or under a pose that lies outside its own footprint.
inline constexpr float closed_cell_cost = 6;

struct ground_page {
    std::array<std::uint64_t, page_cells / 64> solid;  ///< Each word is a square of 8 x 8 cells, row by row.
    std::array<float, page_cells> costs;
    errc fault;

    static std::size_t word_of(cell at) { return static_cast<std::size_t>((at.y >> 3 & 3) << 2 | (at.x >> 3 & 3)); }
    static std::uint64_t bit_of(cell at) { return std::uint64_t{1} << ((at.y & 7) * 8 + (at.x & 7)); }

    template <class World>
    void read(const World& world, cell first) {
        solid = {};
        fault = errc::none;
        for (cell at = first; at.y < first.y + page_side; ++at.y) {
            for (at.x = first.x; at.x < first.x + page_side; ++at.x) {
                const ticks entry = world.entry(at);
                costs[place_in_page(at)] = entry > 0 ? static_cast<float>(entry) / ticks_per_step : closed_cell_cost;
                if (LODESTAR_USUALLY(entry > 0)) continue;
                if (entry < 0) fault = fault_of(entry);
                if (!world.contains(at) || detail::is_solid(world, at)) solid[word_of(at)] |= bit_of(at);
            }
        }
    }
};

/// Hides the type of a map, so that the search is compiled only once.
struct map_reader {
    const void* map = nullptr;
    void (*read)(const void* map, ground_page& page, cell first) = nullptr;
    cell size;
    double cheapest = 1;
};

struct bounding_box {
    point low;
    point high;
};

/// What edits have done for the better, among the cells that have been read.
struct improvement {
    bool has_opened = false;
    bool is_cheaper = false;
};

class ground {
public:
    /// Forgets what has been read.
    void reset(const map_reader& source) {
        pages_.reset(source.size);
        source_ = source;
        fault_ = errc::none;
    }

    /// Reads the same cells again from an edited map of the same size, and keeps the better of each one's two states.
    improvement keep_best(const map_reader& source) {
        improvement gained{.is_cheaper = source.cheapest < source_.cheapest};
        source_.cheapest = smaller(source_.cheapest, source.cheapest);
        pages_.each_page([&](ground_page& page, cell first) {
            ground_page now{};
            source.read(source.map, now, first);
            if (now.fault != errc::none) fault_ = now.fault;
            for (std::size_t i = 0; i < now.solid.size(); ++i) {
                if ((page.solid[i] & ~now.solid[i]) != 0) gained.has_opened = true;
                page.solid[i] &= now.solid[i];
            }
            for (std::size_t i = 0; i < now.costs.size(); ++i) {
                if (now.costs[i] < page.costs[i]) gained.is_cheaper = true;
                page.costs[i] = smaller(page.costs[i], now.costs[i]);
            }
        });
        return gained;
    }

    cell size() const { return source_.size; }
    double cheapest() const { return source_.cheapest; }

    /// Returns what is wrong with any cost that has been read.
    errc fault() const { return fault_; }

    bool contains(const bounding_box& box) const {
        constexpr double edge = 0.5 + touching;
        return box.low.x >= -edge && box.low.y >= -edge && box.high.x <= size().x - 1 + edge &&
               box.high.y <= size().y - 1 + edge;
    }

    /// Returns the cell under a point, or the nearest one in the map.
    cell cell_under(point at) const {
        return {static_cast<int>(smaller(larger(at.x + 0.5, 0.0), size().x - 1.0)),
                static_cast<int>(smaller(larger(at.y + 0.5, 0.0), size().y - 1.0))};
    }

    bool is_solid(cell at) { return (page_of(at).solid[ground_page::word_of(at)] & ground_page::bit_of(at)) != 0; }
    double cost(cell at) { return static_cast<double>(page_of(at).costs[place_in_page(at)]); }

    /// Whether a shape within `box` leaves the map or overlaps a solid cell. `overlaps(centre, half_side)` must be true
    /// for every square that the shape overlaps; squares of 8, 4, 2 and 1 cells are tried in turn.
    template <class Overlaps>
    bool is_hit(const bounding_box& box, Overlaps overlaps) {
        if (!contains(box)) return true;
        const cell low = cell_under(box.low + point{touching, touching});
        const cell high = cell_under(box.high - point{touching, touching});
        for (cell at{0, low.y & -8}; at.y <= high.y; at.y += 8) {
            const std::uint64_t rows = bit_range(8 * (low.y - at.y), 8 * (high.y - at.y) + 7, 63);
            for (at.x = low.x & -8; at.x <= high.x; at.x += 8) {
                std::uint64_t solid = page_of(at).solid[ground_page::word_of(at)] & rows;
                if (solid == 0) continue;
                solid &= bit_range(low.x - at.x, high.x - at.x, 7) * each_row;
                if (hits_square(solid, at, 8, overlaps)) return true;
            }
        }
        return false;
    }

    /// Whether a wall or the map's edge is nearer to `centre` than `radius`, which must be positive.
    bool has_wall_within(point centre, double radius) {
        const point span{radius, radius};
        return is_hit({centre - span, centre + span}, [&](point square, double half_side) {
            const point gap{larger(std::abs(square.x - centre.x) - half_side, 0.0),
                            larger(std::abs(square.y - centre.y) - half_side, 0.0)};
            return dot(gap, gap) < radius * radius;
        });
    }

    std::size_t memory_bytes() const { return pages_.memory_bytes(); }

private:
    static constexpr std::uint64_t each_row = 0x0101010101010101;

    /// Returns the bits from `first` to `last`, of those from 0 to `top`.
    static std::uint64_t bit_range(int first, int last, int top) {
        return ~std::uint64_t{0} << larger(first, 0) & ~std::uint64_t{0} >> (63 - smaller(last, top));
    }

    /// `solid` holds the cells of this square alone, with its first cell in the lowest bit.
    template <class Overlaps>
    static bool hits_square(std::uint64_t solid, cell first, int side, Overlaps& overlaps) {
        const double inset = (side - 1) / 2.0;
        if (solid == 0 || !overlaps(point{first.x + inset, first.y + inset}, side / 2.0)) return false;
        if (side == 1) return true;
        const int half = side / 2;
        const std::uint64_t quarter = half == 4 ? 0x0F0F0F0F : half == 2 ? 0x0303 : 1;
        for (int y = 0; y < side; y += half) {
            for (int x = 0; x < side; x += half) {
                const std::uint64_t part = solid >> (8 * y + x) & quarter;
                if (part != 0 && hits_square(part, first + cell{x, y}, half, overlaps)) return true;
            }
        }
        return false;
    }

    const ground_page& page_of(cell at) {
        return pages_.page_of(at, [this](ground_page& page, cell first) {
            source_.read(source_.map, page, first);
            if (page.fault != errc::none) fault_ = page.fault;
        });
    }

    page_table<ground_page> pages_;
    map_reader source_;
    errc fault_ = errc::none;
};

}  // namespace lodestar::detail::driving
