// What the stress programs share: the seed, a cheap check, and a tally of what was done.
#pragma once

#include "support/worlds.hpp"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

namespace stress {

using test::at;
using test::dice;
using test::no_way;

/// From $LODESTAR_SEED, which `./dev stress` sets.
inline int first_seed() {
    const char* given = std::getenv("LODESTAR_SEED");
    return given == nullptr ? 1 : static_cast<int>(std::strtoull(given, nullptr, 10) & 0x7FFFFFFF);
}

/// Each world has its own seed, so a run that starts from a failure's seed meets that world first.
inline int next_seed(int seed) {
    return static_cast<int>((static_cast<std::uint32_t>(seed) * 1103515245U + 12345U) & 0x7FFFFFFF);
}

template <class T>
T one_of(dice& roll, std::initializer_list<T> choices) {
    return choices.begin()[roll.below(static_cast<int>(choices.size()))];
}

struct disagreement : std::runtime_error {
    using runtime_error::runtime_error;
};

/// Unlike REQUIRE, its failure can be caught and tried again on a smaller map.
inline void expect(bool holds, const char* otherwise) {
    if (!holds) throw disagreement{otherwise};
}

/// Counts operations by name.
class tally {
public:
    void add(std::string_view name, long count = 1) {
        counts_[name] += count;
        total_ += count;
    }

    long total() const { return total_; }

    void print(const char* title) const {
        std::printf("%9ld %s\n", total_, title);
        for (const auto& [name, count] : counts_) std::printf("%13ld %s\n", count, std::string{name}.c_str());
    }

private:
    std::map<std::string_view, long> counts_;
    long total_ = 0;
};

}  // namespace stress
