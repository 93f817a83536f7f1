// A lower bound on the cost to a goal, over open ground with a few shortcuts across it.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/buffer.hpp>

#include <cstddef>

namespace lodestar::detail {

/// A link or a cheap cell. Going from `at` to its exit costs at least `ground(at, entrance)` less `discount`, and then
/// `price`.
template <class Node>
struct shortcut {
    Node entrance;
    Node exit;
    ticks price;
    ticks discount;
};

/// Runs Dijkstra's algorithm over the shortcuts, backwards from the goal and only as far as the estimates need, so a
/// short query pays little for shortcuts that are far away. `ground(a, b)` must obey the triangle inequality.
template <class Node>
class shortcut_routes {
public:
    void clear() {
        routes_.clear();
        settled_ = 0;
    }

    void add(const shortcut<Node>& way) { routes_.push_back({way, unreached<ticks>}); }
    std::size_t memory_bytes() const { return bytes_of(routes_); }

    /// Follows the last `add`.
    template <class Ground>
    void aim(Node goal, Ground ground) {
        goal_ = goal;
        relax({{goal, goal, 0, 0}, 0}, ground);
    }

    template <class Ground>
    LODESTAR_INLINE ticks estimate(Node at, const Ground& ground) {
        ticks best = by_settled(at, ground);
        while (settled_ < routes_.size() && routes_[settled_].onward < best) {
            if (settle_next(ground)) best = smaller(best, cost_by(routes_[settled_ - 1], at, ground));
        }
        return best;
    }

private:
    struct route {
        shortcut<Node> way;
        ticks onward;  // the shortcut's price, and the least cost from its exit to the goal
    };

    template <class Ground>
    LODESTAR_INLINE static ticks cost_by(const route& next, Node at, const Ground& ground) {
        return larger<ticks>(0, ground(at, next.way.entrance) - next.way.discount) + next.onward;
    }

    template <class Ground>
    LODESTAR_INLINE ticks by_settled(Node at, const Ground& ground) const {
        ticks best = ground(at, goal_);
        for (std::size_t i = 0; i < settled_ && routes_[i].onward < best; ++i)
            best = smaller(best, cost_by(routes_[i], at, ground));
        return best;
    }

    /// Offers `next` to the routes that are not settled, and puts the cheapest of them first.
    template <class Ground>
    LODESTAR_NOINLINE void relax(route next, Ground ground) {
        if (settled_ == routes_.size()) return;
        std::size_t first = settled_;
        for (std::size_t i = settled_; i < routes_.size(); ++i) {
            route& each = routes_[i];
            const ticks rest = cost_by(next, each.way.exit, ground);
            if (each.way.price < each.onward - rest) each.onward = each.way.price + rest;
            if (each.onward < routes_[first].onward) first = i;
        }
        const route cheapest = routes_[first];
        routes_[first] = routes_[settled_];
        routes_[settled_] = cheapest;
    }

    /// Returns false if it drops the route, which is no help even at its own entrance.
    template <class Ground>
    LODESTAR_NOINLINE bool settle_next(Ground ground) {
        const route next = routes_[settled_];
        const bool helps = next.way.discount > 0 || next.onward < by_settled(next.way.entrance, ground);
        if (helps) {
            ++settled_;
        } else {
            routes_[settled_] = routes_.back();
            routes_.pop_back();
        }
        relax(next, ground);
        return helps;
    }

    buffer<route> routes_;  // the settled ones by rising `onward`, then the cheapest of the rest, then the others
    std::size_t settled_ = 0;
    Node goal_;
};

}  // namespace lodestar::detail
