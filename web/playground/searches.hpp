// The searchers that the page offers, behind one call.
#pragma once

#include <lodestar/lodestar.hpp>

#include <optional>
#include <variant>
#include <vector>

namespace playground {

namespace ls = lodestar;

// These follow the order of the options in index.html.
enum class algorithm { pathfinder, astar, dijkstra, index, near_shortest, bfs };
enum class heuristic { octile, euclidean, chebyshev, manhattan, weighted };

class searches {
public:
    explicit searches(const ls::grid& map) : map_(map), exact_(map), chosen_(std::in_place_index<0>, map) {}

    /// Makes a new searcher, which later queries reuse. An index is kept for as long as it suits the unit.
    void choose(algorithm method, heuristic estimate, int unit_size) {
        const bool is_indexed = method == algorithm::index || method == algorithm::near_shortest;
        chosen_.emplace<ls::pathfinder<ls::grid>>(map_);
        if (!is_indexed || unit_size != rules_.unit_size) index_.reset();
        rules_.unit_size = unit_size;
        rules_.shortest = method != algorithm::near_shortest;
        if (is_indexed) {
            if (!index_) index_.emplace(map_, ls::index_options{.units = {{.unit_size = unit_size}}});
            chosen_.emplace<indexed>(*index_);
        }
        if (method == algorithm::dijkstra) chosen_.emplace<ls::dijkstra<ls::grid>>(map_);
        if (method == algorithm::bfs) chosen_.emplace<ls::bfs<ls::grid>>(map_);
        if (method == algorithm::astar) choose_astar(estimate);
    }

    const ls::grid_options& rules() const { return rules_; }

    /// Brings the index, if there is one, up to date with the map.
    void catch_up() {
        if (index_ && index_->stale()) index_->update();
    }

    ls::search_stats find(ls::cell from, ls::cell to, ls::grid_path& into) { return run(from, to, into, rules_); }

    /// Finds the shortest path, whatever was chosen. It uses the index if there is one.
    ls::search_stats find_shortest(ls::cell from, ls::cell to, ls::grid_path& into) {
        if (index_) return run(from, to, into, unit_only());
        exact_.find(from, to, into, unit_only());
        return exact_.stats();
    }

    /// Returns a path from any of the starts to any of the goals.
    ls::grid_path find_any(const std::vector<ls::cell>& starts, const std::vector<ls::cell>& goals) {
        return exact_.find(ls::any_of(starts), ls::any_of(goals), unit_only());
    }

    /// Repeats the query under an observer, which turns jumping off. Returns the cells in the order of their expansion.
    std::vector<ls::cell> trace(ls::cell from, ls::cell to) {
        std::vector<ls::cell> explored;
        ls::grid_options observed = rules_;
        observed.observer = [&](ls::event what, ls::cell c, double /*cost*/) {
            if (what == ls::event::expanded) explored.push_back(c);
        };
        ls::grid_path unused;
        run(from, to, unused, observed);
        return explored;
    }

private:
    template <class Heuristic>
    using astar = ls::astar<ls::grid, Heuristic>;
    using indexed = ls::pathfinder<ls::map_index<ls::grid>>;

    ls::grid_options unit_only() const { return {.unit_size = rules_.unit_size}; }

    void choose_astar(heuristic estimate) {
        const auto use = [&](auto named) { chosen_.emplace<astar<decltype(named)>>(map_, named); };
        switch (estimate) {
        case heuristic::octile: return use(ls::octile{});
        case heuristic::euclidean: return use(ls::euclidean{});
        case heuristic::chebyshev: return use(ls::chebyshev{});
        case heuristic::manhattan: return use(ls::manhattan{});
        case heuristic::weighted: return use(ls::weighted{ls::octile{}, 1.5});
        }
    }

    ls::search_stats run(ls::cell from, ls::cell to, ls::grid_path& into, const ls::grid_options& rules) {
        const auto with = [&](auto& searcher) -> ls::search_stats {
            searcher.find(from, to, into, rules);
            return searcher.stats();
        };
        return std::visit(with, chosen_);
    }

    const ls::grid& map_;
    ls::grid_options rules_;
    std::optional<ls::map_index<ls::grid>> index_;
    ls::pathfinder<ls::grid> exact_;
    std::variant<ls::pathfinder<ls::grid>, indexed, astar<ls::octile>, astar<ls::euclidean>, astar<ls::chebyshev>,
                 astar<ls::manhattan>, astar<ls::weighted<ls::octile>>, ls::dijkstra<ls::grid>, ls::bfs<ls::grid>>
        chosen_;
};

}  // namespace playground
