// A fleet's plan over its map, as an animated SVG. Not in the umbrella header.
#pragma once

#include <lodestar/draw/svg.hpp>
#include <lodestar/fleet/plan.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

namespace lodestar {

/// These are the options of a fleet's picture.
struct fleet_picture {
    std::string title{};

    /// At 0 or below it plays four ticks a second, or faster if the plan would then last over half a minute.
    int ticks_per_second = 0;
};

namespace detail {

/// The times of one loop, in ticks: the units rest at their starts, travel, and rest at their goals.
struct svg_loop {
    std::int64_t rest;
    std::int64_t length;
    double milliseconds;

    /// Writes a tick as a fraction of the loop, to within a twentieth of a tick.
    void write_time(svg_text& out, std::size_t tick) const {
        std::int64_t scale = 10;
        while (scale < 10 * length) scale *= 10;
        const std::int64_t share = ((rest + static_cast<std::int64_t>(tick)) * scale + length / 2) / length;
        out.text.append(".").append(std::to_string(scale + share), 1);
    }
};

/// Moves a shape from its start along a route. Only changes of velocity are written, which keeps the file small.
template <class World>
void svg_motion(svg_text& out, const World& map, std::span<const node_t<World>> route, const svg_loop& loop) {
    if (route.size() < 2) return;
    const auto offset = [&](std::size_t tick) {
        return page_position(map, route[tick]) - page_position(map, route.front());
    };
    svg_text times;
    out << "<animateMotion dur='" << loop.milliseconds << "ms' repeatCount='indefinite' calcMode='linear' values='0 0;";
    for (std::size_t tick = 0; tick < route.size(); ++tick) {
        const bool is_end = tick == 0 || tick + 1 == route.size();
        if (!is_end && distance(offset(tick) - offset(tick - 1), offset(tick + 1) - offset(tick)) < 0.01) continue;
        out << offset(tick) << ";";
        loop.write_time(times, tick);
        times << ";";
    }
    out << offset(route.size() - 1) << "' keyTimes='0;" << times.text << "1'/>";
}

/// Hues are a golden angle apart, so units with close numbers differ most. Colours repeat after 2,520 units.
inline std::string svg_unit_colour(std::size_t unit) {
    return "hsl(" + std::to_string((210 + unit % 360 * 137) % 360) + ",75%," + std::to_string(38 + unit % 7 * 3) + "%)";
}

}  // namespace detail

/// Draws a square or hex map with a plan that plays in a loop, by SMIL and with no script. Each unit is a disc, and its
/// goal is a square of the same colour. A viewer that does not animate shows the units at their starts. A plan that was
/// not found gives the map alone.
template <class World, std::same_as<node_t<World>> Node>
[[nodiscard]] std::string to_svg(const World& map, const fleet_plan<Node>& plan, const fleet_picture& options = {}) {
    detail::svg_text out{to_svg(map, layers<World>{.title = options.title})};
    const int pace =
        options.ticks_per_second > 0 ? options.ticks_per_second : detail::larger(4, plan.makespan() / 30 + 1);
    const std::int64_t rest = detail::smaller(pace, plan.makespan() + 1);
    const std::int64_t length = plan.makespan() + 2 * rest;
    const detail::svg_loop loop{rest, length, detail::larger(1.0, 1000 * static_cast<double>(length) / pace)};

    out.text.erase(out.text.rfind("</svg>"));
    out << "<g fill='none' stroke-width='0.09'>\n";
    for (std::size_t unit = 0; unit < plan.size(); ++unit) {
        const point corner = detail::page_position(map, plan.route(unit).back()) - point{0.4, 0.4};
        out << "<path stroke='" << detail::svg_unit_colour(unit) << "' d='M" << corner << "h.8v.8h-.8z'/>\n";
    }
    out << "</g>\n";
    for (std::size_t unit = 0; unit < plan.size(); ++unit) {
        const point start = detail::page_position(map, plan.route(unit).front());
        out << "<circle fill='" << detail::svg_unit_colour(unit) << "' cx='" << start.x << "' cy='" << start.y
            << "' r='.35'><title>unit " << std::to_string(unit) << "</title>";
        detail::svg_motion(out, map, plan.route(unit), loop);
        out << "</circle>\n";
    }
    out << "</svg>\n";
    return std::move(out.text);
}

}  // namespace lodestar
