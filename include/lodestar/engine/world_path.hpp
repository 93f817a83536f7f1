// Queries in world units: the user's own vectors in, and the same type out.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/grid/hex/hex_space.hpp>

#include <type_traits>

namespace lodestar {
namespace detail {

/// A space that cannot name its plane, such as a level's pixels, is x and y.
template <class Space>
plane ground_of(const Space& space) {
    if constexpr (requires { plane{space.ground}; }) return space.ground;
    return plane::xy;
}

/// Why a query between these positions is refused, if it is. Among voxels every coordinate has an axis.
template <class Node, class Space, class Vector>
verdict check_ends(const Space& space, const Vector& from, const Vector& to) {
    const plane ground = Node::dimensions == 3 ? plane::xy : ground_of(space);
    if (const error fault = space.error()) return {status::invalid_map, fault};
    if (const error fault = position_error(from, ground)) return {status::invalid_start, fault};
    if (const error fault = position_error(to, ground)) return {status::invalid_goal, fault};
    return {};
}

template <class Options, class Space>
Options in_cell_units(Options options, const Space& space) {
    if (options.max_cost) *options.max_cost /= space.step_length();
    options.snap_within /= space.step_length();
    options.turn_cost /= space.step_length();
    options.turn_cost_per_degree /= space.step_length();
    return options;
}

/// Gives the points of a flat way heights that change evenly from its start's to its goal's. The `length` of a way
/// that stops short includes the straight distance that is left, so that it climbs only its share.
template <class Vector>
class height_ramp {
public:
    height_ramp(const Vector& from, const Vector& to, plane ground, double length)
        : first_(height_of(from, ground)), last_(height_of(to, ground)), length_(length), ground_(ground) {}

    Vector at(point flat, double along) const {
        return make_vector<Vector>(flat, ground_,
                                   along >= length_ ? last_ : first_ + (last_ - first_) * along / length_);
    }

private:
    double first_;
    double last_;
    double length_;
    plane ground_;
};

/// A position in the world with every digit, and its height last.
struct exact_position {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// Converts between a unit's centre in the world and its node. On squares and voxels that is its lowest cell.
template <class Node, class Space>
class unit_frame {
public:
    /// `tall` is whether the unit is as many voxels high as it is wide.
    unit_frame(const Space& space, int unit_size, bool tall) : space_(space), ground_(ground_of(space)) {
        if constexpr (!std::is_same_v<Node, hex>) {
            for (int axis = 0; axis < (tall ? Node::dimensions : 2); ++axis) span_[axis] = larger(unit_size, 1) - 1;
        }
    }

    template <class Vector>
    Node node_at(const Vector& centre) const {
        if (span_ == Node{}) return space_.template node_at<Node>(centre);
        const exact_position low = corner(Node{});
        const exact_position high = corner(span_);
        const point flat = on_ground(centre, ground_);
        return space_.template node_at<Node>(
            make_vector<exact_position>({flat.x - (high.x - low.x) / 2, flat.y - (high.y - low.y) / 2}, ground_,
                                        height_of(centre, ground_) - (high.z - low.z) / 2));
    }

    exact_position centre_of(Node at) const {
        const exact_position low = corner(at);
        if (span_ == Node{}) return low;
        const exact_position high = corner(at + span_);
        return {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    }

private:
    exact_position corner(Node at) const {
        const auto centre = space_.template centre_of<exact_position>(at);
        return {on_ground(centre, ground_).x, on_ground(centre, ground_).y, height_of(centre, ground_)};
    }

    const Space& space_;
    plane ground_;
    Node span_{};  // from the unit's lowest cell to its highest
};

}  // namespace detail

/// Returns the centre of the unit at each cell of the path from `from` to `to`, by any searcher. `space` is a
/// `world_space` or `hex_space`. Costs, `max_cost`, turn costs and `snap_within` are in world units, but headings are
/// steps between cells. On a flat map, heights change evenly from the start's to the goal's.
template <class Searcher, class Space, class Vector = point>
[[nodiscard]] basic_path<Vector, double> find_world_path(Searcher& searcher, const Space& space, const Vector& from,
                                                         const Vector& to,
                                                         const typename Searcher::options_type& options = {}) {
    using node = typename Searcher::node_type;
    static_assert(node::dimensions == 2 || detail::has_z<Vector>, "lodestar: a position among voxels needs x, y and z");
    basic_path<Vector, double> path;
    if (const detail::verdict checked = detail::check_ends<node>(space, from, to); checked.refused()) {
        detail::path_writer::fail(path, checked.outcome, checked.cause);
        return path;
    }
    const bool tall =
        node::dimensions == 3 && options.unit_size > 1 && searcher.has_map() && !detail::has_floors(searcher.map());
    const detail::unit_frame<node, Space> frame{space, options.unit_size, tall};
    const auto cells = searcher.find(frame.node_at(from), frame.node_at(to), detail::in_cell_units(options, space));
    if (cells.empty()) {
        detail::path_writer::fail(path, cells.status(), cells.error());
        return path;
    }
    detail::path_writer::write(path, cells.status(), [&](auto& route) {
        const plane ground = detail::ground_of(space);
        const detail::exact_position last = frame.centre_of(cells.back());
        const point goal = detail::on_ground(to, ground);
        // A level's positions are in pixels, so a step is measured rather than asked for.
        node beside = cells.back();
        ++beside[0];
        const detail::exact_position next = frame.centre_of(beside);
        const double steps_left = cells ? 0
                                        : detail::math::hypot(goal.x - last.x, goal.y - last.y) /
                                              detail::math::hypot(next.x - last.x, next.y - last.y);
        const detail::height_ramp<Vector> ramp{from, to, ground, static_cast<double>(cells.size() - 1) + steps_left};
        double steps = 0;
        for (const node at : cells) {
            const detail::exact_position centre = frame.centre_of(at);
            route.add(node::dimensions == 3 ? detail::make_vector<Vector>({centre.x, centre.y}, ground, centre.z)
                                            : ramp.at({centre.x, centre.y}, steps++));
        }
        return cells.cost() * space.step_length();
    });
    return path;
}

/// Does the same as one query on a map.
template <tile_graph World, class Space, class Vector = point>
requires requires(const Space& space) { space.step_length(); }
[[nodiscard]] basic_path<Vector, double> find_world_path(const World& world, const Space& space, const Vector& from,
                                                         const Vector& to, const options_for<World>& options = {}) {
    detail::basic_pathfinder<World> finder{detail::on_demand{}, world};
    return find_world_path(finder, space, from, to, options);
}

}  // namespace lodestar
