#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/grid/square/occupancy_view.hpp>
#include <lodestar/io/ros_map.hpp>

#include <zlib.h>

#include <algorithm>
#include <sstream>
#include <string>

TEST_CASE("published ROS maps match their table, cell for cell") {
    const auto table = test::find_data("ros/expected.tsv");
    if (!table) return;
    std::istringstream rows{*ls::io::read_file(*table)};
    std::string line;
    std::getline(rows, line);
    int maps = 0;
    for (; std::getline(rows, line); ++maps) {
        std::istringstream fields{line};
        const auto next_number = [&] {
            double value = 0;
            REQUIRE(fields >> value);
            return value;
        };
        std::string file;
        std::getline(fields, file, '\t');
        const auto map = ls::io::read_ros_map(table->parent_path() / file);
        CAPTURE(file, map.error().message());
        REQUIRE(map);

        CHECK(map->info.width == next_number());
        CHECK(map->info.height == next_number());
        CHECK(map->info.resolution == next_number());
        CHECK(map->info.origin.position.x == next_number());
        CHECK(map->info.origin.position.y == next_number());
        CHECK(ls::occupancy_view{*map}.space().yaw == Approx(next_number()));

        const auto& cells = map->data;
        const auto count_between = [&](int low, int high) {
            return static_cast<double>(
                std::count_if(cells.begin(), cells.end(), [=](int value) { return value >= low && value <= high; }));
        };
        CHECK(count_between(0, 0) == next_number());
        CHECK(count_between(100, 100) == next_number());
        CHECK(count_between(-1, -1) == next_number());
        CHECK(count_between(1, 99) == next_number());

        uLong checksum = 0;
        fields >> std::hex >> checksum;
        CHECK(crc32(0, reinterpret_cast<const Bytef*>(cells.data()), static_cast<uInt>(cells.size())) == checksum);
    }
    CHECK(maps >= 17);
}
