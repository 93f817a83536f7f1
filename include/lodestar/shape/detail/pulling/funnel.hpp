// Pulls a line taut through a row of gates: the shortest line that passes every wall on the same side.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/shape/polyline.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail {

/// Open ground divides into convex strips, joined by horizontal gates. A path names the gates it goes through, and the
/// funnel algorithm (Lee and Preparata, 1984) finds the shortest line through them in linear time.
class funnel {
public:
    struct gate {
        int level;  ///< The same for all gates on one line.
        int down;   ///< 1 if it is passed towards higher y, else -1.
        double y;
        double first;  ///< The x of its ends.
        double last;
    };

    /// The line keeps `margin` from the ends of gates, along each axis.
    explicit funnel(point margin) : margin_(margin) {}

    void clear() { gates_.clear(); }
    void pass(const gate& next) { gates_.push_back(next); }

    /// If crossing a level at `x` goes back through the last gate, forgets that gate and returns true.
    bool goes_back(int level, double x) {
        if (gates_.empty() || gates_.back().level != level || x < gates_.back().first || x > gates_.back().last)
            return false;
        gates_.pop_back();
        return true;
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
    double edge_of(const gate& at, std::size_t side) const {
        return side == 0 ? at.first + margin_.x : at.last - margin_.x;
    }

    /// Where the path enters (-1) or leaves (1) a gate, which is twice the margin thick.
    double line_of(const gate& at, int end) const { return at.y + at.down * end * margin_.y; }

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

    point margin_;
    vector<gate> gates_;
    std::array<vector<point>, 2> chains_;
    std::array<std::size_t, 2> heads_{};
};

}  // namespace lodestar::detail
