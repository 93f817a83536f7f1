// The node store of indexed graphs: a flat array, or a hash table of small pages until a flat one would pay.
#pragma once

#include <cstddef>
#include <utility>

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/detail/node_records.hpp>

namespace lodestar::detail {

template <class Graph, class Records = stamped_records<cost_t<Graph>>>
class indexed_store {
    using node = node_t<Graph>;
    using cost_type = cost_t<Graph>;
    using record = typename Records::record;

public:
    static constexpr cost_type cost_limit = Records::cost_limit;

    void resume() {}

    /// Switches to the flat array now, so that no query has to. Very large graphs still wait until a search needs it.
    void prepare(const Graph& world) {
        if (static_cast<std::size_t>(world.node_count()) <= prepare_limit) flatten(world);
    }

    /// Switches to the flat array, which `forget` needs.
    void flatten(const Graph& world) {
        begin(world);
        if (!flat_) rebuild(node_count_, true);
    }

    /// Does the same a slice at a time, and keeps the search so far. Returns whether the array is ready.
    bool flatten_within(std::size_t& budget) {
        if (!flat_ && next_array_.grow_within(budget, node_count_)) rebuild(node_count_, true);
        return flat_;
    }

    /// Readies it for a slice of a search, and returns the budget that is left for that. Until the next `begin`, a
    /// large flat array is set up only here, while the search waits. Nodes that the graph has gained are taken in.
    std::size_t make_room(const Graph& world, std::size_t budget) {
        node_count_ = larger(node_count_, static_cast<std::size_t>(world.node_count()));
        if (flat_ && records_.size() < node_count_) records_.resize(node_count_);
        is_sliced_ = budget != unlimited && node_count_ > small_array;
        // Switching early keeps the tables small, which are moved in one go.
        const bool is_due = is_overdue_ || used_ * sizeof(record) >= larger<std::size_t>(1 << 19, node_count_ / 32);
        return is_sliced_ && is_due && !flatten_within(budget) ? 0 : budget;
    }

    bool covers(const Graph& world) const { return static_cast<std::size_t>(world.node_count()) == node_count_; }

    /// Forgets the last search, in constant time.
    void begin(const Graph& world) {
        const auto count = static_cast<std::size_t>(world.node_count());
        const bool stamps_left = codec_.next_search();
        spent_ += std::exchange(used_, 0);
        if (!stamps_left || spent_ > max_nodes || records_.empty() || (flat_ && count > records_.size()))
            start_afresh(count);
        node_count_ = count;
        is_sliced_ = is_overdue_ = false;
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
    LODESTAR_INLINE node node_of(const Numbering& world, node_id id) const {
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
        if (flat_) prefetch(records_.data(), id);
    }

    LODESTAR_INLINE bool is_flat() const { return flat_; }

    LODESTAR_INLINE cost_type flat_cost(std::ptrdiff_t id) const { return codec_.cost(records_.data()[id]); }

    LODESTAR_INLINE cost_type hashed_cost(node_id id) const { return codec_.cost(records_[paged_slot(id)]); }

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
            if (LODESTAR_USUALLY(flat_)) prefetch(records_.data(), 2 * id - parent_id);
            parent_id = Records::link_of(at - from);
        }
        const std::size_t slot = LODESTAR_USUALLY(flat_) ? id : claim(id);
        records_[slot] = codec_.make(g, parent_id);
    }

    std::size_t memory_bytes() const { return bytes_of(records_) + bytes_of(pages_) + bytes_of(next_array_); }

private:
    static constexpr std::size_t prepare_limit = std::size_t{1} << 24;
    static constexpr std::size_t small_graph = 1024;
    static constexpr std::size_t small_array = 1 << 15;
    static constexpr std::size_t first_directory = 128;

    /// Steps lead to neighboring ids, which then share an entry of the directory. Other edges seldom do.
    static constexpr node_id page_size = Records::links_by_step ? 16 : 1;

