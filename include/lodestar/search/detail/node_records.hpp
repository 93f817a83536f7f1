// What a search remembers of a node, stamped so that a new search need not clear anything.
#pragma once

#include <cstdint>

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>

namespace lodestar::detail {

template <class Cost>
class stamped_records {
public:
    /// Whether a record links to its parent by the step from it, which is then sure to be near it in memory.
    static constexpr bool links_by_step = false;

    struct record {
        Cost g{};
        node_id link = 0;
        std::uint32_t stamp = 0;
    };

    static constexpr Cost cost_limit = std::is_integral_v<Cost> ? unreached<Cost> - 1 : unreached<Cost> / 2;

    /// Makes every record stale. False if the stamps ran out, when the caller must zero its records.
    bool next_search() {
        if (++stamp_ != 0) return true;
        stamp_ = 1;
        return false;
    }

    bool is_live(const record& entry) const { return entry.stamp == stamp_; }
    Cost cost(const record& entry) const { return entry.g; }
    node_id link(const record& entry) const { return entry.link; }
    bool improves(const record& entry, Cost g) const { return (entry.stamp != stamp_) | (g < entry.g); }
    record make(Cost g, node_id link) { return {g, link, stamp_}; }

private:
    std::uint32_t stamp_ = 1;
};

}  // namespace lodestar::detail
