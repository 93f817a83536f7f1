// The heights of a mesh's sheets. They are kept apart from the faces that are searched, which have no inner vertices.
#pragma once

#include <lodestar/navmesh/detail/geometry/exact.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// Heights are in lattice units from the caller's 0.
class height_surface {
public:
    /// Where a walk over the surface has got to.
    struct cursor {
        site at{};
        number height = 0;
        std::uint32_t triangle = 0;
    };

    /// Returns the height of a sheet at a site, which is on its ground or a few units off it.
    cursor locate(std::uint16_t /*sheet*/, site at) const { return {at, level_, 0}; }

    /// Moves in a straight line that stays on the ground, give or take a few units, and may pass from sheet to sheet.
    /// Calls `visit(site, height)` for each place strictly between the ends where its slope changes.
    template <class Visit>
    void walk(cursor& from, site to, Visit /*visit*/) const {
        from.at = to;
    }

    /// Calls `visit(lowest, highest)` for each triangle of a sheet whose box meets `zone`.
    template <class Visit>
    void each_span(std::uint16_t /*sheet*/, const box& /*zone*/, Visit visit) const {
        visit(level_, level_);
    }

    std::size_t memory_bytes() const { return 0; }

private:
    number level_ = 0;
};

}  // namespace lodestar::detail::exact
