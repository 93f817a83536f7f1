// The one-way edges out of each region, kept as regions merge and split.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/search/detail/hashed_store.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

/// Numbers whatever keys it is given, in the order of their coming.
template <class Key>
using key_numbers = hashed_store<nodes_of_type<Key>>;

/// Each region's edges are a ring with a head of its own, so that two regions merge in constant time. Edges are also
/// listed by the node that they leave, so that an edit can take them out. Nodes are given by their indices.
template <class Graph>
class crossings {
    using index_type = deferred<node_id, Graph>;

public:
    bool empty() const { return edges_.empty(); }

    void clear() {
        edges_.clear();
        by_region_.clear();
        by_source_.clear();
        sources_.begin({});
        free_ = no_node;
    }

    /// Notes that there is one more set of nodes, which has no edges yet.
    void add_region() { by_region_.push_back(no_node); }

    void add(node_id region, node_id from, node_id to) {
        if (by_region_[region] == no_node) by_region_[region] = make(no_node, no_node);
        const node_id source = sources_.id_of({}, from);
        if (source == by_source_.size()) by_source_.push_back(no_node);
        by_source_[source] = make(to, by_source_[source]);
        splice(by_region_[region], by_source_[source]);
    }

    void remove_from(node_id from) {
        const node_id source = sources_.find({}, from);
        if (source == no_node) return;
        for (node_id& first = by_source_[source]; first != no_node;)
            release(std::exchange(first, edges_[first].sibling));
    }

    /// Gives the edges of the region `merged` to the region `kept`.
    void merge(node_id kept, node_id merged) {
        const node_id head = std::exchange(by_region_[merged], no_node);
        if (head == no_node) return;
        if (by_region_[kept] == no_node) {
            by_region_[kept] = head;
        } else {
            splice(by_region_[kept], head);
            release(head);
        }
    }

    /// Returns whether edges lead from one region to another. `region_of(index)` is `no_node` for a wall.
    template <class RegionOf>
    bool lead(node_id first, node_id last, RegionOf region_of) const {
        if (by_region_[first] == no_node) return false;
        key_numbers<index_type> seen;
        for (node_id next = 0, newest = seen.id_of({}, first); next <= newest; ++next) {
            const node_id head = by_region_[seen.node_of({}, next)];
            if (head == no_node) continue;
            for (node_id i = edges_[head].next; i != head; i = edges_[i].next) {
                const node_id region = region_of(edges_[i].to);
                if (region == last) return true;
                if (region != no_node) newest = larger(newest, seen.id_of({}, region));
            }
        }
        return false;
    }

    std::size_t memory_bytes() const {
        return edges_.memory_bytes() + by_region_.memory_bytes() + by_source_.memory_bytes() + sources_.memory_bytes();
    }

private:
    struct edge {
        node_id to;
        node_id sibling;  // the next edge out of the same node, or the next free one
        node_id previous;
        node_id next;
    };

    /// The new edge is a ring by itself.
    node_id make(node_id to, node_id sibling) {
        if (free_ == no_node) {
            free_ = static_cast<node_id>(edges_.size());
            edges_.push_back({no_node, no_node, no_node, no_node});
        }
        const node_id made = std::exchange(free_, edges_[free_].sibling);
        edges_[made] = {to, sibling, made, made};
        return made;
    }

    /// Joins two rings, or parts one between `a` and `b`.
    void splice(node_id a, node_id b) {
        std::swap(edges_[edges_[a].next].previous, edges_[edges_[b].next].previous);
        std::swap(edges_[a].next, edges_[b].next);
    }

    void release(node_id index) {
        splice(edges_[index].previous, index);
        edges_[index].sibling = std::exchange(free_, index);
    }

    block_list<edge> edges_;
    block_list<index_type> by_region_;
    block_list<index_type> by_source_;
    key_numbers<index_type> sources_;
    node_id free_ = no_node;
};

}  // namespace lodestar::detail
