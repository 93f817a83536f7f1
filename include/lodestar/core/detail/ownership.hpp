// Keeps an object whose members depend on each other consistent when it is moved from or an assignment throws.
#pragma once

#include <lodestar/core/config.hpp>

#include <utility>

// The moves are noexcept when those of the members are; a callback's need not be.
// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-unhandled-self-assignment,performance-noexcept-move-constructor)
/// The special members of `type`, with a copy assignment that copies first and so changes all or nothing. It names the
/// move assignment by its address, because a plain call would come back to itself if that were deleted.
#define LODESTAR_ASSIGNED_WHOLE(type)                                                                                  \
    ~type() = default;                                                                                                 \
    type(const type&) = default;                                                                                       \
    type(type&&) = default;                                                                                            \
    type& operator=(type&&) = default;                                                                                 \
    type& operator=(const type& other) {                                                                               \
        (this->*static_cast<type& (type::*)(type &&)>(&type::operator=))(type(other));                                 \
        return *this;                                                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses,bugprone-unhandled-self-assignment,performance-noexcept-move-constructor)

namespace lodestar::detail {

/// A value that describes its owner's containers, and so goes back to `Empty` when they are moved from.
template <class T, auto Empty = 0>
class reset_on_move {
public:
    reset_on_move(T value = T{Empty}) : value_(value) {}
    ~reset_on_move() = default;
    reset_on_move(const reset_on_move&) = default;
    reset_on_move& operator=(const reset_on_move&) = default;
    reset_on_move(reset_on_move&& other) noexcept : value_(std::exchange(other.value_, T{Empty})) {}

    /// Moved onto itself it is reset too, as a vector may be emptied.
    reset_on_move& operator=(reset_on_move&& other) noexcept {
        value_ = other.value_;
        other.value_ = T{Empty};
        return *this;
    }

    operator T() const { return value_; }
    LODESTAR_INLINE const T* operator->() const { return &value_; }

private:
    T value_;
};

}  // namespace lodestar::detail
