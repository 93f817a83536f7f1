// Traces the outlines of a square grid's open cells.
#pragma once

#include <lodestar/navmesh/detail/building/blueprint.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>

namespace lodestar::detail::exact {

template <class Map>
class grid_tracer {
public:
    explicit grid_tracer(const Map& map) : map_(map) {}

    blueprint trace() && {
        if ((drawn_.fault = error_of(map_))) return std::move(drawn_);
        const auto width = static_cast<std::size_t>(map_.width());
        drawn_.frame = frame::round({-0.5, -0.5}, {map_.width() - 0.5, map_.height() - 0.5});
        // Each row has a wall at either end, and there is a row of walls before the first and after the last.
        vector<std::uint32_t> before(width + 2, none);
        vector<std::uint32_t> row = before;
        vector<std::array<int, 2>> column_runs(width + 1);
        for (int y = 0; y <= map_.height() && !drawn_.fault; ++y, std::swap(row, before)) {
            for (std::size_t x = 0; x < width; ++x) row[x + 1] = y < map_.height() ? area_at({x, y}) : none;
            std::array<int, 2> row_runs{};
            for (std::size_t i = 0; i <= width; ++i) {
                // Four cells meet at each corner. A boundary ends or begins there unless it runs straight on.
                const std::array<std::uint32_t, 4> cells{before[i], before[i + 1], row[i], row[i + 1]};
                const auto& [a, b, c, d] = cells;
                if (a == b && a == c && a == d) continue;
                const auto x = static_cast<int>(i);
                turn(side(c, a), side(d, b), row_runs[0], x, [&](int from) {
                    return std::pair{corner(from, y), corner(x, y)};
                });
                turn(side(a, c), side(b, d), row_runs[1], x, [&](int from) {
                    return std::pair{corner(x, y), corner(from, y)};
                });
                turn(side(a, b), side(c, d), column_runs[i][0], y, [&](int from) {
                    return std::pair{corner(x, from), corner(x, y)};
                });
                turn(side(b, a), side(d, c), column_runs[i][1], y, [&](int from) {
                    return std::pair{corner(x, y), corner(x, from)};
                });
            }
        }
        return std::move(drawn_);
    }

private:
    static constexpr std::uint32_t none = boundary::no_area;

    /// Returns the area that has a boundary between two cells, on the side of the first.
    static std::uint32_t side(std::uint32_t own, std::uint32_t other) { return own != other ? own : none; }

    site corner(int x, int y) const { return drawn_.frame.site_of({x - 0.5, y - 0.5}); }

    template <class Ends>
    void turn(std::uint32_t before, std::uint32_t after, int& run_start, int here, Ends ends) {
        if (before == after) return;
        const auto [from, to] = ends(std::exchange(run_start, here));
        if (before != none) drawn_.boundaries.push_back({from, to, before});
    }

    std::uint32_t area_at(cell at) {
        area own{{}, map_.entry(at)};
        if (own.cost < 0) drawn_.fault = fault_of(own.cost);
        if (own.cost <= 0) return none;
        if constexpr (traits_of<Map>.has_kinds) own.kind = map_.kind(at);
        if (last_ != none && drawn_.areas[last_] == own) return last_;
        const auto [known, is_new] = numbers_.emplace(own.cost * terrain_kind::count + own.kind.value(),
                                                      static_cast<std::uint32_t>(drawn_.areas.size()));
        if (is_new) drawn_.areas.push_back(own);
        return last_ = known->second;
    }

    const Map& map_;
    blueprint drawn_;
    std::map<ticks, std::uint32_t, std::less<>, LODESTAR_ALLOCATOR<std::pair<const ticks, std::uint32_t>>> numbers_;
    std::uint32_t last_ = none;
};

}  // namespace lodestar::detail::exact
