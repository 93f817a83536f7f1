// Brings the labels of regions up to date with edits, in slices.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/field/detail/region_labels.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// Takes edits a batch at a time. It first joins what they connect. To find what they cut off, it then floods from
/// every node that they touched, each under a new label. Floods that meet merge, and one that runs out is a region of
/// its own. Floods are rivals only if they began in one region by edits that touch each other, or have met each other's
/// rivals. A flood with no rival left stops: it is the rest of its region. So edits that lie far apart cost no more
/// together than one by one.
template <class Graph>
class region_repair {
    using node = node_t<Graph>;
    using labels_type = region_labels<Graph>;

public:
    bool is_done() const { return stage_ == stage::done && waiting_.empty(); }

    void clear() {
        waiting_.clear();
        floods_.clear();
        stage_ = stage::done;
    }

    /// Notes an edit, with the nodes around it as they are now. It waits for the next batch.
    void note(const Graph& world, const node& edited) {
        if (!detail::contains(world, edited)) return;
        // The journal does not say which two ends a lost link had, so all edits at links count as touching.
        const node_id centre = detail::has_only_steps(world, edited) ? labels_type::index(world, edited) : no_node;
        const auto add = [&](const node& at) {
            waiting_.push_back({labels_type::index(world, at), centre, !detail::end_error(world, at)});
        };
        if constexpr (tile_graph<Graph>) {
            detail::each_around(world, edited, add);
        } else {
            add(edited);
        }
        is_disturbed_ = is_disturbed_ || stage_ != stage::done;
    }

    /// Applies only the joins, after which regions may be too large but never too small.
    void join_only(const Graph& world, labels_type& labels) {
        for (std::size_t i = 0; i < waiting_.size(); ++i) relabel(labels, waiting_[i]);
        for (std::size_t i = 0; i < waiting_.size(); ++i) join(world, labels, waiting_[i].at);
        waiting_.clear();
    }

    /// Returns whether every noted edit has been applied.
    bool advance(const Graph& world, labels_type& labels, work_budget& budget) {
        while (!is_done() && budget.spend()) {
            switch (stage_) {
            case stage::done: begin_batch(); break;
            case stage::gathering:
                cursor_ < batch_.size() ? gather(labels, batch_[cursor_++]) : enter(stage::joining);
                break;
            case stage::joining:
                cursor_ < clusters_.size() ? join(world, labels, touched(cursor_++)) : begin_floods(labels);
                break;
            case stage::seeding: cursor_ < clusters_.size() ? seed(labels, cursor_++) : enter(stage::flooding); break;
            case stage::flooding: queue_.first != no_node ? spread(world, labels) : enter(stage::settling); break;
            case stage::settling: cursor_ < floods_.size() ? settle(labels, cursor_++) : enter(stage::done); break;
            }
        }
        return is_done();
    }

private:
    enum class stage : std::uint8_t { done, gathering, joining, seeding, flooding, settling };

    struct touch {
        node_id at;
        node_id centre;  // of the edit
        bool is_open;
    };

    /// A list of `entries_`.
    struct chain {
        node_id first = no_node;
        node_id last = no_node;
    };

    struct entry {
        node_id at;
        node_id next;
    };

    struct flood {
        node_id seed;
        node_id region;   // what it belonged to before
        node_id group;    // of its rivals
        node_id waiting;  // its nodes that are yet to be expanded
    };

    struct group {
        node_id anchor;   // the seed of its flood that stopped, or else of any
        node_id running;  // how many floods
        chain paused;     // the nodes of a flood that has no rival, but may yet meet some
    };

    void enter(stage next) {
        stage_ = next;
        cursor_ = 0;
    }

    void begin_batch() {
        std::swap(batch_, waiting_);
        waiting_.clear();
        touched_.begin({});
        clusters_.clear();
        if (!std::exchange(is_disturbed_, false)) floods_.clear();
        enter(stage::gathering);
    }

    node_id touched(node_id id) const { return touched_.node_of({}, id); }

    node_id cluster_of(node_id at) {
        const node_id id = touched_.id_of({}, at);
        return id < clusters_.size() ? id : clusters_.add();
    }

    static void relabel(labels_type& labels, touch each) {
        node_id& own = labels[each.at];
        own = !each.is_open ? no_node : own == no_node ? labels.add_set() : own;
    }

    void gather(labels_type& labels, touch each) {
        const node_id own = cluster_of(each.at);
        clusters_.unite(own, cluster_of(each.centre));
        // This edit came while the last batch was flooding, and may be why a flood ran out. What lay beyond it is then
        // still labelled as the rest of the region, so it must be set against that again.
        if (const node_id id = flood_of(labels[each.at]); id != no_node && floods_[id].waiting == 0)
            clusters_.unite(own, cluster_of(groups_[group_sets_.root(floods_[id].group)].anchor));
        relabel(labels, each);
    }

