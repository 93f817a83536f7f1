// Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) over any numbered graph.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/index/detail/hierarchy/hierarchy.hpp>
#include <lodestar/index/detail/memory_budget.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/detail/min_heap.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// The open set of searches that are too short for buckets to pay.
struct plain_heap {
    template <class Cost>
    struct queue : min_heap<open_entry<Cost>> {
        static constexpr expansion_order order = expansion_order::exact;
        Cost most{};  ///< An entry with a higher f is not kept.

        LODESTAR_INLINE void push(open_entry<Cost> entry) {
            if (entry.f <= most) min_heap<open_entry<Cost>>::push(entry);
        }
        void reset(Cost /*bucket_width*/) { this->clear(); }
        bool none_below(Cost f) const { return this->empty() || this->top().f >= f; }
    };
};

/// Takes out the least important node again and again, joining its neighbors by shortcuts wherever no other way, a
/// witness, is as cheap. It is itself the graph of the nodes that remain. All choices are in integers, so the result
/// is the same everywhere.
template <class Cost>
class contraction {
public:
    using node_type = node_id;

    /// It never holds more than `memory` bytes, and gives up where it would have to.
    explicit contraction(std::size_t nodes, std::uint64_t memory = ~std::uint64_t{0}) : memory_(memory) {
        if (!memory_.take(fixed_bytes(nodes))) return;
        levels_.resize(nodes);
        marks_.assign(nodes, unreached<Cost>);
        for (auto& lists : links_) lists.resize(nodes);
    }

    /// A graph of this size needs at least so much memory.
    static std::uint64_t least_bytes(std::uint64_t nodes, std::uint64_t edges) {
        return fixed_bytes(nodes) + 2 * edges * sizeof(link);
    }

    bool is_out_of_memory() const { return memory_.is_spent(); }

    /// Says where each node lies, in a graph none of whose edges is under the octile distance at these `steps`.
    /// Searches for witnesses then head for their targets. The array must outlive it.
    void set_places(const cell* places, step_costs<Cost> steps) { places_ = places, steps_ = steps; }

    /// Of parallel edges the cheapest counts.
    void add_edge(node_id from, node_id to, Cost cost) {
        if (from == to || is_out_of_memory()) return;
        if (!memory_.make_room(links_[0][from], 1) || !memory_.make_room(links_[1][to], 1)) return;
        links_[0][from].push_back({to, 1, cost, from, to | hierarchy<Cost>::plain_edge});
        links_[1][to].push_back({from, 1, cost, to, from | hierarchy<Cost>::plain_edge});
        made_.has_free_edges |= cost == 0;
    }

    /// `keep_going(fraction)` is asked now and then. False if it said no. Leaves `out` alone if the graph grows so
    /// dense that finishing would look at more than about `work_limit` links, or if it runs out of memory.
    template <class KeepGoing>
    bool run(hierarchy<Cost>& out, KeepGoing keep_going, std::uint64_t work_limit = ~std::uint64_t{0}) {
        if (is_out_of_memory()) return true;
        drop_parallel_edges();
        made_.first_arc.reserve(node_count() * made_.sides + 1);
        made_.rank_of.resize(node_count());
        loop_.nodes().flatten(numbers());
        min_heap<candidate> queue;
        for (node_id node = 0; node < node_count(); ++node) {
            if (node % 4096 == 0 && !keep_going(0)) return false;
            queue.push({importance(node), node});
        }
        // A node's importance mostly grows as its neighbors go, so it is enough to look again when it comes up.
        for (node_id rank = 0, popped = 0; !queue.empty(); ++popped) {
            const double share = static_cast<double>(rank) / static_cast<double>(node_count());
            if (popped % 64 == 0 && !keep_going((share + share * share * share * share) / 2)) return false;
            if (work_ > work_limit || is_out_of_memory()) return true;
            const node_id node = queue.pop().node;
            const std::uint64_t now = importance(node);
            if (!queue.empty() && now > queue.top().f) {
                queue.push({now, node});
            } else {
                contract(node);
                made_.rank_of[node] = rank++;
            }
        }
        if (is_out_of_memory()) return true;
        for (node_id& head : made_.arc_head) head = made_.rank_of[head];
        made_.first_labelled = made_.size();
        links_ = {};
        // One array at a time, so that little is held twice.
        const auto trim = [&](auto& items) {
            if (items.size() * sizeof(items[0]) <= memory_.left()) items.shrink_to_fit();
        };
        trim(made_.arc_head), trim(made_.arc_cost), trim(made_.halves);
        out = std::move(made_);
        return true;
    }

