// Obstacles, links, sliced searches and questions about the ground, on a seeded mesh against the reference.
#pragma once

#include "mesh_suite.hpp"

#include <lodestar/engine/batch.hpp>
#include <lodestar/engine/request_queue.hpp>

namespace test {

/// Adds and removes obstacles at random. The model follows at `twin.update()`.
class carver {
public:
    explicit carver(mesh_trial& trial) : twin_(trial.twin), roll_(trial.roll) {}

    void edit() {
        const int count = static_cast<int>(handles_.size());
        if (roll_.below(10) < count) return remove(roll_.below(count));
        twin_.obstacles.push_back(count > 0 && roll_.percent(5) ? twin_.obstacles.front() : twin_.any_shape(3));
        handles_.push_back(twin_.mesh.add_obstacle(points_of(twin_.obstacles.back())));
        if (!handles_.back()) FAIL(twin_.text() << "\n" << handles_.back().error().message());
    }

    void remove_all() {
        while (!handles_.empty()) remove(roll_.below(static_cast<int>(handles_.size())));
    }

private:
    void remove(int index) {
        if (twin_.mesh.remove_obstacle(at(handles_, index))) FAIL("an obstacle could not be removed");
        handles_.erase(handles_.begin() + index);
        twin_.obstacles.erase(twin_.obstacles.begin() + index);
    }

