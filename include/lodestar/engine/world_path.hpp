// Queries in world units: the user's own vectors in, and the same type out.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/grid/hex_space.hpp>
#include <lodestar/grid/world_space.hpp>

namespace lodestar {

/// The centres of the cells from the one under `from` to the one under `to`, by any searcher. `space` is a
/// `world_space` or `hex_space`. The cost, `max_cost` and `snap_within` are in world units.
template <class Searcher, class Space, class Vector = point>
[[nodiscard]] basic_path<Vector, double> find_world_path(Searcher& searcher, const Space& space, const Vector& from,
                                                         const Vector& to,
                                                         typename Searcher::options_type options = {}) {
    using node = typename Searcher::node_type;
    basic_path<Vector, double> path;
    const auto refuse = [&](status outcome, error cause) {
        if (cause) detail::path_writer::fail(path, outcome, cause);
        return static_cast<bool>(cause);
    };
    if (refuse(status::invalid_map, space.error()) || refuse(status::invalid_start, detail::position_error(from)) ||
        refuse(status::invalid_goal, detail::position_error(to))) {
        return path;
    }
    if (options.max_cost) *options.max_cost /= space.step_length();
    options.snap_within /= space.step_length();
    const auto cells = searcher.find(space.template node_at<node>(from), space.template node_at<node>(to), options);
    if (cells.empty()) {
        detail::path_writer::fail(path, cells.status(), cells.error());
    } else {
        detail::path_writer::write(path, cells.status(), [&](auto& route) {
            for (const node at : cells) route.add(space.template centre_of<Vector>(at));
            return cells.cost() * space.step_length();
        });
    }
    return path;
}

/// The same as one query on a map.
template <tile_graph World, class Space, class Vector = point>
requires requires(const Space& space) { space.step_length(); }
[[nodiscard]] basic_path<Vector, double> find_world_path(const World& world, const Space& space, const Vector& from,
                                                         const Vector& to, const options_for<World>& options = {}) {
    pathfinder<World> finder{detail::on_demand{}, world};
    return find_world_path(finder, space, from, to, options);
}

}  // namespace lodestar
