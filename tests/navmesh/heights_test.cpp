#include "support/blueprints.hpp"

#include <random>

namespace test::blueprints {

TEST_CASE("A walk reports only where the slope changes") {
    soup hill;
    for (int x = 0; x < 12; ++x) {
        const auto height = [](int at) { return std::clamp(at - 4, 0, 4) / 3.0; };
        for (int y = 0; y < 3; ++y) hill.slab(x, y, x + 1, y + 1, height(x), height(x + 1));
    }
    const auto made = hill.built();
    CHECK(made.boundaries.size() == 4);
    // These run across triangles, through vertices, along both walls and just off them.
    for (const double y : {0.5, 1.0, 0.0, 3.0, -3 * made.frame.step(), 3 + 3 * made.frame.step()}) {
        CAPTURE(y);
        require_points(profile(made, {{0, y}, {12, y}}), {{0, y, 0}, {4, y, 0}, {8, y, 4 / 3.0}, {12, y, 4 / 3.0}});
        require_points(profile(made, {{11, y}, {4, y}, {1, y}}),
                       {{11, y, 4 / 3.0}, {8, y, 4 / 3.0}, {4, y, 0}, {1, y, 0}});
    }
}

TEST_CASE("Walks between the corners of rough ground stay on it, under a roof") {
    std::mt19937 random(3);
    constexpr int size = 8;
    for (int round = 0; round < 6; ++round) {
        const double cosine = std::cos(round), sine = std::sin(round);
        const auto turned = [&](double x, double y) { return ls::point{x * cosine - y * sine, x * sine + y * cosine}; };
        std::map<int, double> across, down;
        for (int i = 0; i <= size + 1; ++i)
            across[i] = static_cast<double>(random() % 4) / 3, down[i] = static_cast<double>(random() % 4) / 5;
        const auto height = [&](double x, double y) {
            const int column = static_cast<int>(x), row = static_cast<int>(y);
            return std::lerp(across[column], across[column + 1], x - column) +
                   std::lerp(down[row], down[row + 1], y - row);
        };
        const auto raised = [&](double x, double y, double lift) {
            return ls::mesh_point{turned(x, y).x, turned(x, y).y, height(x, y) + lift};
        };
        soup ground;
        for (const double lift : {0.0, 5.0}) {
            for (int i = 0; i < size * size; ++i) {
                const int x = i % size, y = i / size;
                ground.add(
                    {raised(x, y, lift), raised(x + 1, y, lift), raised(x + 1, y + 1, lift), raised(x, y + 1, lift)});
            }
        }
        const auto made = ground.built();
        REQUIRE(made.sheets == 2);
        std::vector<ls::point> line;
        for (int i = 0; i < 200; ++i) {
            const auto pick = [&] {
                return std::clamp(static_cast<double>(random() % (size + 5)) - 2, 0.0, 1.0 * size) +
                       (static_cast<double>(random() % 5) - 2) * made.frame.step();
            };
            const double x = pick();
            line.push_back(turned(x, pick()));
        }
        const auto points = profile(made, line);
        double worst = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            for (const double share : {0.3, 0.5, 1.0}) {
                const double x = std::lerp(points[i - 1].x, points[i].x, share),
                             y = std::lerp(points[i - 1].y, points[i].y, share);
                worst = std::max(worst, std::abs(std::lerp(points[i - 1].z, points[i].z, share) -
                                                 height(x * cosine + y * sine, y * cosine - x * sine)));
            }
        }
        CAPTURE(round);
        REQUIRE(worst < 1e-4);
    }
}

TEST_CASE("The sheet where a walk ends chooses between a ramp and the floor beside it") {
    for (const double side : {1.0, -1.0}) {
        const auto made =
            soup{}.slab(0, -4, 4, 4, 0, 0).slab(4, 0, 8, 4 * side, 0, 2).slab(4, 0, 8, -4 * side, 0, 0).built();
        REQUIRE(made.sheets == 2);
        const exact::site end = made.frame.site_of({8, 0});
        for (const ls::point start : {ls::point{1, 0}, {4, 0}, {4, 1}, {4, -1}}) {
            for (std::uint16_t sheet = 0; sheet < 2; ++sheet) {
                ls::detail::buffer<exact::raised_site> bends;
                const auto note = [&](exact::site at, exact::number height) { bends.push_back({at, height}); };
                auto cursor = made.heights.locate(0, made.frame.site_of(start));
                if (start.y != 0) made.heights.walk(cursor, made.frame.site_of({4, 0}), note);
                made.heights.walk(cursor, end, sheet, bends);
                CAPTURE(side, start.x, start.y, sheet);
                CHECK(made.frame.measure(cursor.height) == 2 * sheet);
                CHECK(bends.size() == (start.x == 1 ? sheet : 0));
            }
        }
    }
}

TEST_CASE("A walk finds its floor again after a gap") {
    const auto made = soup{}.slab(0, 0, 4, 4, 0, 1).slab(4.001, 0, 8, 4, 1, 1).slab(0, 0, 8, 4, 5, 5).built();
    const auto points = profile(made, {{1, 1}, {7, 2}});
    CHECK(points.front().z == 0.25);
    CHECK(points.back().z == 1);
}

TEST_CASE("Spans are those of the triangles in a zone") {
    const auto made = soup{}.slab(0, 0, 4, 4, 0, 1).slab(4, 0, 8, 4, 1, 3).built();
    std::vector<std::pair<double, double>> spans;
    made.heights.each_span(0, {made.frame.site_of({5, 1}), made.frame.site_of({6, 2})},
                           [&](exact::number low, exact::number high) {
                               spans.emplace_back(made.frame.measure(low), made.frame.measure(high));
                           });
    CHECK(spans == decltype(spans){{1, 3}, {1, 3}});
}

TEST_CASE("Heights are saved, and damaged ones are refused or harmless") {
    auto made = spiral_stairs(13, true).built();
    const std::vector<ls::point> line{{2, 0.5}, {1.5, 1.5}, {-1, 2}};
    const auto before = profile(made, line);
    ls::detail::byte_writer out;
    made.heights.write(out);
    const auto load = [&](std::size_t size, std::size_t sheets) {
        ls::detail::byte_reader in(out.bytes.data(), size);
        return made.heights.read(in, sheets) && in.ended_exactly();
    };
    CHECK_FALSE(load(out.bytes.size() - 1, made.sheets));
    CHECK_FALSE(load(out.bytes.size(), made.sheets - 1));
    CHECK_FALSE(load(out.bytes.size(), made.sheets + 1));
    REQUIRE(load(out.bytes.size(), made.sheets));
    CHECK(profile(made, line) == before);

    std::size_t refused = 0;
    for (std::byte& each : out.bytes) {
        each ^= std::byte{0x14};
        load(out.bytes.size(), made.sheets) ? static_cast<void>(profile(made, line)) : static_cast<void>(++refused);
        each ^= std::byte{0x14};
    }
    CHECK(refused > out.bytes.size() / 3);
}

}  // namespace test::blueprints
