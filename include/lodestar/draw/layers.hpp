// What to draw over a map, and where its cells lie on the page.
#pragma once

#include <lodestar/core/path.hpp>
#include <lodestar/field/flow_field.hpp>
#include <lodestar/grid/hex/hex_space.hpp>
#include <lodestar/shape/polyline.hpp>

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace lodestar {

/// Some cells that belong together, which SVG draws in a colour of their own and names in a legend.
template <class World>
struct cell_group {
    std::string label;
    std::vector<node_t<World>> cells;
};

/// Walls and costs are always drawn. Whatever is pointed to must last for the call.
template <class World>
struct layers {
    std::span<const node_t<World>> explored{};
    const flow_field<World>* flow = nullptr;
    const path_for<World>* path = nullptr;
    const polyline* line = nullptr;  ///< A line is drawn only on a square map.

    /// These are by default the path's ends. Name them to show them when there is no path.
    std::optional<node_t<World>> start{};
    std::optional<node_t<World>> goal{};

    std::string title{};  ///< Only SVG shows the title.
    std::span<const cell_group<World>> groups{};
};

namespace detail {

/// The centre of a cell, with neighbors one unit apart.
template <class World>
point page_position(const World& map, node_t<World> at) {
    static_assert(node_t<World>::dimensions == 2 && indexed_graph<World>,
                  "lodestar: only bounded square and hex maps can be drawn");
    if constexpr (traits_of<World>.is_hex) {
        return hex_space{.layout = map.layout(), .radius = 0.5773502691896258}.centre_of(at);
    } else {
        return centre_of(at);
    }
}

template <class World>
std::pair<point, point> page_bounds(const World& map) {
    std::pair<point, point> box;
    for (node_id index = 0; index < map.node_count(); ++index) {
        const point at = page_position(map, map.node_at(index));
        box = {{smaller(box.first.x, at.x), smaller(box.first.y, at.y)},
               {larger(box.second.x, at.x), larger(box.second.y, at.y)}};
    }
    return box;
}

template <class World, class Visit>
void each_end(const World& map, const layers<World>& over, Visit visit) {
    const bool has_path = over.path != nullptr && !over.path->empty();
    const auto start = over.start || !has_path ? over.start : over.path->front();
    const auto goal = over.goal || !has_path ? over.goal : over.path->back();
    if (start && map.contains(*start)) visit(*start, false);
    if (goal && map.contains(*goal)) visit(*goal, true);
}

template <class World, class Visit>
void each_arrow(const World& map, const layers<World>& over, Visit visit) {
    for (node_id index = 0; over.flow != nullptr && index < map.node_count(); ++index) {
        const auto at = map.node_at(index);
        const auto next = over.flow->next(at);
        if (!next || *next == at) continue;
        const point step = page_position(map, *next) - page_position(map, at);
        visit(at, step * (1 / distance({}, step)));
    }
}

}  // namespace detail
}  // namespace lodestar
