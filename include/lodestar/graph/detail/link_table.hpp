// The edges added to and taken from a graph, listed at both their ends.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/journal.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/detail/hashed_store.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

enum class link_kind : std::uint8_t { added, forbidden, walled };

template <class Graph>
class link_table {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

public:
    struct mark {
        node other;
        cost price;
        link_kind kind;
        bool inward;
    };

    const vector<mark>& marks_at(const Graph& world, const node& at) const {
        const node_id id = nodes_.find(world, at);
        return id < marks_.size() ? marks_[id] : no_marks_;
    }

    bool was_ever_marked(const Graph& world, const node& at) const { return nodes_.find(world, at) != no_node; }

    /// Lets `at` take `more` marks without allocating. An edit does this first, so that it cannot be left half made.
    node_id make_room(const Graph& world, const node& at, std::size_t more) {
        const node_id id = nodes_.id_of(world, at);
        if (id >= marks_.size()) marks_.resize(std::size_t{id} + 1);
        if (marks_[id].capacity() < marks_[id].size() + more) marks_[id].reserve(2 * marks_[id].size() + more);
        return id;
    }

    /// Marks are counted: one added twice must be removed twice.
    void add(const Graph& world, const node& from, const node& to, link_kind kind, cost price = {}) {
        const std::size_t more = from == to ? 2 : 1;
        const std::array ends{make_room(world, from, more), make_room(world, to, more)};
        marks_[ends[0]].push_back({to, price, kind, false});
        marks_[ends[1]].push_back({from, price, kind, true});
        barriers_ = barriers_ + std::size_t{kind != link_kind::added};
        for (const node_id id : ends) journal_.record(id);
    }

    bool has(const Graph& world, const node& from, const node& to, link_kind kind) const {
        const vector<mark>& marks = marks_at(world, from);
        return place_of(marks, to, kind, false) < marks.size();
    }

    void remove(const Graph& world, const node& from, const node& to, link_kind kind) {
        if (!has(world, from, to, kind)) return;
        barriers_ = barriers_ - std::size_t{kind != link_kind::added};
        for (const bool inward : {false, true}) {
            const node_id id = nodes_.find(world, inward ? to : from);
            const std::size_t place = place_of(marks_[id], inward ? from : to, kind, inward);
            marks_[id].erase(marks_[id].begin() + static_cast<std::ptrdiff_t>(place));
            journal_.record(id);
        }
    }

    template <class Visit>
    void each_link(const Graph& world, Visit visit) const {
        for (node_id id = 0; id < marks_.size(); ++id) {
            for (const mark& each : marks_[id]) {
                if (each.kind == link_kind::added && !each.inward)
                    visit(nodes_.node_of(world, id), each.other, each.price);
            }
        }
    }

    /// Whether any of the graph's own edges is taken away.
    bool has_barriers() const { return barriers_ != 0; }

    std::uint64_t revision() const { return journal_.revision(); }

    template <class Visit>
    bool changes_since(const Graph& world, std::uint64_t revision, Visit visit) const {
        return journal_.replay(revision, [&](node_id id) { visit(nodes_.node_of(world, id)); });
    }

private:
    static std::size_t place_of(const vector<mark>& marks, const node& other, link_kind kind, bool inward) {
        return first_where(marks,
                           [&](const mark& m) { return m.other == other && m.kind == kind && m.inward == inward; });
    }

    hashed_store<Graph> nodes_;
    vector<vector<mark>> marks_;
    vector<mark> no_marks_;
    journal journal_;
    reset_on_move<std::size_t> barriers_;
};

}  // namespace lodestar::detail
