// The library as an engine uses it: no exceptions or RTTI, hostile macros, its own allocator and assert, and a small
// stack. It runs a little of every feature.
#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

#include <cstdio>
#include <cstdlib>
#include <new>

namespace {
std::size_t from_engine = 0;
std::size_t from_heap = 0;
int asserts = 0;
}  // namespace

template <class T>
struct engine_allocator {
    using value_type = T;

    engine_allocator() = default;
    template <class Other>
    engine_allocator(const engine_allocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return ++from_engine, static_cast<T*>(std::malloc(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t /*count*/) { std::free(memory); }
    friend bool operator==(engine_allocator, engine_allocator) { return true; }
};

void* operator new(std::size_t bytes) { return ++from_heap, std::malloc(bytes); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

// An engine includes the standard headers before it defines these, or they would break too.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#undef min
#undef max
#undef near
#undef far
#undef small
#define min(a, b) macro_was_expanded
#define max(a, b) macro_was_expanded
#define near macro was expanded
#define far macro was expanded
#define small macro was expanded
#define check macro was expanded
#define verify macro was expanded
#define ensure macro was expanded
#define likely macro was expanded
#define emit macro was expanded
#define slots macro was expanded

#define LODESTAR_ALLOCATOR engine_allocator
#define LODESTAR_ASSERT(condition) (++asserts, (condition) ? void() : std::abort())
#include <lodestar/crowd.hpp>
#include <lodestar/draw/mesh_svg.hpp>
#include <lodestar/draw/svg.hpp>
#include <lodestar/engine/batch.hpp>
#include <lodestar/fleet.hpp>
#include <lodestar/generate/maps.hpp>
#include <lodestar/lodestar.hpp>
#include <lodestar/navmesh.hpp>
#include <lodestar/vehicle.hpp>

namespace ls = lodestar;

namespace {

bool on_a_grid() {
    ls::grid map = ls::maze_map(299, 299, {.corridor = 2});
    const ls::cell goal{297, 297};
    const auto path = ls::find_path(map, {0, 0}, goal);
    ls::pathfinder finder{map};
    bool right = path.size() > 1000 && path.back() == goal && finder.find({0, 0}, goal, {.unit_size = 2});
    right = right && ls::follower{ls::curve(map, ls::smooth(map, path, {.radius = 0.7}))}.length() > 500;
    map.set_cost({0, 1}, 2);
    const ls::flow_field field{map, goal};
    return right && field.distance({0, 0}) && ls::regions{map}.connected({0, 0}, goal);
}

bool when_baked() {
    const auto baked = ls::baked<>::load(ls::bake(ls::maze_map(299, 299)).save());
    return ls::find_path(baked, {0, 0}, {298, 298}).size() > 1000;
}

bool on_other_worlds() {
    const ls::hex_grid hexes{9, 9};
    ls::linked world{hexes};
    world.add_link({0, 0}, {4, 8}, 1);
    const auto plane = ls::endless_grid([](ls::cell c) { return c.x != 3 || c.y > 9; });
    return ls::find_path(world, {0, 0}, {4, 8}).cost() == 1 && ls::find_path(plane, {0, 0}, {9, 0});
}

bool on_a_mesh() {
    ls::navmesh mesh = ls::navmesh::from_grid(ls::maze_map(59, 59, {.corridor = 2}));
    const ls::point goal{57, 57};
    const auto crate = mesh.add_obstacle(std::array{ls::point{0.8, 0.8}, ls::point{1.4, 0.8}, ls::point{1, 1.4}});
    const bool right = crate && ls::find_path(mesh, {0, 0}, goal, {.radius = 0.2}).cost() > 80;
    const auto baked = ls::baked<ls::navmesh>::load(ls::bake(mesh).save());
    return right && ls::find_path(baked, {0, 0}, goal).cost() > 80;
}

bool in_a_crowd() {
    const ls::navmesh mesh = ls::navmesh::from_grid(ls::grid{16, 8});
    ls::crowd crowd{mesh};
    const auto eastward = crowd.add({.position = {1, 4}, .radius = 0.4, .speed = 3});
    const auto westward = crowd.add({.position = {14, 4}, .radius = 0.4, .speed = 3});
    crowd.send(eastward, ls::point{14, 4});
    crowd.send(westward, ls::point{1, 4});
    for (int step = 0; step < 300; ++step) crowd.step(0.05);
    return crowd.state(eastward) == ls::agent_state::arrived && crowd.state(westward) == ls::agent_state::arrived;
}

bool with_a_vehicle() {
    ls::grid map{40, 20};
    map.set_blocked({20, 9});
    const ls::vehicle_options van{.turning_radius = 4, .length = 6, .width = 3, .reverses = true};
    return ls::find_vehicle_path(map, {{6, 9}, {1, 0}}, {{33, 9}, {1, 0}}, van).cost() < 30;
}

bool in_a_fleet() {
    const ls::grid map = ls::grid::from_ascii({".....", "##.##"}, ls::moves::four);
    const auto plan = ls::plan_fleet(map, {{0, 0}, {4, 0}}, {{4, 0}, {0, 0}}, {.improvement_work = 1000});
    ls::timetable times{map};
    times.add(plan.route(0));
    ls::fleet units{map};
    const ls::unit_handle unit = units.add({0, 0});
    units.send(unit, {1, 0});
    units.step();
    return plan && times.find({4, 0}, {0, 0}) && units.state(unit) == ls::unit_state::arrived;
}

void* play(void* passed) {
    // Through pointers, so that their frames are not merged into one.
    static bool (*volatile const parts[])() = {on_a_grid,  when_baked,     on_other_worlds, on_a_mesh,
                                               in_a_crowd, with_a_vehicle, in_a_fleet};
    const std::size_t before = from_heap;
    bool right = true;
    for (const auto& part : parts) right = right && part();
    std::printf("right %d, engine allocations %zu, others %zu, asserts %d\n", right, from_engine, from_heap - before,
                asserts);
    *static_cast<bool*>(passed) = right && from_engine > 0 && from_heap == before && asserts > 0;
    return nullptr;
}

}  // namespace

int main() {
    bool passed = false;
#ifdef _WIN32
    play(&passed);
#else
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    // Some systems allow nothing this small.
    if (pthread_attr_setstacksize(&small_stack, std::size_t{64} * 1024) != 0) std::puts("on the default stack");
    pthread_t thread;
    if (pthread_create(&thread, &small_stack, play, &passed) != 0) return 1;
    pthread_join(thread, nullptr);
#endif
    return passed ? 0 : 1;
}
