#include "support/worlds.hpp"

#include <lodestar/engine/request_queue.hpp>
#include <lodestar/engine/threads.hpp>

#include <chrono>

TEST_CASE("a queue gives the same paths in the same frames on any number of threads") {
    const auto play = [](const auto&... run) {
        test::dice roll{4};
        test::twin_grid twin{roll, 60, 60, {}, true};
        ls::request_queue queue{twin.map, 3};
        std::vector<ls::request_handle> handles;
        handles.reserve(60);
        for (int i = 0; i < 60; ++i)
            handles.push_back(queue.ask(twin.any_cell(roll), twin.any_cell(roll), {.unit_size = 1 + i % 2}, i % 3));
        std::vector<std::pair<int, ls::grid_path>> served;
        for (int frame = 0; !handles.empty(); ++frame) {
            twin.edit(roll);
            queue.update(900, run...);
            std::erase_if(handles, [&](ls::request_handle each) {
                if (queue.status(each) == ls::status::in_progress) return false;
                return queue.take(each, served.emplace_back(frame, ls::grid_path{}).second), true;
            });
        }
        return served;
    };
    const auto alone = play();
    REQUIRE(alone.back().first > 5);
    REQUIRE((alone == play(ls::std_threads{})));
    REQUIRE((alone == play([](std::size_t count, const auto& job) {
                 while (count-- > 0) job(count);
             })));
}

TEST_CASE("a queue works to a time on several threads") {
    test::dice roll{5};
    const test::twin_grid twin{roll, 60, 60, {}, true};
    ls::request_queue queue{twin.map, 3};
    std::vector<std::pair<ls::request_handle, ls::grid_path>> expected;
    for (int i = 0; i < 20; ++i) {
        const ls::cell from = twin.any_cell(roll);
        const ls::cell to = twin.any_cell(roll);
        expected.emplace_back(queue.ask(from, to), ls::find_path(twin.map, from, to));
    }
    while (queue.pending() > 0) queue.update(std::chrono::microseconds{500}, ls::std_threads{});
    ls::grid_path path;
    for (const auto& [handle, wanted] : expected)
        REQUIRE((queue.take(handle, path) == wanted.status() && path == wanted));
}
