// The cells of a plain grid at which shortest paths can bend, and the clear ways between them.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/grid/square/detail/stop_planes.hpp>
#include <lodestar/grid/square/grid.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// A subgoal is an open cell diagonally off an outer corner. Two cells are linked if every octile way between them is
/// clear of walls and of other subgoals (Uras, Koenig and Hernandez, 2013).
class subgoals {
public:
    /// Saved maps depend on this rule, since it decides how their nodes are numbered.
    static bool are_exact_for(const grid& map) { return map.moves() == moves::eight && map.is_uniform(); }

    subgoals() = default;

    /// The memory that those of a map will take.
    static std::uint64_t bytes_for(const grid& map) {
        return map.stops().memory_bytes() + std::uint64_t{map.node_count()} * sizeof(node_id) +
               std::uint64_t{count_in(map)} * sizeof(cell);
    }

    explicit subgoals(const grid& map) : stops_(map.stops()), ids_(map.node_count(), no_node), cells_(count_in(map)) {
        cells_.clear();
        // The grid's own planes stop at walls and just past corners; ours at walls and at every subgoal. A cell just
        // past a corner is a subgoal, so it is enough to add to them.
        for (node_id index = 0; index < ids_.size(); ++index) {
            if (LODESTAR_USUALLY(!is_subgoal(map.exits(index)))) continue;
            ids_[index] = static_cast<node_id>(cells_.size());
            cells_.push_back(map.node_at(index));
            stops_.set(cells_.back(), straight_directions);
        }
    }

    std::size_t size() const { return cells_.size(); }
    const cell* places() const { return cells_.data(); }
    cell operator[](node_id id) const { return cells_[id]; }

    node_id id_of(const grid& map, cell at) const { return ids_[map.index_of(at)]; }

    std::size_t memory_bytes() const { return stops_.memory_bytes() + bytes_of(ids_) + bytes_of(cells_); }

    /// Calls `visit(id)` for each subgoal linked to an open cell. Returns about how many words it scanned.
    template <class Visit>
    std::size_t each_link(const grid& map, cell from, Visit visit) const {
        std::size_t words = 0;
        // How far a run may go and still find a link: short of whatever stopped an earlier run beside it.
        const auto scan = [&](cell at, unsigned direction, std::int32_t bit, int room) LODESTAR_INLINE {
            const int run = stops_.run_from(bit, room);
            words += 1 + static_cast<std::size_t>(run) / 64;
            if (run >= room) return room;
            const cell last = at + directions[direction] * run;
            if (has(map.exits(last), direction)) visit(id_of(map, last + directions[direction]));
            return run;
        };
        std::array<int, 4> straight{};
        for (unsigned direction = 0; direction < 8; direction += 2) {
            straight[direction / 2] = scan(from, direction, stops_.plane(direction).bit(from), grid::max_side + 1);
        }
        for (unsigned direction = 1; direction < 8; direction += 2) {
            const cell along = directions[direction];
            const unsigned one = direction - 1;
            const unsigned other = (direction + 1) % 8;
            int one_room = straight[one / 2];
            int other_room = straight[other / 2];
            std::int32_t one_bit = stops_.plane(one).bit(from);
            std::int32_t other_bit = stops_.plane(other).bit(from);
            const std::int32_t one_stride = stops_.plane(one).stride(along);
            const std::int32_t other_stride = stops_.plane(other).stride(along);
            for (cell at = from; has(map.exits(at), direction);) {
                at = at + along;
                one_bit += one_stride;
                other_bit += other_stride;
                if (stops_.is_stop(one_bit)) {
                    visit(id_of(map, at));
                    break;
                }
                one_room = scan(at, one, one_bit, one_room);
                other_room = scan(at, other, other_bit, other_room);
            }
        }
        return words;
    }

private:
    static bool is_subgoal(direction_set exits) {
        return (turned(exits, 1) & turned(exits, 7) & ~unsigned{exits} & ~unsigned{straight_directions}) != 0;
    }

    static std::size_t count_in(const grid& map) {
        std::size_t count = 0;
        const std::size_t cells = map.node_count();
        for (node_id index = 0; index < cells; ++index) count += std::size_t{is_subgoal(map.exits(index))};
        return count;
    }

    stop_planes stops_;
    buffer<node_id> ids_;
    buffer<cell> cells_;
};

}  // namespace lodestar::detail
