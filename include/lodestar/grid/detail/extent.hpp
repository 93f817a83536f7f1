// The size of a rectangular map, and the row-by-row numbering of its cells.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/error.hpp>

namespace lodestar::detail {

/// Divides any index below 2^28 by one number, exactly, with a multiplication.
class divider {
public:
    explicit divider(node_id divisor = 1)
        : shift_(28 + 32 - std::countl_zero(divisor)), reciprocal_((std::uint64_t{1} << shift_) / divisor + 1) {}

    LODESTAR_INLINE node_id quotient(node_id index) const {
        return static_cast<node_id>(index * reciprocal_ >> shift_);
    }

private:
    int shift_;
    std::uint64_t reciprocal_;
};

/// A size that was refused, or moved from, is 0 x 0 and has an `error()`.
class extent {
public:
    using node_type = cell;

    static constexpr int max_side = 32768;
    static constexpr std::size_t max_cells = std::size_t{1} << 28;

    extent() = default;
    explicit extent(errc fault) : size_(measures{.fault = fault}) {}
    extent(int width, int height) {
        if (width < 1 || height < 1) return;
        if (width > max_side || height > max_side || std::int64_t{width} * height > std::int64_t{max_cells}) {
            size_ = measures{.fault = errc::too_large};
            return;
        }
        size_ = measures{width, height, divider{static_cast<node_id>(width)}, errc::none};
    }

    /// Returns why the map is empty, if it is.
    lodestar::error error() const { return size_->fault; }

    LODESTAR_ACCESSOR int width() const { return size_->width; }
    LODESTAR_ACCESSOR int height() const { return size_->height; }
    LODESTAR_ACCESSOR std::size_t node_count() const {
        return static_cast<std::size_t>(width()) * static_cast<std::size_t>(height());
    }

    const extent& numbering() const { return *this; }

    bool contains(cell at) const { return at.x >= 0 && at.y >= 0 && at.x < width() && at.y < height(); }

    /// Returns the index of a cell inside the map, counting row by row.
    LODESTAR_ACCESSOR node_id index_of(cell at) const { return static_cast<node_id>(at.y * width() + at.x); }

    LODESTAR_ACCESSOR cell node_at(node_id index) const {
        const auto y = static_cast<int>(size_->per_row.quotient(index));
        return {static_cast<int>(index) - y * width(), y};
    }

    /// For wrapping: a node's column and row, and the step that goes once round the map.
    static cell place(cell at) { return at; }
    std::optional<cell> period(int axis) const { return axis == 0 ? cell{width(), 0} : cell{0, height()}; }

private:
    struct measures {
        int width = 0;
        int height = 0;
        divider per_row{};
        errc fault = errc::bad_size;
    };

    reset_on_move<measures> size_;
};

}  // namespace lodestar::detail
