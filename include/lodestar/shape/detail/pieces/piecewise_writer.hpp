// Turns legs on a sheet into the line that the user gets: cut at wrapped edges, and placed in the world.
#pragma once

#include <lodestar/shape/detail/pieces/sheet.hpp>
#include <lodestar/shape/piecewise_line.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// Makes `drawn` a leg's line, with a point wherever it crosses a wrapped edge.
template <class Node>
void set_line(line_leg<Node>& way, const ground<sheet<Node>>& land, polyline drawn) {
    constexpr bool is_hex = std::is_same_v<Node, hex>;
    const auto lap_of = [&](cell at) { return at - as_cell(land.world().on_map(at)); };
    const vector<point> whole(drawn.begin(), drawn.end());
    vector<point> points{whole.front()};
    double cost = 0;
    const auto add = [&](point at) {
        cost += land.cost(points.back() - land.to_centre(), at - land.to_centre());
        add_point(points, at);
    };
    std::size_t next = 1;
    way.crossings.clear();
    way.first_lap = lap_of(tiling<is_hex>::at(whole.front()));
    each_crossing<is_hex>(whole, 0, [&](cell from, cell to, point place, std::size_t index) {
        if (lap_of(from) == lap_of(to)) return true;
        while (next < index) add(whole[next++]);
        if (distance(place, points.back()) > 1e-7) add(place);
        way.crossings.push_back({points.size() - 1, from, to, lap_of(to), cost});
        return true;
    });
    while (next < whole.size()) add_point(points, whole[next++]);

    way.line = to_polyline(points, drawn.status(), drawn.cost());
    line_rules& rules = line_writer::rules(way.line) = std::move(line_writer::rules(drawn));
    // These rules refer to the sheet. The whole line keeps the user's, and a leg needs only the side of its square.
    if (!rules.unit.empty()) rules.unit.front() = {.unit_size = land.unit_size()};
}

/// An end of a query, and whether the line begins or ends exactly there.
template <class Vector>
struct line_tip {
    Vector given{};
    bool is_exact = false;
};

struct piecewise_writer {
    static const auto& legs(const auto& line) { return line.legs_; }
    static const line_frame& frame(const auto& line) { return line.frame_; }
    static auto source(const auto& line, std::size_t index) { return line.sources_[index]; }

    template <class Node, class Vector>
    static piecewise_line<Node, Vector> written(vector<line_leg<Node>> legs, status outcome, const line_frame& frame,
                                                const basic_options<Node, double>* unit, const line_tip<Vector>& from,
                                                const line_tip<Vector>& to) {
        using line = piecewise_line<Node, Vector>;
        line made;
        made.legs_ = std::move(legs);
        made.frame_ = frame;
        if (unit != nullptr && has_rules(*unit)) made.unit_.push_back(rules_of(*unit));
        const vector<point> points = fold(made);
        for (const point at : points) {
            if (!frame.where.can_hold<std::remove_cvref_t<decltype(from.given.x)>>(at))
                return failed_polyline<line>(status::invalid_option, errc::imprecise_vector);
        }

        vector<double> along{0};
        for (std::size_t i = 1; i < points.size(); ++i) {
            const double apart = distance(frame.where.to_world(points[i - 1]), frame.where.to_world(points[i]));
            along.push_back(along.back() + (made.jumps_after(i - 1) ? 0 : apart));
        }
        double cost = 0;
        for (line_piece& piece : made.pieces_) {
            piece.along = along[piece.first];
            cost += piece.cost *= frame.cost_scale;
        }
        const plane flat = frame.where.ground;
        const double left =
            outcome == status::found ? 0 : distance(frame.where.to_world(points.back()), on_ground(to.given, flat));
        const height_ramp<Vector> ramp{from.given, to.given, flat, along.back() + left};
        path_writer::write(made, outcome, [&](route<Vector>& out) {
            for (std::size_t i = 0; i < points.size(); ++i) {
                out.add(i + 1 == points.size() && to.is_exact ? to.given
                        : i == 0 && from.is_exact             ? from.given
                                                              : ramp.at(frame.where.to_world(points[i]), along[i]));
            }
            return cost;
        });
        return made;
    }

    template <class Node, class Vector>
    static piecewise_line<Node, Vector> redrawn(const piecewise_line<Node, Vector>& old, vector<line_leg<Node>> legs,
                                                const basic_options<Node, double>* unit) {
        return written<Node, Vector>(std::move(legs), old.status(), old.frame_, unit, {old.front(), true},
                                     {old.back(), true});
    }

private:
    /// Lists the line's pieces, and returns its points on the map itself.
    template <class Node, class Vector>
    static vector<point> fold(piecewise_line<Node, Vector>& line) {
        using tiles = tiling<std::is_same_v<Node, hex>>;
        using coordinate = std::remove_cvref_t<decltype(std::declval<Vector>().x)>;
        // A point on the edge itself would be outside the map, and so would one that the user's vector rounds onto it.
        const auto within = [&](cell tile, point at, cell lap) {
            const point folded = at - tiles::centre(lap);
            const double rounding = line.frame_.where.template rounding_at<coordinate>(folded);
            return folded + (tiles::centre(tile) - at) * larger(1e-6, smaller(4 * rounding, 1.0));
        };
        vector<point> points;
        for (std::size_t n = 0; n < line.legs_.size(); ++n) {
            const line_leg<Node>& way = line.legs_[n];
            const auto add_piece = [&](piece_kind kind, std::size_t last, double cost) {
                const std::size_t first = line.pieces_.empty() ? 0 : line.pieces_.back().last;
                if (first < last) line.pieces_.push_back({kind, first, last, cost});
            };
            if (n > 0) add_piece(piece_kind::link, points.size(), way.link_cost);
            cell lap = way.first_lap;
            double paid = 0;
            auto crossing = way.crossings.begin();
            for (std::size_t i = 0; i < way.line.size(); ++i) {
                points.push_back(way.line[i] - tiles::centre(lap));
                for (; crossing != way.crossings.end() && crossing->index == i; ++crossing) {
                    points.back() = within(crossing->left, way.line[i], lap);
                    add_piece(piece_kind::walk, points.size() - 1, crossing->cost - paid);
                    add_piece(piece_kind::wrap, points.size(), 0);
                    paid = crossing->cost;
                    lap = crossing->lap;
                    points.push_back(within(crossing->entered, way.line[i], lap));
                }
                line.sources_.resize(points.size(), {n, i});
            }
            add_piece(piece_kind::walk, points.size() - 1, way.line.cost() - paid);
        }
        return points;
    }
};

}  // namespace lodestar::detail
