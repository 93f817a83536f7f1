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

    /// The library calls this. A search that mends a part of a path keeps the ends of the whole.
    void spare(const detail::vector<Node>& starts, const detail::vector<Node>& goals) {
        if (test_ && starts_.empty()) starts_ = starts, goals_ = goals;
    }

    /// Returns whether another unit is in the way at a node. `covers(start)` says whether this unit's body is on it.
    template <class Covers>
    bool blocks(const Node& at, Covers covers) const {
        return test_ && test_(at) && !detail::includes(goals_, at) &&
               detail::first_where(starts_, covers) == starts_.size();
    }

private:
    callback<bool(const Node&)> test_;
    detail::vector<Node> starts_;
    detail::vector<Node> goals_;
};

}  // namespace lodestar
