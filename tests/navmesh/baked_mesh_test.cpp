// Saving and baking navigation meshes.
#include "support/mesh_suite.hpp"

#include <lodestar/engine/batch.hpp>
#include <lodestar/engine/request_queue.hpp>

#include <fstream>
#include <iterator>

namespace {

using namespace test;
using baked_mesh = ls::baked<ls::navmesh>;

const int baked_mesh_seeds = sanitized ? 12 : 100;

bool was_looked_up(const ls::pathfinder<baked_mesh>& finder) {
    return finder.stats().work == 1 && finder.stats().queued == 0;
}

/// The survey is overruled, so that the index answers every query that it can.
baked_mesh bake_for_all_distances(const ls::navmesh& mesh) {
    baked_mesh baked = ls::bake(mesh);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the object itself is not const
    const_cast<ls::detail::exact::mesh_index&>(ls::detail::baked_access::index(baked)).search_within = 0;
    return baked_mesh::load(baked.save());
}

void require_same_answer(const ls::mesh_path& path, const ls::mesh_path& wanted) {
    INFO(text_of(ring_of(path)) << " for " << text_of(ring_of(wanted)));
    REQUIRE(status_of(path) == status_of(wanted));
    if (path) REQUIRE(path.cost() == Approx(wanted.cost()).epsilon(0).margin(cost_slack));
}

/// A yard with a ramp up to a bridge over it. Its first obstacle and its first link have been removed.
struct bridged_yard {
    ls::navmesh mesh = ls::navmesh::from_polygons(
        std::vector<ls::mesh_point>{{0, 0, 0},
                                    {8, 0, 0},
                                    {8, 8, 0},
                                    {0, 8, 0},
                                    {12, 0, 0},
                                    {12, 2, 0},
                                    {8, 2, 0},
                                    {12, 6, 3},
                                    {8, 6, 3},
                                    {12, 8, 3},
                                    {8, 8, 3},
                                    {0, 8, 3},
                                    {0, 6, 3}},
        {{0, 1, 2, 3}, {1, 4, 5, 6}, {6, 5, 7, 8}, {8, 7, 9, 10}, {12, 8, 10, 11}}, {.ground = ls::plane::xy});
    ls::obstacle_handle gone = mesh.add_obstacle({{1, 1}, {2, 1}, {2, 2}});
    ls::obstacle_handle crate = mesh.add_obstacle({{3, 1}, {5, 1}, {5, 7}, {3, 7}}, -1, 1);
    ls::link_handle ladder = mesh.add_link({1, 5, 0}, {1, 7, 3});
    ls::link_handle drop = mesh.add_link({2, 7, 3}, {2, 4, 0}, {.cost = 1, .both_ways = false});

