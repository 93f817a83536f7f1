// A copy of a small callable, kept without allocating.
#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace lodestar {
namespace detail {

template <class Callable>
constexpr bool is_unset([[maybe_unused]] const Callable& callable) {
    if constexpr (std::is_convertible_v<std::nullptr_t, Callable>) {
        if constexpr (requires { callable == nullptr; }) return callable == nullptr;
    }
    return false;
}

}  // namespace detail

template <class Signature>
class callback;

/// Holds a copy of a callable of up to 64 bytes, as std::function does, but never allocates. What the callable refers
/// to must outlive the search that calls it. One made from a null function pointer or an empty std::function is unset.
template <class Result, class... Arguments>
class callback<Result(Arguments...)> {
public:
    callback() = default;
    callback(std::nullptr_t /*unset*/) {}

    template <class Callable>
    requires(!std::is_same_v<Callable, callback> && std::is_invocable_r_v<Result, const Callable&, Arguments...>)
        callback(Callable callable) {
        static_assert(sizeof(Callable) <= sizeof(storage_) && alignof(Callable) <= alignof(std::max_align_t),
                      "lodestar: this callback captures more than 64 bytes; capture by reference");
        static_assert(!std::is_integral_v<Result> ||
                          !std::is_floating_point_v<std::invoke_result_t<const Callable&, Arguments...>>,
                      "lodestar: this callback returns a floating value where an integer or bool is needed");
        if (detail::is_unset(callable)) return;
        ::new (storage_.data()) Callable(std::move(callable));
        type_ = &operations_of<Callable>;
    }

    /// This overload is chosen only for a callable with the wrong signature, to give a readable error.
    template <class Callable>
    requires(requires { &Callable::operator(); } && !std::is_invocable_r_v<Result, const Callable&, Arguments...>)
        callback(Callable /*callable*/) {
        static_assert(sizeof(Callable) == 0, "lodestar: a callback takes whole nodes, as in [](ls::cell c) { ... }, "
                                             "returns what its option says, and is not mutable");
    }

    callback(const callback& other) { copy(other); }
    callback& operator=(const callback& other) {
        if (this == &other) return *this;
        clear();
        copy(other);
        return *this;
    }
    ~callback() { clear(); }

    explicit operator bool() const { return type_ != nullptr; }
    friend bool operator==(const callback& self, std::nullptr_t /*unset*/) { return !self; }
    Result operator()(Arguments... arguments) const { return type_->call(storage_.data(), arguments...); }

private:
    struct operations {
        Result (*call)(const void*, Arguments...);
        void (*copy)(const void*, void*);
        void (*destroy)(void*);
    };

    template <class Callable>
    struct stored {
        static Result call(const void* self, Arguments... arguments) {
            return static_cast<Result>((*static_cast<const Callable*>(self))(arguments...));
        }
        static void copy(const void* self, void* to) { ::new (to) Callable(*static_cast<const Callable*>(self)); }
        static void destroy(void* self) { static_cast<Callable*>(self)->~Callable(); }
    };

    template <class Callable>
    static constexpr operations operations_of{stored<Callable>::call, stored<Callable>::copy,
                                              stored<Callable>::destroy};

    void copy(const callback& other) {
        if (other) other.type_->copy(other.storage_.data(), storage_.data());
        type_ = other.type_;
    }

    void clear() {
        if (type_ != nullptr) std::exchange(type_, nullptr)->destroy(storage_.data());
    }

    alignas(std::max_align_t) std::array<std::byte, 64> storage_{};
    const operations* type_ = nullptr;
};

}  // namespace lodestar
