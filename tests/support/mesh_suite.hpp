// Every kind of search on a seeded mesh, against the reference. Each property takes a seed.
#pragma once

#include "mesh_twins.hpp"

namespace test {

/// How far a cost may be from the reference's.
inline constexpr double cost_slack = 2e-5;

/// The pieces that stand for an arc may be this many times as long.
inline constexpr double arc_allowance = 1.005;

inline std::string status_of(const ls::mesh_path& path) { return ls::to_string(path.status()); }

/// The line is legal, and its cost is its priced length.
inline void require_legal(const ground_model& ground, const ls::mesh_path& path, double radius) {
    const ring line = ring_of(path);
    INFO("line " << text_of(line));
    REQUIRE(!line.empty());
    REQUIRE(line_fault(ground, line, radius) == no_fault);
    double least = 0;
    double most = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const auto price = ground.price({line[i - 1], line[i]});
        least += price.first;
        most += price.second;
    }
    REQUIRE(path.cost() >= least - 5 * cost_slack);
    REQUIRE(path.cost() <= most + 5 * cost_slack);
}

/// Holds a path between two ends to the references for a point and for a disc.
struct mesh_judge {
    const ground_model& ground;
    double radius;
    mesh_reference point{ground, 0};
    mesh_reference disc{ground, radius};

    bool has_room(spot at) const { return ground.fits({at, at}, radius); }

    /// The status is right, and any line is legal and between the exact ends.
    void require_answer(const ls::mesh_path& path, spot from, spot to) const {
        INFO("radius " << radius << ", ends " << text_of({from, to}) << ", line " << text_of(ring_of(path)));
        if (!ground.has(from) || !ground.has(to)) {
            if (ground.has(from) && !has_room(from) && path.status() == ls::status::too_narrow) return;
            REQUIRE(status_of(path) == (ground.has(from) ? "invalid_goal" : "invalid_start"));
        } else if (has_room(from) && has_room(to)) {
            const bool is_open = disc.length(from, to) != no_way;
            REQUIRE(status_of(path) == (is_open                            ? "found"
                                        : point.length(from, to) == no_way ? "unreachable"
                                                                           : "too_narrow"));
        }
        if (!path) return;
        REQUIRE((path.front() == point_of(from) && path.back() == point_of(to)));
        require_legal(ground, path, radius);
    }

    void require_shortest(const ls::mesh_path& path, spot from, spot to) const {
        require_answer(path, from, to);
        if (!path || !has_room(from) || !has_room(to)) return;
        INFO("radius " << radius << ", line " << text_of(ring_of(path)));
        REQUIRE(path.cost() <= disc.length(from, to, arc_allowance) + cost_slack);
        REQUIRE(path.cost() >= disc.length(from, to) - 50 * cost_slack);
        REQUIRE(path.is_shortest());
    }
};

/// What most properties begin with.
struct mesh_trial {
    dice roll;
    twin_mesh twin;
    double radius;

    mesh_trial(int seed, int percent_with_radius, bool with_kinds = false)
        : roll(seed), twin(roll, with_kinds), radius(roll.percent(percent_with_radius) ? twin.any_radius() : 0) {
        INFO(twin.text());
        REQUIRE(twin.mesh.error().code() == ls::errc::none);
    }

    stretch any_ends() { return {twin.any_end(radius), twin.any_end(radius)}; }

    ls::mesh_path find(stretch ends, ls::mesh_options options = {}) const {
        options.radius = radius;
        return ls::find_path(twin.mesh, point_of(ends.from), point_of(ends.to), options);
    }
};

inline void shortest_lines(int seed, int percent_with_radius) {
    mesh_trial trial{seed, percent_with_radius};
    INFO(trial.twin.text());
    const mesh_judge judge{trial.twin.ground, trial.radius};
    ls::pathfinder finder{trial.twin.mesh};
    for (int query = 0; query < 8; ++query) {
        const stretch ends = query == 0 ? stretch{trial.twin.anywhere(), trial.twin.anywhere()} : trial.any_ends();
        const auto path = finder.find(point_of(ends.from), point_of(ends.to), {.radius = trial.radius});
        judge.require_shortest(path, ends.from, ends.to);
        REQUIRE((path == trial.find(ends)));
        if (path) REQUIRE(ls::is_walkable(trial.twin.mesh, path));
    }
}

inline void shortest_for_points(int seed) { shortest_lines(seed, 0); }
inline void shortest_for_discs(int seed) { shortest_lines(seed, 100); }

inline void nearly_shortest(int seed) {
    mesh_trial trial{seed, 50};
    INFO(trial.twin.text());
    const mesh_judge judge{trial.twin.ground, trial.radius};
    for (int query = 0; query < 6; ++query) {
        const stretch ends = trial.any_ends();
        const auto path = trial.find(ends, {.shortest = false});
        judge.require_answer(path, ends.from, ends.to);
        if (path.is_shortest()) judge.require_shortest(path, ends.from, ends.to);
    }
}

