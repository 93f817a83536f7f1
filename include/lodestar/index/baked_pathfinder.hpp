// The pathfinder of a baked map. `baked.hpp` includes this, so that no program can see the map without it.
#pragma once

#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/index/detail/baked_engines.hpp>
#include <lodestar/engine/detail/bound_searcher.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/index/detail/one_to_many.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>

namespace lodestar {
namespace detail {

/// A baked map's engines, with the parts that its pathfinder calls directly.
template <class Map>
struct baked_search : engines<baked<Map>> {
    using engines<baked<Map>>::engines;
    using engines<baked<Map>>::lookup;
    using engines<baked<Map>>::prepare;
};

}  // namespace detail

/// The same calls as any `pathfinder`, and two that give costs alone. Like `find`, they drop any search in progress.
template <class Map>
class pathfinder<baked<Map>> : public detail::bound_searcher<baked<Map>, detail::baked_search<Map>> {
    using node = node_t<Map>;
    using length = length_t<Map>;

public:
    /// Has no map until `rebind`.
    pathfinder() = default;

    explicit pathfinder(const baked<Map>& source) : pathfinder::bound_searcher(source) {}
    explicit pathfinder(const baked<Map>&&) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(pathfinder)

    /// The map that was baked. `has_map()` must say that there is one.
    const Map& map() const {
        LODESTAR_ASSERT(this->has_map());
        return this->world().map();
    }

    /// The cost of the shortest path, if there is one.
    std::optional<length> distance(const node& from, const node& to) {
        if (!this->has_map()) return std::nullopt;
        if (this->engine().lookup().is_usable()) return this->engine().lookup().distance(from, to);
        const path_for<Map> path = this->find(from, to);
        return path ? std::optional{path.cost()} : std::nullopt;
    }

    /// The cost from each of `sources` to each of `targets`, row by row; `infinite_cost` where there is no path.
    template <class Sources = std::initializer_list<node>, class Targets = std::initializer_list<node>>
    [[nodiscard]] detail::vector<length> distances(const Sources& sources, const Targets& targets) {
        detail::vector<length> table(std::size(sources) * std::size(targets), infinite_cost<length>);
        if (!this->has_map()) return table;
        if (this->engine().lookup().is_usable()) {
            this->engine().lookup().fill(sources, targets, table.data());
        } else if (!this->world().error()) {
            search_for(sources, targets, table.data());
        }
        return table;
    }

    /// @cond For the library's own use.
    pathfinder(detail::on_demand tag, const baked<Map>& source) : pathfinder::bound_searcher(tag, source) {}
    /// @endcond

private:
    /// Searches pair by pair, until those searches show that one spread from the source would cost less.
    template <class Sources, class Targets>
    void search_for(const Sources& sources, const Targets& targets, length* table) {
        // A unit of work under landmarks takes about as long as this many with no estimate.
        constexpr double dearer = 2;
        detail::one_to_many<Map> spread;
        const std::size_t columns = std::size(targets);
        double pairs = 0;
        double pair_work = 0;
        for (const node& from : sources) {
            length* const row = std::exchange(table, table + columns);
            if (detail::end_error(this->map(), from)) continue;
            const double spread_work = spread.expected_work(this->map(), from, targets);
            std::size_t column = 0;
            for (const node& to : targets) {
                if (dearer * pair_work * static_cast<double>(columns - column) > spread_work * pairs) {
                    spread.fill(this->map(), from, targets, row);
                    break;
                }
                row[column++] = distance(from, to).value_or(infinite_cost<length>);
                pair_work += static_cast<double>(this->stats().work);
                ++pairs;
            }
        }
    }
};

}  // namespace lodestar
