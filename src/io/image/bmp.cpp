// Decodes BMP with stb_image, whose names stay private so that a program's own copy shares nothing with it.
#include "canvas.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#include <stb_image.h>

#include <memory>

namespace lodestar::io::detail {
namespace {

/// stb_image reads zeros past the end of a file, so the stream notes when it is asked for more than it has.
struct watched_stream {
    std::streambuf& in;
    bool ran_out = false;

    static int read(void* self, char* to, int size) {
        auto& stream = *static_cast<watched_stream*>(self);
        const auto count = static_cast<int>(stream.in.sgetn(to, size));
        stream.ran_out |= count == 0;
        return count;
    }
    static void skip(void* self, int size) {
        for (char byte = 0; size > 0 && read(self, &byte, 1) == 1;) --size;
    }
    static int at_end(void* self) { return static_cast<watched_stream*>(self)->in.sgetc() < 0 ? 1 : 0; }
};

}  // namespace

canvas decode_bmp(std::streambuf& in, std::uint64_t size) {
    // stb_image loses part of the palette of the oldest kind of BMP, whose second header is 12 bytes long.
    if (in.pubseekpos(14, std::ios::in) == 14 && in.sgetc() == 12)
        refuse(0, "it is an OS/2 BMP; save it as a Windows BMP or a PNG");
    in.pubseekpos(0, std::ios::in);
    const stbi_io_callbacks calls{&watched_stream::read, &watched_stream::skip, &watched_stream::at_end};
    watched_stream stream{in};
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_callbacks(&calls, &stream, &width, &height, &channels) == 0)
        refuse(0, "the BMP is damaged or compressed; save it without run-length encoding");
    canvas out{static_cast<std::uint32_t>(width), static_cast<std::uint64_t>(std::abs(std::int64_t{height}))};
    if (size < out.width * out.height / 8) refuse(0, "the BMP is truncated");

    in.pubseekpos(0, std::ios::in);
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_callbacks(&calls, &stream, &width, &height, &channels, 0), &stbi_image_free};
    if (stream.ran_out) refuse(0, "the BMP is truncated");
    if (!pixels) refuse(0, "cannot decode the BMP: ", stbi_failure_reason());
    const auto pixel_size = static_cast<std::size_t>(channels);
    for (std::size_t y = 0; y < out.height; ++y) out.put(y, pixels.get() + y * out.width * pixel_size, pixel_size);
    return out;
}

}  // namespace lodestar::io::detail
