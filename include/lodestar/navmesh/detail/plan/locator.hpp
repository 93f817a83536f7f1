// Finds the face under a site in nearly constant time.
#pragma once

#include <lodestar/navmesh/detail/plan/triangulation.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

/// It keeps a grid over one sheet, with a face near each cell to walk from. An outdated face only makes a walk longer.
class locator {
public:
    locator(std::uint16_t sheet, box bounds) : bounds_(bounds), sheet_(sheet) {}

    /// Returns the box round the sheet's ground.
    const box& bounds() const { return bounds_; }

    node_id locate(const triangulation& faces, site at) const {
        return faces.locate(sheet_, at, hints_.empty() ? no_node : hints_[cell_of(at)]);
    }

    void note(const triangulation& faces, node_id index) {
        const auto& [a, b, c] = faces.face_at(index).corners;
        if (!hints_.empty()) hints_[cell_of({(a.at.x + b.at.x + c.at.x) / 3, (a.at.y + b.at.y + c.at.y) / 3})] = index;
    }

    /// Makes a finer grid if the sheet has gained many faces.
    void keep_up(const triangulation& faces) {
        const node_id count = faces.faces_on(sheet_);
        if (count <= 2 * fitted_to_ || bounds_.is_empty()) return;
        const offset size = bounds_.high - bounds_.low;
        int shift = 0;
        while (((size.x >> shift) + 1) * ((size.y >> shift) + 1) > 2 * number{count} + 512) ++shift;
        const number columns = (size.x >> shift) + 1;
        const number rows = (size.y >> shift) + 1;
        buffer<node_id> hints(static_cast<std::size_t>(columns * rows));
        node_id last = no_node;
        for (number row = 0; row < rows; ++row) {
            for (number i = 0; i < columns; ++i) {
                const number column = row % 2 == 0 ? i : columns - 1 - i;
                const offset centre{(2 * column + 1) << shift >> 1, (2 * row + 1) << shift >> 1};
                last = faces.locate(sheet_, bounds_.low + centre, last);
                hints[static_cast<std::size_t>(row * columns + column)] = last;
            }
        }
        hints_ = std::move(hints);
        shift_ = shift, columns_ = columns, fitted_to_ = count;
    }

    std::size_t memory_bytes() const { return bytes_of(hints_); }

private:
    std::size_t cell_of(site at) const {
        const offset from = site{larger(bounds_.low.x, smaller(at.x, bounds_.high.x)),
                                 larger(bounds_.low.y, smaller(at.y, bounds_.high.y))} -
                            bounds_.low;
        return static_cast<std::size_t>((from.y >> shift_) * columns_ + (from.x >> shift_));
    }

    buffer<node_id> hints_;
    box bounds_;
    number columns_ = 1;
    int shift_ = 0;
    node_id fitted_to_ = 0;
    std::uint16_t sheet_;
};

}  // namespace lodestar::detail::exact
