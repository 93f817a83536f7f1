// An index that speeds up searches of a map while that map keeps changing.
#pragma once

#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/graph/detail/wrapper.hpp>
#include <lodestar/index/detail/live/index_engines.hpp>
#include <lodestar/index/index_options.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar {

/// Search this in place of a `grid`, `hex_grid` or `voxel_grid`, or a `linked` one. It refers to the map and does not
/// copy it. Queries are right for the map as it is, and are fastest once `update` has caught up with its edits. Any
/// number of threads may search it while none edits the map or updates the index.
template <class Map = grid>
class map_index : public detail::transparent_wrapper<Map, detail::watched_base<Map>> {
    static_assert(traits_of<Map>.has_kinds && traits_of<Map>.has_journal && !traits_of<Map>.wraps,
                  "lodestar: a map_index needs a grid, hex_grid or voxel_grid, with or without links");
    using world = detail::transparent_wrapper<Map, detail::watched_base<Map>>;
    using unit_index = detail::unit_index<Map>;
    using job = typename unit_index::job;

public:
    static constexpr graph_traits lodestar_traits = world::lodestar_traits.with(&graph_traits::has_base);

    /// This index has no map until `rebind`.
    map_index() = default;

    /// Builds the whole index, which takes about as long as fifty ordinary queries across the map.
    explicit map_index(const Map& source, index_options options = {}) : world(source), options_(std::move(options)) {
        if (options_.units.empty()) options_.units.emplace_back();
        if (!options_.build_later) update();
    }
    explicit map_index(const Map&&, index_options = {}) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(map_index)

    /// Indexes another map, with the same options. It also serves to measure the same map afresh.
    void rebind(const Map& source) { *this = map_index{source, options_}; }
    void rebind(const Map&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. Every search then gives `errc::no_map`.
    bool has_map() const { return this->has_base(); }

    /// Returns the map. `has_map()` must be true.
    const Map& map() const { return this->base(); }

    /// Returns the map's error, or what is wrong with a type of unit. Searches then give `status::invalid_map`.
    lodestar::error error() const { return world::error() ? world::error() : fault_; }

    /// Returns whether `update` has edits to catch up with, or building to do.
    bool stale() const {
        return !error() &&
               (!is_whole_ || revision_ != map().revision() || next_job(job::cell_landmarks).first < units_.size());
    }

    /// Catches up with the map, in time that depends on the edits. One that changes which cells connect also takes a
    /// quick pass over the clusters. After many edits, each call also measures one landmark again.
    void update() {
        const auto finish = [&] { catch_up(job::cell_landmarks, [](std::size_t /*spent*/) { return unlimited; }); };
        finish();
        catch_up(job::remeasuring, [&](std::size_t spent) { return spent == 0 || is_flooding() ? unlimited : 0; });
        finish();
    }

    /// Does about `budget` units of work, each like one of a search, and returns whether it has caught up. It may go
    /// over by a few thousand, which is one cluster of cells. What is left of the budget goes on measuring again.
    bool update(std::size_t budget) {
        catch_up(job::remeasuring, [&](std::size_t spent) { return budget - detail::smaller(budget, spent); });
        return !stale();
    }

    /// Does the same for as long as `keep_going()` is true, such as until a time. It asks every few thousand units.
    template <std::predicate KeepGoing>
    bool update(KeepGoing keep_going) {
        catch_up(job::remeasuring, [&](std::size_t /*spent*/) { return keep_going() ? std::size_t{1024} : 0; });
        return !stale();
    }

    /// Returns how much heap memory it holds, without the map's.
    std::size_t memory_bytes() const {
        std::size_t bytes = detail::bytes_of(units_);
        for (const unit_index& each : units_) bytes += each.memory_bytes();
        return bytes;
    }

private:
    friend detail::index_access;

    /// Returns the unit with the most urgent job up to `last`, and that job; or else the number of units.
    std::pair<std::size_t, job> next_job(job last) const {
        for (job kind = job::clusters;; kind = static_cast<job>(static_cast<int>(kind) + 1)) {
            const std::size_t unit =
                detail::first_where(units_, [&](const unit_index& each) { return each.has(kind); });
            if (unit < units_.size() || kind == last) return {unit, kind};
        }
    }

    bool is_flooding() const {
        return detail::first_where(units_, [](const unit_index& each) { return each.is_flooding(); }) < units_.size();
    }

    /// Works on the jobs up to `last` for as long as `budget(work so far)` is not 0.
    template <class Budget>
    void catch_up(job last, Budget budget) {
        if (world::error()) return;
        // It stays false if an allocation throws. Searches then ignore the index, and the next update rebuilds it.
        const bool was_whole = is_whole_;
        is_whole_ = false;
        if (!was_whole || !note_edits()) begin_afresh();
        revision_ = map().revision();
        std::size_t spent = 0;
        for (;;) {
            const auto [unit, kind] = next_job(last);
            const std::size_t slice = unit < units_.size() ? budget(spent) : 0;
            if (slice == 0) break;
            spent += units_[unit].work(map(), kind, slice);
        }
        is_whole_ = true;
    }

    bool note_edits() {
        if (revision_ == map().revision()) return true;
        bool is_known = shape_ == detail::shape_of(map());
        for (unit_index& each : units_) is_known = is_known && each.note_edits(map());
        return is_known;
    }

    void begin_afresh() {
        units_.clear();
        shape_ = detail::shape_of(map());
        for (const unit_type& each : options_.units) {
            if (!fault_) units_.emplace_back(map(), rules_of(each), options_.exact);
        }
    }

    static options_for<Map> rules_of(const unit_type& unit) {
        return {.unit_size = unit.unit_size, .prices = unit.prices, .wall_prices = unit.wall_prices};
    }

    lodestar::error first_fault() const {
        for (const unit_type& each : options_.units) {
            if (const lodestar::error fault = detail::options_error(rules_of(each))) return fault;
        }
        return {};
    }

    detail::deferred<index_options, Map> options_;
    lodestar::error fault_ = first_fault();
    detail::vector<unit_index> units_;
    std::uint64_t revision_ = 0;
    std::uint64_t shape_ = 0;
    detail::reset_on_move<bool, false> is_whole_;
};

}  // namespace lodestar
