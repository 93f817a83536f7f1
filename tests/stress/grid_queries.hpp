// Every kind of query on a grid, asked of searchers that outlive its edits and checked against the oracle.
#pragma once

#include "grid_oracle.hpp"

#include <lodestar/engine/batch.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace stress {

/// All that a query depends on besides the map.
struct question {
    unit rules;
    ls::cell start;
    ls::cell goal;
    ls::cell other;  // a second start or goal
    ls::cell home;   // where fields and plans lead
    int number = 0;  // picks a budget, a radius or a variant

    std::array<ls::cell*, 4> cells() { return {&start, &goal, &other, &home}; }
};

/// Views of a layout's arrays, each with a kept pathfinder. They last until its size or moves change.
struct grid_views {
    struct read_cost {
        double operator()(double cost) const { return cost == 0 ? ls::wall : cost; }
    };

    explicit grid_views(const layout& map)
        : walls(map.costs.size()),
          of_costs(ls::view(map.costs, map.width, map.height, read_cost{}, {.moves = map.moves})),
          of_walls(ls::view(walls, map.width, map.height, {}, {.moves = map.moves})) {}

    std::vector<std::uint8_t> walls;
    decltype(ls::view(std::declval<const std::vector<double>&>(), 1, 1, read_cost{})) of_costs;
    decltype(ls::view(walls, 1, 1)) of_walls;
    ls::pathfinder<decltype(of_costs)> by_costs{of_costs};
    ls::pathfinder<decltype(of_walls)> by_walls{of_walls};
};

class grid_queries {
public:
    struct kind {
        const char* name;
        int weight;
        void (grid_queries::*ask)();
        bool takes_rules = true;
    };

    static const std::vector<kind>& kinds() {
        static const std::vector<kind> all{
            {"kept pathfinder", 600, &grid_queries::kept},
            {"one-shot", 240, &grid_queries::one_shot},
            {"sliced", 100, &grid_queries::sliced},
            {"astar, binary heap", 20, &grid_queries::by_heap},
            {"astar, bucket queue", 20, &grid_queries::by_buckets},
            {"bfs", 10, &grid_queries::by_fifo},
            {"batch", 10, &grid_queries::batched},
            {"any_of starts", 20, &grid_queries::any_start},
            {"any_of goals", 20, &grid_queries::any_goal},
            {"within", 20, &grid_queries::within},
            {"where", 10, &grid_queries::where},
            {"max_cost", 30, &grid_queries::cost_limit},
            {"max_work", 20, &grid_queries::work_limit},
            {"closest", 30, &grid_queries::closest},
            {"snap_within", 20, &grid_queries::snapped},
            {"view", 100, &grid_queries::viewed},
            {"flow field repair", 20, &grid_queries::field},
            {"replanner", 40, &grid_queries::replanned},
            {"movement range", 10, &grid_queries::range},
            {"regions", 30, &grid_queries::connected, false},
            {"baked, saved and loaded", 40, &grid_queries::baked},
        };
        return all;
    }

    grid_queries(const layout& plan, const ls::grid& map) : plan_(plan), map_(map) {}

    /// Throws a `disagreement` if the answer is wrong.
    void ask(const kind& what, const question& asked, grid_oracle& oracle) {
        q_ = asked;
        oracle_ = &oracle;
        options_ = asked.rules.options();
        (this->*what.ask)();
    }

    /// Only views and baked maps need telling.
    void note_edit(bool assigned) {
        if (assigned) views_.reset();
        is_baked_ = false;
    }

    /// Baking is too slow to repeat after every edit of a large map.
    bool is_worth_asking(const kind& what, dice& roll) const {
        return what.ask != &grid_queries::baked || is_baked_ || roll.below(40 + plan_.count()) < 20;
    }

private:
    /// What follows the edits for one unit and one home.
    struct homeward {
        unit rules;
        ls::cell home;
        ls::flow_field<ls::grid> field;
        ls::replanner<ls::grid> planner;
    };

    bool is_plain() const { return q_.rules == unit{}; }
    double shortest() { return oracle_->between(q_.start, q_.goal); }
    void expect_shortest(const ls::grid_path& path) { oracle_->expect_shortest(path, q_.start, q_.goal); }

