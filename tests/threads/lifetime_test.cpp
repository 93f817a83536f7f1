#include "support/worlds.hpp"

#include <atomic>
#include <memory>
#include <thread>
#include <vector>

TEST_CASE("many threads make searchers on one const map, and drop them while it is destroyed") {
    constexpr int thread_count = 4;
    for (int round = 0; round < 50; ++round) {
        auto map = std::make_unique<const ls::grid>(8, 8);
        std::vector<ls::pathfinder<ls::grid>> kept(thread_count);
        std::atomic<int> started{0};
        std::atomic<int> finished{0};
        std::atomic<int> right{0};
        std::vector<std::thread> threads;
        threads.reserve(kept.size());
        for (auto& slot : kept) {
            threads.emplace_back([&, own = &slot, shared = map.get()] {
                for (++started; started < thread_count;) std::this_thread::yield();
                ls::pathfinder finder{*shared};
                *own = finder;
                right += finder.find({0, 0}, {7, 0}).cost() == 7;
                ++finished;
            });
        }
        while (finished < thread_count) std::this_thread::yield();
        map.reset();
        for (std::thread& each : threads) each.join();
        REQUIRE(right == thread_count);
        for (auto& finder : kept) REQUIRE(finder.find({0, 0}, {7, 0}).error() == ls::errc::no_map);
    }
}
