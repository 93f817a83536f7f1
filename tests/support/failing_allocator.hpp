// An allocator for the library that fails on request, and counts what it holds. Include this before anything else.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace test {

struct heap_state {
    long until_failure = -1;  // never, while negative
    long blocks = 0;
    std::size_t bytes = 0;
    std::size_t most_bytes = 0;
};

inline heap_state heap;

template <class T>
struct failing_allocator {
    using value_type = T;

    failing_allocator() = default;
    template <class Other>
    failing_allocator(const failing_allocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) {
        if (heap.until_failure == 0) throw std::bad_alloc{};
        if (heap.until_failure > 0) --heap.until_failure;
        ++heap.blocks;
        heap.bytes += count * sizeof(T);
        if (heap.bytes > heap.most_bytes) heap.most_bytes = heap.bytes;
        return std::allocator<T>{}.allocate(count);
    }

    void deallocate(T* memory, std::size_t count) {
        --heap.blocks;
        heap.bytes -= count * sizeof(T);
        std::allocator<T>{}.deallocate(memory, count);
    }

    friend bool operator==(failing_allocator /*a*/, failing_allocator /*b*/) { return true; }
};

/// Runs `job` with memory for only so many allocations, and says whether it ran out.
template <class Job>
bool runs_out(long allocations, Job&& job) {
    heap.until_failure = allocations;
    bool failed = false;
    try {
        job();
    } catch (const std::bad_alloc&) {
        failed = true;
    }
    heap.until_failure = -1;
    return failed;
}

}  // namespace test

#define LODESTAR_ALLOCATOR test::failing_allocator
