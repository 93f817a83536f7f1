// Fails each allocation in turn. Nothing may leak; a map must stay as it was; a result must be the old one or none;
// and doing the same again with memory must give the right answer.
#include "support/failing_allocator.hpp"

#include "maps.hpp"
#include "subjects.hpp"

#include <lodestar/engine/batch.hpp>

#include <optional>
#include <vector>

namespace stress {
namespace {

using test::heap;
using test::runs_out;

constexpr int trials = test::sanitized ? 1 : 8;

/// Calls `attempt(seed, allocations)`, which sets everything up afresh, with more and more until it returns false.
template <class Attempt>
void starve(tally& done, const char* name, Attempt attempt) {
    INFO(name);
    for (int seed = first_seed(), left = trials; left > 0; seed = next_seed(seed), --left) {
        for (long allocations = 0;; ++allocations) {
            CAPTURE(seed, allocations);
            const long held = heap.blocks;
            const bool failed = attempt(seed, allocations);
            REQUIRE(heap.blocks == held);
            if (!failed) break;
            done.add(name);
        }
    }
}

template <class Subject, class Make>
struct subject_trials {
    Make make;
    int unit_size;

    static auto warm(const auto& on) {
        auto object = Subject::make(on);
        Subject::work(object, on);
        return object;
    }

    static void require_old_new_or_none(auto& object, const auto& on, const truth& before) {
        REQUIRE((Subject::judge(object, on, before) != holds::nonsense ||
                 Subject::judge(object, on, on.now) != holds::nonsense));
    }

    static void require_recovery(auto& object, auto& on) {
        for (const int edits : {on.roll.below(2), 2}) {
            on.edit(edits);
            Subject::work(object, on);
            REQUIRE(Subject::judge(object, on, on.now) == holds::the_truth);
        }
    }

    bool first_use(int seed, long allocations) const {
        scene on{seed, make, unit_size};
        std::optional<decltype(Subject::make(on))> object;
        const bool failed = runs_out(allocations, [&] { Subject::work(object.emplace(Subject::make(on)), on); });
        if (!object) return failed;
        require_old_new_or_none(*object, on, on.now);
        require_recovery(*object, on);
        return failed;
    }

    /// On a copy, which has no spare capacity. 600 edits outrun the journal.
    bool later_use(int seed, long allocations, int edits) const {
        scene on{seed, make, unit_size};
        const auto original = warm(on);
        auto object = original;
        const truth before = on.now;
        on.edit(edits);
        if constexpr (!requires { Subject::owns_its_goal; }) on.choose_ends();
        const bool failed = runs_out(allocations, [&] { Subject::work(object, on); });
        require_old_new_or_none(object, on, before);
        require_recovery(object, on);
        return failed;
    }

