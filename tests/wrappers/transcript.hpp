// Puts every call, heuristic and option to a world, and writes down the answers that do not depend on tie-breaking.
#pragma once

#include "support/worlds.hpp"

#include <lodestar/engine/batch.hpp>

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace test {

/// The floor of a voxel world that holds the map.
inline constexpr int tested_floor = 1;

struct answer {
    std::string question;
    ls::status status = ls::status::idle;
    ls::errc cause = ls::errc::none;
    double value = 0;
};

/// What is asked. The ends may be in walls or outside the map.
struct errand {
    ls::cell from;
    ls::cell to;
    ls::cell other;
    ls::moves moves;
};

template <class World>
class transcript {
    using node = ls::node_t<World>;
    using options = ls::options_for<World>;
    using path = ls::path_for<World>;

public:
    transcript(const World& world, const errand& asked)
        : world_(world), from_(lift(asked.from)), to_(lift(asked.to)), other_(lift(asked.other)), finder_(world) {
        ask_heuristics(asked.moves);
        ask_single_calls();
        for (const auto& [name, rules] : every_option()) {
            option_name_ = name;
            ask_searchers(rules);
            ask_fields(rules);
        }
    }

    std::vector<answer> answers;

private:
    static node lift(ls::cell at) {
        if constexpr (std::is_same_v<node, ls::voxel>) {
            return {at.x, at.y, tested_floor};
        } else {
            return at;
        }
    }

    static std::vector<std::pair<const char*, options>> every_option() {
        const auto dry = [](node at) { return (at.x + 2 * at.y) % 7 != 0; };
        const auto uphill = [](node a, node b) { return b.y < a.y ? 1.5 : 0; };
        return {{"no option", {}},
                {"unit_size", {.unit_size = 2}},
                {"a bad unit_size", {.unit_size = 0}},
                {"can_enter", {.can_enter = dry}},
                {"extra_cost", {.extra_cost = uphill}},
                {"prices", {.prices = {{0, 0.5}, {1, ls::wall}}}},
                {"wall_prices", {.wall_prices = {{0, 3}}}},
                {"max_cost", {.max_cost = 4.3}},
                {"max_work", {.max_work = 100'000}},
                {"cancel", {.cancel = [] { return false; }}},
                {"snap_within", {.snap_within = 2}},
                {"closest", {.closest = true}},
                {"observer", {.observer = [](ls::event, node, double) {}}},
                {"several",
                 {.unit_size = 2, .extra_cost = uphill, .wall_prices = {{0, 3}}, .snap_within = 1.5, .closest = true}}};
    }

    void note(const std::string& call, double value, ls::status status = {}, ls::error cause = {}) {
        answers.push_back({call + ", " + option_name_, status, cause.code(), value});
    }

    void note(const std::string& call, const path& way, const options& rules = {}) {
        note(call, way.cost(), way.status(), way.error());
        CAPTURE(call, option_name_);
        REQUIRE(ls::is_walkable(world_, way, 0, rules) == !way.empty());
    }

    /// A heuristic that overestimates under these moves may find any path.
    template <class Heuristic>
    void ask_heuristic(const char* name, Heuristic heuristic, bool admissible) {
        const path way = ls::find_path(world_, from_, to_, heuristic);
        admissible ? note(name, way) : note(name, 0, way.status(), way.error());
    }

    void ask_heuristics(ls::moves moves) {
        const bool four_way = moves.diagonals == ls::diagonals::never;
        ask_heuristic("manhattan", ls::manhattan{}, four_way);
        ask_heuristic("euclidean", ls::euclidean{}, four_way || moves.diagonal_cost != ls::diagonal_cost::one);
        ask_heuristic("octile", ls::octile{}, true);
        ask_heuristic("chebyshev", ls::chebyshev{}, true);
        ask_heuristic(
            "callable", [](node a, node b) { return std::abs(a.x - b.x) / 8.0; }, true);
        note("dijkstra", ls::dijkstra{world_}.find(from_, to_));
    }

    void ask_single_calls() {
        note("find_path", ls::find_path(world_, from_, to_));
        note("pathfinder", finder_.find(from_, to_));
        note("no work", finder_.find(from_, to_, {.max_work = 0}));
        note("cancelled", ls::find_path(world_, from_, to_, {.cancel = [] { return true; }}));
        note("regions", ls::regions{world_}.connected(from_, to_));

        const path fewest = ls::bfs{world_}.find(from_, to_);
        note("bfs", static_cast<double>(fewest.size()), fewest.status(), fewest.error());

        std::vector<path> paths;
        ls::batch{world_, 1}.find(std::vector<ls::request<node>>{{from_, to_}}, paths,
                                  [](std::size_t /*count*/, const auto& job) { job(0); });
        note("batch", paths.at(0));

        if constexpr (std::is_same_v<node, ls::cell>) {
            const auto centre = [](node at) { return ls::point{at.x + 0.5, at.y + 0.5} * 0.5; };
            const auto way = ls::find_world_path(world_, ls::world_space{.cell_size = 0.5}, centre(from_), centre(to_));
            note("find_world_path", way.cost(), way.status(), way.error());
        } else {
            const path way = finder_.find(from_, to_);
            note("find_world_path", way.cost() / 2, way.status(), way.error());
        }
    }

    void ask_searchers(const options& rules) {
        const std::vector<node> ends{to_, other_};
        note("find_path", ls::find_path(world_, from_, to_, rules), rules);
        note("pathfinder", finder_.find(from_, to_, rules), rules);
        note("astar", ls::astar{world_, ls::weighted{ls::octile{}, 1}}.find(from_, to_, rules), rules);
        note("any_of goals", finder_.find(from_, ls::any_of(ends), rules), rules);
        note("any_of starts", finder_.find(ls::any_of(ends), from_, rules), rules);
        note("within", finder_.find(from_, ls::within(to_, 2.5), rules), rules);
        note("where", finder_.find(from_, ls::where([this](node at) { return at.x == to_.x; }), rules), rules);

        path way;
        finder_.start(from_, to_, rules);
        while (finder_.advance(3) == ls::status::in_progress) finder_.take(way);
        finder_.take(way);
        note("slices", way, rules);

        const std::optional<node> open = ls::nearest_open(world_, to_, 2, rules);
        note("nearest_open", open ? open->x * 100 + open->y : no_way);
    }

    void ask_fields(const options& rules) {
        const ls::flow_field field{world_, to_, rules};
        note("flow_field", field.distance(from_).value_or(no_way), field.status(), field.error());
        note("path_from", field.path_from(other_), rules);
        note("would_cut_off", field.would_cut_off({other_}, {from_}));

        ls::replanner planner{world_, to_, rules};
        path way;
        for (const node start : {from_, other_}) {
            planner.plan(start, way);
            note("replanner", way, rules);
        }

        const ls::movement_range range{world_, from_, 3.3, rules};
        note("movement_range", static_cast<double>(range.size()), range.status(), range.error());
        note("path_to", range.path_to(to_), rules);
    }

    const World& world_;
    node from_;
    node to_;
    node other_;
    ls::pathfinder<World> finder_;
    const char* option_name_ = "two ends alone";
};

}  // namespace test
