// From a grid path to a curve that a unit can follow, drawn stage by stage: lodestar_shapes > stages.svg
#include <lodestar/lodestar.hpp>

#include <cstdio>

namespace ls = lodestar;

namespace {

template <class Points>
void draw(int panel, const char* title, const ls::grid& map, const Points& points, bool dots = true) {
    std::printf("<g transform='translate(%d %d)'><text y='-1' x='-0.5' font-size='1.1'>%s</text>\n", 1 + panel % 2 * 30,
                3 + panel / 2 * 15, title);
    std::printf("<rect x='-0.5' y='-0.5' width='%d' height='%d' fill='#f4f1ea'/>\n", map.width(), map.height());
    for (ls::node_id i = 0; i < map.node_count(); ++i) {
        const ls::cell c = map.node_at(i);
        if (map.is_open(c) && map.cost(c) == 1) continue;
        std::printf(
            "<rect x='%g' y='%g' width='1' height='1' fill='%s' opacity='%.2f' shape-rendering='crispEdges'/>\n",
            c.x - 0.5, c.y - 0.5, map.is_open(c) ? "#b9803c" : "#39404e", map.is_open(c) ? (map.cost(c) - 1) / 8 : 1);
    }
    std::printf("<polyline fill='none' stroke='#d6336c' stroke-width='0.16' points='");
    for (const auto p : points) std::printf("%.2f,%.2f ", 1.0 * p.x, 1.0 * p.y);
    std::printf("'/>\n");
    for (const auto p : points) {
        if (dots) std::printf("<circle cx='%.2f' cy='%.2f' r='0.2' fill='#d6336c'/>\n", 1.0 * p.x, 1.0 * p.y);
    }
    std::printf("</g>\n");
}

}  // namespace

int main() {
    auto map = ls::grid::from_function(28, 12, [](ls::cell c) {
        const bool wall = (c.x / 2 == 3 && c.y < 7) || (c.x / 2 == 7 && c.y > 4);
        return wall ? ls::wall : c.x > 19 && c.x < 24 && c.y > 3 && c.y < 9 ? 6 : 1;
    });
    const ls::grid_path path = ls::find_path(map, {1, 1}, {26, 7});
    const ls::polyline line = ls::smooth(map, path, {.radius = 0.4});

    std::printf("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 59 46' width='885' font-family='sans-serif'>\n");
    std::printf("<rect width='59' height='46' fill='white'/>\n");
    draw(0, "find_path", map, path);
    draw(1, "rubber_band", map, ls::rubber_band(map, path));
    draw(2, "smooth, radius 0.4", map, line);
    draw(3, "resample, spacing 1.5", map, ls::resample(line, 1.5));
    draw(4, "curve", map, ls::curve(map, line, {.radius = 0.3}), false);

    const ls::wall_cost margin{map, {.cost = 2, .distance = 2}};
    const ls::polyline wide = ls::find_smooth_path(map, {1, 1}, {26, 7}, {.radius = 1.2});
    draw(5, "wall_cost, then smooth at radius 1.2 and curve", map, ls::curve(map, wide, {.radius = 1}), false);
    std::printf("</svg>\n");
    return line && wide ? 0 : 1;
}
