// Where Tiled draws each tile, for every orientation that can be searched.
#pragma once

#include <lodestar/io/tiled/model.hpp>
#include <lodestar/shape/polyline.hpp>

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

namespace lodestar::io::tiled {

enum class orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

/// Tiles are in Tiled's own columns and rows; pixels are those of the drawn map, with y downwards.
class geometry {
public:
    /// Nothing for an orientation that is not one of the four.
    static std::optional<geometry> of(const map& source) {
        if (source.orientation == "orthogonal") return geometry{source, orientation::orthogonal};
        if (source.orientation == "isometric") return geometry{source, orientation::isometric};
        if (source.orientation == "staggered") return geometry{source, orientation::staggered};
        if (source.orientation == "hexagonal") return geometry{source, orientation::hexagonal};
        return std::nullopt;
    }

    orientation kind() const { return kind_; }
    point tile_size() const { return size_; }
    bool is_staggered() const { return kind_ == orientation::staggered || kind_ == orientation::hexagonal; }
    bool staggers_x() const { return stagger_x_; }

    /// Whether a row is shifted right or, on axis x, a column down.
    bool is_shifted(int line) const { return ((line & 1) != 0) != stagger_even_; }

    /// The centre of a tile.
    point pixel_of(cell tile) const {
        const point at = centre_of(tile);
        if (kind_ == orientation::orthogonal) return {(at.x + 0.5) * size_.x, (at.y + 0.5) * size_.y};
        if (kind_ == orientation::isometric) return projected({(at.x + 0.5) * size_.y, (at.y + 0.5) * size_.y});
        const point p = by_rows(at);
        const double shift = is_shifted(stagger_x_ ? tile.x : tile.y) ? 1 : 0.5;
        return by_rows({(p.x + shift) * across_, p.y * pitch() + slope_ + side_ / 2});
    }

    /// The tile under a pixel. For NaN it is a tile outside every map.
    cell tile_at(point pixel) const {
        const point at{pixel.x / size_.x, pixel.y / size_.y};
        if (kind_ == orientation::orthogonal) return cell_at(at - point{0.5, 0.5});
        if (kind_ == orientation::isometric)
            return cell_at({at.y + at.x - rows_ / 2 - 0.5, at.y - at.x + rows_ / 2 - 0.5});
        const point p = by_rows(pixel);
        const cell lower = cell_at({p.x / across_ - 0.5, p.y / pitch() - 0.5});
        if (!lodestar::detail::is_in_range(lower)) return lower;
        const auto in_row = [&](int row) {
            return cell_at(by_rows({p.x / across_ - (is_shifted(row) ? 1 : 0.5), static_cast<double>(row)}));
        };
        // The top of each row's band is shared with the row above, along the slanted edges.
        const point from_centre = by_rows(pixel - pixel_of(in_row(lower.y)));
        const bool inside = -from_centre.y + std::abs(from_centre.x) * 2 * slope_ / across_ <= slope_ + side_ / 2;
        return in_row(inside ? lower.y : lower.y - 1);
    }

    /// The pixel of an object's position. On isometric maps those run along the grid's axes.
    point projected(point at) const {
        if (kind_ != orientation::isometric) return at;
        return {((at.x - at.y) / size_.y + rows_) * size_.x / 2, (at.x + at.y) / 2};
    }

    /// The corners of a tile's ground, from its centre.
    std::vector<point> outline() const {
        const point half = size_ * 0.5;
        if (kind_ == orientation::orthogonal) return {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
        if (kind_ != orientation::hexagonal) return {{0, -half.y}, {half.x, 0}, {0, half.y}, {-half.x, 0}};
        const double x = across_ / 2;
        const double y = side_ / 2;
        std::vector<point> corners{{0, -y - slope_}, {x, -y}, {x, y}, {0, y + slope_}, {-x, y}, {-x, -y}};
        for (point& corner : corners) corner = by_rows(corner);
        return corners;
    }

private:
    geometry(const map& source, orientation kind)
        : kind_(kind), size_{static_cast<double>(source.tile_width), static_cast<double>(source.tile_height)},
          rows_(source.height), stagger_x_(source.stagger_x), stagger_even_(source.stagger_even) {
        // Tiled works these out in whole pixels.
        const point upright = by_rows(size_);
        side_ = kind == orientation::hexagonal ? source.hex_side_length : 0;
        slope_ = std::floor((upright.y - side_) / 2);
        across_ = 2 * std::floor(upright.x / 2);
    }

    /// Swaps the axes of a map staggered along x, so that one set of formulas serves both. Its own inverse.
    point by_rows(point at) const { return stagger_x_ ? point{at.y, at.x} : at; }
    double pitch() const { return slope_ + side_; }

    orientation kind_;
    point size_;
    double rows_;
    bool stagger_x_;
    bool stagger_even_;
    double side_ = 0;    // of a hexagon's upright edges
    double slope_ = 0;   // the height of its slanted ones
    double across_ = 0;  // from one tile to the next in its row
};

}  // namespace lodestar::io::tiled
