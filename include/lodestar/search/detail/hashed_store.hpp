// The node store of graphs with no node count: each node met is interned to an index.
#pragma once

#include <cstddef>
#include <cstdint>

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/detail/node_hash.hpp>
#include <lodestar/search/detail/node_records.hpp>

namespace lodestar::detail {

/// Stands for a graph, where a store or a search needs only the types of its nodes and costs.
template <class Node, class Cost = int>
struct nodes_of_type {
    using node_type = Node;
    using cost_type = Cost;
};

template <class Graph>
class hashed_store {
    using node = node_t<Graph>;
    using cost_type = cost_t<Graph>;

public:
    static constexpr cost_type cost_limit = stamped_records<cost_type>::cost_limit;

    void resume() {}
    void prepare(const Graph& /*world*/) {}
    void flatten(const Graph& /*world*/) {}
    bool covers(const Graph& /*world*/) const { return true; }

    /// Ids go on counting from search to search, which makes every older slot of the table stale.
    void begin(const Graph& /*world*/) {
        first_ += static_cast<node_id>(used_);
        used_ = 0;
        if (first_ > max_nodes) {
            for (slot& each : table_) each = {};
            first_ = 1;
        }
    }

    /// Interns the node if it is new. `no_node` if there is no id left for it.
    LODESTAR_INLINE node_id id_of(const Graph& world, const node& at) {
        if (used_ * 3 >= table_.size()) {
            if (used_ >= max_nodes) return no_node;
            grow();
        }
        const std::uint32_t hash = hash_node(world, at);
        const std::size_t place = probe(hash, at);
        if (table_[place].ticket >= first_) return table_[place].ticket - first_;
        // Old records are assigned to, not destroyed, so nodes that own memory reuse it.
        if (used_ == records_.size()) {
            records_.push_back({at, unreached<cost_type>, 0});
        } else {
            records_[used_].at = at;
            records_[used_].g = unreached<cost_type>;
        }
        table_[place] = {hash, first_ + static_cast<node_id>(used_)};
        used_ = used_ + 1;
        return static_cast<node_id>(used_ - 1);
    }

    node_id find(const Graph& world, const node& at) const {
        if (table_.empty()) return no_node;
        const node_id ticket = table_[probe(hash_node(world, at), at)].ticket;
        return ticket >= first_ ? ticket - first_ : no_node;
    }

    void forget(node_id id) { records_[id].g = unreached<cost_type>; }

    /// Valid until the next node is interned.
    const node& node_of(const Graph& /*world*/, node_id id) const { return records_[id].at; }

    bool is_reached(node_id id) const { return records_[id].g != unreached<cost_type>; }
    bool improves(node_id id, cost_type g) const { return g < records_[id].g; }
    cost_type cost(node_id id) const { return records_[id].g; }

    const node& parent(const Graph& /*world*/, node_id id, const node& /*at*/) const {
        return records_[records_[id].parent].at;
    }

    node_id parent_id(node_id id) const { return records_[id].parent; }

    void set(node_id id, const node& /*at*/, cost_type g, node_id parent_id, const node& /*from*/) {
        records_[id].g = g;
        records_[id].parent = parent_id;
    }

    std::size_t memory_bytes() const { return bytes_of(records_) + bytes_of(table_); }

private:
    struct record {
        node at;
        cost_type g;
        node_id parent;
    };

    struct slot {
        std::uint32_t hash = 0;
        node_id ticket = 0;  // the id plus `first_`
    };

    /// The node's slot, or the free one where it belongs.
    LODESTAR_INLINE std::size_t probe(std::uint32_t hash, const node& at) const {
        const std::size_t mask = table_.size() - 1;
        std::size_t place = hash & mask;
        for (; table_[place].ticket >= first_; place = (place + 1) & mask) {
            if (table_[place].hash == hash && records_[table_[place].ticket - first_].at == at) break;
        }
        return place;
    }

    LODESTAR_NOINLINE void grow() {
        buffer<slot> table(larger<std::size_t>(256, table_.size() * 2));
        const std::size_t mask = table.size() - 1;
        for (const slot& old : table_) {
            if (old.ticket < first_) continue;
            std::size_t place = old.hash & mask;
            while (table[place].ticket != 0) place = (place + 1) & mask;
            table[place] = old;
        }
        table_ = std::move(table);
    }

    vector<record> records_;
    buffer<slot> table_;
    reset_on_move<std::size_t> used_;
    node_id first_ = 1;
};

}  // namespace lodestar::detail
