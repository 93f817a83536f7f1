// Reads a number from the games' command lines.
#pragma once

#include <charconv>
#include <cstdio>
#include <cstring>

/// Reads a whole number from `least` to `most`, or says what `option` takes and returns false.
inline bool read_number(const char* option, const char* text, int least, int most, int& number) {
    const char* end = text + std::strlen(text);
    const auto [stop, fault] = std::from_chars(text, end, number);
    if (fault == std::errc{} && stop == end && number >= least && number <= most) return true;
    std::fprintf(stderr, "%s takes a whole number from %d to %d, not '%s'\n", option, least, most, text);
    return false;
}
