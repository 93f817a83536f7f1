// Works out one cluster from the map: its components, its crossings, and the ways between its portals.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/index/detail/live/cluster.hpp>
#include <lodestar/search/astar.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// The cells of one cluster, with their two-way steps reversed, so that a flood from a portal finds the ways to it.
template <class Map>
struct cluster_ground {
    using node_type = node_id;
    using cost_type = ticks;
    using layout_type = cluster_layout<Map>;
    static constexpr graph_traits lodestar_traits{.costs_in_ticks = true, .prunes_successors = true};

    layout_type layout;
    std::array<std::uint32_t, cluster_cells> exits{};  ///< Each has a bit for each step out of its cell.
    vector<std::array<ticks, layout_type::step_count>> costs =
        vector<std::array<ticks, layout_type::step_count>>(cluster_cells);  ///< Those are of the steps into each cell.
    ticks cheapest = 0;

    static std::size_t node_count() { return cluster_cells; }
    ticks cheapest_step() const { return cheapest; }

    template <class Visit>
    LODESTAR_INLINE void each_exit(node_id from, Visit visit) const {
        for (std::uint32_t rest = exits[from]; rest != 0; rest &= rest - 1) {
            const auto code = static_cast<unsigned>(std::countr_zero(rest));
            visit(layout.after(from, code), code);
        }
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        // Whether a step improves cannot be predicted, so all are tested before any is taken.
        std::uint32_t improving = 0;
        each_exit(search.id, [&](node_id to, unsigned code) LODESTAR_INLINE {
            improving |= std::uint32_t{search.nodes.improves(to, search.g + costs[search.id][code])} << code;
        });
        for (; improving != 0; improving &= improving - 1) {
            const auto code = static_cast<unsigned>(std::countr_zero(improving));
            visit(node_id{layout.after(search.id, code)}, costs[search.id][code]);
        }
    }
};

template <class Map>
class cluster_builder {
    using node = node_t<Map>;
    using layout_type = cluster_layout<Map>;
    using position = typename layout_type::position;
    using cluster_type = cluster<node::dimensions>;

public:
    cluster_builder() = default;
    explicit cluster_builder(const layout_type& layout) { ground_.layout = layout; }

    /// Reads a cluster's cells, and returns a checksum of their costs.
    std::uint64_t read_cells(const unit_view<Map>& view, node_id index) {
        index_ = index;
        corner_ = layout().corner_of(index);
        ground_.cheapest = unreached<ticks>;
        std::uint64_t checksum = 0;
        for (unsigned place = 0; place < cluster_cells; ++place) {
            cells_[place] = view.passage_at(node_at(place));
            if (cells_[place].cost != 0) ground_.cheapest = smaller(ground_.cheapest, cells_[place].cost);
            checksum = mixed(checksum, static_cast<std::uint64_t>(cells_[place].packed()));
        }
        return checksum;
    }

    /// Reads the edges of the cells that were just read. The calls below are about that cluster.
    void read_edges(const unit_view<Map>& view, int unit_size) {
        others_.clear();
        const auto entry = [&](node at) LODESTAR_INLINE {
            const position offset = layout().position_of(at) - corner_;
            return layout().is_inside(offset) ? cells_[layout().place_of(offset)] : view.passage_at(at);
        };
        for (unsigned place = 0; place < cluster_cells; ++place) {
            ground_.exits[place] = 0;
            if (cells_[place].cost == 0) continue;
            const node at = node_at(place);
            body_steps<false>(view.world(), at, unit_size, entry,
                              [&](node to, ticks cost) LODESTAR_INLINE { add_edge(place, to, cost); });
            if constexpr (!traits_of<Map>.is_two_way) {
                body_steps<true>(view.world(), at, unit_size, entry, [&](node from, ticks cost) {
                    if (!is_step_inside(place, from)) others_.push_back({from, cost, place, true});
                });
            }
        }
        if constexpr (!traits_of<Map>.is_two_way) set_one_way_steps_aside();
    }

    void label(cluster_type& out) {
        std::array<bool, cluster_cells> is_labelled{};
        buffer<std::uint8_t> labels(cluster_cells);
        out.components = 0;
        out.open = {};
        for (node_id first = 0; first < cluster_cells; ++first) {
            if (cells_[first].cost == 0 || is_labelled[first]) continue;
            is_labelled[first] = true;
            for (waiting_.push_back(first); !waiting_.empty();) {
                const node_id place = waiting_.back();
                waiting_.pop_back();
                out.open[place / 64] |= std::uint64_t{1} << place % 64;
                labels[place] = static_cast<std::uint8_t>(out.components);
                ground_.each_exit(place, [&](node_id to, unsigned /*code*/) {
                    if (!std::exchange(is_labelled[to], true)) waiting_.push_back(to);
                });
            }
            ++out.components;
        }
        out.labels = out.components > 1 ? std::move(labels) : buffer<std::uint8_t>{};
    }

