// What a search remembers of a node, stamped so that a new search need not clear anything.
#pragma once

#include <array>
#include <cstdint>

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>

namespace lodestar::detail {

/// Records for any graph: a cost, the parent's id, and the number of the search that wrote them.
template <class Cost>
class stamped_records {
public:
    struct record {
        Cost g{};
        node_id link = 0;
        std::uint32_t stamp = 0;
    };

    static constexpr Cost cost_limit = std::is_integral_v<Cost> ? unreached<Cost> - 1 : unreached<Cost> / 2;

    /// Makes every record stale. False if the stamps ran out, when the caller must zero its records.
    bool next_search() {
        if (++stamp_ != 0) return true;
        stamp_ = 1;
        return false;
    }

    bool is_live(const record& entry) const { return entry.stamp == stamp_; }
    Cost cost(const record& entry) const { return entry.g; }
    node_id link(const record& entry) const { return entry.link; }
    bool improves(const record& entry, Cost g) const { return (entry.stamp != stamp_) | (g < entry.g); }
    record make(Cost g, node_id link) { return {g, link, stamp_}; }

private:
    std::uint32_t stamp_ = 1;
};

/// Records for unit-step lattices, one word each: the cost above a base, and the step from the parent.
/// The base is the stamp: each search starts above all that earlier ones wrote, so a stale cost, less the base,
/// wraps round to more than any real one.
template <int LinkBits>
class packed_records {
public:
    using record = std::uint64_t;

    static constexpr ticks cost_limit = (ticks{1} << (63 - LinkBits)) - 2;

    bool next_search() {
        base_ = (highest_ | link_mask) + 1;
        const bool room = base_ - 1 < std::uint64_t{1} << 63;
        if (!room) base_ = highest_ = link_mask + 1;
        return room;
    }

    bool is_live(record entry) const { return entry >= base_; }
    ticks cost(record entry) const { return static_cast<ticks>((entry - base_) >> LinkBits); }
    node_id link(record entry) const { return static_cast<node_id>(entry & link_mask); }
    bool improves(record entry, ticks g) const { return g < cost(entry); }

    record make(ticks g, node_id link) {
        const record entry = base_ + (static_cast<std::uint64_t>(g) << LinkBits | link);
        highest_ = larger(highest_, entry);
        return entry;
    }

private:
    static constexpr std::uint64_t link_mask = (std::uint64_t{1} << LinkBits) - 1;

    std::uint64_t base_ = link_mask + 1;
    std::uint64_t highest_ = link_mask + 1;
};

/// Numbers the steps between adjacent lattice nodes in base 3.
template <lattice_node Node>
struct step_code {
    static constexpr int bits = Node::dimensions == 2 ? 4 : 5;

    static constexpr node_id encode(Node step) {
        int code = 0;
        for (int axis = 0; axis < Node::dimensions; ++axis) code = code * 3 + step[axis] + 1;
        return static_cast<node_id>(code);
    }

    static constexpr std::array<Node, std::size_t{1} << bits> steps = [] {
        std::array<Node, std::size_t{1} << bits> table{};
        for (std::size_t code = 0; code < table.size(); ++code) {
            int rest = static_cast<int>(code);
            for (int axis = Node::dimensions; axis-- > 0; rest /= 3) table[code][axis] = rest % 3 - 1;
        }
        return table;
    }();
};

}  // namespace lodestar::detail
