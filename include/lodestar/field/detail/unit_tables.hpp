// What a flow field keeps about a large unit, so that it need not measure the unit's body at every step.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/tile/tiles.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// What each position of a bounded tile world costs a large unit to enter.
template <class World>
class passage_table {
    using node = node_t<World>;

public:
    void clear() { size_ = 1; }
    bool is_used() const { return size_ > 1; }

    /// Begins a table for `extend` to fill, unless the size is 1.
    void begin(const World& world, const options_for<World>& options, int size) {
        passages_.clear();
        parts_.clear();
        filled_ = 0;
        size_ = size;
        if (size > 1 && size <= 8 && !has_own_terrain(options) && !traits_of<World>.has_links)
            each_part(world, size, [&](node offset) { return parts_.push_back(offset), true; });
    }

    /// Returns whether the table is complete.
    bool extend(const World& world, const options_for<World>& options, work_budget& budget) {
        if (!is_used()) return true;
        if (!passages_.grow_within(budget.left, world.node_count())) return false;
        for (; filled_ < passages_.size() && budget.spend(work_each()); ++filled_)
            passages_[filled_] = measure(world, options, detail::node_at(world, filled_));
        return filled_ == passages_.size();
    }

    void refresh(const World& world, const options_for<World>& options, node edited, work_budget& budget) {
        if (!is_used()) return;
        each_closed_by(world, edited, [&](node closed) {
            each_covered(world, closed, size_, -1, [&](node at) {
                budget.spend(work_each());
                if (world.contains(at)) passages_[place(world, at)] = measure(world, options, at);
                return true;
            });
        });
    }

    LODESTAR_INLINE passage at(const World& world, node position) const {
        return world.contains(position) ? passage::unpacked(passages_[place(world, position)]) : passage{};
    }

    std::size_t memory_bytes() const { return bytes_of(passages_); }

private:
    static std::size_t place(const World& world, node at) {
        return static_cast<std::size_t>(detail::index_of(world, at));
    }
    std::size_t work_each() const { return static_cast<std::size_t>(size_) * static_cast<std::size_t>(size_) / 8 + 1; }

    std::int32_t measure(const World& world, const options_for<World>& options, node at) const {
        if (parts_.empty()) return static_cast<std::int32_t>(unit_view<World>{world, options}.passage_at(at).packed());
        ticks costliest = 0;
        for (const node offset : parts_) {
            const ticks each = world.entry(detail::shifted(world, at, offset));
            if (each <= 0) return static_cast<std::int32_t>(each);
            costliest = larger(costliest, each);
        }
        return static_cast<std::int32_t>(costliest);
    }

    buffer<std::int32_t> passages_;
    vector<node> parts_;  // of a body that is all there is to the unit's rules, which is quicker to measure
    node_id filled_ = 0;
    int size_ = 1;
};

/// A `unit_view` that reads the table where there is one.
template <class World>
struct tabled_view {
    using node_type = node_t<World>;
    using cost_type = ticks;

    const World& world;
    const options_for<World>& options;
    const passage_table<World>& table;

    bool contains(node_type at) const { return world.contains(at); }
    bool is_open(node_type at) const { return passage_at(at).cost != 0; }

    template <class Visit>
    void neighbors(const node_type& at, Visit visit) const {
        edges<false>(at, visit);
    }

    template <class Visit>
    void predecessors(const node_type& at, Visit visit) const {
        edges<true>(at, visit);
    }

private:
    LODESTAR_INLINE passage passage_at(node_type at) const {
        return table.is_used() ? table.at(world, at) : unit_view<World>{world, options}.passage_at(at);
    }

    template <bool Backward, class Visit>
    void edges(const node_type& at, Visit visit) const {
        body_steps<Backward>(
            world, at, options.unit_size, [&](node_type to) LODESTAR_INLINE { return passage_at(to); },
            adding_extra<Backward, World>(options, at, visit));
    }
};

/// Whether a world offers a table of a large unit's steps, over which a search can prune as it does over the world.
template <class World>
concept has_body_table = traits_of<World>
.prunes_predecessors&& requires { typename World::body_table; };

template <class World>
struct body_table_of : std::type_identity<std::false_type> {};

template <has_body_table World>
struct body_table_of<World> : std::type_identity<typename World::body_table> {};

/// Uses the best table that a world and a unit allow, if any.
template <class World>
class unit_tables {
    static constexpr bool has_passages = tile_graph<World> && indexed_graph<World> && !traits_of<World>.has_long_edges;
    using options_type = options_for<World>;

public:
    /// Whether searches read only a table, which edits do not change until `refresh`.
    bool is_snapshot() const {
        if constexpr (has_body_table<World>) return steps_.is_used();
        return false;
    }

    /// Whether it can go on following this world, whose edits it has been told of.
    bool suits([[maybe_unused]] const World& world) const {
        if constexpr (has_body_table<World>) return steps_.suits(world);
        return true;
    }

    void clear() {
        if constexpr (has_body_table<World>) steps_.clear();
        if constexpr (has_passages) passages_.clear();
    }

    /// Returns true if it keeps a table, which must then still be told of the edits so far.
    bool begin([[maybe_unused]] const World& world, [[maybe_unused]] const options_type& options) {
        bool is_kept = false;
        if constexpr (has_body_table<World>)
            is_kept = steps_.begin(world, has_own_terrain(options) ? 1 : options.unit_size);
        // This table is filled at every build, which a bounded field would not repay.
        if constexpr (has_passages)
            passages_.begin(world, options, is_snapshot() || options.max_cost ? 1 : options.unit_size);
        return is_kept;
    }

    /// Returns whether the tables are complete.
    bool extend([[maybe_unused]] const World& world, [[maybe_unused]] const options_type& options,
                [[maybe_unused]] work_budget& budget) {
        if constexpr (has_body_table<World>) {
            if (steps_.is_used()) return steps_.extend(world, budget);
        }
        if constexpr (has_passages) return passages_.extend(world, options, budget);
        return true;
    }

    void refresh([[maybe_unused]] const World& world, [[maybe_unused]] const options_type& options,
                 [[maybe_unused]] const node_t<World>& edited, [[maybe_unused]] work_budget& budget) {
        if constexpr (has_body_table<World>) steps_.refresh(world, edited, budget);
        if constexpr (has_passages) passages_.refresh(world, options, edited, budget);
    }

    /// Calls `action` with the graph as the unit sees it.
    template <class Action>
    auto with_view(const World& world, const options_type& options, Action action) const {
        if constexpr (has_body_table<World>) {
            if (steps_.is_used()) return action(steps_);
        }
        if constexpr (has_passages) {
            return has_rules(options) ? action(tabled_view<World>{world, options, passages_}) : action(world);
        } else {
            return with_rules(world, options, action);
        }
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = 0;
        if constexpr (has_body_table<World>) bytes += steps_.memory_bytes();
        if constexpr (has_passages) bytes += passages_.memory_bytes();
        return bytes;
    }

private:
    typename body_table_of<World>::type steps_;
    std::conditional_t<has_passages, passage_table<World>, std::false_type> passages_;
};

}  // namespace lodestar::detail
