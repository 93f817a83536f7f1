// What every reader returns: the value it read, or an error that names the file, the line and the cause.
#pragma once

#include <cassert>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace lodestar::io {

/// Why a file could not be read.
struct error {
    std::string file;      ///< The path, or the name given along with a text.
    std::size_t line = 0;  ///< Counted from 1; 0 when no one line is at fault.
    std::string cause;

    /// "file:line: cause", the form that editors can jump to.
    [[nodiscard]] std::string message() const {
        std::string text = file;
        if (line != 0) text.append(":").append(std::to_string(line));
        return text.empty() ? cause : text.append(": ").append(cause);
    }
};

/// A `T` or an `io::error`. Test it before use, as with `std::optional`.
template <class T>
class [[nodiscard]] result {
public:
    result(T value) : value_(std::move(value)) {}
    result(io::error failure) : error_(std::move(failure)) {}

    explicit operator bool() const noexcept { return value_.has_value(); }

    /// The value, which must be there. A temporary result gives it away, so a range-for over one is safe.
    T& operator*() & noexcept { return *operator->(); }
    const T& operator*() const& noexcept { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }

    T* operator->() noexcept { return const_cast<T*>(std::as_const(*this).operator->()); }
    const T* operator->() const noexcept {
        assert(value_ && "the read failed: see error()");
        return &*value_;
    }

    /// What went wrong; its message is empty after a success.
    [[nodiscard]] const io::error& error() const noexcept { return error_; }

private:
    std::optional<T> value_;
    io::error error_;
};

}  // namespace lodestar::io
