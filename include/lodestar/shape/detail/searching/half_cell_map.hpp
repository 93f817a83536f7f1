// Where a body fits, at every half cell of a square world.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/shape/detail/clearance.hpp>

#include <array>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// Node (x, y) is the point (x / 2, y / 2) from `origin`. The middle of every straight door is a row of nodes, and a
/// path of their steps can stay within a quarter of a cell of any curve, which bounds what a search of them can miss.
/// Walls have their sides on these rows too, so a straight step is nearest to each wall at one of its ends.
/// Nodes are worked out as they are asked for, 64 x 64 at a time.
template <class World>
class half_cell_map {
public:
    /// With a `corridor`, only the nodes that the body could reach from one of those points are open.
    half_cell_map(const ground<World>& land, body shape, cell origin, const vector<point>* corridor = nullptr)
        : land_(land), shape_(shape), origin_(origin), corridor_(corridor),
          spread_(1 + static_cast<int>(2 * shape.half_side)) {
        for (int rows = 0; is_too_near(0, rows); ++rows) {
            int columns = static_cast<int>(2 * shape.rounding) + 1;
            while (!is_too_near(columns, rows)) --columns;
            widths_.push_back(columns);
        }
    }

    /// A diagonal step needs only its ends open, since `is_too_near` closes the ends of any that would clip a corner.
    /// For a sharper body that would close doors, so there it needs both sides open.
    lodestar::moves moves() const { return {is_round() ? diagonals::always : diagonals::both_sides_open}; }

    point position_of(cell node) const { return centre_of(origin_) + centre_of(node) * 0.5; }
    cell node_near(point at) const { return cell_at((at - centre_of(origin_)) * 2); }

    LODESTAR_INLINE bool is_open(cell node) {
        const cell block{node.x >> 6, node.y >> 6};
        if (LODESTAR_RARELY(block != last_block_ || last_ == no_node)) load_block(block);
        return !has_node(blocks_[last_], node);
    }

    /// What a node costs to enter, or `wall`. One on the border between cells pays for the more expensive.
    LODESTAR_INLINE double cost(cell node) {
        if (!is_open(node)) return wall;
        return ticks_to_steps(land_.is_uniform() ? land_.cheapest() : terrain_at(node));
    }

    /// Whether the centre of the body would be inside a wall or on its edge.
    bool is_solid(cell node) const { return !body_fits(land_, position_of(node), position_of(node), {0, 0.1}); }

private:
    using rows_of_block = std::array<std::uint64_t, 64>;  // a bit for each node
    using priced_nodes =
        vector<std::pair<cost_t<World>, rows_of_block>>;  // by price, where the body overlaps such a wall

    static bool has_node(const rows_of_block& rows, cell node) {
        return (rows[static_cast<std::size_t>(node.y & 63)] >> (node.x & 63) & 1) != 0;
    }

    bool is_round() const { return shape_.rounding > 0.5 + 1e-9; }

    /// For a node that lies so many half cells beyond a corner of the body's square round a wall.
    bool is_too_near(int columns, int rows) const {
        const double limit = larger(0.0, 2 * shape_.rounding - 2e-9);
        const bool ends_diagonal = is_round() && (columns == rows + 1 || rows == columns + 1);
        return columns * columns + rows * rows - (ends_diagonal ? 0.5 : 0) < limit * limit;
    }

    /// For a node of the last block that was read.
    ticks terrain_at(cell node) const {
        const cell low = origin_ + cell{node.x >> 1, node.y >> 1};
        const cell high = origin_ + cell{(node.x + 1) >> 1, (node.y + 1) >> 1};
        ticks most = low == high ? land_.entry(low) : larger(land_.entry(low), land_.entry(high));
        // Where four cells meet, the cheaper diagonal counts, so that a slanting road stays a road.
        if (low.x != high.x && low.y != high.y)
            most = smaller(most, larger(land_.entry({low.x, high.y}), land_.entry({high.x, low.y})));
        for (const auto& [price, nodes] : priced_[last_]) most = has_node(nodes, node) ? larger(most, price) : most;
        return larger(most, land_.cheapest());
    }

