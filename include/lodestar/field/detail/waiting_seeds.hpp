// Holds back the seeds of a field for fleeing until the search has come to their cost.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/work_budget.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// Every node is a seed, but most have a cheaper path by the time they are due, and then never enter the open set.
/// Seeds are numbered in the order of `add`, and kept in bins by cost.
template <class Cost>
class waiting_seeds {
public:
    /// The cost that the search has come to. A seed that is let in late only makes it go over some ground again.
    Cost frontier{};

    bool empty() const { return bin_ >= first_.size(); }

    void reset(std::size_t count, Cost highest) {
        first_.clear();
        next_.clear();
        first_.resize(count == 0 ? 0 : smaller<std::size_t>(count / 8 + 1, 4096), &no_node);
        highest_ = highest;
        frontier = {};
        bin_ = 0;
    }

    void add(Cost cost) {
        node_id& first = first_[bin_of(cost)];
        next_.push_back(first);
        first = static_cast<node_id>(next_.size() - 1);
    }

    /// Makes the next bin due, for a search that has run dry.
    void hurry() { is_hurried_ = true; }

    /// Calls `visit(number)` for each seed that is due. Returns false if the budget ran out.
    template <class Visit>
    bool release(work_budget& budget, Visit visit) {
        for (; !empty() && (is_hurried_ || bin_ <= bin_of(frontier)); ++bin_, is_hurried_ = false) {
            for (node_id& first = first_[bin_]; first != no_node; first = next_[first]) {
                if (!budget.spend()) return false;
                visit(first);
            }
        }
        return true;
    }

    std::size_t memory_bytes() const { return bytes_of(first_) + next_.memory_bytes(); }

private:
    std::size_t bin_of(Cost cost) const {
        const std::size_t last = first_.size() - 1;
        if (cost >= highest_) return last;
        if constexpr (std::is_integral_v<Cost>) {
            return static_cast<std::size_t>(static_cast<std::uint64_t>(cost) /
                                            (static_cast<std::uint64_t>(highest_) / first_.size() + 1));
        } else {
            return static_cast<std::size_t>(cost / highest_ * static_cast<Cost>(last));
        }
    }

    buffer<node_id> first_;  // of each bin
    block_list<deferred<node_id, Cost>> next_;
    Cost highest_{};
    std::size_t bin_ = 0;
    bool is_hurried_ = false;
};

}  // namespace lodestar::detail
