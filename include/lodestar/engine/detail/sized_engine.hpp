// Lets a grid's engines search for a large unit as for a small one, on a clearance map that is kept for its size.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/engine/detail/kept_clearance.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>

namespace lodestar::detail {

/// A search waits for its clearance map. Building that takes from its budget, but is not counted as its work, so that
/// `max_work` means the same whatever was asked before.
template <class Engine>
class sized_engine : public Engine {
    using map_type = deferred<grid, Engine>;

public:
    void forget_map() {
        Engine::forget_map();
        clearances_.clear();
        is_kept_ = true;
    }

    bool find(const grid& map, cell from, cell to, grid_path& path) {
        is_waiting_ = false;
        return Engine::find(map, from, to, path);
    }

    verdict start(const grid& map, query_for<map_type>& asked) {
        chosen_ = unlimited;
        is_waiting_ = is_kept_ && asked.options.unit_size > 1 && !has_own_terrain(asked.options);
        if (!is_waiting_) return Engine::start(map, asked);
        const int size = asked.options.unit_size;
        const auto index = first_where(clearances_, [&](const auto& each) { return each.unit_size() == size; });
        if (index == clearances_.size()) clearances_.emplace_back(map, size);
        clearances_[index].follow_edits(map);
        chosen_ = index;
        std::size_t nothing = 0;
        return wait(map, asked, nothing);
    }

    verdict run(const grid& map, query_for<map_type>& asked, std::size_t budget) {
        for (std::size_t i = 0; asked.is_sliced && i < clearances_.size(); ++i) clearances_[i].follow_edits(map);
        if (is_waiting_) {
            // More edits than the journal holds may come in every frame, and then the map would never be built.
            if (clearances_[chosen_].is_lost()) chosen_ = unlimited;
            if (const verdict begun = wait(map, asked, budget); is_waiting_ || begun.outcome != status::in_progress)
                return begun;
        }
        return Engine::run(searched(map), asked, budget);
    }

    void write(const grid& map, const query_for<map_type>& asked, status outcome, grid_path& path) {
        if (!is_waiting_) return Engine::write(searched(map), asked, outcome, path);
        path_writer::write(path, outcome, [&](route<cell>& nodes) { return nodes.add(asked.starts.front()), 0.0; });
    }

    search_stats stats() const { return is_waiting_ ? search_stats{} : Engine::stats(); }

    std::size_t memory_bytes() const {
        std::size_t bytes = Engine::memory_bytes();
        for (const auto& each : clearances_) bytes += each.memory_bytes();
        return bytes;
    }

private:
    const grid& searched(const grid& map) const { return chosen_ == unlimited ? map : clearances_[chosen_].map(); }

    /// Starts the search once its clearance map is ready, or has been given up.
    verdict wait(const grid& map, query_for<map_type>& asked, std::size_t& budget) {
        if (chosen_ != unlimited) {
            if (!clearances_[chosen_].catch_up(map, budget)) return {};
            asked.options.unit_size = 1;
        }
        is_waiting_ = false;
        return Engine::start(searched(map), asked);
    }

    vector<kept_clearance<map_type>> clearances_;
    reset_on_move<std::size_t, unlimited> chosen_;
    bool is_waiting_ = false;
    bool is_kept_ = false;  // one query does not repay a clearance map
};

}  // namespace lodestar::detail
