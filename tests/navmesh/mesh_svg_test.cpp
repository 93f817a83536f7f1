#include "support/test.hpp"

#include <lodestar/draw/mesh_svg.hpp>

TEST_CASE("a mesh is drawn to fill the page, with its walls, kinds, line and links") {
    auto mesh = ls::navmesh::from_outlines(
        {{.outline = {{0, 0}, {4, 0}, {4, 4}, {0, 4}}}, {.outline = {{6, 0}, {8, 0}, {8, 4}, {6, 4}}, .kind = 1}});
    REQUIRE(mesh.add_link({3, 1}, {7, 1}));
    const auto path = ls::find_path(mesh, {1, 1}, {7, 3});
    const std::string svg = ls::to_svg(mesh, {.path = &path, .title = "<jump>"});
    const auto has = [&](const char* part) { return svg.find(part) != std::string::npos; };
    CAPTURE(svg);
    CHECK(has("viewBox='0 -40 900 500'"));
    CHECK(has("&lt;jump&gt;"));
    CHECK((has("M10 10 450 10") || has("M450 10 10 10")));
    CHECK((has("hsl(42,") && has("hsl(137,")));
    CHECK(has("stroke-width='3' d='M120 120 340 120M780 120 780 340'"));
    CHECK(has("stroke-dasharray='2 7' d='M340 120 780 120'"));
    CHECK(has("cx='780' cy='340'"));
}

TEST_CASE("a mesh that could not be built is drawn as an empty page") {
    const std::string svg = ls::to_svg(ls::navmesh::from_outlines({{.outline = {{0, 0}, {1, 1}}}}));
    CHECK(svg.find("viewBox='0 0 900 900'") != std::string::npos);
    CHECK(svg.ends_with("</svg>\n"));
}
