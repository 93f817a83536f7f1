// A map and what was found on it, as SVG. Not in the umbrella header.
#pragma once

#include <lodestar/draw/layers.hpp>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace lodestar {
namespace detail {

/// A legend is this many times as wide as one of its rows is high.
inline constexpr double legend_width = 24;

class svg_text {
public:
    std::string text;

    svg_text& operator<<(std::string_view markup) { return text.append(markup), *this; }
    svg_text& operator<<(point at) { return *this << at.x << " " << at.y; }

    /// Writes two decimals, whatever the locale.
    svg_text& operator<<(double number) {
        const long long hundredths = std::llround(std::abs(number) * 100);
        text.append(number < 0 && hundredths != 0 ? "-" : "").append(std::to_string(hundredths / 100));
        if (hundredths % 100 != 0)
            text.append(".").append(std::to_string(100 + hundredths % 100), 1, hundredths % 10 != 0 ? 2 : 1);
        return *this;
    }

    /// Appends a user's text so that it cannot be read as markup.
    void escaped(std::string_view words) {
        for (const char c : words) {
            const bool control = static_cast<unsigned char>(c) < ' ';
            text.append(c == '<'   ? "&lt;"
                        : c == '>' ? "&gt;"
                        : c == '&' ? "&amp;"
                        : control  ? " "
                                   : std::string_view{&c, 1});
        }
    }
};

/// One shape for all the cells that pass `wanted(index)`. Squares side by side are joined.
template <class World, class Wanted>
void svg_cells(svg_text& out, const World& map, std::string_view fill, double opacity, Wanted wanted) {
    svg_text outline;
    for (node_id index = 0; index < map.node_count(); ++index) {
        if (!wanted(index)) continue;
        const point at = page_position(map, map.node_at(index));
        if constexpr (traits_of<World>.is_hex) {
            for (int corner = 0; corner < 6; ++corner) {
                const double angle = (corner + (is_pointy(map.layout()) ? 0.5 : 0)) * 1.0471975511965976;
                outline << (corner == 0 ? "M" : " ") << at + point{std::cos(angle), std::sin(angle)} * 0.55;
            }
            outline << "z";
        } else {
            double run = 1;
            for (; at.x + run < map.width() && wanted(index + 1); ++index) ++run;
            outline << "M" << at - point{0.5, 0.5} << "h" << run << "v1h" << -run << "z";
        }
    }
    if (!outline.text.empty())
        out << "<path fill='" << fill << "' opacity='" << opacity << "' d='" << outline.text << "'/>\n";
}

template <class World>
void svg_ground(svg_text& out, const World& map, const layers<World>& over) {
    const auto entry = [&](node_id index) { return map.entry(map.node_at(index)); };
    out << (traits_of<World>.is_hex ? "<g>\n" : "<g shape-rendering='crispEdges'>\n");
    svg_cells(out, map, "#f4f1ea", 1, [](node_id) { return true; });
    // Shades go by half octaves of cost: green below 1, brown above.
    vector<std::int8_t> shades(map.node_count());
    for (node_id index = 0; index < shades.size(); ++index) {
        const double steps = entry(index) > 0 ? 2 * std::log2(ticks_to_steps(entry(index))) : 0;
        shades[index] =
            static_cast<std::int8_t>(larger(-2.0, smaller(steps < 0 ? std::floor(steps) : std::ceil(steps), 7.0)));
    }
    for (int shade = -2; shade <= 7; ++shade) {
        if (shade != 0)
            svg_cells(out, map, shade < 0 ? "#69b34c" : "#b9803c", std::abs(shade) * 0.12,
                      [&](node_id index) { return shades[index] == shade; });
    }
    vector<bool> explored(map.node_count());
    for (const auto at : over.explored) {
        if (map.contains(at)) explored[map.index_of(at)] = true;
    }
    svg_cells(out, map, "#4dabf7", 0.35, [&](node_id index) { return explored[index]; });
    svg_cells(out, map, "#39404e", 1, [&](node_id index) { return entry(index) <= 0; });
    out << "</g>\n";
}

/// Colours each group's cells, and names the groups in rows of height `pitch` from `corner` down.
template <class World>
void svg_groups(svg_text& out, const World& map, std::span<const cell_group<World>> groups, point corner,
                double pitch) {
    constexpr std::string_view colours[] = {"#1c7ed6", "#f08c00", "#2f9e44", "#ae3ec9",
                                            "#e03131", "#0c8599", "#846358", "#d6336c"};
    for (std::size_t i = 0; i < groups.size(); ++i, corner.y += pitch) {
        const std::string_view colour = colours[i % std::size(colours)];
        vector<bool> is_member(map.node_count());
        for (const auto at : groups[i].cells) {
            if (map.contains(at)) is_member[map.index_of(at)] = true;
        }
        svg_cells(out, map, colour, 1, [&](node_id index) { return is_member[index]; });
        out << "<path fill='white' d='M" << corner << "h" << pitch * legend_width << "v" << pitch << "H" << corner.x
            << "z'/>\n<text font-family='sans-serif' fill='" << colour << "' transform='translate("
            << corner + point{pitch * 0.2, pitch * 0.75} << ") scale(" << pitch << ")' font-size='0.65'>&#9632; ";
        out.escaped(groups[i].label);
        out << "</text>\n";
    }
}

}  // namespace detail

