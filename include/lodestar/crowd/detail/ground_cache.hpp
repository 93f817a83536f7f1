// Gives one thread the ground as each set of rules sees it.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/search/prices.hpp>

#include <optional>

namespace lodestar::detail::crowds {

template <class Ground>
class ground_cache {
public:
    typename Ground::scratch& memory() { return memory_; }

    /// Returns a callable from the number of a set of rules to its ground, which lasts until the next call. Most
    /// agents have the rules of the one before them, so it keeps the last.
    template <class Map>
    auto of(const Map& map, const vector<price_list>& rules) {
        return [this, &map, &rules, last = std::optional<Ground>{},
                known = no_node](node_id wanted) mutable -> const Ground& {
            if (wanted != known) last.emplace(map, rules[wanted], memory_), known = wanted;
            return *last;
        };
    }

private:
    typename Ground::scratch memory_;
};

}  // namespace lodestar::detail::crowds
