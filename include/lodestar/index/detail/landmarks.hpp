// A heuristic from stored costs to and from a few far-flung cells (Goldberg and Harrelson, 2005).
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/graph/detail/reversed.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// For wide open terrain and for 3D, where paths share too little for a hierarchy to form. No path from a to b is
/// cheaper than the difference in their costs from a landmark, or to it. 128 bytes a cell.
template <class Map>
class landmarks {
    using node = node_t<Map>;
    using flood = search_loop<Map, bucket_queue>;

public:
    LODESTAR_INLINE ticks bound(const Map& map, node from, node to) const {
        const std::int32_t* const here = &costs_[map.index_of(from) * columns];
        const std::int32_t* const there = &costs_[map.index_of(to) * columns];
        std::int32_t most = 0;
        for (std::size_t column = 0; column < columns; ++column) most = larger(most, there[column] - here[column]);
        // It is one less, for the bits that were shifted out.
        return larger(map.estimate(from, to), ticks{most - (shift_ > 0)} * (ticks{1} << shift_));
    }

    bool empty() const { return costs_.empty(); }

    /// Whether the landmarks reach a cell. Two that they reach connect, since every step can be taken back.
    bool reach(const Map& map, node at) const { return costs_[map.index_of(at) * columns + 1] != unreachable; }

    std::size_t memory_bytes() const { return bytes_of(costs_); }

    /// False if `keep_going(fraction)` said no. Stays empty on a map of over four million cells.
    template <class KeepGoing>
    bool build(const Map& map, KeepGoing keep_going) {
        if (map.node_count() > std::size_t{1} << 22) return true;
        flood loop;
        loop.nodes().flatten(map);
        const node_id centre = in_large_region(map, loop);
        if (centre == no_node) return true;

        // Each landmark is the cell furthest from those before it.
        spread(map, map, loop, centre);
        vector<ticks> apart(map.node_count());
        ticks furthest = 0;
        for (node_id id = 0; id < apart.size(); ++id)
            furthest = larger(furthest, apart[id] = loop.nodes().is_reached(id) ? loop.nodes().cost(id) : 0);
        while ((4 * furthest >> shift_) >= unreachable) ++shift_;
        costs_.resize(map.node_count() * columns);
        for (std::size_t column = 0; column < columns; column += 2) {
            if (!keep_going(static_cast<double>(column) / columns)) return false;
            node_id mark = centre;
            for (node_id id = 0; id < apart.size(); ++id) mark = apart[id] > apart[mark] ? id : mark;
            spread(map, reversed{map, true}, loop, mark);
            for (node_id id = 0; id < apart.size(); ++id) costs_[id * columns + column] = -stored(loop, id);
            spread(map, map, loop, mark);
            for (node_id id = 0; id < apart.size(); ++id) {
                costs_[id * columns + column + 1] = stored(loop, id);
                if (loop.nodes().is_reached(id))
                    apart[id] = column == 0 ? loop.nodes().cost(id) : smaller(apart[id], loop.nodes().cost(id));
            }
        }
        return true;
    }

private:
    static constexpr std::size_t columns = 32;
    static constexpr std::int32_t unreachable = 0x7FFFFFFF;

    template <class View>
    static void spread(const Map& map, const View& view, flood& loop, node_id from) {
        no_goal<Map> everywhere;
        loop.begin(map, {bucket_width_of(map)});
        loop.add_start(map, map.node_at(from), everywhere);
        loop.run(map, view, everywhere, unlimited);
    }

    /// The one of a few open cells that reaches most; `no_node` if all is wall.
    static node_id in_large_region(const Map& map, flood& loop) {
        node_id best = no_node;
        std::size_t most = 0;
        const auto count = static_cast<node_id>(map.node_count());
        for (node_id id = 0; id < count; ++id) {
            if (!map.is_open(map.node_at(id))) continue;
            spread(map, map, loop, id);
            if (loop.stats().queued > most) most = loop.stats().queued, best = id;
            id += count / 8;
        }
        return best;
    }

    /// Capping can only make a difference smaller.
    std::int32_t stored(const flood& loop, node_id id) const {
        return loop.nodes().is_reached(id)
                   ? static_cast<std::int32_t>(smaller<ticks>(loop.nodes().cost(id) >> shift_, unreachable - 1))
                   : unreachable;
    }

    vector<std::int32_t> costs_;  // for each cell and landmark: minus the cost to it, then the cost from it
    int shift_ = 0;
};

template <class Map>
struct landmark_table : cost_bound {
    const Map* map = nullptr;
    const landmarks<Map>* table = nullptr;

    LODESTAR_INLINE ticks operator()(node_t<Map> from, node_t<Map> to) const { return table->bound(*map, from, to); }
};

/// The heuristic, over buckets that are so many times finer than a step.
template <class Map, int Divisor>
struct landmark_bound : landmark_table<Map> {
    static constexpr int bucket_divisor = Divisor;
};

}  // namespace lodestar::detail
