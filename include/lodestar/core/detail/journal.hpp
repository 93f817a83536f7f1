// A map's revision and its latest edits, so that whatever was derived from it can catch up.
#pragma once

#include <array>
#include <cstdint>

#include <lodestar/core/config.hpp>

namespace lodestar::detail {

/// Keeps the latest edited indices in a ring. After an assignment to it or a move from it, no reader can replay it.
class journal {
public:
    static constexpr std::size_t capacity = 512;

    journal() = default;
    ~journal() = default;
    journal(const journal& /*other*/) {}
    journal(journal&& other) noexcept { other.forget(); }
    journal& operator=(const journal& other) {
        if (this != &other) forget();
        return *this;
    }
    journal& operator=(journal&& other) noexcept {
        forget();
        other.forget();
        return *this;
    }

    std::uint64_t revision() const { return revision_; }

    void record(node_id index) { ring_[static_cast<std::size_t>(revision_++ % capacity)] = index; }

    /// Marks a change too wide to list.
    void forget() { revision_ += capacity + 1; }

    /// Calls `visit(index)` for each edit since `revision`. Returns false, with no call, if some have been overwritten.
    template <class Visit>
    bool replay(std::uint64_t revision, Visit&& visit) const {
        if (revision_ - revision > capacity) return false;
        for (; revision != revision_; ++revision) visit(ring_[static_cast<std::size_t>(revision % capacity)]);
        return true;
    }

private:
    std::uint64_t revision_ = 0;
    std::array<node_id, capacity> ring_{};
};

}  // namespace lodestar::detail