    twin_mesh& twin_;
    dice& roll_;
    std::vector<decltype(ls::navmesh{}.add_obstacle(points_of({})))> handles_;
};

inline void carved_meshes(int seed) {
    mesh_trial trial{seed, 40};
    twin_mesh& twin = trial.twin;
    std::vector<std::pair<stretch, ls::mesh_path>> at_first;
    for (int query = 0; query < 4; ++query) {
        const stretch ends = trial.any_ends();
        at_first.emplace_back(ends, trial.find(ends));
    }
    carver edits{trial};
    ls::pathfinder finder{twin.mesh};
    for (const int count : {1, 3, 20, 100}) {
        for (int i = 0; i < count; ++i) edits.edit();
        twin.update();
        INFO(twin.text() << "\nafter a round of " << count << " edits");
        const mesh_judge judge{twin.ground, trial.radius};
        for (const auto& [ends, earlier] : at_first) {
            const stretch now = trial.any_ends();
            judge.require_shortest(finder.find(point_of(now.from), point_of(now.to), {.radius = trial.radius}),
                                   now.from, now.to);
            if (!earlier || !judge.has_room(ends.from) || !judge.has_room(ends.to)) continue;
            INFO("radius " << trial.radius << ", earlier " << text_of(ring_of(earlier)));
            const bool holds = line_fault(twin.ground, ring_of(earlier), trial.radius).empty();
            // A wall that an obstacle crosses is bent by up to a step, which may put an end that was on it outside.
            if (holds && twin.has_bent_walls() &&
                !(twin.ground.fits({ends.from, ends.from}, mesh_slack) &&
                  twin.ground.fits({ends.to, ends.to}, mesh_slack)))
                continue;
            REQUIRE(ls::is_walkable(twin.mesh, earlier) == holds);
        }
    }
    edits.remove_all();
    INFO(twin.text() << "\nwith every obstacle removed");
    for (const auto& [ends, earlier] : at_first) {
        const auto again = trial.find(ends);
        INFO("radius " << trial.radius << ", ends " << text_of({ends.from, ends.to}));
        REQUIRE(status_of(again) == status_of(earlier));
        if (again) REQUIRE(again.cost() == Approx(earlier.cost()).margin(cost_slack));
    }
}

inline void linked_meshes(int seed) {
    mesh_trial trial{seed, 30};
    twin_mesh& twin = trial.twin;
    struct jump {
        stretch ends;
        double cost;
        bool both_ways;
        decltype(twin.mesh.add_link(ls::point{}, ls::point{})) handle;
    };
    std::vector<jump> jumps;
    std::string added;
    for (int count = 1 + trial.roll.below(3); count > 0; --count) {
        const stretch ends = trial.any_ends();
        // On a wall, it would be unclear which of two areas that touch a link belongs to.
        const double room = trial.radius + 0.01;
        if (!twin.ground.fits({ends.from, ends.from}, room) || !twin.ground.fits({ends.to, ends.to}, room)) continue;
        if (ends.length() == 0) continue;
        ls::link_options options;
        options.both_ways = trial.roll.percent(50);
        const double cost = trial.roll.percent(50) ? ends.length() : trial.roll.below(40) / 4.0;
        if (cost != ends.length()) options.cost = cost;
        jumps.push_back(
            {ends, cost, options.both_ways, twin.mesh.add_link(point_of(ends.from), point_of(ends.to), options)});
        REQUIRE(static_cast<bool>(jumps.back().handle));
        added += "\nlink " + text_of({ends.from, ends.to}) + " of " + std::to_string(cost) +
                 (options.both_ways ? " both ways" : "");
    }
    carver edits{trial};
    for (int round = 0; round < 3; ++round) {
        const mesh_judge judge{twin.ground, trial.radius};
        const stretch ends = trial.any_ends();
        ring stops{ends.from, ends.to};
        for (const jump& each : jumps) stops.insert(stops.end(), {each.ends.from, each.ends.to});
        const auto is_plain = [&](spot stop) { return twin.ground.clearance({stop, stop}, 2) > trial.radius + 0.001; };
        if (!judge.has_room(ends.from) || !judge.has_room(ends.to) ||
            !std::all_of(stops.begin() + 2, stops.end(), is_plain))
            return;

        network arcs(stops.size());
        for (int a = 0; a < static_cast<int>(stops.size()); ++a) {
            if (a == 1 || !twin.ground.has(at(stops, a))) continue;
            for (int b = 1; b < static_cast<int>(stops.size()); ++b) {
                const double walk = judge.disc.length(at(stops, a), at(stops, b), arc_allowance);
                if (walk != no_way) at(arcs, a).push_back({b, walk});
                if (a > 1 && b == (a ^ 1) && (a < b || at(jumps, a / 2 - 1).both_ways))
                    at(arcs, a).push_back({b, at(jumps, a / 2 - 1).cost});
            }
        }
        const double best = distances(arcs, {0})[1];
        const auto path = trial.find(ends);
        const ring line = ring_of(path);
        INFO(twin.text() << added << "\nradius " << trial.radius << ", ends " << text_of({ends.from, ends.to})
                         << ", line " << text_of(line) << ", " << status_of(path) << " in round " << round);
        REQUIRE(static_cast<bool>(path) == (best != no_way));
        if (path) {
            double cost = 0;
            std::size_t first = 0;
            const auto walk_to = [&](std::size_t last) {
                const ring walk(line.begin() + static_cast<long>(first), line.begin() + static_cast<long>(last) + 1);
                REQUIRE(line_fault(twin.ground, walk, trial.radius) == no_fault);
                for (; first < last; ++first) cost += gap(line[first], line[first + 1]);
                ++first;
            };
            for (const auto& taken : path.links()) {
                walk_to(taken.index);
                const auto known = std::find_if(jumps.begin(), jumps.end(),
                                                [&](const jump& each) { return each.handle == taken.link; });
                REQUIRE(known != jumps.end());
                const stretch flown{line.at(first - 1), line.at(first)};
                const bool is_back = known->both_ways && gap(flown.from, known->ends.to) < mesh_slack;
                REQUIRE(gap(flown.from, is_back ? known->ends.to : known->ends.from) < mesh_slack);
                REQUIRE(gap(flown.to, is_back ? known->ends.from : known->ends.to) < mesh_slack);
                cost += known->cost;
            }
            walk_to(line.size() - 1);
            REQUIRE(path.cost() == Approx(cost).margin(cost_slack));
            REQUIRE(path.cost() <= best + cost_slack);
            REQUIRE(ls::is_walkable(twin.mesh, path));
        }
        for (int i = 0; i < 4; ++i) edits.edit();
        twin.update();
        if (round == 1 && !jumps.empty()) {
            REQUIRE(!twin.mesh.remove_link(jumps.back().handle));
            jumps.pop_back();
        }
    }
}

inline void sliced_searches(int seed) {
    mesh_trial trial{seed, 40};
    twin_mesh& twin = trial.twin;
    carver edits{trial};
    ls::pathfinder finder{twin.mesh};
    ls::mesh_path path;
    for (int query = 0; query < 4; ++query) {
        const stretch ends = trial.any_ends();
        int edits_left = query % 2 == 0 ? 0 : 1 + trial.roll.below(4);
        finder.start(point_of(ends.from), point_of(ends.to), {.radius = trial.radius});
        for (int slice = 0; finder.advance(1 + static_cast<std::size_t>(query)) == ls::status::in_progress; ++slice) {
            if (slice == 100000) FAIL("the search does not end");
            if (slice == 2) finder.take(path);
            if (edits_left > 0 && trial.roll.percent(50)) edits.edit(), --edits_left;
        }
        finder.take(path);
        twin.update();
        INFO(twin.text() << "\nquery " << query);
        if (query % 2 == 0) REQUIRE((path == trial.find(ends)));
        const mesh_judge judge{twin.ground, trial.radius};
        if (!twin.ground.has(ends.from) || !twin.ground.has(ends.to)) {
            REQUIRE(!path);
        } else if (path.is_shortest()) {
            judge.require_shortest(path, ends.from, ends.to);
        } else {
            judge.require_answer(path, ends.from, ends.to);
        }
    }
}

inline void batches_and_queues(int seed) {
    mesh_trial trial{seed, 40};
    twin_mesh& twin = trial.twin;
    const ls::mesh_options options{.radius = trial.radius};
    std::vector<ls::request<ls::point>> requests(5);
    for (auto& each : requests) each = {point_of(twin.any_end(trial.radius)), point_of(twin.any_end(trial.radius))};
    std::vector<ls::mesh_path> paths;
    const auto backwards = [](std::size_t count, const auto& job) {
        while (count > 0) job(--count);
    };
    ls::batch{twin.mesh, 3}.find(requests, paths, backwards, options);

    ls::request_queue queue{twin.mesh};
    std::vector<ls::request_handle> handles;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        REQUIRE((paths.at(i) == ls::find_path(twin.mesh, requests[i].from, requests[i].to, options)));
        handles.push_back(queue.ask(requests[i].from, requests[i].to, options));
    }
    carver edits{trial};
    for (int frame = 0; frame < 4; ++frame) queue.update(7), edits.edit();
    twin.update();
    INFO(twin.text());
    const mesh_judge judge{twin.ground, trial.radius};
    for (std::size_t i = 0; i < requests.size(); ++i) {
        for (int frame = 0; queue.take(handles[i], paths[i]) == ls::status::in_progress; ++frame) {
            if (frame == 100000) FAIL("the request is never answered");
            queue.update(7);
        }
        // A failure holds for the mesh as it was at its update.
        if (paths[i]) judge.require_answer(paths[i], spot_of(requests[i].from), spot_of(requests[i].to));
    }
}

