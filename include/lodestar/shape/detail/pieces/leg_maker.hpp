// Divides a path at its links, lays each part on a sheet, and smooths it there.
#pragma once

#include <lodestar/shape/detail/pieces/piecewise_writer.hpp>
#include <lodestar/shape/smooth.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// The cost of the cheapest link that carries a unit from one position to another; `unreached` if there is none.
template <class World>
ticks link_between(const World& world, node_t<World> from, node_t<World> to, int unit_size) {
    ticks least = unreached<ticks>;
    any_linked(world, [&](const auto& layer) {
        layer.each_link_under(from, unit_size, [&](node_t<World> other, const auto& link) {
            if (other == to && !link.inward) least = smaller(least, link.price);
        });
        return false;
    });
    return least;
}

/// Whether a path goes from one position to the next by a link. Between neighbors it may have taken a cheaper step.
template <class World>
bool takes_link(const World& world, const options_for<World>& unit, node_t<World> from, node_t<World> to) {
    const ticks link = link_between(world, from, to, unit.unit_size);
    return link != unreached<ticks> && link == edge_cost(unit_view<World>{world, unit}, from, to);
}

/// A path through the first `count` of these nodes. It has no cost, which smoothing does not read.
template <class Node>
basic_path<Node, double> path_through(const vector<Node>& nodes, std::size_t count, status outcome) {
    basic_path<Node, double> path;
    path_writer::write(path, outcome, [&](route<Node>& out) {
        for (std::size_t i = 0; i < count; ++i) out.add(nodes[i]);
        return 0.0;
    });
    return path;
}

/// With `rerouting`, a leg that cannot be pulled taut is searched for again, and may break other priced walls.
enum class pull : std::uint8_t { taut, only_dropping, rerouting };

template <class Node>
class leg_maker {
    using tiles = tiling<std::is_same_v<Node, hex>>;

public:
    /// The options are in the sheet's units. Their ends are on the map itself.
    template <class World>
    leg_maker(const World& world, const sheet<Node>& flat, const basic_path<Node, double>& path,
              const basic_smooth_options<Node>& options)
        : flat_(flat), options_(options), outcome_{path.status(), path.error()} {
        if (path.empty()) return;
        const auto& map = true_map(world);
        // The sheet of a wrapped map has no end, so a search of it stops after the half cells of a few copies.
        if constexpr (indexed_graph<World>)
            most_work_ = traits_of<World>.wraps ? smaller<std::size_t>(map.node_count(), 1 << 16) * 32 : unlimited;
        const unit_view<std::remove_cvref_t<decltype(map)>> view{map, *options.unit};
        Node last = path.front();
        bool is_open = view.is_open(last);
        cells_.push_back({as_cell(last)});
        legs_.emplace_back();
        for (auto at = ++path.begin(); is_open && at != path.end(); last = *at, ++at) {
            const ticks step = edge_cost(view, last, *at);
            is_open = step != unreached<ticks>;
            if (takes_link(map, *options.unit, last, *at)) {
                cells_.push_back({as_cell(*at)});
                legs_.push_back({.link_from = last, .link_to = *at, .link_cost = ticks_to_steps(step)});
            } else {
                cells_.back().push_back(cells_.back().back() + as_cell(offset_between(map, last, *at)));
            }
        }
        if (!is_open) {
            fail({status::map_changed, errc::blocked});
            return;
        }

        const auto laid_beside = [&](point exact, cell end) {
            const cell own = tiles::at(exact - flat.maker(0).land.to_centre());
            if (!flat.contains(own)) return exact;
            return exact + tiles::centre(end + as_cell(offset_between(map, flat.on_map(end), flat.on_map(own))) - own);
        };
        if (options.from) options_.from = laid_beside(*options.from, cells_.front().front());
        if (options.to) options_.to = laid_beside(*options.to, cells_.back().back());
    }

    /// Returns no legs if there is no line.
    vector<line_leg<Node>> draw(pull how) {
        grid_options limit{.max_cost = options_.unit->max_cost, .closest = options_.unit->closest};
        for (std::size_t n = 0; n < legs_.size(); ++n) {
            if (limit.max_cost) {
                if (legs_[n].link_cost > *limit.max_cost + 1e-7 * *options_.unit->max_cost) return stopped_before(n);
                limit.max_cost = larger(0.0, *limit.max_cost - legs_[n].link_cost);
            }
            const smooth_options own{.radius = options_.radius,
                                     .from = n == 0 ? options_.from : std::nullopt,
                                     .to = n + 1 == legs_.size() ? options_.to : std::nullopt,
                                     .may_detour = options_.may_detour};
            const grid_path path = path_through(cells_[n], cells_[n].size(), status::found);
            line_maker<sheet<Node>> maker = flat_.maker(options_.radius);
            smoother lines{maker, path, own};
            polyline line = how == pull::only_dropping ? lines.banded() : lines.taut(if_tight::search_near_path);
            const bool is_tight = line.status() == status::too_narrow ||
                                  (line.error() == errc::unit_does_not_fit && maker.land.may_break_walls());
            if (how == pull::rerouting && is_tight) line = rerouted(maker, path, lines.start(), lines.goal(), own);
            line = maker.limited(std::move(line), &limit);
            const bool is_at_link = line.status() == status::invalid_start ? n > 0 : n + 1 < legs_.size();
            if (line.error() == errc::unit_does_not_fit && is_at_link)
                return fail({status::too_narrow, errc::too_narrow});
            if (line.empty()) return fail({line.status(), line.error()});
            set_line(legs_[n], maker.land, std::move(line));
            if (!legs_[n].line) return stopped_before(n + 1);
            if (limit.max_cost) *limit.max_cost -= legs_[n].line.cost();
        }
        reaches_end_ = true;
        return std::move(legs_);
    }

    verdict outcome() const { return outcome_; }

    /// Whether the limit on cost paid for the whole path.
    bool reaches_end() const { return reaches_end_; }

private:
    polyline rerouted(line_maker<sheet<Node>>& maker, const grid_path& leg, point from, point to,
                      const smooth_options& own) const {
        vector<point> points;
        if constexpr (!std::is_same_v<Node, hex>) {
            // Half cells know nothing of hexes or thin walls, but can weigh any detour against the price of walls.
            if (maker.land.may_break_walls() && !flat_.has_barriers()) {
                const grid_options limits{.max_work = options_.unit->max_work ? options_.unit->max_work : most_work_,
                                          .cancel = options_.unit->cancel};
                const verdict result = body_search<sheet<Node>>{maker, from, to}.find(limits, points);
                if (result.outcome == status::cancelled) return failed_polyline(result);
            }
        }
        if (points.empty()) points = corridor_search{maker, leg}.find(from, to);
        if (points.empty()) return failed_polyline(status::too_narrow, errc::too_narrow);
        return maker.finish(std::move(points), status::found, own.from, own.to);
    }

    vector<line_leg<Node>> fail(verdict why) {
        outcome_ = why;
        legs_.clear();
        return {};
    }

    vector<line_leg<Node>> stopped_before(std::size_t end) {
        outcome_ = {status::cost_limit};
        legs_.resize(options_.unit->closest ? end : 0);
        return std::move(legs_);
    }

    const sheet<Node>& flat_;
    basic_smooth_options<Node> options_;
    verdict outcome_;
    vector<vector<cell>> cells_;
    vector<line_leg<Node>> legs_;
    std::optional<std::size_t> most_work_;
    bool reaches_end_ = false;
};

}  // namespace lodestar::detail
