// The loader of baked maps, with the size and checksum made right so that mutations get past them.
#include <lodestar/index/baked.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ls = lodestar;

namespace {

template <class Map>
void load_and_search(const std::vector<std::byte>& bytes) {
    const auto baked = ls::baked<Map>::load(bytes);
    const auto count = static_cast<ls::node_id>(baked.map().node_count());
    if (baked.error() || count == 0) return;
    ls::pathfinder finder{baked};
    std::vector<ls::node_t<Map>> ends;
    for (const ls::node_id index : {0U, 1 % count, 3 % count, count / 2, count - 1})
        ends.push_back(ls::detail::node_at(baked.map(), index));
    for (const auto from : ends) {
        for (const auto to : ends) static_cast<void>(finder.find(from, to));
    }
    static_cast<void>(finder.distances(ends, ends));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<std::byte> bytes(size);
    ls::detail::copy_little_endian<std::uint8_t>(bytes.data(), data, size);
    if (size >= 32) {
        std::uint64_t number = size;
        ls::detail::copy_little_endian<std::uint64_t>(&bytes[16], &number, 1);
        number = ls::detail::checksum(bytes.data(), size - 8);
        ls::detail::copy_little_endian<std::uint64_t>(&bytes[size - 8], &number, 1);
    }
    load_and_search<ls::grid>(bytes);
    load_and_search<ls::hex_grid>(bytes);
    load_and_search<ls::voxel_grid>(bytes);
    load_and_search<ls::adjacency_graph<std::int64_t>>(bytes);
    load_and_search<ls::adjacency_graph<double>>(bytes);
    return 0;
}
