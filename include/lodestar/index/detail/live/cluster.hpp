// A map index cuts its map into clusters of 256 cells, and keeps for each the ways across it (Botea, Muller and
// Schaeffer, 2004).
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/tile/tiles.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

inline constexpr unsigned cluster_cells = 256;

/// Adds a value to a checksum.
constexpr std::uint64_t mixed(std::uint64_t sum, std::uint64_t value) {
    return (std::rotl(sum, 23) ^ (value + 1)) * 0x9E3779B97F4A7C15;
}

/// A cell as its cluster and its place in that cluster.
struct cluster_cell {
    node_id cluster;
    std::uint8_t place;

    friend bool operator==(cluster_cell, cluster_cell) = default;
};

/// Clusters are 16 x 16 cells or hexes, on one floor; in true 3D they are 8 x 8 x 4.
template <class Map>
class cluster_layout {
public:
    using node = node_t<Map>;
    static constexpr int dimensions = node::dimensions;

    /// A position is a cell or voxel itself, or the column and row of a hex.
    using position = std::conditional_t<dimensions == 2, cell, node>;
    using steps = step_code<position>;
    static constexpr unsigned step_count = dimensions == 2 ? 9 : 27;
    static constexpr unsigned no_step = step_count / 2;

    cluster_layout() = default;
    explicit cluster_layout(const Map& map) : numbers_(map.numbering()) {
        const position last = position_of(numbers_.node_at(static_cast<node_id>(numbers_.node_count() - 1)));
        bits_ = dimensions == 2 || has_floors(map) ? std::array{4, 4, 0} : std::array{3, 3, 2};
        for (int axis = 0; axis < dimensions; ++axis) counts_[axis] = (last[axis] >> bits(axis)) + 1;
        for (unsigned code = 0; code < step_count; ++code) {
            for (int axis = dimensions; axis-- > 0;)
                strides_[code] = strides_[code] * side(axis) + steps::steps[code][axis];
        }
    }

    node_id count() const {
        node_id all = 1;
        for (int axis = 0; axis < dimensions; ++axis) all *= static_cast<node_id>(counts_[axis]);
        return all;
    }

    int side(int axis) const { return 1 << bits(axis); }

    position position_of(node at) const {
        if constexpr (traits_of<Map>.is_hex)
            return numbers_.place(at);
        else
            return at;
    }

    node node_at(position at) const {
        if constexpr (traits_of<Map>.is_hex)
            return numbers_.at(at);
        else
            return at;
    }

    /// Returns the cluster at a place in the lattice of clusters, or `no_node`.
    node_id cluster_at(position index) const {
        int cluster = 0;
        for (int axis = dimensions; axis-- > 0;) {
            if (index[axis] < 0 || index[axis] >= counts_[axis]) return no_node;
            cluster = cluster * counts_[axis] + index[axis];
        }
        return static_cast<node_id>(cluster);
    }

    position index_of(position at) const {
        for (int axis = 0; axis < dimensions; ++axis) at[axis] >>= bits(axis);
        return at;
    }

    /// Returns the most clusters along any axis.
    int span() const { return static_cast<int>(longest_gap(counts_, position{})); }

    LODESTAR_INLINE std::uint8_t place_of(position at) const {
        int place = 0;
        for (int axis = dimensions; axis-- > 0;) place = place << bits(axis) | (at[axis] & (side(axis) - 1));
        return static_cast<std::uint8_t>(place);
    }

    /// The node must be in the map.
    cluster_cell locate(node at) const { return {cluster_at(index_of(position_of(at))), place_of(position_of(at))}; }

    position corner_of(node_id cluster) const {
        position corner;
        for (int axis = 0; axis < dimensions; cluster /= static_cast<node_id>(counts_[axis++]))
            corner[axis] = static_cast<int>(cluster % static_cast<node_id>(counts_[axis])) << bits(axis);
        return corner;
    }

    LODESTAR_INLINE position offset_of(unsigned place) const {
        position offset;
        for (int axis = 0; axis < dimensions; place >>= bits(axis++))
            offset[axis] = static_cast<int>(place) & (side(axis) - 1);
        return offset;
    }

    /// A cluster at the map's edge also has cells outside the map.
    node node_of(cluster_cell at) const { return node_at(corner_of(at.cluster) + offset_of(at.place)); }

