// Tiled's objects and collision shapes as outlines in pixels, and the tiles that an outline overlaps.
#pragma once

#include <lodestar/io/tiled/geometry.hpp>

#include <algorithm>
#include <array>
#include <numbers>

namespace lodestar::io::tiled {

struct outline {
    std::vector<point> points;
    bool closed = true;

    template <class Move>
    outline moved(Move move) const {
        outline result = *this;
        for (point& at : result.points) at = move(at);
        return result;
    }

    /// The lowest and highest corners of its bounding box.
    std::pair<point, point> bounds() const {
        const auto [left, right] = std::ranges::minmax(points, {}, &point::x);
        const auto [top, bottom] = std::ranges::minmax(points, {}, &point::y);
        return {{left.x, top.y}, {right.x, bottom.y}};
    }
};

inline point rotated(point at, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return {at.x * std::cos(angle) - at.y * std::sin(angle), at.x * std::sin(angle) + at.y * std::cos(angle)};
}

/// From the object's anchor, before rotation.
inline outline local_outline(const object& thing) {
    const point size = thing.size;
    if (thing.shape == shape::point) return {{point{}}};
    if (thing.shape == shape::polygon || thing.shape == shape::polyline) {
        return {thing.points.empty() ? std::vector{point{}} : thing.points, thing.shape == shape::polygon};
    }
    if (thing.shape != shape::ellipse && thing.shape != shape::capsule)
        return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
    const double shorter = (std::min)(size.x, size.y);
    const point radius = (thing.shape == shape::capsule ? point{shorter, shorter} : size) * 0.5;
    const point straight = size * 0.5 - radius;
    outline round;
    for (int i = 0; i < 28; ++i) {
        const int quarter = i / 7;
        const point unit = rotated({1, 0}, 15.0 * (i - quarter));
        const point corner{quarter % 3 == 0 ? straight.x : -straight.x, quarter < 2 ? straight.y : -straight.y};
        round.points.push_back(size * 0.5 + corner + point{unit.x * radius.x, unit.y * radius.y});
    }
    return round;
}

inline point image_size(const map& source, gid number) {
    const tile* const described = source.tile_of(number);
    if (described != nullptr && described->image_size.x > 0 && described->image_size.y > 0)
        return described->image_size;
    const tileset* const set = source.tileset_of(number);
    return set != nullptr && set->tile_size.x > 0 && set->tile_size.y > 0 ? set->tile_size : point{1, 1};
}

/// A tile's collision shapes, flipped, from 0 to 1 across its image. With `hexagonal`, flags turn rather than mirror.
template <class Skip>
std::vector<outline> collision_outlines(const map& source, gid number, bool hexagonal, const Skip& skip) {
    std::vector<outline> all;
    const tile* const described = source.tile_of(number);
    const point size = image_size(source, number);
    const auto on_image = [&](point at) {
        const point grid = source.tileset_of(number)->isometric_grid;
        return grid.y <= 0 ? at : point{((at.x - at.y) / grid.y + 1) * grid.x / 2, (at.x + at.y) / 2 + size.y - grid.y};
    };
    for (std::size_t i = 0; described != nullptr && i < described->collision.size(); ++i) {
        const object& part = described->collision[i];
        if (part.shape == shape::point || part.shape == shape::text || skip(part)) continue;
        all.push_back(local_outline(part).moved([&](point at) {
            const point anchor = on_image(part.position);
            at = anchor + rotated(on_image(part.position + at) - anchor, part.rotation) - size * 0.5;
            point unit{at.x / size.x, at.y / size.y};
            if (number.flipped_diagonally() && !hexagonal) unit = {unit.y, unit.x};
            unit = {number.flipped_horizontally() ? -unit.x : unit.x, number.flipped_vertically() ? -unit.y : unit.y};
            if (hexagonal) {
                at = rotated({unit.x * size.x, unit.y * size.y},
                             (number.flipped_diagonally() ? 60 : 0) + ((number.raw & 0x10000000) != 0 ? 120 : 0));
                unit = {at.x / size.x, at.y / size.y};
            }
            return unit + point{0.5, 0.5};
        }));
    }
    return all;
}

/// Places things on the drawn map.
struct placement {
    const map& source;
    const geometry& layout;

    /// Where a point from 0 to 1 across a tile's image is drawn, from the top left of the box that the image fills.
    point in_box(gid number, point box, point unit, bool is_turned = false) const {
        const tileset* const set = source.tileset_of(number);
        const point image = image_size(source, number);
        point scale{box.x / image.x, box.y / image.y};
        if (set != nullptr && set->keeps_aspect) scale.x = scale.y = (std::min)(scale.x, scale.y);
        point drawn{image.x * scale.x, image.y * scale.y};
        if (is_turned) std::swap(drawn.x, drawn.y), std::swap(box.x, box.y);
        const point offset = set != nullptr ? set->tile_offset : point{};
        return box * 0.5 +
               point{(unit.x - 0.5) * drawn.x + offset.x * scale.x, (unit.y - 0.5) * drawn.y + offset.y * scale.y};
    }

    /// A point from 0 to 1 across the image of a tile in a tile layer, which stands on the tile's bottom left corner.
    point on_tile(cell tile, gid number, point unit) const {
        const point box =
            source.tileset_of(number)->drawn_at_grid_size ? layout.tile_size() : image_size(source, number);
        const bool is_turned = number.flipped_diagonally() && layout.kind() != orientation::hexagonal;
        const point top_left{-layout.tile_size().x / 2, layout.tile_size().y / 2 - (is_turned ? box.x : box.y)};
        return layout.pixel_of(tile) + top_left + in_box(number, box, unit, is_turned);
    }

