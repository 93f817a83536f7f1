// Every kind of map that owns memory, and a way to tell whether two are the same and whether one is sound.
#pragma once

#include "grid_layout.hpp"
#include "twins.hpp"

#include <vector>

namespace stress {

template <class Map>
const auto& graph_of(const Map& map) {
    if constexpr (requires { map.save(); }) {
        return map.map();
    } else {
        return map;
    }
}

/// The edges that a map reports.
template <class Map>
test::network edges_of(const Map& map) {
    const auto& world = graph_of(map);
    using world_type = std::remove_cvref_t<decltype(world)>;
    test::network arcs(static_cast<std::size_t>(world.node_count()));
    for (ls::node_id from = 0; from < arcs.size(); ++from) {
        if (ls::detail::end_error(world, ls::detail::node_at(world, from))) continue;
        world.neighbors(ls::detail::node_at(world, from), [&](const auto& to, auto cost) {
            arcs[from].push_back({static_cast<int>(ls::detail::index_of(world, to)),
                                  static_cast<double>(ls::detail::to_length<world_type>(cost))});
        });
    }
    return arcs;
}

/// Equal for maps with the same edges and kinds, and baked to the same bytes.
template <class Map>
std::vector<double> contents(const Map& map) {
    std::vector<double> all;
    ls::node_id from = 0;
    for (const auto& arcs : edges_of(map)) {
        all.push_back(-1);
        for (const test::arc out : arcs) all.insert(all.end(), {static_cast<double>(out.to), out.cost});
        if constexpr (ls::tile_graph<Map> && requires { map.node_at(from); })
            all.push_back(map.kind(map.node_at(from++)).value());
    }
    if constexpr (requires { map.save(); }) {
        for (const std::byte each : map.save()) all.push_back(static_cast<int>(each));
    }
    return all;
}

/// Requires that searches agree with the edges that the map reports, which shows that its other tables do too.
template <class Map>
void require_sound(const Map& map) {
    const auto& world = graph_of(map);
    const test::network arcs = edges_of(map);
    const int count = static_cast<int>(arcs.size());
    const auto node = [&](int i) { return ls::detail::node_at(world, static_cast<ls::node_id>(i)); };
    const auto index = [&](const auto& each) { return static_cast<int>(ls::detail::index_of(world, each)); };
    ls::pathfinder finder{map};
    if (count == 0) REQUIRE(finder.find({}, {}).error());
    for (int from = 0; from < count; from += 1 + count / 3) {
        if (ls::detail::end_error(world, node(from))) continue;
        const std::vector<double> best = test::distances(arcs, {from});
        for (int to = count - 1; to >= 0; to -= 1 + count / 8) {
            test::require_shortest(finder.find(node(from), node(to)), arcs, index, from, to, at(best, to));
        }
    }
}

inline layout small_layout(dice& roll) {
    const terrain style = random_terrain(roll);
    return random_layout(roll, {4 + roll.below(12), 4 + roll.below(12)}, style);
}

inline ls::linked<ls::grid> random_links(const ls::grid& base, dice& roll) {
    ls::linked map{base};
    const auto any = [&] { return ls::cell{roll.below(base.width()), roll.below(base.height())}; };
    for (int left = roll.below(24); left > 0; --left) {
        const ls::cell a = any();
        const ls::cell b = any();
        roll.percent(70) ? map.add_link(a, b, roll.below(4)) : map.set_thin_wall(a, a + ls::cell{1, 0});
    }
    return map;
}

/// Calls `run(make)` for each kind of map, where `make(roll)` gives one.
template <class Run>
void each_map(Run run) {
    const auto one = [&](const char* name, auto make) {
        INFO(name);
        run(make);
    };
    const auto grid = [](dice& roll) {
        const layout plan = small_layout(roll);
        return plan.build(roll.percent(50));
    };
    const auto graph = [](dice& roll) { return adjacency_twin(roll).map; };
    one("grid", grid);
    one("hexes", [](dice& roll) { return *hex_twin(roll).store; });
    one("voxels", [](dice& roll) { return *voxel_twin(roll).store; });
    one("adjacency graph", graph);
    one("baked grid", [&](dice& roll) {
        const double effort = roll.below(2);
        return ls::bake(grid(roll), {.effort = effort});
    });
    one("baked graph", [&](dice& roll) { return ls::bake(graph(roll)); });
    const ls::grid base{14, 12};
    const ls::linked first_watcher{base};  // the map keeps one block from now on, which is no leak
    one("linked grid", [&](dice& roll) { return random_links(base, roll); });
}

}  // namespace stress
