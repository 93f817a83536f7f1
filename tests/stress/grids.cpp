// A million edits and queries on random grids, each answer checked step by step against the independent Dijkstra.
#include "grid_queries.hpp"

#include <optional>
#include <string>
#include <vector>

namespace stress {
namespace {

/// A query that went wrong, with all that it takes to ask it again.
struct failure {
    layout plan;
    const grid_queries::kind* what;
    question asked;
    std::string complaint;

    /// Whether it also goes wrong on a new map with new searchers.
    bool recurs() {
        const ls::grid map = plan.build();
        grid_oracle oracle{plan, asked.rules};
        try {
            grid_queries{plan, map}.ask(*what, asked, oracle);
        } catch (const disagreement& wrong) {
            complaint = wrong.what();
            return true;
        }
        return false;
    }

    bool adopt_if_wrong(failure smaller) {
        if (!smaller.recurs()) return false;
        *this = std::move(smaller);
        return true;
    }

    /// Cells of the question that fall outside move to the edge.
    bool try_cropping(ls::cell corner, ls::cell cut) {
        const ls::cell size = ls::cell{plan.width, plan.height} - cut;
        if (size.x < 1 || size.y < 1) return false;
        question moved = asked;
        for (ls::cell* c : moved.cells()) {
            *c = {std::clamp(c->x - corner.x, 0, size.x - 1), std::clamp(c->y - corner.y, 0, size.y - 1)};
        }
        return adopt_if_wrong({plan.cropped(corner, size), what, moved, {}});
    }

    void crop() {
        for (int by = 512; by > 0;) {
            const bool cropped = try_cropping({}, {by, 0}) || try_cropping({}, {0, by}) ||
                                 try_cropping({by, 0}, {by, 0}) || try_cropping({0, by}, {0, by});
            if (!cropped) by /= 2;
        }
    }

    void clear_ground() {
        for (int run = plan.count(); run > plan.count() / 500; run /= 2) {
            for (int first = 0; first < plan.count(); first += run) {
                failure simpler = *this;
                std::fill_n(simpler.plan.costs.begin() + first, std::min(run, plan.count() - first), plan.plain);
                if (simpler.plan.costs != plan.costs) adopt_if_wrong(simpler);
            }
        }
    }

    std::string report() {
        const bool alone = recurs();
        for (int pass = 0; alone && pass < 3; ++pass) crop(), clear_ground();
        const unit& rules = asked.rules;
        return std::string{what->name} + ": " + complaint + "\nstart " + text(asked.start) + ", goal " +
               text(asked.goal) + ", other " + text(asked.other) + ", home " + text(asked.home) + ", number " +
               std::to_string(asked.number) + "\nunit of size " + std::to_string(rules.size) +
               (rules.shuns ? ", can_enter" : "") + (rules.pays_tolls ? ", extra_cost" : "") +
               (rules.has_prices ? ", prices" : "") + (rules.digs ? ", wall_prices" : "") +
               (alone ? "\nIt also fails with new searchers, on this reduced map: "
                      : "\nIt fails only after the earlier edits and queries, on this map: ") +
               text(plan, rules.reads_kinds());
    }
};

/// The life of one grid: rounds of queries, with edits between them.
class grid_run {
public:
    grid_run(int seed, tally& done) : done_(done), roll_(seed) {}

    void run() {
        for (int rounds = 2 + roll_.below(12); rounds > 0; --rounds) {
            ask_round();
            for (int edits = roll_.below(4); edits > 0; --edits) edit();
        }
    }

private:
    /// Mostly an open one.
    ls::cell pick(const grid_oracle& oracle) {
        ls::cell c = plan_.any_cell(roll_);
        for (int tries = 0; tries < 3 && !oracle.is_open(c); ++tries) c = plan_.any_cell(roll_);
        return c;
    }

    /// Often where shortcuts and jumps have their special cases: in line with `start`, near it, or by odd ground.
    ls::cell pick_goal(const grid_oracle& oracle, ls::cell start) {
        const ls::cell any = pick(oracle);
        const ls::cell nudge{roll_.below(5) - 2, roll_.below(5) - 2};
        const int across = any.x - start.x;
        const ls::cell special = one_of<ls::cell>(roll_, {{any.x, start.y},
                                                          {start.x, any.y},
                                                          {any.x, start.y + across},
                                                          {any.x, start.y - across},
                                                          start + nudge,
                                                          odd_one_,
                                                          odd_one_ + nudge});
        return roll_.percent(30) && plan_.contains(special) ? special : any;
    }

    const grid_queries::kind& pick_kind(const unit& rules) {
        const auto& kinds = grid_queries::kinds();
        for (;;) {
            const auto& what = at(kinds, roll_.below(static_cast<int>(kinds.size())));
            const bool suits = what.takes_rules || rules == unit{};
            if (roll_.below(kinds[0].weight) < what.weight && suits && queries_.is_worth_asking(what, roll_))
                return what;
        }
    }

