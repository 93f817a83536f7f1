// Reads the games' command lines.
#pragma once

#include <charconv>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string_view>

/// Reads a whole number from `least` to `most`, or says what `option` takes and returns false.
inline bool read_number(const char* option, const char* text, int least, int most, int& number) {
    const char* end = text + std::strlen(text);
    const auto [stop, fault] = std::from_chars(text, end, number);
    if (fault == std::errc{} && stop == end && number >= least && number <= most) return true;
    std::fprintf(stderr, "%s takes a whole number from %d to %d, not '%s'\n", option, least, most, text);
    return false;
}

/// The options of a game in a window.
struct window_arguments {
    int frames = 0;  ///< With a limit, the game plays itself.
    const char* screenshot = nullptr;

    /// Returns an exit code if the game should not start.
    std::optional<int> read(int argc, char** argv, const char* usage) {
        for (int i = 1; i < argc; ++i) {
            const std::string_view option = argv[i];
            if (option == "--frames") {
                if (!read_number("--frames", ++i < argc ? argv[i] : "", 1, 1'000'000, frames)) return 2;
            } else if (option == "--screenshot") {
                if (++i == argc) {
                    std::fputs("--screenshot takes the name of a BMP file to write\n", stderr);
                    return 2;
                }
                screenshot = argv[i];
            } else {
                if (option != "--help") std::fprintf(stderr, "unknown option '%s'\n", argv[i]);
                std::fputs(usage, option == "--help" ? stdout : stderr);
                return option == "--help" ? 0 : 2;
            }
        }
        return std::nullopt;
    }
};
