// Finds out over which distances a baked map's index is faster than an ordinary search.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/engine/detail/engines.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// A set of bands of distance. Band n holds the pairs of cells whose longest gap has n bits.
class distance_bands {
public:
    template <lattice_node Node>
    bool contains(Node from, Node to) const {
        return (bits_ >> (64 - std::countl_zero(static_cast<std::uint64_t>(longest_gap(from, to)))) & 1) != 0;
    }

    static constexpr int widest = 17;

    bool empty() const { return bits_ == 0; }
    bool contains_widest() const { return (bits_ >> widest & 1) != 0; }
    void add(int band) { bits_ |= std::uint64_t{1} << band; }

private:
    std::uint64_t bits_ = 0;
};

/// A search's effort, from its counts alone so that it is the same everywhere. A unit is roughly a nanosecond.
template <class Map>
std::size_t effort_of(const Map& map, const search_stats& stats) {
    std::size_t expansion = node_t<Map>::dimensions == 3 ? 30 : 10;
    if constexpr (std::is_same_v<Map, grid>) expansion = jump_grid::pays_on(map) ? 70 : expansion;
    return 40 + expansion * stats.expanded + 10 * stats.queued;
}

/// Tries both ways of answering on the same sample of queries. `indexed(from, to)` gives the index's effort, or 0 if
/// there is no path.
template <class Map, class Indexed>
class baked_survey {
    using node = node_t<Map>;

public:
    baked_survey(const Map& map, Indexed indexed) : map_(map), indexed_(indexed), search_(on_demand{}, map) {}

    /// The bands in which the index is not clearly faster. One with no sample goes the way of the one before.
    distance_bands searched_bands() {
        distance_bands bands;
        bands.add(0);
        bool searched = true;
        for (int band = 1; band <= distance_bands::widest; ++band) {
            if (const std::size_t effort = sample(band); effort != 0) searched = is_searched_within(2 * effort);
            if (searched) bands.add(band);
        }
        return bands;
    }

private:
    static constexpr std::size_t sample_size = 24;

    struct ends {
        node from;
        node to;
    };

    /// A fixed sequence (Knuth's linear congruential generator).
    node_id below(std::size_t bound) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<node_id>((state_ >> 33) % bound);
    }

    std::size_t sample(int band) {
        const int most = (1 << band) - 1;
        const node corner = map_.node_at(static_cast<node_id>(map_.node_count() - 1));
        std::size_t effort = 0;
        pairs_.clear();
        if (most / 4 > larger<std::int64_t>(longest_gap(corner, node{}), larger(map_.width(), map_.height()))) return 0;
        for (int tries = 0; tries < 512 && pairs_.size() < sample_size; ++tries) {
            const node from = map_.node_at(below(map_.node_count()));
            // Along an axis on which a random cell is too far, a random offset stands in.
            node to = map_.node_at(below(map_.node_count()));
            for (int axis = 0; axis < node::dimensions; ++axis) {
                if (gap(from[axis], to[axis]) > most)
                    to[axis] = from[axis] + static_cast<int>(below(2 * static_cast<std::size_t>(most) + 1)) - most;
            }
            if (longest_gap(from, to) <= most / 2 || !map_.is_open(from) || !map_.is_open(to)) continue;
            if (const std::size_t spent = indexed_(from, to); spent != 0) {
                pairs_.push_back({from, to});
                effort += spent;
            }
        }
        return effort;
    }

    bool is_searched_within(std::size_t effort) {
        std::size_t spent = 0;
        for (const ends& each : pairs_) {
            search_.start(each.from, each.to);
            while (search_.advance(64) == status::in_progress && spent + effort_of(map_, search_.stats()) <= effort) {
            }
            spent += effort_of(map_, search_.stats());
            if (spent > effort) return false;
        }
        return true;
    }

    const Map& map_;
    Indexed indexed_;
    searcher<Map, typename engines_for<Map>::exact> search_;
    vector<ends> pairs_;
    std::uint64_t state_ = 1;
};

}  // namespace lodestar::detail
