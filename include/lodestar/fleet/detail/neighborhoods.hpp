// Picks the units that the refiner routes again in each round: a delayed one, and some of those in its way.
#pragma once

#include <lodestar/fleet/detail/random_stream.hpp>
#include <lodestar/fleet/detail/schedule.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::fleets {

/// Walks a unit straight to its goal from a vertex and a tick, by the least crowded of its shortest ways, and calls
/// `meet(unit)` for each unit that it would collide with on the way or afterwards. Returns its work.
template <class Meet>
std::size_t each_blocker(distances& tables, const reservations& taken, random_stream& random, const schedule::unit& own,
                         vertex at, tick now, Meet meet) {
    std::size_t work = 1;
    for (; at != own.goal; ++now, work += 2) {
        vertex next = no_node;
        unit_id met = no_node;
        std::uint32_t best = ~0U;
        tables.roads.each_step(at, [&](step way) {
            if (tables.change(own.table, at, way.to) >= 0) return;
            const unit_id other = taken.collider(at, way, now + 1);
            const std::uint32_t rank = random.next() >> 2 | (other == no_node ? 0 : 1U << 30);
            if (rank < best) best = rank, next = way.to, met = other;
        });
        if (met != no_node) meet(met);
        at = next;
    }
    for (const stay& each : taken.stays_at(own.goal)) {
        if (each.last > now) meet(each.unit);
    }
    return work;
}

class neighborhoods {
public:
    /// Lists the units in the order in which to route them, and returns its work. Some unit must be delayed.
    std::size_t pick(distances& tables, const schedule& plan, const reservations& taken, random_stream& random,
                     buffer<unit_id>& chosen) {
        std::size_t work = 1;
        if (waiting_.empty()) work += line_up(plan);
        chosen.push_back(waiting_.back());
        waiting_.pop_back();
        method_ = choose_method(random);
        const auto [size, is_direct] = methods[method_];
        for (std::size_t walk = 0; walk < size + 2 && chosen.size() < size; ++walk) {
            const schedule::unit& own = plan.units[chosen[random.below(chosen.size())]];
            const tick branch = is_direct ? 0 : static_cast<tick>(random.below(own.way.size()));
            work += each_blocker(tables, taken, random, own, own.at(branch), branch,
                                 [&](unit_id other) { met_.push_back(other); });
            random.shuffle(met_);
            for (const unit_id other : met_) {
                if (chosen.size() < size && !includes(chosen, other)) chosen.push_back(other);
            }
            met_.clear();
        }
        random.shuffle(chosen, is_direct ? 1 : 0);
        return work;
    }

    /// Says how many ticks the latest round saved, and for how much work.
    void report(std::int64_t saved, std::size_t work) {
        record& own = records_[method_];
        own.saved += (static_cast<std::uint64_t>(saved) << 12) - own.saved / 32;
        own.work += (std::uint64_t{work} << 4) - own.work / 32;
    }

    std::size_t memory_bytes() const { return bytes_of(waiting_) + bytes_of(met_); }

private:
    struct method {
        std::size_t size;
        bool is_direct;  // the walks begin at the units' starts, and the delayed unit is routed first
    };

    static constexpr std::array<method, 7> methods{
        {{1, true}, {3, true}, {8, true}, {16, true}, {3, false}, {8, false}, {16, false}}};

    /// Sums over a method's rounds, in which old ones fade.
    struct record {
        std::uint64_t saved = 1 << 12;
        std::uint64_t work = 1 << 4;
    };

    /// Each delayed unit starts one round, and the most delayed go first.
    std::size_t line_up(const schedule& plan) {
        for (unit_id unit = 0; unit < plan.units.size(); ++unit) {
            if (plan.units[unit].delay() > 0) waiting_.push_back(unit);
        }
        std::sort(waiting_.begin(), waiting_.end(), [&](unit_id a, unit_id b) {
            return std::pair{plan.units[a].delay(), a} < std::pair{plan.units[b].delay(), b};
        });
        return plan.units.size() / 4;
    }

    /// Mostly the method that has lately saved the most for its work, and now and then any.
    std::size_t choose_method(random_stream& random) const {
        if (random.below(5) == 0) return random.below(methods.size());
        const auto rate = [&](std::size_t i) { return (records_[i].saved << 16) / records_[i].work; };
        std::size_t best = 0;
        for (std::size_t i = 1; i < methods.size(); ++i) best = rate(i) >= rate(best) ? i : best;
        return best;
    }

    std::array<record, methods.size()> records_{};
    std::size_t method_ = 0;
    buffer<unit_id> waiting_;
    buffer<unit_id> met_;
};

}  // namespace lodestar::detail::fleets
