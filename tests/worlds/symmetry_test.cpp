// Mirror and rotate a map and its query: status and cost must not change.
#include "support/worlds.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace {

/// The symmetries of a square or a cube of `side` cells. Floors stay floors: z is mirrored but never exchanged.
template <class Node>
struct box_symmetry {
    static constexpr int count = Node::dimensions == 2 ? 8 : 16;

    int side;
    int number;

    Node operator()(Node at) const {
        if ((number & 1) != 0) std::swap(at[0], at[1]);
        for (int axis = 0; axis < Node::dimensions; ++axis) {
            if ((number >> (axis + 1) & 1) != 0) at[axis] = side - 1 - at[axis];
        }
        return at;
    }

    /// Where a unit stands in the image: the lowest corner of the cells that it covers there.
    Node position(Node at, int size, int axes) const {
        Node last = at;
        for (int axis = 0; axis < axes; ++axis) last[axis] += size - 1;
        Node lowest;
        for (int axis = 0; axis < Node::dimensions; ++axis)
            lowest[axis] = std::min((*this)(at)[axis], (*this)(last)[axis]);
        return lowest;
    }
};

/// The symmetries of a parallelogram of hexes.
struct hex_symmetry : box_symmetry<ls::hex> {
    static constexpr int count = 4;

    ls::hex operator()(ls::hex at) const { return box_symmetry{side, (number & 1) | (number / 2 * 6)}(at); }
    ls::hex position(ls::hex at, int /*size*/, int /*axes*/) const { return (*this)(at); }
};

/// Draws a map and some queries from `seed`, and answers them on one image of it. `blank` is an empty map, and
/// `dress(map, turn)` gives the world to search.
template <class Symmetry, class Map, class Dress>
std::vector<std::pair<ls::status, double>> answers_in_image(int seed, const Symmetry& turn, Map map, Dress dress) {
    using node = ls::node_t<Map>;
    test::dice roll{seed};
    const auto any_cell = [&] {
        node at;
        for (int axis = 0; axis < node::dimensions; ++axis) at[axis] = roll.below(turn.side);
        return at;
    };
    const bool terrain = roll.percent(40);
    std::vector<node> walls{any_cell()};
    for (int left = roll.below(static_cast<int>(map.node_count()) / 2) >> roll.below(3); left > 0; --left) {
        walls.push_back(any_cell());
        const node ground = any_cell();
        if (terrain) map.set_cost(turn(ground), (1 + roll.below(16)) / 4.0);
        map.set_kind(turn(ground), 1 + roll.below(2));
    }
    for (const node wall : walls) {
        map.set_blocked(turn(wall), true);
        map.set_kind(turn(wall), 0);
    }
    for (int left = roll.below(9); left > 0; --left) {
        const node breakable = any_cell();
        if (std::ranges::count(walls, breakable) > 0) continue;
        map.set_blocked(turn(breakable), true);
        map.set_kind(turn(breakable), 3);
    }
    const auto& world = dress(map, turn, roll);

    std::vector<std::pair<ls::status, double>> answers;
    const auto note = [&](const auto& path) { answers.emplace_back(path.status(), path.cost()); };
    ls::pathfinder finder{world};
    for (int query = 0; query < 12; ++query) {
        ls::options_for<Map> options{.unit_size = 1 + roll.below(5) / 2};
        if (roll.percent(25)) options.prices = {{1, 0.5}, {2, ls::wall}};
        if (roll.percent(25)) options.wall_prices = {{3, 4}};
        if (roll.percent(25)) options.max_cost = roll.below(16);
        if (roll.percent(50)) options.snap_within = 0.5 * roll.below(9);
        const int axes = ls::detail::spanned_axes(map);
        const auto any_position = [&] { return turn.position(any_cell(), options.unit_size, axes); };
        const auto any_wall = [&] { return turn(test::at(walls, roll.below(static_cast<int>(walls.size())))); };
        // A goal is a position where the unit fits, and a cell where it does not; for one cell those are the same.
        const auto any_goal = [&] { return options.unit_size == 1 && roll.percent(50) ? any_position() : any_wall(); };

        const std::array starts{any_position(), any_position()};
        const node centre = turn(any_cell());
        note(finder.find(starts[0], ls::within(centre, 0.5 * roll.below(9)), options));
        const std::array goals{any_goal(), any_goal()};
        note(finder.find(ls::any_of(starts), ls::any_of(goals), options));
        note(finder.find(starts[0], goals[0], options));
        if (query % 4 == 0) note(ls::flow_field{world, goals[0], options}.path_from(starts[1]));
        options.closest = true;
        note(finder.find(starts[0], goals[0], options));
        options.closest = false;
        options.snap_within = 0;
        note(finder.find(starts[0], any_position(), options));
    }
    return answers;
}

template <class Symmetry, class Blank, class Dress>
void require_symmetry(int seeds, int side, Blank blank, Dress dress) {
    int found = 0;
    for (int seed = 0; seed < (test::sanitized ? seeds / 4 : seeds); ++seed) {
        const auto original = answers_in_image(seed, Symmetry{{side, 0}}, blank(seed), dress);
        for (int number = 1; number < Symmetry::count; ++number) {
            const auto image = answers_in_image(seed, Symmetry{{side, number}}, blank(seed), dress);
            const auto [a, b] = std::ranges::mismatch(original, image);
            if (a == original.end()) continue;
            FAIL("seed " << seed << ", image " << number << ", answer " << a - original.begin() << ": "
                         << ls::to_string(a->first) << ' ' << a->second << " became " << ls::to_string(b->first) << ' '
                         << b->second);
        }
        for (const auto& answer : original) found += answer.first == ls::status::found;
    }
    REQUIRE(found > seeds);
}

struct square_symmetry : box_symmetry<ls::cell> {};
struct cube_symmetry : box_symmetry<ls::voxel> {};

constexpr auto bare_map = [](const auto& map, const auto& /*turn*/, test::dice& /*roll*/) -> const auto& {
    return map;
};

ls::grid blank_square(int seed) { return {12, 12, test::nth_moves(seed)}; }

}  // namespace

TEST_CASE("no answer depends on the orientation of a grid") {
    require_symmetry<square_symmetry>(80, 12, blank_square, bare_map);
}

TEST_CASE("no answer depends on the orientation of links and thin walls") {
    require_symmetry<square_symmetry>(40, 12, blank_square,
                                      [](const ls::grid& map, const auto& turn, test::dice& roll) {
                                          ls::linked world{map};
                                          for (int left = roll.below(12); left > 0; --left) {
                                              const ls::cell a{roll.below(11), roll.below(11)};
                                              const ls::cell b{roll.below(12), roll.below(12)};
                                              if (left % 3 == 0) world.add_link(turn(a), turn(b), 1 + roll.below(4));
                                              if (left % 3 == 1) world.set_thin_wall(turn(a), turn(a + ls::cell{1, 0}));
                                              if (left % 3 == 2) world.set_one_way(turn(a), turn(a + ls::cell{0, 1}));
                                          }
                                          return world;
                                      });
}

TEST_CASE("no answer depends on the orientation of hexes") {
    const auto blank = [](int /*seed*/) { return ls::hex_grid{11, 11, ls::hex_layout::axial_flat}; };
    require_symmetry<hex_symmetry>(40, 11, blank, bare_map);
}

TEST_CASE("no answer depends on the orientation of voxels or floors") {
    const auto blank = [](int seed) { return ls::voxel_grid{5, 5, 5, {1 + seed % 3, seed % 5 == 0, seed % 4 != 0}}; };
    require_symmetry<cube_symmetry>(12, 5, blank, bare_map);
}
