// Takes the detours out of a path through portals, by trying straight legs across its latest cells as it grows.
#pragma once

#include <lodestar/core/detail/route.hpp>
#include <lodestar/index/detail/landmarks.hpp>

#include <cstddef>

namespace lodestar::detail {

/// What a step costs a unit, if it is allowed and is not a link.
template <class Map>
LODESTAR_INLINE inline ticks plain_step_cost(const Map& map, node_t<Map> from, node_t<Map> to, ticks entry) {
    return ground_under(map).lattice().distance(from, to, entry);
}

template <class Map>
class shortcutter {
    using node = node_t<Map>;

public:
    /// Writes a path that is no more expensive than `cells`, and returns its cost. `edges` is the map as the unit sees
    /// it.
    template <class Edges>
    ticks write(const Map& map, const Edges& edges, const buffer<node>& cells, route<node>& out) {
        // Read in a loop of their own, the cells' cache misses overlap.
        entries_.resize(cells.size());
        for (std::size_t i = 0; i < cells.size(); ++i) entries_[i] = edges.entry(cells[i]);
        cells_.clear();
        cells_.push_back({cells[0], 0});
        for (std::size_t i = 1; i < cells.size(); ++i) {
            cells_.push_back({cells[i], cost() + plain_step_cost(map, back(), cells[i], entries_[i])});
            if (i % (short_span / 2) == 0 || i + 1 == cells.size()) shorten(map, edges, short_span);
            if (i % (2 * short_span) == 0 || i + 1 == cells.size()) shorten(map, edges, long_span);
        }
        for (const stop& each : cells_) out.add(each.at);
        return cost();
    }

    std::size_t memory_bytes() const { return bytes_of(cells_) + bytes_of(trial_) + bytes_of(entries_); }

private:
    static constexpr std::size_t short_span = 8;
    static constexpr std::size_t long_span = 24;

    struct stop {
        node at;
        ticks cost;
    };

    node back() const { return cells_.back().at; }
    ticks cost() const { return cells_.back().cost; }

    /// Replaces the last `span` steps by a diagonal and a straight leg, in either order, if that is cheaper.
    template <class Edges>
    LODESTAR_NOINLINE void shorten(const Map& map, const Edges& edges, std::size_t span) {
        const std::size_t first = cells_.size() - 1 - smaller(span, cells_.size() - 1);
        const node from = cells_[first].at;
        const node to = back();
        const auto count = static_cast<std::size_t>(longest_gap(from, to));
        if (count > span) return;  // A link lies between them.
        trial_.resize(count + 1);
        for (const bool is_diagonal_first : {true, false}) {
            node walker = is_diagonal_first ? from : to;
            for (std::size_t i = 0; i <= count;
                 ++i, walker = walker + step_towards(walker, is_diagonal_first ? to : from))
                trial_[is_diagonal_first ? i : count - i].at = walker;
            if (!is_cheaper(map, edges, cells_[first].cost) || !is_allowed(edges)) continue;
            cells_.resize(first);
            for (const stop& each : trial_) cells_.push_back(each);
        }
    }

    template <class Edges>
    LODESTAR_INLINE bool is_cheaper(const Map& map, const Edges& edges, ticks sum) {
        trial_[0].cost = sum;
        for (std::size_t i = 1; i < trial_.size(); ++i) {
            const ticks entry = edges.entry(trial_[i].at);
            trial_[i].cost = sum += plain_step_cost(map, trial_[i - 1].at, trial_[i].at, entry);
            if (entry == 0 || sum >= cost()) return false;
        }
        return sum < cost();
    }

    template <class Edges>
    bool is_allowed(const Edges& edges) const {
        for (std::size_t i = 1; i < trial_.size(); ++i) {
            if (edge_cost(edges, trial_[i - 1].at, trial_[i].at) == unreached<ticks>) return false;
        }
        return true;
    }

    buffer<stop> cells_;
    buffer<stop> trial_;
    buffer<ticks> entries_;
};

}  // namespace lodestar::detail
