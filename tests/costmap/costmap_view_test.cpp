#include "costmap/scenes.hpp"
#include "support/test.hpp"

#include <lodestar/engine/find_path.hpp>
#include <lodestar/grid/square/costmap_view.hpp>

#include <limits>
#include <numeric>

namespace {

std::vector<unsigned char> every_byte() {
    std::vector<unsigned char> bytes(256);
    std::iota(bytes.begin(), bytes.end(), static_cast<unsigned char>(0));
    return bytes;
}

double steps_to_enter(const auto& map, int x) {
    return static_cast<double>(map.entry({x, 0})) / static_cast<double>(ls::ticks_per_step);
}

int as_published(int raw) {
    if (raw >= 253) return raw == 255 ? -1 : raw - 154;
    return raw == 0 ? 0 : 1 + 97 * (raw - 1) / 251;
}

}  // namespace

TEST_CASE("A costmap view prices raw values as NavFn does") {
    const auto bytes = every_byte();
    const ls::costmap_view map{bytes.data(), 256, 1};
    for (int raw = 0; raw < 256; ++raw) {
        const double expected = raw < 253 ? (50 + 0.8 * raw) / 50 : raw == 255 ? 253 / 50.0 : 0;
        CHECK(std::abs(steps_to_enter(map, raw) - expected) < 1e-5);
        CHECK(map.is_solid({raw, 0}) == (raw == 254));
        CHECK(map.value({raw, 0}) == raw);
    }
    CHECK(map.is_solid({256, 0}));

    const auto known = map.pinned({.cost_weight = 1, .allow_unknown = false, .allow_inscribed = true});
    CHECK(known.is_solid({255, 0}));
    CHECK(known.is_blocked({255, 0}));
    CHECK(known.is_blocked({254, 0}));
    CHECK(steps_to_enter(known, 253) == 254);
    CHECK(map.pinned({.unknown_cost = 0.5}).cheapest_step() == ls::ticks_per_step / 2);
}

TEST_CASE("A published costmap means what the raw one does, to within its rounding") {
    test::ros::occupancy_grid message{{.width = 256, .height = 1}, {}};
    for (int raw = 0; raw < 256; ++raw) message.data.push_back(static_cast<std::int8_t>(as_published(raw)));
    const ls::costmap_view map{message};
    for (int raw = 0; raw < 256; ++raw) {
        CHECK(as_published(map.value({raw, 0})) == as_published(raw));
        CHECK(std::abs(map.value({raw, 0}) - raw) <= 1);
        CHECK(map.is_open({raw, 0}) == (raw != 253 && raw != 254));
        CHECK(map.is_solid({raw, 0}) == (raw == 254));
        if (raw < 253) CHECK(std::abs(steps_to_enter(map, raw) - (1 + 0.016 * raw)) < 0.017);
    }
    message.data[0] = 101;
    message.data[1] = -2;
    CHECK((map.is_solid({0, 0}) && map.is_solid({1, 0})));
}

TEST_CASE("A costmap view follows its source's data and origin, and refuses a new size") {
    auto bytes = every_byte();
    test::ros::costmap_2d rolling{nullptr, 16, 16};
    const ls::costmap_view of_object{rolling};
    CHECK(of_object.error() == ls::errc::wrong_data_length);
    CHECK(of_object.is_blocked({1, 1}));
    rolling = {bytes.data(), 16, 16, 3};
    CHECK(!of_object.error());
    CHECK(of_object.value({1, 1}) == 17);
    CHECK(of_object.space().centre_of(ls::cell{0, 1}) == ls::point{3.125, -1.625});
    rolling.height = 2;
    CHECK(of_object.error() == ls::errc::resized);
    CHECK(of_object.is_solid({1, 9}));

    test::ros::costmap message{{.size_x = 16, .size_y = 16}, std::vector<std::uint8_t>(256)};
    const ls::costmap_view of_message{message};
    message = {{.size_x = 16, .size_y = 16, .origin = {{1, 2, 0}, {0, 0, 1, 0}}}, every_byte()};
    CHECK(of_message.value({4, 6}) == 100);
    CHECK(of_message.is_open({4, 6}));
    CHECK(of_message.space().cell_at(ls::point{0.6, 1.9}) == ls::cell{1, 0});
    message.metadata.resolution = 0.5F;
    CHECK(of_message.error() == ls::errc::resized);
    message.data.clear();
    CHECK(of_message.error() == ls::errc::wrong_data_length);
    CHECK(of_message.is_blocked({4, 6}));
    static_assert(!std::is_constructible_v<ls::costmap_view<test::ros::costmap>, test::ros::costmap>);
}

TEST_CASE("A costmap view names what is wrong with its size and options") {
    const auto bytes = every_byte();
    const ls::costmap_view map{bytes.data(), 16, 16};
    CHECK(ls::costmap_view{bytes.data(), -1, 4}.error() == ls::errc::bad_size);
    CHECK(ls::costmap_view{bytes.data(), 40'000, 4}.error() == ls::errc::too_large);
    CHECK(ls::costmap_view{nullptr, 4, 4}.error() == ls::errc::wrong_data_length);
    CHECK(ls::costmap_view{bytes.data(), 4, 4, {.cell_size = 0}}.error() == ls::errc::bad_cell_size);
    CHECK(map.pinned({.cost_weight = -1}).error() == ls::errc::negative_cost);
    CHECK(map.pinned({.cost_weight = 100}).error() == ls::errc::cost_out_of_range);
    CHECK(map.pinned({.unknown_cost = 0}).error() == ls::errc::zero_cost);
    CHECK(map.pinned({.unknown_cost = std::numeric_limits<double>::quiet_NaN()}).error() == ls::errc::nan_cost);
}

TEST_CASE("Paths across a costmap are legal and cost what Dijkstra's algorithm says") {
    std::mt19937 random{20};
    for (int round = 0; round < (test::sanitized ? 10 : 150); ++round) {
        const test::costmap_model model = test::ros::random_costmap(random);
        const ls::costmap_view map{
            model.values.data(), model.width, model.height, {}, {.allow_unknown = model.allow_unknown}};
        const ls::cell from{test::ros::below(random, model.width), test::ros::below(random, model.height)};
        if (!model.is_open(from.x, from.y)) continue;
        const auto costs = model.costs_from(from.x, from.y);
        for (int query = 0; query < 15; ++query) {
            const ls::cell to{test::ros::below(random, model.width), test::ros::below(random, model.height)};
            const auto path = ls::find_path(map, from, to);
            const double best = costs[model.index(to.x, to.y)];
            REQUIRE(static_cast<bool>(path) == (best != model.cut_off));
            if (!path) continue;
            double walked = 0;
            ls::cell last = from;
            for (const ls::cell at : path) {
                REQUIRE((model.is_open(at.x, at.y) && model.is_open(at.x, last.y) && model.is_open(last.x, at.y)));
                walked += std::hypot(at.x - last.x, at.y - last.y) * model.price(model.value(at.x, at.y));
                last = at;
            }
            CHECK(last == to);
            CHECK(std::abs(walked - best) < 1e-3);
            CHECK(std::abs(path.cost() - best) < 1e-3);
            CHECK(ls::find_path(map, from, to, {.max_cost = best + 0.01}).cost() == path.cost());
            if (best > 0)
                CHECK(ls::find_path(map, from, to, {.max_cost = best - 0.01}).status() == ls::status::cost_limit);
        }
    }
}
