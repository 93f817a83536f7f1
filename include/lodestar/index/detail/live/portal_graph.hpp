// All the clusters of a map as one unit sees it, kept up to date in slices. Their portals form a small graph that
// connects exactly what the map does.
#pragma once

#include <lodestar/index/detail/landmark_table.hpp>
#include <lodestar/index/detail/live/cluster_builder.hpp>
#include <lodestar/index/detail/live/cluster_regions.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// The ids of portals, as nodes for the search loop.
struct portal_numbers {
    using node_type = node_id;
    using cost_type = ticks;
    static constexpr graph_traits lodestar_traits{.costs_in_ticks = true};

    std::size_t count = 0;

    std::size_t node_count() const { return count; }
};

/// Edits are dealt with in rounds. A round labels the edited clusters, chooses their crossings and those of their
/// neighbors, joins the crossings up, and relabels the regions if it has to. In mid-round every id and place that it
/// holds is still safe to follow, but may lead astray.
template <class Map>
class portal_graph {
public:
    using node = node_t<Map>;
    using cluster_type = cluster<node::dimensions>;
    using table_type = landmark_table<deferred<portal_numbers, Map>, 16>;

    /// A free id has no cluster.
    struct address {
        node_id cluster = no_node;
        node_id slot = 0;
    };

    portal_graph() = default;
    portal_graph(const Map& map, int unit_size)
        : layout_(map), builder_(layout_), unit_size_(unit_size), stage_(stage::creating) {}

    /// Whether every edit that was noted has been dealt with.
    bool is_settled() const { return stage_ == stage::idle && edited_.empty(); }

    /// Whether the first round is over.
    bool is_built() const { return is_built_; }

    /// The version changes whenever a cluster does.
    std::uint64_t version() const { return version_; }

    const cluster_layout<Map>& layout() const { return layout_; }
    const cluster_type& cluster_at(node_id index) const { return clusters_[index]; }
    address address_of(node_id id) const { return addresses_[id]; }
    std::size_t portal_count() const { return addresses_.size(); }
    const cluster_regions& regions() const { return regions_; }
    const table_type& landmarks() const { return table_; }

    /// Starts to load what expanding a portal will read.
    LODESTAR_INLINE void expect(node_id id) const {
        if (addresses_[id].cluster == no_node) return;
        const cluster_type& own = clusters_[addresses_[id].cluster];
        prefetch(own.crossings.data(), 0);
        prefetch(own.crossings.data(), 4);
        prefetch(own.costs.data(), addresses_[id].slot * own.portals.size());
    }

    /// Returns the region of an open cell. It must be settled.
    node_id region_of(cluster_cell at) const {
        return regions_.region_of(at.cluster, clusters_[at.cluster].component_of(at.place));
    }

    /// Whether a cell was open when its cluster was last labelled.
    bool was_open(cluster_cell at) const {
        return (clusters_[at.cluster].open[at.place / 64] >> at.place % 64 & 1) != 0;
    }

    void note_edit(node_id index) {
        if (index < clusters_.size() && !std::exchange(clusters_[index].is_edited, true)) edited_.push_back(index);
    }

    /// Notes a cluster as edited if its cells are not as they were.
    void compare(const unit_view<Map>& view, node_id index) {
        if (index < clusters_.size() && builder_.read_cells(view, index) != clusters_[index].checksum) note_edit(index);
    }

    /// Takes one step of a round, and returns the work done. It must not be settled.
    std::size_t work(const unit_view<Map>& view) {
        if (stage_ == stage::idle) {
            for (const node_id index : edited_) clusters_[index].is_edited = false, touch(index);
            labelled_ = round_.size();
            edited_.clear();
            enter(stage::labelling);
            return round_.size() / 8 + 1;
        }
        if (stage_ == stage::creating) return create();
        if (stage_ == stage::labelling && next_ < labelled_) return label(view, round_[next_++]);
        if (stage_ == stage::crossing && next_ < round_.size()) return cross(view, round_[next_++]);
        if (stage_ == stage::joining && next_ < round_.size()) return join(round_[next_++]);
        if (stage_ == stage::noting && next_ < round_.size()) return note_edges(round_[next_++]);
        if (stage_ != stage::relabelling) return enter(static_cast<stage>(static_cast<int>(stage_) + 1)), 1;
        if (!regions_.is_ready()) return regions_.work(clusters_, traits_of<Map>.is_two_way);
        // The landmarks get less telling as the map gets more expensive.
        rebuilt_ += is_built_ ? labelled_ : 0;
        if (rebuilt_ > clusters_.size() / 8 + 16) rebuilt_ = 0, table_.remeasure();
        round_ = {};
        is_built_ = true;
        return enter(stage::idle), 1;
    }

