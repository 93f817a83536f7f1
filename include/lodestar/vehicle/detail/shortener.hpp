// Replaces runs of a search's short steps by single curves, wherever those are clear and cheaper.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/vehicle/detail/driver.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail::driving {

class shortener {
public:
    void begin() {
        done_.clear();
        next_ = 0;
        span_ = longest_span;
        gear_ = 0;
    }

    /// Tries one curve. Returns true when it has been through all of `legs`, and has replaced them.
    bool step(driver& car, buffer<leg>& legs) {
        if (next_ == legs.size()) return std::swap(legs, done_), true;
        const std::size_t first = done_.size();
        span_ = smaller(span_, legs.size() - next_);
        if (span_ == 1) {
            done_.push_back(legs[next_]);
        } else if (!replace(car, legs)) {
            span_ = (span_ + 1) / 2;
            return false;
        }
        for (std::size_t i = first; i < done_.size(); ++i) gear_ = done_[i].move.gear(gear_);
        next_ += span_;
        span_ = smaller(4 * span_, longest_span);
        return false;
    }

    std::size_t memory_bytes() const { return bytes_of(done_); }

private:
    static constexpr std::size_t longest_span = 64;

    bool replace(driver& car, const buffer<leg>& legs) {
        const std::size_t end = next_ + span_;
        gears ends{gear_, 0};
        for (std::size_t i = end; i < legs.size() && ends.after == 0; ++i) ends.after = legs[i].move.gear();
        const double cost = car.cost(legs, next_, end, ends);
        const stance at = legs[next_].from;
        const auto found = car.connect(at, legs[end - 1].from.after(legs[end - 1].move), ends, cost * (1 + 1e-12));
        if (found) found->moves.add_legs(at, done_);
        return found.has_value();
    }

    buffer<leg> done_;
    std::size_t next_ = 0;  // the first leg that is not done
    std::size_t span_ = 0;  // how many legs the next curve would replace
    int gear_ = 0;
};

}  // namespace lodestar::detail::driving
