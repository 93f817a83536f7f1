// A map whose opposite edges meet.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/graph/detail/wrapper.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <cstdint>

namespace lodestar {

enum class wrap : std::uint8_t { x = 1, y = 2, both = 3 };

/// Shows any bounded tile world as a cylinder or torus. It copies nothing and sees the world's edits. Ends must lie
/// inside the map, and `wrapped_to_map` puts them there.
template <class World>
class wrapped : public detail::overlay<World> {
    static_assert(
        requires(const World& world) { world.period(0); },
        "lodestar: only a bounded tile world can wrap; put links over the wrapped world, not under it");
    using node = node_t<World>;

public:
    static constexpr graph_traits lodestar_traits =
        detail::overlay<World>::lodestar_traits.with(&graph_traits::is_two_way, &graph_traits::wraps);

    wrapped(const World& world, wrap axes) : detail::overlay<World>(world), axes_(axes) {}
    wrapped(const World&&, wrap) = delete;  // a temporary would dangle

    lodestar::error error() const {
        if (const lodestar::error fault = detail::overlay<World>::error()) return fault;
        for (int axis = 0; axis < 2; ++axis) {
            if (wraps(axis) && !this->base().period(axis)) return errc::odd_hex_seam;
        }
        return {};
    }

    /// Returns the cell of the map that `at` stands for, however many times round it is.
    LODESTAR_INLINE node wrapped_to_map(node at) const {
        const World& world = this->base();
        if (LODESTAR_USUALLY(world.contains(at)) || error() || !detail::is_in_range(at)) return at;
        const cell place = world.place(at);
        const cell size{world.width(), world.height()};
        for (int axis = 0; axis < 2; ++axis) {
            const int laps = place[axis] / size[axis] - (place[axis] % size[axis] < 0);
            if (wraps(axis)) at = at - *world.period(axis) * laps;
        }
        return at;
    }

    /// @name The graph interface, in ticks
    ///@{
    template <bool Backward, class Costs, class Visit>
    LODESTAR_INLINE void steps(node at, Costs costs, Visit visit) const {
        this->base().template steps<Backward>(
            at, [&](node other) { return costs(wrapped_to_map(other)); },
            [&](node other, ticks cost) { visit(wrapped_to_map(other), cost); });
    }

    template <class Visit>
    LODESTAR_INLINE void neighbors(node at, Visit visit) const {
        steps<false>(
            at, [this](node to) { return this->entry(to); }, visit);
    }

    template <class Visit>
    void predecessors(node at, Visit visit) const {
        steps<true>(
            at, [this](node from) { return this->entry(from); }, visit);
    }

    ticks estimate(node from, node to) const {
        return nearest_image(from, to, [&](node image) { return this->base().estimate(from, image); });
    }

    template <class Formula>
    ticks measure(node from, node to) const {
        return nearest_image(from, to, [&](node image) { return this->base().template measure<Formula>(from, image); });
    }

    double separation(node from, node to) const {
        return nearest_image(from, to, [&](node image) { return detail::separation(this->base(), from, image); });
    }

    node offset_between(node from, node to) const {
        node best = to;
        nearest_image(from, to, [&](node image) {
            if (detail::separation(this->base(), from, image) < detail::separation(this->base(), from, best))
                best = image;
            return 0;
        });
        return best - from;
    }
    ///@}

private:
    bool wraps(int axis) const { return (static_cast<int>(axes_) >> axis & 1) != 0; }

    /// Along each axis the way is either direct or over the seam on the far side from `to`.
    template <class Distance>
    auto nearest_image(node from, node to, Distance distance) const {
        const World& world = this->base();
        const cell ahead = world.place(to) - world.place(from);
        const auto seam = [&](int axis) {
            return wraps(axis) ? world.period(axis).value_or(node{}) * (ahead[axis] > 0 ? -1 : 1) : node{};
        };
        const node over_x = seam(0);
        const node over_y = seam(1);
        return detail::smaller(detail::smaller(distance(to), distance(to + over_x)),
                               detail::smaller(distance(to + over_y), distance(to + over_x + over_y)));
    }

    wrap axes_;
};

}  // namespace lodestar
