// Lets `find_path`, `pathfinder`, `batch` and `request_queue` take a navigation mesh.
#pragma once

#include <lodestar/engine/detail/path_checker.hpp>
#include <lodestar/engine/find_path.hpp>
#include <lodestar/navmesh/detail/searching/mesh_engine.hpp>

#include <concepts>
#include <cstddef>

namespace lodestar {
namespace detail {

template <>
struct engines_for<navmesh> {
    using exact = detail::exact::mesh_engine;
    using kept = exact;
};

/// The engine of a mesh follows edits itself.
template <class Mesh, class Engine>
requires(traits_of<Mesh>.is_continuous) class live_search<Mesh, Engine> {
public:
    struct parts {
        const Mesh& world;
        Engine& engine;
        mesh_query& query;
    };

    void remember(const mesh_query& asked) { options_ = asked.options; }
    void begin(const Mesh& /*world*/, verdict begun) { state_ = begun; }
    const mesh_options& options() const { return options_; }

    verdict run(parts with, std::size_t budget) { return state_ = with.engine.run(with.world, with.query, budget); }
    verdict follow(parts with, const map_state& before, const map_state& now) {
        return state_ = with.engine.follow_edits(with.world, with.query, state_.outcome, now.replaces(before));
    }
    static void write(parts with, status outcome, mesh_path& path) {
        with.engine.write(with.world, with.query, outcome, path);
    }

    static search_stats other_work() { return {}; }
    static std::size_t memory_bytes() { return 0; }

private:
    mesh_options options_;
    verdict state_;
};

template <class Mesh>
requires(traits_of<Mesh>.is_continuous) class path_checker<Mesh> {
public:
    /// Returns what a path costs now in lattice units, or -1 if it can no longer be walked.
    exact::number price(const navmesh& mesh, const price_list& prices, const mesh_path& path) {
        const exact::floor_plan& plan = mesh_access::plan(mesh);
        if (mesh.error() || prices.error() || path.empty() || mesh_access::frame(path) != plan.frame()) return -1;
        return price_trail({plan, prices}, walls_, mesh_access::trail(path));
    }

    bool still_holds(const navmesh& mesh, const mesh_options& options, mesh_path& path) {
        // No edit changes the price of ground that stays open.
        const exact::number cost = price(mesh, options.prices, path);
        path_writer::doubt(path);
        const exact::floor_plan& plan = mesh_access::plan(mesh);
        return cost >= 0 &&
               exact::magnitude(cost - plan.frame().units(path.cost())) <= cost / 1024 + exact::ground_tolerance &&
               !exact::wastes_room({plan, options.prices}, walls_, mesh_access::trail(path),
                                   exact::radius_of(plan.frame(), options.radius));
    }

private:
    exact::clearance walls_;
};

}  // namespace detail

/// Finds the shortest line across a mesh, or says in its status why there is none. An end is a point, or `any_of`
/// several. It costs what its search costs, however large the mesh; for many queries keep a `pathfinder`.
template <class From = mesh_point, class To = mesh_point>
[[nodiscard]] mesh_path find_path(const navmesh& mesh, const From& from, const To& to, const mesh_options& options) {
    return detail::basic_pathfinder<navmesh>{detail::on_demand{}, mesh}.find(from, to, options);
}

template <class From = mesh_point, class To = mesh_point>
[[nodiscard]] mesh_path find_path(const navmesh& mesh, const From& from, const To& to) {
    return find_path(mesh, from, to, mesh_options{});
}

/// Returns whether a path that was found on this mesh can still be walked, at its own radius. Give the prices that it
/// was found with.
[[nodiscard]] inline bool is_walkable(const navmesh& mesh, const mesh_path& path, const price_list& prices = {}) {
    return detail::path_checker<navmesh>{}.price(mesh, prices, path) >= 0;
}

}  // namespace lodestar