    std::size_t node_count() const { return levels_.size(); }

    template <class Visit>
    LODESTAR_INLINE void neighbors(node_id node, Visit visit) const {
        for (const link& each : links_[0][node]) {
            if (each.cost > slack_) return;
            if (each.to != leaving_) visit(each.to, each.cost);
        }
    }

private:
    struct link {
        node_id to;
        std::uint32_t edges;  // of the graph that it stands for
        Cost cost;
        std::uint32_t near_half;
        std::uint32_t far_half;
    };

    struct candidate {
        std::uint64_t f;
        node_id node;
    };

    /// A way through the leaving node, by the places of its two links, that has no witness yet.
    struct passage {
        std::uint32_t in;
        std::uint32_t out;
    };

    struct witness_goal : no_goal<numbered_nodes<Cost>> {
        contraction& owner;
        std::size_t unproven;
        Cost furthest;

        bool is_goal(node_id /*at*/) const { return unproven == 0; }

        /// Puts f at `furthest` just where no target that lacks a witness could still be reached in time.
        LODESTAR_INLINE Cost estimate(node_id at) const {
            if (owner.places_ == nullptr) return {};
            Cost least = furthest;
            for (const node_id target : owner.targets_) {
                if (owner.marks_[target] == unreached<Cost>) continue;
                const gaps<ticks> gap = gaps_between(owner.places_[at], owner.places_[target]);
                const Cost way = owner.steps_.straight * static_cast<Cost>(gap.longest) +
                                 owner.steps_.second * static_cast<Cost>(gap.middle);
                least = smaller(least, way + furthest - owner.marks_[target]);
            }
            return least;
        }

        LODESTAR_INLINE void on_expand(node_id at, const open_entry<Cost>& entry) {
            owner.slack_ = furthest - entry.g;
            owner.work_ += owner.links_[0][at].size();
        }

        LODESTAR_INLINE void on_reach(node_id at, Cost g) {
            if (g > owner.marks_[at] || owner.marks_[at] == unreached<Cost>) return;
            owner.marks_[at] = unreached<Cost>;
            --unproven;
        }
    };

    static constexpr std::size_t witness_budget = 500;
    static constexpr std::size_t cached_nodes = 50'000;

    /// A node with more links than twice this is judged by about this many of them.
    static constexpr std::uint32_t sampled_links = 12;

    /// For each node: its two lists, level, mark, record in a search, rank and rows of arcs, and its place in a queue
    /// that doubles as it grows. Then the open set of a witness search.
    static std::uint64_t fixed_bytes(std::uint64_t nodes) {
        return nodes * (2 * sizeof(vector<link>) + 4 + sizeof(Cost) + 16 + 4 + 8 + 3 * sizeof(candidate)) +
               smaller<std::uint64_t>(1 << 20, 16384 + 256 * nodes);
    }

    numbered_nodes<Cost> numbers() const { return {node_count()}; }
    vector<link>& inward(node_id node) { return links_[made_.sides - 1][node]; }

    /// This also finds out whether the graph is symmetric, and leaves each list in order of cost.
    void drop_parallel_edges() {
        bool symmetric = true;
        for (std::size_t node = 0; node < node_count(); ++node) {
            for (auto& lists : links_) {
                sort_unique(
                    lists[node],
                    [](const link& a, const link& b) { return a.to != b.to ? a.to < b.to : a.cost < b.cost; },
                    [](const link& each) { return each.to; });
            }
            const vector<link>& out = links_[0][node];
            const vector<link>& in = links_[1][node];
            symmetric = symmetric && out.size() == in.size();
            for (std::size_t i = 0; symmetric && i < out.size(); ++i)
                symmetric = out[i].to == in[i].to && out[i].cost == in[i].cost;
            for (auto& lists : links_) {
                sort_unique(
                    lists[node],
                    [](const link& a, const link& b) { return a.cost != b.cost ? a.cost < b.cost : a.to < b.to; },
                    [](const link& each) { return each.to; });
            }
        }
        made_.sides = symmetric ? 1 : 2;
        if (symmetric) links_[1] = {};
    }