inline void nearest_spots(int seed) {
    mesh_trial trial{seed, 0, true};
    INFO(trial.twin.text());
    const ground_model& ground = trial.twin.ground;
    for (int query = 0; query < 10 && !ground.walls().empty(); ++query) {
        const spot asked = trial.twin.anywhere();
        INFO(text_of({asked}));
        const double least = ground.has(asked) ? 0 : ground.clearance({asked, asked}, 99);
        const auto nearest = ls::nearest_point(trial.twin.mesh, point_of(asked), least + 0.001);
        REQUIRE((nearest && ground.has(spot_of(nearest.position))));
        REQUIRE(gap(spot_of(nearest.position), asked) == Approx(least).margin(cost_slack));
        if (least > 0) REQUIRE(!ls::nearest_point(trial.twin.mesh, point_of(asked), least * 0.99));
        const auto below = ls::ground_at(trial.twin.mesh, point_of(asked));
        REQUIRE(static_cast<bool>(below) == (least == 0));
        if (below) REQUIRE((below.kind == ls::terrain_kind{ground.patch_at(asked)->kind} && below.height == 0));
    }
}

inline void rays_and_moves(int seed) {
    mesh_trial trial{seed, 50};
    INFO(trial.twin.text());
    const ls::navmesh& mesh = trial.twin.mesh;
    const ground_model& ground = trial.twin.ground;
    const mesh_judge judge{ground, trial.radius};
    const ls::mesh_options options{.radius = trial.radius};
    for (int query = 0; query < 6; ++query) {
        const stretch ray{trial.twin.any_end(trial.radius),
                          query % 2 == 0 ? trial.twin.any_end() : trial.twin.anywhere()};
        // A move from a point where areas touch begins in only one of them.
        const auto is_at_start = [&](const auto& wedge) { return gap(wedge.tip, ray.from) < mesh_slack; };
        if (!judge.has_room(ray.from) || std::count_if(ground.wedges().begin(), ground.wedges().end(), is_at_start) > 1)
            continue;
        const ls::point from = point_of(ray.from);
        const ls::point to = point_of(ray.to);
        INFO("radius " << trial.radius << ", ray " << text_of({ray.from, ray.to}));
        const bool is_clear = ground.fits(ray, trial.radius);
        const auto require_reached = [&](const auto& answer) {
            REQUIRE(static_cast<bool>(answer));
            const spot end = spot_of(answer.position);
            INFO("answer " << text_of({end}));
            REQUIRE(ground.fits({end, end}, trial.radius, mesh_slack));
            REQUIRE(judge.point.length(ray.from, end) != no_way);
            return end;
        };

        const auto hit = ls::raycast(mesh, from, to, options);
        const bool grazes = ground.clearance({ray.along(0.001), ray.to}, 1) < mesh_slack;
        if (hit.blocked && is_clear && grazes && trial.twin.has_bent_walls()) continue;
        REQUIRE(hit.blocked == !is_clear);
        const spot stop = require_reached(hit.spot);
        INFO("stop " << text_of({stop}));
        REQUIRE((ray.distance(stop) < cost_slack && ground.fits({ray.from, stop}, trial.radius, mesh_slack)));
        if (hit.blocked) {
            REQUIRE(!ground.fits({ray.from, ray.along(ray.share_nearest(stop) + 0.02 / ray.length())}, trial.radius));
            REQUIRE(gap(spot_of(hit.normal), {0, 0}) == Approx(1).margin(1e-4));
            REQUIRE(dot(spot_of(hit.normal), ray.to - ray.from) <= 1e-3);
        }

        const spot slid = require_reached(ls::slide(mesh, from, to, options));
        REQUIRE(gap(slid, ray.to) <= gap(stop, ray.to) + cost_slack);

        const auto draw = static_cast<std::uint64_t>(query);
        const auto drawn = ls::random_point(mesh, from, 3, draw, options);
        const spot found = require_reached(drawn);
        INFO("drawn " << text_of({found}));
        REQUIRE((gap(found, ray.from) <= 3 + cost_slack && ls::connects(mesh, from, point_of(found), options)));
        REQUIRE(gap(spot_of(ls::random_point(mesh, from, 3, draw, options).position), found) == 0);

        if (judge.has_room(ray.to))
            REQUIRE(ls::connects(mesh, from, to, options) == (judge.disc.length(ray.from, ray.to) != no_way));
    }
}

struct mesh_property {
    const char* name;
    void (*holds_for)(int seed);
};

inline constexpr mesh_property mesh_properties[] = {
    {"points", shortest_for_points},  {"discs", shortest_for_discs}, {"nearly shortest", nearly_shortest},
    {"pushed ends", pushed_ends},     {"prices", priced_lines},      {"several ends", several_ends},
    {"closest", closest_and_snapped}, {"limits", limited_searches},  {"storeys", storeys},
    {"obstacles", carved_meshes},     {"links", linked_meshes},      {"slices", sliced_searches},
    {"queues", batches_and_queues},   {"nearest", nearest_spots},    {"rays", rays_and_moves},
};

}  // namespace test
