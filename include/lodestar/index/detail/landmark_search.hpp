// Answers by A* under a baked map's landmarks.
#pragma once

#include <lodestar/engine/detail/jump_grid.hpp>
#include <lodestar/engine/detail/pruned_grid.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/index/detail/landmarks.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

namespace lodestar::detail {

/// Holds the searcher that suits the map: on a grid it jumps wherever a `pathfinder` would. It is made when first used.
template <class Map>
class landmark_search {
    using heuristic = typename landmarks<Map>::heuristic;
    static constexpr bool is_grid = std::is_same_v<Map, grid>;

    /// Jumps are far apart in f, which fine buckets would leave mostly empty.
    struct jump_heuristic : heuristic {
        static constexpr int finer_grain = 2;
    };

    template <class GridView, class Heuristic>
    using searcher = std::optional<astar<std::conditional_t<is_grid, GridView, Map>, Heuristic, bucket_queue>>;

public:
    /// Calls `action` with the searcher, bound to the map as it is now.
    template <class Action>
    auto with(const Map& map, const landmarks<Map>& table, Action action) {
        const heuristic own{&map, &table};
        const auto use = [](auto& engine, const auto& view, auto bound) -> auto& {
            if (!engine) engine.emplace(on_demand{}, view, bound);
            engine->rebind(view);
            return *engine;
        };
        if constexpr (is_grid) {
            jumping_ = jump_grid::pays_on(map);
            if (!jumping_) return action(use(step_, pruned_grid{map, map}, own));
            return action(jump_ && jump_->graph().is_current(map)
                              ? *jump_
                              : use(jump_, jump_grid{map, map}, jump_heuristic{own}));
        } else {
            return action(use(step_, map, own));
        }
    }

    /// Calls `action` with the searcher that `with` used last.
    template <class Self, class Action>
    static auto with_latest(Self& self, Action action) {
        return self.jumping_ ? action(*self.jump_) : action(*self.step_);
    }

    std::size_t memory_bytes() const {
        return (jump_ ? jump_->memory_bytes() : 0) + (step_ ? step_->memory_bytes() : 0);
    }

private:
    searcher<jump_grid, jump_heuristic> jump_;
    searcher<pruned_grid, heuristic> step_;
    bool jumping_ = false;
};

/// Other graphs have no landmarks.
struct no_landmark_search {
    static std::size_t memory_bytes() { return 0; }
};

}  // namespace lodestar::detail
