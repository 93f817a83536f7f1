// An editable square grid with walls and terrain costs.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/journal.hpp>
#include <lodestar/grid/extent.hpp>
#include <lodestar/grid/moves.hpp>
#include <lodestar/grid/step_filter.hpp>
#include <lodestar/grid/stop_planes.hpp>
#include <lodestar/grid/terrain.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/search/prices.hpp>

namespace lodestar {

/// A rectangle of cells, at most `max_side` a side and `max_cells` in all. Bad input to a constructor or factory
/// gives an empty map with an `error()`. Any number of threads may search it while none edits it.
class grid : public detail::extent {
public:
    using node_type = cell;
    using cost_type = ticks;
    static constexpr bool unit_steps = true;
    static constexpr bool two_way = true;
    static constexpr bool prunes_successors = true;
    static constexpr bool prunes_predecessors = true;

    /// An empty map, to assign to.
    grid() = default;

    /// All open, every cell costing 1.
    grid(std::integral auto width, std::integral auto height, lodestar::moves rules = {})
        : grid(extent{detail::to_coordinate(width), detail::to_coordinate(height)}, rules) {
        if (error()) return;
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
    template <std::invocable<cell> Entry>
    [[nodiscard]] static grid from_function(std::integral auto width, std::integral auto height, Entry&& read,
                                            lodestar::moves rules = {}) {
        return filled({detail::to_coordinate(width), detail::to_coordinate(height)}, rules,
                      [&](cell at) { return detail::entry_ticks(read(at)); });
    }

    ~grid() = default;
    grid(const grid&) = default;
    grid(grid&&) noexcept = default;
    grid& operator=(grid&&) noexcept = default;
    grid& operator=(const grid& other) {
        *this = grid{other};
        return *this;
    }

    lodestar::moves moves() const { return rules_; }

    /// False outside the map.
    bool is_open(cell at) const { return contains(at) && terrain_.is_open(index_of(at)); }
    bool is_blocked(cell at) const { return !is_open(at); }

    /// The cost of entering a cell, which it keeps while blocked. Infinite outside the map.
    double cost(cell at) const {
        return contains(at) ? detail::ticks_to_steps(terrain_.cost(index_of(at))) : infinite_cost<double>;
    }

    /// Raises or clears a wall, in constant time. Refuses a cell outside the map.
    lodestar::error set_blocked(cell at, bool blocked = true) {
        if (!contains(at)) return errc::outside_map;
        if (is_blocked(at) == blocked) return {};
        terrain_.set_open(index_of(at), !blocked);
        refresh(at);
        for (const cell step : detail::directions) {
            if (contains(at + step)) refresh(at + step);
        }
        note_edit(at);
        return {};
    }

    /// Sets the cost of entering a cell, from `min_terrain_cost` to `max_terrain_cost`. Refuses any other.
    lodestar::error set_cost(cell at, double cost) {
        if (!contains(at)) return errc::outside_map;
        const ticks entry = detail::terrain_ticks(cost);
        if (entry < 0) return detail::fault_of(entry);
        if (entry == terrain_.cost(index_of(at))) return {};
        terrain_.set_cost(index_of(at), entry);
        note_edit(at);
        return {};
    }

    /// The label that a unit's `prices` and `wall_prices` go by. 0 outside the map.
    terrain_kind kind(cell at) const { return contains(at) ? terrain_.kind(index_of(at)) : 0; }

    lodestar::error set_kind(cell at, terrain_kind label) {
        if (!contains(at)) return errc::outside_map;
        if (!label.is_valid()) return errc::bad_kind;
        if (label == kind(at)) return {};
        terrain_.set_kind(index_of(at), label.value());
        note_edit(at);
        return {};
    }

    /// Whether every open cell costs the same.
    bool is_uniform() const { return terrain_.cheapest() == terrain_.dearest(); }

    /// Grows with every edit and assignment.
    std::uint64_t revision() const { return journal_.revision(); }

    /// Calls `visit(cell)` for each edit since `revision`. False, with no call, if there were too many to keep.
    template <class Visit>
    bool changes_since(std::uint64_t revision, Visit&& visit) const {
        return journal_.replay(revision, [&](node_id index) { visit(node_at(index)); });
    }

    /// The heap memory held.
    std::size_t memory_bytes() const {
        return terrain_.memory_bytes() + detail::bytes_of(exits_) + stops_.memory_bytes();
    }

    /// @name The graph interface, in ticks
    ///@{
    template <class Visit>
    LODESTAR_INLINE void neighbours(cell from, Visit visit) const {
        each_step(from, exits(from), visit);
    }
    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        each_step(search.at, exits_[search.id] & promising_steps<false>(search), visit);
    }
    template <class Visit>
    LODESTAR_INLINE void predecessors(cell to, Visit visit) const {
        each_step<true>(to, exits(to), visit);
    }
    template <class Search, class Visit>
    LODESTAR_INLINE void useful_predecessors(const Search& search, Visit visit) const {
        each_step<true>(search.at, useful_steps<true>(search), visit);
    }
    template <bool Backward, class Costs, class Visit>
    LODESTAR_INLINE void steps(cell at, Costs costs, Visit visit) const {
        detail::square_steps<Backward>(rules_, at, costs, visit);
    }
    ticks edge_cost(cell from, cell to) const {
        ticks found = detail::unreached<ticks>;
        if (detail::longest_gap(from, to) != 1) return found;
        each_step(from, exits(from) & 1U << detail::direction_of(to - from), [&](cell, ticks step) { found = step; });
        return found;
    }
    ticks entry(cell at) const { return is_open(at) ? terrain_.cost(index_of(at)) : 0; }
    ticks cheapest_step() const { return terrain_.cheapest(); }
    step_costs<ticks> cheapest_steps() const { return cheapest_steps_; }
    ticks estimate(cell from, cell to) const {
        return octile::measure(detail::gaps_between(from, to), tightest_steps_);
    }
    ///@}

