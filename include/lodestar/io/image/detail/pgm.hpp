// Decodes Netpbm grey maps, plain (P2) and binary (P5), a row at a time.
#pragma once

#include <lodestar/io/image/detail/rows.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ios>
#include <optional>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

namespace lodestar::io::detail {

class pgm_decoder {
public:
    /// `in` holds `size` bytes and stands at its start.
    pgm_decoder(std::streambuf& in, std::uint64_t size, std::string_view name) : in_(in), left_(size), name_(name) {}

    template <class Sink>
    std::optional<error> decode(Sink& sink) {
        advance();
        for (const int byte : {0xEF, 0xBB, 0xBF}) {
            if (current_ == byte) advance();
        }
        skip_blanks();
        std::string magic;
        for (; magic.size() < 2 && current_ != end; advance()) magic += static_cast<char>(current_);
        if (magic != "P2" && magic != "P5")
            return fail(0, "not a PGM (P2 or P5) or PNG image: it starts with ", text::quote(magic));

        if (!read_number(width_)) return bad_number("the width");
        if (!read_number(height_)) return bad_number("the height");
        if (const auto fault = image_size_fault(width_, height_)) return fail(line_, *fault);
        if (!read_number(white_)) return bad_number("maxval");
        if (white_ < 1 || white_ > 65535) return fail(line_, "maxval must be from 1 to 65535, not ", white_);

        scaled_.resize(white_ + 1);
        for (std::size_t value = 0; value <= white_; ++value)
            scaled_[value] = static_cast<std::uint8_t>(value * 255 / white_);
        return magic == "P2" ? decode_plain(sink) : decode_binary(sink);
    }

private:
    static constexpr int end = std::streambuf::traits_type::eof();

    template <class Sink>
    std::optional<error> decode_plain(Sink& sink) {
        if (left_ < 2 * width_ * height_ - 1)
            return fail(0, "the file is truncated: ", left_, " bytes cannot hold ", width_, " x ", height_, " pixels");
        sink.start(width_, height_);
        std::vector<std::uint8_t> grey(width_);
        for (std::size_t y = 0; y < height_; ++y) {
            for (std::size_t x = 0; x < width_; ++x) {
                std::size_t value = 0;
                if (!read_number(value)) return bad_number(text::join("pixel ", x, ",", y));
                if (value > white_) return too_bright(line_, x, y, value);
                grey[x] = scaled_[value];
            }
            sink.row(y, grey.data(), nullptr);
        }
        return std::nullopt;
    }

    template <class Sink>
    std::optional<error> decode_binary(Sink& sink) {
        const std::size_t stride = white_ > 255 ? 2 * width_ : width_;
        const std::uint64_t needed = stride * height_;
        skip_comment();
        // One blank ends the header. Only the file's length can tell a CRLF there from a CR and a pixel of 10.
        if (current_ == '\r' && left_ > needed && in_.sgetc() == '\n') advance();
        if (left_ < needed) return truncated(needed);

        sink.start(width_, height_);
        const std::size_t strip = 65536 / stride;
        std::vector<std::uint8_t> bytes((std::min)(strip, height_) * stride);
        std::vector<std::uint8_t> grey(width_);
        for (std::size_t y = 0; y < height_; ++y) {
            if (y % strip == 0) {
                const auto count = static_cast<std::streamsize>((std::min)(strip, height_ - y) * stride);
                if (in_.sgetn(reinterpret_cast<char*>(bytes.data()), count) != count)
                    return fail(0, "cannot read it: input error");
            }
            const std::uint8_t* const row = bytes.data() + y % strip * stride;
            if (white_ == 65535) {
                narrow(row, grey.data(), width_);
            } else if (white_ != 255) {
                for (std::size_t x = 0; x < width_; ++x) {
                    const std::size_t value = white_ > 255 ? std::size_t{row[2 * x]} << 8 | row[2 * x + 1] : row[x];
                    if (value > white_) return too_bright(0, x, y, value);
                    grey[x] = scaled_[value];
                }
            }
            sink.row(y, white_ == 255 ? row : grey.data(), nullptr);
        }
        return std::nullopt;
    }

    // Divides big-endian samples by 257: the high byte, less one if the low byte is below it.
    static void narrow(const std::uint8_t* samples, std::uint8_t* grey, std::size_t count) {
        for (std::size_t x = 0; x < count; ++x)
            grey[x] = static_cast<std::uint8_t>(samples[2 * x] - (samples[2 * x + 1] < samples[2 * x] ? 1 : 0));
    }

    void advance() {
        current_ = left_ == 0 ? end : in_.sbumpc();
        if (current_ != end) --left_;
    }

    bool at_blank() const { return text::is_space(static_cast<char>(current_)); }
    bool at_digit() const { return current_ >= '0' && current_ <= '9'; }
    bool at_word_end() const { return at_blank() || current_ == '#' || current_ == end; }

    void skip_comment() {
        if (current_ != '#') return;
        while (current_ != '\n' && current_ != '\r' && current_ != end) advance();
    }

    void skip_blanks() {
        for (skip_comment(); at_blank(); skip_comment()) {
            const int blank = current_;
            advance();
            if (blank == '\n' || (blank == '\r' && current_ != '\n')) ++line_;
        }
    }

    // Stops at the byte after the digits.
    bool read_number(std::size_t& value) {
        skip_blanks();
        if (!at_digit()) return false;
        std::size_t sum = 0;
        for (; at_digit(); advance()) {
            if (sum > 400'000'000) return false;
            sum = sum * 10 + static_cast<std::size_t>(current_ - '0');
        }
        value = sum;
        return at_word_end();
    }

    template <class... Parts>
    error fail(std::size_t line, const Parts&... parts) const {
        return {std::string(name_), line, text::join(parts...)};
    }

    error bad_number(const std::string& what) const {
        if (current_ == end) return fail(line_, "the file is truncated: it ends before ", what);
        if (at_digit()) return fail(line_, what, " is too large");
        return fail(line_, "expected a whole number for ", what, ", found ",
                    text::quote(std::string(1, static_cast<char>(current_))));
    }

    error too_bright(std::size_t line, std::size_t x, std::size_t y, std::size_t value) const {
        return fail(line, "pixel ", x, ",", y, " is ", value, ", above maxval ", white_);
    }

    error truncated(std::uint64_t needed) const {
        return fail(0, "the file is truncated: ", width_, " x ", height_, " pixels need ", needed, " bytes, and ",
                    left_, " follow the header");
    }

    std::streambuf& in_;
    std::uint64_t left_;  // bytes after `current_`
    std::string_view name_;
    int current_ = end;
    std::size_t line_ = 1;
    std::size_t width_ = 0;
    std::size_t height_ = 0;
    std::size_t white_ = 0;
    std::vector<std::uint8_t> scaled_;
};

}  // namespace lodestar::io::detail
