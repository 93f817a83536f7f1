// Fills a roadmap from any graph with a node count, and keeps it up with the graph's edits.
#pragma once

#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/fleet/detail/roadmap.hpp>
#include <lodestar/search/detail/live/map_state.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::fleets {

/// Returns the status for a map that could not be read.
constexpr status status_of_map(error fault) {
    switch (fault.code()) {
    case errc::fleet_over_memory: return status::work_limit;
    case errc::negative_cost:
    case errc::nan_cost:
    case errc::infinite_cost:
    case errc::zero_cost:
    case errc::below_cheapest:
    case errc::cost_out_of_range: return status::invalid_cost;
    default: return status::invalid_map;
    }
}

/// Tiles keep their neighbors as places in the roadmap, with floors one after another. Other nodes lie eight to a row.
template <class Map>
class map_reader {
    static_assert(require_graph<Map>());
    static_assert(indexed_graph<Map>, "lodestar: a fleet needs a graph with a node count, such as a bounded grid");
    using node = node_t<Map>;
    static constexpr bool has_rows = traits_of<Map>.is_tiled && traits_of<Map>.has_numbering;
    static constexpr bool has_depth = [] {
        if constexpr (has_rows) return node::dimensions == 3;
        return false;
    }();

public:
    /// Whether every edit of the map changes its revision.
    static constexpr bool sees_edits = has_revision<Map>;

    /// Empties the roadmap, for `read_on` to fill.
    error begin(const Map& map, roadmap& roads, std::size_t memory_limit) {
        *this = {};
        if (const error fault = error_of(map)) return fault;
        const auto count = static_cast<std::size_t>(map.node_count());
        if constexpr (has_rows) {
            width_ = static_cast<node_id>(map.numbering().width());
            height_ = static_cast<node_id>(map.numbering().height());
        }
        const std::size_t rows = (count + width_ - 1) / width_;
        const node_id crossings = has_depth ? 4 : has_rows ? 1 : 0;
        const std::uint64_t vertices = roadmap::vertices_for(width_, rows);
        if (vertices * larger<node_id>(crossings, 1) > max_nodes) return errc::too_large;
        if (vertices * bytes_for_vertex > memory_limit) return errc::fleet_over_memory;
        roads.begin(width_, rows, crossings);
        seen_ = map_state::of(map);
        count_ = static_cast<node_id>(count);
        return {};
    }

    /// Reads more of the map. Returns whether all of it has been read, or there is a `fault`.
    bool read_on(const Map& map, roadmap& roads, std::size_t& budget) {
        if (!roads.grow(budget)) return false;
        for (const auto last = next_ + static_cast<node_id>(draw_work(budget, count_ - next_)); next_ < last; ++next_)
            read(map, roads, detail::node_at(map, next_));
        return fault_ || (next_ == count_ && roads.settle(budget));
    }

    /// The first bad edge or cost that it met in the latest reading.
    error fault() const { return fault_; }

    /// Whether the vertices still stand for the map's nodes.
    bool has_same_shape(const Map& map) const {
        if constexpr (has_rows) {
            if (map.numbering().width() != static_cast<int>(width_)) return false;
            if (map.numbering().height() != static_cast<int>(height_)) return false;
        }
        const map_state now = map_state::of(map);
        return !now.replaces(seen_) && now.node_count == count_;
    }

    bool is_current(const Map& map) const { return map_state::of(map) == seen_; }

    /// Reads what the map says has been edited. Where `is_occupied(vertex)`, a wall keeps the steps out of it.
    template <class Occupied>
    void catch_up(const Map& map, roadmap& roads, Occupied is_occupied) {
        if (is_current(map) && !fault_) return;
        if constexpr (tile_graph<Map>) {
            const auto read_around = [&](const node& edited) {
                each_around(map, edited,
                            [&](const node& at) { read(map, roads, at, is_occupied(vertex_of(map, at))); });
            };
            if (!fault_ && each_edit(map, seen_, read_around)) return finish(map, roads);
        }
        read_all(map, roads, is_occupied);
    }

    template <class Occupied>
    void read_all(const Map& map, roadmap& roads, Occupied is_occupied) {
        fault_ = {};
        for (node_id index = 0; index < count_; ++index) {
            const node at = detail::node_at(map, index);
            read(map, roads, at, is_occupied(vertex_of(map, at)));
        }
        finish(map, roads);
    }

