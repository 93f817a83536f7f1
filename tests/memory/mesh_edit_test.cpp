// An edit of a mesh that runs out of memory changes nothing.
#include "support/failing_allocator.hpp"

#include "support/test.hpp"

#include <lodestar/navmesh.hpp>

#include <vector>

TEST_CASE("an edit of a mesh that runs out of memory changes nothing") {
    const std::vector<ls::point> wedge{{-1, 3.1}, {7.3, 2.2}, {6.9, 5.7}};
    ls::navmesh original =
        ls::navmesh::from_grid(ls::grid::from_function(9, 9, [](ls::cell c) { return c.x % 3 + c.y % 3 != 4; }));
    const auto crate = original.add_obstacle({{3, 0.2}, {5.2, 1}, {4, 7.4}});
    const auto jump = original.add_link({0, 0}, {7, 0}, {.cost = 1});
    const auto costs = [](const ls::navmesh& mesh) {
        std::vector<double> all;
        for (int i = 0; i < 81; i += 2) all.push_back(ls::find_path(mesh, {0, 0}, {i % 9, i / 9}).cost());
        return all;
    };
    const std::vector<double> before = costs(original);
    const auto starve_edit = [&](auto edit) {
        ls::navmesh edited = original;
        edit(edited);
        const std::vector<double> after = costs(edited);
        REQUIRE(after != before);
        for (long allocations = 0;; ++allocations) {
            CAPTURE(allocations);
            ls::navmesh mesh = original;
            if (!test::runs_out(allocations, [&] { edit(mesh); })) return;
            REQUIRE(costs(mesh) == before);
            REQUIRE((mesh.save() == original.save()));
            edit(mesh);
            REQUIRE(costs(mesh) == after);
        }
    };
    starve_edit([&](ls::navmesh& mesh) { static_cast<void>(mesh.add_obstacle(wedge)); });
    starve_edit([&](ls::navmesh& mesh) { static_cast<void>(mesh.remove_obstacle(crate)); });
    starve_edit([&](ls::navmesh& mesh) { static_cast<void>(mesh.add_link({0, 1}, {7, 7}, {.cost = 1})); });
    starve_edit([&](ls::navmesh& mesh) { static_cast<void>(mesh.remove_link(jump)); });
}
