// A navigation mesh and a line across it, in plan view, as SVG.
#pragma once

#include <lodestar/draw/svg.hpp>
#include <lodestar/navmesh.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

namespace lodestar {

/// The ground and its walls are always drawn. The path must last for the call.
struct mesh_layers {
    const mesh_path* path = nullptr;

    /// These are by default the path's ends. Name them to show them when there is no path.
    std::optional<mesh_point> start{};
    std::optional<mesh_point> goal{};

    std::string title{};
};

namespace detail {

/// Puts a mesh on a page that is 900 pixels along its longer side. Where z is up, y runs up the page, so that a level
/// in 3D is always seen from above.
class mesh_page {
public:
    static constexpr double margin = 10;

    explicit mesh_page(const navmesh& mesh) : ground_(mesh.ground()) {
        std::optional<point> high;
        mesh.each_wall([&](const mesh_point& from, const mesh_point& to) {
            for (const point at : {flipped(in_plan(from, ground_)), flipped(in_plan(to, ground_))}) {
                if (!high) high = low_ = at;
                low_ = {smaller(low_.x, at.x), smaller(low_.y, at.y)};
                high = {larger(high->x, at.x), larger(high->y, at.y)};
            }
        });
        const point extent = high.value_or(point{1, 1}) - low_;
        zoom_ = (900 - 2 * margin) / larger(extent.x, extent.y);
        size = extent * zoom_ + point{2 * margin, 2 * margin};
    }

    point of(point at) const { return (flipped(at) - low_) * zoom_ + point{margin, margin}; }
    point of(const mesh_point& at) const { return of(in_plan(at, ground_)); }

    point size;

private:
    point flipped(point at) const { return {at.x, ground_ == plane::xy ? -at.y : at.y}; }

    plane ground_;
    point low_;
    double zoom_ = 1;
};

/// Draws the ground from the bottom up in bands of height, the higher the bluer, so that a bridge covers the road
/// below.
inline void svg_mesh_ground(svg_text& out, const navmesh& mesh, const mesh_page& page) {
    using triangle = std::array<mesh_point, 3>;
    constexpr std::size_t bands = 16;
    const auto height = [&](const mesh_point& at) { return at.has_z ? height_of(at, mesh.ground()) : 0; };
    std::optional<std::pair<double, double>> span;
    mesh.each_triangle([&](const triangle& corners, terrain_kind) {
        for (const mesh_point& at : corners) {
            const auto [low, high] = span.value_or(std::pair{height(at), height(at)});
            span = {smaller(low, height(at)), larger(high, height(at))};
        }
    });
    const auto band_of = [&](double level) {
        const double share =
            span && span->second > span->first ? (level - span->first) / (span->second - span->first) : 0;
        return static_cast<std::size_t>(std::clamp(share * bands, 0.0, bands - 1.0));
    };

    vector<svg_text> faces(bands * terrain_kind::count);
    vector<svg_text> walls(bands);
    mesh.each_triangle([&](const triangle& at, terrain_kind kind) {
        const std::size_t band = band_of((height(at[0]) + height(at[1]) + height(at[2])) / 3);
        faces[band * terrain_kind::count + kind.value()] << "M" << page.of(at[0]) << " " << page.of(at[1]) << " "
                                                         << page.of(at[2]) << "z";
    });
    mesh.each_wall([&](const mesh_point& from, const mesh_point& to) {
        walls[band_of(larger(height(from), height(to)))] << "M" << page.of(from) << " " << page.of(to);
    });

    for (std::size_t band = 0; band < bands; ++band) {
        const auto raised = static_cast<double>(band);
        for (std::size_t kind = 0; kind < terrain_kind::count; ++kind) {
            const std::string& outline = faces[band * terrain_kind::count + kind].text;
            if (outline.empty()) continue;
            const double hue = kind != 0 ? static_cast<double>(kind * 137 % 360) : 42 + 11 * raised;
            out << "<path fill='hsl(" << hue << "," << (kind != 0 ? "50" : "40") << "%,"
                << (kind != 0 ? 78 : 93) - 1.5 * raised
                << "%)' stroke='#39404e' stroke-opacity='0.2' stroke-width='0.4' d='" << outline << "'/>\n";
        }
        if (!walls[band].text.empty()) out << "<path stroke='#14171d' d='" << walls[band].text << "'/>\n";
    }
}

/// Draws the line, with dashes where it takes a link.
inline void svg_mesh_path(svg_text& out, const mesh_path& path, const mesh_page& page) {
    vector<bool> is_link(path.size());
    for (const auto& taken : path.links()) is_link[taken.index] = true;
    svg_text pieces[2];
    for (std::size_t i = 0; i + 1 < path.size(); ++i)
        pieces[is_link[i] ? 1 : 0] << "M" << page.of(path[i]) << " " << page.of(path[i + 1]);
    out << "<path stroke='#d6336c' stroke-width='3' d='" << pieces[0].text << "'/>\n";
    if (!pieces[1].text.empty())
        out << "<path stroke='#d6336c' stroke-width='3' stroke-dasharray='2 7' d='" << pieces[1].text << "'/>\n";
}

}  // namespace detail

/// Returns a whole SVG document, 900 pixels along its longer side. Each kind of ground has a colour, and higher ground
/// is darker. It takes time in proportion to the mesh.
[[nodiscard]] inline std::string to_svg(const navmesh& mesh, const mesh_layers& over = {}) {
    const detail::mesh_page page{mesh};
    const double heading = over.title.empty() ? 0 : 40;
    const point size = page.size + point{0, heading};
    detail::svg_text out;
    out << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='" << point{0, -heading} << " " << size << "' width='"
        << size.x << "' height='" << size.y << "'>\n<path fill='#39404e' d='M0 " << -heading << "h" << size.x << "v"
        << size.y << "H0z'/>\n";
    if (heading > 0) {
        out << "<text font-family='sans-serif' fill='white' x='10' y='-8' font-size='26'>";
        out.escaped(over.title);
        out << "</text>\n";
    }
    out << "<g fill='none' stroke-linejoin='round' stroke-linecap='round'>\n";
    detail::svg_mesh_ground(out, mesh, page);
    const bool has_line = over.path != nullptr && !over.path->empty();
    if (has_line) detail::svg_mesh_path(out, *over.path, page);
    const auto mark = [&](const std::optional<mesh_point>& named, bool is_goal) {
        if (named ? static_cast<bool>(detail::position_error(*named, plane::xy)) : !has_line) return;
        const point at = named ? page.of(*named) : page.of(is_goal ? over.path->back() : over.path->front());
        out << "<circle fill='" << (is_goal ? "#e8590c" : "#2f9e44") << "' cx='" << at.x << "' cy='" << at.y
            << "' r='7'/>\n";
    };
    mark(over.start, false);
    mark(over.goal, true);
    out << "</g>\n</svg>\n";
    return std::move(out.text);
}

}  // namespace lodestar
