// A robot's occupancy grid, searched in place. Needs no part of ROS.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/grid/detail/extent.hpp>
#include <lodestar/grid/detail/tile_world.hpp>
#include <lodestar/grid/detail/viewed_cells.hpp>
#include <lodestar/grid/square/detail/map_message.hpp>
#include <lodestar/grid/square/moves.hpp>
#include <lodestar/grid/world_space.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>

namespace lodestar {

/// The defaults follow what ROS mappers publish: a cell that is more likely occupied than free is a wall, as is unknown
/// space. So is any value that is neither 0 to 100 nor -1, which in an unsigned byte is 255.
struct occupancy_options {
    /// Occupancy from this up is a wall: 1 to 101.
    int wall_from = 50;

    /// Makes unknown space (-1) open, at this cost.
    std::optional<double> unknown_cost{};

    /// An open cell costs `1 + occupancy_cost * occupancy / 100`.
    double occupancy_cost = 2;

    /// In metres, up to 256 cells. A cell whose centre is nearer than this to any part of a wall, or to the
    /// map's edge, is closed, and no step cuts a corner. Lines keep it from the walls themselves.
    double robot_radius = 0;

    /// `moves::king` gives unit-cost 8-way moves, with the Chebyshev heuristic.
    lodestar::moves moves{};
};

namespace detail {

template <class Message>
class occupancy_reader {
public:
    occupancy_reader(const Message& message, const occupancy_options& options)
        : message_(&message), options_(options), size_(extent_of(message)),
          resolution_(static_cast<double>(message.info.resolution)) {
        const double radius = radius_in_cells();
        if (cost_error(radius) != errc::none || radius > 256) return;
        for (int dy = 0; larger(0.0, dy - 0.5) < radius; ++dy) {
            const double down = larger(0.0, dy - 0.5);
            half_widths_.push_back(
                static_cast<int>(detail::math::ceil(detail::math::sqrt(radius * radius - down * down) + 0.5)) - 1);
        }
        radius_is_valid_ = true;
    }

    const Message& message() const { return *message_; }
    const occupancy_options& options() const { return options_; }
    double radius_in_cells() const { return detail::radius_in_cells(options_.robot_radius, resolution_); }

    lodestar::error error() const {
        const map_measures made{size_, resolution_};
        if (const lodestar::error fault = made.error_for(extent_of(*message_), message_->data.size(), space()))
            return fault;
        if (!radius_is_valid_) return errc::bad_radius;
        if (options_.wall_from < 1 || options_.wall_from > 101) return errc::bad_threshold;
        if (const errc fault = cost_error(options_.occupancy_cost); fault != errc::none) return fault;
        return fault_of(
            smaller(terrain_ticks(1 + options_.occupancy_cost), terrain_ticks(options_.unknown_cost.value_or(1))));
    }

    world_space space() const { return space_of(message_->info); }

    bool is_solid(cell at) const {
        return message_->data.size() != size_.node_count() || !size_.contains(at) || has_wall(at.y, at.x, at.x);
    }

    template <class Visit>
    void each_closed_by(cell at, Visit visit) const {
        if (half_widths_.empty()) visit(at);
        const int reach = static_cast<int>(half_widths_.size()) - 1;
        for (int y = -reach; y <= reach && size_.contains(at); ++y) {
            const int half = half_widths_[static_cast<std::size_t>(gap(y, 0))];
            for (int x = -half; x <= half; ++x) visit(at + cell{x, y});
        }
    }

    double operator()(cell at) const {
        if (message_->data.size() != size_.node_count() || has_wall(at.y, at.x, at.x)) return wall;
        const int reach = static_cast<int>(half_widths_.size()) - 1;
        if (reach > 0 && !(size_.contains(at - cell{reach, reach}) && size_.contains(at + cell{reach, reach})))
            return wall;
        for (int y = at.y - reach; y <= at.y + reach; ++y) {
            const int half = half_widths_[static_cast<std::size_t>(gap(y, at.y))];
            if (has_wall(y, at.x - half, at.x + half)) return wall;
        }
        const double occupancy = value(size_.index_of(at));
        return occupancy < 0 ? options_.unknown_cost.value_or(1) : 1 + options_.occupancy_cost * occupancy / 100;
    }

private:
    /// A cell as a signed byte. A wider number that does not fit becomes 127, which is a wall.
    std::int8_t value(std::size_t index) const {
        const auto given = message_->data[index];
        static_assert(std::is_integral_v<decltype(given)>, "lodestar: an occupancy is an integer from 0 to 100, or -1");
        const bool fits =
            sizeof given == 1 || static_cast<std::uint64_t>(given) <= 100 || static_cast<std::int64_t>(given) == -1;
        return fits ? static_cast<std::int8_t>(given) : std::int8_t{127};
    }