    /// The calls with and without options take different routes through the library.
    template <class Searcher>
    void find_with(Searcher& searcher) {
        const bool bare = is_plain() && q_.number % 4 != 0;
        bare ? searcher.find(q_.start, q_.goal, path_) : searcher.find(q_.start, q_.goal, path_, options_);
        expect_shortest(path_);
    }

    template <class World>
    void find_once(const World& world) {
        const bool bare = is_plain() && q_.number % 4 != 0;
        expect_shortest(bare ? ls::find_path(world, q_.start, q_.goal)
                             : ls::find_path(world, q_.start, q_.goal, options_));
    }

    void kept() { find_with(finder_); }
    void one_shot() { find_once(map_); }
    void by_heap() { find_with(heap_); }
    void by_buckets() { find_with(buckets_); }

    void by_fifo() {
        fifo_.find(q_.start, q_.goal, path_, options_);
        expect(static_cast<bool>(path_) == (shortest() != no_way), "the status is wrong");
        if (!path_) return;
        oracle_->expect_walkable(path_);
        const double fewest = oracle_->fewest_steps(q_.start, q_.goal);
        expect_cost(static_cast<double>(path_.size() - 1), fewest, "the number of steps");
    }

    void sliced() {
        find_with(finder_);
        const ls::grid_path whole = path_;
        const auto budget = static_cast<std::size_t>(1 + q_.number % 7 * (q_.number % 5));
        finder_.start(q_.start, q_.goal, options_);
        for (int slice = 0; finder_.advance(budget) == ls::status::in_progress; ++slice) {
            if (slice > 2) continue;
            expect(finder_.take(path_) == ls::status::in_progress, "taking the way so far ends the search");
            oracle_->expect_walkable(path_);
            expect(path_.front() == q_.start, "the way so far has another start");
        }
        finder_.take(path_);
        expect(path_ == whole, "slices end in another path than find gives");
    }

    void batched() {
        const std::vector<ls::request<>> requests{{q_.start, q_.goal}, {q_.start, q_.other}, {q_.start, q_.home}};
        std::vector<ls::grid_path> paths;
        const auto last_first = [](std::size_t count, const auto& job) {
            while (count-- > 0) job(count);
        };
        batch_.find(requests, paths, last_first, options_);
        expect(paths.size() == requests.size(), "the batch has another number of paths");
        for (std::size_t i = 0; i < paths.size(); ++i) oracle_->expect_shortest(paths[i], q_.start, requests[i].to);
    }

    void any_start() {
        const std::vector<ls::cell> starts{q_.start, q_.other};
        finder_.find(ls::any_of(starts), q_.goal, path_, options_);
        oracle_->expect_way(path_, at(oracle_->from(starts), plan_.index(q_.goal)));
        expect(!path_ || (std::ranges::count(starts, path_.front()) > 0 && path_.back() == q_.goal), "wrong ends");
    }

    template <class Goal, class Test>
    void find_nearest(const Goal& goal, Test is_goal) {
        const std::vector<double>& best = oracle_->from({q_.start});
        double nearest = no_way;
        for (int i = 0; i < plan_.count(); ++i) {
            if (at(best, i) < nearest && is_goal(plan_.node(i))) nearest = at(best, i);
        }
        finder_.find(q_.start, goal, path_, options_);
        oracle_->expect_way(path_, nearest);
        expect(!path_ || (path_.front() == q_.start && is_goal(path_.back())), "the path has other ends");
    }

    void any_goal() {
        const std::vector<ls::cell> goals{q_.goal, q_.other};
        find_nearest(ls::any_of(goals), [&](ls::cell c) { return c == q_.goal || c == q_.other; });
    }

    /// Of the cells that the unit covers from `c`, the nearest to the goal.
    ls::cell nearest_part(ls::cell c) const {
        const int last = q_.rules.size - 1;
        return {std::clamp(q_.goal.x, c.x, c.x + last), std::clamp(q_.goal.y, c.y, c.y + last)};
    }

    double gap_to_goal(ls::cell c) const {
        const ls::cell gap = nearest_part(c) - q_.goal;
        return std::sqrt(gap.x * gap.x + gap.y * gap.y);
    }

    void within() {
        const double radius = q_.number % 13 / 2.0;
        find_nearest(ls::within(q_.goal, radius), [&](ls::cell c) { return gap_to_goal(c) <= radius; });
    }

