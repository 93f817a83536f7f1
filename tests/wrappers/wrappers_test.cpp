// Each way of presenting a map must give the answers of the plain grid.
#include "transcript.hpp"

#include <cstdint>
#include <vector>

namespace {

/// What the maps of a test may have besides walls.
struct map_features {
    bool any_moves = true;
    bool costs = true;
    bool kinds = true;
};

constexpr int core_width = 9;
constexpr int core_height = 7;

/// Calls `check(map, errand)` on seeded maps. Each is `margin` cells of wall wider and higher than its core, and no
/// option opens those walls.
template <class Check>
void each_plain_map(map_features has, int margin, Check check) {
    for (int seed = 0; seed < (test::sanitized ? 6 : 48); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const ls::moves moves = has.any_moves ? test::nth_moves(seed) : ls::moves{};
        const int wall_share = 8 * roll.below(5);
        const bool has_costs = has.costs && roll.percent(50);
        ls::grid map{core_width + margin, core_height + margin, moves};
        for (ls::node_id index = 0; index < map.node_count(); ++index) {
            const ls::cell at = map.node_at(index);
            const bool in_core = at.x < core_width && at.y < core_height;
            map.set_blocked(at, !in_core || roll.percent(wall_share));
            if (has_costs && roll.percent(30)) map.set_cost(at, (2 + roll.below(14)) / 4.0);
            if (has.kinds) map.set_kind(at, in_core ? roll.percent(10) : 2);
        }
        const auto any_cell = [&] { return ls::cell{roll.below(core_width), roll.below(core_height)}; };
        test::errand asked{any_cell(), any_cell(), any_cell(), moves};
        // Far enough out that no end snaps in, from this side or over a seam.
        if (seed % 6 == 4) asked.from.y = map.height() + core_height + 3;
        if (seed % 6 == 5) asked.to.x = -4;
        check(map, asked);
    }
}

template <class World>
void require_answers_of(const ls::grid& plain, const World& world, const test::errand& asked) {
    const std::vector<test::answer> expected = test::transcript{plain, asked}.answers;
    const std::vector<test::answer> given = test::transcript{world, asked}.answers;
    REQUIRE(given.size() == expected.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
        const test::answer& a = given[i];
        const test::answer& b = expected[i];
        if (a.status == b.status && a.cause == b.cause && test::close(a.value, b.value)) continue;
        FAIL_CHECK(a.question << ": " << ls::to_string(a.status) << ", " << ls::error{a.cause}.message() << ", "
                              << a.value << "; the plain map gives " << ls::to_string(b.status) << ", "
                              << ls::error{b.cause}.message() << ", " << b.value);
    }
}

struct occupancy_message {
    struct {
        float resolution = 1;
        int width = core_width;
        int height = core_height;
        struct {
            struct {
                double x = 0, y = 0, z = 0, w = 1;
            } position, orientation;
        } origin;
    } info;
    std::vector<std::int8_t> data;
};

}  // namespace

TEST_CASE("a baked map answers as the plain one, with a hierarchy or with landmarks") {
    each_plain_map({}, 0, [](const ls::grid& map, const test::errand& asked) {
        for (const double effort : {0.0, 1.0}) require_answers_of(map, ls::bake(map, {.effort = effort}), asked);
    });
}

TEST_CASE("an indexed map answers as the plain one") {
    each_plain_map({}, 0, [](const ls::grid& map, const test::errand& asked) {
        require_answers_of(map, ls::map_index{map}, asked);
    });
}

TEST_CASE("a linked map answers as the plain one once its links are removed") {
    each_plain_map({}, 0, [](const ls::grid& map, const test::errand& asked) {
        ls::linked links{map};
        links.add_link(asked.other, {0, 0}, 0.5);
        links.set_thin_wall({3, 3}, {4, 3});
        links.remove_link(asked.other, {0, 0});
        links.set_thin_wall({3, 3}, {4, 3}, false);
        require_answers_of(map, links, asked);
    });
}

TEST_CASE("a wrapped map answers as the plain one when its seams are far behind walls") {
    each_plain_map({}, 2 * core_width, [](const ls::grid& map, const test::errand& asked) {
        require_answers_of(map, ls::wrapped{map, ls::wrap::both}, asked);
    });
}

TEST_CASE("a view answers as the plain map") {
    each_plain_map({.kinds = false}, 0, [](const ls::grid& map, const test::errand& asked) {
        const auto read = [&](ls::cell at) { return map.is_open(at) ? map.cost(at) : ls::wall; };
        require_answers_of(map, ls::view(map.width(), map.height(), read, {map.moves(), 0.5}), asked);
    });
}

TEST_CASE("an occupancy view answers as the plain map") {
    each_plain_map({.costs = false, .kinds = false}, 0, [](const ls::grid& map, const test::errand& asked) {
        occupancy_message message;
        for (ls::node_id index = 0; index < map.node_count(); ++index)
            message.data.push_back(map.is_open(map.node_at(index)) ? 0 : 100);
        require_answers_of(map, ls::occupancy_view{message, {.wall_from = 50, .moves = map.moves()}}, asked);
    });
}

TEST_CASE("a floor between two open ones answers as the plain map") {
    each_plain_map({.any_moves = false}, 0, [](const ls::grid& map, const test::errand& asked) {
        ls::voxel_grid tower{map.width(), map.height(), 3, ls::voxel_moves::floors};
        for (ls::node_id index = 0; index < map.node_count(); ++index) {
            const ls::cell at = map.node_at(index);
            const ls::voxel same{at.x, at.y, test::tested_floor};
            tower.set_blocked(same, map.is_blocked(at));
            tower.set_cost(same, map.cost(at));
            tower.set_kind(same, map.kind(at));
        }
        require_answers_of(map, tower, asked);
    });
}
