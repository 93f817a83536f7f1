// Hands an image, in a file or in memory, to the decoder for its format.
#include "canvas.hpp"

#include <sstream>

namespace lodestar::io {
namespace {

detail::canvas decode_stream(std::streambuf& in, std::uint64_t size) {
    if (size == 0) detail::refuse(0, "the file is empty");
    const int first = in.sgetc();
    if (first != 0x89 && first != 0xFF && first != 'B') return detail::decode_netpbm(in, size);
    if (first != 'B' && size > max_png_file_size)
        detail::refuse(0, "a PNG or JPEG may be at most ", max_png_file_size >> 20, " MiB");
    std::string bytes(static_cast<std::size_t>(size), '\0');
    bytes.resize(static_cast<std::size_t>(in.sgetn(bytes.data(), static_cast<std::streamsize>(size))));
    if (first == 'B') return detail::decode_bmp(bytes);
    return first == 0x89 ? detail::decode_png(bytes) : detail::decode_jpeg(bytes);
}

image to_image(detail::canvas read) {
    return {static_cast<int>(read.width),
            static_cast<int>(read.height),
            {read.grey.begin(), read.grey.end()},
            std::move(read.alpha)};
}

}  // namespace

detail::canvas detail::decode_image(std::string_view bytes) {
    std::stringbuf in{std::string(bytes), std::ios::in};
    return decode_stream(in, bytes.size());
}

detail::canvas detail::decode_image_file(const std::filesystem::path& path) {
    require_regular_file(path, max_file_size);
    std::filebuf in;
    if (in.open(path, std::ios::in | std::ios::binary) == nullptr)
        refuse(0, "cannot read it: it does not open; check its permissions");
    return decode_stream(in, std::filesystem::file_size(path));
}

result<image> parse_image(std::string_view bytes, std::string_view name) {
    return detail::guarded(name, [&] { return to_image(detail::decode_image(bytes)); });
}

result<image> read_image(const std::filesystem::path& path) {
    return detail::guarded(display_name(path), [&] { return to_image(detail::decode_image_file(path)); });
}

result<grid> read_image_grid(const std::filesystem::path& path, moves rules) {
    return detail::guarded(display_name(path), [&] {
        const detail::canvas read = detail::decode_image_file(path);
        const auto is_open = [&](cell at) {
            const std::size_t i = static_cast<std::size_t>(at.y) * read.width + static_cast<std::size_t>(at.x);
            return static_cast<std::uint8_t>(read.grey[i]) >= 128 && (read.alpha.empty() || read.alpha[i] >= 128);
        };
        return grid::from_function(read.width, read.height, is_open, rules);
    });
}

}  // namespace lodestar::io
