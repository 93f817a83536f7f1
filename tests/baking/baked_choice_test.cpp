// Which part of a baked map answers, and how its paths look.
#include "support/worlds.hpp"

#include <lodestar/generate/maps.hpp>

namespace {

/// The hierarchy's own paths, whether or not a pathfinder would ask it, turn about as often as searched ones.
template <class Map>
void require_straight_lookups(const Map& map, test::dice& roll, bool is_empty) {
    const auto baked = ls::bake(map, {.effort = 100});
    ls::detail::baked_lookup<Map> lookup;
    ls::pathfinder plain{map};
    std::size_t baked_turns = 0;
    std::size_t plain_turns = 0;
    for (int query = 0; query < 60; ++query) {
        const auto any = [&] {
            return map.node_at(static_cast<ls::node_id>(roll.below(static_cast<int>(map.node_count()))));
        };
        const auto from = any();
        const auto to = any();
        const auto expected = plain.find(from, to);
        if (!expected) continue;
        ls::path_for<Map> path;
        REQUIRE(lookup.on(baked).look_up(from, to, path));
        REQUIRE((path.front() == from && path.back() == to && path.cost() == expected.cost()));
        REQUIRE(ls::detail::ticks_to_steps(ls::detail::walk_cost(map, path)) == expected.cost());
        if (is_empty) REQUIRE(path.turns().size() <= expected.turns().size() + (ls::node_t<Map>::dimensions - 2));
        baked_turns += path.turns().size();
        plain_turns += expected.turns().size();
    }
    REQUIRE(10 * baked_turns <= 11 * plain_turns);
}

}  // namespace

TEST_CASE("a baked path along a row has no turn") {
    const auto baked = ls::bake(ls::grid{30, 21, ls::moves::king});
    REQUIRE(ls::find_path(baked, {2, 10}, {22, 10}).turns().size() == 2);
    ls::grid_path path;
    REQUIRE(
        (ls::detail::baked_lookup<ls::grid>{}.on(baked).look_up({2, 10}, {22, 10}, path) && path.turns().size() == 2));
}

TEST_CASE("baked paths are as straight as searched ones, on every lattice") {
    for (int kind = 0; kind < 3; ++kind) {
        test::dice roll{kind};
        const auto ground = [&](auto c) {
            return kind > 0 && roll.percent(6) ? ls::wall : kind == 2 && c.x > 4 && c.y > 3 ? 2.0 : 1.0;
        };
        for (int rules = 0; rules < 8; ++rules) {
            CAPTURE(kind, rules);
            require_straight_lookups(ls::grid::from_function(22, 17, ground, test::nth_moves(rules)), roll, kind == 0);
        }
        require_straight_lookups(ls::hex_grid::from_function(20, 16, ground, ls::hex_layout::axial_flat), roll,
                                 kind == 0);
        for (int axes = 1; axes <= 3; ++axes) {
            CAPTURE(kind, axes);
            require_straight_lookups(ls::voxel_grid::from_function(8, 6, 4, ground, {axes}), roll, kind == 0);
        }
    }
}

TEST_CASE("a baked map does no more work than its plain map, also once loaded") {
    for (int kind = 0; kind < 8; ++kind) {
        CAPTURE(kind);
        ls::grid map = ls::perlin_map(64, 64, {.moves = test::nth_moves(kind % 4)});
        map.set_cost(ls::far_apart(map).first, 9);
        const auto fresh = ls::bake(map, {.effort = kind < 4 ? 0.0 : 1.0});
        const auto loaded = ls::baked<>::load(fresh.save());
        ls::pathfinder finder{loaded};
        ls::pathfinder plain{map};
        test::dice roll{kind};
        std::size_t baked_work = 0;
        std::size_t plain_work = 0;
        for (int query = 0; query < 100; ++query) {
            const ls::cell from = map.node_at(static_cast<ls::node_id>(roll.below(64 * 64)));
            const ls::cell to = map.node_at(static_cast<ls::node_id>(roll.below(64 * 64)));
            const ls::grid_path path = finder.find(from, to);
            REQUIRE((path.cost() == plain.find(from, to).cost() && path == ls::find_path(fresh, from, to)));
            if (!path) continue;
            // A look-up counts as one unit of work, but it unpacks every cell.
            baked_work += finder.stats().queued > 0 ? finder.stats().expanded : path.size();
            plain_work += plain.stats().expanded;
            ls::grid_path sliced;
            for (finder.start(from, to); finder.advance(3) == ls::status::in_progress;) {
            }
            REQUIRE((finder.take(sliced) == ls::status::found && sliced == path));
        }
        REQUIRE(baked_work <= plain_work);
    }
}

TEST_CASE("a baked map learns that a goal is cut off, as its plain map does") {
    auto map = ls::grid::from_function(40, 40, [](ls::cell c) { return 1.0 + (c.x * 7 + c.y * 3) % 5; });
    for (const ls::cell step : ls::detail::directions) map.set_blocked(ls::cell{35, 35} + step, true);
    const auto baked = ls::bake(map, {.effort = 0});
    ls::pathfinder finder{baked};
    REQUIRE((!finder.find({0, 0}, {35, 35}) && !finder.find({1, 0}, {35, 35}) && finder.stats().work == 0));
}
