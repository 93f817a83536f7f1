// The forms in which nav2 hands out a costmap, each read through the same three calls.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/grid/square/detail/map_message.hpp>

#include <cstddef>

namespace lodestar::detail {

/// The bytes of a costmap that stay where they are, with its size and place.
struct costmap_bytes {
    const unsigned char* data = nullptr;
    extent size;
    world_space space;
    bool is_published = false;  ///< Whether they are on the scale of an `OccupancyGrid`.
};

template <class Source>
concept costmap_object = requires(const Source& source) {
    source.getCharMap();
    source.getSizeInCellsX();
};

template <class Source>
concept costmap_message = requires(const Source& source) {
    source.metadata.size_x;
    source.data.size();
};

template <class Source>
concept occupancy_message = requires(const Source& source) {
    source.info.width;
    source.data.size();
};

template <class Source>
concept nav2_costmap = costmap_object<Source> || costmap_message<Source> || occupancy_message<Source>;

/// Refers to the user's costmap, which may move its data at any time between searches.
template <class Source>
class costmap_source {
public:
    explicit costmap_source(const Source& source) : source_(&source) {}

    LODESTAR_INLINE const unsigned char* data() const {
        if constexpr (costmap_object<Source>) {
            return source_->getCharMap();
        } else {
            static_assert(sizeof(source_->data[0]) == 1, "lodestar: a costmap has one byte for each cell");
            return static_cast<const unsigned char*>(static_cast<const void*>(source_->data.data()));
        }
    }

    LODESTAR_INLINE std::size_t length() const {
        if constexpr (costmap_object<Source>) {
            return data() == nullptr ? 0
                                     : static_cast<std::size_t>(source_->getSizeInCellsX()) *
                                           static_cast<std::size_t>(source_->getSizeInCellsY());
        } else {
            return source_->data.size();
        }
    }

    costmap_bytes now() const {
        if constexpr (costmap_object<Source>) {
            return {data(),
                    {to_coordinate(source_->getSizeInCellsX()), to_coordinate(source_->getSizeInCellsY())},
                    {.origin = {source_->getOriginX(), source_->getOriginY()},
                     .cell_size = source_->getResolution(),
                     .ground = plane::xy}};
        } else if constexpr (costmap_message<Source>) {
            const auto& info = source_->metadata;
            return {data(), {to_coordinate(info.size_x), to_coordinate(info.size_y)}, space_of(info)};
        } else {
            return {data(), extent_of(*source_), space_of(source_->info), true};
        }
    }

private:
    const Source* source_;
};

template <>
class costmap_source<costmap_bytes> {
public:
    explicit costmap_source(const costmap_bytes& bytes)
        : bytes_(bytes), length_(bytes.data == nullptr ? 0 : bytes.size.node_count()) {
        if (bytes_.space.ground == plane::unnamed) bytes_.space.ground = plane::xy;
    }

    const unsigned char* data() const { return bytes_.data; }
    std::size_t length() const { return length_; }
    const costmap_bytes& now() const { return bytes_; }

private:
    costmap_bytes bytes_;
    std::size_t length_;
};

}  // namespace lodestar::detail
