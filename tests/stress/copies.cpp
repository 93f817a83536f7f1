// Copies, moves and self-assigns every map, searcher and result. What was moved from must be empty, and usable.
#include "maps.hpp"
#include "subjects.hpp"

#include <memory>
#include <utility>

// NOLINTBEGIN(bugprone-use-after-move): that is the test
namespace stress {
namespace {

constexpr int copy_trials = test::sanitized ? 2 : 50;

/// Out of sight of the compiler's warnings about self-assignment.
template <class T>
void assign(T& to, auto&& from) {
    to = std::forward<decltype(from)>(from);
}

template <class Subject, class Scene>
class copy_trial {
    using object = decltype(Subject::make(std::declval<Scene&>()));

public:
    explicit copy_trial(Scene& on) : on_(on) {}

    /// The original is destroyed first, so that anything still pointing into it shows.
    void outlive_the_original(bool moving, bool assigning) {
        CAPTURE(moving, assigning);
        auto heir = std::make_unique<object>(fresh());
        auto original = std::make_unique<object>(fresh());
        if (assigning) {
            moving ? assign(*heir, std::move(*original)) : assign(*heir, *original);
        } else {
            heir = moving ? std::make_unique<object>(std::move(*original)) : std::make_unique<object>(*original);
        }
        original.reset();
        require_alive(*heir);
    }

    void leave_the_original_alone() {
        object original = fresh();
        object copy = original;
        REQUIRE(judge(copy) == holds::the_truth);
        require_alive(original);
        require_alive_after_work(copy);
    }

    void use_after_moving(bool onto_itself) {
        CAPTURE(onto_itself);
        object other = fresh();
        object source = fresh();
        assign(onto_itself ? source : other, std::move(source));
        REQUIRE(judge(source) != holds::nonsense);
        if (on_.roll.percent(50)) on_.edit(2);
        Subject::work(source, on_);
        if constexpr (requires { Subject::owns_its_goal; }) {
            REQUIRE(judge(source) != holds::nonsense);
        } else {
            REQUIRE(judge(source) == holds::the_truth);
        }
        source = fresh();
        require_alive(source);
    }

    void copy_onto_itself() {
        object one = fresh();
        assign(one, one);
        require_alive(one);
    }

private:
    object fresh() {
        on_.choose_ends();
        object made = Subject::make(on_);
        Subject::work(made, on_);
        return made;
    }

    holds judge(object& one) { return Subject::judge(one, on_, on_.now); }

    void require_alive_after_work(object& one) {
        Subject::work(one, on_);
        REQUIRE(judge(one) == holds::the_truth);
    }

    /// It has the answer, and goes on following the map.
    void require_alive(object& one) {
        REQUIRE(judge(one) == holds::the_truth);
        on_.edit(3);
        require_alive_after_work(one);
    }

    Scene& on_;
};

TEST_CASE("searchers and results can be copied and moved") {
    tally done;
    each_subject([&](auto subject, auto make, int unit_size) {
        for (int seed = first_seed(), left = copy_trials; left > 0; seed = next_seed(seed), --left) {
            CAPTURE(seed);
            scene on{seed, make, unit_size};
            copy_trial<decltype(subject), decltype(on)> trial{on};
            for (int way = 0; way < 4; ++way) trial.outlive_the_original(way % 2 == 1, way >= 2);
            trial.leave_the_original_alone();
            trial.copy_onto_itself();
            trial.use_after_moving(false);
            trial.use_after_moving(true);
            done.add("searchers and results", 8);
        }
    });
    done.print("copies and moves");
}

/// Moved from, a map has no nodes; links are left with their base alone.
template <class Map>
void require_emptied(Map& map) {
    if constexpr (requires { map.base(); }) {
        REQUIRE((contents(map) == contents(Map{map.base()})));
        REQUIRE(!map.add_link({0, 0}, {9, 9}, 1));
    } else {
        REQUIRE(graph_of(map).node_count() == 0);
        if constexpr (requires { map.set_blocked({}); }) REQUIRE(map.set_blocked({}) == ls::errc::outside_map);
    }
    require_sound(map);
}

template <class Make>
void copy_and_move_maps(Make make, dice& roll) {
    auto map = make(roll);
    const std::vector<double> first = contents(map);
    const auto require_first = [&](const auto& other) {
        REQUIRE((contents(other) == first));
        require_sound(other);
    };
    auto copy = map;
    assign(map, map);
    require_first(map);

    auto other = make(roll);
    other = map;
    map = make(roll);
    require_first(other);

    auto moved = std::move(copy);
    require_first(moved);
    require_emptied(copy);

    map = std::move(moved);
    require_first(map);
    require_emptied(moved);

    assign(map, std::move(map));
    contents(map) == first ? require_sound(map) : require_emptied(map);
    map = other;
    require_first(map);
}

/// A search in progress notices, and the next one is right.
template <class Make>
void move_map_under_a_searcher(Make make, dice& roll) {
    auto map = make(roll);
    auto other = make(roll);
    const auto& world = graph_of(map);
    ls::pathfinder finder{map};
    for (int change = 0; change < 3; ++change) {
        const auto last = static_cast<ls::node_id>(std::max<std::size_t>(world.node_count(), 1) - 1);
        const auto from = world.node_count() == 0 ? ls::node_t<decltype(map)>{} : ls::detail::node_at(world, last);
        const bool running = finder.start(from, {}) == ls::status::in_progress;
        if (change == 0) std::swap(map, other);
        if (change == 1) other = std::move(map);
        if (change == 2) map = other;
        if (running) REQUIRE(finder.advance(ls::unlimited) == ls::find_path(map, from, {}).status());
        REQUIRE(finder.find(from, {}) == ls::find_path(map, from, {}));
    }
}

TEST_CASE("maps can be copied and moved") {
    tally done;
    each_map([&](auto make) {
        for (int seed = first_seed(), left = copy_trials; left > 0; seed = next_seed(seed), --left) {
            CAPTURE(seed);
            dice roll{seed};
            copy_and_move_maps(make, roll);
            move_map_under_a_searcher(make, roll);
            done.add("maps", 10);
        }
    });
    done.print("copies and moves");
}

}  // namespace
}  // namespace stress
// NOLINTEND(bugprone-use-after-move)
