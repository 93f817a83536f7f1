// Finds the ground at a position, or nearest to it.
#pragma once

#include <lodestar/navmesh/detail/plan/floor_plan.hpp>
#include <lodestar/navmesh/mesh_point.hpp>
#include <lodestar/search/detail/min_heap.hpp>

#include <cstdint>
#include <optional>

namespace lodestar::detail::exact {

/// A position as it was given, in lattice units. It may be far off the lattice.
struct position {
    offset at{};
    std::optional<number> height{};

    static position of(const mesh_point& given, const floor_plan& plan) {
        const plane ground = plan.source().ground;
        position made{plan.frame().snapped_towards(in_plan(given, ground))};
        if (given.has_z && ground != plane::unnamed) made.height = plan.frame().units(height_of(given, ground));
        return made;
    }

    site nearest_site() const { return site{0, 0} + at; }
    offset from(site other) const { return at - (other - site{0, 0}); }
    wide squared_distance(site other) const {
        return product(from(other).x, from(other).x) + product(from(other).y, from(other).y);
    }
    wide squared_rise(number other) const { return height ? product(*height - other, *height - other) : wide{0}; }

    /// Returns the site nearest to the point of a face that is nearest to this. It may be just outside the face.
    site nearest_in(const walk_face& face) const {
        if (face.has(nearest_site())) return nearest_site();
        site best = face.corners[0].at;
        for (std::size_t k = 0; k < 3; ++k) {
            const site a = face.corners[k].at;
            const site b = face.corners[(k + 1) % 3].at;
            const wide progress = product(from(a).x, (b - a).x) + product(from(a).y, (b - a).y);
            const bool is_between = wide{0} < progress && progress < wide{squared(b - a)};
            const site tried = is_between ? between(a, b, divided(progress, 1), squared(b - a)) : a;
            if (squared_distance(tried) < squared_distance(best)) best = tried;
        }
        return best;
    }
};

/// A spot is a site in an open face, or on its edge.
struct spot {
    node_id face = no_node;
    height_surface::cursor ground{};

    explicit operator bool() const { return face != no_node; }
    site at() const { return ground.at; }
};

/// The heights that are nearer to one floor than to those above and below it.
struct storey {
    number bottom = -unreached<number>;
    number top = unreached<number>;

    bool has(number height) const { return bottom <= height && height <= top; }
};

class spot_finder {
public:
    static spot spot_in(const floor_plan& plan, node_id face, site at) {
        const std::uint16_t sheet = plan.faces().face(face).sheet;
        return {face, plan.heights().locate(sheet, plan.faces().settled_in(face, at))};
    }

    /// Finds the ground straight above or below a position: of several floors, the nearest. If that one has been
    /// carved there, the position is off the mesh.
    errc find_under(const floor_plan& plan, const position& wanted, spot& found) {
        found = {};
        bool is_ambiguous = false;
        const auto offer = [&](const spot& tried) {
            const number rise = found ? magnitude(tried.ground.height - found.ground.height) : 0;
            is_ambiguous |= !wanted.height && rise > same_floor;
            const auto away = [&](const spot& each) {
                return wanted.squared_rise(each.ground.height) + wanted.squared_distance(each.at());
            };
            if (!found || away(tried) < away(found)) found = tried;
        };
        const site at = wanted.nearest_site();
        const number tolerance = plan.frame().tolerance();
        bool is_any_carved = false;
        for (std::uint16_t sheet = 0; sheet < plan.source().sheets; ++sheet) {
            if (!plan.lines().bounds(sheet).grown(tolerance).has(at)) continue;
            const node_id first = plan.lines().locate(sheet, at);
            const walk_face& face = plan.faces().face(first);
            is_any_carved |= plan.is_carved(first);
            if (is_well_inside(face, at, tolerance) || (face.is_open && plan.source().ground == plane::unnamed)) {
                if (face.is_open) offer({first, plan.heights().locate(sheet, at)});
                continue;
            }
            each_face_outwards(plan, first, wanted, [&](node_id index, site nearest, wide away) {
                if (wide{tolerance * tolerance} < away) return false;
                if (!plan.faces().face(index).is_open) return true;
                // At the top of a cliff, only a site inside the face has that face's height.
                spot tried = spot_in(plan, index, plan.faces().settled_in(index, nearest, true));
                if (const site plain = plan.faces().settled_in(index, nearest); plan.source().ground == plane::unnamed)
                    tried.ground.at = plain;
                return offer(tried), true;
            });
        }
        if (is_any_carved && found && plan.source().sheets > 1) {
            each_floor(plan, at, [&](number height, bool is_carved) {
                if (!is_carved || magnitude(height - found.ground.height) <= same_floor) return;
                is_ambiguous |= !wanted.height;
                if (wanted.squared_rise(height) < wanted.squared_rise(found.ground.height)) found.face = no_node;
            });
        }
        return is_ambiguous ? errc::ambiguous_floor : found ? errc::none : errc::off_mesh;
    }

