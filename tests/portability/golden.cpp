// One hash over thousands of seeded maps, paths and flow fields, and one each over meshes, crowds, fleets, searches
// under edits, turns and loaded maps. Every compiler, flag and processor must give the same, so it uses no test
// framework. A change to any means that paths or positions have changed for lockstep games.
#include <lodestar/crowd.hpp>
#include <lodestar/engine/request_queue.hpp>
#include <lodestar/fleet.hpp>
#include <lodestar/generate/maps.hpp>
#include <lodestar/io/text_grid.hpp>
#include <lodestar/lodestar.hpp>
#include <lodestar/navmesh.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace ls = lodestar;

namespace {

constexpr std::uint64_t expected = 0x011a4b3a94f29b32;
constexpr std::uint64_t expected_of_crowds = 0x143e01fe205d1ecd;
constexpr std::uint64_t expected_of_fleets = 0x86336748484d86ba;
constexpr std::uint64_t expected_of_live_searches = 0xf785d383984cf49b;
constexpr std::uint64_t expected_of_loading = 0x6151b2e264c2cf41;
constexpr std::uint64_t expected_of_turns = 0x4c33f2bf8c727131;
constexpr std::uint64_t expected_of_meshes = 0xeb04912c792a4b4e;

class digest {
public:
    std::uint64_t value = 0;

    void add(std::int64_t a, std::int64_t b) { value = ls::detail::random_bits(value, a, b); }
    void add(ls::cell c) { add(c.x, c.y); }

    /// As the whole number of ticks that it was made from.
    void add_cost(double cost) { add(std::llround(cost * ls::ticks_per_step), 0); }

    void add(const ls::grid_path& path) {
        add(static_cast<int>(path.status()), static_cast<std::int64_t>(path.size()));
        if (!path.empty()) add_cost(path.cost());
        for (const ls::cell c : path.turns()) add(c);
    }

    /// In steps that are finer than any of these meshes' own.
    void add_lengths(double a, double b) { add(std::llround(a * 0x1p30), std::llround(b * 0x1p30)); }

    void add(const ls::mesh_path& path) {
        add(static_cast<int>(path.status()), static_cast<std::int64_t>(path.size()));
        for (std::size_t i = 0; i < path.size(); ++i) {
            add_lengths(path[i].x, path[i].y);
            add_lengths(path.height(i), path.cost());
        }
    }

    bool report(const char* name, std::uint64_t wanted) const {
        std::printf("%s %08lx%08lx\n", name, static_cast<unsigned long>(value >> 32),
                    static_cast<unsigned long>(value & 0xFFFFFFFF));
        return value == wanted;
    }

