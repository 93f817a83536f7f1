// Each node's region, and the scan that labels a whole graph.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/field/detail/crossings.hpp>
#include <lodestar/field/detail/disjoint_sets.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <cstddef>

namespace lodestar::detail {

template <class Graph>
concept two_way_map = indexed_graph<Graph> && tile_graph<Graph> && traits_of<Graph>
.is_two_way&& has_revision<Graph>;

/// Whether a node's edges are, and have always been, steps that can be taken back.
template <class Graph>
bool has_only_steps(const Graph& world, const node_t<Graph>& at) {
    if constexpr (traits_of<Graph>.has_links && requires { world.has_only_steps(at); }) {
        return world.has_only_steps(at);
    } else {
        return tile_graph<Graph> && traits_of<Graph>.is_two_way;
    }
}

/// A node's label is a set, and its region is the root of that set. A wall has no label.
template <class Graph>
class region_labels {
    using node = node_t<Graph>;
    static constexpr bool may_be_one_way = !two_way_map<Graph>;

public:
    static node_id index(const Graph& world, const node& at) {
        return static_cast<node_id>(detail::index_of(world, at));
    }

    std::size_t size() const { return labels_.size(); }
    std::size_t set_count() const { return sets_.size(); }
    node_id& operator[](node_id index) { return labels_[index]; }
    node_id root(node_id set) const { return sets_.root(set); }
    node_id region_of(node_id index) const { return labels_[index] == no_node ? no_node : root(labels_[index]); }

    bool lead(node_id first, node_id last) const {
        if (first == last) return true;
        return !crossings_.empty() && crossings_.lead(first, last, [&](node_id to) { return region_of(to); });
    }

    node_id add_set() {
        if constexpr (may_be_one_way) crossings_.add_region();
        return sets_.add();
    }

    node_id unite(node_id a, node_id b) {
        if constexpr (may_be_one_way) {
            a = root(a);
            b = root(b);
            const node_id kept = sets_.unite(a, b);
            if (a != b) crossings_.merge(kept, kept == a ? b : a);
            return kept;
        } else {
            return sets_.unite(a, b);
        }
    }

    /// Calls `visit(index)` for each labelled node that is joined to `at` both ways, and lists its other edges afresh.
    template <class Visit>
    void revisit(const Graph& world, const node& at, Visit visit) {
        const node_id from = index(world, at);
        if constexpr (may_be_one_way) crossings_.remove_from(from);
        if (labels_[from] == no_node || detail::end_error(world, at)) return;
        each_edge(world, at, [&](node_id to, bool is_two_way) {
            if (!is_two_way) return crossings_.add(region_of(from), from, to);
            if (labels_[to] != no_node) visit(to);
        });
    }

    void begin_scan() {
        labels_.clear();
        sets_.clear();
        crossings_.clear();
        scanned_ = listed_ = 0;
        met_one_way_ = false;
    }

    /// Carries on labelling a graph of `count` nodes, and returns whether that is done.
    bool scan(const Graph& world, std::size_t count, work_budget& budget) {
        if (!labels_.grow_within(budget.left, count, &no_node)) return false;
        each_open(world, scanned_, budget, [&](const node& at, node_id from) {
            node_id own = no_node;
            each_edge(world, at, [&](node_id to, bool is_two_way) {
                met_one_way_ = met_one_way_ || !is_two_way;
                const node_id other = labels_[to];
                if (is_two_way && other != no_node && other != own) own = own == no_node ? other : unite(own, other);
            });
            labels_[from] = own != no_node ? own : add_set();
        });
        if (scanned_ < count) return false;
        if constexpr (may_be_one_way) {
            if (met_one_way_) return list_crossings(world, budget);
        }
        return true;
    }

    std::size_t memory_bytes() const { return bytes_of(labels_) + sets_.memory_bytes() + crossings_.memory_bytes(); }

private:
    /// Calls `visit(index, is_two_way)` for each edge out of `at`.
    template <class Visit>
    void each_edge(const Graph& world, const node& at, Visit visit) const {
        auto step = [&](const node& to, auto /*cost*/) { visit(index(world, to), true); };
        if constexpr (!may_be_one_way) {
            detail::each_neighbor(world, at, step);
        } else {
            if (detail::has_only_steps(world, at)) {
                if constexpr (traits_of<Graph>.has_links && traits_of<Graph>.has_base) {
                    return detail::each_neighbor(world.base(), at, step);
                } else {
                    return detail::each_neighbor(world, at, step);
                }
            }
            auto edge = [&](const node& to, auto /*cost*/) {
                if (detail::contains(world, to))
                    visit(index(world, to), detail::edge_cost(world, to, at) != unreached<cost_t<Graph>>);
            };
            detail::each_neighbor(world, at, edge);
        }
    }

    template <class Visit>
    void each_open(const Graph& world, node_id& cursor, work_budget& budget, Visit visit) {
        const auto last = static_cast<node_id>(cursor + draw_work(budget.left, labels_.size() - cursor));
        for (node_id from = cursor; from < last; ++from) {
            const node at = detail::node_at(world, from);
            if (!detail::end_error(world, at)) visit(at, from);
        }
        cursor = last;
    }

    bool list_crossings(const Graph& world, work_budget& budget) {
        each_open(world, listed_, budget, [&](const node& at, node_id from) {
            if (labels_[from] == no_node || detail::has_only_steps(world, at)) return;
            const node_id own = region_of(from);
            if constexpr (traits_of<Graph>.has_journal) {
                // An edge within a region is kept too, since an edit elsewhere may split the region.
                revisit(world, at, [](node_id /*to*/) {});
            } else {
                auto edge = [&](const node& to, auto /*cost*/) {
                    if (detail::contains(world, to) && region_of(index(world, to)) != own)
                        crossings_.add(own, from, index(world, to));
                };
                detail::each_neighbor(world, at, edge);
            }
        });
        return listed_ == labels_.size();
    }

    buffer<node_id> labels_;
    deferred<basic_disjoint_sets<block_list>, Graph> sets_;
    crossings<Graph> crossings_;
    node_id scanned_ = 0;
    node_id listed_ = 0;
    bool met_one_way_ = false;
};

}  // namespace lodestar::detail