    /// Lists the passages through `node` that have no witness of one or two links, from every `stride`th link into it.
    void list_passages(node_id node, std::uint32_t stride) {
        passages_.clear();
        const vector<link>& ins = inward(node);
        const vector<link>& outs = links_[0][node];
        for (std::uint32_t in = stride / 2; in < ins.size() && memory_.make_room(passages_, outs.size());
             in += stride) {
            const node_id from = ins[in].to;
            const std::uint32_t first_out = made_.sides == 1 ? in + 1 : 0;
            if (first_out == outs.size()) continue;
            for (const link& first : links_[0][from]) marks_[first.to] = first.cost;
            marks_[node] = unreached<Cost>;
            for (std::uint32_t out = first_out; out < outs.size(); ++out) {
                const Cost through = ins[in].cost + outs[out].cost;
                const node_id to = outs[out].to;
                work_ += stride * inward(to).size();
                if (to == from || marks_[to] <= through) continue;
                if (!has_marked_witness(to, through)) passages_.push_back({in, out});
            }
            for (const link& first : links_[0][from]) marks_[first.to] = unreached<Cost>;
        }
    }

    /// Whether a link from a marked node reaches `to` for at most `most` in all.
    LODESTAR_INLINE bool has_marked_witness(node_id to, Cost most) {
        for (const link& last : inward(to)) {
            if (last.cost > most) return false;
            if (marks_[last.to] != unreached<Cost> && marks_[last.to] + last.cost <= most) return true;
        }
        return false;
    }

    /// The work of listing passages grows as the cube of a node's links, and at the top of a hierarchy those are many.
    std::uint32_t stride_for(node_id node) {
        return larger(1U, static_cast<std::uint32_t>(inward(node).size()) / sampled_links);
    }

    /// Low for a node whose going adds little, and that has few levels of the hierarchy below it.
    std::uint64_t importance(node_id node) {
        const std::uint32_t stride = stride_for(node);
        list_passages(node, stride);
        std::uint64_t links = 1;
        std::uint64_t edges = 1;
        for (std::uint32_t of = 0; of < made_.sides; ++of) {
            for (const link& each : links_[of][node]) ++links, edges += each.edges;
        }
        std::uint64_t new_edges = 0;
        for (const passage way : passages_) new_edges += inward(node)[way.in].edges + links_[0][node][way.out].edges;
        const std::uint64_t score = 1000 * std::uint64_t{levels_[node]} +
                                    1000 * std::uint64_t{passages_.size()} * stride / links +
                                    1000 * new_edges * stride / edges;
        // While the graph is far larger than a cache, nodes of about the same score go in the order of their memory.
        if (node_count() - (made_.first_arc.size() - 1) / made_.sides > cached_nodes)
            return score / 250 * 250 << 32 | node;
        // Scrambled ties spread the contraction evenly over a regular graph.
        return score << 32 | (node * 0x9E3779B9U >> 16);
    }

    /// Keeps those of `passages_` for which a short search finds no witness either.
    void search_for_witnesses(node_id node) {
        leaving_ = node;
        const vector<link>& outs = links_[0][node];
        std::size_t kept = 0;
        for (std::size_t first = 0, last = 0; first < passages_.size(); first = last) {
            const link& in = inward(node)[passages_[first].in];
            Cost furthest{};
            targets_.clear();
            if (!memory_.make_room(targets_, outs.size())) return;
            for (; last < passages_.size() && passages_[last].in == passages_[first].in; ++last) {
                const link& out = outs[passages_[last].out];
                furthest = larger(furthest, marks_[out.to] = in.cost + out.cost);
                targets_.push_back(out.to);
            }
            witness_goal goal{{}, *this, last - first, furthest};
            loop_.begin(numbers(), {});
            loop_.open_set().most = furthest;
            loop_.add_start(numbers(), in.to, goal);
            loop_.run(numbers(), *this, goal, witness_budget);
            drop_beaten_links(in.to);
            for (std::size_t i = first; i < last; ++i) {
                if (std::exchange(marks_[outs[passages_[i].out].to], unreached<Cost>) != unreached<Cost>)
                    passages_[kept++] = passages_[i];
            }
        }
        passages_.resize(kept);
    }

