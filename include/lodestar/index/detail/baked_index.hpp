// What baking works out about a map: a hierarchy over its skeleton, or failing that landmarks.
#pragma once

#include <lodestar/index/detail/baked_landmarks.hpp>
#include <lodestar/index/detail/baked_survey.hpp>
#include <lodestar/index/detail/bytes.hpp>
#include <lodestar/index/detail/hierarchy/contraction.hpp>
#include <lodestar/index/detail/hierarchy/entrance_table.hpp>
#include <lodestar/index/detail/hierarchy/hub_labels.hpp>
#include <lodestar/index/detail/hierarchy/skeleton.hpp>
#include <lodestar/index/detail/memory_budget.hpp>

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

    /// With the map and the survey that follows, it holds no more than `memory_limit` bytes at any time.
    template <class KeepGoing>
    errc build(const Map& map, double effort, std::size_t memory_limit, KeepGoing keep_going) {
        const auto stage = [&](double from, double to) {
            return [&keep_going, from, to](double share) { return keep_going(from + share * (to - from)); };
        };
        memory_budget memory{memory_limit};
        if (!memory.take(map.memory_bytes() + detail::skeleton<Map>::bytes_for(map) + small_tables))
            return errc::over_memory_limit;
        skeleton = detail::skeleton<Map>{map};

        errc fault = contract(map, effort, memory.left(), stage(0, 0.7));
        if (fault == errc::cancelled) return fault;
        if (has_hierarchy(map)) {
            if (memory_budget rest = memory; rest.take(hierarchy.memory_bytes() + hierarchy_survey_bytes(map)))
                return label(map, rest, stage(0.7, 1)) && keep_going(1.0) ? errc::none : errc::cancelled;
            hierarchy = {};
            fault = errc::over_memory_limit;
        }
        if constexpr (tile_graph<Map>) fault = memory.take(landmark_bytes(map)) ? errc::none : errc::over_memory_limit;
        if (fault != errc::none) return fault;
        return place_landmarks(map, stage(0.7, 1)) && keep_going(1.0) ? errc::none : errc::cancelled;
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

    /// This covers what does not grow with the map.
    static constexpr std::uint64_t small_tables = 64 << 10;

    /// The most that one search of a tile map holds, with its open set. Jumps keep larger records than steps, and a
    /// frontier in 3D is large.
    static std::uint64_t search_bytes(const Map& map) {
        std::uint64_t per_cell = node_t<Map>::dimensions == 3 ? 30 : 14;
        if constexpr (is_grid) per_cell = jump_grid::pays_on(map) ? 20 : per_cell;
        return per_cell * map.node_count() + small_tables;
    }

    /// The table, and the two searches that survey it. Building it takes less than those.
    static std::uint64_t landmark_bytes(const Map& map) {
        return std::uint64_t{68} * map.node_count() + 2 * search_bytes(map);
    }

    /// A look-up's tables, and a search that stops too soon to fill a large map. The survey may then add landmarks.
    std::uint64_t hierarchy_survey_bytes(const Map& map) const {
        if constexpr (tile_graph<Map>) {
            if (!skeleton.has_subgoals()) return std::uint64_t{40} * hierarchy.size() + landmark_bytes(map);
            return std::uint64_t{40} * hierarchy.size() + smaller<std::uint64_t>(search_bytes(map), 256 << 20);
        }
        return 0;
    }

    /// From a sample of the nodes, so that a map which is far too large is turned down at once.
    std::uint64_t estimated_edges(const Map& map) const {
        constexpr node_id stride = 61;
        std::uint64_t edges = 0;
        for (node_id from = stride - 1; from < skeleton.size(map); from += stride)
            skeleton.each_edge(map, from, [&](node_id /*to*/, cost /*step*/) { edges += stride; });
        return edges;
    }

    /// It may leave no hierarchy without any error: where sums might overflow, or the work would be too much.
    template <class KeepGoing>
    errc contract(const Map& map, double effort, std::uint64_t memory, KeepGoing keep_going) {
        const std::size_t nodes = skeleton.size(map);
        if (tile_graph<Map> && contraction<cost>::least_bytes(nodes, estimated_edges(map)) > memory)
            return errc::over_memory_limit;
        constexpr double listing = 1.0 / 14;  // the share of the work that goes to listing the edges
        contraction<cost> builder{nodes, memory};
        if constexpr (is_grid) builder.set_places(skeleton.places(), map.lattice().way_steps(map.cheapest_step()));
        double longest = 0;  // no path that repeats no node costs more
        for (node_id from = 0; from < nodes && !builder.is_out_of_memory(); ++from) {
            if (from % 4096 == 0 && !keep_going(listing * from / static_cast<double>(nodes))) return errc::cancelled;
            cost costliest{};
            skeleton.each_edge(map, from, [&](node_id to, cost step) {
                builder.add_edge(from, to, step);
                costliest = larger(costliest, step);
            });
            longest += static_cast<double>(costliest);
        }
        if (longest >= static_cast<double>(hierarchy_cost_limit<cost>) / 2) return errc::none;
        const std::uint64_t work_limit =
            tile_graph<Map> && nodes == map.node_count()
                ? clamp_cost<std::uint64_t>(effort * (2e8 + 8000.0 * static_cast<double>(nodes)))
                : ~std::uint64_t{0};
        const auto contracting = [&](double share) { return keep_going(listing + share * (1 - listing)); };
        if (!builder.run(hierarchy, contracting, work_limit)) return errc::cancelled;
        return builder.is_out_of_memory() ? errc::over_memory_limit : errc::none;
    }

    /// Adds as many labels as there is memory for, and then each cell's entrances. False if it was cancelled.
    template <class KeepGoing>
    bool label(const Map& map, memory_budget memory, KeepGoing keep_going) {
        using labeller = hub_labeller<cost>;
        const std::size_t unlabelled = hierarchy.memory_bytes();
        if (!memory.take(labeller::bytes_for(hierarchy))) return true;
        const std::uint64_t wanted = larger<std::uint64_t>(1'250'000, std::uint64_t{2} * hierarchy.size());
        const auto entries = static_cast<std::size_t>(smaller(wanted, memory.left() / labeller::peak_bytes_per_entry));
        if (!labeller{hierarchy}.run(entries, [&](double share) { return keep_going(share / 3); })) return false;
        if constexpr (is_grid) {
            if (!memory.take(hierarchy.memory_bytes() - unlabelled)) return true;
            return entrances.build(map, skeleton, hierarchy, memory,
                                   [&](double share) { return keep_going((1 + 2 * share) / 3); });
        }
        return true;
    }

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
