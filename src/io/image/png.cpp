// Decodes PNG with libspng, a row at a time. The library checks the structure and the checksums.
#include "canvas.hpp"

#include <spng.h>

#include <memory>

namespace lodestar::io::detail {

canvas decode_png(std::string_view bytes) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> owner{spng_ctx_new(0), &spng_ctx_free};
    spng_ctx* const png = owner.get();
    const auto check = [](int code) {
        if (code != 0 && code != SPNG_EOI) refuse(0, "the PNG is damaged or truncated: ", spng_strerror(code));
    };
    check(spng_set_chunk_limits(png, std::size_t{64} << 20, std::size_t{64} << 20));
    check(spng_set_png_buffer(png, bytes.data(), bytes.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(png, &header));
    canvas out{header.width, header.height};

    // Samples are taken as they are stored, unless they are packed, index a palette or have a transparent colour.
    spng_trns key{};
    const int has_no_key = spng_get_trns(png, &key);
    if (has_no_key != SPNG_ECHUNKAVAIL) check(has_no_key);
    const bool is_keyed = has_no_key == 0;
    const bool is_wide = header.bit_depth == 16;
    const bool expands = is_keyed || header.bit_depth < 8 || header.color_type == SPNG_COLOR_TYPE_INDEXED;
    const int format = !expands ? SPNG_FMT_PNG : is_wide ? SPNG_FMT_RGBA16 : is_keyed ? SPNG_FMT_RGBA8 : SPNG_FMT_RGB8;
    const std::size_t channels =
        expands ? (is_keyed ? 4U : 3U) : 1U + (header.color_type & 2U) + header.color_type / 4U;
    check(spng_decode_image(png, nullptr, 0, format, SPNG_DECODE_PROGRESSIVE | SPNG_DECODE_TRNS));

    std::vector<std::uint16_t> samples(out.width * 4);
    for (spng_row_info row{}; spng_get_row_info(png, &row) == 0;) {
        check(spng_decode_scanline(png, samples.data(), samples.size() * 2));
        // The passes of Adam7 interlacing begin at columns 0, 4, 0, 2, 0, 1 and 0.
        const std::size_t step = header.interlace_method == 0 ? 1 : 8U >> (row.pass / 2);
        const std::size_t first = row.pass % 2 == 0 ? 0 : step / 2;
        if (is_wide) out.put(row.row_num, samples.data(), channels, first, step);
        if (!is_wide)
            out.put(row.row_num, reinterpret_cast<const std::uint8_t*>(samples.data()), channels, first, step);
    }
    check(spng_decode_chunks(png));
    if (bytes.rfind("IEND\xAE\x42\x60\x82") == bytes.npos)
        check(SPNG_IO_EOF);  // The library stops before this checksum.
    return out;
}

}  // namespace lodestar::io::detail
