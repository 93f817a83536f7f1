// Recognises and loads what `lodestar bake` wrote.
#pragma once

#include <lodestar/index/bake.hpp>
#include <lodestar/io/file.hpp>

#include <filesystem>
#include <fstream>
#include <string>

namespace cli {

/// By its content, whatever it is called.
inline bool is_baked_file(const std::string& name) {
    std::string head(8, '\0');
    std::error_code ignored;
    return std::filesystem::is_regular_file(name, ignored) &&
           std::ifstream{name, std::ios::binary}.read(head.data(), 8) &&
           lodestar::baked<>::load(head).error() != lodestar::errc::not_baked;
}

template <class Map>
lodestar::io::result<lodestar::baked<Map>> read_baked(const std::string& name) {
    const auto bytes = lodestar::io::read_file(name);
    if (!bytes) return bytes.error();
    auto baked = lodestar::baked<Map>::load(*bytes);
    if (baked.error()) return lodestar::io::error{name, 0, baked.error().message()};
    return baked;
}

}  // namespace cli