    /// An entry of the directory. Tickets go on counting from search to search, which makes older entries stale.
    struct page {
        node_id number;
        node_id ticket;  // the slot of its first record, plus `spent_`
    };

    LODESTAR_INLINE std::size_t slot_of(node_id id) const { return LODESTAR_USUALLY(flat_) ? id : slot_apart(id); }
    LODESTAR_NOINLINE LODESTAR_HOT std::size_t slot_apart(node_id id) const { return paged_slot(id); }

    /// A node with no page reads the first, which is always blank.
    LODESTAR_INLINE std::size_t paged_slot(node_id id) const {
        return larger(entry_of(id / page_size).ticket, spent_) - spent_ + id % page_size;
    }

    /// A page's entry, or the stale one where it belongs.
    LODESTAR_INLINE page& entry_of(node_id number) const {
        auto place = static_cast<std::size_t>(std::uint64_t{number * 0x9E3779B9U} * pages_.size() >> 32);
        // One branch, seldom taken; whether the entry is live could not be predicted.
        while (LODESTAR_RARELY(((pages_[place].number ^ number) & (0 - node_id{pages_[place].ticket > spent_})) != 0))
            place = (place + 1) & (pages_.size() - 1);
        return pages_[place];
    }

    LODESTAR_NOINLINE LODESTAR_HOT std::size_t claim(node_id id) {
        page& entry = entry_of(id / page_size);
        if (entry.ticket > spent_) return entry.ticket - spent_ + id % page_size;
        if (used_ / page_size * 4 >= pages_.size()) {
            // Steps share pages, jumps touch few nodes, and an array of many megabytes comes fresh from the system at
            // several times the cost. A search of a robot's map spreads widely.
            const bool pays_early = (!ticks_graph<Graph> || traits_of<Graph>.is_inflated) && node_count_ <= 1 << 21;
            is_overdue_ = pages_.size() * (pays_early ? 128 : 32) >= node_count_;
            const bool flat = is_overdue_ && !is_sliced_;
            rebuild(flat ? node_count_ : pages_.size() * 4, flat);
            return flat ? id : claim(id);
        }
        if (records_.size() < used_ + 2 * page_size) records_.resize(used_ + 256);
        used_ += page_size;
        entry = {id / page_size, spent_ + used_};
        return used_ + id % page_size;
    }

    LODESTAR_COLD void start_afresh(std::size_t count) {
        // A graph that grows a node at a time must not cost a new array each time.
        const std::size_t size = flat_ && count > records_.size() ? larger(count, records_.size() * 3 / 2) : count;
        records_.clear();
        pages_.clear();
        spent_ = 0;
        flat_ = flat_ || count <= small_graph;
        if (!flat_) pages_.resize(first_directory);
        records_.resize(flat_ ? size : 32 * page_size);
    }

    /// Moves what this search has written to a flat array or a directory of this size.
    LODESTAR_NOINLINE void rebuild(std::size_t size, bool flat) {
        if (flat) next_array_.resize(size);
        for (const page each : std::exchange(pages_, buffer<page>(flat ? 0 : size))) {
            if (each.ticket <= spent_) continue;
            if (!flat) entry_of(each.number) = each;
            for (node_id id = each.number * page_size, i = 0; flat && i < page_size && id < size; ++i)
                next_array_[id++] = records_[each.ticket - spent_ + i];
        }
        if (flat) records_ = std::move(next_array_);
        flat_ = flat;
    }

    buffer<record> records_;
    buffer<page> pages_;
    buffer<record> next_array_;  // as much of the flat array as has been cleared
    Records codec_;
    std::size_t node_count_ = 0;
    node_id used_ = 0;   // the slots that this search has given to pages
    node_id spent_ = 0;  // those that earlier searches did
    bool flat_ = false;
    bool is_sliced_ = false;
    bool is_overdue_ = false;  // whether a flat array would pay by now
};

}  // namespace lodestar::detail