    /// Reads the steps out of one node afresh.
    void read(const Map& map, roadmap& roads, const node& at, bool is_occupied = false) {
        const cell place = place_of(map, at);
        const bool is_open = !end_error(map, at);
        unsigned compass = 0;
        listed_.clear();
        auto edge = [&](const node& to, auto cost) LODESTAR_INLINE {
            if (const errc fault = edge_error(map, to, cost); LODESTAR_RARELY(fault != errc::none)) {
                if (!fault_) fault_ = fault;
                return;
            }
            if (to == at || (!tile_graph<Map> && end_error(map, to))) return;
            const cell there = place_of(map, to);
            if (has_rows && longest_gap(place, there) == 1 && is_on_same_floor(at, to)) {
                compass |= 1U << direction_of(there - place);
            } else {
                listed_.push_back({roads.vertex_at(there), crossing(map, roads, at, to)});
            }
        };
        if (is_open) {
            detail::each_neighbor(map, at, edge);
        } else if (is_occupied) {
            each_way_out(map, at, edge);
        }
        roads.set_steps(roads.vertex_at(place), is_open, compass, listed_);
    }

    /// Call it after `read`.
    void finish(const Map& map, roadmap& roads) {
        std::size_t budget = unlimited;
        roads.settle(budget);
        seen_ = map_state::of(map);
    }

    /// The node must be in the map.
    vertex vertex_of(const Map& map, const node& at) const {
        return roadmap::vertex_at(place_of(map, at), (width_ + 7) / 8);
    }

    node node_of(const Map& map, const roadmap& roads, vertex at) const {
        const cell place = roads.place_of(at);
        const auto row = static_cast<node_id>(place.y);
        if constexpr (has_depth) {
            return {place.x, row % height_, row / height_};
        } else if constexpr (has_rows && std::is_same_v<node, cell>) {
            return place;
        } else {
            return detail::node_at(map, row * width_ + static_cast<node_id>(place.x));
        }
    }

    /// Names the square or cube that a diagonal step cuts through the middle of; `no_node` for any other step.
    node_id crossing(const Map& map, const roadmap& roads, const node& from, const node& to) const {
        if constexpr (has_rows && !traits_of<Map>.is_hex) {
            const node offset = detail::offset_between(map, from, to);
            node to_corner;
            unsigned axes = 0;
            for (int axis = 0; axis < node::dimensions; ++axis) {
                axes |= unsigned{offset[axis] != 0} << axis;
                to_corner[axis] = smaller(offset[axis], 0);
            }
            if (longest_gap(offset, node{}) != 1 || std::has_single_bit(axes)) return no_node;
            return roads.crossing_at(vertex_of(map, detail::shifted(map, from, to_corner)), axes == 3 ? 0 : axes - 4);
        } else {
            return no_node;
        }
    }

private:
    /// The roadmap and the occupants of a vertex take about this much before any unit is added.
    static constexpr std::size_t bytes_for_vertex = 16;

    LODESTAR_INLINE cell place_of(const Map& map, const node& at) const {
        if constexpr (has_depth) {
            return {at.x, at.y + at.z * static_cast<int>(height_)};
        } else if constexpr (has_rows && std::is_same_v<node, cell>) {
            return at;
        } else {
            const auto index = static_cast<node_id>(detail::index_of(map, at));
            return {index % width_, index / width_};
        }
    }

    static bool is_on_same_floor(const node& a, const node& b) {
        if constexpr (has_depth) return a.z == b.z;
        return true;
    }

    template <class Cost>
    static errc edge_error(const Map& map, const node& to, Cost cost) {
        if constexpr (ticks_graph<Map>) {
            return fault_of(cost);
        } else {
            return detail::contains(map, to) ? cost_error(cost) : errc::missing_node;
        }
    }

    template <class Edge>
    static void each_way_out(const Map& map, const node& wall, Edge& edge) {
        if constexpr (tile_graph<Map>) {
            map.template steps<false>(
                wall, [&](const node& to) { return map.entry(to); }, edge);
        } else {
            detail::each_neighbor(map, wall, edge);
        }
    }

    vector<step> listed_;
    map_state seen_;
    node_id width_ = 8;
    node_id height_ = 1;
    node_id count_ = 0;
    node_id next_ = 0;
    error fault_;
};

}  // namespace lodestar::detail::fleets
