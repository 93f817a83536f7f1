// A set of faces or vertices that is emptied in constant time, and takes memory only for what is in it.
#pragma once

#include <lodestar/core/detail/buffer.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

/// It also lists its ids in the order that they came, so it serves as the queue of a flood.
class id_set {
public:
    node_id size() const { return static_cast<node_id>(ids_.size()); }
    bool empty() const { return ids_.empty(); }
    node_id operator[](std::size_t place) const { return ids_[place]; }
    const node_id* begin() const { return ids_.begin(); }
    const node_id* end() const { return ids_.end(); }

    void clear() {
        first_ += size();
        ids_.clear();
        if (first_ <= max_nodes) return;
        for (entry& each : table_) each = {};
        first_ = 1;
    }

    /// Returns an id's place in the list, or `no_node`.
    LODESTAR_INLINE node_id find(node_id id) const {
        if (ids_.empty()) return no_node;
        const node_id ticket = entry_of(id).ticket;
        return ticket >= first_ ? ticket - first_ : no_node;
    }
    bool has(node_id id) const { return find(id) != no_node; }

    /// Returns an id's place in the list, which is the last if it is new.
    LODESTAR_INLINE node_id place_of(node_id id) {
        if (LODESTAR_RARELY(3 * ids_.size() >= table_.size())) grow();
        entry& own = entry_of(id);
        if (own.ticket < first_) {
            ids_.push_back(id);
            own = {id, first_ + size() - 1};
        }
        return own.ticket - first_;
    }

    /// Returns whether the id is new.
    LODESTAR_INLINE bool add(node_id id) {
        const node_id before = size();
        return place_of(id) == before;
    }

    std::size_t memory_bytes() const { return bytes_of(ids_) + bytes_of(table_); }

private:
    /// Tickets go on counting after `clear`, which makes every older entry stale.
    struct entry {
        node_id id;
        node_id ticket;
    };

    LODESTAR_INLINE entry& entry_of(node_id id) const {
        auto place = static_cast<std::size_t>(std::uint64_t{id * 0x9E3779B9U} * table_.size() >> 32);
        while (LODESTAR_RARELY(((table_[place].id ^ id) & (0 - node_id{table_[place].ticket >= first_})) != 0))
            place = (place + 1) & (table_.size() - 1);
        return table_[place];
    }

    LODESTAR_NOINLINE void grow() {
        table_ = buffer<entry>(larger<std::size_t>(128, 4 * table_.size()));
        for (node_id place = 0; place < size(); ++place) entry_of(ids_[place]) = {ids_[place], first_ + place};
    }

    buffer<node_id> ids_;
    buffer<entry> table_;
    node_id first_ = 1;
};

}  // namespace lodestar::detail::exact
