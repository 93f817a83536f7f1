// A contraction hierarchy with hub labels over its top, as flat arrays that can be saved as they are.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/buffer.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// Hierarchies sum in one of two types, whatever the graph's own.
template <class Cost>
using wide_cost = std::conditional_t<std::is_integral_v<Cost>, std::int64_t, double>;

/// No cost in a hierarchy is higher, so a few can be added without overflow.
template <class Cost>
inline constexpr Cost hierarchy_cost_limit = unreached<Cost> / 8;

template <class Cost>
struct numbered_nodes {
    using node_type = node_id;
    using cost_type = Cost;

    std::size_t count;
    std::size_t node_count() const { return count; }
};

/// A place where one end of a query joins the hierarchy.
template <class Cost>
struct node_cost {
    node_id node;
    Cost cost;
    bool alone = false;  ///< Whether the labels of the end's other places make this one's needless.
};

/// Which way a search runs: from the start along edges, or from the goal against them.
enum class side : std::uint8_t { start, goal };

constexpr side opposite(side of) { return of == side::start ? side::goal : side::start; }

/// Nodes are known by rank: the order in which they were contracted. Every arc and label entry leads to a higher rank.
/// Each node has a row of arcs for each side, and each from `first_labelled` up a row of label entries for each.
template <class Cost>
struct hierarchy {
    /// In an arc's second half: the arc is an edge of the graph. Its halves then hold the graph's own numbers for its
    /// two ends.
    static constexpr std::uint32_t plain_edge = 0x80000000;

    std::uint32_t sides = 1;  ///< 1 if the graph is symmetric, so that both sides share their rows; else 2.
    std::uint32_t first_labelled = 0;
    std::uint32_t has_free_edges = 0;
    vector<node_id> rank_of;

    vector<std::uint32_t> first_arc{0};
    vector<node_id> arc_head;
    vector<Cost> arc_cost;
    /// Two for each arc. A shortcut skips a lower node: these are that node's arcs to the tail, and to the head.
    vector<std::uint32_t> halves;

    vector<std::uint32_t> first_entry{0};  ///< Rows run from the top rank down.
    vector<node_id> hub;                   ///< Rising within a row, so the node itself is first.
    vector<Cost> hub_cost;
    /// The first arc of the way to the hub, and above it the hub's entry in that arc's head; each within its row.
    vector<std::uint32_t> hub_step;

    node_id size() const { return static_cast<node_id>(rank_of.size()); }
    bool is_labelled(node_id rank) const { return rank >= first_labelled; }

    std::size_t arc_row(node_id rank, side of) const {
        return std::size_t{rank} * sides + (static_cast<std::size_t>(of) & (sides - 1));
    }
    std::size_t label_row(node_id rank, side of) const { return arc_row(size() - 1 - rank, of); }

    template <class Self, class Archive>
    static void fields(Self& self, Archive& archive) {
        archive.number(self.sides);
        archive.number(self.first_labelled);
        archive.number(self.has_free_edges);
        archive.array(self.rank_of);
        archive.array(self.first_arc);
        archive.array(self.arc_head);
        archive.array(self.arc_cost);
        archive.array(self.halves);
        archive.array(self.first_entry);
        archive.array(self.hub);
        archive.array(self.hub_cost);
        archive.array(self.hub_step);
    }

    std::size_t memory_bytes() const {
        return bytes_of(rank_of) + bytes_of(first_arc) + bytes_of(arc_head) + bytes_of(arc_cost) + bytes_of(halves) +
               bytes_of(first_entry) + bytes_of(hub) + bytes_of(hub_cost) + bytes_of(hub_step);
    }

    /// Whether every query on it stays in bounds and ends, whatever bytes it came from.
    bool is_sound() const {
        if ((sides != 1 && sides != 2) || rank_of.size() > max_nodes || first_labelled > size()) return false;
        if (!are_rows(first_arc, size(), arc_head.size()) ||
            !are_rows(first_entry, size() - first_labelled, hub.size()))
            return false;
        if (arc_cost.size() != arc_head.size() || halves.size() != 2 * arc_head.size()) return false;
        if (hub_cost.size() != hub.size() || hub_step.size() != hub.size()) return false;
        bool sound = true;
        for (const node_id rank : rank_of) sound &= rank < size();
        for (const Cost cost : arc_cost) sound &= fits(cost, hierarchy_cost_limit<Cost>);
        for (const Cost cost : hub_cost) sound &= fits(cost, hierarchy_cost_limit<Cost>);
        for (node_id rank = size(); sound && rank-- > 0;) {
            for (std::uint32_t of = 0; of < sides; ++of) {
                sound = sound && has_sound_arcs(rank, static_cast<side>(of));
                sound = sound && (!is_labelled(rank) || has_sound_label(rank, static_cast<side>(of)));
            }
        }
        return sound;
    }

private:
    bool are_rows(const vector<std::uint32_t>& first, node_id nodes, std::size_t items) const {
        bool rising = first.size() == std::uint64_t{nodes} * sides + 1 && first.front() == 0 && first.back() == items;
        for (std::size_t row = 1; row < first.size(); ++row) rising &= first[row - 1] <= first[row];
        return rising;
    }

    bool has_sound_arcs(node_id rank, side of) const {
        bool sound = true;
        for (std::size_t arc = first_arc[arc_row(rank, of)]; arc < first_arc[arc_row(rank, of) + 1]; ++arc) {
            const std::size_t bound = (halves[2 * arc + 1] & plain_edge) != 0 ? size() : arc;
            sound &= arc_head[arc] > rank && arc_head[arc] < size() && halves[2 * arc] < bound &&
                     (halves[2 * arc + 1] & ~plain_edge) < bound;
        }
        return sound;
    }

    bool has_sound_label(node_id rank, side of) const {
        const std::uint32_t first = first_entry[label_row(rank, of)];
        const std::uint32_t last = first_entry[label_row(rank, of) + 1];
        const std::uint32_t arcs = first_arc[arc_row(rank, of)];
        const std::uint32_t degree = first_arc[arc_row(rank, of) + 1] - arcs;
        if (first == last || hub[first] != rank) return false;
        for (std::uint32_t entry = first + 1; entry < last; ++entry) {
            if (hub[entry] <= hub[entry - 1] || (hub_step[entry] & 0xFFFF) >= degree) return false;
            const std::size_t next = label_row(arc_head[arcs + (hub_step[entry] & 0xFFFF)], of);
            const std::size_t there = std::size_t{first_entry[next]} + (hub_step[entry] >> 16);
            if (there >= first_entry[next + 1] || hub[there] != hub[entry]) return false;
        }
        return true;
    }
};

}  // namespace lodestar::detail