inline void pushed_ends(int seed) {
    mesh_trial trial{seed, 100};
    INFO(trial.twin.text());
    const ground_model& ground = trial.twin.ground;
    const mesh_judge judge{ground, trial.radius};
    for (int query = 0; query < 8 && !ground.walls().empty(); ++query) {
        const stretch wall = trial.twin.any_wall();
        const spot foot = wall.along(any_between(trial.roll, 0, 1));
        const double room = trial.radius * any_between(trial.roll, 0.0625, 1);
        const spot pushed = foot + wall.left() * room;
        const spot free = foot + wall.left() * trial.radius;
        const spot other = trial.twin.any_end(trial.radius);
        const stretch ends = query % 2 == 0 ? stretch{pushed, other} : stretch{other, pushed};
        const auto path = trial.find(ends);
        judge.require_answer(path, ends.from, ends.to);

        // Where one step straight out from the wall is enough, the line is no worse than that step and the rest.
        const double rest = judge.disc.length(free, other, arc_allowance);
        if (rest == no_way) continue;
        INFO("radius " << trial.radius << ", ends " << text_of({ends.from, ends.to}) << ", line "
                       << text_of(ring_of(path)));
        REQUIRE(status_of(path) == "found");
        REQUIRE(path.cost() <= rest + 2 * trial.radius);
    }
}

inline void priced_lines(int seed) {
    mesh_trial trial{seed, 40, true};
    ls::mesh_options options;
    const double price = trial.roll.percent(30) ? no_way : (1 + trial.roll.below(24)) / 4.0;
    if (trial.roll.percent(80)) {
        options.prices = {{1, price == no_way ? ls::wall : price}};
        for (patch& each : trial.twin.patches) each.cost = each.kind == 1 ? price : each.cost;
        trial.twin.update();
    }
    INFO(trial.twin.text() << "\nkind 1 may cost " << price);
    const mesh_judge judge{trial.twin.ground, trial.radius};
    for (int query = 0; query < 6; ++query) {
        const stretch ends = trial.any_ends();
        if (!judge.has_room(ends.from) || !judge.has_room(ends.to)) continue;
        judge.require_answer(trial.find(ends, options), ends.from, ends.to);
    }
}

inline void several_ends(int seed) {
    mesh_trial trial{seed, 40};
    INFO(trial.twin.text());
    const mesh_judge judge{trial.twin.ground, trial.radius};
    ring starts;
    ring goals;
    for (ring* const ends : {&starts, &goals}) {
        for (int count = 1 + trial.roll.below(4); count > 0; --count) {
            ends->push_back(trial.twin.any_end(trial.radius));
            if (!judge.has_room(ends->back())) return;
        }
        ends->push_back({-7, 3});
    }
    double best = no_way;
    for (const spot from : starts) {
        for (const spot to : goals) best = std::min(best, judge.disc.length(from, to, arc_allowance));
    }
    const auto from = points_of(starts);
    const auto to = points_of(goals);
    const auto path = ls::find_path(trial.twin.mesh, ls::any_of(from), ls::any_of(to), {.radius = trial.radius});
    INFO("radius " << trial.radius << ", from " << text_of(starts) << " to " << text_of(goals) << ": "
                   << status_of(path));
    REQUIRE(static_cast<bool>(path) == (best != no_way));
    if (!path) return;
    REQUIRE(std::count(from.begin(), from.end(), path.front()) * std::count(to.begin(), to.end(), path.back()) > 0);
    require_legal(trial.twin.ground, path, trial.radius);
    REQUIRE(path.cost() <= best + cost_slack);
}

inline void closest_and_snapped(int seed) {
    mesh_trial trial{seed, 30};
    INFO(trial.twin.text());
    const ground_model& ground = trial.twin.ground;
    const mesh_judge judge{ground, trial.radius};
    for (int query = 0; query < 4; ++query) {
        const spot from = trial.twin.any_end(trial.radius);
        const spot goal = trial.twin.anywhere();
        if (!judge.has_room(from) || judge.point.length(from, goal) != no_way) continue;
        INFO("radius " << trial.radius << ", ends " << text_of({from, goal}));
        const auto partial = trial.find({from, goal}, {.closest = true});
        REQUIRE(status_of(partial) == "partial");
        require_legal(ground, partial, trial.radius);
        const spot last = spot_of(partial.back());
        INFO("it ends at " << text_of({last}));
        if (trial.radius > 0) {
            for (int tries = 0; tries < 10; ++tries) {
                const spot rival = trial.twin.any_end(trial.radius);
                INFO("rival " << text_of({rival}));
                if (gap(rival, goal) < gap(last, goal) - 0.01) REQUIRE(judge.disc.length(from, rival) == no_way);
            }
            continue;
        }
        const double least = judge.point.nearest_approach(from, goal);
        REQUIRE(gap(last, goal) == Approx(least).margin(cost_slack));
        if (ground.has(goal)) continue;

        const auto snapped = trial.find({from, goal}, {.snap_within = least + 0.001});
        REQUIRE(status_of(snapped) == "found");
        require_legal(ground, snapped, 0);
        REQUIRE(gap(spot_of(snapped.back()), goal) == Approx(least).margin(cost_slack));
        REQUIRE(!trial.find({from, goal}, {.snap_within = least * 0.99}));

        const double to_ground = ground.clearance({goal, goal}, 99);
        const auto back = trial.find({goal, from}, {.snap_within = to_ground + 0.001, .closest = true});
        require_legal(ground, back, 0);
        REQUIRE(gap(spot_of(back.front()), goal) == Approx(to_ground).margin(cost_slack));
        REQUIRE(status_of(trial.find({goal, from}, {.snap_within = to_ground * 0.99})) == "invalid_start");
    }
}

