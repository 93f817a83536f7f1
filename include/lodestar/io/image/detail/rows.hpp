// What the image decoders share: the limits on size, and a receiver of rows that turns grey values into cells.
#pragma once

#include <lodestar/io/text.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

namespace lodestar::io {

/// The largest image that is read: 32,768 a side, and 134 million pixels in all (about 11,500 x 11,500).
inline constexpr std::size_t max_image_side = 32768;
inline constexpr std::size_t max_image_pixels = std::size_t{1} << 27;

namespace detail {

// A decoder calls `sink.start(width, height)`, then `sink.row(y, grey, alpha)` for each row from the top, with a byte
// a pixel. `alpha` is null if the image has none.

/// Why an image cannot have this size, if it cannot.
inline std::optional<std::string> image_size_fault(std::uint64_t width, std::uint64_t height) {
    if (width == 0 || height == 0) return text::join("the image is empty: ", width, " x ", height);
    if (width <= max_image_side && height <= max_image_side && width * height <= max_image_pixels) return std::nullopt;
    return text::join(width, " x ", height, " is past the limit of ", max_image_side, " a side and ", max_image_pixels,
                      " pixels");
}

struct cell_rules {
    std::array<std::int8_t, 256> of_grey{};
    std::uint8_t opaque_from = 0;  ///< A pixel with less alpha than this is `transparent`, whatever its grey.
    std::int8_t transparent = 0;
    bool bottom_row_first = false;
};

class cell_sink {
public:
    explicit cell_sink(const cell_rules& rules) : rules_(rules) {
        const auto& table = rules.of_grey;
        std::size_t low = 0;
        std::size_t high = 255;
        while (low < 255 && table[low + 1] == table[0]) ++low;
        while (high > 0 && table[high - 1] == table[255]) --high;
        bands_ = {static_cast<std::uint8_t>(low), static_cast<std::uint8_t>(high), table[0], table[(low + high) / 2],
                  table[255]};
        for (std::size_t grey = low + 1; grey < high; ++grey) banded_ = banded_ && table[grey] == bands_.middle;
    }

    void start(std::size_t columns, std::size_t rows) {
        width = columns;
        height = rows;
        cells.resize(width * height);
    }

    void row(std::size_t y, const std::uint8_t* grey, const std::uint8_t* alpha) {
        std::int8_t* const out = cells.data() + (rules_.bottom_row_first ? height - 1 - y : y) * width;
        const std::size_t count = width;
        const std::size_t whole = count / block * block;
        if (banded_) {
            compare(grey, out, count);
        } else {
            for (std::size_t x = 0; x < whole; x += block) look_up(grey + x, out + x);
        }
        for (std::size_t x = whole; x < count; ++x) out[x] = rules_.of_grey[grey[x]];
        if (alpha == nullptr) return;
        mask(alpha, out, count);
        for (std::size_t x = whole; x < count; ++x) {
            if (alpha[x] < rules_.opaque_from) out[x] = rules_.transparent;
        }
    }

    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::int8_t> cells;

private:
    // A loop over whole blocks, with no branch and no aliasing, is vectorised even at -O2.
    static constexpr std::size_t block = 16;

    // Most tables are three bands of grey, which two comparisons tell apart faster than a look-up can.
    struct bands {
        std::uint8_t last_dark, first_light;
        std::int8_t dark, middle, light;
    };

    static std::int8_t choose(bool first, std::int8_t a, std::int8_t b) {
        return static_cast<std::int8_t>(b ^ ((a ^ b) & -int{first}));
    }

    void compare(const std::uint8_t* __restrict grey, std::int8_t* __restrict out, std::size_t count) const {
        const bands is = bands_;
        for (std::size_t x = 0; x < count / block * block; ++x)
            out[x] = choose(grey[x] <= is.last_dark, is.dark, choose(grey[x] >= is.first_light, is.light, is.middle));
    }

    void look_up(const std::uint8_t* grey, std::int8_t* out) const {
        std::uint64_t halves[2];
        std::memcpy(halves, grey, block);
        if (halves[0] == halves[1] && halves[0] == grey[0] * std::uint64_t{0x0101010101010101}) {
            std::memset(out, static_cast<std::uint8_t>(rules_.of_grey[grey[0]]), block);
        } else {
            for (std::size_t i = 0; i < block; ++i) out[i] = rules_.of_grey[grey[i]];
        }
    }

    void mask(const std::uint8_t* __restrict alpha, std::int8_t* __restrict out, std::size_t count) const {
        const std::uint8_t opaque_from = rules_.opaque_from;
        const std::int8_t transparent = rules_.transparent;
        for (std::size_t x = 0; x < count / block * block; ++x)
            out[x] = choose(alpha[x] < opaque_from, transparent, out[x]);
    }

    cell_rules rules_;
    bands bands_{};
    bool banded_ = true;
};

}  // namespace detail
}  // namespace lodestar::io
