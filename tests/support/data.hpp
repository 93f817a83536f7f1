// Where tests find their files: our own fixtures, and published data that cannot ship with the library.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>

namespace test {

/// Set once a test has gone without its data; the run then counts as skipped unless something failed.
inline bool data_was_missing = false;

/// A file in tests/fixtures.
inline std::filesystem::path fixture(const std::filesystem::path& name) { return LODESTAR_FIXTURES / name; }

/// A file or folder of the published data, which is in $LODESTAR_DATA or else ../shared/data. Use it in a file named
/// *_data_test.cpp, and return from the test if it gives nothing.
inline std::optional<std::filesystem::path> find_data(const std::filesystem::path& name) {
    const char* chosen = std::getenv("LODESTAR_DATA");
    std::filesystem::path path = (chosen != nullptr && *chosen != '\0' ? chosen : LODESTAR_DEFAULT_DATA) / name;
    if (std::filesystem::exists(path)) return path;
    std::printf("skipped: %s is missing; set LODESTAR_DATA to the data folder\n", path.string().c_str());
    data_was_missing = true;
    return std::nullopt;
}

}  // namespace test
