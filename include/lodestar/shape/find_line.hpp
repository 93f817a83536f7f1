// From two exact positions to a line that a unit can follow, in one call.
#pragma once

#include <lodestar/shape/detail/searching/kept_half_cells.hpp>
#include <lodestar/shape/detail/searching/limited_cells.hpp>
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

    /// Calls `improve(maker, line)` on a line that is found, before the limit on cost is applied.
    template <class Improve>
    polyline find(Improve improve) {
        if (position_error(from_)) return failed_polyline(status::invalid_start, errc::bad_position);
        if (position_error(to_)) return failed_polyline(status::invalid_goal, errc::bad_position);
        if (options_.from.value_or(from_) != from_ || options_.to.value_or(to_) != to_)
            return failed_polyline(status::invalid_option, errc::conflicting_ends);
        if (!finder_.has_map()) return failed_polyline(status::invalid_map, errc::no_map);
        return with_maker<polyline>(finder_.map(), options_.radius, options_.unit, [&](auto& maker) {
            polyline line = drawn_by(maker);
            if (!line.empty()) improve(maker, line);
            return maker.limited(std::move(line), options_.unit);
        });
    }

    const grid_path& cells() const { return path_; }

private:
    template <class Map>
    polyline drawn_by(line_maker<Map>& maker) {
        find_cells(maker.land);
        const auto along_cells = [&](if_tight then) {
            return path_.empty() ? failed_polyline(path_.status(), path_.error())
                                 : smoother{maker, path_, options_}.taut(then);
        };
        if (!options_.may_detour || maker.shape.extent() == 0) {
            polyline line = along_cells(if_tight::search_near_path);
            if (maker.map_radius == 0 || (line && options_.from && options_.to)) return line;
            // A robot's own radius never gives way, and it may fit where the centres of cells do not.
            maker.set_radius(0);
        }
        polyline quick = along_cells(if_tight::give_up);
        if (is_final(maker, quick)) return quick;
        return searched(maker, std::move(quick));
    }

    /// An end that the search moved, or did not reach, loses its exact position.
    template <class Map>
    void find_cells(const ground<Map>& land) {
        const cell start = cell_at(from_ - land.to_centre());
        const cell goal = cell_at(to_ - land.to_centre());
        if (asked().max_cost) {
            const ticks at_goal = land.world().contains(goal) ? land.entry(goal) : 0;
            own_options_ = asked();
            own_options_.max_cost = limit_for_cells(*options_.unit->max_cost, larger(land.cheapest(), at_goal));
        }
        options_.unit != nullptr ? finder_.find(start, goal, path_, asked()) : finder_.find(start, goal, path_);
        if (asked().max_cost) search_past_limit(finder_, land, start, goal, *options_.unit, path_);
        options_.from = !path_.empty() && path_.front() == start ? std::optional{from_} : std::nullopt;
        options_.to = !path_.empty() && path_.back() == goal ? std::optional{to_} : std::nullopt;
    }

    /// Whether searching half cells could not give a much better answer.
    template <class Map>
    bool is_final(const line_maker<Map>& maker, const polyline& quick) const {
        const bool is_inflated = maker.map_radius > 0.5;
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
        if (!is_within_limit(quick, options_.unit)) return false;
        // No way for the body is much cheaper than the path of cells, so a line within 5% of that is not worth a
        // search.
        return (quick.size() <= 2 && maker.land.is_uniform()) ||
               quick.cost() <= 1.05 * path_.cost() + slack_for_ends(maker);
    }

    /// What the exact ends may add to a line, whichever way it goes.
    template <class Map>
    double slack_for_ends(const line_maker<Map>& maker) const {
        double sum = 0;
        for (const point end : {from_, to_})
            sum += 0.5 + maker.shape.extent() - room_at(maker.land, end - maker.land.to_centre(), maker.shape).extent;
        return sum * ticks_to_steps(maker.land.cheapest());
    }

    /// Whether the goal can be reached but for the radius.
    template <class Map>
    bool point_passes(const line_maker<Map>& maker) const {
        if (path_ || maker.map_radius == 0) return static_cast<bool>(path_);
        const point shift = maker.land.to_centre();
        detail::basic_pathfinder<Map> uninflated{on_demand{}, maker.land.world()};
        return static_cast<bool>(uninflated.find(cell_at(from_ - shift), cell_at(to_ - shift), asked()));
    }

    template <class Map>
    polyline searched(line_maker<Map>& maker, polyline quick) {
        const point shift = maker.land.to_centre();
        if (from_ == to_ && maker.can_stand(from_ - shift))
            return maker.finish({from_ - shift}, status::found, from_, to_);
        body_search<Map> search{maker, from_ - shift, to_ - shift};
        vector<point> points;
        const verdict outcome = run(search, maker, points);
        const bool has_quick = quick && options_.from && options_.to;
        if (points.empty()) {
            if (has_quick) return quick;
            const bool is_narrow = outcome.outcome == status::unreachable && point_passes(maker);
            return is_narrow ? failed_polyline(status::too_narrow, errc::too_narrow) : failed_polyline(outcome);
        }
        polyline line = maker.finish(std::move(points), outcome.outcome,
                                     search.starts_exactly() ? std::optional{from_} : std::nullopt,
                                     search.ends_exactly() ? std::optional{to_} : std::nullopt);
        const bool is_exact = line && search.starts_exactly() && search.ends_exactly();
        return has_quick && (!is_exact || quick.cost() <= line.cost()) ? quick : line;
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

    /// The options for searches, whose limit on cost has slack.
    const grid_options& asked() const {
        return options_.unit != nullptr && !own_options_.max_cost ? *options_.unit : own_options_;
    }

    detail::basic_pathfinder<World>& finder_;
    point from_;
    point to_;
    smooth_options options_;
    grid_options own_options_;
    grid_path path_;
};

}  // namespace detail

/// Searches and smooths. The line takes the unit's centre from `from` to `to` exactly, and keeps `options.radius` from
/// every wall. It finds a way wherever a disc fits whose radius is a quarter of a cell more, and through any straight
/// door as wide as the disc. If only a point could get there, the status is `too_narrow`.
template <class World>
requires(!detail::pieced_world<World>) [[nodiscard]] polyline
    find_smooth_path(detail::basic_pathfinder<World>& finder, point from, point to,
                     const smooth_options& options = {}) {
    return detail::line_query<World>{finder, from, to, options}.find([](const auto& /*maker*/, polyline& /*line*/) {});
}

template <graph World>
requires(!detail::pieced_world<World>) [[nodiscard]] polyline
    find_smooth_path(const World& world, point from, point to, const smooth_options& options = {}) {
    detail::basic_pathfinder<World> finder{detail::on_demand{}, world};
    return find_smooth_path(finder, from, to, options);
}

}  // namespace lodestar
