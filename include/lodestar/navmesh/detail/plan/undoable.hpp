// A list whose latest changes can be taken back, so that an edit which runs out of memory changes nothing.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

template <class T>
class undoable {
public:
    node_id size() const { return static_cast<node_id>(items_.size()); }
    bool empty() const { return items_.empty(); }
    const T& operator[](node_id index) const { return items_[index]; }
    const T* data() const { return items_.data(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

    /// Returns an item to be changed. The reference lasts until the list grows.
    LODESTAR_INLINE T& edit(node_id index) {
        if (index < kept_) remember(index);
        return items_[index];
    }

    /// Does the same for an item that has been edited since the last `commit`, and so need not be remembered.
    T& edit_again(node_id index) { return items_[index]; }

    node_id add(const T& item) {
        items_.push_back(item);
        return size() - 1;
    }

    void reserve(std::size_t count) { items_.reserve(count); }
    void grow_to(node_id count, const T& item = {}) { items_.resize(larger(count, size()), item); }

    /// Makes the changes so far final.
    void commit() {
        kept_ = size();
        log_.clear();
    }

    /// Goes back to the last `commit`.
    void undo() {
        for (; !log_.empty(); log_.pop_back()) items_[log_.back().index] = log_.back().item;
        items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(kept_), items_.end());
    }

    std::size_t memory_bytes() const { return bytes_of(items_) + bytes_of(log_); }

private:
    struct change {
        T item;
        node_id index;
    };

    LODESTAR_NOINLINE void remember(node_id index) {
        if (log_.empty() || log_.back().index != index) log_.push_back({items_[index], index});
    }

    vector<T> items_;
    vector<change> log_;
    node_id kept_ = 0;
};

}  // namespace lodestar::detail::exact
