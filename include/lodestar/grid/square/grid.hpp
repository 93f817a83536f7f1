// An editable square grid with walls and terrain costs.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/grid/detail/extent.hpp>
#include <lodestar/grid/detail/stored_cells.hpp>
#include <lodestar/grid/detail/tile_world.hpp>
#include <lodestar/grid/square/detail/body_table.hpp>
#include <lodestar/grid/square/detail/step_filter.hpp>
#include <lodestar/grid/square/detail/step_tables.hpp>
#include <lodestar/grid/square/moves.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <utility>
#include <vector>

namespace lodestar {
namespace detail {

class grid_builder;

/// A view of any string, so that the core need not compile `<string_view>`.
struct text_row {
    text_row(const char* text) : first(text), count(std::strlen(text)) {}
    text_row(const auto& text) requires requires { text.size(); } : first(text.data()), count(text.size()) {
    }

    std::size_t size() const { return count; }
    char operator[](std::size_t index) const { return first[index]; }

    const char* first;
    std::size_t count;
};

}  // namespace detail

/// Holds a rectangle of cells, at most `max_side` a side and `max_cells` in all. Bad input to a constructor or factory
/// gives an empty map with an `error()`. Any number of threads may search it while none edits it.
class grid : public detail::tile_world<detail::square_lattice, detail::stored_cells<detail::extent>> {
public:
    static constexpr graph_traits lodestar_traits = tile_world::lodestar_traits.with(
        &graph_traits::has_edge_cost, &graph_traits::prunes_predecessors, &graph_traits::filters_neighbors);

    /// Makes an empty map, to assign to.
    grid() = default;

    /// Makes an empty map with this error, for a function that could not make one.
    explicit grid(lodestar::error why) : grid(extent{why.code()}, lodestar::moves{}) {}

    /// Makes a map on which every cell is open and costs 1.
    grid(std::integral auto width, std::integral auto height, lodestar::moves rules = {})
        : grid(extent{detail::to_coordinate(width), detail::to_coordinate(height)}, rules) {
        tables_.build(source());
    }

    /// Reads `rows[y][x]`: 0 is open, anything else a wall.
    template <std::same_as<int> Int = int>
    explicit grid(const std::vector<std::vector<Int>>& rows, lodestar::moves rules = {})
        : grid(from_rows(rows, rules, [](int value) { return value == 0 ? ticks_per_step : 0; })) {}

    /// Reads text rows: `.` is open, `#` a wall, and `1` to `9` the cost of entering.
    template <class Rows = std::initializer_list<detail::text_row>>
    [[nodiscard]] static grid from_ascii(const Rows& rows, lodestar::moves rules = {}) {
        const detail::vector<detail::deferred<detail::text_row, Rows>> text(std::begin(rows), std::end(rows));
        return from_rows(text, rules, [](char symbol) {
            if (symbol >= '1' && symbol <= '9') return (symbol - '0') * ticks_per_step;
            return symbol == '.' ? ticks_per_step : symbol == '#' ? 0 : detail::fault_ticks(errc::unknown_symbol);
        });
    }

    /// Asks `read(cell)`, row by row: `true` or a cost is an open cell, and `false` or `wall` a wall.
    template <std::invocable<cell> Read>
    [[nodiscard]] static grid from_function(std::integral auto width, std::integral auto height, Read&& read,
                                            lodestar::moves rules = {}) {
        return filled({detail::to_coordinate(width), detail::to_coordinate(height)}, rules,
                      [&](cell at) { return detail::entry_ticks(read(at)); });
    }

    /// Copies a view as it is now, so that it can be searched by jumping.
    template <class View>
    [[nodiscard]] static grid from_view(const View& view) {
        return filled(view.error() ? extent{view.error().code()} : view.numbering(), view.lattice().rules(),
                      [&](cell at) { return view.entry(at); });
    }

    LODESTAR_ASSIGNED_WHOLE(grid)

    LODESTAR_ACCESSOR lodestar::moves moves() const { return lattice().rules(); }

    /// A cell outside the map is not open.
    bool is_open(cell at) const { return contains(at) && cells().is_open(index_of(at)); }

    /// Raises or clears a wall. Refuses a cell outside the map.
    lodestar::error set_blocked(cell at, bool blocked = true) {
        return edit(at, [&] { return stored_cells::set_blocked(at, blocked); });
    }

    /// Sets the cost of entering a cell, from `min_terrain_cost` to `max_terrain_cost`.
    lodestar::error set_cost(cell at, double value) {
        return edit(at, [&] { return stored_cells::set_cost(at, value); });
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return cells().memory_bytes() + tables_.memory_bytes(); }

    /// @name Faster forms of the graph interface, from each cell's stored exits
    ///@{
    template <class Visit>
    LODESTAR_INLINE void neighbors(cell from, Visit visit) const {
        each_step<false>(from, exits(from), visit);
    }

    template <class Visit>
    LODESTAR_INLINE void predecessors(cell to, Visit visit) const {
        each_step<true>(to, exits(to), visit);
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        each_step<false>(search.at, detail::useful_steps<false>(*this, search), visit);
    }

    /// Lists the steps that could improve their end even if they cost more than the map says.
    template <class Search, class Visit>
    LODESTAR_INLINE void improving_neighbors(const Search& search, Visit visit) const {
        const auto cost = [&](unsigned to) LODESTAR_INLINE {
            return cells().cost(index_of(search.at + detail::directions[to % 8]));
        };
        each_step<false>(search.at, exits(search.id) & detail::improving_steps<false, false>(*this, search, cost),
                         visit);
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
        detail::each_direction(moves(), chosen, [&](unsigned direction) LODESTAR_INLINE {
            const cell other = at + detail::directions[direction];
            visit(other, lattice().step_cost(direction, cells().cost(index_of(Backward ? at : other))));
        });
    }

    LODESTAR_INLINE detail::direction_set exits(cell from) const { return tables_.exits(index_of(from)); }
    LODESTAR_INLINE detail::direction_set exits(node_id from) const { return tables_.exits(from); }
    const detail::stop_planes& stops() const { return tables_.stops(); }
    LODESTAR_INLINE const detail::step_tables& tables() const { return tables_; }
    using stored_cells::cells;
    using body_table = detail::body_table<grid>;
    ///@}

private:
    friend class detail::grid_builder;

    grid(const extent& size, lodestar::moves rules, detail::terrain<detail::exact_costs>&& ground,
         detail::step_tables&& tables)
        : tile_world(detail::square_lattice{rules}, size, std::move(ground)), tables_(std::move(tables)) {}

    LODESTAR_COLD grid(const extent& size, lodestar::moves rules)
        : tile_world(detail::square_lattice{rules}, size), tables_(size, rules) {}

    template <class Read>
    static grid filled(const extent& size, lodestar::moves rules, Read read) {
        grid map{size, rules};
        map.fill(read);
        map.tables_.build(map.source());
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

    detail::step_tables::source source() const { return {numbering(), moves(), cells()}; }

    template <class Change>
    lodestar::error edit(cell at, Change change) {
        const std::uint64_t before = revision();
        const lodestar::error refused = change();
        if (revision() != before) tables_.refresh_around(source(), at);
        return refused;
    }

    detail::step_tables tables_;
};

}  // namespace lodestar
