// What the bytes of a nav2 costmap mean, and what each costs to enter.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/grid/square/costmap_options.hpp>
#include <lodestar/grid/square/detail/costmap_source.hpp>
#include <lodestar/grid/square/detail/surroundings.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// The raw values that have a meaning of their own.
inline constexpr int highest_open_value = 252;
inline constexpr int inscribed_value = 253;
inline constexpr int lethal_value = 254;
inline constexpr int unknown_value = 255;

/// nav2 publishes a raw value v from 1 to 252 as 1 + 97 (v - 1) / 251, rounded down. This gives the middle of the raw
/// values that share a published one. What nav2 never publishes is lethal.
constexpr int raw_value_of(int published) {
    if (published == 0 || published == unknown_value) return published;
    if (published >= 99) return published == 99 ? inscribed_value : lethal_value;
    const auto lowest_for = [](int value) { return 1 + (251 * (value - 1) + 96) / 97; };
    return smaller((lowest_for(published) + lowest_for(published + 1) - 1) / 2, highest_open_value);
}

/// The ticks to enter a cell, by its byte. A wall has 0.
class costmap_prices {
public:
    costmap_prices(const costmap_options& options, bool is_published)
        : fault_(cost_error(options.cost_weight)), is_published_(is_published) {
        const int highest = options.allow_inscribed ? inscribed_value : highest_open_value;
        if (fault_ == errc::none) fault_ = fault_of(terrain_ticks(1 + options.cost_weight * highest));
        if (fault_ == errc::none) fault_ = fault_of(terrain_ticks(options.unknown_cost));
        if (fault_ != errc::none) return;
        for (std::size_t byte = 0; byte < by_byte_.size(); ++byte) {
            const int value = raw_value(static_cast<int>(byte));
            if (value <= highest) by_byte_[byte] = rounded_ticks(1 + options.cost_weight * value);
        }
        if (!options.allow_unknown) return;
        by_byte_[unknown_value] = rounded_ticks(options.unknown_cost);
        cheapest_ = smaller(cheapest_, by_byte_[unknown_value]);
    }

    errc fault() const { return fault_; }
    ticks cheapest() const { return cheapest_; }
    int raw_value(int byte) const { return is_published_ ? raw_value_of(byte) : byte; }
    LODESTAR_INLINE ticks operator[](unsigned char byte) const { return by_byte_[byte]; }

private:
    std::array<ticks, 256> by_byte_{};
    ticks cheapest_ = ticks_per_step;
    errc fault_;
    bool is_published_;
};

/// The cells of a `tile_world`, read from the user's costmap in every search.
template <class Source>
class costmap_cells : public extent {
public:
    static constexpr bool is_stored = false;
    static constexpr bool walls_only = false;

    costmap_cells(const costmap_source<Source>& source, const costmap_options& options)
        : extent(source.now().size), source_(source), resolution_(source.now().space.cell_size),
          prices_(options, source.now().is_published) {}

    /// Returns why the costmap cannot be searched, if it cannot.
    lodestar::error error() const {
        const costmap_bytes now = source_.now();
        const lodestar::error fault = map_measures{*this, resolution_}.error_for(now.size, source_.length(), now.space);
        return fault ? fault : prices_.fault();
    }

    /// Says that the cells have changed, so that a search in progress checks its result against them.
    void touch() { ++touches_; }
    std::uint64_t known_edits() const { return touches_; }

    /// Returns a cell's value on the raw scale, from 0 to 255. Outside the map it is 254, which is lethal.
    int value(cell at) const { return is_readable(at) ? prices_.raw_value(*byte_at(at)) : lethal_value; }

    /// Returns the ticks to enter a cell, or 0 for a wall or outside the map.
    LODESTAR_INLINE ticks entry(cell at) const { return is_readable(at) ? prices_[*byte_at(at)] : 0; }

    ticks cheapest_step() const { return prices_.cheapest(); }

protected:
    const costmap_source<Source>& source() const { return source_; }

    /// The byte of a cell whose eight neighbors are all in the map, or else null.
    LODESTAR_INLINE const unsigned char* inner_byte(cell at) const {
        return contains(at - cell{1, 1}) && is_readable(at + cell{1, 1}) ? byte_at(at) : nullptr;
    }

    LODESTAR_INLINE bool read_around(cell at, bool corners, surroundings& costs) const {
        const unsigned char* const middle = inner_byte(at);
        if (LODESTAR_RARELY(middle == nullptr)) return read_at_edge(at, corners, costs);
        const std::ptrdiff_t row = width();
        each_surrounding(corners, [&](unsigned to, cell offset)
                                      LODESTAR_INLINE { costs[to] = prices_[middle[offset.y * row + offset.x]]; });
        return true;
    }

private:
    LODESTAR_INLINE bool is_readable(cell at) const { return contains(at) && source_.length() == node_count(); }
    LODESTAR_INLINE const unsigned char* byte_at(cell at) const { return source_.data() + index_of(at); }

    LODESTAR_NOINLINE bool read_at_edge(cell at, bool corners, surroundings& costs) const {
        return read_surroundings(
            corners, [&](cell offset) LODESTAR_NOINLINE_LAMBDA { return entry(at + offset); }, costs);
    }

    costmap_source<Source> source_;
    double resolution_;
    std::uint64_t touches_ = 0;
    costmap_prices prices_;
};

}  // namespace lodestar::detail
