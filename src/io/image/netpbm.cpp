// Decodes Netpbm's grey and colour maps, plain (P2, P3) and binary (P5, P6). stb_image refuses the plain ones, and
// misreads any maxval but 255.
#include "canvas.hpp"

namespace lodestar::io::detail {
namespace {

/// Reads the whole numbers of a header or a plain image, between blanks and comments.
struct number_reader {
    std::streambuf& in;
    std::size_t line = 1;

    void skip_comment() const {
        if (in.sgetc() != '#') return;
        for (int c = '#'; c >= 0 && c != '\n' && c != '\r';) c = in.snextc();
    }

    void skip_blanks() {
        for (skip_comment(); text::is_space(static_cast<char>(in.sgetc())); skip_comment()) {
            const int blank = in.sbumpc();
            line += blank == '\n' || (blank == '\r' && in.sgetc() != '\n') ? 1U : 0U;
        }
    }

    /// Stops at the byte after the digits. `what` are the parts of the number's name, for errors.
    template <class... Parts>
    std::size_t next(const Parts&... what) {
        skip_blanks();
        int c = in.sgetc();
        if (c < 0) refuse(line, "the file is truncated: it ends before ", what...);
        std::size_t value = 0;
        for (; c >= '0' && c <= '9'; c = in.snextc()) {
            if (value > 400'000'000) refuse(line, what..., " is too large");
            value = value * 10 + static_cast<std::size_t>(c - '0');
        }
        if (const auto after = static_cast<char>(c); c >= 0 && c != '#' && !text::is_space(after))
            refuse(line, "expected a whole number for ", what..., ", found ", text::quote({&after, 1}));
        return value;
    }
};

}  // namespace

canvas decode_netpbm(std::streambuf& in, std::uint64_t size) {
    for (const int mark : {0xEF, 0xBB, 0xBF}) {
        if (in.sgetc() == mark) in.sbumpc();
    }
    number_reader numbers{in};
    numbers.skip_blanks();
    std::string magic(2, '\0');
    magic.resize(static_cast<std::size_t>(in.sgetn(magic.data(), 2)));
    const bool is_plain = magic == "P2" || magic == "P3";
    if (!is_plain && magic != "P5" && magic != "P6")
        refuse(0, "not a PNG, PGM, PPM, BMP or JPEG image: it starts with ", text::quote(magic));
    const std::size_t width = numbers.next("the width");
    const std::size_t height = numbers.next("the height");
    canvas out{width, height, numbers.line};
    const std::size_t white = numbers.next("maxval");
    if (white < 1 || white > 65535) refuse(numbers.line, "maxval must be from 1 to 65535, not ", white);

    const std::size_t channels = magic == "P3" || magic == "P6" ? 3 : 1;
    std::vector<std::uint16_t> scaled(white + 1);
    for (std::size_t value = 0; value <= white; ++value)
        scaled[value] = static_cast<std::uint16_t>(value * 65535 / white);
    std::vector<std::uint16_t> samples(width * channels);
    std::vector<std::uint8_t> bytes(samples.size() * (white > 255 ? 2 : 1));
    const std::uint64_t needed = is_plain ? 2 * samples.size() * height : bytes.size() * height + 1;
    numbers.skip_comment();
    const std::uint64_t left = size - static_cast<std::uint64_t>(in.pubseekoff(0, std::ios::cur, std::ios::in));
    if (left < needed)
        refuse(0, "the file is truncated: ", left, " bytes cannot hold ", width, " x ", height, " pixels");
    // One blank ends a binary header. Only the file's length can tell a CRLF there from a CR and a pixel of 10.
    if (!is_plain && in.sbumpc() == '\r' && left > needed && in.sgetc() == '\n') in.sbumpc();

    for (std::size_t y = 0; y < height; ++y) {
        const auto count = static_cast<std::streamsize>(bytes.size());
        if (!is_plain && in.sgetn(reinterpret_cast<char*>(bytes.data()), count) != count)
            refuse(0, "cannot read it: input error");
        if (!is_plain && white == 255) {
            out.put(y, bytes.data(), channels);
            continue;
        }
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const std::size_t value = is_plain      ? numbers.next("pixel ", channels == 1 ? i : i / 3, ",", y)
                                      : white > 255 ? std::size_t{bytes[2 * i]} << 8 | bytes[2 * i + 1]
                                                    : bytes[i];
            if (value > white)
                refuse(is_plain ? numbers.line : 0, "pixel ", i / channels, ",", y, " is ", value, ", above maxval ",
                       white);
            samples[i] = scaled[value];
        }
        out.put(y, samples.data(), channels);
    }
    return out;
}

}  // namespace lodestar::io::detail