    /// @name What the engines read
    ///@{
    detail::direction_set exits(cell from) const { return exits_[index_of(from)]; }
    const detail::stop_planes& stops() const { return stops_; }

    /// Enough of a cell's exits for a search to find every shortest cost.
    template <bool Backward, class Search>
    LODESTAR_INLINE unsigned useful_steps(const Search& search) const {
        const unsigned all = exits_[search.id];
        const bool four_way = rules_.diagonals == diagonals::never;
        if (!is_uniform() || (!four_way && rules_.diagonal_cost == diagonal_cost::one)) {
            return all & promising_steps<true, Backward>(search);
        }
        const cell parent = search.parent();
        if (parent == search.at) return all;
        return all & detail::canonical_steps(four_way, detail::direction_of(search.at - parent), exits(parent));
    }

    /// All the steps that can improve a search's labels, and perhaps more. See `improving_steps`.
    template <bool DropDoomed, bool Backward = false, class Search>
    LODESTAR_INLINE unsigned promising_steps(const Search& search) const {
        const auto row = static_cast<node_id>(width());
        if (!LODESTAR_USUALLY(search.id > row && search.id + row + 1 < exits_.size())) return 0xFF;
        const auto filter = [&](auto label, auto price) LODESTAR_INLINE {
            const auto step = [&](std::ptrdiff_t from, std::ptrdiff_t to) -> ticks {
                return price(Backward ? from : to);
            };
            return detail::improving_steps<DropDoomed>(excess_[1], static_cast<std::ptrdiff_t>(search.id), width(),
                                                       search.g, label, step);
        };
        const auto flat = [&](std::ptrdiff_t index) { return search.nodes.flat_cost(index); };
        if (!LODESTAR_USUALLY(search.nodes.is_flat())) {
            // Which ties are kept must not depend on the store.
            if (!DropDoomed) return 0xFF;
            return filter([&](std::ptrdiff_t index) { return search.nodes.cost(static_cast<node_id>(index)); },
                          [&](std::ptrdiff_t index) { return terrain_.cost(static_cast<node_id>(index)); });
        }
        if (!terrain_.has_costs()) return filter(flat, [](std::ptrdiff_t) { return ticks_per_step; });
        return filter(flat, [costs = terrain_.costs()](std::ptrdiff_t index) { return costs[index]; });
    }

    template <bool Backward = false, class Visit>
    LODESTAR_INLINE void each_step(cell at, unsigned chosen, Visit visit) const {
        for (; chosen != 0; chosen &= chosen - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(chosen));
            const cell other = at + detail::directions[direction];
            visit(other,
                  detail::times_one_plus(terrain_.cost(index_of(Backward ? at : other)), excess_[direction % 2]));
        }
    }
    ///@}

private:
    grid(const extent& size, lodestar::moves rules)
        : extent(size), terrain_(node_count()), exits_(node_count(), detail::legal_steps(rules, 0xFF)),
          stops_(width(), height()), rules_(rules), excess_{0, detail::diagonal_excess(rules)} {
        scale_steps();
    }

    template <class Entry>
    static grid filled(const extent& size, lodestar::moves rules, Entry read) {
        grid map{size, rules};
        const errc fault = map.terrain_.fill([&](node_id index) { return read(size.node_at(index)); });
        if (fault != errc::none) return {extent{fault}, rules};
        map.scale_steps();
        for (int y = 0; y < map.height(); ++y) {
            for (int x = 0; x < map.width(); ++x) map.refresh({x, y});
        }
        return map;
    }

    template <class Rows, class Entry>
    static grid from_rows(const Rows& rows, lodestar::moves rules, Entry read) {
        const std::size_t width = rows.empty() ? 0 : rows.front().size();
        for (const auto& row : rows) {
            if (row.size() != width) return {extent{errc::ragged_rows}, rules};
        }
        return filled({detail::to_coordinate(width), detail::to_coordinate(rows.size())}, rules, [&](cell at) {
            return read(rows[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)]);
        });
    }

    void note_edit(cell at) {
        scale_steps();
        journal_.record(index_of(at));
    }

    void scale_steps() {
        cheapest_steps_ = detail::cheapest_steps(rules_, cheapest_step());
        tightest_steps_ = detail::tightest_steps(rules_, cheapest_step());
    }

    /// Derives a cell's exits and stops from the walls round it.
    void refresh(cell at) {
        unsigned bits = 0;
        for (unsigned direction = 0; direction < 8; ++direction) {
            bits |= unsigned{is_open(at + detail::directions[direction])} << direction;
        }
        const auto around = static_cast<detail::direction_set>(bits);
        const bool open = is_open(at);
        exits_[index_of(at)] = open ? detail::legal_steps(rules_, around) : 0;
        stops_.set(at, open ? detail::stop_planes::corner_stops(around) : detail::straight_directions);
    }

    detail::terrain terrain_;
    detail::vector<detail::direction_set> exits_;
    detail::stop_planes stops_;
    lodestar::moves rules_;
    std::array<ticks, 2> excess_{};  // of a straight and a diagonal step
    step_costs<ticks> cheapest_steps_{};
    step_costs<ticks> tightest_steps_{};
    detail::journal journal_;
};

}  // namespace lodestar
