// Takes the needless turns out of a shortest path, at the same cost.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/detail/clear_way.hpp>
#include <lodestar/grid/hex/hex.hpp>
#include <lodestar/grid/voxel/voxel.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// @name The end of the first straight leg of a shortest way over an empty map
///@{
inline cell first_bend(const square_lattice& lattice, cell from, cell to) {
    const cell bend = bend_between(lattice.rules(), from, to);
    return bend != from ? bend : to;
}

inline hex first_bend(const hex_lattice& /*lattice*/, hex from, hex to) {
    const hex step = step_towards(from, to);
    if (step.q == step.r) return {to.q, from.r};
    return step.q + step.r == 0 ? from + step * static_cast<int>(gaps_between(from, to).middle) : to;
}

inline voxel first_bend(const voxel_lattice& lattice, voxel from, voxel to) {
    const gaps<ticks> apart = gaps_between(from, to);
    const int axes = smaller(lattice.rules().axes, 1 + int{apart.middle > 0} + int{apart.shortest > 0});
    const ticks least = axes == 1 ? apart.longest : axes == 2 ? apart.middle : apart.shortest;
    // With two axes a step, enough of both must be left to pair with the third.
    const ticks paired = larger<ticks>(1, (apart.longest + apart.middle - apart.shortest) / 2);
    const auto length = static_cast<int>(axes == 2 ? smaller(least, paired) : least);
    voxel step;
    for (int taken = 0; taken < axes; ++taken) {
        int longest = -1;
        for (int axis = 0; axis < 3; ++axis) {
            if (step[axis] == 0 && (longest < 0 || gap(from[axis], to[axis]) > gap(from[longest], to[longest])))
                longest = axis;
        }
        step[longest] = to[longest] > from[longest] ? 1 : -1;
    }
    return from + step * length;
}
///@}

template <class Map>
bool is_clear_line(const Map& map, node_t<Map> from, node_t<Map> to, ticks ground) {
    const node_t<Map> step = step_towards(from, to);
    const bool has_corners =
        node_t<Map>::dimensions == 3 && step[0] * step[0] + step[1] * step[1] + step[2] * step[2] > 1;
    for (auto left = longest_gap(from, to); left > 0; --left, from = from + step) {
        if (map.entry(from + step) != ground) return false;
        if (has_corners && detail::edge_cost(map, from, from + step) == unreached<ticks>) return false;
    }
    return true;
}

/// A hierarchy or a close heuristic takes any of the equally short ways over even ground, and most of those zig-zag.
/// This puts a few straight legs in the place of each such stretch, as far as walls allow.
template <class Map>
class straightener {
    using node = node_t<Map>;

public:
    /// Keeps the path's ends, cost and status.
    void apply(const Map& map, path_for<Map>& path) {
        // A second pass starts from the first one's bends, and from the other end.
        if (path.turns().size() <= 2 || !shorten(map, path.turns(), once_)) return;
        reverse_items(once_);
        shorten(map, once_, twice_);
        const double cost = path.cost();
        path_writer::write(path, path.status(), [&](route<node>& out) {
            out.add(twice_.back());
            for (std::size_t i = twice_.size() - 1; i-- > 0;)
                out.extend(twice_[i], static_cast<std::uint32_t>(longest_gap(out.back(), twice_[i])));
            return cost;
        });
    }

    std::size_t memory_bytes() const { return bytes_of(once_) + bytes_of(twice_) + bytes_of(lengths_); }

private:
    template <class Visit>
    static bool each_leg(const Map& map, node from, node to, Visit visit) {
        for (node bend; from != to; from = bend) {
            bend = first_bend(map.lattice(), from, to);
            if (!visit(from, bend)) return false;
        }
        return true;
    }

    static ticks length_of(const Map& map, node from, node to) {
        ticks sum = 0;
        each_leg(map, from, to,
                 [&](node a, node b) { return sum += map.lattice().distance(a, b, ticks_per_step), true; });
        return sum;
    }

    /// Whether a leg and both its ends are of one ground, so that it costs the same in either direction.
    static bool is_even(const Map& map, node from, node to, ticks ground) {
        return map.entry(from) == ground && is_clear_line(map, from, to, ground);
    }

    /// Refills `out` with the turns of an equally short way. False if they are the same ones.
    bool shorten(const Map& map, const vector<node>& turns, vector<node>& out) {
        out.assign(1, turns.front());
        lengths_.assign(1, 0);
        for (std::size_t i = 1; i < turns.size(); ++i)
            lengths_.push_back(lengths_.back() + map.lattice().distance(turns[i - 1], turns[i], ticks_per_step));
        bool changed = false;
        // From `first` to `last`, the path is as short as over an empty map, and on one ground.
        for (std::size_t first = 0, last = 0; first + 1 < turns.size();) {
            const ticks ground = map.entry(turns[first]);
            for (last = larger(last, first); last + 1 < turns.size(); ++last) {
                if (!map.is_uniform() &&
                    (map.entry(turns[last + 1]) != ground || !is_even(map, turns[last], turns[last + 1], ground)))
                    break;
                if (last > first &&
                    lengths_[last + 1] - lengths_[first] != length_of(map, turns[first], turns[last + 1]))
                    break;
            }
            const std::size_t reached = add_straight_way(map, turns, first, last, out);
            changed = changed || reached > first + 1;
            first = reached;
        }
        return changed;
    }

    /// Adds the way to as late a turn up to `last` as can be reached straight, and returns its place.
    std::size_t add_straight_way(const Map& map, const vector<node>& turns, std::size_t first, std::size_t last,
                                 vector<node>& out) const {
        const ticks ground = map.entry(turns[first]);
        const auto is_clear = [&](node a, node b) { return is_clear_line(map, a, b, ground); };
        std::size_t good = first + 1;
        bool backwards = false;
        for (std::size_t bad = last + 1, tried = last; good + 1 < bad; tried = (good + bad) / 2) {
            const bool same_length = lengths_[tried] - lengths_[first] == length_of(map, turns[first], turns[tried]);
            const bool ahead = same_length && each_leg(map, turns[first], turns[tried], is_clear);
            if (ahead || (same_length && each_leg(map, turns[tried], turns[first], is_clear))) {
                good = tried;
                backwards = !ahead;
            } else {
                bad = tried;
            }
        }
        const auto start = static_cast<std::ptrdiff_t>(out.size());
        if (good == first + 1) {
            out.push_back(turns[good]);
        } else if (backwards) {
            each_leg(map, turns[good], turns[first],
                     [&](node a, node /*b*/) { return out.insert(out.begin() + start, a), true; });
        } else {
            each_leg(map, turns[first], turns[good], [&](node /*a*/, node b) { return out.push_back(b), true; });
        }
        return good;
    }

    vector<node> once_;
    vector<node> twice_;
    vector<deferred<ticks, Map>> lengths_;  // to each turn, were all ground plain
};

}  // namespace lodestar::detail
