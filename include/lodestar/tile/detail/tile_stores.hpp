// The node stores of tile worlds, and the choice among them.
#pragma once

#include <lodestar/search/detail/node_store.hpp>
#include <lodestar/tile/detail/entry_cache.hpp>
#include <lodestar/tile/detail/paged_store.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// Numbers the steps between adjacent lattice nodes in base 3.
template <lattice_node Node>
struct step_code {
    static constexpr int bits = Node::dimensions == 2 ? 4 : 5;

    LODESTAR_INLINE static constexpr node_id encode(Node step) {
        int code = (step[0] + 1) * 3 + step[1] + 1;
        if constexpr (Node::dimensions == 3) code = code * 3 + step[2] + 1;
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

/// Records for unit-step lattices, one word each: the cost above a base, and the step from the parent.
/// The base is the stamp: each search starts above all that earlier ones wrote, so a stale cost, less the base,
/// wraps round to more than any real one.
template <lattice_node Node>
class packed_records {
    static constexpr int link_bits = step_code<Node>::bits;

public:
    static constexpr bool links_by_step = true;
    LODESTAR_INLINE static node_id link_of(Node step) { return step_code<Node>::encode(step); }
    LODESTAR_INLINE static Node step_of(node_id link) { return step_code<Node>::steps[link]; }

    using record = std::uint64_t;

    static constexpr ticks cost_limit = (ticks{1} << (63 - link_bits)) - 2;

    bool next_search() {
        base_ = (highest_ | link_mask) + 1;
        const bool room = base_ - 1 < std::uint64_t{1} << 63;
        if (!room) base_ = highest_ = link_mask + 1;
        return room;
    }

    bool is_live(record entry) const { return entry >= base_; }
    LODESTAR_INLINE ticks cost(record entry) const { return static_cast<ticks>((entry - base_) >> link_bits); }
    LODESTAR_INLINE node_id link(record entry) const { return static_cast<node_id>(entry & link_mask); }
    LODESTAR_INLINE bool improves(record entry, ticks g) const { return g < cost(entry); }

    LODESTAR_INLINE record make(ticks g, node_id link) {
        const record entry = base_ + (static_cast<std::uint64_t>(g) << link_bits | link);
        highest_ = larger(highest_, entry);
        return entry;
    }

private:
    static constexpr std::uint64_t link_mask = (std::uint64_t{1} << link_bits) - 1;

    std::uint64_t base_ = link_mask + 1;
    std::uint64_t highest_ = link_mask + 1;
};

/// The store of a bounded world. It also remembers what cells cost, for a search that would be slow to read them again.
template <class World>
class bounded_store
    : public indexed_store<World, std::conditional_t<traits_of<World>.has_unit_steps, packed_records<node_t<World>>,
                                                     stamped_records<ticks>>> {
public:
    void resume() { entries.forget(); }
    std::size_t memory_bytes() const { return bounded_store::indexed_store::memory_bytes() + entries.memory_bytes(); }

    entry_cache entries;
};

template <tile_graph World>
struct store_for<World> {
    using type =
        std::conditional_t<traits_of<World>.is_paged, paged_store<World>,
                           std::conditional_t<indexed_graph<World>, bounded_store<World>, hashed_store<World>>>;
};

}  // namespace lodestar::detail
