// The node store of graphs with no node count: each node met is interned to an index.
#pragma once

#include <cstddef>
#include <cstdint>

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/node_hash.hpp>
#include <lodestar/search/node_records.hpp>

namespace lodestar::detail {

template <class Graph>
class hashed_store {
    using node = node_t<Graph>;
    using cost_type = cost_t<Graph>;

public:
    static constexpr cost_type cost_limit = stamped_records<cost_type>::cost_limit;

    void prepare(const Graph& /*world*/) {}

    /// Ids go on counting from search to search, which makes every older slot of the table stale.
    void begin(const Graph& /*world*/) {
        first_ += static_cast<node_id>(used_);
        used_ = 0;
        if (first_ > max_nodes) {
            table_.assign(table_.size(), {});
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
        const std::size_t mask = table_.size() - 1;
        std::size_t place = hash & mask;
        for (; table_[place].ticket >= first_; place = (place + 1) & mask) {
            const node_id id = table_[place].ticket - first_;
            if (table_[place].hash == hash && records_[id].at == at) return id;
        }
        // Old records are assigned to, not destroyed, so nodes that own memory reuse it.
        if (used_ == records_.size()) {
            records_.push_back({at, unreached<cost_type>, 0});
        } else {
            records_[used_].at = at;
            records_[used_].g = unreached<cost_type>;
        }
        table_[place] = {hash, first_ + static_cast<node_id>(used_)};
        return static_cast<node_id>(used_++);
    }

    /// Valid until the next node is interned.
    const node& node_of(const Graph& /*world*/, node_id id) const { return records_[id].at; }

    bool is_reached(node_id id) const { return records_[id].g != unreached<cost_type>; }
    bool improves(node_id id, cost_type g) const { return g < records_[id].g; }
    cost_type cost(node_id id) const { return records_[id].g; }

    const node& parent(const Graph& /*world*/, node_id id, const node& /*at*/) const {
        return records_[records_[id].parent].at;
    }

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

    LODESTAR_NOINLINE void grow() {
        vector<slot> table(larger<std::size_t>(256, table_.size() * 2));
        const std::size_t mask = table.size() - 1;
        for (const slot& old : table_) {
            if (old.ticket < first_) continue;
            std::size_t place = old.hash & mask;
            while (table[place].ticket != 0) place = (place + 1) & mask;
            table[place] = old;
        }
        table_.swap(table);
    }

    vector<record> records_;
    vector<slot> table_;
    std::size_t used_ = 0;
    node_id first_ = 1;
};

}  // namespace lodestar::detail