    void ask_round() {
        question asked{};
        if (roll_.percent(20)) asked.rules = roll_.percent(80) ? usual_unit_ : unit::random(roll_);
        grid_oracle oracle{plan_, asked.rules};
        if (!plan_.contains(home_) || roll_.percent(5)) home_ = pick(oracle);
        asked.home = home_;
        for (int starts = 0; starts < 2; ++starts) {
            asked.start = pick_goal(oracle, pick(oracle));
            asked.other = pick(oracle);
            for (int goals = 0; goals < 12; ++goals) {
                asked.goal = pick_goal(oracle, asked.start);
                asked.number = roll_.below(10000);
                ask(pick_kind(asked.rules), asked, oracle);
            }
        }
    }

    void ask(const grid_queries::kind& what, const question& asked, grid_oracle& oracle) {
        done_.add(what.name);
        try {
            queries_.ask(what, asked, oracle);
        } catch (const disagreement& wrong) {
            throw disagreement{"operation " + std::to_string(done_.total() - done_before_) + ", " +
                               failure{plan_, &what, asked, wrong.what()}.report()};
        }
    }

    void set(ls::cell c, double cost) {
        plan_.paint({c}, cost);
        const bool wall_first = roll_.percent(50);
        if (wall_first) map_.set_blocked(c, cost == 0);
        if (cost != 0) map_.set_cost(c, cost);
        if (!wall_first) map_.set_blocked(c, cost == 0);
    }

    void add_odd_ground() {
        const double cost = odd_cost(roll_, plan_.plain, style_);
        for (const ls::cell c : plan_.any_patch(roll_, roll_.percent(70) ? 1 : 5)) set(odd_one_ = c, cost);
    }

    /// Makes some or all of it plain, or walls.
    void remove_odd_ground() {
        const int share = one_of(roll_, {30, 100, 100});
        const double cost = roll_.percent(80) ? plan_.plain : 0;
        for (int i = 0; i < plan_.count(); ++i) {
            const bool odd = at(plan_.costs, i) != 0 && at(plan_.costs, i) != plan_.plain;
            if (odd && roll_.percent(share)) set(plan_.node(i), cost);
        }
    }

    /// Changes what most cells cost, cell by cell. On all but small maps this outruns the journal.
    void repave() {
        const double old = std::exchange(plan_.plain, one_of(roll_, {0.5, 1.0, 1.0, 3.0}));
        for (int i = 0; i < plan_.count(); ++i) {
            if (at(plan_.costs, i) == old) set(plan_.node(i), plan_.plain);
        }
    }

    void assign() {
        style_ = random_terrain(roll_);
        plan_ =
            random_layout(roll_, roll_.percent(50) ? random_size(roll_) : ls::cell{plan_.width, plan_.height}, style_);
        ls::grid fresh = plan_.build(roll_.percent(50));
        roll_.percent(50) ? map_ = fresh : map_ = std::move(fresh);
    }

    void edit() {
        const int chance = roll_.below(100);
        queries_.note_edit(chance < 3);
        if (chance < 3) {
            assign();
            done_.add("edit: assignment");
        } else if (chance < 5) {
            repave();
            done_.add("edit: all plain ground");
        } else if (chance < 12) {
            const ls::cell c = plan_.any_cell(roll_);
            map_.set_kind(c, at(plan_.kinds, plan_.index(c)) = roll_.below(3));
            done_.add("edit: kind");
        } else if (chance < 55 && style_ != terrain::none) {
            chance < 38 ? add_odd_ground() : remove_odd_ground();
            done_.add("edit: costs");
        } else {
            const std::vector<ls::cell> cells = plan_.any_patch(roll_, roll_.percent(70) ? 1 : 6);
            const double cost = plan_.cost(cells[0]) == 0 ? plan_.plain : 0;
            for (const ls::cell c : cells) set(c, cost);
            done_.add("edit: walls");
        }
    }

    tally& done_;
    long done_before_ = done_.total();
    dice roll_;
    terrain style_ = random_terrain(roll_);
    layout plan_ = random_layout(roll_, random_size(roll_), style_);
    ls::grid map_ = plan_.build(roll_.percent(50));
    grid_queries queries_{plan_, map_};
    unit usual_unit_ = unit::random(roll_);
    ls::cell home_{-1, -1};
    ls::cell odd_one_{-9, -9};  // the latest cell given a cost of its own
};

/// Prints a failure itself, because Catch2 would wrap the rows of the map.
bool agrees(int seed, tally& done) {
    try {
        grid_run{seed, done}.run();
        return true;
    } catch (const disagreement& wrong) {
        std::printf("seed %d, %s", seed, wrong.what());
        return false;
    }
}

TEST_CASE("a million operations on grids agree with the reference") {
    tally done;
    int maps = 0;
    for (int seed = first_seed(); done.total() < (test::sanitized ? 10'000 : 1'000'000); seed = next_seed(seed)) {
        INFO("./dev stress " << seed << " grids meets this map first");
        REQUIRE(agrees(seed, done));
        ++maps;
    }
    done.print(("operations on " + std::to_string(maps) + " grids").c_str());
}

}  // namespace
}  // namespace stress
