// The lines that agents follow, and the groups that share them.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/crowd/detail/motion.hpp>
#include <lodestar/navmesh/mesh_point.hpp>

#include <array>
#include <cstdint>

namespace lodestar::detail::crowds {

/// A footing is a place on the ground. Only a mesh needs more than its site.
struct footing {
    site at{};
    number height = 0;
    node_id face = 0;
    node_id triangle = 0;
    std::uint16_t sheet = 0;
};

struct waypoint {
    footing where;
    number link_cost = -1;  ///< It is not negative if a link leads here from the waypoint before.
    number rest = 0;        ///< The length of the route from here on.
};

struct route {
    buffer<waypoint> points;
    number radius = 0;
    std::uint64_t revision = 0;  ///< It was last checked against this revision of the map.
    std::uint64_t found_on = 0;
    number shortfall = 0;  ///< How far from the goal it ends.
    node_id rules = 0;
    node_id group = no_node;
    node_id users = 0;
    bool is_partial = false;
    bool is_broken = false;
};

/// A group is the agents that were sent to one point.
struct group {
    mesh_point goal;
    node_id members = 0;
    number resting_area = 0;  ///< The sum of the squared radii of those that are at rest, over 256.
    std::int32_t pace = 0;    ///< The speed of the slowest that keeps its place in a formation.
    bool is_asking = false;   ///< Whether one of them is waiting for a search, whose route the others might join.
    std::array<node_id, 16> routes{};  ///< The latest, some of which may since have been used for other groups.
    node_id route_count = 0;
};

/// Slots that are reused, with the memory that they hold.
template <class T>
class pool {
public:
    node_id size() const { return static_cast<node_id>(items_.size()); }
    T& operator[](node_id index) { return items_[index]; }
    const T& operator[](node_id index) const { return items_[index]; }

    /// Makes sure that the next `take` needs no memory, and returns the slot that it will give.
    node_id next_free() {
        if (first_free_ == no_node) add_free();
        return first_free_;
    }

    /// If no slot is free, makes plenty, so that a later peak a little above this one needs no memory.
    template <class Prepare>
    void stock(Prepare prepare) {
        if (first_free_ != no_node) return;
        for (node_id count = size() / 2 + 8; count > 0; --count) prepare(add_free());
    }

    node_id take() {
        const node_id index = next_free();
        return first_free_ = later_free_[index], index;
    }

    /// It needs no memory.
    void give_back(node_id index) { later_free_[index] = first_free_, first_free_ = index; }
    std::size_t memory_bytes() const { return bytes_of(items_) + bytes_of(later_free_); }

private:
    T& add_free() {
        later_free_.resize(items_.size() + 1);
        items_.emplace_back();
        give_back(size() - 1);
        return items_.back();
    }

    vector<T> items_;
    buffer<node_id> later_free_;  // for each free slot, the next
    reset_on_move<node_id, no_node> first_free_;
};

}  // namespace lodestar::detail::crowds
