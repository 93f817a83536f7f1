// How a path keeps its nodes: as a list, or for cells as straight runs between turns.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>  // declares the iterator tags; <iterator> would bring in the streams

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/lists.hpp>

namespace lodestar::detail {

/// A sequence of nodes. A search fills it from the goal backwards, then reverses it.
template <class Node>
class route {
public:
    auto begin() const { return nodes_.begin(); }
    auto end() const { return nodes_.end(); }
    std::size_t size() const { return nodes_.size(); }
    const Node& operator[](std::size_t index) const { return nodes_[index]; }
    const Node& front() const { return nodes_.front(); }
    const Node& back() const { return nodes_.back(); }
    friend bool operator==(const route&, const route&) = default;

    void clear() { nodes_.clear(); }
    void reserve(std::size_t count) { nodes_.reserve(count); }
    void add(const Node& node) { nodes_.push_back(node); }
    void reverse() { reverse_items(nodes_); }

    /// Keeps the first node, and after each kept position `i` the one at `next(i)`, which is further on.
    template <class Next>
    void keep(Next next) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < nodes_.size();) nodes_[kept++] = nodes_[std::exchange(i, next(i))];
        nodes_.resize(kept);
    }

private:
    vector<Node> nodes_;
};

/// Cells are kept as turns, so a path costs its turns to build however long it is.
template <lattice_node Node>
class route<Node> {
public:
    class iterator {
    public:
        /// What `->` returns. It holds a copy, because `std::reverse_iterator` takes it from a temporary iterator.
        struct pointer {
            Node node;
            const Node* operator->() const { return &node; }
        };

        using iterator_concept = std::bidirectional_iterator_tag;
        using iterator_category = std::bidirectional_iterator_tag;
        using value_type = Node;
        using difference_type = std::ptrdiff_t;
        using reference = Node;

        iterator() = default;
        iterator(const route& owner, std::size_t position) : owner_(&owner), position_(position) {
            if (position < owner.size()) seek();
        }

        Node operator*() const { return node_; }
        pointer operator->() const { return {node_}; }
        friend bool operator==(const iterator& a, const iterator& b) { return a.position_ == b.position_; }

        iterator& operator++() {
            if (++position_ < run_end_) {
                node_ = node_ + step_;
            } else if (run_ + 1 < owner_->turns_.size()) {
                enter(run_ + 1);
            }
            return *this;
        }
        iterator& operator--() {
            --position_;
            seek();
            return *this;
        }
        iterator operator++(int) { return std::exchange(*this, ++iterator{*this}); }
        iterator operator--(int) { return std::exchange(*this, --iterator{*this}); }

    private:
        void enter(std::size_t run) {
            const std::size_t next = smaller(run + 1, owner_->turns_.size() - 1);
            run_ = run;
            run_end_ = owner_->positions_[next];
            node_ = owner_->turns_[run];
            step_ = step_towards(node_, owner_->turns_[next]);
        }

        void seek() {
            const std::size_t low =
                bisect(owner_->positions_, [&](std::uint32_t turn) { return turn > position_; }) - 1;
            enter(low);
            node_ = node_ + step_ * static_cast<int>(position_ - owner_->positions_[low]);
        }

        const route* owner_ = nullptr;
        std::size_t position_ = 0;
        std::size_t run_ = 0;
        std::size_t run_end_ = 0;
        Node node_;
        Node step_;
    };

    iterator begin() const { return {*this, 0}; }
    iterator end() const { return {*this, size()}; }
    std::size_t size() const { return positions_.empty() ? 0 : std::size_t{positions_.back()} + 1; }
    Node operator[](std::size_t index) const { return *iterator{*this, index}; }
    Node front() const { return turns_.front(); }
    Node back() const { return turns_.back(); }
    const vector<Node>& turns() const { return turns_; }
    std::uint32_t position_of_turn(std::size_t turn) const { return positions_[turn]; }
    vector<Node> release_turns() && { return std::move(turns_); }
    friend bool operator==(const route& a, const route& b) {
        bool same = a.turns_ == b.turns_;
        for (std::size_t i = 0; same && i < a.positions_.size(); ++i) same = a.positions_[i] == b.positions_[i];
        return same;
    }

    void clear() {
        turns_.clear();
        positions_.clear();
        heading_ = {};
    }

    /// Adds one node. It need not be adjacent to the last: a teleporter is a run of one step.
    void add(Node node) {
        if (!turns_.empty() && longest_gap(back(), node) == 1) return extend(node, 1);
        append(node, static_cast<std::uint32_t>(size()));
        heading_ = {};
    }

    /// Adds the `steps` cells of the straight or diagonal line that ends at `node`.
    void extend(Node node, std::uint32_t steps) {
        if (steps == 0) return;
        const Node heading = step_towards(back(), node);
        if (heading == heading_) {
            turns_.back() = node;
            positions_.back() += steps;
        } else {
            append(node, positions_.back() + steps);
            heading_ = heading;
        }
    }

    void reverse() {
        const auto last = static_cast<std::uint32_t>(size() - 1);
        reverse_items(turns_);
        reverse_items(positions_);
        for (std::uint32_t& position : positions_) position = last - position;
        heading_ = {};
    }

private:
    LODESTAR_NOINLINE void append(Node node, std::uint32_t position) {
        if (turns_.capacity() == 0) turns_.reserve(16);
        turns_.push_back(node);
        positions_.push_back(position);
    }

    vector<Node> turns_;
    buffer<std::uint32_t> positions_;  // of each turn among all the cells
    Node heading_;                     // of the last run; zero where it cannot be extended
};

}  // namespace lodestar::detail
