// What baking works out about a map: a hierarchy over its skeleton, or failing that landmarks.
#pragma once

#include <lodestar/index/detail/baked_landmarks.hpp>
#include <lodestar/index/detail/baked_survey.hpp>
#include <lodestar/index/detail/bytes.hpp>
#include <lodestar/index/detail/hierarchy/contraction.hpp>
#include <lodestar/index/detail/hierarchy/entrance_table.hpp>
#include <lodestar/index/detail/hierarchy/hub_labels.hpp>
#include <lodestar/index/detail/hierarchy/skeleton.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

template <class Map>
struct baked_index {
    using cost = wide_cost<cost_t<Map>>;

    detail::skeleton<Map> skeleton;
    detail::hierarchy<cost> hierarchy;
    entrance_table<Map> entrances;
    baked_landmarks<Map> landmarks;

    // The distances over which each is not clearly faster than an ordinary search. Not saved.
    distance_bands hierarchy_loses;
    distance_bands landmarks_lose;

    bool has_hierarchy(const Map& map) const { return hierarchy.size() == skeleton.size(map); }

    /// Whether a look-up is the fastest way between two nodes, as far as the survey has shown.
    bool favours_hierarchy(const Map& map, node_t<Map> from, node_t<Map> to) const {
        if constexpr (tile_graph<Map>) {
            if (!hierarchy_loses.empty() && hierarchy_loses.contains(from, to)) return false;
        }
        return has_hierarchy(map);
    }

    /// Landmarks say nothing of a pocket that they do not reach, and the ordinary search remembers what is cut off.
    bool favours_landmarks(const Map& map, node_t<Map> from, node_t<Map> to) const {
        return !landmarks_lose.contains(from, to) && landmarks.reach(map, from) && landmarks.reach(map, to);
    }

    void join(const Map& map, node_t<Map> end, buffer<node_cost<cost>>& ends) const {
        if constexpr (is_grid) {
            if (!entrances.empty()) return entrances.join(map, skeleton, end, ends);
        }
        skeleton.join(map, end, ends);
    }

    std::size_t memory_bytes() const {
        return skeleton.memory_bytes() + hierarchy.memory_bytes() + entrances.memory_bytes() + landmarks.memory_bytes();
    }

    template <class KeepGoing>
    bool build(const Map& map, double effort, KeepGoing keep_going) {
        const auto stage = [&](double from, double to) {
            return [&keep_going, from, to](double share) { return keep_going(from + share * (to - from)); };
        };
        skeleton = detail::skeleton<Map>{map};
        const std::size_t nodes = skeleton.size(map);
        contraction<cost> builder{nodes};
        double longest = 0;  // no path that repeats no node costs more
        for (node_id from = 0; from < nodes; ++from) {
            if (from % 4096 == 0 && !stage(0, 0.05)(from / static_cast<double>(nodes))) return false;
            cost costliest{};
            skeleton.each_edge(map, from, [&](node_id to, cost step) {
                builder.add_edge(from, to, step);
                costliest = larger(costliest, step);
            });
            longest += static_cast<double>(costliest);
        }
        // Where sums might overflow there is no hierarchy, and every query is an ordinary search.
        if (longest < static_cast<double>(hierarchy_cost_limit<cost>) / 2) {
            const std::uint64_t work_limit =
                tile_graph<Map> && nodes == map.node_count()
                    ? clamp_cost<std::uint64_t>(effort * (2e8 + 8000.0 * static_cast<double>(nodes)))
                    : ~std::uint64_t{0};
            if (!builder.run(hierarchy, stage(0.05, 0.7), work_limit)) return false;
        }
        if (!has_hierarchy(map)) return place_landmarks(map, stage(0.7, 1)) && keep_going(1.0);

        // Sixteen bytes an entry.
        const std::size_t budget = larger<std::size_t>(1'250'000, 2 * nodes);
        if (!hub_labeller<cost>{hierarchy}.run(budget, stage(0.7, 0.8))) return false;
        if constexpr (is_grid) {
            if (!entrances.build(map, skeleton, hierarchy, stage(0.8, 1))) return false;
        }
        return keep_going(1.0);
    }

    /// The skeleton and the landmarks are left out, being quick to work out again.
    void write(byte_writer& out) const {
        detail::hierarchy<cost>::fields(hierarchy, out);
        entrance_table<Map>::fields(entrances, out);
    }

    /// False unless all that is left of `in` is a sound index of `map`.
    bool read(const Map& map, byte_reader& in) {
        skeleton = detail::skeleton<Map>{map};
        detail::hierarchy<cost>::fields(hierarchy, in);
        entrance_table<Map>::fields(entrances, in);
        if (!in.ended_exactly() || !is_sound(map)) return false;
        return has_hierarchy(map) || place_landmarks(map, [](double /*done*/) { return true; });
    }

private:
    static constexpr bool is_grid = std::is_same_v<Map, grid>;

    bool is_sound(const Map& map) const {
        if (!hierarchy.is_sound() || (!has_hierarchy(map) && hierarchy.size() != 0)) return false;
        if constexpr (is_grid) return entrances.is_sound(map, skeleton, hierarchy);
        return entrances.empty();
    }

    template <class KeepGoing>
    bool place_landmarks(const Map& map, KeepGoing keep_going) {
        if constexpr (tile_graph<Map>) return landmarks.build(map, keep_going);
        return true;
    }
};

}  // namespace lodestar::detail
