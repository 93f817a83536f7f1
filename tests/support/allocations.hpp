// Counts what the program takes from the heap.
#pragma once

#include <cstddef>

namespace test {

/// The bytes that this thread has ever asked of `operator new`.
std::size_t bytes_allocated();

/// The bytes that `job` asks for.
template <class Job>
std::size_t bytes_allocated_by(Job&& job) {
    const std::size_t before = bytes_allocated();
    job();
    return bytes_allocated() - before;
}

}  // namespace test
