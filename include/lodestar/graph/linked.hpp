// Any world with edges added and taken away: teleporters, ladders, drops, thin walls and one-way cells.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/graph/detail/link_list.hpp>
#include <lodestar/graph/detail/link_table.hpp>
#include <lodestar/graph/detail/shortcuts.hpp>
#include <lodestar/graph/detail/wrapper.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/tile/tiles.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar {

/// Search this in place of the world, whose edits it sees. It refers to the world and does not copy it.
/// A setter that refuses returns why and changes nothing.
template <class World>
class linked : public detail::overlay<World> {
    static_assert(detail::require_graph<World>());
    using node = node_t<World>;
    using cost = cost_t<World>;
    using link_kind = detail::link_kind;

public:
    static constexpr graph_traits lodestar_traits = [] {
        graph_traits own = detail::overlay<World>::lodestar_traits.with(&graph_traits::has_links);
        own.has_journal = has_revision<World>;
        own.has_stored_map = traits_of<World>.has_stored_map && !traits_of<World>.has_links;
        own.is_paged = own.prunes_successors = traits_of<World>.is_paged || traits_of<World>.is_slow_to_read;
        return own;
    }();

    explicit linked(const World& world) : detail::overlay<World>(world) { shortcuts_.clear(world); }
    explicit linked(const World&&) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(linked)

    /// Puts the same links over another world, such as the old one after a move.
    void rebind(const World& world) {
        linked rebound{world};
        rebound.table_ = table_;
        rebound.shortcuts_.make_room();
        rebound.links_.make_room(links_.count());
        rebound.list_shortcuts();
        *this = std::move(rebound);
    }
    void rebind(const World&&) = delete;  // a temporary would dangle

    /// Adds a one-way step, usable while both its ends are open, or changes its cost. `price` is all that it costs.
    template <cost_value Price>
    lodestar::error add_link(const node& from, const node& to, Price price) {
        detail::require_edge_cost<length_t<World>, Price>();
        if (!has_both(from, to)) return errc::missing_node;
        if (const errc fault = detail::cost_error(price); fault != errc::none) return fault;
        const cost exact = detail::nearest_cost<World>(price);
        if (exact == detail::unreached<cost>) return errc::cost_overflow;
        shortcuts_.make_room();
        links_.make_room(1);
        const bool replaces = table_.has(this->base(), from, to, link_kind::added);
        table_.add(this->base(), from, to, link_kind::added, exact);
        if constexpr (tile_graph<World>) has_rounded_link_ = has_rounded_link_ || !detail::is_exact_cost(exact);
        if (replaces) table_.remove(this->base(), from, to, link_kind::added);
        if (replaces || !shortcuts_.is_current(this->base())) return list_shortcuts();
        list_link(from, to, exact);
        return {};
    }

    /// Adds a link each way, or neither.
    template <cost_value Price>
    lodestar::error add_two_way_link(const node& a, const node& b, Price price) {
        if (!has_both(a, b)) return errc::missing_node;
        table_.make_room(this->base(), a, 2);
        table_.make_room(this->base(), b, 2);
        links_.make_room(2);
        const lodestar::error refused = add_link(a, b, price);
        return refused ? refused : add_link(b, a, price);
    }

    lodestar::error remove_link(const node& from, const node& to) {
        if (!has_both(from, to)) return errc::missing_node;
        shortcuts_.make_room();
        links_.make_room(0);
        table_.remove(this->base(), from, to, link_kind::added);
        return list_shortcuts();
    }

    /// Forbids the world's own step from one node to another, or allows it again.
    lodestar::error set_forbidden(const node& from, const node& to, bool forbidden = true) {
        if (!has_both(from, to)) return errc::missing_node;
        if (table_.has(this->base(), from, to, link_kind::forbidden) != forbidden) {
            mark(from, to, link_kind::forbidden, forbidden);
        }
        return {};
    }

    /// Puts a wall between two cells that share a side, or takes it away. No diagonal slips past its ends.
    lodestar::error set_thin_wall(const node& a, const node& b, bool standing = true) requires tile_graph<World> {
        if (!has_both(a, b)) return errc::missing_node;
        if (a == b || detail::separation(this->base(), a, b) != 1) return errc::not_adjacent;
        if (table_.has(this->base(), a, b, link_kind::walled) == standing) return {};
        // A step is stopped if a and b both lie on shortest side-by-side walks between its ends.
        const auto apart = [&](const node& p, const node& q) {
            const double line = detail::separation(this->base(), p, q);
            return detail::math::lround(line * line);
        };
        detail::vector<node_pair> stopped;
        detail::each_step_around(this->base(), a, [&](const node& from) {
            detail::each_step_around(this->base(), from, [&](const node& to) {
                const auto between = [&](const node& c) { return apart(from, c) + apart(c, to) == apart(from, to); };
                if (between(a) && between(b)) stopped.push_back({from, to});
            });
        });
        if (standing) make_room(stopped);
        for (const node_pair& each : stopped) mark(each.from, each.to, link_kind::walled, standing);
        return {};
    }

