// Decodes PNG with stb_image, and reduces each pixel to 8 bits of grey and alpha as nav2's image library does.
#pragma once

#include <lodestar/io/image/detail/png_layout.hpp>
#include <lodestar/io/image/detail/stb_png.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lodestar::io {

/// The largest PNG file that is read, since all of it is held in memory.
inline constexpr std::size_t max_png_file_size = std::size_t{128} << 20;

/// A PNG that would take more memory than this to decode is first proved sound, at the cost of inflating it twice.
inline constexpr std::size_t max_unproved_png_memory = std::size_t{160} << 20;

namespace detail {

template <std::size_t Channels, class Sample>
std::uint8_t grey_of(const Sample* pixel) {
    constexpr bool wide = sizeof(Sample) == 2;
    if constexpr (Channels < 3) {
        return static_cast<std::uint8_t>(wide ? pixel[0] / 257 : pixel[0]);
    } else {  // Rec. 601 luma, rounded to 16 bits and then cut to 8
        const std::uint32_t sum = 299U * pixel[0] + 587U * pixel[1] + 114U * pixel[2];
        return static_cast<std::uint8_t>(wide ? (sum + 500) / 257000 : (sum + 1) / 1000);
    }
}

// Unlike memcmp, this makes no call and no branch.
template <std::size_t Size>
bool same_bytes(const void* a, const void* b) {
    const auto word = [](const void* bytes, std::size_t at) {
        std::uint64_t value = 0;
        std::memcpy(&value, static_cast<const char*>(bytes) + at, 8);
        return value;
    };
    std::uint64_t difference = word(a, Size - 8) ^ word(b, Size - 8);
    for (std::size_t at = 0; at + 8 < Size; at += 8) difference |= word(a, at) ^ word(b, at);
    return difference == 0;
}

template <std::size_t Channels, class Sample, class Sink>
void reduce_png_rows(const Sample* row, std::size_t width, std::size_t height, Sink& sink) {
    constexpr bool has_alpha = Channels % 2 == 0;
    constexpr std::size_t run = 16;
    std::vector<std::uint8_t> planes(2 * width);
    std::uint8_t* const grey = planes.data();
    std::uint8_t* const alpha = grey + width;
    for (std::size_t y = 0; y < height; ++y, row += width * Channels) {
        const auto reduce = [=](std::size_t x) {
            grey[x] = grey_of<Channels>(row + x * Channels);
            if constexpr (has_alpha) alpha[x] = grey_of<1>(row + x * Channels + Channels - 1);
        };
        std::size_t x = 0;
        for (; x + run <= width; x += run) {
            const Sample* const first = row + x * Channels;
            if (same_bytes<(run - 1) * Channels * sizeof(Sample)>(first, first + Channels)) {
                // Maps are mostly runs of one colour.
                std::memset(grey + x, grey_of<Channels>(first), run);
                if constexpr (has_alpha) std::memset(alpha + x, grey_of<1>(first + Channels - 1), run);
            } else {
                for (std::size_t i = 0; i < run; ++i) reduce(x + i);
            }
        }
        for (; x < width; ++x) reduce(x);
        sink.row(y, grey, has_alpha ? alpha : nullptr);
    }
}

template <class Sample, class Sink>
void deliver_png_rows(const stb_pixels& pixels, std::size_t width, std::size_t height, Sink& sink) {
    const auto* const samples = static_cast<const Sample*>(pixels.samples.get());
    if (pixels.channels == 4) return reduce_png_rows<4>(samples, width, height, sink);
    if (pixels.channels == 3) return reduce_png_rows<3>(samples, width, height, sink);
    if (pixels.channels == 2) return reduce_png_rows<2>(samples, width, height, sink);
    if constexpr (sizeof(Sample) == 2) {
        reduce_png_rows<1>(samples, width, height, sink);
    } else {
        for (std::size_t y = 0; y < height; ++y) sink.row(y, samples + y * width, nullptr);
    }
}

template <class Sink>
std::optional<error> decode_png(std::string_view bytes, std::string_view name, Sink& sink) {
    const auto fail = [&](const std::string& cause) { return error{std::string(name), 0, cause}; };
    const auto layout = read_png_layout(bytes, name);
    if (!layout) return layout.error();

    // For an interlaced image stb_image guesses too low, doubles its buffer, and holds a pass beside the whole.
    const std::size_t slack = layout->interlaced ? 2 : 1;
    const std::size_t inflated = layout->inflated_size();
    const std::uint64_t decoded = std::uint64_t{layout->width} * layout->height * layout->decoded_bytes;
    if (2 * bytes.size() + slack * (inflated + decoded) > max_unproved_png_memory) {
        if (const auto fault = png_data_fault(bytes, *layout)) return fail(*fault);
    }

    const stb_pixels pixels = stb_decode_png(bytes, slack * inflated);
    if (pixels.overflowed) return fail(layout->too_much_data());
    if (!pixels.samples) {
        const std::string_view why = pixels.failure;
        if (why == "not enough pixels") return fail(layout->too_little_data());
        return fail(why == "outofmem" ? "out of memory" : text::join("cannot decode the PNG: ", why));
    }

    sink.start(layout->width, layout->height);
    if (pixels.wide) {
        deliver_png_rows<std::uint16_t>(pixels, layout->width, layout->height, sink);
    } else {
        deliver_png_rows<std::uint8_t>(pixels, layout->width, layout->height, sink);
    }
    return std::nullopt;
}

}  // namespace detail
}  // namespace lodestar::io
