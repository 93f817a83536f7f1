// Every object that holds results over a map, behind one interface, to be copied, moved and starved of memory.
//
// A subject has `make(scene)`; `work(object, scene)`, which brings the object up to date with the scene; and
// `judge(object, scene, truth)`, which says what the object now holds.
#pragma once

#include "twins.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace stress {

enum class holds { nothing, the_truth, nonsense };

/// A query and the map that it was asked of, as the reference sees them.
struct truth {
    std::vector<double> costs;
    test::network arcs;
    int from = 0;
    int to = 0;
    std::vector<double> onward{};     // from `from`
    std::vector<double> remaining{};  // until `to`
};

/// A world and a query on it, the same for the same seed.
template <class Twin>
struct scene {
    using world = world_of<Twin>;

    dice roll;
    Twin twin;
    ls::options_for<world> options;
    truth now;

    scene(int seed, Twin (*make)(dice&), int unit_size = 1) : roll(seed), twin(make(roll)) {
        options.unit_size = unit_size;
        choose_ends();
    }

    const world& map() const { return twin.map; }
    auto from() const { return twin.node(now.from); }
    auto to() const { return twin.node(now.to); }
    int count() const { return static_cast<int>(now.costs.size()); }

    /// Open ones.
    void choose_ends() {
        for (derive(); std::ranges::count(now.costs, 0) == count(); derive()) twin.edit(roll);
        for (int* end : {&now.from, &now.to}) {
            do *end = roll.below(count());
            while (at(now.costs, *end) == 0);
        }
        derive();
    }

    /// Edits may close the ends.
    void edit(int times) {
        while (times-- > 0) twin.edit(roll);
        derive();
    }

    holds judge(const ls::path_for<world>& path, const truth& wanted) const {
        const bool blank = path.status() == ls::status::idle || path.status() == ls::status::map_changed;
        if (!path && !path.empty()) return holds::nonsense;
        if (blank) return holds::nothing;
        const double shortest = at(wanted.onward, wanted.to);
        if (!path) return shortest == no_way ? holds::the_truth : holds::nonsense;
        std::vector<int> nodes;
        for (const auto& node : path) nodes.push_back(twin.index(node));
        const bool right = !nodes.empty() && nodes.front() == wanted.from && nodes.back() == wanted.to &&
                           test::close(test::walk(wanted.arcs, nodes), shortest) &&
                           test::close(static_cast<double>(path.cost()), shortest);
        return right ? holds::the_truth : holds::nonsense;
    }

    /// Compares `read(node)` with `wanted` at every node. An object that is `blank` must know no way at all.
    template <class Read>
    holds judge_each(bool blank, const std::vector<double>& wanted, Read read) const {
        for (int i = 0; i < count(); ++i) {
            const auto cost = read(twin.node(i));
            if (!test::close(cost ? static_cast<double>(*cost) : no_way, blank ? no_way : at(wanted, i)))
                return holds::nonsense;
        }
        return blank ? holds::nothing : holds::the_truth;
    }

private:
    void derive() {
        const std::vector<double> own = now.costs = twin.costs();
        for (int i = 0; i < count() && options.unit_size > 1; ++i) {
            for (const int part : twin.covered(i, options.unit_size)) {
                const bool fits = part >= 0 && at(own, part) != 0 && at(now.costs, i) != 0;
                at(now.costs, i) = fits ? std::max(at(now.costs, i), at(own, part)) : 0;
            }
        }
        now.arcs = twin.arcs(now.costs);
        const auto if_open = [&](int i) { return at(now.costs, i) == 0 ? std::vector<int>{} : std::vector{i}; };
        now.onward = test::distances(now.arcs, if_open(now.from));
        now.remaining = test::distances(test::reversed(now.arcs), if_open(now.to));
    }
};

/// Left in the middle of a search if `Budget` is small.
template <template <class> class Searcher, std::size_t Budget>
struct searching {
    static auto make(const auto& on) { return Searcher<std::remove_cvref_t<decltype(on.map())>>{on.map()}; }

    static void work(auto& searcher, const auto& on) {
        if (Budget == ls::unlimited && on.options.unit_size == 1) (void)searcher.find(on.from(), on.to());
        searcher.start(on.from(), on.to(), on.options);
        searcher.advance(Budget);
    }

    static holds judge(auto& searcher, const auto& on, const truth& wanted) {
        typename std::remove_cvref_t<decltype(searcher)>::path_type path;
        searcher.advance(ls::unlimited);
        searcher.take(path);
        return on.judge(path, wanted);
    }
};

template <class World>
using heap_astar = ls::astar<World>;

struct path_subject {
    static auto make(const auto& on) { return decltype(ls::find_path(on.map(), on.from(), on.to())){}; }
    static void work(auto& path, const auto& on) {
        ls::pathfinder{on.map()}.find(on.from(), on.to(), path, on.options);
    }
    static holds judge(const auto& path, const auto& on, const truth& wanted) { return on.judge(path, wanted); }
};

struct field_subject {
    static constexpr bool owns_its_goal = true;

    static auto make(const auto& on) { return ls::flow_field{on.map(), on.to(), on.options}; }
    static void work(auto& field, const auto& /*on*/) { field.update(); }

