// Little-endian numbers and arrays, written to bytes and read back with bounds checks.
#pragma once

#include <lodestar/core/config.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace lodestar::detail {

template <class Number>
void copy_little_endian(void* to, const void* from, std::size_t count) {
    if (count == 0) return;
    std::memcpy(to, from, count * sizeof(Number));
    if constexpr (std::endian::native != std::endian::little) {
        auto* const bytes = static_cast<std::byte*>(to);
        for (std::size_t i = 0; i < count * sizeof(Number); ++i) {
            bytes[i] = static_cast<const std::byte*>(from)[i ^ (sizeof(Number) - 1)];
        }
    }
}

/// Catches accidents, not forgery. Four lanes of 64-bit words, so that it runs at the speed of memory.
inline std::uint64_t checksum(const std::byte* data, std::size_t size) {
    const auto mix = [](std::uint64_t sum, std::uint64_t word) {
        return std::rotl((sum ^ word) * 0x9E3779B97F4A7C15, 29);
    };
    scratch_array<std::uint64_t, 4> lanes;
    for (std::size_t lane = 0; lane < 4; ++lane) lanes[lane] = lane + 1;
    std::size_t done = 0;
    for (; size - done >= 32; done += 32) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            std::uint64_t word = 0;
            copy_little_endian<std::uint64_t>(&word, data + done + 8 * lane, 1);
            lanes[lane] = mix(lanes[lane], word);
        }
    }
    std::uint64_t sum = size;
    for (std::size_t lane = 0; lane < 4; ++lane) sum = mix(sum, lanes[lane]);
    for (; done < size; ++done) sum = mix(sum, static_cast<std::uint64_t>(data[done]));
    return sum;
}

/// Shares its calls with `byte_reader`, so that one function can list a type's fields for both.
class byte_writer {
public:
    vector<std::byte> bytes;

    template <class Number>
    void number(Number value) {
        append(&value, 1);
    }

    /// A 64-bit count, then the items.
    template <class Number>
    void array(const vector<Number>& items) {
        number(std::uint64_t{items.size()});
        append(items.data(), items.size());
    }

private:
    template <class Number>
    void append(const Number* items, std::size_t count) {
        const std::size_t end = bytes.size();
        vector<deferred<std::byte, Number>>& all = bytes;
        all.resize(end + count * sizeof(Number));
        copy_little_endian<Number>(all.data() + end, items, count);
    }
};

/// Past the end it reads zeros and empty arrays, and remembers that it did.
class byte_reader {
public:
    byte_reader(const std::byte* data, std::size_t size) : data_(data), left_(size) {}

    bool overran() const { return overran_; }
    bool ended_exactly() const { return !overran_ && left_ == 0; }

    template <class Number>
    void number(Number& value) {
        value = {};
        if (has<Number>(1)) take(&value, 1);
    }

    template <class Number>
    void array(vector<Number>& items) {
        std::uint64_t count = 0;
        number(count);
        items.resize(has<Number>(count) ? static_cast<std::size_t>(count) : 0);
        take(items.data(), items.size());
    }

private:
    template <class Number>
    bool has(std::uint64_t count) {
        overran_ = overran_ || count > left_ / sizeof(Number);
        return !overran_;
    }

    template <class Number>
    void take(Number* items, std::size_t count) {
        copy_little_endian<Number>(items, data_, count);
        data_ += count * sizeof(Number);
        left_ -= count * sizeof(Number);
    }

    const std::byte* data_;
    std::size_t left_;
    bool overran_ = false;
};

}  // namespace lodestar::detail
