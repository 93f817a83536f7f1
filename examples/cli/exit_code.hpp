// How the command ends, and how it reports what it cannot do.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

namespace cli {

enum class exit_code {
    ok = 0,
    no_match = 1,   ///< The input was read, but a path or plan is missing, or a length is wrong.
    bad_input = 2,  ///< Also output that cannot be written, and running out of memory.
};

/// Allocates nothing, so it can report that memory has run out.
inline exit_code refuse(const char* message) {
    std::fprintf(stderr, "lodestar: %s\n", message);
    return exit_code::bad_input;
}

inline exit_code refuse(const std::string& message) { return refuse(message.c_str()); }

/// Flushes standard output. Returns `outcome`, unless some of what was printed has been lost.
inline exit_code after_output(exit_code outcome) {
    errno = 0;
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return outcome;
    const char* const cause = errno != 0 ? std::strerror(errno) : "a write failed";
    std::fprintf(stderr, "lodestar: standard output: cannot write it: %s\n", cause);
    return exit_code::bad_input;
}

}  // namespace cli
