// A vehicle's path over its map, as SVG. Not in the umbrella header.
#pragma once

#include <lodestar/draw/svg.hpp>
#include <lodestar/vehicle.hpp>

#include <cstddef>
#include <string>
#include <utility>

namespace lodestar {

/// Draws a map with a vehicle's path: pink forwards and blue backwards, with the body at each end, at each change of
/// gear and now and then between. `vehicle` and `space` are those of the query.
template <class World>
[[nodiscard]] std::string to_svg(const World& map, const vehicle_path& path, const vehicle_options& vehicle,
                                 const world_space& space = detail::driving::cell_space) {
    detail::svg_text out{to_svg(map)};
    const detail::driving::query_frame frame{space, {}, {}};
    detail::driving::footprint body;
    if (body.assign(vehicle, frame.scale())) return std::move(out.text);

    const double pen = detail::larger(0.05, detail::larger(map.width(), map.height()) / 400.0);
    const auto colour_of = [&](std::size_t i) { return path[i].reverses ? "#1c7ed6" : "#d6336c"; };
    const auto draw_body = [&](std::size_t i, const char* colour, double opacity) {
        out << "<polygon stroke='" << colour << "' fill='" << colour << "' opacity='" << opacity << "' points='";
        for (const point corner : body.corners()) out << frame.in_cells(path[i]).placed(corner) << " ";
        out << "'/>\n";
    };
    out.text.erase(out.text.rfind("</svg>"));
    out << "<g stroke-width='" << pen << "' fill-opacity='0.15' stroke-linejoin='round' stroke-linecap='round'>\n";
    const auto spacing = static_cast<std::size_t>(body.reach() / 2) + 2;
    for (std::size_t first = 0, last = 0; first + 1 < path.size(); first = last) {
        while (last + 1 < path.size() && path[last].reverses == path[first].reverses) ++last;
        for (std::size_t i = first; i < last; i += spacing) draw_body(i, colour_of(i), i == first ? 0.6 : 0.2);
        out << "<polyline fill='none' stroke='" << colour_of(first) << "' points='";
        for (std::size_t i = first; i <= last; ++i) out << space.to_point(path[i].position) << " ";
        out << "'/>\n";
    }
    if (!path.empty()) {
        draw_body(0, "#2f9e44", 1);
        draw_body(path.size() - 1, "#e8590c", 1);
    }
    out << "</g>\n</svg>\n";
    return std::move(out.text);
}

}  // namespace lodestar
