// The checkers that judge meshes, on cases whose answers are known.
#include "support/floor_model.hpp"
#include "support/mesh_reference.hpp"
#include "support/test.hpp"

TEST_CASE("the mesh reference knows the way round a wall, for a point and for a disc") {
    const test::ground_model ground{{{test::box(0, 0, 8, 6), {test::box(3, 0, 5, 4)}}}};
    REQUIRE(test::mesh_reference{ground, 0}.length({1, 1}, {7, 1}) == Approx(2 + 2 * std::sqrt(13)));
    // Straight up, a quarter turn, across, and down again. The door is exactly as wide as the disc.
    REQUIRE(test::mesh_reference{ground, 1}.length({2, 1}, {6, 1}) == Approx(8 + std::numbers::pi));
    REQUIRE(test::mesh_reference{ground, 1.001}.length({1.5, 2}, {6.5, 2}) == test::no_way);

    REQUIRE(test::line_fault(ground, {{1, 1}, {3, 4}, {5, 4}, {7, 1}}, 0).empty());
    REQUIRE(!test::line_fault(ground, {{1, 1}, {3, 4}, {5, 3.9999}, {7, 1}}, 0).empty());
    REQUIRE(!test::line_fault(ground, {{1, 0}, {7, 0}}, 0).empty());
    REQUIRE(!test::line_fault(ground, {{1, 1}, {3, 4}, {5, 4}, {7, 1}}, 0.01).empty());
    REQUIRE(test::line_fault(ground, {{0.1, 1}, {0.5, 1}, {0.5, 5}}, 0.5).empty());
    REQUIRE(!test::line_fault(ground, {{0.1, 1}, {0.3, 1}, {0.5, 5}}, 0.5).empty());
}

TEST_CASE("the mesh reference stops an arc at a wall that neither of its tangents meets") {
    const test::ground_model ground{{{test::box(0, 0, 12, 6), {{{5.5, 0}, {6.5, 0}, {6, 4.1}}}}}};
    REQUIRE(test::mesh_reference{ground, 0.95}.length({4, 1}, {8, 1}) < 12);
    REQUIRE(test::mesh_reference{ground, 0.96}.length({4, 1}, {8, 1}) == test::no_way);
}

TEST_CASE("the mesh reference does not pass where areas touch at a point") {
    const test::ground_model ground{
        {{test::box(0, 0, 2, 2)}, {test::box(2, 2, 4, 4)}, {test::box(4, 2, 6, 3), {}, 1, 3}}};
    REQUIRE(test::mesh_reference{ground, 0}.length({1, 1}, {3, 3}) == test::no_way);
    REQUIRE(!test::line_fault(ground, {{1, 1}, {3, 3}}, 0).empty());
    REQUIRE(!test::line_fault(ground, {{1, 2}, {3, 2}}, 0).empty());
    REQUIRE(!test::line_fault(ground, {{1, 1}, {2, 2}, {3, 2.5}}, 0).empty());
    REQUIRE(ground.price({{3, 2.5}, {5, 2.5}}).first == Approx(4));
}

TEST_CASE("the reference for storeys keeps floors apart") {
    // A floor with a ramp, and another floor above it.
    const test::floor_model floors{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {4, 4, 2}, {0, 0, 5}, {4, 0, 5}, {0, 4, 5}},
                                   {0, 1, 2, 1, 3, 2, 4, 5, 6}};
    REQUIRE(floors.length({1, 1, 0}, {3, 3, 1}) == Approx(std::sqrt(8)));
    REQUIRE(floors.length({1, 1, 5}, {3, 3, 1}) == test::no_way);
    REQUIRE(!floors.fault({{1, 1, 5}, {2, 2, 0}}, 0).empty());
    REQUIRE(floors.fault({{1, 1, 0}, {2, 2, 0}, {3, 3, 1}}, 0.5).empty());
    REQUIRE(!floors.fault({{1, 1, 0}, {3, 3, 1}}, 0).empty());
    REQUIRE(!floors.fault({{1, 1, 0}, {2, 2, 0}, {3, 3, 1}}, 1.01).empty());
}
