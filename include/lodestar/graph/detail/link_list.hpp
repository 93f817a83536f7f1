// The links of a world in one short list, for the searches that look at all of them.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// A set of rows or of columns. Those a multiple of 2,048 apart count as one.
class line_set {
public:
    void add(int line) { words_[word_of(line)] |= std::uint64_t{1} << (line & 63); }
    bool contains(int line) const { return (words_[word_of(line)] >> (line & 63) & 1) != 0; }

    /// The steps from `line` to the next of the set, in the direction of `sign`; 65 if that is any further.
    int steps_from(int line, int sign) const {
        const int low = sign > 0 ? line + 1 : line - 64;
        const std::uint64_t window = words_[word_of(low)] >> (low & 63) | words_[word_of(low + 64)]
                                                                              << 1 << (63 - (low & 63));
        return 1 + (sign > 0 ? std::countr_zero(window) : std::countl_zero(window));
    }

private:
    static constexpr std::size_t words = 32;
    static std::size_t word_of(int line) { return static_cast<std::size_t>(line >> 6) % words; }

    std::array<std::uint64_t, words> words_{};
};

template <class Graph>
class link_list {
    using node = node_t<Graph>;

public:
    struct link {
        node from;
        node to;
        cost_t<Graph> price;
    };

    /// Whether the list is whole. Past this many links, looking at each costs more than it saves.
    bool are_few() const { return count_ <= max_listed; }

    std::size_t count() const { return count_; }
    auto begin() const { return listed_.begin(); }
    auto end() const { return listed_.end(); }

    /// On square cells, the columns and the rows in which a link starts.
    const line_set& columns() const { return columns_; }
    const line_set& rows() const { return rows_; }

    /// After this, it can hold `more` links than it has without allocating.
    void make_room(std::size_t more) {
        const std::size_t needed = smaller(count_ + more, max_listed);
        if (listed_.capacity() < needed) listed_.reserve(smaller(2 * needed, max_listed));
    }

    void clear() {
        listed_.clear();
        count_ = 0;
        columns_ = rows_ = {};
    }

    void add(const link& added) {
        if (count_ < max_listed) listed_.push_back(added);
        count_ = count_ + 1;
        if constexpr (std::is_same_v<node, cell>) columns_.add(added.from.x), rows_.add(added.from.y);
    }

private:
    static constexpr std::size_t max_listed = 256;

    vector<link> listed_;
    reset_on_move<std::size_t> count_;
    line_set columns_;
    line_set rows_;
};

}  // namespace lodestar::detail
