// A property suite for map indexes: edits, partial updates and every kind of query, against the independent Dijkstra.
#pragma once

#include "tile_twins.hpp"

#include <lodestar/engine/request_queue.hpp>

namespace test {

/// The twin's map should be long, since ends that are near each other do not use the portals.
template <class Twin>
class index_suite {
    using world = std::remove_cvref_t<decltype(Twin::map)>;
    using node = ls::node_t<world>;

public:
    index_suite(Twin& twin, dice& roll) : twin_(twin), roll_(roll), kinds_(twin.costs().size()) {
        for (int i = 0; i < count(); ++i) twin.set_kind(i, at(kinds_, i) = roll.below(8));
        if (roll.percent(40) && !ls::traits_of<world>.is_hex) unit_.unit_size = 2;
        if (roll.percent(25)) unit_.prices = {{1, 0.25}, {2, 7}};
        if (roll.percent(20)) unit_.wall_prices = {{1, 3}};
    }

    /// Returns how many of the paths went through portals.
    int run(int rounds) {
        ls::map_index index{twin_.map,
                            {.units = {{}, {unit_.unit_size, unit_.prices, unit_.wall_prices}},
                             .exact = roll_.percent(75),
                             .build_later = roll_.percent(20)}};
        ls::pathfinder finder{index};
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(round);
            derive();
            for (int left = 2; left > 0; --left) ask(finder, !index.stale());
            for (int edits = roll_.percent(8) ? 600 : roll_.below(12); edits > 0; --edits) twin_.edit(roll_);
            if (roll_.percent(50)) {
                index.update();
                REQUIRE(!index.stale());
            } else if (roll_.percent(70)) {
                index.update(static_cast<std::size_t>(roll_.below(20000)));
            }
        }
        return through_portals_;
    }

private:
    int count() const { return static_cast<int>(kinds_.size()); }

    bool may_jump() const {
        if constexpr (std::is_same_v<world, ls::grid>) return twin_.map.is_uniform();
        return false;
    }

    void derive() {
        std::vector<double> own = twin_.costs();
        for (int i = 0; i < count(); ++i) {
            double& cost = at(own, i);
            if (cost != 0 && !unit_.prices.empty() && at(kinds_, i) > 0 && at(kinds_, i) < 3)
                cost = at(kinds_, i) == 1 ? 0.25 : 7;
            if (cost == 0 && !unit_.wall_prices.empty() && at(kinds_, i) == 1) cost = -3;
        }
        costs_ = body_costs(twin_, own, unit_.unit_size);
        arcs_ = body_arcs(twin_, costs_, unit_.unit_size);
    }

    template <class Finder>
    void ask(Finder& finder, bool is_current) {
        int from = roll_.below(count());
        for (int tries = 0; tries < 50 && at(costs_, from) == 0; ++tries) from = roll_.below(count());
        if (at(costs_, from) == 0) return;
        const std::vector<double> best = distances(arcs_, {from});
        const auto index = [&](const node& each) { return twin_.index(each); };
        auto near = unit_;
        near.shortest = false;
        for (int left = 4; left > 0; --left) {
            const int to = roll_.below(count());
            const bool is_plain = unit_.unit_size == 1 && unit_.prices.empty() && unit_.wall_prices.empty();
            const auto exact = is_plain ? finder.find(twin_.node(from), twin_.node(to))
                                        : finder.find(twin_.node(from), twin_.node(to), unit_);
            require_shortest(exact, arcs_, index, from, to, at(best, to));
            if (is_current && exact.status() == ls::status::unreachable) REQUIRE(finder.stats().work == 0);

            ls::path_for<world> path;
            finder.start(twin_.node(from), twin_.node(to), near);
            while (finder.advance(7) == ls::status::in_progress) continue;
            REQUIRE(finder.take(path) == exact.status());
            if (!path) continue;
            const std::vector<int> nodes = require_walkable(path, arcs_, index);
            REQUIRE((nodes.front() == from && nodes.back() == to));
            REQUIRE((!path.is_shortest() || close(path.cost(), exact.cost())));
            // The ordinary search stands in for portals that fail, which must not happen while the index is current.
            const bool is_far = std::abs(twin_.node(from)[0] - twin_.node(to)[0]) > 64;
            if (is_current && is_far && !may_jump()) REQUIRE(!path.is_shortest());
            through_portals_ += path.is_shortest() ? 0 : 1;
        }
        const int first = roll_.below(count());
        const int second = roll_.below(count());
        const auto either = finder.find(twin_.node(from), ls::any_of({twin_.node(first), twin_.node(second)}), unit_);
        REQUIRE(close(either.cost(), std::min(at(best, first), at(best, second))));

        // The plain search's `closest` is checked against the reference in the world suite.
        auto nearest = unit_;
        nearest.closest = true;
        const auto given = finder.find(twin_.node(from), twin_.node(first), nearest);
        const auto expected = ls::find_path(twin_.map, twin_.node(from), twin_.node(first), nearest);
        REQUIRE((given.status() == expected.status() && close(given.cost(), expected.cost())));
        require_walkable(given, arcs_, index);
    }

