// Hashes whatever users choose as nodes, so that most types need no hash of their own.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>  // declares std::hash, and is far smaller than <functional>
#include <type_traits>
#include <utility>

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>

namespace lodestar::detail {

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t part) {
    hash = (hash + part) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
}

template <class T>
std::uint64_t hash_value(const T& value) {
    std::uint64_t hash = 1;
    if constexpr (requires { std::hash<T>{}(value); }) {
        hash = std::hash<T>{}(value);
    } else if constexpr (requires { value.begin() != value.end(); }) {
        for (const auto& element : value) hash = mix_hash(hash, detail::hash_value(element));
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        [&]<std::size_t... Part>(std::index_sequence<Part...> /*parts*/) {
            ((hash = mix_hash(hash, detail::hash_value(get<Part>(value)))), ...);
        }
        (std::make_index_sequence<std::tuple_size<T>::value>{});
    } else {
        static_assert(std::has_unique_object_representations_v<T>,
                      "lodestar: cannot hash this node type; specialise std::hash for it, or give the graph "
                      "`std::size_t hash(node_type) const`");
        for (std::size_t offset = 0; offset < sizeof(T); offset += 8) {
            std::uint64_t word = 0;
            std::memcpy(&word, reinterpret_cast<const char*>(&value) + offset,
                        smaller<std::size_t>(8, sizeof(T) - offset));
            hash = mix_hash(hash, word);
        }
    }
    return hash;
}

/// 32 well-mixed bits, even where the type's own hash is the identity.
template <class Graph>
std::uint32_t hash_node(const Graph& world, const node_t<Graph>& node) {
    std::uint64_t hash = 0;
    if constexpr (has_hash<Graph>) {
        hash = static_cast<std::uint64_t>(world.hash(node));
    } else {
        hash = detail::hash_value(node);
    }
    return static_cast<std::uint32_t>((hash ^ hash >> 32) * 0xD6E8FEB86659FD93 >> 32);
}

}  // namespace lodestar::detail
