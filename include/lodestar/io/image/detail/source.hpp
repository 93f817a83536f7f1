// Hands an image, in a file or in memory, to the decoder for its format.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/io/image/detail/pgm.hpp>
#include <lodestar/io/image/detail/png.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <new>
#include <optional>
#include <streambuf>
#include <string>
#include <string_view>
#include <system_error>

namespace lodestar::io::detail {

/// The size of a file. A pipe or a device is refused, since reading one may never end.
inline result<std::uintmax_t> regular_file_size(const std::filesystem::path& path) {
    const auto fail = [&](const std::string& why) { return error{display_name(path), 0, "cannot read it: " + why}; };
    std::error_code code;
    const auto kind = std::filesystem::status(path, code);
    if (code) return fail(code.message());
    if (std::filesystem::is_directory(kind)) return fail("it is a folder");
    if (!std::filesystem::is_regular_file(kind)) return fail("it is not a regular file");
    const std::uintmax_t size = std::filesystem::file_size(path, code);
    if (code) return fail(code.message());
    return size;
}

template <class Sink>
std::optional<error> decode_image_stream(std::streambuf& in, std::uintmax_t size, std::string_view name, Sink& sink) {
    const auto fail = [&](const std::string& cause) { return error{std::string(name), 0, cause}; };
    if (size == 0) return fail("the file is empty");
    if (size > max_file_size) return fail("cannot read it: it is larger than 1 GiB");
    try {
        if (in.sgetc() != static_cast<std::uint8_t>(png_signature[0])) return pgm_decoder{in, size, name}.decode(sink);
        if (size > max_png_file_size) return fail(text::join("a PNG may be at most ", max_png_file_size >> 20, " MiB"));
        std::string bytes(static_cast<std::size_t>(size), '\0');
        bytes.resize(static_cast<std::size_t>(in.sgetn(bytes.data(), static_cast<std::streamsize>(size))));
        return decode_png(bytes, name, sink);
    } catch (const std::bad_alloc&) {
        return fail("out of memory");
    } catch (const std::ios_base::failure&) {
        return fail("cannot read it: input error");
    }
}

template <class Sink>
std::optional<error> decode_image(std::string_view bytes, std::string_view name, Sink& sink) {
    struct memory_buffer : std::streambuf {
        memory_buffer(char* first, std::size_t size) { setg(first, first, first + size); }
    };
    memory_buffer in{const_cast<char*>(bytes.data()), bytes.size()};
    return decode_image_stream(in, bytes.size(), name, sink);
}

template <class Sink>
std::optional<error> decode_image_file(const std::filesystem::path& path, Sink& sink) {
    const auto size = regular_file_size(path);
    if (!size) return size.error();
    std::filebuf in;
    if (in.open(path, std::ios::in | std::ios::binary) == nullptr)
        return error{display_name(path), 0, "cannot read it: it does not open; check its permissions"};
    return decode_image_stream(in, *size, display_name(path), sink);
}

}  // namespace lodestar::io::detail