    /// Eight cells at a time. Adding to the low seven bits of a byte sets its top one if they are high enough.
    LODESTAR_INLINE bool has_wall(int y, int first, int last) const {
        constexpr std::uint64_t ones = 0x0101010101010101;
        const std::size_t end = size_.index_of({last, y}) + std::size_t{1};
        std::uint64_t found = 0;
        for (std::size_t i = size_.index_of({first, y}); i < end; i += 8) {
            std::uint64_t cells = 0;
            if (sizeof(message_->data[0]) == 1 && std::endian::native == std::endian::little &&
                i + 8 <= size_.node_count()) {
                std::memcpy(&cells, &message_->data[i], 8);
                cells &= ~std::uint64_t{0} >> 8 * (8 - smaller<std::size_t>(end - i, 8));
            } else {
                for (std::size_t each = i; each < smaller(end, i + 8); ++each)
                    cells = cells << 8 | static_cast<std::uint8_t>(value(each));
            }
            const std::uint64_t high =
                (cells & 0x7F * ones) + static_cast<std::uint64_t>(128 - options_.wall_from) * ones;
            const std::uint64_t unknown = options_.unknown_cost ? ((cells & 0x7F * ones) + ones) & cells : 0;
            found |= (high | cells) & ~unknown;
        }
        return (found & 0x80 * ones) != 0;
    }

    const Message* message_;
    occupancy_options options_;
    extent size_;
    double resolution_;
    vector<deferred<int, Message>> half_widths_;  // of the robot's disc, by row from its centre
    bool radius_is_valid_ = false;
};

}  // namespace detail

/// Views anything shaped like `nav_msgs` `OccupancyGrid`, ROS 1 or 2, which must outlive it. Data and origin are
/// read afresh by each search; a message of another size or resolution needs a new view.
template <class Message>
class occupancy_view
    : public detail::tile_world<detail::square_lattice,
                                detail::viewed_cells<detail::extent, detail::occupancy_reader<Message>>> {
public:
    /// Inflation is worked out for the cells that a search meets, about once each.
    static constexpr graph_traits lodestar_traits =
        occupancy_view::tile_world::lodestar_traits.with(&graph_traits::is_inflated, &graph_traits::is_slow_to_read);

    explicit occupancy_view(const Message& message, const occupancy_options& options = {})
        : occupancy_view::tile_world(detail::square_lattice{moves_for(options)}, detail::extent_of(message),
                                     detail::occupancy_reader<Message>{message, options},
                                     detail::smaller(1.0, options.unknown_cost.value_or(1))) {}
    explicit occupancy_view(const Message&&, const occupancy_options& = {}) = delete;  // a temporary would dangle

    lodestar::error error() const { return this->reader().error(); }

    /// Returns whether a cell is a wall in the message itself, whatever the robot's radius. Outside the map it is.
    bool is_solid(cell at) const { return this->reader().is_solid(at); }

    /// Calls `visit(cell)` for each cell that a wall at `at` would close to the robot. Some may be outside the map.
    template <class Visit>
    void each_closed_by(cell at, Visit visit) const {
        this->reader().each_closed_by(at, visit);
    }

    /// Returns the message's resolution, origin and yaw.
    world_space space() const { return this->reader().space(); }

    /// Returns the robot's radius, measured in cells.
    double radius_in_cells() const { return this->reader().radius_in_cells(); }

    /// Returns a view of the same message for a robot of no radius.
    occupancy_view uninflated() const {
        occupancy_options options = this->reader().options();
        options.moves = moves_for(options);
        options.robot_radius = 0;
        return occupancy_view{this->reader().message(), options};
    }

private:
    /// A body cannot cut a corner.
    static lodestar::moves moves_for(const occupancy_options& options) {
        if (options.robot_radius > 0 && detail::cuts_corners(options.moves))
            return {diagonals::both_sides_open, options.moves.diagonal_cost};
        return options.moves;
    }
};

}  // namespace lodestar