    /// Measures or repairs the landmarks of the portals a little.
    std::size_t work_on_landmarks(const unit_view<Map>& view, std::size_t budget) {
        if (table_.is_between_floods()) flooded_.count = addresses_.size();
        return 3 * table_.work(portal_numbers{addresses_.size()},
                               both_ways{*this, view.cheapest_step(), flooded_.count}, budget / 3 + 1);
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = bytes_of(clusters_) + bytes_of(addresses_) + bytes_of(free_ids_) + bytes_of(edited_);
        for (const cluster_type& each : clusters_) bytes += each.memory_bytes();
        return bytes + builder_.memory_bytes() + regions_.memory_bytes() + table_.memory_bytes();
    }

private:
    enum class stage : std::uint8_t { idle, creating, labelling, crossing, joining, noting, relabelling };

    /// The edges between portals, each at about the mean of its costs in the two directions. With links it is the
    /// lower cost, since a link lands on a cell without paying for it.
    struct both_ways {
        const portal_graph& graph;
        ticks step;
        std::size_t count;  // Portals that were added after a flood began have no place in it.

        ticks cheapest_step() const { return step; }
        bool is_open(node_id id) const { return graph.addresses_[id].cluster != no_node; }
        static ticks evened(ticks a, ticks b) { return traits_of<Map>.has_links ? smaller(a, b) : (a + b) / 2; }

        template <class Visit>
        void neighbors(node_id id, Visit visit) const {
            const auto [index, slot] = graph.addresses_[id];
            if (index == no_node) return;
            const cluster_type& own = graph.clusters_[index];
            for (unsigned other = 0; other < own.portals.size(); ++other) {
                if (other != slot && own.joins(slot, other) && own.portals[other].id < count)
                    visit(own.portals[other].id, evened(own.cost(slot, other), own.cost(other, slot)));
            }
            for (const crossing& each : own.crossings) {
                if (each.slot == slot && each.portal < count) visit(each.portal, each.ticks_cost());
            }
        }

        template <class Search, class Visit>
        void improving_neighbors(const Search& search, Visit visit) const {
            neighbors(search.at, visit);
        }
    };

    void enter(stage next) { stage_ = next, next_ = 0; }

    void touch(node_id index) {
        if (!std::exchange(clusters_[index].is_touched, true)) round_.push_back(index);
    }

    std::size_t create() {
        clusters_.reserve(layout_.count());
        clusters_.emplace_back();
        note_edit(static_cast<node_id>(clusters_.size() - 1));
        if (clusters_.size() == layout_.count()) enter(stage::idle);
        return 1;
    }

    std::size_t label(const unit_view<Map>& view, node_id index) {
        cluster_type& own = clusters_[index];
        const std::uint16_t before = own.components;
        const std::uint64_t checksum = builder_.read_cells(view, index);
        own.has_changed = true;
        // Without links, the ways inside a cluster depend on its own cells alone.
        own.has_true_fields &= std::exchange(own.checksum, checksum) == checksum && !traits_of<Map>.has_links;
        if (own.has_true_fields) return cluster_cells / 4;
        builder_.read_edges(view, unit_size_);
        builder_.label(own);
        if (own.components != before) regions_.forget();
        ++version_;
        return 2 * cluster_cells;
    }

    /// Sums up which components the crossings join. The regions stay as they are while it does.
    static std::uint64_t joins_of(const cluster_type& own) {
        std::uint64_t sum = 0;
        std::uint64_t last = ~sum;
        for (const crossing& each : own.crossings) {
            const std::uint64_t pair = (std::uint64_t{each.cluster} << 8 | own.portals[each.slot].component) << 9 |
                                       std::uint64_t{each.component} << 1 | each.is_inward;
            if (std::exchange(last, pair) != pair) sum = mixed(sum, pair);
        }
        return sum;
    }

    std::size_t cross(const unit_view<Map>& view, node_id index) {
        cluster_type& own = clusters_[index];
        const std::uint64_t joins = joins_of(own);
        const buffer<crossing> before = std::move(own.crossings);
        const bool has_same_cells = builder_.read_cells(view, index) == own.checksum;
        builder_.read_edges(view, unit_size_);
        builder_.choose_crossings(view, clusters_, chosen_, own.crossings);
        const bool has_same_portals = take_chosen_portals(index);
        if (own.has_changed) touch_neighbors(index, before), touch_neighbors(index, own.crossings);
        if (joins_of(own) != joins) regions_.forget();
        ++version_;
        const bool keeps_fields = has_same_portals && (own.has_true_fields || !own.has_changed);
        own.has_changed |= !has_same_portals;
        if (keeps_fields) return 2 * cluster_cells;
        own.has_true_fields = has_same_cells;
        return 2 * cluster_cells + builder_.find_ways(own);
    }

