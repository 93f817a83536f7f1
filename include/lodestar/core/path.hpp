// The answer to a query: its nodes, its cost and its status.
#pragma once

#include <cstddef>
#include <utility>

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/detail/route.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/status.hpp>

namespace lodestar {
namespace detail {
struct path_writer;
}

/// A path holds every node from the start to the goal. It owns its memory, and reuses it when a searcher refills it.
template <class Node, cost_value Cost>
class basic_path {
public:
    using value_type = Node;

    basic_path() = default;
    ~basic_path() = default;
    basic_path(const basic_path&) = default;

    /// A path that was moved from is empty and idle.
    basic_path(basic_path&& other) noexcept { *this = std::move(other); }
    basic_path& operator=(basic_path&& other) noexcept {
        route_ = std::move(other.route_);
        result_ = other.result_;
        other.clear();
        return *this;
    }

    /// Reuses this path's memory. Should that run out, the path is left empty and idle.
    basic_path& operator=(const basic_path& other) {
        if (this == &other) return *this;
        detail::route<Node> nodes = std::move(route_);
        clear();
        nodes = other.route_;
        route_ = std::move(nodes);
        result_ = other.result_;
        return *this;
    }

    /// A path is true only if its status is `found`.
    explicit operator bool() const { return result_.status == lodestar::status::found; }
    lodestar::status status() const { return result_.status; }

    /// Returns whether the path is found, and is known to be the shortest on the map as it was when the search ended.
    bool is_shortest() const { return *this && !result_.may_be_longer; }

    /// Returns why the query was refused, if it was.
    lodestar::error error() const { return result_.error; }

    /// Returns the sum of the steps' costs, or `infinite_cost` for an empty path.
    Cost cost() const { return result_.cost; }

    auto begin() const { return route_.begin(); }
    auto end() const { return route_.end(); }
    std::size_t size() const { return route_.size(); }
    bool empty() const { return size() == 0; }

    /// Returns one node; `index` must be below `size()`. For cells this takes a binary search over the turns.
    decltype(auto) operator[](std::size_t index) const {
        LODESTAR_ASSERT(index < size());
        return route_[index];
    }
    decltype(auto) front() const {
        LODESTAR_ASSERT(!empty());
        return route_.front();
    }
    decltype(auto) back() const {
        LODESTAR_ASSERT(!empty());
        return route_.back();
    }

    /// Returns the start, each change of direction and the goal. A temporary path hands them over by value.
    const detail::vector<Node>& turns() const& requires lattice_node<Node> { return route_.turns(); }
    detail::vector<Node> turns() && requires lattice_node<Node> {
        return basic_path{std::move(*this)}.route_.release_turns();
    }

    friend bool operator==(const basic_path&, const basic_path&) = default;

private:
    friend detail::path_writer;

    struct result {
        lodestar::status status = lodestar::status::idle;
        lodestar::error error{};
        Cost cost = infinite_cost<Cost>;
        bool may_be_longer = false;
        bool ends_in_range = false;  // of its target, and not on it

        /// Two paths are equal whatever is known about them.
        friend bool operator==(const result& a, const result& b) {
            return a.status == b.status && a.error == b.error && a.cost == b.cost;
        }
    };

    void clear(result failure = {}) {
        route_.clear();
        result_ = failure;
    }

    detail::route<Node> route_;
    result result_;
};

namespace detail {
template <class Graph>
struct path_type_for : std::type_identity<basic_path<node_t<Graph>, length_t<Graph>>> {};
}  // namespace detail

/// Searches of `Graph` return this type of path.
template <class Graph>
using path_for = typename detail::path_type_for<Graph>::type;

/// Searches of square grids return this type of path.
using grid_path = basic_path<cell, double>;

namespace detail {

struct path_writer {
    template <class Node, class Cost>
    static void fail(basic_path<Node, Cost>& path, status outcome, error cause = {}) {
        path.clear({outcome, cause});
    }

    template <class Node, class Cost>
    static status fail_without_map(basic_path<Node, Cost>& path) {
        fail(path, status::invalid_map, errc::no_map);
        return status::invalid_map;
    }

    /// Notes that a path which has been written is not known to be the shortest.
    template <class Node, class Cost>
    static void doubt(basic_path<Node, Cost>& path) {
        path.result_.may_be_longer = true;
    }

    template <class Node, class Cost>
    static void rename(basic_path<Node, Cost>& path, status outcome) {
        path.result_.status = outcome;
    }

    template <class Node, class Cost>
    static void note_range(basic_path<Node, Cost>& path, bool ends_in_range) {
        path.result_.ends_in_range = ends_in_range;
    }

    template <class Node, class Cost>
    static bool ends_on_goal(const basic_path<Node, Cost>& path) {
        return path && !path.result_.ends_in_range;
    }

    /// Returns how many steps lead to one of a path's `turns`.
    template <class Node, class Cost>
    static int steps_to_turn(const basic_path<Node, Cost>& path, std::size_t turn) {
        return static_cast<int>(path.route_.position_of_turn(turn));
    }

    /// `fill(route)` adds other nodes that cost the same. If it throws, the path is left empty and idle.
    template <class Node, class Cost, class Fill>
    static void reroute(basic_path<Node, Cost>& path, Fill&& fill) {
        const auto before = path.result_;
        write(path, before.status, [&](route<Node>& nodes) { return fill(nodes), before.cost; });
        path.result_ = before;
    }

    /// `fill(route)` adds the nodes and returns their cost. If it throws, the path is left empty and idle.
    template <class Node, class Cost, class Fill>
    static void write(basic_path<Node, Cost>& path, status outcome, Fill&& fill) {
        fail(path, status::idle);
        route<Node> nodes = std::move(path.route_);
        path.result_.cost = fill(nodes);
        path.route_ = std::move(nodes);
        path.result_.status = outcome;
    }
};

}  // namespace detail
}  // namespace lodestar