    /// Keeps one edge for each pair of components and each stretch of eight cells of border, and every link. The two
    /// clusters at an edge make the same choice. The portals are listed in order of place, and have no ids yet.
    void choose_crossings(const unit_view<Map>& view, const vector<cluster_type>& all, buffer<portal>& portals,
                          buffer<crossing>& crossings) {
        candidates_.clear();
        for (const other_edge& each : others_) consider(view, all, each);
        sort_unique(
            candidates_, [](const candidate& a, const candidate& b) { return a.is_before(b); },
            [](const candidate& each) {
                return std::pair{each.group, each.link};
            });
        portals.clear();
        for (const candidate& each : candidates_)
            portals.push_back({no_node, each.edge.slot, all[index_].component_of(each.edge.slot), 0});
        sort_unique(
            portals, [](portal a, portal b) { return a.place < b.place; }, [](portal each) { return each.place; });
        crossings = buffer<crossing>(candidates_.size());
        for (std::size_t i = 0; i < crossings.size(); ++i) {
            crossings[i] = candidates_[i].edge;
            crossings[i].slot = static_cast<std::uint8_t>(
                bisect(portals, [&](portal each) { return each.place >= crossings[i].slot; }));
        }
    }

    /// Floods the cluster from each of its portals, and returns the work done.
    std::size_t find_ways(cluster_type& out) {
        const std::size_t count = out.portals.size();
        std::array<unsigned, cluster_cells> taken{};
        unsigned fields = 0;
        for (portal& each : out.portals) {
            each.field = static_cast<std::uint8_t>(taken[each.component]++);
            fields = larger(fields, taken[each.component]);
        }
        constexpr unsigned stay = layout_type::no_step * (node::dimensions == 2 ? 17 : 1);
        out.fields = buffer<std::uint8_t>(fields * cluster_type::field_bytes, stay);
        out.costs = buffer<std::uint16_t>(count * count);
        exact_costs_.resize(count * count);
        std::size_t work = 0;
        ticks most = 0;
        for (std::size_t to = 0; to < count; ++to) {
            work += flood(out, out.portals[to]);
            for (std::size_t from = 0; from < count; ++from) {
                const node_id place = out.portals[from].place;
                most = larger(most, exact_costs_[from * count + to] =
                                        loop_.nodes().is_reached(place) ? loop_.nodes().cost(place) : -1);
            }
        }
        out.shift = static_cast<std::uint8_t>(std::bit_width(static_cast<std::uint64_t>(most / cluster_type::no_way)));
        for (std::size_t i = 0; i < count * count; ++i)
            out.costs[i] =
                exact_costs_[i] < 0 ? cluster_type::no_way : static_cast<std::uint16_t>(exact_costs_[i] >> out.shift);
        return work;
    }

    std::size_t memory_bytes() const {
        return bytes_of(ground_.costs) + bytes_of(others_) + bytes_of(candidates_) + bytes_of(exact_costs_) +
               loop_.memory_bytes();
    }

private:
    /// An edge that is not a two-way step inside the cluster.
    struct other_edge {
        node to;
        ticks cost;
        unsigned place;
        bool is_inward;
    };

    struct candidate {
        std::uint64_t group;
        std::uint64_t link;  // It tells links apart, and is 0 for a step.
        ticks score;
        std::uint64_t ends;
        crossing edge;  // Its `slot` is still the place of its near end.

        bool is_before(const candidate& other) const {
            if (group != other.group || link != other.link)
                return group != other.group ? group < other.group : link < other.link;
            return score != other.score ? score < other.score
                   : ends != other.ends ? ends < other.ends
                                        : edge.cost < other.edge.cost;
        }
    };

    const layout_type& layout() const { return ground_.layout; }
    LODESTAR_INLINE node node_at(unsigned place) const { return layout().node_at(corner_ + layout().offset_of(place)); }

    LODESTAR_INLINE bool is_step_inside(unsigned place, node other) const {
        const position offset = layout().position_of(other) - corner_;
        return layout().is_inside(offset) &&
               (!traits_of<Map>.has_links || longest_gap(offset, layout().offset_of(place)) == 1);
    }

    LODESTAR_INLINE void add_edge(unsigned place, node to, ticks cost) {
        if (!is_step_inside(place, to)) return others_.push_back({to, cost, place, false});
        const unsigned code =
            layout_type::steps::encode(layout().position_of(to) - corner_ - layout().offset_of(place));
        ticks& stored = ground_.costs[layout().after(place, code)][layout_type::opposite(code)];
        stored = traits_of<Map>.has_links && (ground_.exits[place] >> code & 1) != 0 ? smaller(stored, cost) : cost;
        ground_.exits[place] |= 1U << code;
    }

    void set_one_way_steps_aside() {
        for (node_id place = 0; place < cluster_cells; ++place) {
            ground_.each_exit(place, [&](node_id to, unsigned code) {
                if ((ground_.exits[to] >> layout_type::opposite(code) & 1) != 0) return;
                const ticks cost = ground_.costs[to][layout_type::opposite(code)];
                others_.push_back({node_at(to), cost, place, false});
                others_.push_back({node_at(place), cost, to, true});
                ground_.exits[place] &= ~(1U << code);
            });
        }
    }

