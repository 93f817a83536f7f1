// The option by which other units block a unit's way.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>

#include <type_traits>
#include <utility>

namespace lodestar {

/// Holds the callable of the option `is_occupied`. A query notes its own ends here, which are never taken as occupied.
template <class Node>
class occupied_test {
public:
    occupied_test() = default;

    template <class Callable>
    requires(!std::is_same_v<Callable, occupied_test>) occupied_test(Callable callable) : test_(std::move(callable)) {}

    explicit operator bool() const { return static_cast<bool>(test_); }

    /// The library calls this, with the goals that are listed or a test for them. A search that mends a part of a path
    /// keeps the ends of the whole.
    void spare(const detail::vector<Node>& starts, const detail::vector<Node>& goals,
               const callback<bool(const Node&)>& is_goal = {}) {
        if (!test_ || !ends_.empty()) return;
        ends_ = starts;
        ends_.insert(ends_.end(), goals.begin(), goals.end());
        is_goal_ = is_goal;
    }

    /// Returns whether another unit is in the way at a node. `covers(end)` says whether this unit's body would be on
    /// it.
    template <class Covers>
    bool blocks(const Node& at, Covers covers) const {
        return test_ && test_(at) && detail::first_where(ends_, covers) == ends_.size() && !(is_goal_ && is_goal_(at));
    }

private:
    callback<bool(const Node&)> test_;
    callback<bool(const Node&)> is_goal_;
    detail::vector<Node> ends_;
};

}  // namespace lodestar
