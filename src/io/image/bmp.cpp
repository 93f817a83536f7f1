// Decodes BMP. stb_image makes up the pixels of a truncated file or a short palette, and refuses run-length encoding.
#include "canvas.hpp"

#include <array>
#include <bit>

namespace lodestar::io::detail {
namespace {

/// Reads a little-endian number.
std::uint32_t number_at(std::string_view bytes, std::uint64_t at, std::size_t size) {
    if (at + size > bytes.size()) refuse(0, "the BMP is truncated");
    std::uint32_t value = 0;
    while (size-- > 0) value = value << 8 | static_cast<std::uint8_t>(bytes[static_cast<std::size_t>(at) + size]);
    return value;
}

/// Expands 8-bit runs into rows without padding. Pixels that the runs skip are 0.
std::string expand_runs(std::string_view bytes, std::size_t at, const canvas& size) {
    // Two bytes stand for at most 255 pixels, unless they skip some.
    if (bytes.size() < size.width * size.height / 128) refuse(0, "the BMP is truncated");
    std::string rows;
    for (std::size_t x = 0, y = 0;;) {
        const std::uint32_t count = number_at(bytes, at++, 1);
        const std::uint32_t value = number_at(bytes, at++, 1);
        if (count == 0 && value == 1) return rows.resize(size.width * size.height), rows;
        if (count == 0 && value == 0) x = 0, ++y;
        if (count == 0 && value == 2) x += number_at(bytes, at, 1), y += number_at(bytes, at + 1, 1), at += 2;
        if (count == 0 && value < 3) continue;
        if (y >= size.height) refuse(0, "the BMP is damaged: a run lies outside the image");
        rows.resize((y + 1) * size.width);
        for (std::size_t i = 0; i < (count != 0 ? count : value); ++i, ++x) {
            const std::uint32_t pixel = count != 0 ? value : number_at(bytes, at + i, 1);
            if (x < size.width) rows[y * size.width + x] = static_cast<char>(pixel);
        }
        if (count == 0) at += value + value % 2;
    }
}

}  // namespace

canvas decode_bmp(std::string_view bytes) {
    const auto number = [&](std::uint64_t at, std::size_t size = 4) { return number_at(bytes, at, size); };
    const std::uint64_t start = number(10);
    const std::uint64_t header = number(14);
    const bool is_os2 = header == 12;
    const std::int64_t height = is_os2 ? std::int64_t{number(20, 2)} : static_cast<std::int32_t>(number(22));
    canvas out{number(18, is_os2 ? 2 : 4), static_cast<std::uint64_t>(std::abs(height))};
    const std::uint32_t bits = number(is_os2 ? 24 : 28, 2);
    const std::uint32_t packing = is_os2 ? 0 : number(30);
    const bool has_runs = packing == 1 && bits == 8;
    const bool has_masks = packing == 3 && (bits == 16 || bits == 32);
    if (!bytes.starts_with("BM") || start < 14 + header || start > bytes.size() ||
        (bits != 24 && (!std::has_single_bit(bits) || bits > 32)) || (packing != 0 && !has_runs && !has_masks))
        refuse(0, "the BMP is damaged, or compressed in a way that is not read");

    using masks = std::array<std::uint32_t, 4>;
    masks channels = bits == 16 ? masks{0x7C00, 0x3E0, 0x1F, 0} : masks{0xFF0000, 0xFF00, 0xFF, 0};
    if (has_masks) channels = {number(54), number(58), number(62), header >= 56 ? number(66) : 0};
    const std::size_t count = channels[3] != 0 ? 4 : 3;
    const std::string expanded = has_runs ? expand_runs(bytes, static_cast<std::size_t>(start), out) : "";
    const std::string_view rows = has_runs ? expanded : bytes.substr(static_cast<std::size_t>(start));
    const std::size_t stride = has_runs ? out.width : (out.width * bits + 31) / 32 * 4;
    if (rows.size() < std::uint64_t{stride} * out.height) refuse(0, "the BMP is truncated");

    std::vector<std::uint8_t> samples(out.width * count);
    for (std::size_t y = 0; y < out.height; ++y) {
        for (std::size_t x = 0; x < out.width; ++x) {
            std::uint32_t pixel =
                number_at(rows, (height < 0 ? y : out.height - 1 - y) * stride + x * bits / 8, (bits + 7) / 8);
            if (bits <= 8) {
                const std::uint64_t entry =
                    14 + header + (pixel >> (8 - bits - x * bits % 8) & ((1U << bits) - 1)) * (is_os2 ? 3U : 4U);
                if (entry + 3 > start) refuse(0, "the BMP is damaged: pixel ", x, ",", y, " is not in its palette");
                pixel = number(entry, 3);
            }
            for (std::size_t i = 0; i < count; ++i)
                samples[x * count + i] =
                    static_cast<std::uint8_t>(std::uint64_t{pixel & channels[i]} * 255 / (std::max)(channels[i], 1U));
        }
        out.put(y, samples.data(), count);
    }
    return out;
}

}  // namespace lodestar::io::detail