    void where() {
        const auto is_goal = [goal = q_.goal](ls::cell c) { return c.x + c.y == goal.x + goal.y; };
        find_nearest(ls::where(is_goal), is_goal);
    }

    /// The share of a limit that may be allowed for rounding. The layout's costs are exact, but a toll might not be.
    double toll_rounding() const {
        const double cheapest =
            std::min(ls::detail::ticks_to_steps(map_.cheapest_step()), q_.rules.reads_kinds() ? 0.0625 : 1);
        return q_.rules.pays_tolls ? 2 / (cheapest * ls::ticks_per_step) : 0;
    }

    void cost_limit() {
        options_.max_cost = shortest() == no_way ? 5 : shortest();
        finder_.find(q_.start, q_.goal, path_, options_);
        oracle_->expect_way(path_, shortest());
        if (!path_ || path_.size() == 1) return;
        *options_.max_cost *= 1 - 1e-6 - toll_rounding();
        expect(finder_.find(q_.start, q_.goal, path_, options_) == ls::status::cost_limit, "the limit was passed");
    }

    void work_limit() {
        options_.max_work = ls::unlimited;
        expect_shortest(finder_.find(q_.start, q_.goal, options_));
        const std::size_t work = finder_.stats().work;
        if (shortest() == no_way || work == 0) return;
        options_.max_work = work;
        expect_shortest(finder_.find(q_.start, q_.goal, options_));
        options_.max_work = work - 1;
        expect(finder_.find(q_.start, q_.goal, path_, options_) == ls::status::work_limit, "the limit was passed");
    }

    void closest() {
        options_.closest = true;
        finder_.find(q_.start, q_.goal, path_, options_);
        if (shortest() != no_way || !oracle_->is_open(q_.start)) return expect_shortest(path_);
        expect(path_.status() == ls::status::partial && path_.front() == q_.start, "no partial path from the start");
        oracle_->expect_walkable(path_);
        expect_cost(path_.cost(), oracle_->between(q_.start, path_.back()), "the cost");
        const std::vector<double>& best = oracle_->from({q_.start});
        const auto remoteness = [&](ls::cell c) {
            return ls::detail::unobstructed_cost(map_, nearest_part(c), q_.goal);
        };
        const std::pair reached{remoteness(path_.back()), path_.cost() * (1 - 1e-12)};
        for (int i = 0; i < plan_.count(); ++i) {
            expect(at(best, i) == no_way || std::pair{remoteness(plan_.node(i)), at(best, i)} >= reached,
                   "a nearer cell can be reached, or one as near for less");
        }
    }

    /// A blocked goal moves to the cheapest of the nearest positions that can be reached.
    void snapped() {
        if (!oracle_->is_open(q_.start)) return kept();
        options_.snap_within = 1 + q_.number % 3;
        finder_.find(q_.start, q_.goal, path_, options_);
        if (oracle_->is_open(q_.goal)) return expect_shortest(path_);
        const std::vector<double>& best = oracle_->from({q_.start});
        std::pair wanted{no_way, no_way};
        bool any_open = false;
        for (int i = 0; i < plan_.count(); ++i) {
            const double gap = gap_to_goal(plan_.node(i));
            if (gap > options_.snap_within || !oracle_->is_open(plan_.node(i))) continue;
            any_open = true;
            if (at(best, i) != no_way) wanted = std::min(wanted, {gap, at(best, i)});
        }
        expect(any_open != (path_.status() == ls::status::invalid_goal), "the reason for failing is wrong");
        oracle_->expect_way(path_, wanted.second);
        expect(!path_ || gap_to_goal(path_.back()) == wanted.first, "did not snap to a nearest position");
    }

    void viewed() {
        if (q_.rules.reads_kinds()) return kept();  // views have no kinds
        if (!views_) views_.emplace(plan_);
        double cheapest = 10000;
        bool all_one = true;
        for (std::size_t i = 0; i < plan_.costs.size(); ++i) {
            const double cost = plan_.costs[i];
            views_->walls[i] = cost == 0;
            all_one = all_one && (cost == 0 || cost == 1);
            if (cost != 0) cheapest = std::min(cheapest, cost);
        }
        const int variant = q_.number / 4 % 4;
        if (all_one && variant < 3) return variant == 0 ? find_once(views_->of_walls) : find_with(views_->by_walls);
        if (variant == 0) return find_with(views_->by_costs);
        find_once(ls::view(plan_.costs, plan_.width, plan_.height, grid_views::read_cost{}, {plan_.moves, cheapest}));
    }

