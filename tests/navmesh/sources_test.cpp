#include "support/blueprints.hpp"

#include <limits>
#include <random>

namespace test::blueprints {

TEST_CASE("Outlines are united, whichever way they wind") {
    auto second = rectangle(2, 2, 6, 6);
    std::reverse(second.begin(), second.end());
    const auto made = exact::blueprint_of_outlines({{rectangle(0, 0, 4, 4)}, {second}, {rectangle(6, 2, 8, 6)}}, {});
    CHECK(area_of(made) == 36);
    CHECK(made.boundaries.size() == 8);
    CHECK(area_of(exact::blueprint_of_outlines({{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}}}, {})) == 8);
}

TEST_CASE("A hole cuts only its own region, and a later kind covers an earlier one") {
    const auto made = exact::blueprint_of_outlines(
        {{rectangle(0, 0, 3, 8), {}, 5}, {rectangle(0, 0, 8, 8), {rectangle(2, 2, 5, 5), rectangle(4, 4, 9, 6)}, 2}},
        {});
    CHECK(area_of(made, 5) == 3);
    CHECK(area_of(made, 2) == 64 - 16);
    CHECK(length_of(made, role::open) == 2 * 5);
}

TEST_CASE("Random regions cover the cells that painting them does") {
    std::mt19937 random(1);
    for (int round = 0; round < 60; ++round) {
        std::map<std::pair<int, int>, int> cells;
        std::vector<ls::mesh_region> regions;
        // The whole level is turned, so that every touch is a little off after snapping.
        const double cosine = std::cos(round), sine = std::sin(round);
        const auto random_box = [&](std::map<std::pair<int, int>, bool>& own, bool is_ground) {
            const auto roll = [&](unsigned sides) { return static_cast<int>(random() % sides); };
            const int x = roll(8), y = roll(8), width = 1 + roll(5), depth = 1 + roll(5);
            for (int i = 0; i < width * depth; ++i) own[{x + i % width, y + i / width}] = is_ground;
            auto ring = rectangle(x, y, x + width, y + depth);
            for (ls::point& at : ring) at = {at.x * cosine - at.y * sine, at.x * sine + at.y * cosine};
            if (roll(2) == 0) std::reverse(ring.begin(), ring.end());
            return ring;
        };
        for (int i = 0; i < 6; ++i) {
            std::map<std::pair<int, int>, bool> own;
            regions.push_back({random_box(own, true), {random_box(own, false), random_box(own, false)}, i % 2});
            for (const auto& [at, is_ground] : own) {
                if (is_ground) cells[at] = i % 2;
            }
        }
        std::array<double, 2> areas{};
        double walls = 0;
        for (const auto& [at, kind] : cells) {
            ++areas[static_cast<std::size_t>(kind)];
            walls += 4 - 2 * static_cast<double>(cells.count({at.first + 1, at.second}) +
                                                 cells.count({at.first, at.second + 1}));
        }
        const auto made = exact::blueprint_of_outlines(regions, {});
        CAPTURE(round);
        REQUIRE(area_of(made, 0) == Approx(areas[0]).margin(1e-4));
        REQUIRE(area_of(made, 1) == Approx(areas[1]).margin(1e-4));
        REQUIRE(length_of(made, role::wall) == Approx(walls).margin(1e-4));
    }
}

TEST_CASE("Welding closes a crack but not a hole") {
    const std::vector<ls::mesh_region> cracked{{rectangle(0, 0, 4, 8), {rectangle(2, 1, 2.01, 7)}},
                                               {rectangle(4.01, 2, 8, 6)}};
    CHECK(length_of(exact::blueprint_of_outlines(cracked, {}), role::wall) == Approx(52));
    CHECK(length_of(exact::blueprint_of_outlines(cracked, {.weld = 0.1}), role::wall) == Approx(44));

    for (const auto& hole : {rectangle(2, 1, 2 + 1e-12, 7), std::vector<ls::point>{{2, 1}, {2, 7}}}) {
        const auto made = exact::blueprint_of_outlines({{rectangle(0, 0, 8, 8), {hole}}}, {});
        CHECK(area_of(made) == 64);
        CHECK(length_of(made, role::wall) == 32 + 6);
        CHECK(exact::blueprint_of_outlines({{rectangle(0, 0, 8, 8)}, {rectangle(0, 0, 8, 8), {hole}}}, {})
                  .boundaries.size() == 4);
    }
}

