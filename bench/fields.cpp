// What a large unit, links and slices add to the cost of flow fields and regions.
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/generate/maps.hpp>

#include <random>
#include <sstream>

namespace bench {
namespace {

/// A row's name is a kind of map, its side, and for some tables a unit's size.
struct field_scene {
    explicit field_scene(const std::string& row) {
        std::string kind;
        int side = 0;
        std::istringstream{row} >> kind >> side >> unit_size;
        map = kind == "open" ? ls::grid{side, side} : ls::perlin_map(side, side);
        if (kind == "terrain") map = with_terrain(map);
        const ls::clearance_map room{map, unit_size};
        goal = ls::far_apart(room.map()).first;
    }

    ls::grid map;
    ls::cell goal;
    int unit_size = 1;
};

template <class World>
std::vector<double> sized_field_ratios_on(const World& map, ls::node_t<World> goal, int unit_size) {
    const auto times = [&](int size) {
        const auto build = [&] { return ls::flow_field{map, goal, {.unit_size = size}}; };
        auto field = build();
        require(field.status() == ls::status::found, "the field is empty");
        return std::pair{time_best(build), time_best([&] { field.set_goals(goal); })};
    };
    const auto plain = times(1);
    const auto sized = times(unit_size);
    return {plain.first / 1e3, sized.first / plain.first, sized.second / plain.second};
}

std::vector<double> sized_field_ratios(const std::string& row) {
    if (row == "hexes 512 2") return sized_field_ratios_on(ls::hex_grid{512, 512}, {100, 100}, 2);
    if (row == "voxels 64 2") return sized_field_ratios_on(ls::voxel_grid{64, 64, 64}, {9, 9, 9}, 2);
    if (row == "view 512 3") {
        const auto map = ls::grid{512, 512};
        return sized_field_ratios_on(ls::view(512, 512, [&](ls::cell at) { return map.is_open(at); }), {9, 9}, 3);
    }
    if (row == "linked 512 2") {
        const ls::grid map{512, 512};
        ls::linked links{map};
        links.add_two_way_link({20, 20}, {400, 400}, 1);
        return sized_field_ratios_on(links, {9, 9}, 2);
    }
    const field_scene on{row};
    return sized_field_ratios_on(on.map, on.goal, on.unit_size);
}

std::vector<double> linked_region_ratios(const std::string& row) {
    const int side = 256;
    const ls::grid plan = ls::perlin_map(side, side);
    ls::voxel_grid floors{side, side, 8, {.vertical = false}};
    for (ls::node_id i = 0; i < floors.node_count(); ++i) {
        const ls::voxel at = floors.node_at(i);
        floors.set_blocked(at, !plan.is_open({at.x, at.y}));
    }
    std::mt19937 random{1};
    const auto below = [&](int bound) { return static_cast<int>(random() % static_cast<unsigned>(bound)); };
    ls::linked building{floors};
    for (int i = 0; i < 280; ++i) {
        const ls::voxel foot{below(side), below(side), i % 7};
        const ls::voxel head = foot + ls::voxel{0, 0, 1};
        row == "stairs" ? building.add_two_way_link(foot, head, 2) : building.add_link(head, foot, 2);
    }
    ls::regions apart{floors};
    ls::regions joined{building};
    double plain = 0;
    double linked = 0;
    constexpr int edits = 4000;
    for (int i = 0; i < edits; ++i) {
        const ls::voxel at{below(side), below(side), below(8)};
        floors.set_blocked(at, floors.is_open(at));
        const auto time_plain = [&] { plain += time_once([&] { apart.update(); }); };
        if (i % 2 == 0) time_plain();
        linked += time_once([&] { joined.update(); });
        if (i % 2 != 0) time_plain();
    }
    return {plain / edits, linked / plain};
}

/// The microseconds of all the calls, and of the longest.
template <class Start, class Sliced>
std::pair<double, double> time_slices(Sliced& sliced, Start start) {
    double sum = time_once(start);
    double longest = sum;
    for (ls::status outcome = ls::status::in_progress; outcome == ls::status::in_progress;) {
        const double took = time_once([&] { outcome = sliced.advance(2000); });
        sum += took;
        longest = std::max(longest, took);
    }
    return {sum, longest};
}

std::vector<double> field_slice_times(const std::string& row) {
    const field_scene on{row};
    const ls::grid_options unit{.unit_size = on.unit_size};
    const double whole = time_once([&] { return ls::flow_field{on.map, on.goal, unit}; });
    ls::flow_field<ls::grid> field;
    ls::flow_field<ls::grid> away;
    ls::regions<ls::grid> parts;
    const auto sliced = time_slices(field, [&] { field.start(on.map, on.goal, unit); });
    return {sliced.first / whole, sliced.second / 1e3,
            time_slices(away, [&] { away.start(on.map, ls::away_from(field), unit); }).second / 1e3,
            time_slices(parts, [&] { parts.start(on.map); }).second / 1e3};
}

const bool fields_added =
    add({"sized-fields",
         "time for a large unit's flow field over that for a small one's",
         {{"small ms", summary::none}, {"new field", summary::largest, "3"}, {"new goals", summary::largest, "3"}},
         rows({"open 1024 2", "perlin 1024 2", "perlin 1024 3", "open 1024 8", "terrain 1024 2", "terrain 1024 3",
               "hexes 512 2", "voxels 64 2", "view 512 3", "linked 512 2"}),
         sized_field_ratios}) &&
    add({"linked-regions",
         "time to update regions after an edit on eight linked floors, over that with no links",
         {{"no links us", summary::none}, {"linked", summary::largest, "3"}},
         rows({"stairs", "drops"}),
         linked_region_ratios}) &&
    add({"field-slices",
         "building in slices of 2,000 units: the time over that of one call, and the longest slice in ms",
         {{"over one call", summary::largest},
          {"field", summary::largest},
          {"fleeing", summary::largest},
          {"regions", summary::largest}},
         rows({"perlin 4096 1", "terrain 4096 3"}),
         field_slice_times});

}  // namespace
}  // namespace bench