    /// On squares and voxels, a diagonal step is not needed where the cell one step along one of its axes is open.
    static bool has_way_round(const unit_view<Map>& view, node from, node to) {
        if constexpr (traits_of<Map>.is_two_way && !traits_of<Map>.is_hex) {
            for (int axis = 0; axis < node::dimensions; ++axis) {
                node beside = from;
                beside[axis] = to[axis];
                if (beside != from && beside != to && has_no_corners(view.passage_at(beside))) return true;
            }
        }
        return false;
    }

    /// Counts the walls that cut the border between the start of a stretch and a straight step across it. Doors on the
    /// two sides of one may be far apart. A wall that is only one cell deep is easily passed, and does not count.
    static unsigned walls_before(const unit_view<Map>& view, node first, node second, position offset) {
        unsigned count = 0;
        if constexpr (traits_of<Map>.is_square) {
            const cell across = second - first;
            const int axis = across.x != 0 ? 1 : 0;
            const cell back = axis == 0 ? cell{-1, 0} : cell{0, -1};
            const auto is_deep_wall = [&](cell at, cell behind) {
                return view.entry(at) == 0 && view.entry(behind) == 0;
            };
            for (int i = 1; i <= offset[axis] % 8; ++i) {
                const cell a = first + back * i;
                count += unsigned{is_deep_wall(a, a - across) || is_deep_wall(a + across, a + across * 2)};
            }
        }
        return count;
    }

    void consider(const unit_view<Map>& view, const vector<cluster_type>& all, const other_edge& edge) {
        const node from = node_at(edge.place);
        const cluster_cell beyond = layout().locate(edge.to);
        const std::uint8_t own = all[index_].component_of(edge.place);
        const std::uint8_t other = all[beyond.cluster].component_of(beyond.place);
        const bool is_step = longest_gap(layout().position_of(from), layout().position_of(edge.to)) == 1;
        if (from == edge.to || (is_step && beyond.cluster == index_ && own == other)) return;
        // Everything below is measured from the same end, whichever cluster is asking.
        const bool is_first = index_ != beyond.cluster ? index_ < beyond.cluster : edge.place < beyond.place;
        const node first = is_first ? from : edge.to;
        const node second = is_first ? edge.to : from;
        if (is_step && has_way_round(view, first, second)) return;
        const position offset = layout().offset_of(is_first ? edge.place : beyond.place);
        std::uint64_t stretch = 0;
        ticks off_centre = 0;
        for (int axis = 0; axis < node::dimensions; ++axis) {
            stretch = stretch << 1 | static_cast<std::uint64_t>(offset[axis] >> 3);
            off_centre += gap(offset[axis] % 8 * 2, 7);
        }
        stretch = stretch << 3 | (is_step ? walls_before(view, first, second, offset) : 0);
        const std::uint64_t ends = std::uint64_t{view.world().index_of(first)} << 32 | view.world().index_of(second);
        const std::uint64_t group = (std::uint64_t{beyond.cluster} << 16 | std::uint64_t{own} << 8 | other) << 7 |
                                    stretch << 1 | edge.is_inward;
        // A cheap place to cross is better, and then one near the middle of its stretch.
        const ticks score = (cells_[edge.place].cost + view.entry(edge.to)) * (32 + off_centre);
        const auto cost = static_cast<std::uint32_t>(smaller<ticks>(edge.cost / 64, 0xFFFFFFFF));
        candidates_.push_back({group,
                               is_step ? 0 : ends,
                               score,
                               ends,
                               {beyond.cluster, no_node, cost, beyond.place, other,
                                static_cast<std::uint8_t>(edge.place), edge.is_inward}});
    }

    std::size_t flood(cluster_type& out, const portal& from) {
        no_goal<cluster_ground<Map>> everywhere;
        loop_.begin(ground_, {ground_.cheapest});
        loop_.add_start(ground_, from.place, everywhere);
        loop_.run(ground_, ground_, everywhere, unlimited);
        for (node_id place = 0; place < cluster_cells; ++place) {
            if (!loop_.nodes().is_reached(place)) continue;
            const node_id next = loop_.nodes().parent(ground_, place, place);
            out.set_step(from.field, place,
                         layout_type::steps::encode(layout().offset_of(next) - layout().offset_of(place)));
        }
        return loop_.stats().work;
    }

    cluster_ground<Map> ground_;
    std::array<passage, cluster_cells> cells_{};
    buffer<other_edge> others_;
    buffer<candidate> candidates_;
    buffer<node_id> waiting_;
    buffer<ticks> exact_costs_;
    search_loop<cluster_ground<Map>, bucket_queue> loop_;
    position corner_;
    node_id index_ = 0;
};

}  // namespace lodestar::detail
