// Reads a whole file into memory, for the parsers.
#pragma once

#include <lodestar/io/result.hpp>

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

namespace lodestar::io {

/// The largest file that is read: room for the largest grid at several bytes a cell.
inline constexpr std::size_t max_file_size = std::size_t{1} << 30;

/// A path as UTF-8, for messages.
inline std::string display_name(const std::filesystem::path& path) {
    const auto name = path.u8string();
    return {name.begin(), name.end()};
}

/// The bytes of a file or pipe. Fails if it is missing, a folder, unreadable or larger than `max_file_size`.
inline result<std::string> read_file(const std::filesystem::path& path) {
    const auto fail = [&](const std::string& why) { return error{display_name(path), 0, "cannot read it: " + why}; };
    const char* const too_large = "it is larger than 1 GiB";

    std::error_code code;
    const auto kind = std::filesystem::status(path, code);
    if (code) return fail(code.message());
    if (std::filesystem::is_directory(kind)) return fail("it is a folder");

    std::string bytes;
    if (const auto size = std::filesystem::file_size(path, code); !code) {
        if (size > max_file_size) return fail(too_large);
        bytes.reserve(static_cast<std::size_t>(size));
    }

    std::ifstream in(path, std::ios::binary);
    if (!in) return fail("it does not open; check its permissions");
    char block[8192];
    while (in.read(block, sizeof block).gcount() > 0) {
        const auto count = static_cast<std::size_t>(in.gcount());
        if (count > max_file_size - bytes.size()) return fail(too_large);
        bytes.append(block, count);
    }
    if (in.bad()) return fail("input error");
    return bytes;
}

}  // namespace lodestar::io