/// Returns a whole SVG document, about 900 pixels along its longer side. It takes time in proportion to the map.
template <class World>
[[nodiscard]] std::string to_svg(const World& map, const layers<World>& over = {}) {
    const auto [low, high] = detail::page_bounds(map);
    const double margin = traits_of<World>.is_hex ? 0.6 : 0.5;
    point size = high - low + point{2 * margin, 2 * margin};
    const double pen = detail::larger(0.16, detail::larger(size.x, size.y) / 300);
    const double heading = over.title.empty() ? 0 : size.x / 18;
    const double pitch = size.x / detail::legend_width;
    size.y += heading + pitch * static_cast<double>(over.groups.size());
    const point corner = low - point{margin, margin + heading};
    const double zoom = 900 / detail::larger(size.x, size.y);

    detail::svg_text out;
    out << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='" << corner << " " << size << "' width='" << size.x * zoom
        << "' height='" << size.y * zoom << "'>\n";
    if (heading > 0) {
        out << "<path fill='white' d='M" << corner << "h" << size.x << "v" << heading << "H" << corner.x
            << "z'/>\n<text font-family='sans-serif' x='" << corner.x << "' y='" << corner.y + heading * 0.75
            << "' font-size='" << heading * 0.65 << "'>";
        out.escaped(over.title);
        out << "</text>\n";
    }
    detail::svg_ground(out, map, over);
    detail::svg_groups(out, map, over.groups, {corner.x, high.y + margin}, pitch);

    out << "<g fill='none' stroke-linejoin='round' stroke-linecap='round'>\n";
    detail::svg_text arrows;
    detail::each_arrow(map, over, [&](auto at, point direction) {
        const point tip = detail::page_position(map, at) + direction * 0.3;
        const point side{direction.y * 0.15, -direction.x * 0.15};
        arrows << "M" << tip - direction * 0.6 << " " << tip << "M" << tip - direction * 0.22 + side << " " << tip
               << " " << tip - direction * 0.22 - side;
    });
    if (!arrows.text.empty()) out << "<path stroke='#5c6779' stroke-width='0.06' d='" << arrows.text << "'/>\n";
    const auto stroke = [&](const auto& points, std::string_view colour, double width, auto position) {
        out << "<polyline stroke='" << colour << "' stroke-width='" << width << "' points='";
        for (const auto at : points) out << position(at) << " ";
        out << "'/>\n";
    };
    const auto of_cell = [&](auto at) { return detail::page_position(map, at); };
    if (over.path != nullptr)
        stroke(over.path->turns(), over.line != nullptr ? "#f0a030" : "#d6336c", over.line != nullptr ? pen * 0.6 : pen,
               of_cell);
    if (over.line != nullptr) {
        stroke(*over.line, "#d6336c", pen, [](point at) { return at; });
        // Waypoints are marked while they are few enough to tell apart.
        const bool sparse = detail::length_of(*over.line) > 5 * pen * static_cast<double>(over.line->size());
        for (const point at : *over.line) {
            if (sparse)
                out << "<circle fill='#d6336c' cx='" << at.x << "' cy='" << at.y << "' r='" << pen * 1.3 << "'/>\n";
        }
    }
    detail::each_end(map, over, [&](auto at, bool is_goal) {
        out << "<circle fill='" << (is_goal ? "#e8590c" : "#2f9e44") << "' cx='" << of_cell(at).x << "' cy='"
            << of_cell(at).y << "' r='" << pen * 2.4 << "'/>\n";
    });
    out << "</g>\n</svg>\n";
    return std::move(out.text);
}

}  // namespace lodestar
