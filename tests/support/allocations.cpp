#include "allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t total = 0;
}

std::size_t test::bytes_allocated() { return total; }

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    total += bytes;
    return std::malloc(bytes == 0 ? 1 : bytes);
}

void* operator new(std::size_t bytes) {
    if (void* const memory = operator new(bytes, std::nothrow)) return memory;
    throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
