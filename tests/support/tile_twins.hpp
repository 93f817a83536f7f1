// Twins for the world suite: any tile world beside a lattice model, and any twin with links over it.
#pragma once

#include "lattice_model.hpp"
#include "world_suite.hpp"

#include <map>
#include <memory>
#include <set>

namespace test {

/// `Store` holds the cells; `set` writes one. `Map` is what is searched: the store, or a world over it.
template <class Store, class Map = const Store&>
struct tile_twin {
    using node_type = ls::node_t<std::remove_cvref_t<Map>>;

    lattice_model model;
    std::unique_ptr<Store> store;
    Map map;
    std::vector<node_type> nodes;
    std::vector<double> own_costs;
    bool terrain;

    template <class View, class NodeAt>
    tile_twin(dice& roll, lattice_model shape, Store cells, View view, NodeAt node_at)
        : model(std::move(shape)), store(std::make_unique<Store>(std::move(cells))), map(view(*store)),
          own_costs(static_cast<std::size_t>(model.count()), 1), terrain(roll.percent(50)) {
        for (int i = 0; i < model.count(); ++i) nodes.push_back(node_at(model.where(i)));
        for (const node_type each : nodes) store->set_blocked(each, false);
        for (int left = roll.below(model.count() * 2 / 3 + 1) >> roll.below(3); left > 0; --left) edit(roll);
    }

    node_type node(int i) const { return at(nodes, i); }
    int index(node_type wanted) const { return static_cast<int>(std::ranges::find(nodes, wanted) - nodes.begin()); }
    const std::vector<double>& costs() const { return own_costs; }
    network arcs(const std::vector<double>& with_costs) const { return model.arcs(with_costs); }
    std::vector<int> covered(int i, int size) const { return model.covered(i, size, node_type::dimensions); }
    double separation(int i, int j) const { return model.separation(i, j); }
    void set_kind(int i, int kind) requires requires(Store& cells) { cells.set_kind({}, 0); }
    { store->set_kind(node(i), kind); }

    std::vector<node_type> edit(dice& roll) {
        const int i = roll.below(model.count());
        const double cost = at(own_costs, i) = next_cost(roll, at(own_costs, i), terrain);
        store->set_blocked(node(i), cost == 0);
        if (cost != 0) store->set_cost(node(i), cost);
        return {node(i)};
    }
};

/// A game's own table of tiles. What it does not list is a wall.
template <class Node>
struct tile_table {
    std::map<std::array<int, 3>, double> costs;

    static std::array<int, 3> key(Node c) { return {c[0], c[1], c[Node::dimensions - 1]}; }
    void set_blocked(Node c, bool blocked) { costs[key(c)] = blocked ? ls::wall : 1; }
    void set_cost(Node c, double cost) { costs[key(c)] = cost; }

    struct reader {
        const tile_table* table;
        double operator()(Node c) const {
            const auto found = table->costs.find(key(c));
            return found == table->costs.end() ? ls::wall : found->second;
        }
    };
};

/// Adds and removes links and forbidden steps as well as making the inner twin's edits.
template <class Inner>
struct linked_twin : Inner {
    using node_type = typename Inner::node_type;

    ls::linked<std::remove_cvref_t<decltype(Inner::map)>> map;
    std::map<std::pair<int, int>, double> links;
    std::set<std::pair<int, int>> forbidden;

    template <class Make>
    linked_twin(dice& roll, Make make) : Inner(make(roll)), map(Inner::map) {
        for (int left = roll.below(80) >> roll.below(4); left > 0; --left) edit(roll);
    }

    network arcs(const std::vector<double>& with_costs) const {
        network all = Inner::arcs(with_costs);
        for (const auto& ends : forbidden)
            std::erase_if(at(all, ends.first), [&](arc out) { return out.to == ends.second; });
        for (const auto& [ends, cost] : links) {
            if (at(with_costs, ends.first) != 0 && at(with_costs, ends.second) != 0)
                at(all, ends.first).push_back({ends.second, cost});
        }
        return all;
    }

    /// A forbidden step stops a large unit by any of its cells, and a link carries it by any of them.
    network large_unit_arcs(const std::vector<double>& with_costs, int size) const {
        network all = Inner::arcs(with_costs);
        std::vector<std::vector<int>> bodies;
        std::map<std::pair<std::size_t, int>, int> position;  // by the number of a part and the cell it is on
        for (int i = 0; i < this->model.count(); ++i) {
            bodies.push_back(at(with_costs, i) != 0 ? this->covered(i, size) : std::vector<int>{});
            for (std::size_t part = 0; part < bodies.back().size(); ++part) position[{part, bodies.back()[part]}] = i;
        }
        for (int from = 0; from < this->model.count(); ++from) {
            const std::vector<int>& body = at(bodies, from);
            for (std::size_t part = 0; part < body.size(); ++part) {
                std::erase_if(at(all, from), [&](arc out) {
                    return forbidden.contains({body[part], at(bodies, out.to)[part]});
                });
            }
            for (std::size_t part = 0; part < body.size(); ++part) {
                for (auto link = links.lower_bound({body[part], 0});
                     link != links.end() && link->first.first == body[part]; ++link) {
                    const auto to = position.find({part, link->first.second});
                    if (to != position.end()) at(all, from).push_back({to->second, link->second});
                }
            }
        }
        return all;
    }

    std::vector<node_type> edit(dice& roll) {
        if (roll.percent(30)) return Inner::edit(roll);
        const int count = this->model.count();
        std::pair ends{roll.below(count), roll.below(count)};
        if (roll.percent(40)) {
            ends.second = (ends.first + 1) % count;
            const bool adding = forbidden.insert(ends).second;
            if (!adding) forbidden.erase(ends);
            map.set_forbidden(this->node(ends.first), this->node(ends.second), adding);
        } else if (!links.empty() && roll.percent(25)) {
            ends = links.begin()->first;
            links.erase(ends);
            map.remove_link(this->node(ends.first), this->node(ends.second));
        } else {
            map.add_link(this->node(ends.first), this->node(ends.second), links[ends] = roll.below(12) / 2.0);
        }
        return {this->node(ends.first), this->node(ends.second)};
    }
};

inline ls::cell as_cell(lattice_model::place p) { return {p[0], p[1]}; }
inline ls::voxel as_voxel(lattice_model::place p) { return {p[0], p[1], p[2]}; }

inline constexpr auto itself = [](const auto& store) -> decltype(auto) { return store; };

}  // namespace test
