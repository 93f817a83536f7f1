// A nav2 costmap, searched in place. Needs no part of ROS.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/grid/detail/tile_world.hpp>
#include <lodestar/grid/square/costmap_options.hpp>
#include <lodestar/grid/square/detail/costmap_cells.hpp>
#include <lodestar/grid/square/detail/even_runs.hpp>
#include <lodestar/grid/square/moves.hpp>
#include <lodestar/search/detail/goal_region.hpp>

#include <concepts>
#include <type_traits>

namespace lodestar {

/// Views a nav2 costmap, which must outlive it. Lethal and inscribed cells are walls to the robot's centre. Data and
/// origin are read afresh by each search; a costmap of another size or resolution needs a new view.
template <class Source = detail::costmap_bytes>
class costmap_view : public detail::tile_world<detail::square_lattice, detail::costmap_cells<Source>> {
public:
    static constexpr graph_traits lodestar_traits =
        costmap_view::tile_world::lodestar_traits.with(&graph_traits::is_inflated);

    /// Views anything shaped like `nav2_costmap_2d::Costmap2D` or the `nav2_msgs` `Costmap`, whose values are raw, or
    /// like the `nav_msgs` `OccupancyGrid` in which nav2 publishes a costmap.
    explicit costmap_view(const Source& source, const costmap_options& options = {})
        : costmap_view::tile_world(detail::square_lattice{}, detail::costmap_source<Source>{source}, options),
          options_(options) {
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

    /// Returns whether no part of a robot may be in a cell: it is lethal, outside the map, or unknown where that is not
    /// allowed. An inscribed cell is closed, but not solid.
    bool is_solid(cell at) const {
        const int raw = this->value(at);
        return raw == detail::lethal_value || (raw == detail::unknown_value && !options().allow_unknown);
    }

    /// Calls `visit(at)`. The inflation is part of the data, so an edit to one cell closes no other.
    template <class Visit>
    void each_closed_by(cell at, Visit visit) const {
        visit(at);
    }

    /// Returns the costmap's resolution, origin and yaw.
    world_space space() const { return this->source().now().space; }

    /// Returns the options that the view was made with.
    const costmap_options& options() const { return options_; }

    /// Returns a view of the bytes where they are now, under these options. It is quicker to read than a `Costmap2D`,
    /// and dangles once they move.
    costmap_view<> pinned(const costmap_options& options) const {
        return costmap_view<>{this->source().now(), options};
    }

    /// This is part of the graph interface. Most of a costmap is free space, which a plain query crosses in runs.
    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        using goal = std::remove_cvref_t<decltype(search.goal)>;
        if constexpr (std::is_same_v<goal, detail::point_goal<costmap_view, default_heuristic>> &&
                      !Search::counts_steps) {
            const unsigned char* const here = this->inner_byte(search.at);
            if (here != nullptr && detail::is_even_around(here, this->width())) {
                if (const ticks step = this->entry(search.at); step != 0)
                    detail::expand_even_cell(search, here, step, visit);
                return;
            }
        }
        costmap_view::tile_world::successors(search, visit);
    }

private:
    costmap_options options_;
};

}  // namespace lodestar