    /// Lets `at` be entered only from its neighbor `from`.
    lodestar::error set_one_way(const node& from, const node& at) requires tile_graph<World> {
        if (!has_both(from, at)) return errc::missing_node;
        bool adjacent = false;
        detail::each_step_around(this->base(), at, [&](const node& other) { adjacent = adjacent || other == from; });
        if (!adjacent || from == at) return errc::not_adjacent;
        detail::vector<node_pair> inward;
        detail::each_step_around(this->base(), at, [&](const node& other) { inward.push_back({other, at}); });
        make_room(inward);
        for (const node_pair& each : inward) set_forbidden(each.from, at, !(each.from == from));
        return {};
    }

    /// @name The graph interface
    ///@{
    std::uint64_t known_edits() const {
        return table_.revision() << 32 | (detail::overlay<World>::known_edits() & low_half);
    }
    std::uint64_t revision() const requires has_revision<World> { return known_edits(); }

    template <class Visit>
    bool changes_since(std::uint64_t since, Visit visit) const requires has_revision<World> {
        // Each half of `since` holds the low bits of one journal's revision.
        const auto widen = [](std::uint64_t now, std::uint64_t then) { return now - ((now - then) & low_half); };
        const std::uint64_t base_since = widen(this->base().revision(), since);
        bool known = base_since == this->base().revision();
        if constexpr (traits_of<World>.has_journal) known = this->base().changes_since(base_since, visit);
        return known && table_.changes_since(this->base(), widen(table_.revision(), since >> 32), visit);
    }

    template <bool Backward, class Costs, class Visit>
    void steps(const node& at, Costs costs, Visit visit) const {
        edges<Backward>(
            at, [&](auto own) { this->base().template steps<Backward>(at, costs, own); },
            [&](const node& other) { return costs(other) != 0; }, visit);
    }

    template <class Visit>
    void neighbors(const node& at, Visit visit) const {
        edges<false>(
            at, [&](auto own) { detail::each_neighbor(this->base(), at, own); },
            [&](const node& other) { return this->is_open(other); }, visit);
    }

    template <class Search, class Visit>
    void successors(const Search& search, Visit visit) const {
        detail::remembered_steps(*this, search, visit);
    }

    template <class Visit>
    void predecessors(const node& at, Visit visit) const requires has_predecessors<World> {
        edges<true>(
            at, [&](auto own) { this->base().predecessors(at, own); },
            [&](const node& other) { return this->is_open(other); }, visit);
    }

    template <class Visit>
    void each_adjacent(const node& at, Visit visit) const {
        detail::each_around(this->base(), at, visit);
        for (const auto& each : table_.marks_at(this->base(), at)) {
            if (this->contains(each.other)) visit(each.other);
        }
    }

    /// Returns whether the edges at `at` are the world's own two-way steps, and have never been anything else.
    bool has_only_steps(const node& at) const {
        return traits_of<World>.is_two_way && !table_.was_ever_marked(this->base(), at);
    }

    /// Returns whether the world's own step between two nodes is forbidden, or walled, as `how` says.
    bool has_barrier(const node& from, const node& to, link_kind how) const {
        return table_.has(this->base(), from, to, how);
    }

    /// Returns whether a unit at `at` would have a thin wall running through it.
    bool splits(const node& at, int size) const requires tile_graph<World> {
        return !detail::each_covered(*this, at, size, 1, [&](const node& part) {
            const auto is_joined = [&](const node& to) {
                return !table_.has(this->base(), part, to, link_kind::walled);
            };
            return table_.marks_at(this->base(), part).empty() || detail::each_covered(*this, at, size, 1, is_joined);
        });
    }

    /// This is `steps` for a large unit. A thin wall or a forbidden step stops it by any of its cells, and a link
    /// carries it by any of them: that cell lands on the link's far end.
    template <bool Backward, class Costs, class Visit>
    void large_unit_steps(const node& at, int size, Costs costs, Visit visit) const requires tile_graph<World> {
        const bool is_unmarked = detail::each_covered(
            *this, at, size, 1, [&](const node& part) { return table_.marks_at(this->base(), part).empty(); });
        detail::body_steps<Backward>(this->base(), at, size, costs, [&](const node& other, ticks step) {
            if (is_unmarked || !is_hindered(Backward ? other : at, Backward ? at : other, size)) visit(other, step);
        });
        if (is_unmarked) return;
        each_link_under(at, size, [&](const node& other, const auto& link) {
            if (link.inward == Backward && costs(other) != 0) visit(other, link.price);
        });
    }

