// The nodes that a flow field grows from, and what each of them starts at.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/field/detail/fixed_factor.hpp>
#include <lodestar/search/detail/node_store.hpp>
#include <lodestar/tile/tiles.hpp>

#include <cstddef>
#include <optional>

namespace lodestar::detail {

template <class Graph>
struct seed {
    node_t<Graph> at;
    cost_t<Graph> cost;
};

/// A list of seeds, and a table that finds them by node. A seed of a field for fleeing holds its distance from the
/// threats, and its starting cost is worked out from that.
template <class World>
class seeds {
    using node = node_t<World>;
    using cost = cost_t<World>;
    using store = typename store_for<World>::type;

public:
    static constexpr cost cost_limit = store::cost_limit;

    std::size_t size() const { return list_.size(); }
    const seed<World>& operator[](std::size_t index) const { return list_[index]; }
    bool flee() const { return factor_.has_value(); }

    void reset(std::optional<deferred<fixed_factor, World>> flee_factor = {}) {
        list_.clear();
        factor_ = flee_factor;
        furthest_ = {};
        begin_table();
    }

    void add(const seed<World>& each) {
        list_.push_back(each);
        furthest_ = larger(furthest_, each.cost);
    }

    void begin_table() {
        is_begun_ = false;
        entered_ = 0;
    }

    /// Enters the seeds that the table lacks, and returns whether that is done. Where all start at 0, it stays unused.
    bool fill_table(const World& world, work_budget& budget) {
        if (!flee() && furthest_ == cost{}) return true;
        if (!is_begun_) {
            if (!table_.covers(world)) table_ = {};
            table_.begin(world);
            table_.resume();
            is_begun_ = true;
        }
        if constexpr (requires { table_.make_room(world, budget.left); })
            budget.left = table_.make_room(world, budget.left);
        while (entered_ < size() && budget.spend()) enter_next(world);
        return entered_ == size();
    }

    void enter_next(const World& world) {
        const seed<World>& each = list_[entered_++];
        if (!detail::contains(world, each.at)) return;
        const node_id id = table_.id_of(world, each.at);
        if (table_.improves(id, each.cost)) table_.set(id, each.at, each.cost, id, each.at);
    }

    bool contains(const World& world, const node& at) const { return id_of(world, at) != no_node; }

    cost starting_cost(const seed<World>& each) const {
        return factor_ ? factor_->times(static_cast<cost>(furthest_ - each.cost), cost_limit) : each.cost;
    }

    cost highest_cost() const { return factor_ ? factor_->times(furthest_, cost_limit) : furthest_; }

    /// Returns `unreached` for a node that is not in the table.
    cost starting_cost(const World& world, const node& at) const {
        const node_id id = id_of(world, at);
        return id == no_node ? unreached<cost> : starting_cost({at, table_.cost(id)});
    }

    std::size_t memory_bytes() const { return list_.memory_bytes() + table_.memory_bytes(); }

private:
    node_id id_of(const World& world, const node& at) const {
        const node_id id = is_begun_ ? table_.find(world, at) : no_node;
        return id != no_node && table_.is_reached(id) ? id : no_node;
    }

    block_list<seed<World>> list_;
    store table_;
    std::optional<deferred<fixed_factor, World>> factor_;
    cost furthest_{};
    std::size_t entered_ = 0;
    bool is_begun_ = false;
};

}  // namespace lodestar::detail