TEST_CASE("Tiles of floats with T-junctions make one floor, level or sloping") {
    std::mt19937 random(2);
    for (int round = 0; round < 24; ++round) {
        const double cosine = std::cos(round), sine = std::sin(round), slope = round % 2 * 0.5;
        const auto at = [&](double x, double y) {
            return ls::mesh_point{static_cast<float>(x * cosine - y * sine), static_cast<float>(x * sine + y * cosine),
                                  static_cast<float>(x * slope)};
        };
        soup tiles;
        for (int y = 0; y < 6; ++y) {
            for (int x = 0, next = 0; x < 12; x = next) {
                next = std::min(12, x + 1 + static_cast<int>(random() % 5));
                const double middle = (x + next) / 2.0;
                if (random() % 2 == 0)
                    tiles.add({at(x, y), at(middle, y), at(next, y), at(next, y + 1), at(x, y + 1)});
                else
                    tiles.add({at(x, y), at(x, y + 1), at(next, y + 1), at(next, y)})
                        .add({at(x, y), at(middle, y), at(next, y)});
            }
        }
        const auto made = tiles.built();
        CAPTURE(round);
        REQUIRE(area_of(made) == Approx(72));
        REQUIRE(made.sheets == 1);
        REQUIRE(length_of(made, role::wall) == Approx(36));
        const ls::mesh_point from = at(0.5, 0.5), to = at(11.5, 5);
        require_points({profile(made, {{from.x, from.y}, {to.x, to.y}}).back()}, {to});
    }
}

TEST_CASE("Flat polygons may overlap, and keep their kinds and their height") {
    const auto made = soup{}
                          .slab(0, 0, 4, 4, 3, 3)
                          .slab(2, 0, 6, 4, 3, 3)
                          .slab(6, 1, 8, 2, 3, 3)
                          .built({.kinds = std::vector{0, 0, 7}});
    CHECK(area_of(made, 0) == 24);
    CHECK(area_of(made, 7) == 2);
    CHECK(made.heights.memory_bytes() == 0);
    require_points(profile(made, {{1, 1}, {7, 1.5}}), {{1, 1, 3}, {7, 1.5, 3}});
}

TEST_CASE("Steps are joined as far as they can be climbed") {
    const soup step = soup{}.slab(0, 0, 4, 4, 0, 0).slab(4, 1, 8, 6, 0.3, 0.3);
    CHECK(length_of(step.built({.climb = 0.29}), role::wall) == 34);
    const auto made = step.built({.climb = 0.3});
    CHECK(made.sheets == 1);
    CHECK(length_of(made, role::wall) == 34 - 2 * 3);
    require_points(profile(made, {{1, 2}, {7, 2}}), {{1, 2, 0}, {4, 2, 0}, {4, 2, 0.3}, {7, 2, 0.3}});

    const soup ramp_beside_floor = soup{}.slab(0, 0, 8, 2, 0, 0).slab(0, 2, 8, 4, 0, 2);
    CHECK(length_of(ramp_beside_floor.built(), role::wall) == 40);
    CHECK(length_of(ramp_beside_floor.built({.climb = 0.5}), role::wall) == Approx(40 - 2 * 2));
}

TEST_CASE("Spiral stairs take a sheet for each turn") {
    for (const bool has_risers : {false, true}) {
        const auto made = spiral_stairs(30, has_risers).built({.climb = has_risers ? 0 : 0.25});
        CHECK(area_of(made) == Approx(30 * 2));
        CHECK(made.sheets == 3);
        CHECK(length_of(made, role::wall) == Approx(4 + 30 * 8 * std::sin(std::acos(-1.0) / 12)));
        std::vector<ls::point> line;
        line.reserve(30);
        for (int i = 0; i < 30; ++i)
            line.push_back(
                {2 * std::cos((i + 0.5) * std::acos(-1.0) / 6), 2 * std::sin((i + 0.5) * std::acos(-1.0) / 6)});
        const auto points = profile(made, line);
        CHECK(points.size() == 30 + 2 * 29);
        CHECK(points.back().z == 29 * 0.25);
    }
}

TEST_CASE("Of three polygons at an edge, the ones on top are joined") {
    const auto up = soup{}.slab(0, 0, 4, 4, 0, 0).slab(4, 0, 8, 4, 0, 0).slab(4, 0, 8, 4, 0, 2).built();
    CHECK(area_of(up) == 48);
    CHECK(length_of(up, role::wall) == 48 - 2 * 4);
    const bool starts_on_second =
        std::none_of(up.boundaries.begin(), up.boundaries.end(), [&](const exact::boundary& each) {
            return each.sheet == 0 && up.frame.point_of(each.from).x == 0;
        });
    require_points(profile(up, {{1, 1}, {6, 1}}, starts_on_second ? 1 : 0), {{1, 1, 0}, {4, 1, 0}, {6, 1, 1}});

    // The floor goes on beside a ramp that is half as wide.
    const auto beside = soup{}.slab(0, 0, 4, 4, 0, 0).slab(4, 0, 8, 6, 0, 0).slab(4, 0, 8, 2, 0, 2).built();
    CHECK(length_of(beside, role::wall) == 16 + 20 + 12 - 2 * 4);
}

