// A close lower bound on the cost between two cells of a tile map, from landmarks. It stays one while the map changes.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/index/detail/landmark_table.hpp>
#include <lodestar/tile/tiles.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// The map without its links.
template <class Map>
const auto& ground_under(const Map& map) {
    if constexpr (traits_of<Map>.has_links) {
        return map.base();
    } else {
        return map;
    }
}

/// Keeps 68 bytes a cell. The landmarks are measured on a baseline: a copy of the map that follows it only where it
/// gets cheaper. So a wall that goes up and comes down again costs nothing.
///
/// A step pays for the cell that it enters, so it costs more one way than the other. Taking off half the change in the
/// cells' costs evens that out, and over any path what was taken off adds up to half the difference between its ends.
/// One column then serves for paths both to and from its landmark.
template <class Map>
class landmarks {
    using node = node_t<Map>;
    using table_type = landmark_table<Map, 32>;

public:
    explicit landmarks(int unit_size = 1) : unit_size_(unit_size) {}

    bool empty() const { return table_.usable_columns() == 0; }
    bool has_columns() const { return table_.has_columns(); }
    bool is_complete() const { return table_.is_complete(); }
    int usable_columns() const { return table_.usable_columns(); }
    bool has_repairs() const { return table_.has_repairs(); }
    bool is_between_floods() const { return table_.is_between_floods(); }
    bool is_measuring() const { return table_.is_measuring() || should_adopt(); }

    /// The landmarks must not be `empty`.
    LODESTAR_INLINE ticks bound(node_id from, node_id to, bool takes_stale_columns = false) const {
        return table_.bound(table_.row_of(from), table_.row_of(to), takes_stale_columns) + half(baseline_[to]) -
               half(baseline_[from]);
    }

    LODESTAR_INLINE void expect(node_id id) const { table_.expect(id); }

    /// Whether the bound still holds with a cell at this cost, or 0 for a wall.
    bool allow(node_id id, ticks entry) const { return entry == 0 || (baseline_[id] != 0 && baseline_[id] <= entry); }

    /// Notes what a cell costs now. With `has_new_links`, any of its edges may be new.
    void note(const Map& map, node at, ticks entry, bool has_new_links) {
        const auto id = static_cast<node_id>(map.index_of(at));
        if (id >= baseline_.size()) return;
        if (baseline_[id] != even(entry)) note_changed(id);
        if (!allow(id, entry)) set_baseline(map, at, entry);
        if (!has_new_links || baseline_[id] == 0) return;
        ground_of(map).neighbors(
            at, [&](node to, ticks cost) { table_.note_edge(id, static_cast<node_id>(map.index_of(to)), cost); });
    }

    /// Does a little of the building, repairing or remeasuring, and returns the work done. `view` gives the cells'
    /// costs.
    template <class View>
    std::size_t work(const Map& map, const View& view, std::size_t budget) {
        const std::size_t count = map.node_count();
        if (baseline_.size() < count) {
            if (baseline_.empty()) baseline_.reserve(count);
            const std::size_t more = smaller(count - baseline_.size(), budget);
            for (std::size_t i = 0; i < more; ++i)
                baseline_.push_back(even(view.entry(map.node_at(static_cast<node_id>(baseline_.size())))));
            return more;
        }
        if (!should_adopt() || table_.has_repairs() || table_.is_measuring())
            return table_.work(map, ground_of(map), budget);
        return adopt_changes(map, view, budget);
    }

    std::size_t memory_bytes() const { return table_.memory_bytes() + bytes_of(baseline_) + bytes_of(changed_); }

private:
    /// A link may cost less than half the difference between its ends, so a map with links takes nothing off.
    static ticks half(ticks entry) { return traits_of<Map>.has_links ? 0 : entry / 2; }
    static std::uint32_t even(ticks entry) { return static_cast<std::uint32_t>(entry) & ~1U; }