    /// Calls `visit` for each position that a link joins to a large unit at `at`, in either direction.
    template <class Visit>
    void each_linked_position(const node& at, int size, Visit visit) const requires tile_graph<World> {
        each_link_under(at, size, [&](const node& other, const auto& /*link*/) { visit(other); });
    }

    /// Calls `visit(position, mark)` for each link at a cell of a unit, with the unit's position at its other end.
    template <class Visit>
    void each_link_under(const node& at, int size, Visit visit) const requires tile_graph<World> {
        detail::each_part(*this, size, [&](const node& offset) {
            for (const auto& each : table_.marks_at(this->base(), detail::shifted(*this, at, offset))) {
                const node other = detail::shifted(*this, each.other, offset * -1);
                if (each.kind == link_kind::added && this->contains(other)) visit(other, each);
            }
            return true;
        });
    }

    const detail::link_list<World>& links() const { return links_; }
    bool only_adds_edges() const { return !table_.has_barriers(); }
    const auto& stored_map() const requires(lodestar_traits.has_stored_map) { return this->base().stored_map(); }
    bool has_shortcuts() const { return !shortcuts_.empty(); }

    /// A link's cost may be rounded too.
    detail::cost_precision stored_precision() const {
        const auto own = has_rounded_link_ ? detail::cost_precision::nearest_tick : detail::cost_precision::exact;
        return detail::larger(own, this->base().stored_precision());
    }

    cost estimate(const node& from, const node& to) const { return measure<default_heuristic>(from, to); }

    template <class Heuristic>
    cost measure(const node& from, const node& to) const {
        Heuristic heuristic;
        return shortcuts_.bound(this->base(), from, to, [&](const node& a, const node& b) {
            return detail::estimate(this->base(), heuristic, a, b);
        });
    }

    ticks unobstructed_cost(const node& from, const node& to) const requires tile_graph<World> {
        return detail::unobstructed_cost(this->base(), from, to);
    }

    /// This number changes whenever `estimate` may.
    std::uint64_t estimate_version() const requires tile_graph<World> {
        return (table_.revision() << 32) + static_cast<std::uint64_t>(this->cheapest_step());
    }
    ///@}

private:
    static constexpr std::uint64_t low_half = 0xFFFFFFFF;

    struct node_pair {
        node from;
        node to;
    };

    void make_room(const detail::vector<node_pair>& pairs) {
        for (const node_pair& each : pairs) {
            for (const node& end : {each.from, each.to}) {
                std::size_t marks = 0;
                for (const node_pair& other : pairs)
                    marks += std::size_t{other.from == end} + std::size_t{other.to == end};
                table_.make_room(this->base(), end, marks);
            }
        }
    }

    bool is_hindered(const node& from, const node& to, int size) const {
        return !detail::each_part(*this, size, [&](const node& offset) {
            const node a = detail::shifted(*this, from, offset);
            const node b = detail::shifted(*this, to, offset);
            return !table_.has(this->base(), a, b, link_kind::walled) &&
                   !table_.has(this->base(), a, b, link_kind::forbidden);
        });
    }

    bool has_both(const node& a, const node& b) const { return this->contains(a) && this->contains(b); }

    void mark(const node& from, const node& to, link_kind how, bool present) {
        present ? table_.add(this->base(), from, to, how) : table_.remove(this->base(), from, to, how);
    }

    lodestar::error list_shortcuts() {
        shortcuts_.clear(this->base());
        links_.clear();
        table_.each_link(this->base(),
                         [&](const node& from, const node& to, cost price) { list_link(from, to, price); });
        return {};
    }

    void list_link(const node& from, const node& to, cost price) {
        shortcuts_.consider(this->base(), from, to, price);
        links_.add({from, to, price});
    }

    template <bool Backward, class OwnEdges, class IsOpen, class Visit>
    void edges(const node& at, OwnEdges own_edges, IsOpen can_use, Visit visit) const {
        const auto& marks = table_.marks_at(this->base(), at);
        auto own = [&](const node& other, auto step) {
            for (const auto& each : marks) {
                if (each.kind != link_kind::added && each.inward == Backward && each.other == other) return;
            }
            visit(other, step);
        };
        own_edges(detail::visit_with<node>(own));
        for (const auto& each : marks) {
            if (each.kind == link_kind::added && each.inward == Backward && can_use(each.other))
                visit(each.other, each.price);
        }
    }

    detail::link_table<World> table_;
    detail::shortcuts<World> shortcuts_;
    detail::link_list<World> links_;
    bool has_rounded_link_ = false;
};

}  // namespace lodestar