inline void limited_searches(int seed) {
    mesh_trial trial{seed, 40};
    INFO(trial.twin.text());
    for (int query = 0; query < 4; ++query) {
        const stretch ends = trial.any_ends();
        const auto path = trial.find(ends);
        if (!path || path.cost() == 0) continue;
        INFO("radius " << trial.radius << ", line " << text_of(ring_of(path)));
        REQUIRE(trial.find(ends, {.max_cost = path.cost() + cost_slack}).cost() == Approx(path.cost()));
        REQUIRE(status_of(trial.find(ends, {.max_cost = path.cost() - 0.001})) == "cost_limit");
        REQUIRE(status_of(trial.find(ends, {.max_work = 0})) == "work_limit");
        const auto hurried = trial.find(ends, {.max_work = 3, .closest = true});
        REQUIRE((hurried.status() == ls::status::work_limit || hurried == path));
        if (!hurried.empty()) require_legal(trial.twin.ground, hurried, trial.radius);
    }
}

inline void storeys(int seed) {
    dice roll{seed};
    twin_storeys twin{roll};
    INFO(twin.rows);
    REQUIRE(twin.mesh.error().code() == ls::errc::none);
    floor_model floors{twin.vertices, twin.corners};
    std::vector<ring> obstacles;
    std::vector<decltype(twin.mesh.add_obstacle(points_of({})))> handles;
    const auto any_end = [&] {
        return floors.inside(roll.below(floors.faces()), any_between(roll, 0.0625, 0.4375),
                             any_between(roll, 0.0625, 0.4375));
    };
    for (int round = 0; round < 5; ++round) {
        std::string carved;
        for (const ring& outline : obstacles) carved += text_of(outline);
        for (int query = 0; query < 2; ++query) {
            const raised from = any_end();
            const raised to = any_end();
            if (!floors.is_open(from.plan()) || !floors.is_open(to.plan())) continue;
            const double room = std::min(floors.clearance(from, from.plan(), 1), floors.clearance(to, to.plan(), 1));
            const double best = floors.length(from, to);
            for (const double radius : {0.0, 0.99 * room}) {
                const auto path = ls::find_path(twin.mesh, twin.end_at({from.x, from.y, from.z + 0.01}),
                                                twin.end_at(to), {.radius = radius});
                INFO("radius " << radius << ", ends " << text_of({from.plan(), to.plan()}) << " at heights " << from.z
                               << " and " << to.z << ", obstacles " << carved << ", line " << text_of(ring_of(path)));
                // With no obstacles, every door is 2 wide.
                if (path.status() == ls::status::too_narrow && radius > 0 && !obstacles.empty() && best != no_way)
                    continue;
                REQUIRE(status_of(path) == (best == no_way ? "unreachable" : "found"));
                if (!path) continue;
                std::vector<raised> line;
                for (std::size_t i = 0; i < path.size(); ++i) {
                    line.push_back({path[i].x, path[i].y, path.height(i)});
                    REQUIRE(path.position(i) == twin.end_at(line.back()));
                }
                REQUIRE(floors.fault(line, radius) == no_fault);
                REQUIRE(std::abs(line.front().z - from.z) + std::abs(line.back().z - to.z) < 1e-4);
                REQUIRE(path.cost() >= best - cost_slack);
                if (radius == 0) REQUIRE(path.cost() <= best + cost_slack);
            }
        }
        if (round < 3) {
            const spot centre = any_end().plan();
            ring& shape = obstacles.emplace_back();
            for (int i = 0; i < 3; ++i) shape.push_back(centre + heading(2.1 * i + any_between(roll, 0, 1)) * 1.5);
            handles.push_back(twin.mesh.add_obstacle(points_of(shape)));
            REQUIRE(static_cast<bool>(handles.back()));
        } else if (round == 3) {
            for (const auto& handle : handles) REQUIRE(!twin.mesh.remove_obstacle(handle));
            obstacles.clear();
        }
        floors.set_obstacles(obstacles);
    }
}

}  // namespace test
