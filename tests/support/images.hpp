// Writes PNG files in memory, sound or not, and keeps files in a folder that goes away with the test.
#pragma once

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

namespace test {

inline std::string big_endian_word(std::size_t value) {
    std::string bytes;
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift & 0xFF);
    return bytes;
}

inline std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian_word(data.size()) + body +
           big_endian_word(crc32(0, reinterpret_cast<const Bytef*>(body.data()), static_cast<uInt>(body.size())));
}

struct png_header {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    char depth = 8;
    char colour = 0;
    char interlace = 0;
};

/// `rows` is the data before it is deflated, filter bytes included. `chunks` go between the header and the data.
inline std::string make_png(const png_header& header, std::string_view rows, const std::string& chunks = "") {
    uLongf size = compressBound(static_cast<uLong>(rows.size()));
    std::string deflated(size, '\0');
    compress2(reinterpret_cast<Bytef*>(deflated.data()), &size, reinterpret_cast<const Bytef*>(rows.data()),
              static_cast<uLong>(rows.size()), Z_BEST_SPEED);
    deflated.resize(size);
    std::string fields = big_endian_word(header.width) + big_endian_word(header.height);
    fields.append({header.depth, header.colour, '\0', '\0', header.interlace});
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", fields) + chunks + png_chunk("IDAT", deflated) +
           png_chunk("IEND", "");
}

class image_folder {
public:
    image_folder() { std::filesystem::create_directory(path); }
    image_folder(const image_folder&) = delete;
    image_folder& operator=(const image_folder&) = delete;
    ~image_folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const {
        std::ofstream{path / name, std::ios::binary} << bytes;
        return path / name;
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("lodestar images " + std::to_string(std::random_device{}()));
};

}  // namespace test