    /// A point from 0 to 1 across the image of a tile object.
    point on_tile_object(const layer& owner, const object& thing, point unit) const {
        const tileset* const set = source.tileset_of(thing.tile);
        const point size = thing.size.x > 0 && thing.size.y > 0 ? thing.size : image_size(source, thing.tile);
        std::string align = set != nullptr ? set->object_alignment : "";
        if (align.empty() || align == "unspecified")
            align = layout.kind() == orientation::isometric ? "bottom" : "bottomleft";
        const point anchor{align.ends_with("left")    ? 0
                           : align.ends_with("right") ? 1
                                                      : 0.5,
                           align.starts_with("top")      ? 0
                           : align.starts_with("bottom") ? 1
                                                         : 0.5};
        const point local = in_box(thing.tile, size, unit) - point{anchor.x * size.x, anchor.y * size.y};
        return owner.offset + layout.projected(thing.position) + rotated(local, thing.rotation);
    }

    /// An object's own outline.
    outline of_object(const layer& owner, const object& thing) const {
        if (thing.shape == shape::tile) {
            return outline{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}.moved(
                [&](point unit) { return on_tile_object(owner, thing, unit); });
        }
        const point anchor = layout.projected(thing.position);
        return local_outline(thing).moved([&](point at) {
            return owner.offset + anchor + rotated(layout.projected(thing.position + at) - anchor, thing.rotation);
        });
    }

    /// Where an object stands: its centre, or for a tile object the middle of its lowest tile's height.
    point position_of(const layer& owner, const object& thing) const {
        const auto [low, high] = of_object(owner, thing).bounds();
        const point centre = (low + high) * 0.5;
        return {centre.x,
                thing.shape == shape::tile ? (std::max)(centre.y, high.y - layout.tile_size().y / 2) : centre.y};
    }
};

/// The step from a tile's centre to that of the neighbor beyond each of its sides.
inline std::vector<point> steps_to_neighbors(const geometry& layout) {
    const std::vector<point> corners = layout.outline();
    std::vector<point> steps(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) steps[i] = corners[i] + corners[(i + 1) % corners.size()];
    return steps;
}

/// Tests an outline against tiles. It covers a tile if it reaches the core, which is the tile less the overhang.
class overlap_test {
public:
    overlap_test(const geometry& layout, const outline& figure, double overhang)
        : figure_(figure), corners_(layout.outline()), steps_(steps_to_neighbors(layout)), reach_(layout.tile_size()) {
        // Even with no overhang the core is a little smaller, so that a shape drawn on the grid spares its neighbors.
        for (point& corner : corners_) corner = corner * std::clamp(1 - 2 * overhang, 0.002, 0.998);
    }

    /// Returns 0 if the tile is covered, and nothing if it is clear. Otherwise it returns a bit for each step to a
    /// neighbor that the outline crosses nearer to this tile than to that one.
    std::optional<std::uint8_t> contact_at(point centre) const {
        using lodestar::detail::cross;
        const std::vector<point>& points = figure_.points;
        bool inside = false;
        std::array<std::pair<double, double>, 6> crossed;  // The first and last crossing of each step, from 0 to 1.
        crossed.fill({2, -1});
        for (std::size_t i = figure_.closed ? 0 : 1; i < points.size(); ++i) {
            const point a = points[(i == 0 ? points.size() : i) - 1] - centre;
            const point b = points[i] - centre;
            if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) inside = !inside;
            if ((std::min)(a.y, b.y) > reach_.y || (std::max)(a.y, b.y) < -reach_.y) continue;
            if ((std::min)(a.x, b.x) > reach_.x || (std::max)(a.x, b.x) < -reach_.x) continue;
            if (crosses_core(a, b)) return 0;
            for (std::size_t side = 0; side < steps_.size(); ++side) {
                const double turn = cross(steps_[side], b - a);
                if (turn == 0 || cross(steps_[side], a) * cross(steps_[side], b) > 0) continue;
                const double along = cross(a, b) / turn;
                auto& [first, last] = crossed[side];
                if (along > 0 && along < 1) first = (std::min)(first, along), last = (std::max)(last, along);
            }
        }
        if (figure_.closed && inside) return 0;
        unsigned sides = 0;
        for (std::size_t side = 0; side < steps_.size(); ++side) {
            const auto [first, last] = crossed[side];
            if (first <= last && first + last <= 1 + 1e-9) sides |= 1U << side;
        }
        return sides == 0 ? std::nullopt : std::optional{static_cast<std::uint8_t>(sides)};
    }

private:
    /// Clips the line to each edge of the core, which is convex and surrounds the origin.
    bool crosses_core(point a, point b) const {
        using lodestar::detail::cross;
        double first = 0;
        double last = 1;
        point from = corners_.back();
        for (const point to : corners_) {
            const double inwards = cross(to - from, from) < 0 ? 1 : -1;
            const double at_a = inwards * cross(to - from, a - from);
            const double at_b = inwards * cross(to - from, b - from);
            if (at_a < 0 && at_b < 0) return false;
            if (at_a < 0) first = (std::max)(first, at_a / (at_a - at_b));
            if (at_b < 0) last = (std::min)(last, at_a / (at_a - at_b));
            from = to;
        }
        return first <= last;
    }

    const outline& figure_;
    std::vector<point> corners_;
    std::vector<point> steps_;
    point reach_;
};

}  // namespace lodestar::io::tiled
