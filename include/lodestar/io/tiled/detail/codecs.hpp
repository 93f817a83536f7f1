// Decodes the text of a tile layer: CSV, base64, zlib, gzip and zstd.
#pragma once

#include <lodestar/io/text.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lodestar::io::tiled::detail {

/// How much a decoder produced. One that ran out of room stops early and reports more than there was room for.
struct decoded {
    std::size_t size = 0;
    std::string problem;  ///< Empty if the data is well formed.
};

/// Reads the numbers that end in the next 64 bytes, a word at a time and not a digit at a time. Stops and
/// returns false at anything but one to eight digits and a comma. Needs 72 bytes, room for 32 tiles, and a
/// little-endian host.
inline bool decode_csv_block(const char*& at, gid*& to) {
    const auto digits_at = [](const char* eight) {
        std::uint64_t word = 0;
        std::memcpy(&word, eight, 8);
        return word ^ 0x3030303030303030;
    };
    const char* const block = at;
    if (*block < '0') return false;
    std::uint64_t stops = 0;  // A bit for each byte that is no digit.
    for (int i = 0; i < 64; i += 8) {
        const std::uint64_t word = digits_at(block + i);
        stops |= ((word | (word + 0x7676767676767676)) & 0x8080808080808080) * 0x0002040810204081 >> 56 << i;
    }
    std::size_t begin = 0;
    for (; stops != 0; stops &= stops - 1) {
        const auto stop = static_cast<std::size_t>(std::countr_zero(stops));
        const std::size_t length = stop - begin;
        if (block[stop] != ',') break;
        std::uint64_t word = digits_at(block + begin);
        if (length - 1 < 4) {  // Neighboring digits are merged into pairs, then fours, then eights.
            const std::uint32_t four = static_cast<std::uint32_t>(word) << (32 - 8 * length);
            (to++)->raw = ((four * (10 << 8 | 1) >> 8) & 0x00FF00FF) * (100 << 16 | 1) >> 16;
        } else if (length - 1 < 8) {
            word = ((word << (64 - 8 * length)) * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
            word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
            (to++)->raw = static_cast<std::uint32_t>(word * (10000ULL << 32 | 1) >> 32);
        } else {
            break;
        }
        begin = stop + 1;
    }
    at += begin;
    return stops == 0 && begin != 0;
}

/// Reads comma-separated tile numbers into `out`.
inline decoded decode_csv(std::string_view csv, std::span<gid> out) {
    const char* at = csv.data();
    const char* const end = at + csv.size();
    const auto skip_space = [&] {
        while (at != end && text::is_space(*at)) ++at;
    };
    for (std::size_t count = 0;;) {
        if constexpr (std::endian::native == std::endian::little) {
            gid* to = out.data() + count;
            while (end - at >= 72 && out.data() + out.size() - to >= 32 && decode_csv_block(at, to)) continue;
            count = static_cast<std::size_t>(to - out.data());
        }
        skip_space();
        if (at == end) return {count, {}};
        const char* const begin = at;
        std::uint64_t value = 0;
        for (; at != end && *at >= '0' && *at <= '9' && value <= 0xFFFFFFFF; ++at) {
            value = value * 10 + static_cast<std::uint64_t>(*at - '0');
        }
        const bool number = at != begin && value <= 0xFFFFFFFF;
        skip_space();
        if (!number || (at != end && *at++ != ',')) {
            return {count, text::join("CSV value ", count + 1, " is not a tile number and a comma: ",
                                      text::quote({begin, static_cast<std::size_t>(end - begin)}))};
        }
        if (count == out.size()) return {count + 1, {}};
        out[count++].raw = static_cast<std::uint32_t>(value);
    }
}

/// For each place in a group of four characters, the bits that a character adds to the group's three bytes, the
/// first byte lowest. The top byte is set for a character outside the alphabet.
inline constexpr auto base64_bits = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::array<std::uint32_t, 256>, 4> table{};
    for (std::size_t place = 0; place < 4; ++place) {
        table[place].fill(0xFF000000);
        for (std::uint32_t value = 0; value < 64; ++value) {
            const std::uint32_t bits = value << (18 - 6 * place);
            table[place][static_cast<unsigned char>(alphabet[value])] =
                bits >> 16 | (bits & 0xFF00) | (bits & 0xFF) << 16;
        }
    }
    return table;
}();

