// Which nodes connect, answered without a search.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/field/detail/search_tree.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar {
namespace detail {

template <class Graph>
concept two_way_map = indexed_graph<Graph> && tile_graph<Graph> && traits_of<Graph>
.is_two_way&& has_revision<Graph>;

template <class Graph>
class labelled_regions;

class disjoint_sets {
public:
    std::size_t size() const { return parents_.size(); }
    void clear() { parents_.clear(); }
    std::size_t memory_bytes() const { return bytes_of(parents_) + bytes_of(ranks_); }

    node_id add() {
        ranks_.resize(parents_.size());
        ranks_.push_back(0);
        parents_.push_back(static_cast<node_id>(parents_.size()));
        return parents_.back();
    }

    node_id root(node_id set) const {
        while (parents_[set] != set) set = parents_[set];
        return set;
    }

    /// Returns the root of the union. Uniting by rank keeps `root` fast with no path compression, which would write.
    node_id unite(node_id a, node_id b) {
        a = root(a);
        b = root(b);
        if (ranks_[a] < ranks_[b]) return parents_[a] = b;
        if (a != b && ranks_[a] == ranks_[b]) ++ranks_[a];
        return parents_[b] = a;
    }

private:
    buffer<node_id> parents_;
    buffer<std::uint8_t> ranks_;
};

}  // namespace detail

/// Labels each node with its region: the nodes that it is joined to by steps that can be taken back. It takes four
/// bytes a node, and answers for the map as it was at the last `update`.
template <class Graph>
class regions {
    static_assert(detail::require_graph<Graph>());
    static_assert(indexed_graph<Graph>, "lodestar: regions need a graph with a node count");
    using node = node_t<Graph>;
    static constexpr node_id none = detail::no_node;

public:
    /// These regions have no map until `rebind`.
    regions() = default;

    explicit regions(const Graph& world) : world_(detail::watched(world)) { rebuild(); }
    explicit regions(const Graph&&) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(regions)

    /// Labels another map.
    void rebind(const Graph& world) { *this = regions{world}; }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. Nothing then connects.
    bool has_map() const { return static_cast<bool>(world_); }

    /// Returns whether a path leads from `from` to `to`, in near constant time plus a walk over any one-way edges.
    bool connected(const node& from, const node& to) const {
        if (!has_map()) return false;
        const node_id first = region_of(from);
        const node_id last = region_of(to);
        if (first == none || last == none) return false;
        return first == last || (!crossings_.empty() && crosses(first, last));
    }

    /// Returns whether `update` is needed. After a move from it or an update that threw, nothing connects until then.
    bool stale() const {
        return !has_map() || has_lost_labels() || !has_revision<Graph> || revision_ != detail::revision_of(*world_);
    }

    /// Catches up with the map. An opening costs constant time, and a wall a walk round it or over the smaller part
    /// that it cuts off. A map with one-way edges or no journal is labelled afresh.
    void update() {
        if (!has_map() || !stale()) return;
        if constexpr (detail::two_way_map<Graph>) {
            if (merge_edits()) return split_at_edits();
        }
        rebuild();
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return detail::bytes_of(labels_) + sets_.memory_bytes(); }

private:
    friend detail::labelled_regions<Graph>;

    /// Applies only the joins that edits made, so `connected` is never wrongly false. Fails if the journal overflowed.
    bool merge_edits() requires detail::two_way_map<Graph> {
        touched_.clear();
        const auto touch = [&](node edited) {
            detail::each_around(*world_, edited, [&](node at) { touched_.push_back(at); });
        };
        if (has_lost_labels() || sets_.size() > labels_.size() + 1024 || !world_->changes_since(revision_, touch))
            return false;
        relabelling work{labels_};
        for (const node at : touched_) {
            node_id& own = label(at);
            own = !world_->is_open(at) ? none : own == none ? sets_.add() : own;
        }
        for (const node at : touched_) {
            if (label(at) != none) each_neighbor(at, [&](node to) { sets_.unite(label(at), label(to)); });
        }
        revision_ = world_->revision();
        work.done = true;
        return true;
    }

    struct crossing {
        node_id to;
        node_id next;
    };

    struct flood {
        node_id region;       // what it belonged to before
        std::size_t waiting;  // nodes in the queue
    };

    /// Drops the labels if an exception leaves them half changed.
    struct relabelling {
        detail::vector<node_id>& labels;
        bool done = false;

        ~relabelling() {
            if (!done) labels.clear();
        }
    };

    std::size_t node_count() const {
        return detail::error_of(*world_) ? 0 : static_cast<std::size_t>(world_->node_count());
    }
    bool has_lost_labels() const { return labels_.empty() && node_count() != 0; }

    node_id& label(const node& at) { return labels_[static_cast<std::size_t>(detail::index_of(*world_, at))]; }

