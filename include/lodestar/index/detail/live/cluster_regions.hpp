// Which components of which clusters connect, worked out from their crossings in slices.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/field/regions.hpp>
#include <lodestar/index/detail/live/cluster.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// A region is a set of components that are joined both ways. One-way crossings lead from region to region.
class cluster_regions {
public:
    bool is_ready() const { return pass_ == pass::done; }

    void forget() { pass_ = pass::numbering, next_ = 0; }

    /// Deals with a few clusters, and returns the work done.
    template <class Cluster>
    std::size_t work(const vector<Cluster>& clusters, bool is_two_way) {
        if (pass_ == pass::numbering && next_ == 0) sets_.clear(), firsts_.clear(), drops_.clear();
        const std::size_t end = smaller<std::size_t>(next_ + 64, clusters.size());
        for (; next_ < end; ++next_) {
            if (pass_ == pass::joining) {
                // Each cluster's crossings lie somewhere else in memory.
                const Cluster& ahead = clusters[smaller(next_ + 8, clusters.size() - 1)];
                if (ahead.components > 1) prefetch(ahead.portals.data(), 0);
                prefetch(ahead.crossings.data(), ahead.crossings.size() / 2);
                prefetch(ahead.crossings.data(), ahead.crossings.size() * 7 / 8);
                is_two_way ? join_onwards(clusters[next_]) : join(clusters[next_]);
                continue;
            }
            firsts_.push_back(static_cast<node_id>(sets_.size()));
            for (unsigned i = 0; i < clusters[next_].components; ++i) sets_.add();
        }
        if (next_ < clusters.size()) return 128;
        firsts_.push_back(static_cast<node_id>(sets_.size()));
        next_ = 0;
        pass_ = pass_ == pass::numbering ? pass::joining : pass::done;
        for (drop& each : drops_) each = {sets_.root(each.from), sets_.root(each.to)};
        sort_unique(
            drops_, [](drop a, drop b) { return a.key() < b.key(); }, [](drop each) { return each.key(); });
        return 128 + drops_.size();
    }

    node_id region_of(node_id cluster, unsigned component) const { return sets_.root(firsts_[cluster] + component); }

    /// Calls `visit(region)` for each one-way crossing out of a region.
    template <class Visit>
    void each_beyond(node_id from, Visit visit) const {
        for (std::size_t i = bisect(drops_, [&](drop each) { return each.from >= from; });
             i < drops_.size() && drops_[i].from == from; ++i)
            visit(drops_[i].to);
    }

    std::size_t memory_bytes() const { return sets_.memory_bytes() + bytes_of(firsts_) + bytes_of(drops_); }

private:
    enum class pass : std::uint8_t { numbering, joining, done };

    struct drop {
        node_id from;
        node_id to;

        std::uint64_t key() const { return std::uint64_t{from} << 32 | to; }
    };

    /// A crossing may be newer than the components at its ends. Another round is then to come.
    template <class Cluster>
    bool is_numbered(const Cluster& own, unsigned component, const crossing& each) const {
        return component < own.components && firsts_[each.cluster] + each.component < firsts_[each.cluster + 1];
    }

    /// Where every edge can be taken back, those to later clusters are enough. They are listed last.
    template <class Cluster>
    void join_onwards(const Cluster& own) {
        drop last{no_node, no_node};
        for (std::size_t i = own.crossings.size(); i-- > 0 && own.crossings[i].cluster >= next_;) {
            const crossing& each = own.crossings[i];
            const unsigned component = own.components > 1 ? own.portals[each.slot].component : 0U;
            const drop edge{firsts_[next_] + component, firsts_[each.cluster] + each.component};
            if (is_numbered(own, component, each) && std::exchange(last, edge).key() != edge.key())
                sets_.unite(edge.from, edge.to);
        }
    }

    template <class Cluster>
    void join(const Cluster& own) {
        for (const crossing& each : own.crossings) {
            const unsigned component = own.portals[each.slot].component;
            if (each.is_inward || !is_numbered(own, component, each)) continue;
            const drop edge{firsts_[next_] + component, firsts_[each.cluster] + each.component};
            const auto leads_back = [&](const crossing& other) {
                return other.is_inward && other.cluster == each.cluster && other.component == each.component &&
                       own.portals[other.slot].component == component;
            };
            if (first_where(own.crossings, leads_back) < own.crossings.size()) {
                sets_.unite(edge.from, edge.to);
            } else {
                drops_.push_back(edge);
            }
        }
    }

    disjoint_sets sets_;
    buffer<node_id> firsts_;  // Each cluster's components are numbered from this on.
    buffer<drop> drops_;
    std::size_t next_ = 0;
    pass pass_ = pass::numbering;
};

/// The regions that can be reached from some others. It follows one-way crossings only as far as a question needs.
class reached_regions {
public:
    void clear() {
        for (const node_id region : found_) marks_[region / 64] = 0;
        found_.clear();
        followed_ = 0;
    }

    void add(node_id region) {
        if (is_marked(region)) return;
        if (marks_.size() <= region / 64) marks_.resize(region / 64 + 1);
        found_.push_back(region);
        marks_[region / 64] |= std::uint64_t{1} << region % 64;
    }

    bool has(const cluster_regions& all, node_id region) {
        while (!is_marked(region) && followed_ < found_.size())
            all.each_beyond(found_[followed_++], [&](node_id beyond) { add(beyond); });
        return is_marked(region);
    }

private:
    bool is_marked(node_id region) const {
        return region / 64 < marks_.size() && (marks_[region / 64] >> region % 64 & 1) != 0;
    }

    buffer<node_id> found_;
    buffer<std::uint64_t> marks_;
    std::size_t followed_ = 0;  // The crossings out of this many of `found_` have been followed.
};

}  // namespace lodestar::detail
