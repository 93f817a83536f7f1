// A line on hexes, or on a linked or wrapped world: pieces that are walked, with jumps between them.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/shape/world_line.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar {

enum class piece_kind : std::uint8_t {
    walk,  ///< Straight lines join its points.
    link,  ///< A link leads from its first point to its last.
    wrap,  ///< The line leaves the map at its first point, and enters it again at its last.
};

/// Each piece begins at the point where the one before it ends.
struct line_piece {
    piece_kind kind = piece_kind::walk;
    std::size_t first = 0;  ///< The index of its first point.
    std::size_t last = 0;   ///< The index of its last point.
    double cost = 0;        ///< Its share of the line's cost.
    double along = 0;       ///< The distance at which a `follower` comes to it.
};

namespace detail {

/// A point at which a line on a sheet passes into another copy of a wrapped map.
struct edge_crossing {
    std::size_t index = 0;
    cell left;        ///< The tile that it leaves.
    cell entered;     ///< The tile that it enters.
    cell lap;         ///< How far that copy lies from the map itself.
    double cost = 0;  ///< Of the line up to here.
};

/// The way from one link to the next, on a sheet, and the link that leads to it.
template <class Node>
struct line_leg {
    polyline line{};
    Node link_from{};
    Node link_to{};
    double link_cost = 0;
    cell first_lap{};
    vector<edge_crossing> crossings{};
};

template <class Node>
double length_of_legs(const vector<line_leg<Node>>& legs) {
    double sum = 0;
    for (const line_leg<Node>& each : legs) sum += length_of(each.line);
    return sum;
}

/// How a sheet lies in the user's world. Costs have a scale of their own: they stay in steps if no space is named.
struct line_frame {
    placement where;
    double cost_scale = 1;
};

struct piecewise_writer;

}  // namespace detail

/// Holds the points of a line in order, all on the map. Two that follow each other are joined by a straight line unless
/// `jumps_after` the first. Its cost includes that of its links.
template <class Node, class Vector = point>
class piecewise_line : public basic_path<Vector, double> {
    static_assert(std::is_floating_point_v<std::remove_cvref_t<decltype(std::declval<Vector>().x)>>,
                  "lodestar: a line needs floating coordinates, or rounding would put it in walls");

public:
    piecewise_line() = default;
    LODESTAR_ASSIGNED_WHOLE(piecewise_line)

    /// Returns its walks, links and wrapped edges, in order. A line of one point has none.
    const detail::vector<line_piece>& pieces() const { return pieces_; }

    /// Returns whether a link or a wrapped edge leads from this point to the next.
    bool jumps_after(std::size_t index) const {
        const std::size_t at = detail::bisect(pieces_, [&](const line_piece& each) { return each.last > index; });
        return at < pieces_.size() && pieces_[at].kind != piece_kind::walk;
    }

    /// Returns the distance that it keeps from walls.
    double radius() const {
        double least = legs_.empty() ? 0 : legs_.front().line.radius();
        for (const auto& each : legs_) least = detail::smaller(least, each.line.radius());
        return least * frame_.where.step_length;
    }

    /// Returns its copy of the unit's rules, or null if there are none. What `can_enter` refers to is not copied.
    const basic_options<Node, double>* unit() const { return unit_.empty() ? nullptr : &unit_.front(); }

    /// Returns which of its coordinates lie along the ground.
    plane ground() const { return frame_.where.ground; }

private:
    friend detail::piecewise_writer;

    /// Which point of which leg a point of the line is.
    struct source {
        std::size_t leg;
        std::size_t index;
    };

    detail::vector<line_piece> pieces_;
    detail::vector<detail::line_leg<Node>> legs_;
    detail::vector<source> sources_;
    detail::vector<basic_options<Node, double>> unit_;
    detail::line_frame frame_;
};

}  // namespace lodestar
