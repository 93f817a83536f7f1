// From two exact positions to a line that a unit can follow, in one call.
#pragma once

#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/shape/detail/searching/kept_half_cells.hpp>
#include <lodestar/shape/smooth.hpp>

#include <optional>
#include <type_traits>

namespace lodestar {
namespace detail {

/// One query for a line. A search of cells is far quicker than one of half cells, and for most bodies on most maps
/// finds the right way, so it comes first. The body's own search follows only if that way does not suit it.
template <class World>
class line_query {
public:
    line_query(detail::basic_pathfinder<World>& finder, point from, point to, const smooth_options& options)
        : finder_(finder), from_(from), to_(to), options_(options) {}

    polyline find() {
        if (const verdict placed = find_cells(); placed.refused()) return failed_polyline(placed);
        const auto& world = finder_.map();
        if (const verdict checked = check_line(world, options_.radius, options_.unit); checked.refused())
            return failed_polyline(checked);

        const auto& map = true_map(world);
        line_maker maker{map, larger(options_.radius, own_radius(world)), options_.unit};
        if (!options_.may_detour || maker.shape.extent() == 0) return smooth(world, path_, options_);
        polyline quick = with_smoother(world, path_, options_, [](auto& lines) { return lines.taut(false); });
        if (is_final(maker, own_radius(world), quick)) return quick;
        return searched(maker, std::move(quick));
    }

    /// After `find`: the path of cells.
    const grid_path& cells() const { return path_; }

private:
    /// An end that the search moved, or did not reach, loses its exact position.
    verdict find_cells() {
        if (position_error(from_)) return {status::invalid_start, errc::bad_position};
        if (position_error(to_)) return {status::invalid_goal, errc::bad_position};
        const double inset = options_.unit != nullptr ? (options_.unit->unit_size - 1.0) / 2 : 0;
        const cell start = cell_at(from_ - point{inset, inset});
        const cell goal = cell_at(to_ - point{inset, inset});
        options_.unit != nullptr ? finder_.find(start, goal, path_, *options_.unit) : finder_.find(start, goal, path_);
        options_.from = !path_.empty() && path_.front() == start ? std::optional{from_} : std::nullopt;
        options_.to = !path_.empty() && path_.back() == goal ? std::optional{to_} : std::nullopt;
        return path_.status() == status::invalid_map ? verdict{path_.status(), path_.error()} : verdict{};
    }

    /// Whether searching half cells could not give a much better answer.
    template <class Map>
    bool is_final(const line_maker<Map>& maker, double inflation, const polyline& quick) const {
        const bool is_inflated = inflation > 0.5;
        // A cell may be closed to a large unit, or by inflation, though the body can get away from a point in it.
        const bool closes_more = is_inflated || maker.land.unit_size() > 1;
        const bool has_exact_ends = options_.from && options_.to;
        switch (path_.status()) {
        case status::found:
        case status::partial: break;
        case status::invalid_start:
        case status::invalid_goal: return !closes_more;
        case status::unreachable: return !is_inflated && !(closes_more && asked().snap_within > 0);
        case status::cost_limit:
        case status::work_limit:
            if (!path_.empty()) break;
            [[fallthrough]];
        default: return true;
        }
        if (quick.empty() || (closes_more && !has_exact_ends)) return false;
        const bool is_small = fits_in_cells(maker.land, maker.shape);
        if (is_small && !maker.land.cuts_corners()) return true;
        if (!is_small && !has_exact_ends) return false;
        return quick.size() <= 2 && maker.land.is_uniform()
                   ? is_within_limit(quick)
                   : is_within_limit(quick) && quick.cost() <= 1.05 * path_.cost() + slack_for_ends(maker);
    }

    /// What the exact ends may add to a line, whichever way it goes.
    template <class Map>
    double slack_for_ends(const line_maker<Map>& maker) const {
        double sum = 0;
        for (const point end : {from_, to_})
            sum += 0.5 + maker.shape.extent() - room_at(maker.land, end - maker.land.to_centre(), maker.shape).extent;
        return sum * ticks_to_steps(maker.land.cheapest());
    }

    bool is_within_limit(const polyline& line) const {
        return asked().closest || !asked().max_cost || line.cost() <= *asked().max_cost * (1 + 1e-7);
    }

    template <class Map>
    polyline searched(line_maker<Map>& maker, polyline quick) {
        const point shift = maker.land.to_centre();
        if (from_ == to_ && maker.can_stand(from_ - shift))
            return maker.finish({from_ - shift}, status::found, from_, to_);
        body_search<Map> search{maker, from_ - shift, to_ - shift};
        vector<point> points;
        const verdict outcome = run(search, maker, points);
        const bool has_quick = quick && options_.from && options_.to && is_within_limit(quick);
        if (points.empty()) {
            if (has_quick) return quick;
            const bool is_narrow = outcome.outcome == status::unreachable && path_;
            return is_narrow ? failed_polyline(status::too_narrow, errc::too_narrow) : failed_polyline(outcome);
        }
        polyline line = maker.finish(std::move(points), outcome.outcome,
                                     search.starts_exactly() ? std::optional{from_} : std::nullopt,
                                     search.ends_exactly() ? std::optional{to_} : std::nullopt);
        if (has_quick && (!line || quick.cost() <= line.cost())) return quick;
        return is_within_limit(line) ? line : failed_polyline(status::cost_limit);
    }

    /// On a grid, the half cells become a grid too once a search of them has cost a fair share of doing so.
    template <class Map>
    verdict run(body_search<Map>& search, const line_maker<Map>& maker, vector<point>& points) {
        if constexpr (std::is_same_v<Map, grid>) {
            if (maker.land.unit() == nullptr && !asked().max_work && !asked().observer && asked().snap_within == 0) {
                auto& kept = searcher_access::engine(finder_);
                kept_half_cells half_cells{kept.derived_grids, maker.land, maker.shape};
                grid_options at_first = asked();
                at_first.max_work = half_cells.work_before_building(kept.is_kept);
                const verdict outcome =
                    at_first.max_work == 0U ? verdict{status::work_limit} : search.find(at_first, points);
                if (outcome.outcome != status::work_limit) return outcome;
                points.clear();
                detail::basic_pathfinder<Map> jumps{on_demand{}, half_cells.updated()};
                return search.find(jumps, asked(), points);
            }
        }
        return search.find(asked(), points);
    }

    const grid_options& asked() const { return options_.unit != nullptr ? *options_.unit : no_options_; }

    detail::basic_pathfinder<World>& finder_;
    point from_;
    point to_;
    smooth_options options_;
    grid_options no_options_;
    grid_path path_;
};

}  // namespace detail

/// Searches and smooths. The line takes the unit's centre from `from` to `to` exactly, and keeps `options.radius` from
/// every wall. It finds a way wherever a disc fits whose radius is a quarter of a cell more, and through any straight
/// door as wide as the disc. If only a point could get there, the status is `too_narrow`.
template <class World>
[[nodiscard]] polyline find_smooth_path(detail::basic_pathfinder<World>& finder, point from, point to,
                                        const smooth_options& options = {}) {
    return detail::line_query<World>{finder, from, to, options}.find();
}

template <graph World>
[[nodiscard]] polyline find_smooth_path(const World& world, point from, point to, const smooth_options& options = {}) {
    detail::basic_pathfinder<World> finder{detail::on_demand{}, world};
    return find_smooth_path(finder, from, to, options);
}

}  // namespace lodestar