TEST_CASE("Repeated and double-sided polygons count once") {
    std::vector<ls::mesh_point> ring{{0, 0, 0}, {2, 0, 1}, {4, 0, 2}, {4, 4, 2}, {0, 4, 0}};
    soup twice = soup{}.add(ring).slab(4, 0, 8, 4, 2, 2).slab(8, 0, 4, 4, 2, 2);
    std::reverse(ring.begin(), ring.end());
    const auto made = twice.add(ring).built({.kinds = {1, 1, 2, 2}});
    CHECK(area_of(made, 2) == 32);
    CHECK(made.sheets == 1);
    CHECK(made.boundaries.size() == 4);
}

TEST_CASE("Bad sources name their cause and their polygon") {
    const auto require_fault = [](const exact::blueprint& made, ls::errc cause, std::size_t polygon) {
        CHECK(made.fault.code() == cause);
        CHECK(made.faulty_polygon == polygon);
    };
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const soup good = soup{}.slab(0, 0, 4, 4, 0, 0);
    const auto with = [&](const std::vector<ls::mesh_point>& polygon) { return soup{good}.add(polygon).built(); };
    require_fault(with({{0, 0}, {nan, 1}, {1, 1}}), ls::errc::bad_position, 1);
    require_fault(with({{0, 0}, {2e9, 1}, {1, 1}}), ls::errc::out_of_range, 1);
    require_fault(with({{0, 0, 0}, {1, 0, 5e6}, {1, 1, 0}}), ls::errc::out_of_range, 1);
    require_fault(with({{0, 0}, {1, 1}}), ls::errc::degenerate_polygon, 1);
    require_fault(with({{0, 0}, {4, 4}, {4, 0}, {0, 4}}), ls::errc::self_crossing, 1);
    require_fault(with({{0, 9}, {5, -8}, {-8, 3}, {8, 3}, {-5, -8}}), ls::errc::self_crossing, 1);
    require_fault(with({{0, 0}, {9, 0}, {9, 1}, {1, 1}, {1, 9}, {0, 9}}), ls::errc::not_convex, 1);
    require_fault(soup{}.add({{0, 0}, {1, 1}, {2, 2}}).built(), ls::errc::degenerate_polygon, 0);
    require_fault(soup{}.built(), ls::errc::no_polygons, ls::unlimited);
    require_fault(good.built({.kinds = {1, 2}}), ls::errc::wrong_kind_count, ls::unlimited);
    require_fault(good.built({.kinds = {64}}), ls::errc::bad_kind, 0);
    require_fault(good.built({.weld = nan}), ls::errc::bad_weld_or_climb, ls::unlimited);
    require_fault(good.built({.climb = -1}), ls::errc::bad_weld_or_climb, ls::unlimited);
    require_fault(exact::blueprint_of_polygons(soup{good}.slab(0, 0, 1, 1, 1, 1), {}), ls::errc::no_ground_plane, 1);
    for (const std::int64_t index : {-1, 4}) {
        soup wrong = good;
        wrong.corners[2] = index;
        require_fault(wrong.built(), ls::errc::bad_index, 0);
    }
    soup tower;
    for (int floor = 0; floor < 1025; ++floor) tower.add({{0, 0, floor}, {1, 0, floor}, {0, 1, floor}});
    require_fault(tower.built(), ls::errc::too_many_floors, ls::unlimited);

    const auto outlined = [](const ls::mesh_region& second) {
        return exact::blueprint_of_outlines({{rectangle(0, 0, 4, 4)}, second}, {});
    };
    require_fault(outlined({{{0, 0}, {1, 1}, {2, 2}}}), ls::errc::degenerate_polygon, 1);
    require_fault(outlined({rectangle(0, 0, 4, 4), {{}}}), ls::errc::degenerate_polygon, 1);
    require_fault(outlined({rectangle(0, 0, 4, 4), {rectangle(1, 1, nan, 2)}}), ls::errc::bad_position, 1);
    require_fault(outlined({rectangle(0, 0, 5e6, 4)}), ls::errc::out_of_range, 1);
    require_fault(outlined({rectangle(0, 0, 4, 4), {}, 99}), ls::errc::bad_kind, 1);
}

}  // namespace test::blueprints
