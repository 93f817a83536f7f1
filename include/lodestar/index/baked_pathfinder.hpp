// The pathfinder of a baked map. `baked.hpp` includes this, so that no program can see the map without it.
#pragma once

#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/index/detail/baked_engines.hpp>
#include <lodestar/index/detail/one_to_many.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>

namespace lodestar {

/// Has the calls of any `pathfinder`, and two that give costs alone. Like `find`, they drop any search in progress.
template <class Map>
class pathfinder<baked<Map>> : public detail::basic_pathfinder<baked<Map>> {
    using node = node_t<Map>;
    using length = length_t<Map>;

public:
    /// This pathfinder has no map until `rebind`.
    pathfinder() = default;

    explicit pathfinder(const baked<Map>& source) { this->rebind(source); }
    explicit pathfinder(const baked<Map>&&) = delete;  // a temporary would dangle

    /// Returns the map that was baked. `has_map()` must be true.
    const Map& map() const { return data().map(); }

    /// Returns the cost of the shortest path, if there is one.
    std::optional<length> distance(const node& from, const node& to) {
        if (!this->has_map()) return std::nullopt;
        if (has_hierarchy()) return lookup().distance(from, to);
        const path_for<Map> path = this->find(from, to);
        return path ? std::optional{path.cost()} : std::nullopt;
    }

    /// Returns the cost from each of `sources` to each of `targets`, row by row; `infinite_cost` where there is no
    /// path.
    template <class Sources = std::initializer_list<node>, class Targets = std::initializer_list<node>>
    [[nodiscard]] detail::vector<length> distances(const Sources& sources, const Targets& targets) {
        detail::vector<length> table(std::size(sources) * std::size(targets), infinite_cost<length>);
        if (!this->has_map()) return table;
        if (has_hierarchy()) {
            lookup().fill(sources, targets, table.data());
        } else if (!data().error()) {
            search_for(sources, targets, table.data());
        }
        return table;
    }

private:
    const baked<Map>& data() const { return detail::basic_pathfinder<baked<Map>>::map(); }
    bool has_hierarchy() const { return !data().error() && detail::baked_access::index(data()).has_hierarchy(map()); }
    detail::baked_lookup<Map>& lookup() { return detail::searcher_access::engine(*this).first().on(data()); }

    /// Searches pair by pair, until those searches show that one spread from the source would cost less.
    template <class Sources, class Targets>
    void search_for(const Sources& sources, const Targets& targets, length* table) {
        // A unit of work under landmarks takes about as long as this many with no estimate.
        constexpr double slowdown = 2;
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
                if (slowdown * pair_work * static_cast<double>(columns - column) > spread_work * pairs) {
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
