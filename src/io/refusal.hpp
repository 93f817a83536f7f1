// Inside the compiled readers a failure is thrown as an `io::error`. Each entry point catches it, so none reaches a
// user.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/io/text.hpp>

#include <exception>
#include <new>

namespace lodestar::io::detail {

/// Refuses the file that is being read, for a cause that is joined from `parts`. A `line` of 0 blames no line.
template <class... Parts>
[[noreturn]] void refuse(std::size_t line, const Parts&... parts) {
    throw error{{}, line, text::join(parts...)};
}

/// Returns the value of a result, or throws its error.
template <class T>
T value_of(result<T> read) {
    if (!read) throw error{read.error()};
    return *std::move(read);
}

/// Runs `job`, and turns whatever it throws into an error about the file `name`.
template <class Job>
auto guarded(std::string_view name, const Job& job) -> result<decltype(job())> {
    try {
        return job();
    } catch (error& failure) {
        if (failure.file.empty()) failure.file = name;
        return failure;
    } catch (const std::bad_alloc&) {
        return error{std::string(name), 0, "there is not enough memory to read it"};
    } catch (const std::exception& failure) {
        return error{std::string(name), 0, failure.what()};
    }
}

/// Refuses a file that is larger than `limit`, and a pipe or device, since reading one may never end.
inline void require_regular_file(const std::filesystem::path& path, std::size_t limit) {
    std::error_code code;
    const auto kind = std::filesystem::status(path, code).type();
    if (kind == std::filesystem::file_type::not_found) refuse(0, "cannot read it: it does not exist");
    if (code) refuse(0, "cannot read it: ", code.message());
    if (kind == std::filesystem::file_type::directory) refuse(0, "cannot read it: it is a folder");
    if (kind != std::filesystem::file_type::regular) refuse(0, "cannot read it: it is not a regular file");
    if (std::filesystem::file_size(path) > limit) refuse(0, "cannot read it: it is larger than ", limit >> 10, " KiB");
}

}  // namespace lodestar::io::detail
