// What kinds of terrain cost one unit.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace lodestar {

/// A kind is a label on a cell: any integer or enumerator from 0 to 63. Cells start as kind 0.
class terrain_kind {
public:
    static constexpr unsigned count = 64;

    constexpr terrain_kind() = default;

    template <class Label>
    requires std::is_integral_v<Label> || std::is_enum_v<Label>
    constexpr terrain_kind(Label label)
        : value_(static_cast<std::uint8_t>(detail::smaller<std::uint64_t>(static_cast<std::uint64_t>(label), count))) {}

    constexpr bool is_valid() const { return value_ < count; }
    constexpr std::uint8_t value() const { return value_; }
    friend constexpr bool operator==(terrain_kind, terrain_kind) = default;

private:
    std::uint8_t value_ = 0;
};

/// A price is the cost of entering one kind of terrain, or `wall`.
struct price {
    terrain_kind kind;
    double cost = 1;
};

/// Holds the prices of some kinds. A query given a list with a bad kind or cost fails with `status::invalid_option`.
class price_list {
public:
    price_list() = default;
    price_list(std::initializer_list<price> prices) {
        for (const price& each : prices) {
            if (const lodestar::error refused = set(each.kind, each.cost)) error_ = refused;
        }
    }

    lodestar::error set(terrain_kind kind, double cost) {
        const ticks entry = detail::entry_ticks(cost);
        if (!kind.is_valid()) return errc::bad_kind;
        if (entry < 0) return detail::fault_of(entry);
        entries_[kind.value()] = static_cast<std::uint32_t>(entry);
        listed_ |= std::uint64_t{1} << kind.value();
        return {};
    }

    bool empty() const { return listed_ == 0; }
    friend bool operator==(const price_list& a, const price_list& b) {
        return a.listed_ == b.listed_ && (a.empty() || a.entries_ == b.entries_);
    }

    /// Returns a bit for each kind that is listed.
    std::uint64_t kinds() const { return listed_; }

    lodestar::error error() const { return error_; }

    /// Returns the price of `kind` in ticks if it is listed, and `otherwise` if not.
    ticks entry(terrain_kind kind, ticks otherwise) const {
        return (listed_ >> kind.value() & 1) != 0 ? entries_[kind.value()] : otherwise;
    }

    /// Returns the least of `otherwise` and every price.
    ticks cheapest(ticks otherwise) const {
        for (unsigned kind = 0; !empty() && kind < terrain_kind::count; ++kind) {
            if (entries_[kind] != 0) otherwise = detail::smaller<ticks>(otherwise, entries_[kind]);
        }
        return otherwise;
    }

private:
    std::array<std::uint32_t, terrain_kind::count> entries_{};
    std::uint64_t listed_ = 0;
    lodestar::error error_;
};

}  // namespace lodestar
