// The node store of indexed graphs: a flat array, or a small hash table until a flat one would pay.
#pragma once

#include <bit>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/detail/node_records.hpp>

namespace lodestar::detail {

template <class Graph, class Records = stamped_records<cost_t<Graph>>>
class indexed_store {
    using node = node_t<Graph>;
    using cost_type = cost_t<Graph>;
    using codec = Records;
    using record = typename codec::record;

public:
    static constexpr cost_type cost_limit = codec::cost_limit;

    void resume() {}

    /// Goes flat now, so that no later query has to. Very large graphs still wait until a search needs it.
    void prepare(const Graph& world) {
        if (static_cast<std::size_t>(world.node_count()) <= prepare_limit) flatten(world);
    }

    /// Goes flat, as `forget` needs.
    void flatten(const Graph& world) {
        begin(world);
        if (!flat_) rebuild(node_count_, true);
    }

    /// Whether the graph still has as many nodes as when the search began.
    bool covers(const Graph& world) const { return static_cast<std::size_t>(world.node_count()) == node_count_; }

    /// Forgets the last search, in constant time.
    void begin(const Graph& world) {
        const auto count = static_cast<std::size_t>(world.node_count());
        const bool stamps_left = codec_.next_search();
        used_ = 0;
        if (!stamps_left || records_.empty() || (flat_ && count > records_.size())) start_afresh(count);
        node_count_ = count;
    }

    /// `no_node` if the node is not in the graph.
    LODESTAR_INLINE node_id id_of(const Graph& world, const node& at) const {
        return ticks_graph<Graph> ? static_cast<node_id>(detail::index_of(world, at)) : find(world, at);
    }

    /// The same by any copy of the graph's numbering.
    template <class Numbering>
    LODESTAR_INLINE node_id find(const Numbering& world, const node& at) const {
        const std::uint64_t index = detail::index_of(world, at);
        return index < node_count_ ? static_cast<node_id>(index) : no_node;
    }

    template <class Numbering>
    node node_of(const Numbering& world, node_id id) const {
        return detail::node_at(world, id);
    }

    void forget(node_id id) {
        LODESTAR_ASSERT(flat_);
        records_[id] = record{};
    }

    LODESTAR_INLINE bool is_reached(node_id id) const { return codec_.is_live(records_[slot_of(id)]); }
    LODESTAR_INLINE bool improves(node_id id, cost_type g) const { return codec_.improves(records_[slot_of(id)], g); }

    /// The cost of a reached node. Where records link by step, it is past `cost_limit` for any other.
    LODESTAR_INLINE cost_type cost(node_id id) const { return codec_.cost(records_[slot_of(id)]); }

    /// Starts to load a node's record, which will be read soon.
    LODESTAR_INLINE void expect(node_id id) const {
        if (flat_) prefetch(records_, id);
    }

    /// Whether `flat_cost` may be used.
    bool is_flat() const { return flat_; }

    /// `cost` without the test for a hash table.
    LODESTAR_INLINE cost_type flat_cost(std::ptrdiff_t id) const { return codec_.cost(records_.data()[id]); }

    /// `cost` in a hash table, for a loop over several nodes.
    LODESTAR_INLINE cost_type hashed_cost(node_id id) const { return codec_.cost(records_[probe(id)]); }

    /// The parent of a reached node; itself for a start.
    template <class Numbering>
    LODESTAR_INLINE node parent(const Numbering& world, node_id id, const node& at) const {
        const node_id link = codec_.link(records_[slot_of(id)]);
        if constexpr (Records::links_by_step) {
            return at - Records::step_of(link);
        } else {
            return node_of(world, link);
        }
    }

    LODESTAR_INLINE void set(node_id id, const node& at, cost_type g, node_id parent_id, const node& from) {
        if constexpr (Records::links_by_step) {
            // The search is likely to go on the same way. In a hash table that would be a wild address, and slow.
            if (LODESTAR_USUALLY(flat_)) prefetch(records_, 2 * id - parent_id);
            parent_id = Records::link_of(at - from);
        }
        const std::size_t slot = LODESTAR_USUALLY(flat_) ? id : claim(id);
        records_[slot] = codec_.make(g, parent_id);
    }

    std::size_t memory_bytes() const { return bytes_of(records_) + bytes_of(keys_); }

private:
    static constexpr std::size_t first_table = 256;
    static constexpr std::size_t prepare_limit = std::size_t{1} << 24;

    LODESTAR_INLINE std::size_t slot_of(node_id id) const {
        if (LODESTAR_USUALLY(flat_)) {
            return id;
        }
        return probe_apart(id);
    }

    LODESTAR_NOINLINE std::size_t probe_apart(node_id id) const { return probe(id); }

    /// A stale record is a free slot.
    LODESTAR_INLINE std::size_t probe(node_id id) const {
        const std::size_t mask = keys_.size() - 1;
        auto slot = static_cast<std::size_t>(id * std::uint64_t{0x9E3779B97F4A7C15} >> 32) & mask;
        // One branch, seldom taken; whether the slot is live could not be predicted.
        while (!LODESTAR_USUALLY(((keys_[slot] ^ id) & (0 - node_id{codec_.is_live(records_[slot])})) == 0))
            slot = (slot + 1) & mask;
        return slot;
    }

    LODESTAR_NOINLINE std::size_t claim(node_id id) {
        if (used_ * 4 >= keys_.size()) {
            // Jumps touch few nodes, and an array of many megabytes comes fresh from the system at several times the
            // cost.
            const bool pays_early = (Records::links_by_step || !ticks_graph<Graph>)&&node_count_ <= 1 << 21;
            const bool flat = keys_.size() * (pays_early ? 128 : 16) >= node_count_;
            rebuild(flat ? node_count_ : keys_.size() * 4, flat);
            if (flat) return id;
        }
        const std::size_t slot = probe(id);
        used_ += !codec_.is_live(records_[slot]);
        keys_[slot] = id;
        return slot;
    }

    LODESTAR_COLD void start_afresh(std::size_t count) {
        // A graph that grows a node at a time must not cost a new array each time.
        const std::size_t size = flat_ && count > records_.size() ? larger(count, records_.size() * 3 / 2) : count;
        const bool flat = flat_ || count <= 4 * first_table;
        records_.clear();
        rebuild(flat ? size : first_table, flat);
    }

    LODESTAR_NOINLINE void rebuild(std::size_t size, bool flat) {
        vector<record> records(size);
        vector<node_id> keys(flat ? 0 : size);
        records_.swap(records);
        keys_.swap(keys);
        const bool was_flat = std::exchange(flat_, flat);
        for (std::size_t old = 0; !was_flat && old < records.size(); ++old) {
            if (!codec_.is_live(records[old])) continue;
            const std::size_t slot = slot_of(keys[old]);
            records_[slot] = records[old];
            if (!flat) keys_[slot] = keys[old];
        }
    }

    vector<record> records_;
    vector<node_id> keys_;
    codec codec_;
    std::size_t node_count_ = 0;
    std::size_t used_ = 0;
    bool flat_ = false;
};

}  // namespace lodestar::detail
