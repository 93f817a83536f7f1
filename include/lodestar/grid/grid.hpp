// An editable square grid with walls and terrain costs.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/grid/extent.hpp>
#include <lodestar/grid/moves.hpp>
#include <lodestar/grid/step_filter.hpp>
#include <lodestar/grid/stop_planes.hpp>
#include <lodestar/grid/stored_cells.hpp>
#include <lodestar/grid/tile_world.hpp>

#include <bit>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace lodestar {

/// A rectangle of cells, at most `max_side` a side and `max_cells` in all. Bad input to a constructor or factory
/// gives an empty map with an `error()`. Any number of threads may search it while none edits it.
class grid : public detail::tile_world<detail::square_lattice, detail::stored_cells<detail::extent>> {
public:
    static constexpr bool prunes_successors = true;
    static constexpr bool prunes_predecessors = true;

    /// An empty map, to assign to.
    grid() = default;

    /// An empty map with this error, for a function that could not make one.
    explicit grid(lodestar::error why) : grid(extent{why.code()}, lodestar::moves{}) {}

    /// All open, every cell costing 1.
    grid(std::integral auto width, std::integral auto height, lodestar::moves rules = {})
        : grid(extent{detail::to_coordinate(width), detail::to_coordinate(height)}, rules) {
        // Only the border differs from open field.
        for (int x = 0; x < this->width(); ++x) refresh({x, 0}), refresh({x, this->height() - 1});
        for (int y = 0; y < this->height(); ++y) refresh({0, y}), refresh({this->width() - 1, y});
    }

    /// From `rows[y][x]`: 0 is open, anything else a wall.
    explicit grid(const std::vector<std::vector<int>>& rows, lodestar::moves rules = {})
        : grid(from_rows(rows, rules, [](int value) { return value == 0 ? ticks_per_step : 0; })) {}

    /// From text rows: `.` is open, `#` a wall, and `1` to `9` the cost of entering.
    template <class Rows = std::initializer_list<std::string_view>>
    [[nodiscard]] static grid from_ascii(const Rows& rows, lodestar::moves rules = {}) {
        const detail::vector<std::string_view> text(rows.begin(), rows.end());
        return from_rows(text, rules, [](char symbol) {
            if (symbol >= '1' && symbol <= '9') return (symbol - '0') * ticks_per_step;
            return symbol == '.' ? ticks_per_step : symbol == '#' ? 0 : detail::fault_ticks(errc::unknown_symbol);
        });
    }

    /// From `read(cell)`, called row by row: `true` or a cost for an open cell, `false` or `wall` for a wall.
    template <std::invocable<cell> Read>
    [[nodiscard]] static grid from_function(std::integral auto width, std::integral auto height, Read&& read,
                                            lodestar::moves rules = {}) {
        return filled({detail::to_coordinate(width), detail::to_coordinate(height)}, rules,
                      [&](cell at) { return detail::entry_ticks(read(at)); });
    }

    /// A copy of a view as it is now, which can be searched by jumping.
    template <class View>
    [[nodiscard]] static grid from_view(const View& view) {
        return filled(view.error() ? extent{view.error().code()} : view.numbering(), view.lattice().rules(),
                      [&](cell at) { return view.entry(at); });
    }

    ~grid() = default;
    grid(const grid&) = default;
    grid(grid&&) noexcept = default;
    grid& operator=(grid&&) noexcept = default;
    grid& operator=(const grid& other) {
        *this = grid{other};
        return *this;
    }

    lodestar::moves moves() const { return lattice().rules(); }

    /// False outside the map.
    bool is_open(cell at) const { return contains(at) && cells().is_open(index_of(at)); }

    /// Raises or clears a wall. Refuses a cell outside the map.
    lodestar::error set_blocked(cell at, bool blocked = true) {
        const bool differs = is_open(at) == blocked;
        const lodestar::error refused = stored_cells::set_blocked(at, blocked);
        if (refused || !differs) return refused;
        refresh(at);
        for (const cell step : detail::directions) {
            if (contains(at + step)) refresh(at + step);
        }
        return {};
    }

    /// The heap memory held.
    std::size_t memory_bytes() const {
        return cells().memory_bytes() + detail::bytes_of(exits_) + stops_.memory_bytes();
    }

