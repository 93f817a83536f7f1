// From a grid path to a curve that a unit can follow, drawn stage by stage: lodestar_shapes > stages.svg
#include <lodestar/draw/svg.hpp>
#include <lodestar/lodestar.hpp>

#include <cstdio>

namespace ls = lodestar;

int main() {
    auto map = ls::grid::from_function(28, 12, [](ls::cell c) {
        const bool wall = (c.x / 2 == 3 && c.y < 7) || (c.x / 2 == 7 && c.y > 4);
        return wall ? ls::wall : c.x > 19 && c.x < 24 && c.y > 3 && c.y < 9 ? 6 : 1;
    });
    int panel = 0;
    const auto draw = [&](const char* title, const ls::polyline& line) {
        std::printf("<g transform='translate(%d %d)'>%s</g>\n", panel % 2 * 920, panel / 2 * 450,
                    ls::to_svg(map, {.line = &line, .title = title}).c_str());
        panel += line ? 1 : 0;
    };
    std::puts("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1820 1340' width='910'><path fill='white' d='M0 "
              "0h1820v1340H0z'/>");

    const ls::grid_path path = ls::find_path(map, {1, 1}, {26, 7});
    const ls::polyline line = ls::smooth(map, path, {.radius = 0.4});
    draw("find_path", ls::make_polyline(path));
    draw("rubber_band", ls::rubber_band(map, path));
    draw("smooth, radius 0.4", line);
    draw("resample, spacing 1.5", ls::resample(line, 1.5));
    draw("curve", ls::curve(map, line, {.radius = 0.3}));

    const ls::wall_cost margin{map, {.cost = 2, .distance = 2}};
    const ls::polyline wide = ls::find_smooth_path(map, {1, 1}, {26, 7}, {.radius = 1.2});
    draw("wall_cost, smooth at radius 1.2, curve", ls::curve(map, wide, {.radius = 1}));
    std::puts("</svg>");
    return panel == 6 ? 0 : 1;
}