    node_id region_of(const node& at) const {
        if (!detail::contains(numbers_.of(*world_), at)) return none;
        const std::uint64_t index = detail::index_of(numbers_.of(*world_), at);
        const node_id own = index < labels_.size() ? labels_[static_cast<std::size_t>(index)] : none;
        return own == none ? none : sets_.root(own);
    }

    template <class Visit>
    void each_neighbor(const node& at, Visit visit) const {
        auto edge = [&](const node& to, auto /*cost*/) {
            if (tile_graph<Graph> || detail::contains(*world_, to)) visit(to);
        };
        detail::each_neighbor(*world_, at, edge);
    }

    void rebuild() {
        if (!has_map()) return;
        relabelling work{labels_};
        sets_.clear();
        crossings_.clear();
        numbers_.copy(*world_);
        labels_.assign(node_count(), none);
        bool one_way = false;
        each_open([&](const node& at) {
            node_id& own = label(at);
            each_neighbor(at, [&](const node& to) {
                if constexpr (!detail::two_way_map<Graph>) {
                    const bool back = detail::edge_cost(*world_, to, at) != detail::unreached<cost_t<Graph>>;
                    one_way = one_way || !back;
                    if (!back) return;
                }
                const node_id other = label(to);
                if (other != none && other != own) own = own == none ? other : sets_.unite(own, other);
            });
            if (own == none) own = sets_.add();
        });
        if (one_way) list_crossings();
        revision_ = detail::revision_of(*world_);
        work.done = true;
    }

    template <class Visit>
    void each_open(Visit visit) const {
        for (node_id index = 0; index < labels_.size(); ++index) {
            const node at = detail::node_at(*world_, index);
            if (!detail::end_error(*world_, at)) visit(at);
        }
    }

    void list_crossings() {
        first_crossing_.assign(sets_.size(), none);
        each_open([&](const node& at) {
            const node_id own = region_of(at);
            each_neighbor(at, [&](const node& to) {
                if (region_of(to) == own || region_of(to) == none) return;
                crossings_.push_back({region_of(to), first_crossing_[own]});
                first_crossing_[own] = static_cast<node_id>(crossings_.size() - 1);
            });
        });
    }

    bool crosses(node_id first, node_id last) const {
        detail::buffer<bool> seen(sets_.size());
        for (detail::vector<node_id> waiting{first}; !waiting.empty() && !seen[last];) {
            node_id i = first_crossing_[waiting.back()];
            for (waiting.pop_back(); i != none; i = crossings_[i].next) {
                if (!seen[crossings_[i].to]) waiting.push_back(crossings_[i].to);
                seen[crossings_[i].to] = true;
            }
        }
        return seen[last];
    }

    /// Floods from every touched node at once, each under a new label. Floods that meet merge; one that runs out
    /// is a region of its own; the last one running in a region is the rest of it, and can stop.
    void split_at_edits() {
        relabelling work{labels_};
        const auto first = static_cast<node_id>(sets_.size());
        detail::vector<flood> floods;
        detail::vector<node> queue;
        for (const node at : touched_) {
            if (label(at) == none || label(at) >= first) continue;
            floods.push_back({sets_.root(label(at)), 1});
            label(at) = sets_.add();
            queue.push_back(at);
        }
        // The floods running in a region are counted at the place of the first of them.
        detail::vector<std::size_t> tally(floods.size());
        detail::vector<std::size_t> running(floods.size());
        for (std::size_t i = 0; i < floods.size(); ++i) {
            while (floods[tally[i]].region != floods[i].region) ++tally[i];
            ++running[tally[i]];
        }
        for (std::size_t next = 0; next < queue.size(); ++next) {
            node_id own = sets_.root(label(queue[next]));
            std::size_t& rivals = running[tally[own - first]];
            if (rivals == 1) continue;
            each_neighbor(node{queue[next]}, [&](node to) {
                if (label(to) < first) {
                    label(to) = own;
                    queue.push_back(to);
                    ++floods[own - first].waiting;
                } else if (const node_id other = sets_.root(label(to)); other != own) {
                    const std::size_t waiting = floods[own - first].waiting + floods[other - first].waiting;
                    floods[own - first].waiting = floods[other - first].waiting = 0;
                    own = sets_.unite(own, other);
                    floods[own - first].waiting = waiting;
                    --rivals;
                }
            });
            if (--floods[own - first].waiting == 0) --rivals;
        }
        for (node_id i = 0; i < floods.size(); ++i) {
            if (floods[i].waiting > 0) sets_.unite(first + i, floods[i].region);
        }
        work.done = true;
    }

    detail::graph_handle<Graph> world_;
    detail::numbering<Graph> numbers_;
    detail::vector<node_id> labels_;
    detail::disjoint_sets sets_;
    detail::vector<node_id> first_crossing_;  // of each region, into `crossings_`
    detail::vector<crossing> crossings_;      // the one-way edges between regions
    detail::vector<node> touched_;
    std::uint64_t revision_ = 0;
};

}  // namespace lodestar
