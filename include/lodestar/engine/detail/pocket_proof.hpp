// Shows that a goal in a changing endless world is sealed off, where a flood from the start would never end.
#pragma once

#include <lodestar/search/detail/live/map_state.hpp>
#include <lodestar/search/detail/live/reach_flood.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

/// A `cut_off_proof` by flooding from the goal's side.
template <class Graph>
class pocket_proof {
public:
    /// The search gave its own flood a small share of its work, so a pocket that it found is smaller than this.
    void begin(std::size_t search_work) {
        work_left_ = 16 + search_work / 4;
        has_begun_ = false;
    }

    static std::size_t least_work(const Graph& /*world*/, const query_for<Graph>& /*asked*/) { return 0; }

    status run(const Graph& world, const query_for<Graph>& asked, std::size_t& budget) {
        if (asked.range || asked.test) return status::idle;
        const map_state now = map_state::of(world);
        turned_ = asked;
        std::swap(turned_.starts, turned_.goals);
        if (!has_begun_) flood_.begin(world, turned_, unreached<cost_t<Graph>>);
        if (has_begun_ && now != seen_) flood_.follow(world, turned_, seen_);
        has_begun_ = true;
        seen_ = now;
        const std::size_t slice = smaller(budget, work_left_);
        std::size_t left = slice;
        const status outcome = flood_.run(world, left).outcome;
        work_left_ -= draw_work(budget, slice - left);
        const bool is_known = outcome == status::found || outcome == status::unreachable;
        return is_known || (outcome == status::in_progress && work_left_ > 0) ? outcome : status::idle;
    }

    std::size_t memory_bytes() const { return flood_.memory_bytes(); }

private:
    reach_flood<Graph, true> flood_;
    query_for<Graph> turned_;  // the query with its ends swapped
    map_state seen_;
    std::size_t work_left_ = 0;
    bool has_begun_ = false;
};

}  // namespace lodestar::detail
