// The engines of a baked map: a look-up in its hierarchy, a search by its landmarks, and the ordinary search.
#pragma once

#include <lodestar/index/detail/baked_lookup.hpp>
#include <lodestar/index/detail/plain_map_engine.hpp>

#include <cstddef>
#include <type_traits>

namespace lodestar::detail {

template <class Map, class Engine>
struct on_baked_map : on_plain_map<baked<Map>, Engine> {
    /// With subgoals only short queries are searched for, and those need no table as large as the map.
    bool prepare(const baked<Map>& data) {
        return tile_graph<Map> && !baked_access::index(data).skeleton.has_subgoals() && Engine::prepare(data.map());
    }
};

template <class Map>
class landmark_engine : public on_baked_map<Map, landmark_searches<Map>> {
    using search = on_baked_map<Map, landmark_searches<Map>>;
    using node = node_t<Map>;

public:
    static bool serves(const baked<Map>& data, const query_kind& kind) {
        return kind.is_node_to_node() && !kind.may_stop_short && !kind.has_work_limit &&
               !baked_access::index(data).landmarks.empty();
    }

    static bool find_once(const baked<Map>& data, node from, node to, path_for<Map>& path) {
        return baked_access::index(data).favours_landmarks(data.map(), from, to) &&
               landmark_engine{}.find(data, from, to, path);
    }

    bool prepare(const baked<Map>& data) { return search::prepare(data), false; }
    bool find(const baked<Map>& data, node from, node to, path_for<Map>& path) {
        return aims(data, from, to) && search::find(data, from, to, path);
    }

    verdict start(const baked<Map>& data, query_for<Map>& asked) {
        return aims(data, asked.starts.front(), asked.goals.front()) ? search::start(data, asked)
                                                                     : verdict{status::idle};
    }

private:
    bool aims(const baked<Map>& data, node from, node to) {
        this->set_heuristic(landmark_goals<Map>{{}, &data.map(), &baked_access::index(data).landmarks, {to}});
        return baked_access::index(data).favours_landmarks(data.map(), from, to);
    }
};

template <class Map>
struct engines_for<baked<Map>> {
    using ordinary = on_baked_map<Map, typename engines_for<Map>::kept>;
    using exact =
        std::conditional_t<tile_graph<Map>, engine_list<baked<Map>, baked_lookup<Map>, landmark_engine<Map>, ordinary>,
                           engine_list<baked<Map>, baked_lookup<Map>, ordinary>>;
    using kept = exact;
};

}  // namespace lodestar::detail
