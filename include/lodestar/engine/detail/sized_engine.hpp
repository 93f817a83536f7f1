// Lets a grid's engines search for a large unit as for a small one, on a clearance map that is kept for its size.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/grid/square/clearance_map.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

template <class Engine>
class sized_engine : public Engine {
public:
    void forget_map() {
        Engine::forget_map();
        clearances_.clear();
        is_kept_ = true;
    }

    verdict start(const grid& map, query_for<grid>& asked) {
        chosen_ = unlimited;
        if (is_kept_ && asked.options.unit_size > 1 && !has_own_terrain(asked.options))
            choose(map, std::exchange(asked.options.unit_size, 1));
        return Engine::start(searched(map), asked);
    }

    verdict run(const grid& map, query_for<grid>& asked, std::size_t budget) {
        return Engine::run(searched(map), asked, budget);
    }

    void write(const grid& map, const query_for<grid>& asked, status outcome, grid_path& path) {
        Engine::write(searched(map), asked, outcome, path);
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = Engine::memory_bytes();
        for (const clearance_map& each : clearances_) bytes += each.map().memory_bytes();
        return bytes;
    }

private:
    const grid& searched(const grid& map) const { return chosen_ == unlimited ? map : clearances_[chosen_].map(); }

    void choose(const grid& map, int size) {
        const auto index = first_where(clearances_, [&](const auto& each) { return each.unit_size() == size; });
        if (index == clearances_.size()) clearances_.emplace_back(map, size);
        clearances_[index].update();
        chosen_ = index;
    }

    vector<deferred<clearance_map, Engine>> clearances_;
    reset_on_move<std::size_t, unlimited> chosen_;
    bool is_kept_ = false;  // one query does not repay a clearance map
};

}  // namespace lodestar::detail
