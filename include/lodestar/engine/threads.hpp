// Runs a batch on standard threads. Not in the umbrella header; link with Threads::Threads.
#pragma once

#include <lodestar/engine/batch.hpp>

#include <cstddef>
#include <future>
#include <vector>

namespace lodestar {

/// As the `run` of `batch::find`, this runs job 0 on the calling thread and each other on a new one. An exception from
/// a callback reaches the caller once every thread has ended.
struct std_threads {
    template <class Job>
    void operator()(std::size_t count, const Job& job) const {
        std::vector<std::future<void>> others;
        for (std::size_t index = 1; index < count; ++index) {
            others.push_back(std::async(std::launch::async, [&job, index] { job(index); }));
        }
        if (count > 0) job(0);
        for (std::future<void>& other : others) other.get();
    }
};

}  // namespace lodestar
