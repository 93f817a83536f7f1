// The landmarks of a baked map: for wide open terrain and for 3D, where paths share too little for a hierarchy to form.
#pragma once

#include <lodestar/field/regions.hpp>
#include <lodestar/index/detail/landmarks.hpp>

#include <cstddef>

namespace lodestar::detail {

template <class Map>
class baked_landmarks : public landmarks<Map> {
public:
    /// Returns false if `keep_going(fraction)` said no. It stays empty on a map of over four million cells.
    template <class KeepGoing>
    bool build(const Map& map, KeepGoing keep_going) {
        if (map.node_count() > std::size_t{1} << 22) return true;
        find_main_region(map);
        for (; this->is_measuring(); this->work(map, map, std::size_t{1} << 20)) {
            if (!keep_going(this->usable_columns() / 32.0)) return false;
        }
        return true;
    }

    /// Whether a cell is in the main region. Any two such cells connect.
    bool reach(const Map& map, node_t<Map> at) const { return is_in_main_region_[map.index_of(at)]; }

    std::size_t memory_bytes() const { return landmarks<Map>::memory_bytes() + is_in_main_region_.capacity() / 8; }

private:
    /// The main region is the one that wins a majority vote of the open cells (Boyer and Moore, 1981).
    void find_main_region(const Map& map) {
        const regions<Map> parts{map};
        node_t<Map> leader{};
        std::size_t lead = 0;
        for (node_id id = 0; id < map.node_count(); ++id) {
            if (!map.is_open(map.node_at(id))) continue;
            if (lead == 0) leader = map.node_at(id);
            parts.connected(leader, map.node_at(id)) ? ++lead : --lead;
        }
        is_in_main_region_.resize(map.node_count());
        for (node_id id = 0; id < map.node_count(); ++id)
            is_in_main_region_[id] = parts.connected(leader, map.node_at(id));
    }

    vector<deferred<bool, Map>> is_in_main_region_;
};

}  // namespace lodestar::detail
