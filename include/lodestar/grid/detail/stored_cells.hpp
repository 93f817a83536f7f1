// The editable cells of a map that owns them: walls, costs and kinds, with a journal of edits.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/journal.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/grid/detail/terrain.hpp>
#include <lodestar/search/prices.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// A setter that refuses returns why and changes nothing.
template <class Extent, class Format = exact_costs>
class stored_cells : public Extent {
    using node = typename Extent::node_type;

public:
    static constexpr bool is_stored = true;

    stored_cells() = default;
    explicit stored_cells(const Extent& size) : Extent(size), terrain_(size.node_count()) {}
    stored_cells(const Extent& size, terrain<Format>&& cells) : Extent(size), terrain_(std::move(cells)) {}

    LODESTAR_ASSIGNED_WHOLE(stored_cells)

    /// Returns the cost of entering a cell, which it keeps while blocked. Outside the map it is infinite.
    double cost(node at) const {
        return this->contains(at) ? ticks_to_steps(terrain_.cost(this->index_of(at))) : infinite_cost<double>;
    }

    /// Returns the label that a unit's `prices` and `wall_prices` go by. Outside the map it is 0.
    terrain_kind kind(node at) const { return this->contains(at) ? terrain_.kind(this->index_of(at)) : 0; }

    /// Raises or clears a wall.
    lodestar::error set_blocked(node at, bool blocked = true) {
        return edit(at, (entry(at) == 0) != blocked, [&](node_id index) { terrain_.set_open(index, !blocked); });
    }

    /// Sets the cost of entering a cell, from `min_terrain_cost` to `max_terrain_cost`.
    lodestar::error set_cost(node at, double value) {
        const ticks price = terrain_ticks(value);
        if (price < 0) return fault_of(price);
        const bool differs = this->contains(at) && price != terrain_.cost(this->index_of(at));
        return edit(at, differs, [&](node_id index) { terrain_.set_cost(index, price); });
    }

    lodestar::error set_kind(node at, terrain_kind label) {
        if (!label.is_valid()) return errc::bad_kind;
        return edit(at, label != kind(at), [&](node_id index) { terrain_.set_kind(index, label.value()); });
    }

    /// Returns how many cells are open, in constant time.
    std::size_t open_count() const { return terrain_.open_count(); }

    /// Returns whether every open cell costs the same, in constant time.
    bool is_uniform() const { return terrain_.cheapest() == terrain_.costliest(); }

    /// The revision grows with every edit and assignment.
    std::uint64_t revision() const { return journal_.revision(); }

    /// Calls `visit(cell)` for each edit since `revision`. Returns false, with no call, if there were too many to keep.
    template <class Visit>
    bool changes_since(std::uint64_t revision, Visit&& visit) const {
        return journal_.replay(revision, [&](node_id index) { visit(this->node_at(index)); });
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return terrain_.memory_bytes(); }

    /// Returns the ticks to enter a cell, or 0 for a wall or outside the map.
    LODESTAR_INLINE ticks entry(node at) const { return this->contains(at) ? entry_at(this->index_of(at)) : 0; }

    /// Does the same for the index of a cell in the map.
    LODESTAR_INLINE ticks entry_at(node_id index) const {
        return terrain_.cost(index) & -static_cast<ticks>(terrain_.is_open(index));
    }

    LODESTAR_ACCESSOR ticks cheapest_step() const { return terrain_.cheapest(); }

    /// @name What lets a heuristic treat a few cells as exceptions
    ///@{
    bool has_cheap_cells() const { return !terrain_.cheap().empty(); }

    /// Returns a cost in ticks that no open cell is under, but for those that `each_cheap_cell` lists.
    ticks usual_step() const { return has_cheap_cells() ? terrain_.cheap().usual_cost() : cheapest_step(); }

    template <class Visit>
    void each_cheap_cell(Visit visit) const {
        for (const node_id index : terrain_.cheap()) visit(this->node_at(index), terrain_.cost(index));
    }

    /// Returns how many open cells, or how many walls, are of a kind, in constant time.
    std::size_t count_of(terrain_kind label, bool open) const {
        return label.is_valid() ? terrain_.count_of(label.value(), open) : 0;
    }

    /// Calls `visit(cell)` for each cell whose kind has its bit set in `kinds`, if any cell has been given a kind.
    template <class Visit>
    void each_of_kinds(std::uint64_t kinds, Visit visit) const {
        terrain_.kinds().each_of(kinds, [&](node_id index) { visit(this->node_at(index)); });
    }
    ///@}

protected:
    LODESTAR_INLINE const terrain<Format>& cells() const { return terrain_; }
    terrain<Format> release_cells() { return std::move(terrain_); }

    template <class Read>
    void fill(Read read) {
        const errc fault = terrain_.fill([&](node_id index) { return read(this->node_at(index)); });
        if (fault != errc::none) *this = stored_cells{Extent{fault}};
    }

private:
    template <class Change>
    lodestar::error edit(node at, bool differs, Change change) {
        if (!this->contains(at)) return errc::outside_map;
        if (!differs) return {};
        change(this->index_of(at));
        journal_.record(this->index_of(at));
        return {};
    }

    terrain<Format> terrain_;
    journal journal_;
};

}  // namespace lodestar::detail