    /// Over another map, so that a mixture of the two objects shows.
    bool assignment(int seed, long allocations) const {
        scene old{next_seed(seed), make, unit_size};
        scene on{seed, make, unit_size};
        auto object = warm(old);
        const auto source = warm(on);
        const bool failed = runs_out(allocations, [&] { object = source; });
        auto& kept = failed ? old : on;
        const holds found = Subject::judge(object, kept, kept.now);
        // A path refills its own memory, and so may be left empty.
        REQUIRE((found == holds::the_truth ||
                 (failed && found == holds::nothing && std::is_same_v<Subject, path_subject>)));
        require_recovery(object, kept);
        return failed;
    }
};

TEST_CASE("searchers and results survive running out of memory") {
    tally done;
    each_subject([&](auto subject, auto make, int unit_size) {
        const subject_trials<decltype(subject), decltype(make)> trial{make, unit_size};
        starve(done, "first use", [&](int seed, long n) { return trial.first_use(seed, n); });
        starve(done, "after a few edits", [&](int seed, long n) { return trial.later_use(seed, n, 12); });
        starve(done, "after many edits", [&](int seed, long n) { return trial.later_use(seed, n, 600); });
        starve(done, "assignment", [&](int seed, long n) { return trial.assignment(seed, n); });
    });
    done.print("failed allocations in searchers and results");
}

TEST_CASE("a field that cannot take new goals keeps the old ones or the new") {
    tally done;
    starve(done, "set_goals", [](int /*seed*/, long allocations) {
        const ls::grid map{40, 1};
        const std::vector<ls::cell> goals{{10, 0}, {20, 0}, {30, 0}, {39, 0}};
        ls::flow_field field{map, ls::cell{0, 0}};
        const bool failed = runs_out(allocations, [&] { field.set_goals(ls::any_of(goals)); });
        field.update();
        REQUIRE((field.distance({39, 0}) == 0 || (failed && field.distance({39, 0}) == 39)));
        return failed;
    });
    done.print("failed allocations in changing goals");
}

/// `change(map, roll)` must do all or nothing.
template <class Make, class Change>
void starve_change(tally& done, const char* name, Make make, Change change) {
    starve(done, name, [&](int seed, long allocations) {
        dice roll{seed};
        const auto original = make(roll);
        const auto apply = change(roll);
        auto expected = original;
        apply(expected);
        auto map = original;
        const bool failed = runs_out(allocations, [&] { apply(map); });
        REQUIRE((contents(map) == contents(failed ? original : expected)));
        require_sound(map);
        if (failed) apply(map);
        REQUIRE((contents(map) == contents(expected)));
        require_sound(map);
        return failed;
    });
}

TEST_CASE("maps are built and assigned whole or not at all") {
    tally done;
    each_map([&](auto make) {
        starve(done, "building or baking", [&](int seed, long allocations) {
            dice roll{seed};
            std::optional<decltype(make(roll))> map;
            const bool failed = runs_out(allocations, [&] { map.emplace(make(roll)); });
            if (!failed) require_sound(*map);
            return failed;
        });
        starve_change(done, "assignment", make,
                      [&](dice& roll) { return [source = make(roll)](auto& map) { map = source; }; });
    });
    done.print("failed allocations in making maps");
}

TEST_CASE("an edit is made whole or not at all") {
    tally done;
    const auto edit = [&](const char* name, auto make, auto apply) {
        starve_change(done, name, make, [&](dice& /*roll*/) { return apply; });
    };
    const auto edit_cells = [&](auto make) {
        edit("set_cost", make, [](auto& map) { map.set_cost(map.node_at(7), 0.5); });
        edit("set_kind", make, [](auto& map) { map.set_kind(map.node_at(7), 3); });
        edit("set_blocked", make, [](auto& map) { map.set_blocked(map.node_at(7)); });
    };
    edit_cells([](dice& roll) { return ls::grid{9, 9, test::nth_moves(roll.below(8))}; });
    edit_cells([](dice& /*roll*/) { return ls::hex_grid{6, 6}; });
    edit_cells([](dice& /*roll*/) { return ls::voxel_grid{4, 4, 4}; });

    const ls::grid base{14, 12};
    const ls::linked first_watcher{base};  // the map keeps one block from now on, which is no leak
    const auto links = [&](dice& roll) {
        ls::linked map = random_links(base, roll);
        map.add_link({1, 1}, {12, 1}, 2);
        return map;
    };
    edit("add_link", links, [](auto& map) { map.add_link({0, 1}, {13, 10}, 0.5); });
    edit("add_link", links, [](auto& map) { map.add_link({1, 1}, {12, 1}, 0.5); });
    edit("add_two_way_link", links, [](auto& map) { map.add_two_way_link({12, 1}, {1, 1}, 0.5); });
    edit("add_two_way_link", links, [](auto& map) { map.add_two_way_link({0, 1}, {13, 10}, 0.5); });
    edit("remove_link", links, [](auto& map) { map.remove_link({1, 1}, {12, 1}); });
    edit("set_forbidden", links, [](auto& map) { map.set_forbidden({5, 5}, {5, 6}); });
    edit("set_thin_wall", links, [](auto& map) { map.set_thin_wall({5, 5}, {5, 6}); });
    edit("set_one_way", links, [](auto& map) { map.set_one_way({5, 5}, {5, 6}); });
    done.print("failed allocations in edits");
}

TEST_CASE("the cost of walls is put right by the next refresh") {
    tally done;
    for (const bool removed : {false, true}) {
        starve(done, "wall_cost", [&](int seed, long allocations) {
            dice roll{seed};
            ls::grid map = small_layout(roll).build();
            ls::grid expected = map;
            ls::wall_cost margin{map};
            margin.refresh();
            if (removed) margin.remove();
            for (ls::grid* each : {&map, &expected}) each->set_blocked({2, 2}), each->set_blocked({0, 3}, false);
            const ls::wall_cost fresh{expected};
            const bool failed = runs_out(allocations, [&] { margin.refresh(); });
            margin.refresh();
            REQUIRE((contents(map) == contents(expected)));
            return failed;
        });
    }
    done.print("failed allocations in wall costs");
}

/// `prepare(scene)` gives a job whose result must be the same after a failed attempt as without one.
template <class Prepare>
void starve_call(tally& done, const char* name, Prepare prepare) {
    starve(done, name, [&](int seed, long allocations) {
        const scene on{seed, &baked_twin::make};
        const auto expected = prepare(on)();
        auto job = prepare(on);
        const bool failed = runs_out(allocations, job);
        REQUIRE((job() == expected));
        return failed;
    });
}

TEST_CASE("calls that make something new leak nothing") {
    tally done;
    const auto call = [&](const char* name, auto job) {
        starve_call(done, name, [&](const auto& on) { return [&] { return job(on); }; });
    };
    const auto path = [](const auto& on) { return ls::find_path(on.map(), on.from(), on.to()); };
    const auto centre = [](ls::cell c) { return ls::point{c.x * 1.0, c.y * 1.0}; };
    call("find_path", path);
    call("smooth", [&](const auto& on) { return ls::smooth(on.map(), path(on), {.radius = 0.4}); });
    call("smooth", [&](const auto& on) { return ls::smooth(on.map(), path(on), {.radius = 0.8, .may_detour = true}); });
    call("rubber_band", [&](const auto& on) { return ls::rubber_band(on.map(), path(on)); });
    call("curve",
         [&](const auto& on) { return ls::resample(ls::curve(on.map(), ls::smooth(on.map(), path(on))), 0.3); });
    call("find_any_angle_path",
         [&](const auto& on) { return ls::find_any_angle_path(on.map(), centre(on.from()), centre(on.to())); });
    call("would_cut_off", [](const auto& on) {
        return ls::flow_field{on.map(), on.to()}.would_cut_off({{3, 3}}, {on.from()});
    });
    call("save and load", [](const auto& on) { return ls::baked<ls::grid>::load(on.twin.baked.save()).save(); });
    starve_call(done, "distances", [](const auto& on) {
        return [&on, fast = ls::pathfinder{on.twin.baked}]() mutable {
            return fast.distances({on.from(), on.to()}, {on.to(), {1, 1}, {5, 2}});
        };
    });
    starve_call(done, "batch", [](const auto& on) {
        return [&on, jobs = ls::batch{on.map(), 2}]() mutable {
            std::vector<ls::grid_path> paths;
            jobs.find(std::vector<ls::request<>>{{on.from(), on.to()}, {on.to(), on.from()}}, paths,
                      [](std::size_t count, const auto& job) {
                          while (count-- > 0) job(count);
                      });
            return paths;
        };
    });
    done.print("failed allocations in other calls");
}

}  // namespace
}  // namespace stress
