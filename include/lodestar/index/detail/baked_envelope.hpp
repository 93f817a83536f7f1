// The header and checksum round a saved baked map. docs/baking.md gives the format.
#pragma once

#include <lodestar/core/error.hpp>
#include <lodestar/index/detail/bytes.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

class baked_envelope {
public:
    static constexpr std::uint32_t version = 1;

    template <class Write>
    static vector<std::byte> seal(std::uint32_t kind, Write write) {
        byte_writer out;
        out.number(magic);
        out.number(version);
        out.number(kind);
        out.number(std::uint64_t{0});
        write(out);
        const std::uint64_t size = out.bytes.size() + checksum_size;
        copy_little_endian<std::uint64_t>(out.bytes.data() + header_size - sizeof size, &size, 1);
        out.number(checksum(out.bytes.data(), out.bytes.size()));
        return std::move(out.bytes);
    }

    baked_envelope(const std::byte* data, std::size_t size) : data_(data), size_(size) {}

    template <class Bytes>
    static baked_envelope round(const Bytes& bytes) {
        static_assert(sizeof(*std::data(bytes)) == 1, "lodestar: load takes a container of bytes");
        return {reinterpret_cast<const std::byte*>(std::data(bytes)), std::size(bytes)};
    }

    errc fault(std::uint32_t wanted_kind) const {
        byte_reader in{data_, size_};
        std::uint64_t opening = 0;
        std::uint32_t saved_version = 0;
        std::uint32_t kind = 0;
        std::uint64_t stated_size = 0;
        in.number(opening);
        in.number(saved_version);
        in.number(kind);
        in.number(stated_size);
        if (size_ >= sizeof magic && opening != magic) return errc::not_baked;
        if (saved_version > version) return errc::newer_version;
        if (size_ < header_size + checksum_size || size_ < stated_size) return errc::truncated;
        std::uint64_t sum = 0;
        copy_little_endian<std::uint64_t>(&sum, data_ + size_ - checksum_size, 1);
        if (saved_version == 0 || size_ != stated_size || sum != checksum(data_, size_ - checksum_size))
            return errc::corrupt;
        return kind == wanted_kind ? errc::none : errc::other_kind_of_map;
    }

    /// Only where there is no `fault`.
    byte_reader contents() const { return {data_ + header_size, size_ - header_size - checksum_size}; }

private:
    static constexpr std::uint64_t magic = 0x454B41425453444C;  // "LDSTBAKE"
    static constexpr std::size_t header_size = 24;
    static constexpr std::size_t checksum_size = 8;

    const std::byte* data_;
    std::size_t size_;
};

}  // namespace lodestar::detail