    homeward& kept_homeward() {
        std::optional<homeward>& kept = homeward_[is_plain() ? 0 : 1];
        if (!kept || kept->rules != q_.rules || kept->home != q_.home) {
            kept.emplace(homeward{q_.rules, q_.home, {map_, q_.home, options_}, {map_, q_.home, options_}});
        }
        return *kept;
    }

    void expect_way_home() {
        oracle_->expect_way(path_, at(oracle_->to({q_.home}), plan_.index(q_.goal)));
        expect(!path_ || (path_.front() == q_.goal && path_.back() == q_.home), "the path has other ends");
    }

    std::size_t part_of_a_build() const { return static_cast<std::size_t>(q_.number / 4 % plan_.count()); }

    void field() {
        ls::flow_field<ls::grid>& ways = kept_homeward().field;
        ways.update();
        oracle_->expect_field(ways, {q_.home});
        ways.path_from(q_.goal, path_);
        expect_way_home();
        // The edits that follow then fall in the middle of a build.
        if (q_.number % 4 != 0) return;
        ways.start(q_.home);
        ways.advance(part_of_a_build());
    }

    void replanned() {
        kept_homeward().planner.plan(q_.goal, path_);
        expect_way_home();
    }

    void range() {
        const double reach = plan_.plain * (q_.number % 25);
        range_.reset(q_.start, reach, options_);
        const auto is_inside = [&](double cost) { return cost <= reach * (1 + 1e-7); };
        const auto is_borderline = [&](double cost) {
            return !is_inside(cost) && is_inside(cost * (1 - toll_rounding()));
        };
        if (std::ranges::any_of(oracle_->from({q_.start}), is_borderline)) return;
        const auto inside = std::ranges::count_if(oracle_->from({q_.start}), is_inside);
        expect(std::cmp_equal(range_.size(), inside), "the range has another size");
        for (const ls::cell c : range_) {
            expect_cost(range_.distance(c).value_or(no_way), oracle_->between(q_.start, c), "a distance in the range");
        }
        oracle_->expect_way(range_.path_to(q_.goal), is_inside(shortest()) ? shortest() : no_way);
    }

    void connected() {
        regions_.update();
        for (const ls::cell c : {q_.goal, q_.other, q_.home}) {
            expect(regions_.connected(q_.start, c) == (oracle_->between(q_.start, c) != no_way), "wrong regions");
        }
        if (q_.number % 4 != 0) return;
        regions_.start(map_);
        regions_.advance(part_of_a_build());
    }

    void baked() {
        if (!std::exchange(is_baked_, true)) {
            // With no effort, maps with terrain get landmarks.
            baked_ = ls::bake(map_, {.effort = q_.number % 3 == 0 || plan_.count() > 2000 ? 0.0 : 1.0});
            const auto bytes = baked_.save();
            if (q_.number % 5 != 0) baked_ = ls::baked<ls::grid>::load(bytes);
            expect(baked_.matches(map_) && baked_.save() == bytes, "loading does not give what was saved");
            fast_.emplace(baked_);
        }
        find_with(*fast_);
        if (is_plain()) expect_cost(fast_->distance(q_.start, q_.goal).value_or(no_way), shortest(), "the distance");
    }

    const layout& plan_;
    const ls::grid& map_;
    question q_;
    grid_oracle* oracle_ = nullptr;
    ls::grid_options options_;
    ls::grid_path path_;

    ls::pathfinder<ls::grid> finder_{map_};
    ls::astar<ls::grid> heap_{map_};
    ls::astar<ls::grid, ls::octile, ls::bucket_queue> buckets_{map_};
    ls::bfs<ls::grid> fifo_{map_};
    ls::batch<ls::grid> batch_{map_, 2};
    ls::movement_range<ls::grid> range_{map_, ls::cell{}, 0};
    ls::regions<ls::grid> regions_{map_};
    std::array<std::optional<homeward>, 2> homeward_;  // for the plain unit and for another
    std::optional<grid_views> views_;
    ls::baked<ls::grid> baked_;
    std::optional<ls::pathfinder<ls::baked<ls::grid>>> fast_;
    bool is_baked_ = false;
};

}  // namespace stress