    /// Returns the storey of a position whose nearest floor has been carved there, or else none.
    static std::optional<storey> carved_storey(const floor_plan& plan, const position& wanted) {
        std::optional<number> own;
        bool is_own_carved = false;
        each_floor(plan, wanted.nearest_site(), [&](number height, bool is_carved) {
            if (!own || wanted.squared_rise(height) < wanted.squared_rise(*own))
                own = height, is_own_carved = is_carved;
        });
        if (!own || !is_own_carved) return {};
        storey found;
        each_floor(plan, wanted.nearest_site(), [&](number height, bool /*is_carved*/) {
            if (!wanted.height) return;
            if (height < *own - same_floor) found.bottom = larger(found.bottom, (height + *own) / 2);
            if (height > *own + same_floor) found.top = smaller(found.top, (height + *own) / 2);
        });
        return found;
    }

    /// Returns the nearest spot within a distance, in an open face that `accepts(face)`. From inside an obstacle it
    /// keeps to that storey.
    template <class Accepts>
    spot find_nearest(const floor_plan& plan, const position& wanted, number within, Accepts accepts) {
        return find_nearest_in(carved_storey(plan, wanted).value_or(storey{}), plan, wanted, within, accepts);
    }

    template <class Accepts>
    spot find_nearest_in(storey heights, const floor_plan& plan, const position& wanted, number within,
                         Accepts accepts) {
        spot found;
        wide least = product(within + 2, within + 2);
        for (std::uint16_t sheet = 0; sheet < plan.source().sheets; ++sheet) {
            each_face_outwards(plan, plan.lines().locate(sheet, wanted.nearest_site()), wanted,
                               [&](node_id index, site nearest, wide away) {
                                   // From far off the lattice, the first faces are not the nearest.
                                   if (least < away) return !found && wanted.from(wanted.nearest_site()) != offset{};
                                   if (!plan.faces().face(index).is_open || !accepts(index)) return true;
                                   const bool is_level = plan.source().ground == plane::unnamed;
                                   const spot tried =
                                       spot_in(plan, index, plan.faces().settled_in(index, nearest, !is_level));
                                   away = away + wanted.squared_rise(tried.ground.height);
                                   if (away < least && heights.has(tried.ground.height)) least = away, found = tried;
                                   return true;
                               });
        }
        return found;
    }

    std::size_t memory_bytes() const { return seen_.memory_bytes() + waiting_.memory_bytes(); }

private:
    struct entry {
        wide f;  // the squared distance
        node_id face;
        site nearest;
    };

    /// Heights that differ by no more than this are those of one floor.
    static constexpr number same_floor = 64 * ground_tolerance;

    /// Calls `visit(height, is_carved)` for each floor at a site.
    template <class Visit>
    static void each_floor(const floor_plan& plan, site at, Visit visit) {
        for (std::uint16_t sheet = 0; sheet < plan.source().sheets; ++sheet) {
            if (!plan.lines().bounds(sheet).has(at)) continue;
            const node_id face = plan.lines().locate(sheet, at);
            if (plan.faces().face(face).is_open || plan.is_carved(face))
                visit(plan.heights().locate(sheet, at).height, plan.is_carved(face));
        }
    }

    static bool is_well_inside(const walk_face& face, site at, number margin) {
        for (std::size_t k = 0; k < 3; ++k) {
            const offset side = face.corners[(k + 1) % 3].at - face.corners[k].at;
            if (cross(side, at - face.corners[k].at) <= margin * (magnitude(side.x) + magnitude(side.y))) return false;
        }
        return true;
    }

    /// Calls `visit(face, its nearest site, squared distance)` for the faces of a sheet, open or not, nearest first,
    /// for as long as that returns true.
    template <class Visit>
    void each_face_outwards(const floor_plan& plan, node_id first, const position& wanted, Visit visit) {
        seen_.clear();
        waiting_.clear();
        const auto meet = [&](node_id index) {
            if (!seen_.add(index)) return;
            const site nearest = wanted.nearest_in(plan.faces().face(index));
            waiting_.push({wanted.squared_distance(nearest), index, nearest});
        };
        for (meet(first); !waiting_.empty();) {
            const entry top = waiting_.pop();
            if (!visit(top.face, top.nearest, top.f)) return;
            for (const triangulation::corner& each : plan.lines().faces().face_at(top.face).corners) {
                if (each.twin != no_node) meet(face_of(each.twin));
            }
        }
    }

    id_set seen_;
    min_heap<entry> waiting_;
};

}  // namespace lodestar::detail::exact
