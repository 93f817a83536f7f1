// Keeps a world's heuristic from overestimating once links cut across it.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <cstddef>

namespace lodestar::detail {

/// The links that are cheaper than the world's estimate between their ends. The others cannot break it.
template <class Graph>
class shortcuts {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

public:
    void clear(const Graph& world) {
        listed_.clear();
        count_ = 0;
        least_ratio_ = 1;
        cheapest_ = unreached<cost>;
        if constexpr (tile_graph<Graph>) step_when_listed_ = world.cheapest_step();
    }

    bool empty() const { return count_ == 0; }

    /// After this, `consider` does not allocate.
    void make_room() { listed_.reserve(max_listed); }

    bool is_current(const Graph& world) const {
        if constexpr (tile_graph<Graph>) return step_when_listed_ == world.cheapest_step();
        return true;
    }

    void consider(const Graph& world, const node& from, const node& to, cost price) {
        if constexpr (tile_graph<Graph>) {
            const ticks direct = world.estimate(from, to);
            if (price >= direct) return;
            least_ratio_ = smaller(least_ratio_, static_cast<double>(price) / static_cast<double>(direct));
        } else {
            // Another graph's estimate need not obey the triangle inequality, so no link is known to be harmless.
            least_ratio_ = 0;
        }
        cheapest_ = smaller(cheapest_, price);
        if (++count_ <= max_listed) listed_.push_back({from, to});
    }

    /// A path either takes no shortcut, or walks to some entrance and on from some exit. Consistent if `direct` is.
    template <class Direct>
    cost bound(const Graph& world, const node& from, const node& to, Direct direct) const {
        cost best = direct(from, to);
        if (count_ > max_listed) {
            best = scaled(best, least_ratio_);
        } else if (count_ > 0) {
            cost before = best;
            cost after = best;
            for (const ends& link : listed_) {
                before = smaller(before, direct(from, link.entrance));
                after = smaller(after, direct(link.exit, to));
            }
            if (after < best - before && cheapest_ < best - before - after)
                best = static_cast<cost>(before + after + cheapest_);
        }
        if constexpr (tile_graph<Graph>) {
            // If the ground has all got more expensive, more links may be shortcuts than were listed.
            const ticks now = world.cheapest_step();
            if (now > step_when_listed_)
                best = scaled(best, static_cast<double>(step_when_listed_) / static_cast<double>(now));
        }
        return best;
    }

private:
    /// Past this many, measuring to each costs more than it saves.
    static constexpr std::size_t max_listed = 16;

    struct ends {
        node entrance;
        node exit;
    };

    vector<ends> listed_;
    std::size_t count_ = 0;
    double least_ratio_ = 1;  // the least ratio of a link's cost to the estimate across it
    cost cheapest_ = unreached<cost>;
    ticks step_when_listed_ = unreached<ticks>;
};

}  // namespace lodestar::detail
