// A nav2 costmap, searched in place. Needs no part of ROS.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/grid/detail/tile_world.hpp>
#include <lodestar/grid/detail/viewed_cells.hpp>
#include <lodestar/grid/square/detail/costmap_source.hpp>
#include <lodestar/grid/square/moves.hpp>

#include <array>
#include <concepts>
#include <cstddef>

namespace lodestar {

/// The defaults are those of nav2's default planner, NavFn, with its cost of free space scaled from 50 to 1.
struct costmap_options {
    /// A cell with a value from 0 to 252 costs `1 + cost_weight * value`.
    double cost_weight = 0.016;

    /// False makes unknown space as solid as a lethal cell.
    bool allow_unknown = true;

    /// This is what unknown space costs where it is allowed.
    double unknown_cost = 5.06;
};

namespace detail {

/// The raw values that have a meaning of their own.
inline constexpr int highest_open_value = 252;
inline constexpr int inscribed_value = 253;
inline constexpr int lethal_value = 254;
inline constexpr int unknown_value = 255;

/// nav2 publishes a raw value v from 1 to 252 as 1 + 97 (v - 1) / 251, rounded down. This gives the middle of the raw
/// values that share a published one. What nav2 never publishes is lethal.
constexpr int raw_value_of(int published) {
    if (published == 0 || published == unknown_value) return published;
    if (published >= 99) return published == 99 ? inscribed_value : lethal_value;
    return smaller(1 + (251 * (2 * published - 1) + 48) / 194, highest_open_value);
}

template <class Source>
class costmap_reader {
public:
    costmap_reader(const Source& source, const costmap_options& options) : source_(source), options_(options) {
        const costmap_bytes bytes = source_.now();
        made_ = {bytes.size, bytes.space.cell_size};
        is_published_ = bytes.is_published;
        for (std::size_t byte = 0; byte < costs_.size(); ++byte) costs_[byte] = cost_of(raw(static_cast<int>(byte)));
    }

    const costmap_source<Source>& source() const { return source_; }
    const costmap_options& options() const { return options_; }

    lodestar::error error() const {
        const costmap_bytes bytes = source_.now();
        if (const lodestar::error fault = made_.error_for(bytes.size, source_.length(), bytes.space)) return fault;
        if (const errc fault = cost_error(options_.cost_weight); fault != errc::none) return fault;
        return fault_of(smaller(terrain_ticks(cost_of(highest_open_value)), terrain_ticks(options_.unknown_cost)));
    }

    int value(cell at) const {
        return has_data() && made_.size.contains(at) ? raw(source_.data()[made_.size.index_of(at)]) : lethal_value;
    }

    LODESTAR_INLINE double operator()(cell at) const {
        return has_data() ? costs_[source_.data()[made_.size.index_of(at)]] : wall;
    }

private:
    LODESTAR_INLINE bool has_data() const { return source_.length() == made_.size.node_count(); }
    int raw(int byte) const { return is_published_ ? raw_value_of(byte) : byte; }

    double cost_of(int raw_value) const {
        if (raw_value <= highest_open_value) return 1 + options_.cost_weight * raw_value;
        return raw_value == unknown_value && options_.allow_unknown ? options_.unknown_cost : wall;
    }

    costmap_source<Source> source_;
    costmap_options options_;
    map_measures made_;
    bool is_published_ = false;
    std::array<double, 256> costs_{};  // by byte
};

}  // namespace detail

/// Views a nav2 costmap, which must outlive it. Lethal and inscribed cells are walls to the robot's centre. Data and
/// origin are read afresh by each search; a costmap of another size or resolution needs a new view.
template <class Source = detail::costmap_bytes>
class costmap_view : public detail::tile_world<detail::square_lattice,
                                               detail::viewed_cells<detail::extent, detail::costmap_reader<Source>>> {
public:
    static constexpr graph_traits lodestar_traits =
        costmap_view::tile_world::lodestar_traits.with(&graph_traits::is_inflated);

    /// Views anything shaped like `nav2_costmap_2d::Costmap2D` or the `nav2_msgs` `Costmap`, whose values are raw, or
    /// like the `nav_msgs` `OccupancyGrid` in which nav2 publishes a costmap.
    explicit costmap_view(const Source& source, const costmap_options& options = {})
        : costmap_view::tile_world(detail::square_lattice{moves{}}, detail::costmap_source<Source>{source}.now().size,
                                   detail::costmap_reader<Source>{source, options},
                                   options.allow_unknown ? detail::smaller(1.0, options.unknown_cost) : 1.0) {
        static_assert(detail::nav2_costmap<Source> || std::same_as<Source, detail::costmap_bytes>,
                      "lodestar: a costmap is shaped like Costmap2D, nav2_msgs Costmap or nav_msgs OccupancyGrid");
    }

    /// A view of a temporary would dangle.
    explicit costmap_view(const Source&&, const costmap_options& = {}) requires detail::nav2_costmap<Source>
    = delete;

    /// Views `width` x `height` raw values, row by row.
    costmap_view(const unsigned char* values, std::integral auto width, std::integral auto height,
                 const world_space& space = {}, const costmap_options& options = {})
        : costmap_view(
              detail::costmap_bytes{values, {detail::to_coordinate(width), detail::to_coordinate(height)}, space},
              options) {}

    lodestar::error error() const { return this->reader().error(); }

    /// Returns a cell's value on the raw scale, from 0 to 255. Outside the map it is 254, which is lethal.
    int value(cell at) const { return this->reader().value(at); }

    /// Returns whether no part of a robot may be in a cell: it is lethal, outside the map, or unknown where that is not
    /// allowed. An inscribed cell is closed, but not solid.
    bool is_solid(cell at) const {
        const int raw = value(at);
        return raw == detail::lethal_value || (raw == detail::unknown_value && !options().allow_unknown);
    }

    /// Calls `visit(at)`. The inflation is part of the data, so an edit to one cell closes no other.
    template <class Visit>
    void each_closed_by(cell at, Visit visit) const {
        visit(at);
    }

    /// Returns the costmap's resolution, origin and yaw.
    world_space space() const { return this->reader().source().now().space; }

    /// Returns the options that the view was made with.
    const costmap_options& options() const { return this->reader().options(); }
};

}  // namespace lodestar