    LODESTAR_INLINE bool is_inside(position offset) const {
        int outside = 0;
        for (int axis = 0; axis < dimensions; ++axis) outside |= offset[axis] >> bits(axis);
        return outside == 0;
    }

    /// Returns the place that a step leads to, which must be in the same cluster.
    LODESTAR_INLINE unsigned after(unsigned place, unsigned code) const {
        return place + static_cast<unsigned>(strides_[code]);
    }
    static unsigned opposite(unsigned code) { return step_count - 1 - code; }

private:
    LODESTAR_INLINE int bits(int axis) const { return dimensions == 2 ? 4 : bits_[static_cast<std::size_t>(axis)]; }

    std::remove_cvref_t<decltype(std::declval<const Map&>().numbering())> numbers_;
    std::array<int, 3> bits_{};
    std::array<int, step_count> strides_{};
    position counts_;
};

/// A portal is a cell by which paths enter or leave its cluster.
struct portal {
    node_id id;  ///< It is unique in the map, and lasts as long as the cell stays a portal.
    std::uint8_t place;
    std::uint8_t component;
    std::uint8_t field;  ///< This one of the cluster's fields leads to it.
};

/// A crossing is an edge between a portal and one in another component. Few of the map's own edges are needed for that.
struct crossing {
    node_id cluster;  ///< This, `portal`, `place` and `component` describe the far end.
    node_id portal;
    std::uint32_t cost;  ///< It is in units of 64 ticks.
    std::uint8_t place;
    std::uint8_t component;
    std::uint8_t slot;  ///< This one of the cluster's portals is the near end.
    bool is_inward;     ///< Inward crossings are listed only on maps that may have one-way edges.

    ticks ticks_cost() const { return ticks{cost} * 64; }
};

/// A component is a set of cells that are joined, inside their cluster, by steps that can be taken back.
template <int Dimensions>
struct cluster {
    static constexpr std::uint16_t no_way = 0xFFFF;
    static constexpr unsigned field_bytes = Dimensions == 2 ? cluster_cells / 2 : cluster_cells;

    buffer<std::uint8_t> labels;  ///< They give each cell's component. It is empty if there is only one.
    buffer<portal> portals;
    buffer<crossing> crossings;
    buffer<std::uint16_t> costs;  ///< They are from each portal to each, shifted right by `shift`.
    buffer<std::uint8_t> fields;  ///< A field has each cell's step towards a portal. Components share fields.
    std::array<std::uint64_t, cluster_cells / 64> open{};  ///< Each open cell has its bit set.
    std::uint64_t checksum = 0;                            ///< This sums up the cells' costs.
    std::uint16_t components = 0;
    std::uint8_t shift = 0;
    bool is_edited = false;        ///< It is listed for the next round of rebuilding.
    bool is_touched = false;       ///< It is listed for this one.
    bool has_changed = false;      ///< Its cells, its edges or its portals have changed in this round.
    bool has_true_fields = false;  ///< Its fields and costs are those of its portals and of the cells in `checksum`.

    /// A wall may have any component.
    std::uint8_t component_of(unsigned place) const { return labels.empty() ? std::uint8_t{0} : labels[place]; }

    bool joins(unsigned from, unsigned to) const { return costs[from * portals.size() + to] != no_way; }
    ticks cost(unsigned from, unsigned to) const { return ticks{costs[from * portals.size() + to]} << shift; }

    unsigned step(unsigned field, unsigned place) const {
        if constexpr (Dimensions == 3) return fields[field * field_bytes + place];
        return fields[field * field_bytes + place / 2] >> place % 2 * 4 & 15U;
    }

    void set_step(unsigned field, unsigned place, unsigned code) const {
        std::uint8_t& byte = fields[field * field_bytes + (Dimensions == 3 ? place : place / 2)];
        byte = static_cast<std::uint8_t>(Dimensions == 3  ? code
                                         : place % 2 == 0 ? (byte & 0xF0U) | code
                                                          : (byte & 15U) | code << 4);
    }

    std::size_t memory_bytes() const {
        return bytes_of(labels) + bytes_of(portals) + bytes_of(crossings) + bytes_of(costs) + bytes_of(fields);
    }
};

}  // namespace lodestar::detail