/// Reads base64 into `out`. White space may come anywhere, and padding is optional.
inline decoded decode_base64(std::string_view code, std::span<unsigned char> out) {
    while (!code.empty() && (code.back() == '=' || text::is_space(code.back()))) code.remove_suffix(1);
    const auto bits = [&](std::size_t place, std::size_t index) {
        return base64_bits[place][static_cast<unsigned char>(code[index])];
    };
    std::size_t size = 0;
    for (std::size_t at = 0; at < code.size();) {
        if constexpr (std::endian::native == std::endian::little) {
            const char* from = code.data() + at;
            unsigned char* to = out.data() + size;
            const auto group_at = [](const char* four) {
                const auto byte = [four](int i) { return static_cast<unsigned char>(four[i]); };
                return base64_bits[0][byte(0)] | base64_bits[1][byte(1)] | base64_bits[2][byte(2)] |
                       base64_bits[3][byte(3)];
            };
            // Two groups a turn; each store runs one byte over, into what the next one writes.
            for (auto turns = (std::min)((code.size() - at) / 8, (out.size() - size) / 6); turns > 1; --turns) {
                const std::uint32_t first = group_at(from);
                const std::uint32_t second = group_at(from + 4);
                if ((first | second) > 0xFFFFFF) break;
                std::memcpy(to, &first, 4);
                std::memcpy(to + 3, &second, 4);
                from += 8;
                to += 6;
            }
            at = static_cast<std::size_t>(from - code.data());
            size = static_cast<std::size_t>(to - out.data());
        }
        std::uint32_t group = 0;
        std::size_t place = 0;
        for (; place < 4 && at < code.size(); ++at) {
            if (text::is_space(code[at])) continue;
            group |= bits(place++, at);
            if (group > 0xFFFFFF) return {size, text::join(text::quote(code.substr(at, 1)), " is not base64")};
        }
        if (place == 1) return {size, "the base64 data is truncated"};
        for (; place > 1; --place, group >>= 8) {
            if (size == out.size()) return {size + 1, {}};
            out[size++] = static_cast<unsigned char>(group);
        }
    }
    return {size, {}};
}

// The two functions below expect `size` bytes. They fill `out` if it is that large; a smaller `out` is written over
// and over, which checks the data without keeping it.

/// Takes zlib or gzip.
inline decoded inflate_zlib(std::span<unsigned char> packed, std::span<unsigned char> out, std::size_t size) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, &inflateEnd);
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    unsigned char spare = 0;
    int status = Z_OK;
    while (status == Z_OK && stream.total_out <= size) {
        const bool full = stream.total_out == size;
        stream.next_out = full ? &spare : out.data();
        stream.avail_out = full ? 1 : static_cast<uInt>(out.size());
        status = inflate(&stream, Z_NO_FLUSH);
    }
    const std::size_t total = stream.total_out;
    if (status == Z_STREAM_END || total > size) return {total, {}};
    if (status == Z_BUF_ERROR) return {total, "the compressed data is truncated"};
    return {total, text::join("the compressed data is corrupt: ", stream.msg != nullptr ? stream.msg : "zlib error")};
}

inline decoded inflate_zstd(std::span<unsigned char> packed, std::span<unsigned char> out, std::size_t size) {
    const auto corrupt = [](std::size_t code) {
        return decoded{0, text::join("the compressed data is truncated or corrupt: ", ZSTD_getErrorName(code))};
    };
    if (out.size() >= size) {
        const std::size_t total = ZSTD_decompress(out.data(), size, packed.data(), packed.size());
        if (ZSTD_getErrorCode(total) == ZSTD_error_dstSize_tooSmall) return {size + 1, {}};
        return ZSTD_isError(total) != 0 ? corrupt(total) : decoded{total, {}};
    }
    // The library refuses windows over 128 MiB.
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream(ZSTD_createDCtx(), &ZSTD_freeDCtx);
    if (!stream) throw std::bad_alloc();
    ZSTD_inBuffer from{packed.data(), packed.size(), 0};
    for (std::size_t total = 0;;) {
        ZSTD_outBuffer to{out.data(), out.size(), 0};
        const std::size_t status = ZSTD_decompressStream(stream.get(), &to, &from);
        if (ZSTD_isError(status) != 0) return corrupt(status);
        total += to.pos;
        if (total > size || (status == 0 && from.pos == from.size)) return {total, {}};
        if (from.pos == from.size && to.pos < to.size) return {total, "the compressed data is truncated"};
    }
}

}  // namespace lodestar::io::tiled::detail
