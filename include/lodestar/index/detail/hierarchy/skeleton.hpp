// The numbered graph that stands for a map in a hierarchy: its nodes themselves, or a plain grid's subgoals.
#pragma once

#include <lodestar/core/detail/route.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/engine/detail/clear_way.hpp>
#include <lodestar/index/detail/hierarchy/hierarchy.hpp>
#include <lodestar/index/detail/hierarchy/subgoals.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar::detail {

template <class Map>
class every_node {
    using node = node_t<Map>;
    using cost = wide_cost<cost_t<Map>>;

public:
    every_node() = default;
    explicit every_node(const Map& /*map*/) {}

    static std::uint64_t bytes_for(const Map& /*map*/) { return 0; }
    static bool has_subgoals() { return false; }
    static std::size_t size(const Map& map) { return map.node_count(); }
    static std::size_t memory_bytes() { return 0; }
    static node at(const Map& map, node_id id) { return detail::node_at(map, id); }

    template <class Visit>
    static void each_edge(const Map& map, node_id id, Visit visit) {
        if (end_error(map, at(map, id))) return;
        map.neighbors(at(map, id), [&](node to, auto step) {
            visit(static_cast<node_id>(detail::index_of(map, to)), clamp_cost<cost>(step));
        });
    }

    static void join(const Map& map, node end, buffer<node_cost<cost>>& ends) {
        ends.clear();
        ends.push_back({static_cast<node_id>(detail::index_of(map, end)), cost{}});
    }

    /// The cost of a shortest path that needs no skeleton, if there is one.
    static std::optional<cost> direct(const Map& /*map*/, node from, node to) {
        return from == to ? std::optional{cost{}} : std::nullopt;
    }

    /// Adds the way from the route's last node to the next of the skeleton, or to the goal.
    LODESTAR_INLINE static void extend(route<node>& out, node to) {
        if (!(to == out.back())) out.add(to);
    }
};

template <class Map>
class grid_skeleton {
    using plain = every_node<Map>;

public:
    grid_skeleton() = default;
    explicit grid_skeleton(const grid& map) : has_subgoals_(subgoals::are_exact_for(map)) {
        if (has_subgoals_) corners_ = subgoals{map};
    }

    static std::uint64_t bytes_for(const grid& map) {
        return subgoals::are_exact_for(map) ? subgoals::bytes_for(map) : 0;
    }
    bool has_subgoals() const { return has_subgoals_; }

    /// The cell of each subgoal, or null if it has none.
    const cell* places() const { return corners_.places(); }

    std::size_t size(const grid& map) const { return has_subgoals_ ? corners_.size() : plain::size(map); }
    std::size_t memory_bytes() const { return corners_.memory_bytes(); }
    cell at(const grid& map, node_id id) const { return has_subgoals_ ? corners_[id] : plain::at(map, id); }

    template <class Visit>
    void each_edge(const grid& map, node_id id, Visit visit) const {
        if (!has_subgoals_) return plain::each_edge(map, id, visit);
        corners_.each_link(map, at(map, id), [&](node_id to) { visit(to, map.estimate(at(map, id), at(map, to))); });
    }

    void join(const grid& map, cell end, buffer<node_cost<cost_t<Map>>>& ends) const {
        if (!has_subgoals_) return plain::join(map, end, ends);
        ends.clear();
        const auto add = [&](node_id id) { ends.push_back({id, map.estimate(end, corners_[id])}); };
        const node_id own = corners_.id_of(map, end);
        own != no_node ? add(own) : void(corners_.each_link(map, end, add));
    }

    std::size_t words_to_join(const grid& map, cell end) const {
        if (!has_subgoals_ || corners_.id_of(map, end) != no_node) return 0;
        return corners_.each_link(map, end, [](node_id /*id*/) {});
    }

    std::optional<ticks> direct(const grid& map, cell from, cell to) const {
        if (!has_subgoals_) return plain::direct(map, from, to);
        return is_clear_way(map, from, to) ? std::optional{map.estimate(from, to)} : std::nullopt;
    }

    /// Between linked cells the straight part may come first or last. It comes first where that saves a turn.
    LODESTAR_INLINE static void extend(route<cell>& out, cell to) {
        const cell from = out.back();
        const gaps<ticks> apart = gaps_between(from, to);
        if (apart.middle == 0 || apart.middle == apart.longest)
            return out.extend(to, static_cast<std::uint32_t>(apart.longest));
        const auto diagonal = static_cast<std::uint32_t>(apart.middle);
        const auto straight = static_cast<std::uint32_t>(apart.longest - apart.middle);
        const cell slant = step_towards(from, to) * static_cast<int>(diagonal);
        const cell run = to - from - slant;
        const std::size_t count = out.turns().size();
        const cell heading = from - out.turns()[count - smaller<std::size_t>(count, 2)];
        const bool straight_on = ((heading.x == 0) == (run.x == 0)) & ((heading.y == 0) == (run.y == 0));
        out.extend(from + (straight_on ? run : slant), straight_on ? straight : diagonal);
        out.extend(to, straight_on ? diagonal : straight);
    }

private:
    deferred<subgoals, Map> corners_;
    bool has_subgoals_ = false;
};

template <class Map>
using skeleton = std::conditional_t<std::is_same_v<Map, grid>, grid_skeleton<Map>, every_node<Map>>;

}  // namespace lodestar::detail