    /// The baseline's edges, each at the lower of its two evened-out costs. Links run both ways, and no thin wall
    /// counts.
    struct ground {
        const Map& map;
        const std::uint32_t* baseline;
        int unit_size;

        ticks cheapest_step() const { return map.cheapest_step(); }
        bool is_open(node_id id) const { return baseline[id] != 0; }
        LODESTAR_INLINE ticks entry(node at) const { return map.contains(at) ? baseline[map.index_of(at)] : 0; }

        template <class Visit>
        LODESTAR_INLINE void neighbors(node at, Visit visit) const {
            const ticks own = baseline[map.index_of(at)];
            if (own == 0) return;
            const auto cheaper = [&](node to) LODESTAR_INLINE { return smaller(entry(to), own); };
            ground_under(map).template steps<false>(at, cheaper, [&](node to, ticks cost) LODESTAR_INLINE {
                const ticks change = half(baseline[map.index_of(to)]) - half(own);
                visit(to, cost + larger(change, -change));
            });
            if constexpr (traits_of<Map>.has_links) {
                map.each_link_under(at, unit_size, [&](node other, const auto& link) {
                    if (entry(other) != 0) visit(other, link.price);
                });
            }
        }

        template <class Search, class Visit>
        LODESTAR_INLINE void improving_neighbors(const Search& search, Visit visit) const {
            if constexpr (std::is_same_v<Map, grid>) {
                const bool is_inside = search.at.x + 1 < map.width() && search.at.x > 0 && search.at.y > 0 &&
                                       search.at.y + 1 < map.height();
                if (LODESTAR_USUALLY(is_inside && search.nodes.is_flat())) return improving_squares(search, visit);
            }
            neighbors(search.at, visit);
        }

        /// Tests all eight steps without a branch, since whether one improves cannot be predicted.
        template <class Search, class Visit>
        LODESTAR_INLINE void improving_squares(const Search& search, Visit visit) const {
            const ticks own = baseline[search.id];
            scratch_array<ticks, 8> costs;
            unsigned open = 0;
            unsigned improving = 0;
            const auto test = [&](unsigned direction) LODESTAR_INLINE {
                const std::ptrdiff_t id = static_cast<std::ptrdiff_t>(search.id) +
                                          directions[direction].y * std::ptrdiff_t{map.width()} +
                                          directions[direction].x;
                const ticks other = baseline[id];
                const ticks least = smaller(own, other);
                costs[direction] =
                    (direction % 2 == 0 ? least : map.lattice().step_cost(1, least)) + ((own + other) >> 1) - least;
                open |= unsigned{other != 0} << direction;
                improving |= unsigned{search.g + costs[direction] < search.nodes.flat_cost(id)} << direction;
            };
            test(0), test(1), test(2), test(3), test(4), test(5), test(6), test(7);
            improving &= own == 0 ? 0U : legal_steps(map.moves(), static_cast<direction_set>(open));
            for (; improving != 0; improving &= improving - 1) {
                const auto direction = static_cast<unsigned>(std::countr_zero(improving));
                visit(search.at + directions[direction], costs[direction]);
            }
        }
    };

    ground ground_of(const Map& map) const { return {map, baseline_.data(), unit_size_}; }

    /// Changes one cell of the baseline, and notes each edge that this adds or makes cheaper.
    void set_baseline(const Map& map, node at, ticks entry) {
        const auto id = static_cast<node_id>(map.index_of(at));
        if (!table_.has_rows()) return void(baseline_[id] = even(entry));
        const auto each_edge = [&](auto visit) {
            each_step_around(map, at, [&](node from) {
                ground_of(map).neighbors(from, [&](node to, ticks cost) {
                    visit(edge{static_cast<node_id>(map.index_of(from)), static_cast<node_id>(map.index_of(to)), cost});
                });
            });
        };
        before_.clear();
        each_edge([&](edge each) { before_.push_back(each); });
        if (baseline_[id] == 0) table_.add_node(id);
        baseline_[id] = even(entry);
        each_edge([&](edge now) {
            const auto is_as_cheap = [&](const edge& old) {
                return old.from == now.from && old.to == now.to && old.cost <= now.cost;
            };
            if (first_where(before_, is_as_cheap) == before_.size()) table_.note_edge(now.from, now.to, now.cost);
        });
    }