    Twin& twin_;
    dice& roll_;
    std::vector<int> kinds_;
    ls::options_for<world> unit_;
    std::vector<double> costs_;
    network arcs_;
    int through_portals_ = 0;
};

/// Sliced searches and a queue over an index, while the map is edited and the index keeps up or does not.
template <class Twin>
void run_live_index(Twin& twin, dice& roll, int rounds) {
    world_suite suite{twin, roll};
    const auto& unit = suite.unit();
    ls::map_index index{twin.map,
                        {.units = {{unit.unit_size, unit.prices, unit.wall_prices}}, .exact = roll.percent(50)}};
    const int diligence = roll.below(101);
    suite.after_edits = [&] {
        if (roll.percent(diligence)) index.update(static_cast<std::size_t>(roll.below(8000)));
    };
    ls::pathfinder finder{index};
    for (int round = 0; round < rounds; ++round, index.update()) suite.run_with_edits(finder, 1);
    ls::request_queue queue{index};
    suite.run_queue(queue, rounds);
}

inline twin_grid long_grid_twin(dice& roll) {
    return {roll, 70 + roll.below(50), 3 + roll.below(32), nth_moves(roll.percent(40) ? 0 : roll.below(8)),
            roll.percent(80)};
}

inline auto long_hex_twin(dice& roll) {
    const lattice_model model{.size = {70 + roll.below(30), 2 + roll.below(20), 1}, .hex_layout = roll.below(6)};
    const auto layout = static_cast<ls::hex_layout>(model.hex_layout);
    return tile_twin<ls::hex_grid>{roll, model, ls::hex_grid{model.size[0], model.size[1], layout}, itself,
                                   [&](auto p) { return ls::to_hex(as_cell(p), layout); }};
}

inline auto long_voxel_twin(dice& roll) {
    const lattice_model model{.size = {70 + roll.below(9), 2 + roll.below(9), 1 + roll.below(6)},
                              .axes = 1 + roll.below(3),
                              .cut_corners = roll.percent(25),
                              .vertical = roll.percent(70)};
    const ls::voxel_grid cells{model.size[0], model.size[1], model.size[2],
                               ls::voxel_moves{model.axes, model.cut_corners, model.vertical}};
    return tile_twin<ls::voxel_grid>{roll, model, cells, itself, as_voxel};
}

inline auto long_linked_voxel_twin(dice& roll) { return linked_twin<tile_twin<ls::voxel_grid>>{roll, long_voxel_twin}; }

inline auto long_linked_plane_twin(dice& roll) {
    const auto plane = [](dice& own) {
        const lattice_model model{.size = {70 + own.below(30), 2 + own.below(20), 1}, .axes = 1 + own.below(2)};
        const ls::grid cells{model.size[0], model.size[1], model.axes == 1 ? ls::moves::four : ls::moves::eight};
        return tile_twin<ls::grid>{own, model, cells, itself, as_cell};
    };
    return linked_twin<tile_twin<ls::grid>>{roll, plane};
}

}  // namespace test
