// Between the caller's coordinates and a mesh's lattice.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/navmesh/detail/geometry/exact.hpp>

#include <cstdint>

namespace lodestar {

/// No coordinate of a mesh, or of an obstacle, may be further from 0 than this.
inline constexpr double max_mesh_coordinate = 1e9;

/// A mesh may be this wide, deep and high. Its coordinates are kept to 1 part in 268 million of its largest side.
inline constexpr double max_mesh_size = 4e6;

namespace detail::exact {

/// This is about the rounding of a `float`, on a mesh that lies round 0.
inline constexpr number ground_tolerance = 64;

/// The scale is a power of two, so no conversion rounds but the one onto the lattice, and that is done in integers.
class frame {
public:
    frame() = default;
    frame(int scale_bits, offset origin) : scale_bits_(scale_bits), origin_(origin) {}

    /// Returns the finest frame that holds a box, and heights of `tallest` either side of 0. All are within the limits.
    static frame round(point low, point high, double tallest = 0) {
        for (int bits = 40;; --bits) {
            const frame plain{bits, {}};
            const double limit = 0x1p50 * plain.step();
            if (larger(larger(-low.x, high.x), larger(larger(-low.y, high.y), tallest)) > limit) continue;
            const offset first = plain.snapped(low);
            const offset size = plain.snapped(high) - first;
            if (larger(size.x, size.y) < 2 * number{mesh_extent}) return {bits, first + offset{size.x / 2, size.y / 2}};
        }
    }

    friend bool operator==(const frame&, const frame&) = default;

    int scale_bits() const { return scale_bits_; }
    offset origin() const { return origin_; }

    /// Returns the caller's length of one lattice unit.
    double step() const { return power_of_two(-scale_bits_); }

    /// Returns how near to the ground a position must be to count as on it, which is the rounding of a `float` there.
    /// A mesh so far from 0 that floats could not describe it is taken to be used with doubles.
    number tolerance() const {
        const number rounding = (larger(magnitude(origin_.x), magnitude(origin_.y)) + mesh_extent) >> 23;
        return rounding > mesh_extent >> 12 ? ground_tolerance : larger(rounding, ground_tolerance);
    }

    /// Converts a length or a height, and saturates far beyond any mesh.
    number units(double value) const {
        const double doubled = larger(-0x1p61, smaller(value * power_of_two(scale_bits_ + 1), 0x1p61));
        const auto truncated = static_cast<number>(doubled);
        return (truncated - number{doubled < static_cast<double>(truncated)} + 1) >> 1;
    }
    double measure(number length) const { return static_cast<double>(length) * step(); }

    /// Returns a position's offset from the origin, which may be too long for a site.
    offset snapped(point at) const { return offset{units(at.x), units(at.y)} - origin_; }

    /// Does the same, but brings a position that would saturate in along its own direction.
    offset snapped_towards(point at) const {
        offset origin = origin_;
        while (larger(larger(at.x, -at.x), larger(at.y, -at.y)) > 0x1p59 * step())
            at = {at.x / 2, at.y / 2}, origin = {origin.x / 2, origin.y / 2};
        return offset{units(at.x), units(at.y)} - origin;
    }
    site site_of(point at) const { return site{0, 0} + snapped(at); }
    point point_of(site at) const { return {measure(at.x + origin_.x), measure(at.y + origin_.y)}; }

private:
    static double power_of_two(int bits) {
        return __builtin_bit_cast(double, static_cast<std::uint64_t>(1023 + bits) << 52);
    }

    int scale_bits_ = 0;
    offset origin_{};
};

}  // namespace detail::exact
}  // namespace lodestar
