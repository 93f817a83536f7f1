// Reads each kind of map for a vehicle, whose footprint takes the place of any radius that the map allows for.
#pragma once

#include <lodestar/grid/square/costmap_view.hpp>
#include <lodestar/shape/detail/ground.hpp>
#include <lodestar/vehicle/detail/ground.hpp>

#include <type_traits>

namespace lodestar::detail::driving {

template <class Map>
decltype(auto) cells_of(const Map& map) {
    return detail::true_map(map);
}

/// The inscribed band is then priced like the rest of the inflation.
template <class Source>
costmap_view<> cells_of(const costmap_view<Source>& map) {
    costmap_options options = map.options();
    options.allow_inscribed = true;
    return map.pinned(options);
}

/// `map` must outlive the reader.
template <class Map>
map_reader reader_of(const Map& map) {
    const auto& cells = driving::cells_of(map);
    using world = std::remove_cvref_t<decltype(cells)>;
    static_assert(traits_of<world>.is_square && indexed_graph<world> && !traits_of<world>.wraps,
                  "lodestar: a vehicle needs a bounded map of square cells, without links or wrapping");
    const auto read = [](const void* source, ground_page& page, cell first) {
        page.read(driving::cells_of(*static_cast<const Map*>(source)), first);
    };
    return {&map, read, {cells.width(), cells.height()}, ticks_to_steps(cells.cheapest_step())};
}

}  // namespace lodestar::detail::driving
