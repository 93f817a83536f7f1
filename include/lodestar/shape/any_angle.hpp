// The shortest line between two exact positions, whichever side of each wall it takes.
#pragma once

#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/shape/corner_search.hpp>
#include <lodestar/shape/find_line.hpp>
#include <lodestar/shape/smooth.hpp>
#include <lodestar/shape/theta_star.hpp>

#include <cstddef>

namespace lodestar {
namespace detail {

/// The cells that a line passes through, with the status of `like`.
template <class World>
grid_path cells_along(const ground<World>& land, const vector<point>& line, const grid_path& like) {
    grid_path path;
    path_writer::write(path, like.status(), [&](route<cell>& out) {
        out.add(cell_at(line.front()));
        for (std::size_t i = 1; i < line.size(); ++i) {
            walk_line(line[i - 1], line[i], [&](cell at, double /*share*/) {
                const bool is_diagonal = at.x != out.back().x && at.y != out.back().y;
                if (is_diagonal && land.corner_rule() == diagonals::never) out.add({at.x, out.back().y});
                if (at != out.back()) out.add(at);
                return true;
            });
        }
        return like.cost();
    });
    return path;
}

}  // namespace detail

/// For the shortest line rather than the fastest answer. Smoothing cannot change which side of a wall a path takes;
/// this also searches at any angle, pulls that line taut too, and gives the cheapest result.
template <graph World>
[[nodiscard]] polyline find_any_angle_path(const World& world, point from, point to, smooth_options options = {}) {
    pathfinder<World> finder{detail::on_demand{}, world};
    const grid_path path = detail::find_cells(finder, from, to, options);
    polyline best = smooth(world, path, options);
    if (best.empty()) return best;

    const detail::ground<World> land{world, options.unit};
    const auto pull_taut = [&](const detail::vector<point>& line) {
        if (line.empty()) return;
        const polyline taut = smooth(world, detail::cells_along(land, line, path), options);
        if (taut.empty() || taut.cost() >= best.cost()) return;
        // A shorter way through a gap that is too narrow is no better.
        const auto room = [&](const polyline& each) { return land.clearance(each, options.radius); };
        if (options.radius == 0 || room(taut) >= room(best) - 1e-9) best = taut;
    };

    // The shortest line is also the cheapest if it stays on the cheapest ground.
    const auto is_on_cheapest = [&](const auto& line, double cost) {
        return cost <= detail::length_of(line) * detail::ticks_to_steps(land.cheapest()) * (1 + 1e-6);
    };
    if (is_on_cheapest(best, best.cost())) {
        if (best.size() <= 2) return best;
        if constexpr (indexed_graph<World>) {
            if (land.corner_rule() != diagonals::always) {
                // Like Theta*, it runs between the centres of the end cells.
                const double longest = detail::distance(centre_of(path.front()), best.front()) +
                                       detail::length_of(best) + detail::distance(best.back(), centre_of(path.back()));
                const auto shortest =
                    detail::corner_search<World>{world, land, path.back(), longest}.find(path.front());
                pull_taut(shortest);
                if (is_on_cheapest(shortest, land.cost(shortest))) return best;
            }
        }
    }

    // Theta* bends only at centres, so that is the kind of line to beat. One a little dearer may yet pull tauter.
    const double most = 1.01 * rubber_band(world, path, {.unit = options.unit}).cost();
    detail::vector<point> line = detail::theta_star<World>{world, land, path.front(), path.back(), most}.find();
    pull_taut(line);
    if (!line.empty() && options.radius == 0) {
        // Over terrain the search's own line may beat any that smoothing finds.
        if (line.front() != best.front()) line.insert(line.begin(), best.front());
        detail::add_point(line, best.back());
        line = detail::with_shortcuts(land, line, 0);
        if (land.cost(line) < best.cost()) best = detail::to_polyline(line, best.status(), land.cost(line));
    }
    return best;
}

}  // namespace lodestar
