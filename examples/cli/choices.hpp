// The library's moves and heuristics by the names that the options give them.
#pragma once

#include <lodestar/lodestar.hpp>

#include <functional>
#include <string>
#include <type_traits>

namespace ls = lodestar;

namespace cli {

inline ls::moves named_moves(const std::string& name) {
    if (name == "4") return ls::moves::four;
    if (name == "cut-corners") return ls::moves::cut_corners;
    return name == "king" ? ls::moves::king : ls::moves::eight;
}

template <class World>
using guess_for = std::function<double(ls::node_t<World>, ls::node_t<World>)>;

/// In steps; empty for a heuristic that this world has no use for.
template <class World>
guess_for<World> named_guess(const World& world, const std::string& name) {
    const double unit = ls::tile_graph<World> ? static_cast<double>(ls::ticks_per_step) : 1;
    if constexpr (requires(ls::node_t<World> at) { world.estimate(at, at); }) {
        if (name == "auto")
            return [&world, unit](auto a, auto b) { return static_cast<double>(world.estimate(a, b)) / unit; };
    }
    if (name == "zero" || name == "auto") return ls::zero{};
    if constexpr (std::is_same_v<World, ls::grid>) {
        const auto scaled = [&]<class Formula>(Formula /*name*/) -> guess_for<World> {
            return [&world, unit](auto a, auto b) {
                return static_cast<double>(world.template measure<Formula>(a, b)) / unit;
            };
        };
        if (name == "manhattan") return scaled(ls::manhattan{});
        if (name == "euclidean") return scaled(ls::euclidean{});
        return name == "chebyshev" ? scaled(ls::chebyshev{}) : scaled(ls::octile{});
    }
    return {};
}

}  // namespace cli