    /// Has those clusters at the far ends of some crossings choose again that no longer agree with this one.
    void touch_neighbors(node_id index, const buffer<crossing>& crossings) {
        for (const crossing& each : crossings) {
            if (!clusters_[each.cluster].is_touched && !agree(index, each.cluster)) touch(each.cluster);
        }
    }

    /// Whether the crossings between two clusters are the same seen from either. One-way edges are not compared.
    bool agree(node_id first, node_id second) const {
        const cluster_type& own = clusters_[first];
        const cluster_type& other = clusters_[second];
        std::size_t unmatched = 0;
        for (const crossing& each : own.crossings) unmatched += std::size_t{each.cluster == second};
        for (const crossing& back : other.crossings) {
            if (back.cluster != first) continue;
            const auto is_mirror = [&](const crossing& each) {
                const portal near_end = own.portals[each.slot];
                const portal far_end = other.portals[back.slot];
                return each.cluster == second && each.place == far_end.place && each.component == far_end.component &&
                       back.portal == near_end.id && back.place == near_end.place &&
                       back.component == near_end.component;
            };
            if (first_where(own.crossings, is_mirror) == own.crossings.size()) return false;
            --unmatched;
        }
        return traits_of<Map>.is_two_way && unmatched == 0;
    }

    /// A cell that stays a portal keeps its id. Returns whether the portals are the same as before.
    bool take_chosen_portals(node_id index) {
        buffer<portal>& old = clusters_[index].portals;
        std::size_t kept = 0;
        for (const portal& each : old) {
            const std::size_t slot = first_where(chosen_, [&](portal other) { return other.place == each.place; });
            if (slot < chosen_.size()) {
                chosen_[slot].id = each.id, chosen_[slot].field = each.field, ++kept;
            } else {
                addresses_[each.id] = {};
                free_ids_.push_back(each.id);
            }
        }
        for (node_id slot = 0; slot < chosen_.size(); ++slot) {
            if (chosen_[slot].id == no_node) chosen_[slot].id = new_id();
            addresses_[chosen_[slot].id] = {index, slot};
        }
        const bool is_same = kept == old.size() && kept == chosen_.size();
        old = buffer<portal>{chosen_};
        return is_same;
    }

    node_id new_id() {
        if (free_ids_.empty()) {
            free_ids_.push_back(static_cast<node_id>(addresses_.size()));
            addresses_.push_back({});
        }
        const node_id id = free_ids_.back();
        free_ids_.pop_back();
        if (table_.has_rows()) table_.add_node(id);
        return id;
    }

    /// Finds the portal at the far end of each crossing, and gives each new portal the costs that its neighbors imply.
    std::size_t join(node_id index) {
        const cluster_type& own = clusters_[index];
        for (crossing& each : own.crossings) {
            const buffer<portal>& beyond = clusters_[each.cluster].portals;
            const std::size_t slot = first_where(beyond, [&](portal other) { return other.place == each.place; });
            each.portal = slot < beyond.size() ? beyond[slot].id : no_node;
        }
        for (std::size_t i = 0; table_.has_rows() && i < own.portals.size(); ++i) {
            auto& row = table_.row_of(own.portals[i].id);
            if (row.words != table_type::blank.words) continue;
            each_edge(own.portals[i].id,
                      [&](node_id other, ticks cost) { table_.relax(row, table_.row_of(other), cost); });
        }
        ++version_;
        return 4 * own.portals.size() + 1;
    }

    std::size_t note_edges(node_id index) {
        cluster_type& own = clusters_[index];
        const bool has_changed = std::exchange(own.has_changed, false) && table_.has_rows();
        own.is_touched = false;
        for (std::size_t i = 0; has_changed && i < own.portals.size(); ++i)
            each_edge(own.portals[i].id,
                      [&](node_id other, ticks cost) { table_.note_edge(own.portals[i].id, other, cost); });
        return has_changed ? own.costs.size() + 1 : 1;
    }

    template <class Visit>
    void each_edge(node_id id, Visit visit) const {
        both_ways{*this, 0, addresses_.size()}.neighbors(id, visit);
    }

    table_type table_{true};
    cluster_layout<Map> layout_;
    cluster_builder<Map> builder_;
    vector<cluster_type> clusters_;
    buffer<address> addresses_;
    buffer<node_id> free_ids_;
    buffer<portal> chosen_;
    buffer<node_id> edited_;
    buffer<node_id> round_;  // The first `labelled_` of these were edited, and the rest are their neighbors.
    cluster_regions regions_;
    portal_numbers flooded_;
    std::size_t labelled_ = 0;
    std::size_t next_ = 0;
    std::size_t rebuilt_ = 0;  // This many clusters have been rebuilt since the landmarks were measured.
    std::uint64_t version_ = 0;
    int unit_size_ = 1;
    stage stage_ = stage::idle;
    bool is_built_ = false;
};

}  // namespace lodestar::detail
