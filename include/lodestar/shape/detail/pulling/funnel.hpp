// Pulls a run of cells taut: the shortest line that passes every wall on the same side.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/shape/detail/ground.hpp>
#include <lodestar/shape/polyline.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail {

/// Open ground divides into horizontal runs of cells, joined by gates between rows. A path names the gates it goes
/// through, and the funnel algorithm (Lee and Preparata, 1984) finds the shortest line through them in linear time.
template <class World>
class funnel {
public:
    /// The line keeps `margin`, below 0.5, from walls along both axes, and stays between two columns.
    funnel(const ground<World>& land, double margin, int first_column, int last_column)
        : land_(land), margin_(margin), first_column_(first_column), last_column_(last_column) {}

    /// Begins a run. Cells more expensive than `limit` count as walls.
    void begin(ticks limit) {
        limit_ = limit;
        gates_.clear();
    }

    bool is_free(cell at) const {
        const ticks entry = land_.entry(at);
        return entry != 0 && entry <= limit_;
    }

    /// Goes from row `from_y` to the next row `to_y`, in a column that is free in both.
    void pass(int x, int from_y, int to_y) {
        const int upper = smaller(from_y, to_y);
        if (!gates_.empty() && gates_.back().upper == upper && gates_.back().first <= x && x <= gates_.back().last) {
            return gates_.pop_back();
        }
        gates_.push_back({upper, to_y - from_y, x - free_cells(x, upper, -1, x - first_column_),
                          x + free_cells(x, upper, 1, last_column_ - x)});
    }

    /// Appends the line between two points, each at least the margin inside its cell.
    void pull(point from, point to, vector<point>& out) {
        add_point(out, from);
        // Where the path turns back between two gates it must run along the wall between them, so each stretch
        // that keeps one direction is a problem apart.
        for (std::size_t first = 0, last = 0; first < gates_.size(); first = ++last) {
            while (last + 1 < gates_.size() && gates_[last + 1].down == gates_[last].down) ++last;
            if (last + 1 == gates_.size()) return pull_monotone(first, last, to, out);
            const gate& before = gates_[last];
            const gate& after = gates_[last + 1];
            const std::size_t side = after.first > before.first ? 1 : 0;
            const double y = line_of(before, 1);
            pull_monotone(first, last, {edge_of(before, side), y}, out);
            add_point(out, {edge_of(after, 1 - side), y});
        }
        add_point(out, to);
    }

private:
    struct gate {
        int upper;  // the row with the lower y
        int down;   // 1 if it is passed towards higher y, else -1
        int first;
        int last;
    };

    int free_cells(int x, int upper, int step, int most) const {
        if (const grid* const map = land_.plain_grid()) {
            return map->cells().open_in_both(map->index_of({x, upper}), map->index_of({x, upper + 1}), step, most);
        }
        int count = 0;
        while (count < most && is_free({x + step * (count + 1), upper}) && is_free({x + step * (count + 1), upper + 1}))
            ++count;
        return count;
    }

    double edge_of(const gate& at, std::size_t side) const {
        return side == 0 ? at.first - 0.5 + margin_ : at.last + 0.5 - margin_;
    }

    /// Where the path enters (-1) or leaves (1) a gate, which is twice the margin thick.
    double line_of(const gate& at, int end) const { return at.upper + 0.5 + at.down * end * margin_; }

    static bool is_narrower(const gate& a, const gate& b, std::size_t side) {
        return side == 0 ? a.first > b.first : a.last < b.last;
    }

    void pull_monotone(std::size_t first, std::size_t last, point to, vector<point>& out) {
        for (vector<point>& chain : chains_) chain.clear();
        heads_ = {};
        const int down = gates_[first].down;
        for (std::size_t i = first; i <= last; ++i) {
            for (const int end : {-1, 1}) {
                const bool outermost = i == (end < 0 ? first : last);
                for (std::size_t side = 0; side < 2; ++side) {
                    // Only a corner that juts out can bend the line.
                    if (!outermost && !is_narrower(gates_[i], gates_[end < 0 ? i - 1 : i + 1], side)) continue;
                    const point corner{edge_of(gates_[i], side), line_of(gates_[i], end)};
                    // After and before a turn back, one end lies on a gate's own line.
                    if (corner.y != out.back().y && corner.y != to.y) add(side, down, corner, out);
                }
            }
        }
        add(0, down, to, out);
        for (std::size_t i = heads_[0]; i < chains_[0].size(); ++i) add_point(out, chains_[0][i]);
    }

    /// Each chain is the shortest way from the apex, `out.back()`, to the last corner on its side.
    void add(std::size_t side, int down, point corner, vector<point>& out) {
        const double sign = side == 0 ? -down : down;
        const auto inwards = [&](point from, point via) { return sign * cross(via - from, corner - from); };
        vector<point>& own = chains_[side];
        while (own.size() > heads_[side]) {
            const point before = own.size() > heads_[side] + 1 ? own[own.size() - 2] : out.back();
            if (inwards(before, own.back()) < 0) break;
            own.pop_back();
        }
        const vector<point>& other = chains_[1 - side];
        std::size_t& head = heads_[1 - side];
        while (own.size() == heads_[side] && head < other.size() && inwards(out.back(), other[head]) > 0)
            add_point(out, other[head++]);
        own.push_back(corner);
    }

    const ground<World>& land_;
    double margin_;
    int first_column_;
    int last_column_;
    ticks limit_ = 0;
    vector<gate> gates_;
    std::array<vector<point>, 2> chains_;
    std::array<std::size_t, 2> heads_{};
};

}  // namespace lodestar::detail