    /// The bound gets weaker as the map gets more expensive than the baseline, and as ground opens far from the
    /// landmarks. Once enough cells have changed, the baseline adopts their costs and the landmarks are measured again.
    bool should_adopt() const {
        return distinct_changed_ != 0 && distinct_changed_ * distinct_changed_ >= 32 * std::uint64_t{baseline_.size()};
    }

    void note_changed(node_id id) {
        // The list is only a hint, so it need not grow without limit.
        if (changed_.size() < baseline_.size()) changed_.push_back(id);
        if (should_adopt() || changed_.size() < 2 * distinct_changed_ + 256) return;
        sort_unique(
            changed_, [](node_id a, node_id b) { return a < b; }, [](node_id each) { return each; });
        distinct_changed_ = changed_.size();
    }

    template <class View>
    std::size_t adopt_changes(const Map& map, const View& view, std::size_t budget) {
        std::size_t spent = 1;
        for (; spent <= budget && !changed_.empty(); changed_.pop_back(), spent += 64) {
            const node at = map.node_at(changed_.back());
            if (even(view.entry(at)) != baseline_[changed_.back()]) set_baseline(map, at, view.entry(at));
        }
        if (changed_.empty()) distinct_changed_ = 0, table_.remeasure();
        return spent;
    }

    struct edge {
        node_id from;
        node_id to;
        ticks cost;
    };

    table_type table_;
    vector<std::uint32_t> baseline_;  // This has each cell's cost in ticks, rounded down to even, or 0 for a wall.
    buffer<node_id> changed_;         // These cells have changed since the landmarks were measured.
    buffer<edge> before_;
    std::uint64_t distinct_changed_ = 0;
    int unit_size_;
};

/// What a search by landmarks aims at: the nearest of a few goals.
template <class Map>
struct landmark_goals : cost_bound {
    static constexpr std::size_t most_goals = 8;

    const Map* map = nullptr;
    const landmarks<Map>* table = nullptr;  ///< It is null while the landmarks cannot be trusted.
    std::array<node_t<Map>, most_goals> goals{};
    std::size_t goal_count = 1;
    bool trusts_map = true;            ///< It is false for a unit that the map's own estimate might overestimate for.
    bool takes_stale_columns = false;  ///< If so, columns that await a repair count too, and may overestimate.

    LODESTAR_INLINE ticks to_goal(node_t<Map> from, node_t<Map> goal) const {
        const ticks own = trusts_map ? map->estimate(from, goal) : 0;
        if (table == nullptr) return own;
        return larger(own, table->bound(static_cast<node_id>(map->index_of(from)),
                                        static_cast<node_id>(map->index_of(goal)), takes_stale_columns));
    }
};

/// The heuristic itself. A search that `Steps` from cell to cell has finer buckets than one that jumps, and is likely
/// to read the rows of a cell's neighbors next.
template <class Map, bool Steps>
struct landmark_bound : landmark_goals<Map> {
    static constexpr int bucket_divisor = Steps ? 8 : 2;

    LODESTAR_INLINE ticks operator()(node_t<Map> from, node_t<Map> /*to*/) const {
        if constexpr (Steps && std::is_same_v<Map, grid>) {
            const node_id id = this->map->index_of(from);
            const auto width = static_cast<node_id>(this->map->width());
            if (this->table != nullptr)
                this->table->expect(id - width), this->table->expect(id - 1), this->table->expect(id + 1),
                    this->table->expect(id + width);
        }
        ticks nearest = this->to_goal(from, this->goals[0]);
        for (std::size_t i = 1; i < this->goal_count; ++i)
            nearest = smaller(nearest, this->to_goal(from, this->goals[i]));
        return nearest;
    }
};

}  // namespace lodestar::detail
