// Crowds beside DetourCrowd, through a doorway and at a crossing, and how a step scales with agents and cores.
#include <lodestar/crowd.hpp>
#include <lodestar/engine/threads.hpp>

#include "detour_peer.hpp"
#include "suite.hpp"
#include "table.hpp"

#if LODESTAR_HAS_DETOUR_CROWD
#include <DetourCrowd.h>
#endif

#include <map>
#include <random>

namespace bench {
namespace {

constexpr double walker_radius = 0.6;
constexpr double walker_speed = 3.5;
constexpr double walker_acceleration = 8;
constexpr double crowd_tick = 0.05;

double apart(ls::point a, ls::point b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

/// It is laid out so that its walls are whole cells, which lets grids, meshes and Detour share coordinates.
struct crowd_scene {
    ls::grid map;
    std::vector<std::array<ls::point, 2>> walls;  ///< The low and high corners of those inside the room.
    std::vector<ls::point> starts;
    std::vector<ls::point> goals;

    crowd_scene(bool is_doorway, int count) {
        const auto k = static_cast<int>(std::ceil(std::sqrt(is_doorway ? count : count / 2.0)));
        const ls::cell half = is_doorway ? ls::cell{2 * k + 20, k + 10} : ls::cell{3 * k + 20, 3 * k + 20};
        const ls::point middle{static_cast<double>(half.x), half.y - 0.5};
        map = ls::grid{2 * half.x + 1, 2 * half.y};
        if (is_doorway) {
            for (int y = 0; y < map.height(); ++y) map.set_blocked({half.x, y}, std::abs(y - middle.y) > 2);
            walls = {{ls::point{middle.x - 0.5, -0.5}, ls::point{middle.x + 0.5, middle.y - 2}},
                     {ls::point{middle.x - 0.5, middle.y + 2}, ls::point{middle.x + 0.5, map.height() - 0.5}}};
        }
        std::mt19937 random{1};
        const auto jitter = [&] { return static_cast<double>(random() % 4001) / 10000 - 0.2; };
        for (int i = 0; i < count; ++i) {
            const int n = is_doorway ? i : i / 2;
            const int column = n / k;
            ls::point start{(is_doorway ? -6.0 : -k - 5.0) - 2 * column, 2.0 * (n % k) - k + 1};
            ls::point goal = start + ls::point{is_doorway ? 2.0 * k + 16 : 4.0 * k + 8, 0};
            if (!is_doorway && i % 2 == 1) std::swap(start.x, start.y), std::swap(goal.x, goal.y);
            starts.push_back(middle + start + ls::point{jitter(), jitter()});
            goals.push_back(middle + goal);
        }
    }

    double room_at(ls::point at) const {
        double room = std::min({at.x + 0.5, at.y + 0.5, map.width() - 0.5 - at.x, map.height() - 0.5 - at.y});
        for (const auto& [low, high] : walls)
            room = std::min(room, apart(at, {std::clamp(at.x, low.x, high.x), std::clamp(at.y, low.y, high.y)}));
        return room;
    }

    /// Recast shrinks this ground by the agents' radius, as DetourCrowd needs.
    ls::io::obj_model level() const {
        ls::io::obj_model model;
        const auto add_quad = [&](const std::array<std::array<double, 3>, 4>& corners) {
            const auto first = static_cast<int>(model.vertices.size());
            for (const auto& [x, y, z] : corners) model.vertices.push_back({x, y, z});
            for (const int corner : {0, 1, 2, 0, 2, 3}) model.corners.push_back(first + corner);
        };
        const ls::point end{map.width() - 0.5, map.height() - 0.5};
        add_quad({{{-0.5, 0, -0.5}, {-0.5, 0, end.y}, {end.x, 0, end.y}, {end.x, 0, -0.5}}});
        for (const auto& [low, high] : walls) {
            for (const double x : {low.x, (low.x + high.x) / 2, high.x})
                add_quad({{{x, 0, low.y}, {x, 3, low.y}, {x, 3, high.y}, {x, 0, high.y}}});
        }
        return model;
    }
};

struct crowd_outcome {
    double step = 0;          ///< The mean milliseconds of a step over two minutes.
    double walking_step = 0;  ///< The same over the first 30 seconds, when nearly all are on their way.
    double arrived = 0;       ///< How many have come within a diameter of their goals.
    double most_by = unknown;
    double overlap = 0;    ///< In percent of a diameter.
    double into_wall = 0;  ///< In percent of a radius.
};

template <class Step, class Position>
crowd_outcome watch_crowd(const crowd_scene& scene, Step step, Position position) {
    constexpr int steps = 2400;
    constexpr int walking_steps = 600;
    crowd_outcome seen;
    std::vector<ls::point> at(scene.starts.size());
    std::vector<bool> has_arrived(at.size());
    for (int tick = 1; tick <= steps; ++tick) {
        const double milliseconds = time_once(step) / 1000;
        seen.step += milliseconds / steps;
        if (tick <= walking_steps) seen.walking_step += milliseconds / walking_steps;
        for (std::size_t i = 0; i < at.size(); ++i) {
            at[i] = position(i);
            seen.into_wall = std::max(seen.into_wall, 100 * (1 - scene.room_at(at[i]) / walker_radius));
            if (!has_arrived[i] && apart(at[i], scene.goals[i]) < 2 * walker_radius)
                has_arrived[i] = true, ++seen.arrived;
        }
        if (std::isnan(seen.most_by) && seen.arrived >= 0.95 * static_cast<double>(at.size()))
            seen.most_by = tick * crowd_tick;
        std::ranges::sort(at, {}, &ls::point::x);
        for (std::size_t i = 0; i < at.size(); ++i) {
            for (std::size_t j = i + 1; j < at.size() && at[j].x - at[i].x < 2 * walker_radius; ++j) {
                if (std::abs(at[j].y - at[i].y) < 2 * walker_radius)
                    seen.overlap = std::max(seen.overlap, 100 * (1 - apart(at[i], at[j]) / (2 * walker_radius)));
            }
        }
    }
    return seen;
}

#if LODESTAR_HAS_DETOUR_CROWD
/// It has the settings of Recast's demo, with medium avoidance. The range is in radii.
crowd_outcome detour_crowd_on(const crowd_scene& scene, float range) {
    const auto radius = static_cast<float>(walker_radius);
    detour_peer peer{scene.level()};
    dtCrowd crowd;
    require(crowd.init(static_cast<int>(scene.starts.size()), radius, &peer.mesh()), "Detour's crowd");
    dtObstacleAvoidanceParams medium = *crowd.getObstacleAvoidanceParams(0);
    medium.velBias = 0.5F, medium.adaptiveDivs = 5, medium.adaptiveRings = 2, medium.adaptiveDepth = 2;
    crowd.setObstacleAvoidanceParams(0, &medium);
    dtCrowdAgentParams walker{};
    walker.radius = radius;
    walker.height = 2;
    walker.maxAcceleration = static_cast<float>(walker_acceleration);
    walker.maxSpeed = static_cast<float>(walker_speed);
    walker.collisionQueryRange = range * radius;
    walker.pathOptimizationRange = 30 * radius;
    walker.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    const auto lifted = [](ls::point at) {
        return detour_point{static_cast<float>(at.x), 0, static_cast<float>(at.y)};
    };
    for (std::size_t i = 0; i < scene.starts.size(); ++i) {
        const int agent = crowd.addAgent(lifted(scene.starts[i]).data(), &walker);
        dtPolyRef polygon = 0;
        detour_point goal{};
        crowd.getNavMeshQuery()->findNearestPoly(lifted(scene.goals[i]).data(), crowd.getQueryExtents(),
                                                 crowd.getFilter(0), &polygon, goal.data());
        require(crowd.requestMoveTarget(agent, polygon, goal.data()), "a goal for Detour's agent");
    }
    return watch_crowd(
        scene, [&] { crowd.update(static_cast<float>(crowd_tick), nullptr); },
        [&](std::size_t i) {
            const float* const at = crowd.getAgent(static_cast<int>(i))->npos;
            return ls::point{static_cast<double>(at[0]), static_cast<double>(at[2])};
        });
}
#else
crowd_outcome detour_crowd_on(const crowd_scene& /*scene*/, float /*range*/) {
    return {unknown, unknown, unknown, unknown, unknown, unknown};
}
#endif

template <class Map>
std::vector<ls::agent_handle> send_walkers(ls::crowd<Map>& crowd, const crowd_scene& scene) {
    std::vector<ls::agent_handle> agents;
    for (std::size_t i = 0; i < scene.starts.size(); ++i) {
        agents.push_back(crowd.add({.position = scene.starts[i],
                                    .radius = walker_radius,
                                    .speed = walker_speed,
                                    .acceleration = walker_acceleration}));
        require(!crowd.send(agents.back(), scene.goals[i]), "a goal for an agent");
    }
    return agents;
}

/// Calls `job` with the grid or the mesh, whichever the row names.
template <class Job>
auto on_ground_of(const std::string& row, const crowd_scene& scene, Job job) {
    return row.ends_with("grid") ? job(scene.map) : job(ls::navmesh::from_grid(scene.map));
}

/// A row is a scene and a contender. Each is run once, for all tables.
const crowd_outcome& crowd_outcome_of(const std::string& row) {
    static std::map<std::string, crowd_outcome> known;
    if (known.contains(row)) return known[row];
    const crowd_scene scene{row.starts_with("doorway"), row.starts_with("doorway") ? 200 : 1000};
    if (row.find("detour") != std::string::npos)
        return known[row] = detour_crowd_on(scene, row.ends_with("4") ? 4 : 12);
    return known[row] = on_ground_of(row, scene, [&](const auto& map) {
               ls::crowd crowd{map};
               const auto agents = send_walkers(crowd, scene);
               return watch_crowd(
                   scene, [&] { crowd.step(crowd_tick); }, [&](std::size_t i) { return crowd.position(agents[i]); });
           });
}

std::vector<double> crowd_figures(const std::string& row) {
    const crowd_outcome& own = crowd_outcome_of(row);
    return {own.step, own.walking_step, own.arrived, own.most_by, own.overlap, own.into_wall};
}

std::vector<double> crowd_over_detour(const std::string& row) {
    const std::string scene = row.substr(0, row.find('-'));
    const crowd_outcome& own = crowd_outcome_of(row);
    const crowd_outcome& narrow = crowd_outcome_of(scene + "-detour4");
    const crowd_outcome& wide = crowd_outcome_of(scene + "-detour12");
    return {std::min(narrow.step, wide.step) / own.step,
            std::min(narrow.walking_step, wide.walking_step) / own.walking_step,
            own.most_by / std::fmin(narrow.most_by, wide.most_by)};
}

/// The crossing is timed after ten seconds, when all are walking, from the same state on one core and on two.
std::vector<double> crowd_scaling(const std::string& row) {
    const auto nanoseconds_each = [&](int count) {
        const crowd_scene scene{false, count};
        return on_ground_of(row, scene, [&](const auto& map) {
            ls::crowd crowd{map, {.work_per_step = ls::unlimited, .workers = 2}};
            send_walkers(crowd, scene);
            for (int tick = 0; tick < 200; ++tick) crowd.step(crowd_tick, ls::std_threads{});
            const auto median_step = [&](auto... run) {
                auto copy = crowd;
                std::vector<double> times(41);
                for (double& time : times) time = time_once([&] { copy.step(crowd_tick, run...); });
                std::ranges::sort(times);
                return times[times.size() / 2] * 1000 / count;
            };
            return std::array{median_step(), median_step(ls::std_threads{})};
        });
    };
    const auto few = nanoseconds_each(1000);
    const auto many = nanoseconds_each(50'000);
    return {few[0], many[0], many[0] / few[0], many[0] / many[1]};
}

const bool crowd_added = add({"crowd",
                              "200 agents through a doorway and 1,000 at a crossing, for two minutes",
                              {{"ms a step", summary::none},
                               {"in first 30 s", summary::none},
                               {"arrived", summary::none, "all"},
                               {"95% by s", summary::none},
                               {"overlap %", summary::none, "10"},
                               {"into wall %", summary::none, "2"}},
                              rows({"doorway-mesh", "doorway-grid", "doorway-detour4", "doorway-detour12",
                                    "crossing-mesh", "crossing-grid", "crossing-detour4", "crossing-detour12"}),
                              crowd_figures}) &&
                         add({"crowd-speed",
                              "against the better of DetourCrowd's two ranges",
                              {{"over Detour", summary::smallest, "4"},
                               {"in first 30 s", summary::smallest, "4"},
                               {"95% by / Detour", summary::largest, "1"}},
                              rows({"doorway-mesh", "doorway-grid", "crossing-mesh", "crossing-grid"}),
                              crowd_over_detour}) &&
                         add({"crowd-scaling",
                              "the time for each agent at the crossing",
                              {{"1,000 ns", summary::none},
                               {"50,000 ns", summary::none},
                               {"slowdown", summary::largest, "1.5"},
                               {"two cores", summary::smallest, "1.7"}},
                              rows({"mesh", "grid"}),
                              crowd_scaling});

}  // namespace
}  // namespace bench