    static holds judge(const auto& field, const auto& on, const truth& wanted) {
        const bool blank = field.status() == ls::status::idle || field.error() == ls::errc::empty_set;
        if (field.status() == ls::status::idle && !field.stale()) return holds::nonsense;
        const holds all = on.judge_each(blank, wanted.remaining, [&](auto node) { return field.distance(node); });
        return all == holds::the_truth ? on.judge(field.path_from(on.twin.node(wanted.from)), wanted) : all;
    }
};

/// It shows nothing but by planning, so it is judged only against the map as it is.
struct replanner_subject {
    static constexpr bool owns_its_goal = true;

    static auto make(const auto& on) { return ls::replanner{on.map(), on.to(), on.options}; }

    static auto plan(auto& planner, const auto& on, int from) {
        auto path = path_subject::make(on);
        planner.plan(on.twin.node(from), path);
        return path;
    }

    static void work(auto& planner, const auto& on) { plan(planner, on, on.now.from); }

    static holds judge(auto& planner, const auto& on, const truth& wanted) {
        const auto path = plan(planner, on, wanted.from);
        return path.error() == ls::errc::empty_set ? holds::nothing : on.judge(path, wanted);
    }
};

struct range_subject {
    static auto make(const auto& on) { return ls::movement_range{on.map(), on.from(), 1'000'000, on.options}; }
    static void work(auto& range, const auto& on) { range.reset(on.from(), 1'000'000, on.options); }

    static holds judge(const auto& range, const auto& on, const truth& wanted) {
        const bool blank = range.status() == ls::status::idle;
        const auto inside = blank ? 0 : on.count() - std::ranges::count(wanted.onward, no_way);
        if (std::cmp_not_equal(range.size(), inside) || range.end() - range.begin() != inside) return holds::nonsense;
        return on.judge_each(blank, wanted.onward, [&](auto node) { return range.distance(node); });
    }
};

struct regions_subject {
    static auto make(const auto& on) { return ls::regions{on.map()}; }
    static void work(auto& parts, const auto& /*on*/) { parts.update(); }

    static holds judge(const auto& parts, const auto& on, const truth& wanted) {
        bool right = true;
        bool any = false;
        for (int i = 0; i < on.count(); ++i) {
            const bool connected = parts.connected(on.twin.node(wanted.from), on.twin.node(i));
            right = right && connected == (at(wanted.onward, i) != no_way);
            any = any || connected;
        }
        return right ? holds::the_truth : !any && parts.stale() ? holds::nothing : holds::nonsense;
    }
};

struct clearance_subject {
    static auto make(const auto& on) { return ls::clearance_map{on.map(), on.options.unit_size}; }
    static void work(ls::clearance_map& room, const auto& /*on*/) { room.update(); }

    static holds judge(const ls::clearance_map& room, const auto& on, const truth& wanted) {
        const bool blank = room.map().error() && room.stale();
        std::vector<double> costs = wanted.costs;
        std::ranges::replace(costs, 0, no_way);
        return on.judge_each(
            blank, costs, [&](ls::cell c) { return room.fits(c) ? std::optional{room.map().cost(c)} : std::nullopt; });
    }
};

/// A grid beside a baked copy, with a hierarchy or with landmarks. It is never edited.
struct baked_twin : test::twin_grid {
    ls::baked<ls::grid> baked;

    static baked_twin make(dice& roll) {
        baked_twin twin{
            {roll, 8 + roll.below(16), 8 + roll.below(16), test::nth_moves(roll.below(2)), roll.percent(50)}, {}};
        twin.baked = ls::bake(twin.map, {.effort = roll.below(2) * 1.0});
        return twin;
    }

    static void edit(dice& /*roll*/) {}
};

template <std::size_t Budget>
struct baked_searching : searching<ls::pathfinder, Budget> {
    static auto make(const auto& on) { return ls::pathfinder{on.twin.baked}; }
};

/// Calls `run(subject, make_twin, unit_size)` for each kind of object on each kind of node store.
template <class Run>
void each_subject(Run run) {
    const auto one = [&](const char* name, auto subject, auto make, int unit_size = 1) {
        INFO(name << ", unit of size " << unit_size);
        run(subject, make, unit_size);
    };
    const auto common = [&](const char* world, auto make, int unit_size = 1) {
        INFO(world);
        one("pathfinder in mid-search", searching<ls::pathfinder, 3>{}, make, unit_size);
        one("pathfinder", searching<ls::pathfinder, ls::unlimited>{}, make, unit_size);
        one("astar in mid-search", searching<heap_astar, 9>{}, make, unit_size);
        one("path", path_subject{}, make, unit_size);
        one("flow field", field_subject{}, make, unit_size);
        one("replanner", replanner_subject{}, make, unit_size);
        one("movement range", range_subject{}, make, unit_size);
    };
    common("grid", grid_twin);
    common("grid", grid_twin, 2);
    common("endless plane", endless_twin);
    common("adjacency graph", adjacency_twin);
    common("hashed graph", hashed_twin);
    one("regions of a grid", regions_subject{}, grid_twin);
    one("regions of a graph", regions_subject{}, adjacency_twin);
    one("clearance map", clearance_subject{}, grid_twin, 2);
    one("baked pathfinder in mid-search", baked_searching<0>{}, baked_twin::make);
    one("baked pathfinder", baked_searching<ls::unlimited>{}, baked_twin::make);
}

}  // namespace stress
