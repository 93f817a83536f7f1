// How the command ends, and how it reports input it cannot use.
#pragma once

#include <cstdio>
#include <string>

namespace cli {

enum class exit_code {
    ok = 0,
    no_match = 1,  ///< The input was read, but a path is missing or has the wrong length.
    bad_input = 2,
};

inline exit_code refuse(const std::string& message) {
    std::fprintf(stderr, "lodestar: %s\n", message.c_str());
    return exit_code::bad_input;
}

}  // namespace cli
