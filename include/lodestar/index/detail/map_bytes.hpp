// The maps that a baked map can own, as bytes. docs/baking.md gives the format.
#pragma once

#include <lodestar/graph/adjacency_graph.hpp>
#include <lodestar/grid/hex/hex_grid.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/grid/voxel/voxel_grid.hpp>
#include <lodestar/index/detail/bytes.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace lodestar::detail {

/// What a tile map is made with: its three sides, and three numbers for its moves or layout.
using tile_shape = std::array<std::uint32_t, 6>;

template <class Map>
struct tile_format;

template <>
struct tile_format<grid> {
    static constexpr std::uint32_t kind = 1;
    static constexpr tile_shape highest{grid::max_side, grid::max_side, 1, 3, 1, 0};

    static std::array<int, 6> shape(const grid& map) {
        return {map.width(), map.height(), 1, static_cast<int>(map.moves().diagonals),
                static_cast<int>(map.moves().diagonal_cost)};
    }
    template <class Read>
    static grid make(tile_shape s, Read read) {
        return grid::from_function(s[0], s[1], read, {static_cast<diagonals>(s[3]), static_cast<diagonal_cost>(s[4])});
    }
};

template <>
struct tile_format<hex_grid> {
    static constexpr std::uint32_t kind = 2;
    static constexpr tile_shape highest{grid::max_side, grid::max_side, 1, 5, 0, 0};

    static std::array<int, 6> shape(const hex_grid& map) {
        return {map.width(), map.height(), 1, static_cast<int>(map.layout())};
    }
    template <class Read>
    static hex_grid make(tile_shape s, Read read) {
        return hex_grid::from_function(s[0], s[1], read, static_cast<hex_layout>(s[3]));
    }
};

template <>
struct tile_format<voxel_grid> {
    static constexpr std::uint32_t kind = 3;
    static constexpr tile_shape highest{grid::max_side, grid::max_side, grid::max_side, 3, 1, 1};

    static std::array<int, 6> shape(const voxel_grid& map) {
        return {map.width(),         map.height(), map.depth(), map.moves().axes, map.moves().cut_corners,
                map.moves().vertical};
    }
    template <class Read>
    static voxel_grid make(tile_shape s, Read read) {
        return voxel_grid::from_function(s[0], s[1], s[2], read, {static_cast<int>(s[3]), s[4] != 0, s[5] != 0});
    }
};

/// Writes only what searches can see, so that equal maps give equal bytes however they were edited.
template <class Map>
struct map_bytes {
    static constexpr std::uint32_t kind = tile_format<Map>::kind;

    static void write(const Map& map, byte_writer& out) {
        for (const int number : tile_format<Map>::shape(map)) out.number(static_cast<std::uint32_t>(number));
        vector<std::uint8_t> open((map.node_count() + 7) / 8);
        vector<std::uint32_t> costs;
        vector<std::uint8_t> kinds;
        for (node_id index = 0; index < map.node_count(); ++index) {
            const ticks entry = map.entry(map.node_at(index));
            const std::uint8_t label = map.kind(map.node_at(index)).value();
            if (entry != 0) open[index / 8] |= static_cast<std::uint8_t>(1U << index % 8);
            if (entry != 0 && entry != ticks_per_step) {
                costs.resize(map.node_count(), ticks_per_step);
                costs[index] = static_cast<std::uint32_t>(entry);
            }
            if (label != 0) {
                kinds.resize(map.node_count());
                kinds[index] = label;
            }
        }
        out.array(open);
        out.array(costs);
        out.array(kinds);
    }

    static std::optional<Map> read(byte_reader& in) {
        tile_shape shape{};
        for (std::size_t i = 0; i < shape.size(); ++i) {
            in.number(shape[i]);
            if (shape[i] > tile_format<Map>::highest[i] || (i < 3 && shape[i] == 0)) return std::nullopt;
        }
        vector<std::uint8_t> open;
        vector<std::uint32_t> costs;
        vector<std::uint8_t> kinds;
        in.array(open);
        in.array(costs);
        in.array(kinds);
        const std::uint64_t count = std::uint64_t{shape[0]} * shape[1] * shape[2];
        if (open.size() != (count + 7) / 8 || (!costs.empty() && costs.size() != count) ||
            (!kinds.empty() && kinds.size() != count))
            return std::nullopt;

        // Cells are asked for in the order of their indices.
        std::size_t next = 0;
        const auto is_open = [&](auto /*at*/) {
            const std::size_t index = next++;
            return has(open[index / 8], static_cast<unsigned>(index % 8));
        };
        const auto cost = [&](auto at) { return is_open(at) ? ticks_to_steps(costs[next - 1]) : wall; };
        Map map = costs.empty() ? tile_format<Map>::make(shape, is_open) : tile_format<Map>::make(shape, cost);
        if (map.error()) return std::nullopt;
        for (node_id index = 0; index < kinds.size(); ++index) {
            if (map.set_kind(map.node_at(index), kinds[index])) return std::nullopt;
        }
        return map;
    }
};

template <class Cost>
struct map_bytes<adjacency_graph<Cost>> {
    using graph_type = adjacency_graph<Cost>;
    using stored = std::conditional_t<std::is_integral_v<Cost>, std::uint64_t, double>;
    static constexpr std::uint32_t kind = std::is_integral_v<Cost> ? 4 : 5;

    static void write(const graph_type& map, byte_writer& out) {
        vector<std::uint32_t> degrees(map.node_count());
        vector<std::uint32_t> heads;
        vector<stored> costs;
        for (std::size_t from = 0; from < degrees.size(); ++from) {
            map.neighbors(static_cast<int>(from), [&](int to, Cost cost) {
                ++degrees[from];
                heads.push_back(static_cast<std::uint32_t>(to));
                costs.push_back(static_cast<stored>(cost));
            });
        }
        out.array(degrees);
        out.array(heads);
        out.array(costs);
    }

    static std::optional<graph_type> read(byte_reader& in) {
        vector<std::uint32_t> degrees;
        vector<std::uint32_t> heads;
        vector<stored> costs;
        in.array(degrees);
        in.array(heads);
        in.array(costs);
        if (costs.size() != heads.size() || degrees.size() > max_nodes) return std::nullopt;
        vector<edge<stored>> edges;
        edges.reserve(heads.size());
        for (std::size_t from = 0; from < degrees.size(); ++from) {
            if (degrees[from] > heads.size() - edges.size()) return std::nullopt;
            for (std::uint32_t left = degrees[from]; left > 0; --left) {
                edges.push_back({static_cast<int>(from), static_cast<int>(heads[edges.size()]), costs[edges.size()]});
            }
        }
        graph_type map{degrees.size(), edges};
        if (map.error() || edges.size() != heads.size()) return std::nullopt;
        return map;
    }
};

}  // namespace lodestar::detail
