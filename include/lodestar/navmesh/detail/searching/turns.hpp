// What a search of a mesh keeps: the places where its paths turn, and the cones of sight that spread from them.
#pragma once

#include <lodestar/navmesh/detail/searching/tangents.hpp>
#include <lodestar/search/astar.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

enum class turn_role : std::uint8_t { start, corner, gate, link_entry, link_exit, goal };

/// A turn is one way of arriving at a place where a path may change direction.
struct turn {
    site at;
    site heading;  ///< The direction of arrival. For a disc it is a unit vector.
    number g;
    node_id parent;
    node_id face;
    node_id tag;     ///< The number of its start, goal or entrance; or the edge of a gate, or one that leaves a corner.
    node_id record;  ///< Where the best ways to this place are noted.
    std::int32_t radius;  ///< As for a `circle`.
    std::int32_t room;    ///< At an end of a link, as for a `body_spot`.
    std::uint16_t sheet;
    turn_role role;
    std::int8_t side;  ///< It is 1 if the path turns left here, -1 if right, and 0 if it may leave in any direction.
    bool is_settled;   ///< Whether its last straight piece has been checked, and no better way here was known then.
    bool is_lost;      ///< Whether an edit has taken it away.
    bool is_tight;     ///< Whether another wall is nearly in the way of its arc.

    offset arrival() const { return {heading.x, heading.y}; }
    circle disc() const { return {at, radius}; }
    offset normal(offset along) const { return left_of(along) * -side; }
};

/// A cone is the rays from a turn, from `right` anticlockwise to `left`, that are about to enter a face by `edge`.
struct cone {
    node_id root;
    node_id edge;
    site left;
    site right;
    std::uint8_t
        grazed;  ///< Bit 0 says that its left ray has just met a corner, at the end of `edge`; bit 1, its right.
};

constexpr site packed(offset way) { return {static_cast<std::int32_t>(way.x), static_cast<std::int32_t>(way.y)}; }
constexpr offset unpacked(site way) { return {way.x, way.y}; }

/// A node of the search is a turn, a cone or the arrival at a goal. Each is new, so it brings its own estimate.
struct sight {
    enum type : node_id { of_cone, of_turn, of_goal };

    node_id id;
    number estimate = 0;

    static node_id id_for(type kind, std::size_t index) { return static_cast<node_id>(index) << 2 | kind; }
    static node_id index_of(node_id id) { return id >> 2; }
    static type type_of(node_id id) { return static_cast<type>(id & 3); }

    friend bool operator==(sight, sight) = default;
};

struct sights {
    using node_type = sight;
    using cost_type = number;
};

/// The turns keep their own costs and parents, so the search loop has nothing to store.
struct sight_store {
    static constexpr number cost_limit = number{1} << 62;

    static void begin(const sights& /*world*/) {}
    static void resume() {}
    static node_id id_of(const sights& /*world*/, sight at) { return at.id; }
    static sight node_of(const sights& /*world*/, node_id id) { return {id}; }
    static bool is_reached(node_id /*id*/) { return false; }
    static bool improves(node_id /*id*/, number /*g*/) { return true; }
    static number cost(node_id /*id*/) { return cost_limit; }
    static sight parent(const sights& /*world*/, node_id /*id*/, sight at) { return at; }
    static void set(node_id /*id*/, sight /*at*/, number /*g*/, node_id /*parent_id*/, sight /*from*/) {}
    static std::size_t memory_bytes() { return 0; }
};

/// A search of a mesh holds too few entries for buckets to pay.
struct plain_heap {
    template <class Cost>
    struct queue : min_heap<open_entry<Cost>> {
        static constexpr expansion_order order = expansion_order::exact;

        void reset(Cost /*bucket_width*/) { this->clear(); }
        bool none_below(Cost f) const { return this->empty() || this->top().f >= f; }
    };
};

}  // namespace lodestar::detail::exact

template <>
struct lodestar::detail::store_for<lodestar::detail::exact::sights> {
    using type = exact::sight_store;
};
