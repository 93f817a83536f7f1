// Tiled's objects and collision shapes as outlines in pixels, and the tiles that an outline overlaps.
#pragma once

#include <lodestar/io/tiled/geometry.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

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

inline constexpr double half_turn = 3.141592653589793;

inline point rotated(point at, double degrees) {
    const double angle = degrees * half_turn / 180;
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
inline std::vector<outline> collision_outlines(const map& source, gid number, bool hexagonal = false) {
    std::vector<outline> all;
    const tile* const described = source.tile_of(number);
    const point size = image_size(source, number);
    for (std::size_t i = 0; described != nullptr && i < described->collision.size(); ++i) {
        const object& part = described->collision[i];
        if (part.shape == shape::point || part.shape == shape::text) continue;
        all.push_back(local_outline(part).moved([&](point at) {
            at = part.position + rotated(at, part.rotation) - size * 0.5;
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

    /// A point from 0 to 1 across the image of a tile in a tile layer.
    point on_tile(cell tile, gid number, point unit) const {
        point size = image_size(source, number);
        if (number.flipped_diagonally() && layout.kind() != orientation::hexagonal) size = {size.y, size.x};
        const point bottom_left = layout.pixel_of(tile) + point{-layout.tile_size().x / 2, layout.tile_size().y / 2};
        return bottom_left + source.tileset_of(number)->tile_offset + point{unit.x * size.x, (unit.y - 1) * size.y};
    }

    /// A point from 0 to 1 across the image of a tile object.
    point on_tile_object(const layer& owner, const object& thing, point unit) const {
        const tileset* const set = source.tileset_of(thing.tile);
        const point image = image_size(source, thing.tile);
        const point size = thing.size.x > 0 && thing.size.y > 0 ? thing.size : image;
        std::string align = set != nullptr ? set->object_alignment : "";
        if (align.empty() || align == "unspecified")
            align = layout.kind() == orientation::isometric ? "bottom" : "bottomleft";
        const point anchor{align.ends_with("left")    ? 0
                           : align.ends_with("right") ? 1
                                                      : 0.5,
                           align.starts_with("top")      ? 0
                           : align.starts_with("bottom") ? 1
                                                         : 0.5};
        if (set != nullptr) unit = unit + point{set->tile_offset.x / image.x, set->tile_offset.y / image.y};
        const point local{(unit.x - anchor.x) * size.x, (unit.y - anchor.y) * size.y};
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

/// Tests outlines against tiles.
class overlap_test {
public:
    /// An area must reach a little inside a tile, so one drawn on the grid spares its neighbors. A line need only
    /// touch.
    overlap_test(const geometry& layout, const outline& figure) : figure_(figure), corners_(layout.outline()) {
        const auto [low, high] = figure.bounds();
        const bool has_area = figure.closed && figure.points.size() > 2 && low.x < high.x && low.y < high.y;
        for (point& corner : corners_) corner = corner * (has_area ? 0.998 : 1.002);
        half_ = layout.tile_size() * 0.51;
    }

    bool overlaps(point centre) const {
        const std::vector<point>& points = figure_.points;
        bool inside = false;
        for (std::size_t i = figure_.closed ? 0 : 1; i < points.size(); ++i) {
            const point a = points[(i == 0 ? points.size() : i) - 1] - centre;
            const point b = points[i] - centre;
            if ((std::min)(a.y, b.y) > half_.y || (std::max)(a.y, b.y) < -half_.y) continue;
            if (crosses_tile(a, b)) return true;
            if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) inside = !inside;
        }
        return figure_.closed && inside;
    }

private:
    /// Clips the line to each edge of the tile, which is convex and surrounds the origin.
    bool crosses_tile(point a, point b) const {
        using lodestar::detail::cross;
        if ((std::min)(a.x, b.x) > half_.x || (std::max)(a.x, b.x) < -half_.x) return false;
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
    point half_;
};

}  // namespace lodestar::io::tiled
