// A unit with random rules, and the model of a world as that unit sees it. The checks in this folder build on it in
// turn.
//
// A Twin pairs a world with its model. It has `map`, `costs()` (0 for a wall), `node(i)`, `index(node)`,
// `arcs(costs)` (negative for a priced wall), `covered(i, size)` (-1 for a cell outside), `separation(i, j)` and
// `edit(roll)`, which returns the nodes it changed; and perhaps `set_kind(i, kind)`.
#pragma once

#include "../worlds.hpp"

#include <algorithm>
#include <type_traits>

namespace test {

/// What each position costs a unit that pays for the most expensive of its cells.
template <class Twin>
std::vector<double> body_costs(const Twin& twin, const std::vector<double>& own, int size) {
    std::vector<double> costs = own;
    for (int i = 0; i < static_cast<int>(own.size()) && size > 1; ++i) {
        double& whole = at(costs, i);
        for (const int part : twin.covered(i, size)) {
            const double cost = part >= 0 && whole != 0 ? at(own, part) : 0;
            whole = cost == 0 ? 0 : std::max(std::abs(whole), std::abs(cost)) * (whole < 0 || cost < 0 ? -1 : 1);
        }
    }
    return costs;
}

template <class Twin>
network body_arcs(const Twin& twin, const std::vector<double>& costs, int size) {
    if constexpr (requires { twin.large_unit_arcs(costs, 2); }) {
        if (size > 1) return twin.large_unit_arcs(costs, size);
    }
    return twin.arcs(costs);
}

template <class Twin>
class unit_model {
public:
    unit_model(Twin& twin, dice& roll) : twin_(twin), roll_(roll), kinds_(twin.costs().size()) {
        if constexpr (has_kinds) {
            for (int i = 0; i < count(); ++i) twin.set_kind(i, at(kinds_, i) = roll.below(3));
        }
        choose_unit();
    }

    const auto& unit() const { return unit_; }

protected:
    using world = std::remove_cvref_t<decltype(Twin::map)>;
    using node = ls::node_t<world>;
    using path_type = ls::path_for<world>;
    static constexpr bool has_kinds = requires(Twin & twin) { twin.set_kind(0, 1); };
    static constexpr bool journalled = ls::has_revision<world>;

    int count() const { return static_cast<int>(kinds_.size()); }
    auto index() const {
        return [this](const node& each) { return twin_.index(each); };
    }

    std::vector<int> some(int how_many) {
        std::vector<int> chosen;
        while (how_many-- > 0) chosen.push_back(roll_.below(count()));
        return chosen;
    }

    std::vector<node> nodes(const std::vector<int>& chosen) const {
        std::vector<node> all;
        all.reserve(chosen.size());
        for (const int i : chosen) all.push_back(twin_.node(i));
        return all;
    }

    std::vector<int> indices(const path_type& path) const {
        std::vector<int> all;
        for (const node& each : path) all.push_back(twin_.index(each));
        return all;
    }

    std::vector<int> open_only(std::vector<int> chosen) const {
        std::erase_if(chosen, [&](int i) { return at(costs_, i) == 0; });
        return chosen;
    }

    int blocked_if_any() {
        derive();
        int chosen = roll_.below(count());
        for (int tries = 0; tries < 20 && at(costs_, chosen) != 0; ++tries) chosen = roll_.below(count());
        return chosen;
    }

    /// The least `measure(cell)` over the cells of the unit at an open position.
    template <class Measure>
    auto least_over_body(int position, Measure measure) const {
        auto least = measure(position);
        if (unit_.unit_size == 1 || at(costs_, position) == 0) return least;
        for (const int part : twin_.covered(position, unit_.unit_size)) least = std::min(least, measure(part));
        return least;
    }

    double range_to(int position, int target) const {
        return least_over_body(position, [&](int part) { return twin_.separation(part, target); });
    }

    static bool is_forbidden(int i) { return i % 11 == 5; }
    static int extra(int from, int to) { return (from + 2 * to) % 3; }

    /// Half the units have no rules; the rest have any mix of them.
    void choose_unit() {
        if (roll_.percent(50)) return;
        if (roll_.percent(40)) unit_.can_enter = [this](const node& each) { return !is_forbidden(twin_.index(each)); };
        if (roll_.percent(30)) {
            unit_.extra_cost = [this](const node& a, const node& b) { return extra(twin_.index(a), twin_.index(b)); };
        }
        if (!ls::tile_graph<world>) return;
        if (roll_.percent(50)) unit_.unit_size = 2 + roll_.below(4) / 3;
        if (has_kinds && roll_.percent(30)) unit_.prices = {{1, 0.0625}, {2, 7}};
        if (has_kinds && roll_.percent(30)) unit_.wall_prices = {{1, 3}};
    }

    /// The model's costs and arcs as the unit sees them.
    void derive(const std::vector<int>& also_blocked = {}) {
        std::vector<double> own = twin_.costs();
        for (const int i : also_blocked) at(own, i) = 0;
        for (int i = 0; i < count(); ++i) {
            double& cost = at(own, i);
            if (cost != 0 && !unit_.prices.empty() && at(kinds_, i) != 0) cost = at(kinds_, i) == 1 ? 0.0625 : 7;
            if (cost == 0 && !unit_.wall_prices.empty() && at(kinds_, i) == 1) cost = -3;
            if (unit_.can_enter && is_forbidden(i)) cost = 0;
        }
        costs_ = body_costs(twin_, own, unit_.unit_size);
        arcs_ = body_arcs(twin_, costs_, unit_.unit_size);
        for (int from = 0; from < count() && unit_.extra_cost; ++from) {
            for (arc& out : at(arcs_, from)) out.cost += extra(from, out.to);
        }
    }

    void require_cost(const path_type& path, double shortest) const {
        CAPTURE(shortest, path.cost(), ls::to_string(path.status()));
        REQUIRE(static_cast<bool>(path) == (shortest != no_way));
        if (!path) return;
        require_walkable(path, arcs_, index());
        REQUIRE(close(static_cast<double>(path.cost()), shortest));
    }

    Twin& twin_;
    dice& roll_;
    std::vector<int> kinds_;
    ls::options_for<world> unit_;
    std::vector<double> costs_;
    network arcs_;
};

}  // namespace test
