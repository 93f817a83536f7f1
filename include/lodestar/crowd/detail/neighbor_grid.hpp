// Sorts the bodies into square buckets, so that those near a place are a few runs of an array.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/crowd/detail/motion.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::crowds {

/// The buckets wrap round, so their number depends on the crowd and not on the map. Bodies of very different sizes
/// have buckets of their own, so that one giant does not widen the search of every dwarf.
class neighbor_grid {
public:
    /// Puts the slots in order. `gather` must then copy them all.
    void sort(const buffer<body>& bodies) {
        for (layer& each : layers_) each = {};
        for (const body& each : bodies) {
            layer& own = layers_[layer_of(each)];
            own.count += each.agent != no_node;
            own.largest = larger(own.largest, static_cast<std::int32_t>(each.extent()));
        }
        node_id buckets = 0;
        used_.clear();
        for (layer& each : layers_) {
            if (each.count == 0) continue;
            each.shift = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(each.largest + each.largest / 4)));
            each.side_bits = 3 + static_cast<int>(std::bit_width(each.count / 32) + 1) / 2;
            each.first = std::exchange(buckets, buckets + (node_id{1} << 2 * each.side_bits));
            used_.push_back(each);
        }
        starts_.clear();
        starts_.resize(buckets + 2);
        keys_.resize(bodies.size());
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const body& own = bodies[i];
            keys_[i] = own.agent == no_node ? no_node : layers_[layer_of(own)].bucket_of(own.middle());
            if (own.agent != no_node) ++starts_[keys_[i] + 2];
        }
        for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
        order_.resize(starts_.back()), sorted_.resize(order_.size()), sites_.resize(order_.size());
        for (node_id i = 0; i < bodies.size(); ++i) {
            if (keys_[i] != no_node) order_[starts_[keys_[i] + 1]++] = i;
        }
    }

    void gather(const buffer<body>& bodies, std::size_t first, std::size_t last) {
        for (; first < last; ++first)
            sorted_[first] = bodies[order_[first]],
            sites_[first] = {sorted_[first].middle(), static_cast<std::int32_t>(sorted_[first].extent())};
    }

    std::size_t size() const { return order_.size(); }
    const body& operator[](std::size_t index) const { return sorted_[index]; }

    /// Lists at least every body whose way to its stopping point comes within `reach` of a site, at the front of
    /// `found`. Returns how many.
    std::size_t list_round(site centre, number reach, buffer<node_id>& found) const {
        std::size_t count = 0;
        for (const layer& each : used_) {
            const number range = reach + each.largest;
            const number side = number{1} << each.side_bits;
            const number left = (centre.x - range) >> each.shift;
            const number top = (centre.y - range) >> each.shift;
            const number columns = smaller(((centre.x + range) >> each.shift) - left + 1, side);
            const number rows = smaller(((centre.y + range) >> each.shift) - top + 1, side);
            const number column = left & (side - 1);
            const auto add_run = [&](number row, number from, number to) LODESTAR_INLINE {
                const node_id* const starts = starts_.data() + each.first + ((row & (side - 1)) << each.side_bits);
                const node_id last = starts[to];
                if (found.size() < count + last - starts[from]) found.resize(2 * (count + last - starts[from]));
                for (node_id i = starts[from]; i < last; ++i) {
                    found[count] = i;
                    count +=
                        squared(sites_[i].middle - centre) < (reach + sites_[i].extent) * (reach + sites_[i].extent);
                }
            };
            for (number row = top; row < top + rows; ++row) {
                add_run(row, column, smaller(column + columns, side));
                if (column + columns > side) add_run(row, 0, column + columns - side);
            }
        }
        return count;
    }

    std::size_t memory_bytes() const {
        return bytes_of(starts_) + bytes_of(keys_) + bytes_of(order_) + bytes_of(sorted_) + bytes_of(sites_);
    }

private:
    /// It holds a body all the way to its stopping point.
    struct circle {
        site middle;
        std::int32_t extent;
    };

    struct layer {
        node_id count = 0;
        node_id first = 0;
        std::int32_t largest = 0;
        int shift = 0;
        int side_bits = 0;

        node_id bucket_of(site at) const {
            const std::int32_t mask = (1 << side_bits) - 1;
            return first + static_cast<node_id>((at.y >> shift & mask) << side_bits | (at.x >> shift & mask));
        }
    };

    static std::size_t layer_of(const body& own) {
        return static_cast<std::size_t>(std::bit_width(static_cast<std::uint32_t>(own.radius))) / 2;
    }

    std::array<layer, 16> layers_{};
    buffer<layer> used_;
    buffer<node_id> starts_;  // where each bucket's bodies begin
    buffer<node_id> keys_;
    buffer<node_id> order_;
    buffer<body> sorted_;
    buffer<circle> sites_;
};

}  // namespace lodestar::detail::crowds
