// Multiplies a cost by a fraction in a way that gives the same result on every platform.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>

#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

class fixed_factor {
public:
    static bool is_within(double factor, double most) { return cost_error(factor) == errc::none && factor <= most; }

    /// `factor` must be from 0 to a million. It is kept to the nearest millionth.
    explicit fixed_factor(double factor = 0) : parts_((static_cast<std::uint64_t>(factor * (2 * whole)) + 1) / 2) {}

    /// Rounds an integer down, and gives at most `room`.
    template <class Cost>
    Cost times(Cost cost, Cost room = unreached<Cost>) const {
        if constexpr (std::is_floating_point_v<Cost>) {
            return clamp_cost<Cost>(static_cast<double>(cost) * (static_cast<double>(parts_) / whole), room);
        } else {
            const auto value = static_cast<std::uint64_t>(cost);
            if (value / whole >= ~std::uint64_t{0} / (parts_ + 1)) return parts_ == 0 ? Cost{} : room;
            return clamp_cost<Cost>(value / whole * parts_ + value % whole * parts_ / whole, room);
        }
    }

private:
    static constexpr std::uint64_t whole = 1'000'000;

    std::uint64_t parts_;
};

}  // namespace lodestar::detail