    /// @name Faster forms of the graph interface, from each cell's stored exits
    ///@{
    template <class Visit>
    LODESTAR_INLINE void neighbours(cell from, Visit visit) const {
        each_step<false>(from, exits(from), visit);
    }

    template <class Visit>
    LODESTAR_INLINE void predecessors(cell to, Visit visit) const {
        each_step<true>(to, exits(to), visit);
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        each_step<false>(search.at, exits_[search.id] & detail::promising_steps<false, false>(*this, search), visit);
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void useful_predecessors(const Search& search, Visit visit) const {
        unsigned chosen = detail::useful_steps<true>(*this, search);
        if constexpr (Search::only_labels) chosen = detail::label_straight_runs(*this, search, chosen);
        each_step<true>(search.at, chosen, visit);
    }

    ticks edge_cost(cell from, cell to) const {
        ticks found = detail::unreached<ticks>;
        if (detail::longest_gap(from, to) != 1) return found;
        each_step<false>(from, exits(from) & 1U << detail::direction_of(to - from),
                         [&](cell, ticks step) { found = step; });
        return found;
    }

    template <bool Backward, class Visit>
    LODESTAR_INLINE void each_step(cell at, unsigned chosen, Visit visit) const {
        for (; chosen != 0; chosen &= chosen - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(chosen));
            const cell other = at + detail::directions[direction];
            visit(other, lattice().step_cost(direction, cells().cost(index_of(Backward ? at : other))));
        }
    }

    detail::direction_set exits(cell from) const { return exits_[index_of(from)]; }
    detail::direction_set exits(node_id from) const { return exits_[from]; }
    const detail::stop_planes& stops() const { return stops_; }
    using stored_cells::cells;
    ///@}

private:
    LODESTAR_COLD grid(const extent& size, lodestar::moves rules)
        : tile_world(detail::square_lattice{rules}, size), exits_(node_count(), detail::legal_steps(rules, 0xFF)),
          stops_(width(), height()) {}

    template <class Read>
    static grid filled(const extent& size, lodestar::moves rules, Read read) {
        grid map{size, rules};
        map.fill(read);
        for (int y = 0; y < map.height(); ++y) {
            // A window of three columns slides along the row, each column's bits being top, middle, bottom.
            const auto column = [&](int x) {
                return unsigned{map.is_open({x, y - 1})} | unsigned{map.is_open({x, y})} << 1 |
                       unsigned{map.is_open({x, y + 1})} << 2;
            };
            unsigned left = 0;
            unsigned middle = column(0);
            for (int x = 0; x < map.width(); ++x) {
                const unsigned right = column(x + 1);
                const unsigned around = right >> 1 | (middle & 4) | (left & 4) << 1 | (left & 2) << 3 |
                                        (left & 1) << 5 | (middle & 1) << 6 | (right & 1) << 7;
                // Open field is what the constructor left.
                if ((left & middle & right) != 7) map.derive({x, y}, (middle & 2) != 0, around);
                left = middle;
                middle = right;
            }
        }
        return map;
    }

    template <class Rows, class Read>
    static grid from_rows(const Rows& rows, lodestar::moves rules, Read read) {
        const std::size_t width = rows.empty() ? 0 : rows.front().size();
        for (const auto& row : rows) {
            if (row.size() != width) return {extent{errc::ragged_rows}, rules};
        }
        return filled({detail::to_coordinate(width), detail::to_coordinate(rows.size())}, rules, [&](cell at) {
            return read(rows[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)]);
        });
    }

    LODESTAR_NOINLINE void refresh(cell at) {
        unsigned around = 0;
        for (unsigned direction = 0; direction < 8; ++direction) {
            around |= unsigned{is_open(at + detail::directions[direction])} << direction;
        }
        derive(at, is_open(at), around);
    }

    /// Sets a cell's exits and stops from which of its neighbours are open.
    void derive(cell at, bool open, unsigned around) {
        const auto set = static_cast<detail::direction_set>(around);
        exits_[index_of(at)] = open ? detail::legal_steps(moves(), set) : 0;
        stops_.set(at, open ? detail::stop_planes::corner_stops(set) : detail::straight_directions);
    }

    detail::vector<detail::direction_set> exits_;
    detail::stop_planes stops_;
};

}  // namespace lodestar
