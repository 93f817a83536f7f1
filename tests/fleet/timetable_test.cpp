#include "scenes.hpp"

TEST_CASE("a unit waits in an alcove for another to pass") {
    const auto map = ls::grid::from_ascii({".......", "#.#####"}, ls::moves::four);
    ls::timetable times{map};
    const auto westward = times.find({6, 0}, {0, 0});
    const ls::booking booked = times.add(westward);
    const auto eastward = times.find({0, 0}, {6, 0});
    CHECK((westward.arrival() == 6 && eastward.arrival() == 11 && eastward.at(5) == ls::cell{1, 1}));
    CHECK(times.find({2, 0}, {0, 0}).error() == ls::errc::always_booked);
    CHECK(times.find({2, 0}, {0, 0}, {.stays = false}).arrival() == 2);

    CHECK((!times.remove(booked) && times.remove(booked) == ls::errc::unknown_handle && times.size() == 0));
    const auto later = times.find({0, 0}, {6, 0}, {.first_tick = 1'000'000'000});
    CHECK((later.arrival() == 1'000'000'006 && later.at(0) == ls::cell{0, 0} &&
           later.at(1'000'000'001) == ls::cell{1, 0}));
}

TEST_CASE("a timetable refuses bad routes and queries") {
    auto map = ls::grid::from_ascii({"...#."});
    ls::timetable times{map};
    CHECK(times.add({{0, 0}, {0, 1}}).error() == ls::errc::outside_map);
    CHECK(times.add({}).error() == ls::errc::empty_set);
    CHECK(times.add({ls::cell{0, 0}}, {.first_tick = -1}).error() == ls::errc::bad_tick);
    CHECK(times.find({0, 0}, {3, 0}).status() == ls::status::invalid_goal);
    CHECK(times.find({0, 0}, {4, 0}).error() == ls::errc::cut_off);
    CHECK(times.find({0, 0}, {2, 0}, {}, 1).status() == ls::status::work_limit);
    CHECK(times.find({0, 0}, {4, 0}, {.first_tick = 5}).arrival() == -1);

    times.add({ls::cell{2, 0}}, {.first_tick = 900'000'000, .stays = false});
    CHECK(times.find({0, 0}, {2, 0}).status() == ls::status::cost_limit);
    map = ls::grid{9, 9};
    CHECK(times.find({0, 0}, {2, 0}, {.first_tick = 899'999'998}).arrival() == 900'000'001);
}

TEST_CASE("timetables and fleets refuse each other's handles, but not those of their originals") {
    const ls::grid map{4, 4};
    ls::timetable ours{map};
    ls::timetable theirs{map};
    const ls::booking own = ours.add({{0, 0}, {1, 0}});
    CHECK(ours.remove(theirs.add({{0, 0}, {1, 0}})) == ls::errc::unknown_handle);
    auto copy = ours;
    CHECK((!copy.remove(own) && ours.size() == 1));

    ls::fleet red{map};
    ls::fleet blue{map};
    const ls::unit_handle unit = red.add({1, 1});
    CHECK((red.remove(blue.add({1, 1})) == ls::errc::unknown_handle && red.state(unit) == ls::unit_state::idle));
}
