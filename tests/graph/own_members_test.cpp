// A user's types take part only by the members that the manual names, whatever else they have.
#include "support/worlds.hpp"

#include <cstdint>
#include <vector>

// Named, because compilers warn of unused members in an anonymous namespace.
namespace own_members {

/// A node with the members of the library's cells, but none of their arithmetic.
struct milestone {
    static constexpr int dimensions = 2;
    int x = 0;
    int y = 0;

    int& operator[](int axis) { return axis == 0 ? x : y; }
    bool operator==(const milestone&) const = default;
};

/// Six milestones in a row, 11 apart.
class toll_road {
public:
    using node_type = milestone;
    using cost_type = std::int64_t;

    toll_road() = default;
    ~toll_road() = default;
    toll_road(const toll_road&) = delete;
    toll_road& operator=(const toll_road&) = delete;

    static int node_count() { return 6; }
    static int index_of(milestone at) { return at.x; }
    static milestone node_at(ls::node_id index) { return {static_cast<int>(index), 0}; }
    static bool contains(milestone at) { return at.x >= 0 && at.x < 6; }
    std::uint64_t revision() const { return static_cast<std::uint64_t>(toll); }

    // A graph may spell it this way too.
    void neighbours(milestone at, auto visit) const {
        if (at.x > 0) visit({at.x - 1, 0}, toll);
        if (at.x < 5) visit({at.x + 1, 0}, toll);
    }
    void predecessors(milestone at, auto visit) const { neighbours(at, visit); }

    cost_type toll = 11;
    mutable int stray_calls = 0;

    // The rest are the names of the library's hooks.
    using numbering_type = int;
    static constexpr std::size_t work_limit = 1;
    static constexpr bool is_adaptor = true, paged = true, prunes_predecessors = true, prunes_steps = true,
                          prunes_successors = true, slow_to_read = true, takes_no_rules = true, two_way = true,
                          unit_steps = true;

    ls::errc error() const { return ++stray_calls, ls::errc::corrupt; }

    template <class Formula>
    cost_type measure(milestone /*from*/, milestone /*to*/) const {
        return ++stray_calls;
    }

#define OWN_MEMBER(name)                                                                                               \
    cost_type name(const auto&... /*arguments*/) const { return ++stray_calls; }
    // clang-format off
    OWN_MEMBER(changes_since) OWN_MEMBER(cheapest_step) OWN_MEMBER(covers) OWN_MEMBER(unobstructed_cost)
    OWN_MEMBER(each_adjacent) OWN_MEMBER(edge_cost) OWN_MEMBER(entry) OWN_MEMBER(estimate_version)
    OWN_MEMBER(has_base) OWN_MEMBER(has_floors) OWN_MEMBER(hinders) OWN_MEMBER(improving_neighbors)
    OWN_MEMBER(is_solid) OWN_MEMBER(kind) OWN_MEMBER(known_edits) OWN_MEMBER(lattice) OWN_MEMBER(neighbors) OWN_MEMBER(numbering)
    OWN_MEMBER(separation) OWN_MEMBER(space) OWN_MEMBER(splits) OWN_MEMBER(successors) OWN_MEMBER(trace_edge)
    OWN_MEMBER(useful_predecessors) OWN_MEMBER(wrapped_to_map)
    // clang-format on
#undef OWN_MEMBER
};

struct counts_its_own_edits {
    using node_type = int;
    using cost_type = int;

    static void neighbors(int at, auto visit) { visit(at + 1, 1); }
    std::uint64_t known_edits() const { return ++asked; }

    mutable std::uint64_t asked = 0;
};

/// The octile distance, with the names of the hooks of the library's heuristics.
struct tagged_heuristic {
    static constexpr bool in_graph_costs = true;
    static constexpr int finer_grain = 0;

    double operator()(ls::cell from, ls::cell to) const { return ls::octile{}(from, to); }
};

template <class World>
void require_only_edges_count(const World& world, toll_road& road) {
    const milestone first{0, 0};
    const milestone last{5, 0};
    const auto path = ls::find_path(world, first, last);
    REQUIRE((path.cost() == 55 && path.size() == 6 && ls::is_walkable(world, path)));
    REQUIRE(ls::bfs{world}.find(first, last).cost() == 55);
    REQUIRE(ls::find_path(world, first, last, ls::weighted{ls::manhattan{}, 2}).cost() == 55);
    REQUIRE(ls::find_path(world, first, last, {.extra_cost = [](milestone, milestone) { return 1; }}).cost() == 60);
    REQUIRE(ls::find_path(world, first, last, {.unit_size = 2}).error() == ls::errc::needs_tiles);
    REQUIRE(ls::regions{world}.connected(first, last));
    REQUIRE(ls::movement_range{world, first, 22}.size() == 3);

    ls::flow_field field{world, last};
    ls::replanner planner{world, last};
    ls::path_for<World> plan;
    for (const int toll : {11, 7}) {
        road.toll = toll;
        field.update();
        planner.plan(first, plan);
        REQUIRE((field.distance(first) == 5 * toll && plan.cost() == 5 * toll));
    }
    REQUIRE(road.stray_calls == 0);
}

TEST_CASE("a graph's own members are not taken for hooks") {
    toll_road road;
    SECTION("searched itself") { require_only_edges_count(road, road); }
    SECTION("under links") { require_only_edges_count(ls::linked{road}, road); }
    SECTION("with no revision") { REQUIRE(ls::find_path(counts_its_own_edits{}, 0, 3, {.max_cost = 9}).cost() == 3); }
}

TEST_CASE("a heuristic's own members are not taken for hooks") {
    const ls::grid map{20, 20};
    ls::astar tagged{map, tagged_heuristic{}};
    ls::astar plain{map, [](ls::cell from, ls::cell to) { return ls::octile{}(from, to); }};
    REQUIRE(tagged.find({0, 0}, {19, 0}) == plain.find({0, 0}, {19, 0}));
    REQUIRE(tagged.stats().expanded == plain.stats().expanded);
}

}  // namespace own_members