    bridged_yard() {
        mesh.remove_obstacle(gone);
        mesh.remove_link(ladder);
    }
};

ls::navmesh pillared_hall(int side) {
    ls::grid map{side, side};
    dice roll{side};
    for (int i = 0; i < side * side / 8; ++i) map.set_blocked({1 + roll.below(side - 2), 1 + roll.below(side - 2)});
    return ls::navmesh::from_grid(map);
}

template <class Bytes>
void reseal_mesh(Bytes& bytes) {
    const std::uint64_t size = bytes.size();
    ls::detail::copy_little_endian<std::uint64_t>(&bytes[16], &size, 1);
    const std::uint64_t sum = ls::detail::checksum(bytes.data(), bytes.size() - 8);
    ls::detail::copy_little_endian<std::uint64_t>(&bytes[bytes.size() - 8], &sum, 1);
}

std::string saved_mesh_fixture(const std::string& name) {
    std::ifstream file{LODESTAR_FIXTURES "/baked/" + name, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

}  // namespace

TEST_CASE("baked and loaded meshes give the reference's shortest lines") {
    int looked_up = 0;
    for (int seed = 0; seed < baked_mesh_seeds; ++seed) {
        mesh_trial trial{seed, 0};
        twin_mesh& twin = trial.twin;
        for (int count = trial.roll.below(4); count > 0; --count) {
            const ring shape = twin.any_shape(3);
            if (twin.mesh.add_obstacle(points_of(shape))) twin.obstacles.push_back(shape);
        }
        twin.update();
        INFO("seed " << seed << ", " << twin.text());
        const mesh_judge judge{twin.ground, 0};
        const auto loaded = ls::navmesh::load(twin.mesh.save());
        REQUIRE(loaded.error().code() == ls::errc::none);
        REQUIRE((loaded.save() == twin.mesh.save()));
        const baked_mesh baked = bake_for_all_distances(twin.mesh);
        ls::pathfinder finder{baked};
        for (int query = 0; query < 8; ++query) {
            const auto [from, to] = trial.any_ends();
            const auto path = finder.find(point_of(from), point_of(to));
            looked_up += was_looked_up(finder);
            judge.require_shortest(path, from, to);
            require_same_answer(path, ls::find_path(loaded, point_of(from), point_of(to)));
            REQUIRE((path == ls::find_path(baked, point_of(from), point_of(to))));
        }
    }
    CHECK(looked_up > 4 * baked_mesh_seeds);
}

TEST_CASE("a baked mesh with storeys, obstacles and links costs what the mesh does") {
    std::size_t links_taken = 0;
    for (int seed = 0; seed < baked_mesh_seeds; ++seed) {
        INFO("seed " << seed);
        dice roll{seed};
        twin_storeys twin{roll};
        floor_model floors{twin.vertices, twin.corners};
        const auto any_end = [&] {
            return floors.inside(roll.below(floors.faces()), any_between(roll, 0.0625, 0.4375),
                                 any_between(roll, 0.0625, 0.4375));
        };
        const bool has_links = seed % 3 != 0;
        for (int count = has_links ? 1 + roll.below(6) : 0; count > 0; --count) {
            const ls::link_options options{.cost = roll.below(3) * roll.below(5), .both_ways = roll.percent(50)};
            const auto link = twin.mesh.add_link(twin.end_at(any_end()), twin.end_at(any_end()), options);
            if (roll.percent(20)) twin.mesh.remove_link(link);
        }
        std::vector<ring> obstacles(static_cast<std::size_t>(roll.below(3)));
        for (ring& shape : obstacles) {
            const spot centre = any_end().plan();
            for (int i = 0; i < 3; ++i) shape.push_back(centre + heading(2.1 * i + any_between(roll, 0, 1)) * 1.5);
            REQUIRE(static_cast<bool>(twin.mesh.add_obstacle(points_of(shape))));
        }
        floors.set_obstacles(obstacles);
        const baked_mesh baked = bake_for_all_distances(twin.mesh);
        REQUIRE(baked.matches(twin.mesh));
        ls::pathfinder finder{baked};
        for (int query = 0; query < 8; ++query) {
            const raised from = any_end();
            const raised to = any_end();
            const auto path = finder.find(twin.end_at(from), twin.end_at(to));
            require_same_answer(path, ls::find_path(twin.mesh, twin.end_at(from), twin.end_at(to)));
            if (!path) continue;
            REQUIRE(was_looked_up(finder));
            CHECK(ls::is_walkable(twin.mesh, path));
            CHECK(ls::is_walkable(twin.mesh, ls::find_path(twin.mesh, twin.end_at(from), twin.end_at(to))));
            std::vector<std::vector<raised>> legs(1);
            for (std::size_t i = 0; i < path.size(); ++i) {
                legs.back().push_back({path[i].x, path[i].y, path.height(i)});
                if (legs.size() <= path.links().size() && path.links()[legs.size() - 1].index == i) legs.emplace_back();
            }
            for (const std::vector<raised>& leg : legs) REQUIRE(floors.fault(leg, 0) == test::no_fault);
            REQUIRE(path.height(path.size() - 1) == Approx(to.z).margin(1e-4));
            links_taken += path.links().size();
            if (!has_links && query < 2) REQUIRE(path.cost() == Approx(floors.length(from, to)).margin(cost_slack));
        }
    }
    CHECK(links_taken > 0);
}

TEST_CASE("a baked mesh takes every option and every kind of searcher") {
    const ls::navmesh mesh = pillared_hall(24);
    baked_mesh baked = bake_for_all_distances(mesh);
    const ls::point from{0, 0};
    const ls::point to{23, 23};
    ls::pathfinder finder{baked};
    for (const ls::mesh_options& options : std::vector<ls::mesh_options>{
             {.radius = 0.3}, {.prices = {{0, 2}}}, {.prices = {{0, ls::wall}}}, {.max_cost = 5}, {.max_work = 2}})
        require_same_answer(finder.find(from, to, options), ls::find_path(mesh, from, to, options));
    CHECK(finder.find(from, {30, 23}, {.closest = true}).status() == ls::status::partial);
    CHECK(finder.find(from, {30, 23}).status() == ls::status::invalid_goal);
    CHECK(finder.find(from, ls::any_of(std::vector<ls::point>{to, {0, 3}})).cost() == 3);

    const auto whole = finder.find(from, to);
    ls::mesh_path path;
    finder.start(from, to);
    CHECK(finder.advance(0) == ls::status::in_progress);
    CHECK(finder.advance(1) == ls::status::found);
    finder.take(path);
    CHECK((path == whole));

    std::vector<ls::mesh_path> paths;
    ls::batch{baked, 1}.find(std::vector<ls::request<ls::point>>{{from, to}}, paths,
                             [](std::size_t /*count*/, auto job) { job(0); });
    CHECK((paths.at(0) == whole));

    ls::request_queue queue{baked};
    const auto asked = queue.ask(from, to);
    queue.update(100);
    CHECK(queue.take(asked, path) == ls::status::found);
    CHECK((path == whole));

    finder.start(from, to);
    baked = ls::bake(ls::navmesh::from_grid(ls::grid{24, 24}));
    finder.advance(1);
    finder.take(path);
    CHECK(path.size() == 2);
}

TEST_CASE("baking a mesh reports progress, can be cancelled and keeps to its limits") {
    const ls::navmesh mesh = pillared_hall(24);
    std::vector<double> shares;
    const auto whole = ls::bake(mesh, {.progress = [&](double done) { return shares.push_back(done), true; }});
    CHECK((std::is_sorted(shares.begin(), shares.end()) && shares.back() == 1));
    for (const double stop : {0.0, 0.5, 1.0})
        CHECK(ls::bake(mesh, {.progress = [&](double done) { return done < stop; }}).error() == ls::errc::cancelled);
    CHECK(ls::bake(mesh, {.memory_limit = 100}).error() == ls::errc::over_memory_limit);
    CHECK(ls::find_path(ls::bake(ls::navmesh{}), {0, 0}, {1, 1}).status() == ls::status::invalid_map);
    for (const auto& plain : {ls::bake(mesh, {.memory_limit = mesh.memory_bytes()}), ls::bake(mesh, {.effort = 0})}) {
        CHECK(plain.memory_bytes() < whole.memory_bytes());
        const auto loaded = baked_mesh::load(plain.save());
        require_same_answer(ls::find_path(loaded, {0, 0}, {23, 23}), ls::find_path(whole, {0, 0}, {23, 23}));
    }
}

TEST_CASE("meshes saved in version 1 keep loading, with their handles") {
    const bridged_yard yard;
    auto mesh = ls::navmesh::load(saved_mesh_fixture("v1-yard.mesh"));
    const auto baked = baked_mesh::load(saved_mesh_fixture("v1-yard-mesh.baked"));
    const ls::mesh_point bridge{6, 7, 3};
    const ls::mesh_point below{2, 2, 0};
    for (const auto& path : {ls::find_path(mesh, bridge, below), ls::find_path(baked, bridge, below)}) {
        REQUIRE(path.cost() == Approx(7));
        CHECK((path.links().size() == 1 && path.links()[0].link == yard.drop));
    }
    require_same_answer(ls::find_path(baked, below, bridge), ls::find_path(yard.mesh, below, bridge));
    CHECK(mesh.remove_obstacle(yard.gone) == ls::errc::unknown_handle);
    CHECK(mesh.remove_link(yard.ladder) == ls::errc::unknown_handle);
    CHECK((mesh.add_obstacle({{1, 1}, {2, 1}, {2, 2}}) != yard.gone));
    CHECK(!mesh.remove_link(yard.drop));
    CHECK(!mesh.remove_obstacle(yard.crate));
    CHECK(ls::find_path(mesh, {1, 4, 0}, {7, 4, 0}).cost() == Approx(6));
}

TEST_CASE("damaged bytes give an error or a harmless mesh") {
    const bridged_yard yard;
    const auto bytes = ls::bake(yard.mesh).save();
    CHECK(ls::navmesh::load(bytes).error() == ls::errc::other_kind_of_map);
    CHECK(baked_mesh::load(yard.mesh.save()).error() == ls::errc::other_kind_of_map);
    CHECK(ls::navmesh{}.save().empty());
    for (std::size_t place = 32; place < bytes.size(); place += sanitized ? 7 : 1) {
        auto cut = bytes;
        cut.resize(place);
        REQUIRE(baked_mesh::load(cut).error() == ls::errc::truncated);
        reseal_mesh(cut);
        REQUIRE(baked_mesh::load(cut).error() == ls::errc::corrupt);

        auto forged = bytes;
        forged[place - 8] ^= std::byte{1} << place % 8;
        REQUIRE(baked_mesh::load(forged).error() == ls::errc::corrupt);
        reseal_mesh(forged);
        const auto loaded = baked_mesh::load(forged);
        const auto path = ls::find_path(loaded, {2, 2, 0}, {6, 7, 3});
        REQUIRE((path.status() == ls::status::invalid_map) == static_cast<bool>(loaded.error()));
    }
}

TEST_CASE("a saved mesh whose corners were moved is harmless") {
    // Moving a corner everywhere that it is named keeps the loops closed, so that walls and seams come to cross.
    for (int seed = 0; seed < baked_mesh_seeds / 2; ++seed) {
        INFO("seed " << seed);
        dice roll{seed};
        twin_storeys twin{roll};
        ls::detail::exact::blueprint drawn = ls::detail::mesh_access::plan(twin.mesh).source();
        const auto any_corner = [&] {
            return at(drawn.boundaries, roll.below(static_cast<int>(drawn.boundaries.size()))).from;
        };
        for (int moves = 1 + roll.below(4); moves > 0; --moves) {
            const auto from = any_corner();
            const auto to = any_corner() + ls::detail::exact::offset{roll.below(2), roll.below(2)};
            for (auto& line : drawn.boundaries) {
                for (auto* const end : {&line.from, &line.to}) *end = *end == from ? to : *end;
            }
        }
        ls::navmesh forged = ls::detail::mesh_access::build(drawn);
        forged.add_obstacle({{3, 3}, {7, 4}, {4, 7}});
        const auto baked = ls::bake(ls::navmesh::load(forged.save()));
        REQUIRE(baked.error().code() == ls::errc::none);
        for (int query = 0; query < 4; ++query) {
            const auto any_end = [&] { return twin.end_at({any_between(roll, 0, 10), any_between(roll, 0, 10), 4}); };
            const auto from = any_end();
            const auto path = ls::find_path(baked, from, any_end(), {.radius = query % 2 / 4.0});
            REQUIRE(path.status() != ls::status::invalid_map);
        }
    }
}

TEST_CASE("a floor plan stops growing at its limit of pieces") {
    ls::detail::exact::blueprint drawn;
    constexpr auto thin = ls::detail::exact::boundary::no_area;
    constexpr auto wall = ls::detail::exact::boundary::role::wall;
    for (int i = 1; i < 1000; ++i) {
        drawn.boundaries.push_back({{16 * i, 0}, {16 * i, 16000}, thin, 0, 0, wall});
        drawn.boundaries.push_back({{0, 16 * i}, {16000, 16 * i}, thin, 0, 0, wall});
    }
    const ls::detail::exact::floor_plan plan{drawn, 500};
    CHECK(plan.lines().is_overgrown());
    CHECK(plan.memory_bytes() < 3'000'000);
}
