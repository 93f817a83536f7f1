// The kind of each cell of a map, how many cells there are of each kind, and where.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/search/prices.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace lodestar::detail {

/// It is empty until a cell is given a kind. A set of kinds is a word with a bit for each.
class kind_layer {
public:
    kind_layer() = default;
    kind_layer(std::size_t cells, std::size_t open)
        : kinds_(cells), present_(2 * ((cells + span - 1) / span), 1), counts_(std::size_t{2} * terrain_kind::count) {
        counts_[place_of(0, true)] = static_cast<std::uint32_t>(open);
        counts_[place_of(0, false)] = static_cast<std::uint32_t>(cells - open);
    }

    bool empty() const { return kinds_.empty(); }
    std::uint8_t operator[](node_id index) const { return empty() ? 0 : kinds_[index]; }
    std::size_t count(unsigned kind, bool open) const { return counts_[place_of(kind, open)]; }
    std::size_t memory_bytes() const { return bytes_of(kinds_) + bytes_of(present_) + bytes_of(counts_); }

    void set(node_id index, std::uint8_t kind, bool open) {
        const std::uint8_t old = kinds_[index];
        kinds_[index] = kind;
        --counts_[place_of(old, open)];
        ++counts_[place_of(kind, open)];
        const std::size_t first = index / span * span;
        const bool old_remains = std::memchr(&kinds_[first], old, smaller(span, kinds_.size() - first)) != nullptr;
        std::size_t at = leaves() + index / span;
        std::uint64_t now = (present_[at] & ~(std::uint64_t{!old_remains} << old)) | std::uint64_t{1} << kind;
        for (; at > 0 && present_[at] != now; now |= present_[at ^ 1], at /= 2) present_[at] = now;
    }

    /// Counts a wall that has been raised or cleared.
    void note_toggled(node_id index, bool open) {
        if (empty()) return;
        --counts_[place_of(kinds_[index], !open)];
        ++counts_[place_of(kinds_[index], open)];
    }

    /// Calls `visit(index)` for each cell whose kind is `wanted`, in time proportional to their number.
    template <class Visit>
    void each_of(std::uint64_t wanted, const Visit& visit, std::size_t under = 1) const {
        if (empty() || (present_[under] & wanted) == 0) return;
        if (under < leaves()) return each_of(wanted, visit, 2 * under), each_of(wanted, visit, 2 * under + 1);
        const std::size_t first = (under - leaves()) * span;
        for (std::size_t index = first; index < smaller(first + span, kinds_.size()); ++index) {
            if ((wanted >> kinds_[index] & 1) != 0) visit(static_cast<node_id>(index));
        }
    }

private:
    static constexpr std::size_t span = 64;

    static std::size_t place_of(unsigned kind, bool open) { return std::size_t{2} * kind + std::size_t{open}; }
    std::size_t leaves() const { return present_.size() / 2; }

    buffer<std::uint8_t> kinds_;
    buffer<std::uint64_t> present_;  // a binary tree over spans of cells, with the set of kinds under each node
    buffer<std::uint32_t> counts_;
};

}  // namespace lodestar::detail
