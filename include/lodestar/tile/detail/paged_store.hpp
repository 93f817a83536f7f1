// The node store of endless worlds and of linked ones that are slow to read: pages of cells, made on demand.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/detail/node_records.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Neighbors mostly share a page, so few look-ups hash. It also remembers what each cell costs for the length of
/// one search, so that the user's callable is asked once a cell and not once a neighbor.
template <class Graph>
class paged_store {
    using node = node_t<Graph>;
    static constexpr int side_bits = node::dimensions == 2 ? 4 : 2;
    static constexpr int page_bits = side_bits * node::dimensions;
    static constexpr int side_mask = (1 << side_bits) - 1;

public:
    static constexpr ticks cost_limit = stamped_records<ticks>::cost_limit;

    void prepare(const Graph& /*world*/) {}
    void flatten(const Graph& /*world*/) {}
    bool covers(const Graph& /*world*/) const { return true; }

    void begin(const Graph& /*world*/) {
        pages_.begin({});
        records_.clear();
    }

    void resume() {
        last_first_ = no_node;
        remembers_ = records_.empty();
    }

    LODESTAR_INLINE node_id id_of(const Graph& /*world*/, node at) {
        if (LODESTAR_RARELY(page_of(at) != last_page_ || last_first_ == no_node)) load_page(page_of(at));
        return last_first_ + offset_of(at);
    }

    template <class Numbering>
    node_id find(const Numbering& /*world*/, node at) const {
        const node_id page = pages_.find({}, page_of(at));
        return page == no_node ? no_node : (page << page_bits) + offset_of(at);
    }

    template <class Numbering>
    LODESTAR_INLINE node node_of(const Numbering& /*world*/, node_id id) const {
        node at = pages_.node_of({}, id >> page_bits) * (1 << side_bits);
        for (int axis = 0; axis < node::dimensions; ++axis)
            at[axis] += static_cast<int>(id >> side_bits * axis) & side_mask;
        return at;
    }

    /// `world.entry(at)`, asked only once.
    LODESTAR_INLINE ticks entry(const Graph& world, node at) {
        if (!remembers_) return world.entry(at);
        const node_id id = id_of(world, at);
        if (records_[id].entry == unknown) records_[id].entry = static_cast<std::int32_t>(world.entry(at));
        return records_[id].entry;
    }

    bool is_reached(node_id id) const { return records_[id].g != unreached<ticks>; }
    bool improves(node_id id, ticks g) const { return g < records_[id].g; }
    ticks cost(node_id id) const { return records_[id].g; }
    void forget(node_id id) { records_[id].g = unreached<ticks>; }

    template <class Numbering>
    node parent(const Numbering& world, node_id id, node /*at*/) const {
        return node_of(world, records_[id].parent);
    }

    void set(node_id id, node /*at*/, ticks g, node_id parent_id, node /*from*/) {
        records_[id].g = g;
        records_[id].parent = parent_id;
    }

    std::size_t memory_bytes() const { return bytes_of(records_) + pages_.memory_bytes(); }

private:
    static constexpr std::int32_t unknown = -1000;

    struct record {
        ticks g = unreached<ticks>;
        node_id parent = 0;
        std::int32_t entry = unknown;
    };

    LODESTAR_INLINE static node page_of(node at) {
        for (int axis = 0; axis < node::dimensions; ++axis) at[axis] >>= side_bits;
        return at;
    }

    LODESTAR_INLINE static node_id offset_of(node at) {
        int offset = 0;
        for (int axis = 0; axis < node::dimensions; ++axis) offset |= (at[axis] & side_mask) << side_bits * axis;
        return static_cast<node_id>(offset);
    }

    LODESTAR_NOINLINE void load_page(node page) {
        const node_id number = pages_.id_of({}, page);
        const std::size_t end = (std::size_t{number} + 1) << page_bits;
        LODESTAR_ASSERT(end <= no_node);
        if (end > records_.size()) records_.resize(end);
        last_page_ = page;
        last_first_ = number << page_bits;
    }

    hashed_store<nodes_of_type<node>> pages_;
    vector<record> records_;
    node last_page_;
    node_id last_first_ = no_node;
    bool remembers_ = true;
};

/// The `successors` of a paged world that does not prune: all its steps, over the costs that the store remembers.
template <class World, class Search, class Visit>
LODESTAR_INLINE inline void remembered_steps(const World& world, const Search& search, Visit visit) {
    world.template steps<false>(
        search.at, [&](node_t<World> to) LODESTAR_INLINE { return search.nodes.entry(world, to); }, visit);
}

}  // namespace lodestar::detail
