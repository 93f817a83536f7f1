// Questions about the ground of a navigation mesh, and straight moves across it.
#pragma once

#include <lodestar/navmesh/detail/searching/ground_sampler.hpp>
#include <lodestar/navmesh/mesh_search.hpp>

#include <cstdint>

namespace lodestar {

/// A spot is a position on the ground. It is true unless it has an error.
struct mesh_spot {
    mesh_point position{};  ///< In the mesh's own coordinates, with the height if the mesh has heights.
    double height = 0;
    terrain_kind kind{};
    lodestar::error error{};

    explicit operator bool() const { return !error; }
};

/// Says how a straight move ends. If it could not begin, `spot` has the error.
struct mesh_hit {
    bool blocked = false;
    mesh_spot spot{};  ///< Where the unit stops.
    point normal{};    ///< If it is blocked, the unit vector in plan view from the wall towards the unit.
};

namespace detail::exact {

inline mesh_spot public_spot(const floor_plan& plan, const spot& found, const mesh_point* exactly = nullptr) {
    const plane ground = plan.source().ground;
    const double height = plan.frame().measure(found.ground.height);
    const point at = exactly != nullptr ? in_plan(*exactly, ground) : plan.frame().point_of(found.at());
    return {with_height(at, height, ground), height, plan.area_of(found.face).kind};
}

/// A unit standing on a mesh, for one question.
struct standing_unit {
    standing_unit(const navmesh& mesh, const mesh_point& at, const mesh_options& options)
        : ground(mesh_access::plan(mesh), options.prices), radius(radius_of(ground.plan.frame(), options.radius)),
          fault(mesh.error() ? mesh.error() : options_error(options)) {
        spot_finder finder;
        const number snap = reach_of(ground.plan.frame(), options.snap_within);
        if (!fault)
            fault = place_end(
                ground, finder, at, snap, [](node_id /*face*/) { return true; }, start);
    }

    /// A goal far off the lattice is brought in along its own direction.
    template <class Move>
    mesh_hit move(const mesh_point& to, Move how) {
        if (!fault) fault = mesh_position_error(to, ground.plan.source().ground);
        if (fault) return {.spot = {.error = fault}};
        const site from = start.ground.at();
        offset way = position::of(to, ground.plan).from(from);
        while (from + way - from != way) way = {way.x - way.x / 8, way.y - way.y / 8};
        const cast_end end = how(ground, walls, start.ground.face, from, from + way, radius);
        const spot stop = spot_finder::spot_in(
            ground.plan, end.face,
            ground.faces.settled_in(end.face, end.at, end.is_blocked && ground.plan.source().ground != plane::unnamed));
        const point normal{static_cast<double>(end.normal.x) / unit_length,
                           static_cast<double>(end.normal.y) / unit_length};
        return {end.is_blocked, public_spot(ground.plan, stop, end.at == from + way ? &to : nullptr), normal};
    }

    unit_ground ground;
    number radius;
    error fault;
    placed_end start{};
    clearance walls;
};

}  // namespace detail::exact

/// Returns the spot straight above or below a position: of several floors, the nearest. It gives the height there.
[[nodiscard]] inline mesh_spot ground_at(const navmesh& mesh, const mesh_point& at) {
    const mesh_options plain;
    const detail::exact::standing_unit unit{mesh, at, plain};
    return unit.fault ? mesh_spot{.error = unit.fault} : public_spot(unit.ground.plan, unit.start.ground, &at);
}

/// Returns the spot that is nearest to a position, or `errc::off_mesh` if none is within a distance.
[[nodiscard]] inline mesh_spot nearest_point(const navmesh& mesh, const mesh_point& at,
                                             double within = 4 * max_mesh_coordinate) {
    namespace exact = detail::exact;
    if (const error fault = mesh.error() ? mesh.error() : detail::mesh_position_error(at, mesh.ground()))
        return {.error = fault};
    if (detail::is_nan(within) || within < 0) return {.error = errc::bad_radius};
    const exact::floor_plan& plan = detail::mesh_access::plan(mesh);
    const exact::position wanted = exact::position::of(at, plan);
    const exact::spot found = exact::spot_finder{}.find_nearest_in(
        {}, plan, wanted, exact::reach_of(plan.frame(), within), [](node_id /*face*/) { return true; });
    if (!found) return {.error = errc::off_mesh};
    return public_spot(plan, found, wanted.from(found.at()) == exact::offset{} ? &at : nullptr);
}

/// Moves a unit straight towards `to` in plan view, over any slope, until its radius meets a wall or forbidden ground.
/// Of the options it reads `radius`, `prices` and `snap_within`.
[[nodiscard]] inline mesh_hit raycast(const navmesh& mesh, const mesh_point& from, const mesh_point& to,
                                      const mesh_options& options = {}) {
    return detail::exact::standing_unit{mesh, from, options}.move(to, detail::exact::cast);
}

/// Does the same, but goes on along each wall for as long as that brings it nearer. It returns where the move ends.
[[nodiscard]] inline mesh_spot slide(const navmesh& mesh, const mesh_point& from, const mesh_point& to,
                                     const mesh_options& options = {}) {
    return detail::exact::standing_unit{mesh, from, options}.move(to, detail::exact::slide).spot;
}

/// Returns whether there is a path. Ends that are cut off from each other are mostly told at once.
[[nodiscard]] inline bool connects(const navmesh& mesh, const mesh_point& from, const mesh_point& to,
                                   mesh_options options = {}) {
    options.shortest = options.closest = false;
    return static_cast<bool>(find_path(mesh, from, to, options));
}

/// Returns a spot that the unit fits and can reach, within `range` of `from` in plan view. It is chosen evenly from the
/// ground that is joined to `from` inside that range. If a few hundred tries find none, it is where the unit stands.
[[nodiscard]] inline mesh_spot random_point(const navmesh& mesh, const mesh_point& from, double range,
                                            std::uint64_t seed, const mesh_options& options = {}) {
    namespace exact = detail::exact;
    exact::standing_unit unit{mesh, from, options};
    if (unit.fault) return {.error = unit.fault};
    if (detail::is_nan(range) || range < 0) return {.error = errc::bad_radius};
    const exact::floor_plan& plan = unit.ground.plan;
    const exact::number reach =
        detail::smaller<exact::number>(plan.frame().units(range), 3 * exact::number{exact::mesh_extent});
    exact::ground_sampler sampler{unit.ground, unit.start.ground.face, unit.start.ground.at(), reach, seed};
    for (int tries = 0, searches = 0; tries < 512 && searches < 32; ++tries) {
        const auto [face, at] = sampler.draw();
        if (face == detail::no_node || unit.walls.room_at(unit.ground, face, at, unit.radius) < unit.radius) continue;
        const mesh_spot drawn = public_spot(plan, exact::spot_finder::spot_in(plan, face, at));
        if ((unit.radius == 0 && !options.max_cost) || (++searches, connects(mesh, from, drawn.position, options)))
            return drawn;
    }
    return public_spot(plan, unit.start.ground);
}

}  // namespace lodestar
