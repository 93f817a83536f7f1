// Loading a ROS map, against a library decoding its image and nothing more: libspng for PNG, stb_image for PGM.
#include "../tests/support/images.hpp"
#include "table.hpp"

#include <lodestar/io/ros_map.hpp>
#include <lodestar/io/text.hpp>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNM
#define STBI_NO_LINEAR
#include <spng.h>
#include <stb_image.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {
namespace {

/// Rooms with ragged walls, some of them unexplored.
char floor_grey(std::uint32_t x, std::uint32_t y) {
    const std::uint32_t noise = (x * 7919 + y) * 2654435761U >> 30;
    if (x % 97 <= noise || y % 83 <= noise) return 0;
    return (x / 97 + y / 83) % 5 == 0 ? '\xCD' : '\xFE';
}

std::string encode_floor(const std::string& format, std::uint32_t side) {
    const bool png = !format.starts_with('P');
    const std::size_t repeats = format.starts_with("rgb") ? 3 : format.ends_with("16") ? 2 : 1;
    const bool plain = format == "P2";
    const bool alpha = format == "rgba";
    std::string rows;
    for (std::uint32_t y = 0; y < side; ++y) {
        if (png) rows += '\0';
        for (std::uint32_t x = 0; x < side; ++x) {
            const char grey = floor_grey(x, y);
            if (plain) rows.append(std::to_string(static_cast<std::uint8_t>(grey))).push_back(' ');
            for (std::size_t i = 0; i < repeats && !plain; ++i) rows += grey;
            if (alpha) rows += '\xFF';
        }
    }
    if (!png) {
        const int white = repeats == 2 ? 65535 : 255;
        return lodestar::io::text::join(format.substr(0, 2), "\n", side, " ", side, "\n", white, "\n", rows);
    }
    test::png_header header{side, side};
    if (repeats == 2) header.depth = 16;
    if (repeats == 3) header.colour = alpha ? 6 : 2;
    if (format != "palette") return test::make_png(header, rows);
    header.colour = 3;
    std::string palette;
    for (int grey = 0; grey < 256; ++grey) palette.append(3, static_cast<char>(grey));
    return test::make_png(header, rows, test::png_chunk("PLTE", palette));
}

/// The best of three passes into memory fresh from the system, which is how a program first loads a map.
template <class Job>
double time_fresh(Job&& job) {
    const auto pass = [&] {
#ifdef __GLIBC__
        malloc_trim(0);
#endif
        return time_once(job);
    };
    return (std::min)({pass(), pass(), pass()});
}

void decode_with_spng(const std::string& bytes) {
    spng_ctx* const png = spng_ctx_new(0);
    spng_ihdr header{};
    require(spng_set_png_buffer(png, bytes.data(), bytes.size()) == 0 && spng_get_ihdr(png, &header) == 0, "libspng");
    const int format = header.color_type == SPNG_COLOR_TYPE_INDEXED ? SPNG_FMT_RGB8 : SPNG_FMT_PNG;
    std::size_t size = 0;
    spng_decoded_image_size(png, format, &size);
    const std::unique_ptr<char[]> pixels{new char[size]};
    require(spng_decode_image(png, pixels.get(), size, format, 0) == 0, "libspng");
    spng_ctx_free(png);
}

std::vector<std::string> ros_rows() {
    return {"P5 1024",   "P5 4096",   "P5 4096 scale", "P5x16 4096",   "P2 1024",  "P2 4096",
            "grey 1024", "grey 4096", "grey16 4096",   "palette 4096", "rgb 4096", "rgba 4096"};
}

std::vector<double> measure_ros(const std::string& row) {
    namespace text = lodestar::io::text;
    std::string_view words = row;
    const std::string format{text::take_word(words)};
    const std::uint32_t side = *text::to_number<std::uint32_t>(text::take_word(words));
    const test::image_folder folder;
    const std::string image = folder.write("floor", encode_floor(format, side)).string();
    const auto yaml =
        folder.write("floor.yaml", text::join("image: floor\nresolution: 0.05\norigin: [0, 0, 0]\n"
                                              "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.1\nmode: ",
                                              words.empty() ? "trinary" : words));

    const auto load = [&] { require(bool{lodestar::io::read_ros_map(yaml)}, "lodestar"); };
    const auto decode = [&] {
        if (!format.starts_with('P')) return decode_with_spng(*lodestar::io::read_file(image));
        int width = 0;
        int height = 0;
        int channels = 0;
        void* pixels = format.ends_with("16")
                           ? static_cast<void*>(stbi_load_16(image.c_str(), &width, &height, &channels, 0))
                           : stbi_load(image.c_str(), &width, &height, &channels, 0);
        require(pixels != nullptr, "stb_image");
        stbi_image_free(pixels);
    };
    const double ours = time_fresh(load);
    const double per_cell = ours * 1000 / side / side;
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    if (format == "P2") return {none, ours / 1000, per_cell, none, none};  // stb_image does not read it
    const double alone = time_fresh(decode);
    return {alone / 1000, ours / 1000, per_cell, ours / alone, time_best(load) / time_best(decode)};
}

const bool ros_loading_added = add({"ros_loading",
                                    "read_ros_map on square PGM (P2, P5) and PNG images, against the decoder alone",
                                    {{"decoder ms", summary::none},
                                     {"lodestar ms", summary::none},
                                     {"ns a cell", summary::none},
                                     {"ratio", summary::largest, "2"},
                                     {"ratio, memory reused", summary::largest}},
                                    ros_rows,
                                    measure_ros});

}  // namespace
}  // namespace bench
