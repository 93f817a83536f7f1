// The part of the graph interface that a world built over another passes straight on.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/graph.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

template <class Base>
class borrowed_base {
public:
    explicit borrowed_base(const Base& world) : base_(&world) {}

    const Base& base() const { return *base_; }

private:
    const Base* base_;
};

template <class Base>
class watched_base : public watchable {
public:
    watched_base() = default;
    explicit watched_base(const Base& world) : base_(watched(world)) {}

    /// Returns false once the world underneath is destroyed. This one then has the error `errc::no_map`, and no nodes.
    bool has_base() const { return static_cast<bool>(base_); }

    /// Returns the world underneath, which must still exist.
    const Base& base() const { return *base_; }

private:
    graph_handle<Base> base_;
};

template <class Base>
class owned_base : public watchable {
public:
    owned_base() = default;
    explicit owned_base(Base world) : base_(std::move(world)) {}

protected:
    const Base& base() const { return base_; }

private:
    Base base_;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define LODESTAR_PASS_ON_IF(condition, name)                                                                      \
    template <class... Arguments, class World = Base>                                                             \
    requires(condition)                                                                                           \
    LODESTAR_INLINE auto name(const Arguments&... arguments) const                                                \
        -> decltype(static_cast<const World*>(nullptr)->name(arguments...)) { return this->base().name(arguments...); }

// A member that the manual does not name is a hook only on the library's own worlds.
#define LODESTAR_PASS_ON(name) LODESTAR_PASS_ON_IF(traits_of<World>.has_error, name)

// The same for a member whose first template parameter, of the given kind, the caller names.
#define LODESTAR_PASS_ON_TEMPLATE(kind, name)                                                                     \
    template <kind First, class... Arguments, class World = Base>                                                 \
    LODESTAR_INLINE auto name(const Arguments&... arguments) const                                                \
        -> decltype(static_cast<const World*>(nullptr)->template name<First>(arguments...)) {                     \
        return this->base().template name<First>(arguments...);                                                   \
    }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

/// Returns those of a world's traits that still hold for a wrapper with edges of its own.
constexpr graph_traits inherited_traits(graph_traits base, bool is_watched) {
    return {.work_limit = base.work_limit,
            .has_error = true,
            .counts_edits = true,
            .has_journal = base.has_journal,
            .has_numbering = base.has_numbering,
            .has_base = is_watched,
            .costs_in_ticks = base.costs_in_ticks,
            .measures_heuristics = true,
            .is_tiled = base.is_tiled,
            .is_hex = base.is_hex,
            .has_kinds = base.has_kinds,
            .wraps = base.wraps,
            .is_inflated = base.is_inflated};
}

/// Passes on all that concerns nodes, for a world with edges of its own. Each member exists only if `Base` has it.
template <class Base, class Holder = borrowed_base<Base>>
class wrapper : public Holder {
    static constexpr bool is_watched = std::is_same_v<Holder, watched_base<Base>>;

public:
    using node_type = node_t<Base>;
    using cost_type = cost_t<Base>;
    static constexpr graph_traits lodestar_traits = inherited_traits(traits_of<Base>, is_watched);

    using Holder::Holder;

    lodestar::error error() const { return lost_base() ? errc::no_map : error_of(this->base()); }
    bool contains(const node_type& at) const { return !lost_base() && detail::contains(this->base(), at); }
    bool is_open(const node_type& at) const { return !lost_base() && !end_error(this->base(), at); }
    std::uint64_t known_edits() const { return lost_base() ? 0 : revision_of(this->base()); }
    std::uint64_t index_of(const node_type& at) const requires indexed_graph<Base> {
        return detail::index_of(this->base(), at);
    }
    node_type node_at(node_id index) const requires indexed_graph<Base> { return detail::node_at(this->base(), index); }

    LODESTAR_PASS_ON_IF(true, node_count)
    LODESTAR_PASS_ON(numbering)
    LODESTAR_PASS_ON_IF(true, hash)
    LODESTAR_PASS_ON_IF(true, revision)
    LODESTAR_PASS_ON(changes_since)
    LODESTAR_PASS_ON(entry)
    LODESTAR_PASS_ON(kind)
    LODESTAR_PASS_ON(is_solid)
    LODESTAR_PASS_ON(each_closed_by)
    LODESTAR_PASS_ON(has_floors)
    LODESTAR_PASS_ON(cheapest_step)
    LODESTAR_PASS_ON(covers)
    LODESTAR_PASS_ON(separation)
    LODESTAR_PASS_ON(wrapped_to_map)
    LODESTAR_PASS_ON(offset_between)
    LODESTAR_PASS_ON(stored_precision)
    LODESTAR_PASS_ON(space)

private:
    bool lost_base() const {
        if constexpr (is_watched) return !this->has_base();
        return false;
    }
};

/// The base of a world that users build over one of their own maps, and may keep for longer than that map.
template <class Base>
using overlay = wrapper<Base, watched_base<Base>>;

/// Passes on edges, heuristics and shape as well, so that it can stand wherever `Base` can.
template <class Base, class Holder>
class transparent_wrapper : public wrapper<Base, Holder> {
public:
    static constexpr graph_traits lodestar_traits = traits_of<Base>;

    using wrapper<Base, Holder>::wrapper;

    LODESTAR_PASS_ON(neighbors)
    LODESTAR_PASS_ON(predecessors)
    LODESTAR_PASS_ON(successors)
    LODESTAR_PASS_ON(improving_neighbors)
    LODESTAR_PASS_ON(useful_predecessors)
    LODESTAR_PASS_ON(edge_cost)
    LODESTAR_PASS_ON(estimate)
    LODESTAR_PASS_ON(stored_map)
    LODESTAR_PASS_ON(tables)
    LODESTAR_PASS_ON(width)
    LODESTAR_PASS_ON(height)
    LODESTAR_PASS_ON(depth)
    LODESTAR_PASS_ON(period)
    LODESTAR_PASS_ON(place)
    LODESTAR_PASS_ON(unobstructed_cost)
    LODESTAR_PASS_ON(each_adjacent)
    LODESTAR_PASS_ON(splits)
    LODESTAR_PASS_ON(each_linked_position)
    LODESTAR_PASS_ON(has_shortcuts)
    LODESTAR_PASS_ON(has_only_steps)
    LODESTAR_PASS_ON(only_adds_edges)
    LODESTAR_PASS_ON(links)
    LODESTAR_PASS_ON(estimate_version)
    LODESTAR_PASS_ON_TEMPLATE(bool, large_unit_steps)
    LODESTAR_PASS_ON_TEMPLATE(bool, steps)
    LODESTAR_PASS_ON_TEMPLATE(bool, useful_steps)
    LODESTAR_PASS_ON_TEMPLATE(class, measure)
};

#undef LODESTAR_PASS_ON
#undef LODESTAR_PASS_ON_IF
#undef LODESTAR_PASS_ON_TEMPLATE

}  // namespace lodestar::detail