    /// A search that was cut short leaves a needless shortcut, which would breed more. This takes out each link of
    /// `from` that the latest search, which began there, has beaten.
    void drop_beaten_links(node_id from) {
        std::erase_if(links_[0][from], [&](const link& each) {
            if (!loop_.nodes().is_reached(each.to) || loop_.nodes().cost(each.to) >= each.cost) return false;
            std::erase_if(inward(each.to), [&](const link& back) { return back.to == from; });
            return true;
        });
    }

    /// Follows `importance(node)`, whose passages it uses unless they were a sample.
    void contract(node_id node) {
        if (stride_for(node) > 1) list_passages(node, 1);
        search_for_witnesses(node);
        const std::size_t arcs = links_[0][node].size() + (made_.sides == 2 ? links_[1][node].size() : 0);
        if (!memory_.make_room(made_.arc_head, arcs) || !memory_.make_room(made_.arc_cost, arcs) ||
            !memory_.make_room(made_.halves, 2 * arcs))
            return;
        std::array<std::uint32_t, 2> first_arc{};
        for (std::uint32_t of = 0; of < made_.sides; ++of) {
            first_arc[of] = made_.first_arc.back();
            for (const link& each : links_[of][node]) {
                made_.arc_head.push_back(each.to);
                made_.arc_cost.push_back(each.cost);
                made_.halves.insert(made_.halves.end(), {each.near_half, each.far_half});
                std::erase_if(links_[made_.sides - 1 - of][each.to], [&](const link& back) { return back.to == node; });
                levels_[each.to] = larger(levels_[each.to], levels_[node] + 1);
            }
            made_.first_arc.push_back(static_cast<std::uint32_t>(made_.arc_head.size()));
        }
        for (const passage way : passages_) {
            const link& in = inward(node)[way.in];
            const link& out = links_[0][node][way.out];
            const std::uint32_t in_arc = first_arc[made_.sides - 1] + way.in;
            const std::uint32_t out_arc = first_arc[0] + way.out;
            join(links_[0][in.to], {out.to, in.edges + out.edges, in.cost + out.cost, in_arc, out_arc});
            join(inward(out.to), {in.to, in.edges + out.edges, in.cost + out.cost, out_arc, in_arc});
        }
        // The budget is not given these back, since a heap seldom finds another use for all such small blocks.
        for (std::uint32_t of = 0; of < made_.sides; ++of) links_[of][node] = vector<link>{};
    }

    /// A link to the same node costs more, and is replaced.
    void join(vector<link>& list, const link& shortcut) {
        std::size_t hole = first_where(list, [&](const link& old) { return old.to == shortcut.to; });
        if (hole == list.size()) {
            if (!memory_.make_room(list, 1)) return;
            list.push_back(shortcut);
        }
        for (; hole > 0 && list[hole - 1].cost > shortcut.cost; --hole) list[hole] = list[hole - 1];
        list[hole] = shortcut;
    }

    memory_budget memory_;
    std::array<vector<vector<link>>, 2> links_;  // out of each node and, unless symmetric, into it; cheapest first
    vector<std::uint32_t> levels_;
    vector<Cost> marks_;  // `unreached` between uses
    vector<passage> passages_;
    vector<node_id> targets_;  // of the witness search in progress
    const cell* places_ = nullptr;
    step_costs<Cost> steps_{};
    search_loop<numbered_nodes<Cost>, plain_heap> loop_;
    hierarchy<Cost> made_;
    std::uint64_t work_ = 0;
    node_id leaving_ = no_node;
    Cost slack_{};  // of the node that a witness search is expanding
};

}  // namespace lodestar::detail