    int below(int limit) {
        return static_cast<int>(ls::detail::random_bits(7, ++draws_, 0) % static_cast<unsigned>(limit));
    }
    ls::cell any_cell() { return {below(64), below(48)}; }
    ls::cell open_cell(const ls::grid& map) { return *ls::nearest_open(map, any_cell(), 100); }
    ls::point any_point() { return {below(64 * 16) / 16.0, below(48 * 16) / 16.0}; }

private:
    std::int64_t draws_ = 0;
};

ls::grid make_map(std::uint64_t seed) {
    const ls::moves rules = seed % 5 == 1    ? ls::moves::four
                            : seed % 7 == 2  ? ls::moves::cut_corners
                            : seed % 11 == 3 ? ls::moves::king
                                             : ls::moves::eight;
    if (seed % 4 == 0) return ls::random_map(64, 48, {.seed = seed, .density = 0.2, .moves = rules});
    if (seed % 4 == 1) return ls::perlin_map(64, 48, {.seed = seed, .moves = rules});
    if (seed % 4 == 2) return ls::worley_map(64, 48, {.seed = seed, .threshold = 0.2, .moves = rules});
    return ls::maze_map(64, 48, {.seed = seed, .corridor = 3, .moves = rules});
}

void add_queries(digest& sum, ls::grid& map) {
    ls::pathfinder finder{map};
    ls::astar search{map, ls::octile{}};
    ls::flow_field field{map, sum.open_cell(map)};
    for (int query = 0; query < 30; ++query) {
        const ls::cell from = sum.open_cell(map);
        const ls::cell to = sum.open_cell(map);
        sum.add(finder.find(from, to));
        sum.add(search.find(from, to));
        sum.add(finder.find(from, to, {.unit_size = 2, .snap_within = 3, .closest = true}));
        const ls::cell edited = sum.any_cell();
        map.set_blocked(edited, map.is_open(edited));
        field.update();
    }
    for (ls::node_id index = 0; index < map.node_count(); ++index) {
        const ls::cell at = map.node_at(index);
        sum.add(map.is_open(at) ? field.next(at).value_or(ls::cell{-1, -1}) : ls::cell{-2, -2});
        sum.add_cost(field.distance(at).value_or(0));
    }
}

void add_indexed_queries(digest& sum, ls::grid& map) {
    ls::map_index index{map};
    ls::pathfinder finder{index};
    for (int query = 0; query < 20; ++query) {
        const ls::cell from = *ls::nearest_open(map, {0, sum.below(48)}, 100);
        const ls::cell to = *ls::nearest_open(map, {63, sum.below(48)}, 100);
        sum.add(finder.find(from, to));
        sum.add(finder.find(from, to, {.shortest = false}));
        const ls::cell edited = sum.any_cell();
        map.set_blocked(edited, map.is_open(edited));
        index.update();
    }
}

/// Uneven ground with gaps, in squares of 8.
ls::navmesh make_hills(digest& sum) {
    std::vector<ls::mesh_point> vertices;
    std::vector<int> corners;
    for (int i = 0; i < 9 * 7; ++i) {
        vertices.emplace_back(i % 9 * 8, i / 9 * 8, sum.below(40) / 8.0);
        if (i % 9 < 8 && i / 9 < 6 && sum.below(6) > 0)
            corners.insert(corners.end(), {i, i + 1, i + 10, i, i + 10, i + 9});
    }
    return ls::navmesh::from_triangles(vertices, corners, {.ground = ls::plane::xy});
}

void add_mesh_queries(digest& sum, ls::navmesh mesh) {
    ls::pathfinder finder{mesh};
    for (int query = 0; query < 20; ++query) {
        const ls::point low = sum.any_point();
        const ls::point high = low + sum.any_point() * 0.125;
        const auto obstacle = mesh.add_obstacle({low, {high.x + 1, low.y + 1}, {low.x - 1, high.y + 2}});
        const ls::point from = sum.any_point();
        const ls::point to = sum.any_point();
        sum.add(finder.find(from, to, {.snap_within = 4, .closest = true}));
        sum.add(finder.find(from, to, {.radius = (1 + sum.below(12)) / 16.0, .snap_within = 4}));
        sum.add(finder.find(from, to, {.snap_within = 4, .shortest = false}));
        if (query % 2 == 0) sum.add(static_cast<int>(mesh.remove_obstacle(obstacle).code()), 0);
    }
}

/// Agents of many sizes walk alone and in groups, while `edit` puts walls in their way.
template <class Map, class Edit>
void add_crowd(digest& sum, const Map& map, Edit edit) {
    ls::crowd crowd{map, {.work_per_step = 2000}};
    std::vector<ls::agent_handle> agents(60);
    for (ls::agent_handle& agent : agents) {
        agent = crowd.add({.position = sum.any_point(),
                           .radius = (3 + sum.below(8)) / 16.0,
                           .speed = 2.0 + sum.below(4),
                           .priority = sum.below(3),
                           .holds_ground = sum.below(10) == 0});
        crowd.send(agent, sum.any_point());
    }
    for (int step = 0; step < 200; ++step) {
        if (step % 100 == 20)
            crowd.send(std::vector(agents.begin(), agents.begin() + 25), sum.any_point(), {.keep_shape = step > 100});
        if (step % 10 == 0) edit();
        crowd.step(step % 7 == 0 ? 0.125 : 0.05);
        for (const ls::agent_handle agent : agents) {
            sum.add_lengths(crowd.position(agent).x, crowd.position(agent).y);
            sum.add_lengths(crowd.height(agent), static_cast<int>(crowd.state(agent)));
        }
    }
}

void add_crowds(digest& sum, std::uint64_t seed) {
    ls::grid map = make_map(seed);
    for (int priced = 0; seed == 1 && priced < 40; ++priced) map.set_cost(sum.any_cell(), 2.5);
    add_crowd(sum, map, [&] { map.set_blocked(sum.any_cell()); });
    ls::navmesh mesh = seed < 2 ? ls::navmesh::from_grid(map) : make_hills(sum);
    add_crowd(sum, mesh, [&] {
        const ls::point at = sum.any_point();
        mesh.add_obstacle({at, {at.x + 2, at.y + 0.5}, {at.x - 0.5, at.y + 2}});
    });
}

/// Takes a plan's units on to new goals in a running fleet, and routes one more round the plan.
void add_fleets(digest& sum, std::uint64_t seed) {
    ls::grid map = make_map(seed);
    ls::fleet units{map};
    std::vector<ls::unit_handle> handles;
    std::vector<ls::cell> starts;
    const ls::cell middle = ls::nearest_open(map, {map.width() / 2, map.height() / 2}, 20).value_or(ls::cell{});
    while (starts.size() < 60) {
        const ls::cell at = sum.any_cell();
        if (!ls::find_path(map, middle, at) || units.unit_at(at)) continue;
        handles.push_back(units.add(at));
        starts.push_back(at);
    }
    const std::vector<ls::cell> goals(starts.rbegin(), starts.rend());
    const auto plan = ls::plan_fleet(map, starts, goals, {.improvement_work = 100'000, .seed = seed});
    ls::timetable times{map};
    for (std::size_t unit = 1; unit < plan.size(); ++unit) {
        for (const ls::cell at : plan.route(unit)) sum.add(at);
        times.add(plan.route(unit));
    }
    for (const ls::cell at : times.find(starts[0], goals[0])) sum.add(at);
    for (int tick = 0; tick < 200; ++tick) {
        const ls::unit_handle chosen = handles[static_cast<std::size_t>(tick) % handles.size()];
        units.hold(chosen, tick % 7 == 0);
        units.send(chosen, sum.any_cell());
        if (tick % 5 == 0) map.set_blocked(sum.any_cell());
        units.step();
        for (const ls::unit_handle unit : handles) sum.add(units.position(unit));
    }
}

/// The frame in which each result comes counts too, since a lockstep game acts on it then.
template <class Map, class Edit>
void add_requests(digest& sum, const Map& map, const ls::grid& cells, Edit edit) {
    ls::request_queue queue{map, 3};
    std::vector<ls::request_handle> waiting;
    ls::path_for<Map> path;
    for (int frame = 0; frame < 120; ++frame) {
        if (frame % 3 == 0) {
            const ls::cell from = sum.open_cell(cells);
            const ls::cell to = sum.open_cell(cells);
            waiting.push_back(queue.ask({from.x, from.y}, {to.x, to.y}, {.closest = frame % 2 == 0}, sum.below(3)));
        }
        edit(sum.any_cell());
        queue.update(150);
        std::erase_if(waiting, [&](ls::request_handle each) {
            if (queue.take(each, path) == ls::status::in_progress) return false;
            return sum.add(frame, 0), sum.add(path), true;
        });
    }
}

void add_live_searches(digest& sum, std::uint64_t seed) {
    ls::grid map = make_map(seed);
    add_requests(sum, map, map, [&](ls::cell at) { map.set_blocked(at, map.is_open(at)); });
    ls::navmesh mesh = ls::navmesh::from_grid(map);
    add_requests(sum, mesh, map, [&](ls::cell at) {
        if (at.x % 4 == 0) mesh.add_obstacle({{at.x, at.y}, {at.x + 2, at.y + 1}, {at.x - 1, at.y + 2}});
    });
}

void add_turns(digest& sum, std::uint64_t seed) {
    const ls::grid map = make_map(seed);
    ls::pathfinder finder{map};
    for (int query = 0; query < 8; ++query) {
        const ls::cell from = sum.open_cell(map);
        const ls::cell to = sum.open_cell(map);
        sum.add(finder.find(from, to, {.ties = ls::ties::straightest}));
        sum.add(finder.find(from, to, {.ties = ls::ties::fewest_turns}));
        sum.add(finder.find(from, to, {.turn_cost = 0.3, .turn_cost_per_degree = query / 100.0}));
    }
}

/// Reads costs with decimals from text, and takes the map on through a saved mesh to a baked one.
void add_loading(digest& sum, std::uint64_t seed) {
    const ls::grid walls = make_map(seed);
    std::string text;
    for (int i = 0; i < 64 * 48; ++i) {
        const bool is_priced = seed % 2 == 0 && sum.below(100) == 0;
        text += !walls.is_open({i % 64, i / 64}) ? "0" : is_priced ? "1." + std::to_string(sum.below(1000)) : "1";
        text += i % 64 == 63 ? '\n' : ',';
    }
    const ls::grid map = *ls::io::parse_text_grid(text, {.numbers = ls::io::grid_numbers::costs});
    const auto bytes = ls::navmesh::from_grid(map).save();
    for (const std::byte byte : bytes) sum.add(static_cast<int>(byte), 0);
    const auto baked = ls::baked<ls::navmesh>::load(ls::bake(ls::navmesh::load(bytes)).save());
    for (int query = 0; query < 10; ++query) {
        const ls::cell from = sum.open_cell(map);
        const ls::cell to = sum.open_cell(map);
        sum.add(ls::find_path(map, from, to));
        sum.add(ls::find_path(baked, {from.x, from.y}, {to.x, to.y}));
    }
}

bool agrees(const char* name, void (*add)(digest&, std::uint64_t), std::uint64_t seeds, std::uint64_t wanted) {
    digest sum;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) add(sum, seed);
    return sum.report(name, wanted);
}

}  // namespace

int main() {
    digest sum;
    for (std::uint64_t seed = 0; seed < 48; ++seed) {
        ls::grid map = make_map(seed);
        for (int dear = 0; seed % 3 == 0 && dear < (seed % 2 == 0 ? 1500 : 10); ++dear) {
            const ls::cell at = sum.any_cell();
            map.set_cost(at, (1 + sum.below(90)) / 10.0);
        }
        add_queries(sum, map);
        if (seed >= 8) continue;
        add_indexed_queries(sum, map);
        for (const std::byte byte : ls::bake(map).save()) sum.add(static_cast<int>(byte), 0);
    }
    digest meshes;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        ls::grid map = make_map(seed);
        const int priced_cells = seed == 0 ? 1000 : seed % 3 == 0 ? 40 : 0;
        for (int i = 0; i < priced_cells; ++i) map.set_cost(meshes.any_cell(), 2.5);
        add_mesh_queries(meshes, seed < 6 ? ls::navmesh::from_grid(map) : make_hills(meshes));
    }
    bool all_agree = sum.report("golden hash", expected);
    all_agree &= meshes.report("mesh hash", expected_of_meshes);
    all_agree &= agrees("crowd hash", add_crowds, 3, expected_of_crowds);
    all_agree &= agrees("live hash", add_live_searches, 4, expected_of_live_searches);
    all_agree &= agrees("turn hash", add_turns, 8, expected_of_turns);
    all_agree &= agrees("loading hash", add_loading, 4, expected_of_loading);
    all_agree &= agrees("fleet hash", add_fleets, 4, expected_of_fleets);
    return all_agree ? 0 : 1;
}
