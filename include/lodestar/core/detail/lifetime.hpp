// Lets whatever refers to a map find out that the map has been destroyed.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph_traits.hpp>

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

// GCC and Clang have builtins instead: libstdc++'s <atomic> would declare all of <unistd.h> in the user's program.
#if !defined(__GNUC__)
#include <atomic>
#endif

namespace lodestar::detail {

#if defined(__GNUC__)
template <class T>
T atomic_read(T& shared) {
    return __atomic_load_n(&shared, __ATOMIC_ACQUIRE);
}

/// Stores `wanted` if `shared` holds `expected`; otherwise puts what it holds in `expected`.
template <class T>
bool atomic_replace(T& shared, T& expected, T wanted) {
    return __atomic_compare_exchange_n(&shared, &expected, wanted, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#else
template <class T>
T atomic_read(T& shared) {
    return std::atomic_ref<T>{shared}.load();
}

template <class T>
bool atomic_replace(T& shared, T& expected, T wanted) {
    return std::atomic_ref<T>{shared}.compare_exchange_strong(expected, wanted);
}
#endif

/// Records whether one map still exists. The map and its watchers share it, and the last of them frees it.
class life_record {
public:
    /// The new record has one owner.
    static life_record* make() { return ::new (LODESTAR_ALLOCATOR<life_record>{}.allocate(1)) life_record; }

    void add_owner() { change_owners(1); }

    LODESTAR_NOINLINE void drop_owner() {
        if (change_owners(-1) == 0) LODESTAR_ALLOCATOR<life_record>{}.deallocate(this, 1);
    }

    bool alive = true;

private:
    std::ptrdiff_t change_owners(std::ptrdiff_t by) {
        std::ptrdiff_t before = atomic_read(owners_);
        while (!atomic_replace(owners_, before, before + by)) {
        }
        return before + by;
    }

    std::ptrdiff_t owners_ = 1;
};

/// The base of the library's maps. A record belongs to the object and not to its value: a copy or a move starts with
/// none, and an assignment keeps it. It is made for the first watcher, so a map that has none allocates nothing.
class watchable {
protected:
    watchable() = default;
    watchable(const watchable& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies nothing
    watchable& operator=(const watchable& /*other*/) noexcept { return ++assignments_, *this; }

    ~watchable() {
        if (record_ == nullptr) return;
        record_->alive = false;
        record_->drop_owner();
    }

private:
    friend class watcher;

    mutable life_record* record_ = nullptr;
    std::size_t assignments_ = 0;
};

/// Knows whether a map has been destroyed. Any number of threads may start and stop watching one const map.
/// One that is moved from goes on watching.
class watcher {
public:
    watcher() = default;

    explicit watcher(const watchable& map) : record_(atomic_read(map.record_)) {
        if (record_ == nullptr) {
            life_record* const made = life_record::make();
            if (atomic_replace(map.record_, record_, made)) {
                record_ = made;
            } else {
                made->drop_owner();
            }
        }
        record_->add_owner();
    }

    watcher(const watcher& other) noexcept : record_(other.record_) {
        if (record_ != nullptr) record_->add_owner();
    }

    watcher& operator=(watcher other) noexcept {
        std::swap(record_, other.record_);
        return *this;
    }

    ~watcher() {
        if (record_ != nullptr) record_->drop_owner();
    }

    /// Counts the assignments to a map, which tells one that was replaced from one that was edited.
    static std::size_t assignments_to(const watchable& map) { return map.assignments_; }

    bool saw_destruction() const { return record_ != nullptr && !record_->alive; }

private:
    life_record* record_ = nullptr;
};

/// Points to a graph. Given a watcher, it can tell when the graph has been destroyed.
template <class Graph>
class graph_handle {
public:
    graph_handle() = default;
    explicit graph_handle(const Graph& world, const watcher& life = {}) : world_(&world), watcher_(life) {}

    explicit operator bool() const {
        if (world_ == nullptr || watcher_.saw_destruction()) return false;
        if constexpr (traits_of<Graph>.has_base) return world_->has_base();
        return true;
    }

    const Graph& operator*() const { return *world_; }
    const Graph* operator->() const { return world_; }

private:
    const Graph* world_ = nullptr;
    watcher watcher_;
};

/// Returns a handle for an object that may outlive `world`. One that ends with its call needs no watcher.
template <class Graph>
graph_handle<Graph> watched(const Graph& world) {
    if constexpr (std::is_convertible_v<const Graph*, const watchable*>) return graph_handle{world, watcher{world}};
    return graph_handle{world};
}

}  // namespace lodestar::detail
