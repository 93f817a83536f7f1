// Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) over any numbered graph.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/index/detail/hierarchy/hierarchy.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/binary_heap.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// Takes out the least important node again and again, joining its neighbors by shortcuts wherever no other way, a
/// witness, is as cheap. It is itself the graph of the nodes that remain. All choices are in integers, so the result
/// is the same everywhere.
template <class Cost>
class contraction {
public:
    using node_type = node_id;

    explicit contraction(std::size_t nodes) : levels_(nodes), marks_(nodes, unreached<Cost>) {
        for (auto& lists : links_) lists.resize(nodes);
    }

    /// Of parallel edges the cheapest counts.
    void add_edge(node_id from, node_id to, Cost cost) {
        if (from == to) return;
        links_[0][from].push_back({to, 1, cost, from, to | hierarchy<Cost>::plain_edge});
        links_[1][to].push_back({from, 1, cost, to, from | hierarchy<Cost>::plain_edge});
        made_.has_free_edges |= cost == 0;
    }

    /// `keep_going(fraction)` is asked now and then. False if it said no. Leaves `out` alone if the graph grows so
    /// dense that finishing would look at more than about `work_limit` links.
    template <class KeepGoing>
    bool run(hierarchy<Cost>& out, KeepGoing keep_going, std::uint64_t work_limit = ~std::uint64_t{0}) {
        drop_parallel_edges();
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
            if (work_ > work_limit) return true;
            const node_id node = queue.pop().node;
            const std::uint64_t now = importance(node);
            if (!queue.empty() && now > queue.top().f) {
                queue.push({now, node});
            } else {
                contract(node);
                made_.rank_of[node] = rank++;
            }
        }
        for (node_id& head : made_.arc_head) head = made_.rank_of[head];
        made_.first_labelled = made_.size();
        out = made_;  // a copy has no spare capacity
        return true;
    }

    std::size_t node_count() const { return levels_.size(); }

    template <class Visit>
    LODESTAR_INLINE void neighbors(node_id node, Visit visit) const {
        for (const link& each : links_[0][node]) {
            if (each.to != leaving_ && each.cost <= slack_) visit(each.to, each.cost);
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

    static constexpr std::size_t witness_budget = 200;

    numbered_nodes<Cost> numbers() const { return {node_count()}; }
    vector<link>& inward(node_id node) { return links_[made_.sides - 1][node]; }

    /// This also finds out whether the graph is symmetric.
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
        }
        made_.sides = symmetric ? 1 : 2;
        if (symmetric) links_[1] = {};
    }

    /// Lists the passages through `node` that have no witness of one or two links.
    void list_passages(node_id node) {
        passages_.clear();
        const vector<link>& ins = inward(node);
        const vector<link>& outs = links_[0][node];
        for (std::uint32_t in = 0; in < ins.size(); ++in) {
            const node_id from = ins[in].to;
            const std::uint32_t first_out = made_.sides == 1 ? in + 1 : 0;
            if (first_out == outs.size()) continue;
            for (const link& first : links_[0][from]) marks_[first.to] = first.cost;
            marks_[node] = unreached<Cost>;
            for (std::uint32_t out = first_out; out < outs.size(); ++out) {
                const Cost through = ins[in].cost + outs[out].cost;
                const auto is_witness = [&](const link& last) {
                    return marks_[last.to] != unreached<Cost> && marks_[last.to] + last.cost <= through;
                };
                const node_id to = outs[out].to;
                work_ += inward(to).size();
                if (to == from || marks_[to] <= through) continue;
                if (first_where(inward(to), is_witness) == inward(to).size()) passages_.push_back({in, out});
            }
            for (const link& first : links_[0][from]) marks_[first.to] = unreached<Cost>;
        }
    }

    /// Low for a node whose going adds little, and that has few levels of the hierarchy below it.
    std::uint64_t importance(node_id node) {
        list_passages(node);
        std::uint64_t links = 1;
        std::uint64_t edges = 1;
        for (std::uint32_t of = 0; of < made_.sides; ++of) {
            for (const link& each : links_[of][node]) ++links, edges += each.edges;
        }
        std::uint64_t new_edges = 0;
        for (const passage way : passages_) new_edges += inward(node)[way.in].edges + links_[0][node][way.out].edges;
        const std::uint64_t score = 1000 * std::uint64_t{levels_[node]} +
                                    1000 * std::uint64_t{passages_.size()} / links + 1000 * new_edges / edges;
        // Scrambled ties spread the contraction evenly over a regular graph.
        return score << 16 | (node * 0x9E3779B9U >> 16);
    }

    /// Keeps those of `passages_` for which a short search finds no witness either.
    void search_for_witnesses(node_id node) {
        leaving_ = node;
        const vector<link>& outs = links_[0][node];
        std::size_t kept = 0;
        for (std::size_t first = 0, last = 0; first < passages_.size(); first = last) {
            const link& in = inward(node)[passages_[first].in];
            Cost furthest{};
            for (; last < passages_.size() && passages_[last].in == passages_[first].in; ++last) {
                const link& out = outs[passages_[last].out];
                furthest = larger(furthest, marks_[out.to] = in.cost + out.cost);
            }
            witness_goal goal{{}, *this, last - first, furthest};
            loop_.begin(numbers(), {});
            loop_.add_start(numbers(), in.to, goal);
            loop_.run(numbers(), *this, goal, witness_budget);
            for (std::size_t i = first; i < last; ++i) {
                if (std::exchange(marks_[outs[passages_[i].out].to], unreached<Cost>) != unreached<Cost>)
                    passages_[kept++] = passages_[i];
            }
        }
        passages_.resize(kept);
    }

    /// Follows `importance(node)`, whose passages it uses.
    void contract(node_id node) {
        search_for_witnesses(node);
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
        for (std::uint32_t of = 0; of < made_.sides; ++of) links_[of][node] = vector<link>{};
    }

    static void join(vector<link>& list, const link& shortcut) {
        for (link& old : list) {
            if (old.to == shortcut.to) return void(old = shortcut);
        }
        list.push_back(shortcut);
    }

    std::array<vector<vector<link>>, 2> links_;  // out of each node and, unless the graph is symmetric, into it
    vector<std::uint32_t> levels_;
    vector<Cost> marks_;  // `unreached` between uses
    vector<passage> passages_;
    search_loop<numbered_nodes<Cost>, binary_heap> loop_;
    hierarchy<Cost> made_;
    std::uint64_t work_ = 0;
    node_id leaving_ = no_node;
    Cost slack_{};  // of the node that a witness search is expanding
};

}  // namespace lodestar::detail