    LODESTAR_NOINLINE void load_block(cell block) {
        last_ = no_node;
        const node_id id = numbers_.id_of({}, block);
        if (id == blocks_.size()) build_block(block * 64);
        last_block_ = block;
        last_ = id;
    }

    static std::uint64_t bits_between(int first, int last) {
        first = larger(first, 0);
        last = smaller(last, 63);
        return first > last ? 0 : ~std::uint64_t{0} >> (63 - last + first) << first;
    }

    void build_block(cell corner) {
        rows_of_block closed{};
        priced_nodes priced;
        if (corridor_ != nullptr) close_outside_corridor(corner, closed);
        // Walls are found by the body's centre. This is the block's first node, in half cells from `origin_`.
        const cell first = corner + cell{land_.unit_size() - 1, land_.unit_size() - 1};
        // A square may touch a wall, so without rounding the nodes on its rim stay open.
        const int rim = widths_.empty() ? -1 : 0;
        const int reach = spread_ + static_cast<int>(widths_.size()) - 1;
        for (int y = (first.y - reach + 1) >> 1; 2 * y <= first.y + 63 + reach; ++y) {
            const int row = 2 * y - first.y;
            const auto mark_near = [&](rows_of_block& marks, int begin, int end) {
                for (int j = larger(0, row - reach); j <= smaller(63, row + reach); ++j) {
                    const auto beyond = static_cast<std::size_t>(larger(0, std::abs(j - row) - spread_));
                    const int width = spread_ + (rim < 0 ? rim : widths_[beyond]);
                    marks[static_cast<std::size_t>(j)] |= bits_between(2 * (begin - origin_.x) - first.x - width,
                                                                       2 * (end - origin_.x) - first.x + width);
                }
                return true;
            };
            const int left = origin_.x + ((first.x - reach + 1) >> 1);
            const int right = origin_.x + ((first.x + 63 + reach) >> 1);
            each_wall_run(land_, origin_.y + y, left, right,
                          [&](int begin, int end) { return mark_near(closed, begin, end); });
            const auto price_at = [&](int x) {
                return land_.is_priced_wall({x, origin_.y + y}) ? land_.part_entry({x, origin_.y + y}) : 0;
            };
            for (int x = left; land_.may_break_walls() && x <= right; ++x) {
                const ticks price = price_at(x);
                if (price == 0) continue;
                const int begin = x;
                while (x < right && price_at(x + 1) == price) ++x;
                const std::size_t same = first_where(priced, [&](const auto& each) { return each.first == price; });
                if (same == priced.size()) priced.emplace_back(price, rows_of_block{});
                mark_near(priced[same].second, begin, x);
            }
        }
        // Both lists must grow together, even if memory runs out.
        priced_.resize(blocks_.size() + 1);
        priced_.back() = std::move(priced);
        blocks_.push_back(closed);
    }

    void close_outside_corridor(cell corner, rows_of_block& closed) const {
        const int reach = static_cast<int>(2 * shape_.longest_escape()) + 1;
        closed.fill(~std::uint64_t{0});
        for (const point at : *corridor_) {
            const cell node = node_near(at) - corner;
            const std::uint64_t open = bits_between(node.x - reach, node.x + reach);
            for (int j = larger(0, node.y - reach); open != 0 && j <= smaller(63, node.y + reach); ++j)
                closed[static_cast<std::size_t>(j)] &= ~open;
        }
    }

    const ground<World>& land_;
    body shape_;
    cell origin_;
    const vector<point>* corridor_;
    int spread_;                           // half cells from a wall's centre to the side of the body's square round it
    vector<deferred<int, World>> widths_;  // of the rounding, in half cells, by row beyond that square
    hashed_store<nodes_of_type<deferred<cell, World>>> numbers_;
    vector<deferred<rows_of_block, World>> blocks_;  // the closed nodes
    vector<priced_nodes> priced_;
    cell last_block_;
    node_id last_ = no_node;
};

}  // namespace lodestar::detail
