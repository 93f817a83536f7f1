#include "support/data.hpp"
#include "support/worlds.hpp"

#include <lodestar/io/file.hpp>

namespace {

std::string saved(const char* name) { return *ls::io::read_file(test::fixture("baked") / name); }

}  // namespace

// These files were written by version 1 of the format. Never regenerate them.
TEST_CASE("files of format version 1 open") {
    const auto rooms = ls::baked<>::load(saved("v1-plain.baked"));
    REQUIRE(rooms.matches(ls::grid::from_ascii({".#.", ".#.", "..."})));
    REQUIRE(ls::find_path(rooms, {0, 0}, {2, 0}).cost() == 6);
    const auto yard = ls::baked<>::load(saved("v1-costs.baked"));
    REQUIRE((yard.map().cost({5, 1}) == 9 && ls::find_path(yard, {0, 0}, {4, 0}).cost() == 8));
    const auto hexes = ls::baked<ls::hex_grid>::load(saved("v1-hexes.baked"));
    REQUIRE(ls::find_path(hexes, {0, 0}, {4, 0}).cost() == 7);
    const auto town = ls::baked<ls::adjacency_graph<int>>::load(saved("v1-graph.baked"));
    REQUIRE(ls::find_path(town, 1, 3).cost() == 20);
}

TEST_CASE("bad data is refused with its cause") {
    const std::string good = saved("v1-plain.baked");
    const auto error_of = [](const std::string& bytes) { return ls::baked<>::load(bytes).error(); };
    for (std::size_t size = 0; size < good.size(); ++size)
        REQUIRE(error_of(good.substr(0, size)) == ls::errc::truncated);
    for (std::size_t i = 24; i < good.size(); ++i) {
        std::string bytes = good;
        bytes[i] ^= 4;
        REQUIRE(error_of(bytes) == ls::errc::corrupt);
    }
    REQUIRE(error_of(good + "x") == ls::errc::corrupt);
    REQUIRE(error_of(std::string{good}.replace(8, 1, "\2")) == ls::errc::newer_version);
    REQUIRE(error_of("type octile\nheight 3") == ls::errc::not_baked);
    REQUIRE(error_of(saved("v1-graph.baked")) == ls::errc::other_kind_of_map);
}

TEST_CASE("damage behind a valid checksum is refused, or at least harmless") {
    test::dice roll{1};
    int refused = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        std::string bytes = saved(trial % 2 == 0 ? "v1-plain.baked" : "v1-costs.baked");
        test::at(bytes, 24 + roll.below(static_cast<int>(bytes.size()) - 32)) ^= static_cast<char>(1 << roll.below(8));
        const std::uint64_t sum =
            ls::detail::checksum(reinterpret_cast<const std::byte*>(bytes.data()), bytes.size() - 8);
        ls::detail::copy_little_endian<std::uint64_t>(&bytes[bytes.size() - 8], &sum, 1);
        const auto baked = ls::baked<>::load(bytes);
        refused += baked.error() ? 1 : 0;
        const auto path = ls::find_path(baked, {0, 0}, {2, 0});
        REQUIRE((!path || path.back() == ls::cell{2, 0}));
    }
    REQUIRE(refused > 1500);
}
