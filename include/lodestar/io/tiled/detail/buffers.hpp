// The Tiled reader's large buffers. First touching their pages costs more than decoding, so it asks for huge pages.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/io/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace lodestar::io::tiled::detail {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// A vector or string of `count` zeros.
template <class Buffer>
Buffer make_buffer(std::size_t count) {
    Buffer buffer;
    buffer.reserve(count);
#ifdef MADV_HUGEPAGE
    if (const std::size_t size = count * sizeof(typename Buffer::value_type); size >= 2 * huge_page) {
        char* const begin = reinterpret_cast<char*>(buffer.data());
        const std::size_t skip = huge_page - reinterpret_cast<std::uintptr_t>(begin) % huge_page;
        madvise(begin + skip, (size - skip) / huge_page * huge_page, MADV_HUGEPAGE);  // Only a hint.
    }
#endif
    buffer.resize(count);
    return buffer;
}

/// `read_file`, with a shortcut for a large regular file.
inline result<std::string> read_large_file(const std::filesystem::path& path) {
    std::error_code code;
    if (const auto size = std::filesystem::file_size(path, code); !code && size >= huge_page && size <= max_file_size) {
        auto bytes = make_buffer<std::string>(static_cast<std::size_t>(size));
        std::ifstream in(path, std::ios::binary);
        if (in.read(bytes.data(), static_cast<std::streamsize>(size))) return bytes;
    }
    return read_file(path);
}

}  // namespace lodestar::io::tiled::detail