    static void join(const Graph& world, labels_type& labels, node_id at) {
        if (at == no_node) return;
        labels.revisit(world, detail::node_at(world, at), [&](node_id to) {
            if (labels[to] != labels[at]) labels.unite(labels[at], labels[to]);
        });
    }

    void begin_floods(const labels_type& labels) {
        first_label_ = static_cast<node_id>(labels.set_count());
        floods_.clear();
        flood_sets_.clear();
        groups_.clear();
        group_sets_.clear();
        group_numbers_.begin({});
        entries_.clear();
        queue_ = {};
        free_ = no_node;
        enter(stage::seeding);
    }

    /// Returns `no_node` for a label that is not a flood's.
    node_id flood_of(node_id label) const {
        return label >= first_label_ && label - first_label_ < floods_.size() ? flood_sets_.root(label - first_label_)
                                                                              : no_node;
    }

    void seed(labels_type& labels, node_id id) {
        const node_id at = touched(id);
        if (at == no_node || labels[at] == no_node) return;
        const node_id region = labels.region_of(at);
        const node_id rivals = group_numbers_.id_of({}, std::uint64_t{clusters_.root(id)} << 32 | region);
        if (rivals == groups_.size()) {
            groups_.push_back({at, 0, {}});
            group_sets_.add();
        }
        ++groups_[rivals].running;
        floods_.push_back({at, region, rivals, 1});
        flood_sets_.add();
        labels[at] = labels.add_set();
        push(queue_, at);
    }

    void spread(const Graph& world, labels_type& labels) {
        const node_id at = pop();
        node_id own = flood_of(labels[at]);
        node_id rivals = group_sets_.root(floods_[own].group);
        if (groups_[rivals].running == 1) return push(groups_[rivals].paused, at);
        labels.revisit(world, detail::node_at(world, at), [&](node_id to) {
            if (labels[to] == labels[at]) return;
            // Only an edge that is newer than this batch can lead to another region or to a flood that has run out.
            const node_id other = flood_of(labels[to]);
            if (other == no_node) {
                if (labels.root(labels[to]) != floods_[own].region) return;
                labels[to] = first_label_ + own;
                ++floods_[own].waiting;
                push(queue_, to);
            } else if (other != own && floods_[other].waiting > 0 && floods_[other].region == floods_[own].region) {
                rivals = merge_groups(rivals, group_sets_.root(floods_[other].group));
                --groups_[rivals].running;
                const node_id waiting = floods_[own].waiting + floods_[other].waiting;
                own = flood_sets_.unite(own, other);
                floods_[own].waiting = waiting;
            }
        });
        if (--floods_[own].waiting == 0) --groups_[rivals].running;
    }

    node_id merge_groups(node_id a, node_id b) {
        if (a == b) return a;
        for (const node_id each : {a, b}) append(queue_, std::exchange(groups_[each].paused, {}));
        const node_id running = groups_[a].running + groups_[b].running;
        const node_id both = group_sets_.unite(a, b);
        groups_[both].running = running;
        return both;
    }

    void settle(labels_type& labels, node_id id) {
        const node_id own = flood_sets_.root(id);
        const flood& whole = floods_[own];
        if (whole.waiting > 0) groups_[group_sets_.root(whole.group)].anchor = whole.seed;
        labels.unite(first_label_ + id, whole.waiting > 0 ? whole.region : first_label_ + own);
    }

    void append(chain& list, chain more) {
        if (more.first == no_node) return;
        (list.first == no_node ? list.first : entries_[list.last].next) = more.first;
        list.last = more.last;
    }

    void push(chain& list, node_id at) {
        if (free_ == no_node) {
            free_ = static_cast<node_id>(entries_.size());
            entries_.push_back({at, no_node});
        }
        const node_id made = std::exchange(free_, entries_[free_].next);
        entries_[made] = {at, no_node};
        append(list, {made, made});
    }

    node_id pop() {
        const node_id taken = queue_.first;
        queue_.first = std::exchange(entries_[taken].next, free_);
        free_ = taken;
        return entries_[taken].at;
    }

    block_list<touch> waiting_;
    block_list<touch> batch_;
    key_numbers<deferred<node_id, Graph>> touched_;
    disjoint_sets clusters_;  // of the touched nodes
    buffer<flood> floods_;
    disjoint_sets flood_sets_;
    key_numbers<deferred<std::uint64_t, Graph>> group_numbers_;  // by cluster and region
    buffer<group> groups_;
    disjoint_sets group_sets_;
    buffer<entry> entries_;
    chain queue_;
    node_id free_ = no_node;
    node_id first_label_ = 0;  // of the floods
    node_id cursor_ = 0;
    stage stage_ = stage::done;
    bool is_disturbed_ = false;
};

}  // namespace lodestar::detail
