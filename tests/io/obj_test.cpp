#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/obj.hpp>

#include <algorithm>
#include <cmath>

namespace {

const std::string obj_corners = "v 0 0 0\nv 0 0 4\nv 4 0 0\n";

/// The area of a model's triangles seen from above; those that face down count for nothing.
double obj_area(const ls::io::obj_model& model) {
    double area = 0;
    for (std::size_t i = 0; i < model.corners.size(); i += 3) {
        const auto at = [&](std::size_t k) { return model.vertices[static_cast<std::size_t>(model.corners[i + k])]; };
        area +=
            std::max(0.0, (at(1).z - at(0).z) * (at(2).x - at(0).x) - (at(1).x - at(0).x) * (at(2).z - at(0).z)) / 2;
    }
    return area;
}

}  // namespace

TEST_CASE("an OBJ file gives the triangles of all its objects") {
    const auto model = ls::io::read_obj(test::fixture("levels/bridge.obj"));
    REQUIRE(model);
    CHECK(model->vertices.size() == 14);
    CHECK(model->vertices[6] == ls::mesh_point{10, 3, 9});
    CHECK(model->corners.size() == 8 * 3);
    CHECK(obj_area(*model) == 20 * 12 + 16 * 3);
}

TEST_CASE("an OBJ triangle reads the same however it is written") {
    const std::string text =
        GENERATE(obj_corners + "f 1 2 3", obj_corners + "f -3 -2 -1\n",
                 obj_corners + "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1\n", "f 1 2 3\n" + obj_corners,
                 obj_corners + "f 1 2 \\\n  3 # the floor\n", obj_corners + "l 1 2\np 1\ns off\nf 1 2 3",
                 "mtllib absent.mtl\nusemtl stone\ng\no C:\\models\\\n" + obj_corners + "f 1 2 3",
                 std::string{"\xEF\xBB\xBFv 0 0 0\r\n\r\n\tv\t0 0 +4.0 1\r\nv 4e0 0 0 0.5 0.5 0.5\rf 1 2 3\r\n"});
    CAPTURE(text);
    const auto model = ls::io::parse_obj(text);
    REQUIRE(model);
    CHECK(model->vertices == std::vector<ls::mesh_point>{{0, 0, 0}, {0, 0, 4}, {4, 0, 0}});
    CHECK(model->corners == std::vector{0, 1, 2});
}

TEST_CASE("an OBJ keeps the precision of a level that is far from the origin") {
    CHECK(ls::io::parse_obj("v 5400000.125 0 0\n" + obj_corners + "f 1 2 3")->vertices[0].x == 5400000.125);
}

TEST_CASE("a concave OBJ face is split without covering its notch") {
    const auto area_from_any_corner = [](const std::string& vertices, double area) {
        const auto count = std::ranges::count(vertices, 'v');
        for (int first = 0; first < count; ++first) {
            std::string text = vertices + "f";
            for (int i = 0; i < count; ++i) text += " " + std::to_string((first + i) % count + 1);
            CHECK(obj_area(*ls::io::parse_obj(text)) == area);
        }
    };
    area_from_any_corner("v 0 0 0\nv 1 0 10\nv 2 0 0\nv 1 0 2\n", 8);
    area_from_any_corner("v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\nv 2 0 0\n", 7);
}

TEST_CASE("a bad OBJ is refused with its line and cause") {
    const auto refusal = [](const std::string& text) { return ls::io::parse_obj(text, "a.obj").error().message(); };
    CHECK(refusal("\nv 1,5 0 0") == "a.obj:2: a coordinate must be a finite number, not '1,5'");
    CHECK(refusal("v 0 nan 0") == "a.obj:1: a coordinate must be a finite number, not 'nan'");
    CHECK(refusal("v 0 0") == "a.obj:1: a vertex needs three coordinates");
    CHECK(refusal("v") == "a.obj:1: a vertex needs three coordinates");
    CHECK(refusal(obj_corners + "f 1 2") == "a.obj:4: a face needs at least three vertices");
    CHECK(refusal(obj_corners + "f 1 2 3\nf 1 2 4\n\n") == "a.obj:5: a face names vertex 4, but the file has 3");
    CHECK(refusal(obj_corners + "f 1 2 -4") == "a.obj:4: a face names vertex -4, but only 3 come before it");
    for (const std::string index : {"0", "x", "2.5", "4294967298"})
        CHECK(refusal(obj_corners + "f 1 3 " + index).ends_with("by whole numbers from 1, not '" + index + "'"));
    CHECK(refusal(obj_corners).starts_with("a.obj: it has no faces"));
    CHECK(refusal(std::string{"\xFF\xFEv\0 \0", 6}) == "a.obj: the file is UTF-16; save it as UTF-8");
    CHECK(ls::io::read_obj("absent.obj").error().message().starts_with("absent.obj: cannot read it"));
}
