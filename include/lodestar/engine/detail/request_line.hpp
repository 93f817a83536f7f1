// The order in which a queue's requests wait: by priority, but so that none waits for ever.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

class request_line {
public:
    std::size_t size() const { return places_.size(); }
    bool empty() const { return places_.empty(); }

    /// Returns the slot of the request at a position, where 0 is the next to be served.
    std::size_t operator[](std::size_t position) const { return places_[places_.size() - 1 - position].slot; }

    /// Puts a request behind all that have its priority or a higher one.
    void add(std::size_t slot, int priority) {
        const std::size_t index = bisect(places_, [&](const place& each) { return each.priority >= priority; });
        places_.insert(places_.begin() + static_cast<std::ptrdiff_t>(index), {slot, priority, updates_});
    }

    void remove(std::size_t slot) {
        std::erase_if(places_, [&](const place& each) { return each.slot == slot; });
    }

    /// Removes those of the first `count` for which `is_served(slot)` is true.
    template <class Served>
    void remove_served(std::size_t count, Served is_served) {
        std::size_t kept = places_.size() - smaller(count, places_.size());
        for (std::size_t i = kept; i < places_.size(); ++i) {
            if (!is_served(places_[i].slot)) places_[kept++] = places_[i];
        }
        served_ += places_.size() - kept;
        places_.resize(kept);
    }

    /// Begins an update. Once others have had their turns, the request that has waited longest goes to the front.
    void next_update() {
        ++updates_;
        if (empty() || served_ < turns_between_promotions) return;
        std::size_t oldest = 0;
        for (std::size_t i = 1; i < places_.size(); ++i)
            oldest = places_[i].since <= places_[oldest].since ? i : oldest;
        if (updates_ - places_[oldest].since < updates_before_promotion) return;
        promote(places_.size() - 1 - oldest);
        served_ = 0;
    }

    /// Moves a request to the front, where it stays ahead of any that is added.
    void promote(std::size_t position) {
        const auto old = places_.end() - 1 - static_cast<std::ptrdiff_t>(position);
        const place promoted{old->slot, promoted_priority, old->since};
        places_.erase(old);
        places_.push_back(promoted);
    }

    std::size_t memory_bytes() const { return bytes_of(places_); }

private:
    static constexpr std::uint64_t updates_before_promotion = 16;
    static constexpr std::size_t turns_between_promotions = 4;
    static constexpr std::int64_t promoted_priority = INT64_MAX;

    struct place {
        std::size_t slot;
        std::int64_t priority;
        std::uint64_t since;
    };

    vector<place> places_;  // the next to be served is last
    std::uint64_t updates_ = 0;
    std::size_t served_ = 0;  // since the last promotion
};

}  // namespace lodestar::detail
