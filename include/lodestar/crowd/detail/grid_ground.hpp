// All that a crowd asks of a square grid. mesh_ground.hpp says what each call does.
#pragma once

#include <lodestar/crowd/detail/route.hpp>
#include <lodestar/engine/request_queue.hpp>
#include <lodestar/navmesh/detail/geometry/frame.hpp>
#include <lodestar/navmesh/detail/searching/clearance.hpp>
#include <lodestar/tile/tiles.hpp>

#include <cstdint>

namespace lodestar::detail::crowds {

/// Returns the map that has the cells, under any index, baking or links.
template <class Map>
const auto& cells_of(const Map& map) {
    if constexpr (requires { map.map(); }) {
        return cells_of(map.map());
    } else if constexpr (traits_of<Map>.has_links) {
        return cells_of(map.base());
    } else {
        return map;
    }
}

template <class Map>
class grid_ground {
public:
    struct scratch {
        buffer<std::uint8_t> window;
    };

    grid_ground(const Map& map, const price_list& prices, scratch& memory)
        : map_(map), prices_(prices), frame_(frame_of(map)), corner_(frame_.site_of({-0.5, -0.5})), memory_(memory) {}

    static exact::frame frame_of(const Map& map) {
        return exact::frame::round({-0.5, -0.5}, {cells_of(map).width() - 0.5, cells_of(map).height() - 0.5});
    }
    static plane plane_of(const Map& /*map*/) { return plane::unnamed; }

    bool is_uneven() const {
        if constexpr (requires { cells_of(map_).is_uniform(); })
            return !prices_.empty() || !cells_of(map_).is_uniform();
        return true;
    }

    error place(const mesh_point& given, footing& out) const {
        if (const error fault = position_error(given)) return fault;
        const site at = site_of(given);
        const cell own = cell_of(at);
        const cell centre{larger(0, smaller(own.x, width() - 1)), larger(0, smaller(own.y, height() - 1))};
        number least = unreached<number>;
        const auto offer = [&](cell each) {
            if (entry(each) == 0) return true;
            // A body that has to be moved is put well inside the cell, so that it has a side to every wall.
            const number margin = each == own ? 1 : side() / 8;
            const site low = corner_of(each) + offset{margin, margin};
            const site high = corner_of(each + cell{1, 1}) + offset{-margin, -margin};
            const site nearest{larger(low.x, smaller(at.x, high.x)), larger(low.y, smaller(at.y, high.y))};
            if (const number away = length(nearest - at); away < least) least = away, out = {nearest};
            return true;
        };
        for (int ring = 0; ring < larger(width(), height()) && (ring - 1) * side() < least; ++ring)
            each_offset<cell>(-ring, ring, ring > 0, [&](cell by) { return offer(centre + by); });
        return least == unreached<number> ? errc::blocked : errc::none;
    }

    static error goal_error(const mesh_point& at) { return position_error(at, plane::unnamed); }
    bool refresh(footing& own, std::uint64_t /*since*/) const { return entry(cell_of(own.at)) != 0; }
    mesh_point position_of(const footing& own) const { return frame_.point_of(own.at); }
    site site_of(const mesh_point& at) const { return frame_.site_of({at.x, at.y}); }

    template <class Visit>
    void each_wall(const footing& own, number range, Visit visit) const {
        each_wall_in(cell_of(own.at + offset{-range, -range}), cell_of(own.at + offset{range, range}), visit);
    }

    void move(footing& own, site to) const {
        if (cell_of(to) == cell_of(own.at) || price_line(own, {to}, 2) >= 0) own.at = to;
    }

    number price_line(const footing& from, const footing& to, number radius) const {
        const exact::capsule move = exact::capsule::between(from.at, to.at);
        const offset way = to.at - from.at;
        const number pieces = larger(exact::magnitude(way.x), exact::magnitude(way.y)) / (4 * side()) + 1;
        radius = larger<number>(radius, 2);
        bool is_clear = true;
        for (number i = 0; i < pieces && is_clear; ++i) {
            exact::box zone;
            for (const number part : {i, i + 1})
                zone.add(from.at + offset{way.x * part / pieces, way.y * part / pieces});
            zone = zone.grown(radius + 2);
            each_wall_in(cell_of(zone.low), cell_of(zone.high), [&](site a, site b) {
                is_clear = is_clear && !move.touches(move.local(a), move.local(b), radius);
            });
        }
        if (!is_clear || !is_uneven()) return is_clear ? move.length : -1;
        const number samples = 8 * pieces;
        number sum = 0;
        for (number i = 1; i < 2 * samples; i += 2)
            sum += entry(cell_of(from.at + offset{way.x * i / (2 * samples), way.y * i / (2 * samples)}));
        return exact::priced(move.length, sum / samples);
    }

    /// Paths are searched for the smallest square of cells that holds the disc.
    template <class Queue>
    request_handle ask(Queue& queue, const footing& from, const mesh_point& goal, number radius, int priority) const {
        const int size = size_for(radius);
        grid_options options{.unit_size = size, .prices = prices_};
        if (cuts_corners(cells_of(map_).lattice().rules())) {
            options.extra_cost = [map = &map_, barred = barred_kinds(), size](cell a, cell b) {
                return is_squeeze(*map, barred, a, b, size) ? max_terrain_cost : 0.0;
            };
        }
        const cell start = standing_cell(options, from.at, size);
        const cell end = standing_cell(options, site_of(goal), size);
        options.closest = true;
        return queue.ask(start, cell{larger(0, smaller(end.x, width() - 1)), larger(0, smaller(end.y, height() - 1))},
                         options, priority);
    }

    void read(const grid_path& path, const mesh_point& goal, number radius, buffer<waypoint>& out) const {
        const int size = size_for(radius);
        const auto add = [&](cell at, number link_cost) {
            const site centre = corner_of(at) + offset{size * side() / 2, size * side() / 2};
            if (out.empty() || out.back().where.at != centre) out.push_back({{centre}, link_cost});
        };
        const std::uint64_t barred = barred_kinds();
        cell last = path.front();
        cell heading{};
        add(last, -1);
        for (const cell at : path) {
            if (is_squeeze(map_, barred, last, at, size) && !traits_of<Map>.has_links) break;
            // A body goes round a corner that the map's moves may cut.
            if (const cell one{last.x, at.y}, other{at.x, last.y};
                is_diagonal(last, at) && is_closed(map_, barred, one, size) != is_closed(map_, barred, other, size) &&
                cuts_corners(cells_of(map_).lattice().rules())) {
                add(last, -1);
                last = is_closed(map_, barred, one, size) ? other : one;
                heading = {};
            }
            if (at - last != heading) add(last, -1);
            if (longest_gap(last, at) > 1 || (traits_of<Map>.has_links && is_parted(last, at)))
                add(last, -1), add(at, link_cost(last, at, size));
            heading = at - std::exchange(last, at);
        }
        add(last, -1);
        // The goal may be a little to one side, or too near to a wall for the body.
        const footing end = out.back().where;
        const offset rest = site_of(goal) - end.at;
        if (last != path.back() || rough_length(rest) > 2 * size * side()) return;
        for (const offset tried : {rest, offset{rest.x, 0}, offset{0, rest.y}}) {
            if (tried != offset{} && price_line(end, {end.at + tried}, radius - radius / 64) >= 0)
                return out.push_back({{end.at + tried}});
        }
    }

    bool has_link(const footing& from, const footing& to, number radius) const {
        const int size = size_for(radius);
        return link_cost(lowest_cell(from.at, size), lowest_cell(to.at, size), size) >= 0;
    }

private:
    int width() const { return cells_of(map_).width(); }
    int height() const { return cells_of(map_).height(); }
    number side() const { return number{1} << frame_.scale_bits(); }
    cell cell_of(site at) const {
        return {(at - corner_).x >> frame_.scale_bits(), (at - corner_).y >> frame_.scale_bits()};
    }
    site corner_of(cell at) const { return corner_ + offset{at.x * side(), at.y * side()}; }
    int size_for(number radius) const {
        return static_cast<int>(smaller<number>((2 * radius - radius / 512) / side() + 1, max_unit_size));
    }
    cell lowest_cell(site centre, int size) const {
        return cell_of(centre + offset{(1 - size) * side() / 2, (1 - size) * side() / 2});
    }

    LODESTAR_INLINE ticks entry(cell at) const {
        const ticks own = larger<ticks>(cells_of(map_).entry(at), 0);
        if constexpr (traits_of<Map>.has_kinds)
            return own == 0 || prices_.empty() ? own : prices_.entry(map_.kind(at), own);
        return own;
    }

    /// Returns a bit for each kind that is priced as a wall. Unlike the prices, that fits in a callback.
    std::uint64_t barred_kinds() const {
        std::uint64_t bits = 0;
        for (unsigned kind = 0; !prices_.empty() && kind < terrain_kind::count; ++kind)
            bits |= std::uint64_t{prices_.entry(kind, 1) == 0} << kind;
        return bits;
    }

    /// Returns the cell nearest to a centre at which the square fits, and from which the centre is in sight.
    cell standing_cell(const grid_options& options, site centre, int size) const {
        const unit_view<Map> view{map_, options};
        const cell own = lowest_cell(centre, size);
        cell best = own;
        number least = unreached<number>;
        for (int ring = 0; ring <= size && least == unreached<number>; ++ring) {
            each_offset<cell>(-ring, ring, ring > 0, [&](cell by) {
                const site tried = corner_of(own + by) + offset{size * side() / 2, size * side() / 2};
                if (squared(tried - centre) < least && map_.contains(own + by) && view.is_open(own + by) &&
                    (ring == 0 || price_line({centre}, {tried}, 0) >= 0))
                    least = squared(tried - centre), best = own + by;
                return true;
            });
        }
        return best;
    }

    static bool is_diagonal(cell from, cell to) { return gap(from.x, to.x) == 1 && gap(from.y, to.y) == 1; }

    static bool is_closed(const Map& map, std::uint64_t barred, cell low, int size) {
        for (int i = 0; i < size * size; ++i) {
            const cell at = low + cell{i % size, i / size};
            if (cells_of(map).entry(at) <= 0) return true;
            if constexpr (traits_of<Map>.has_kinds) {
                if ((barred >> map.kind(at).value() & 1) != 0) return true;
            }
        }
        return false;
    }

    /// Whether a diagonal step passes between two walls, which the map's moves may allow but no body can do.
    static bool is_squeeze(const Map& map, std::uint64_t barred, cell from, cell to, int size) {
        return is_diagonal(from, to) && is_closed(map, barred, {from.x, to.y}, size) &&
               is_closed(map, barred, {to.x, from.y}, size);
    }

    /// Whether there is no step between two cells that touch, so that only a link can join them.
    bool is_parted(cell from, cell to) const {
        return price_line({corner_of(from) + offset{side() / 2, side() / 2}},
                          {corner_of(to) + offset{side() / 2, side() / 2}}, 0) < 0 &&
               !cuts_corners(cells_of(map_).lattice().rules());
    }

    number link_cost(cell from, cell to, int size) const {
        const grid_options options{.unit_size = size, .prices = prices_};
        const ticks cost = detail::edge_cost(unit_view<Map>{map_, options}, from, to);
        return cost == unreached<ticks> ? -1 : smaller(exact::scaled(cost, side(), ticks_per_step), number{1} << 40);
    }

    bool has_thin_wall(cell a, cell b) const {
        if constexpr (traits_of<Map>.has_links)
            return !map_.only_adds_edges() && detail::edge_cost(map_, a, b) == unreached<ticks> &&
                   detail::edge_cost(map_, b, a) == unreached<ticks>;
        return false;
    }

    /// Sides of cells that are in line are given as one wall, whose ends are then the only corners.
    template <class Visit>
    void each_wall_in(cell low, cell high, Visit visit) const {
        low = {larger(low.x, -1), larger(low.y, -1)};
        high = {smaller(high.x, width()), smaller(high.y, height())};
        const cell size = high - low + cell{1, 1};
        if (size.x <= 0 || size.y <= 0) return;
        const auto count = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
        if (memory_.window.size() < count) memory_.window.resize(count);
        std::uint8_t* const open = memory_.window.data();
        std::size_t open_count = 0;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) open_count += open[y * size.x + x] = entry(low + cell{x, y}) != 0;
        }
        if (open_count == count && !traits_of<Map>.has_links) return;
        for (const int axis : {0, 1}) {
            const cell along = axis == 0 ? cell{1, 0} : cell{0, 1};
            const cell across = axis == 0 ? cell{0, 1} : cell{1, 0};
            for (int line = 1; line < size[1 - axis]; ++line) {
                std::array<int, 2> starts{};
                unsigned running = 0;
                for (int i = 0; i <= size[axis]; ++i) {
                    const cell at = along * i + across * line;
                    const cell before = at - across;
                    unsigned sides = i == size[axis] ? 0U
                                                     : open[at.y * size.x + at.x] |
                                                           unsigned{open[before.y * size.x + before.x]} << 1;
                    if (sides == 3 && !has_thin_wall(low + at, low + before)) sides = 0;
                    for (unsigned side = 0; side < 2 && sides != running; ++side) {
                        if (((sides & ~running) >> side & 1) != 0) starts[side] = i;
                        if (((running & ~sides) >> side & 1) == 0) continue;
                        const site first = corner_of(low + along * starts[side] + across * line);
                        static_cast<int>(side) == axis ? visit(first, corner_of(low + at))
                                                       : visit(corner_of(low + at), first);
                    }
                    running = sides;
                }
            }
        }
    }

    const Map& map_;
    const price_list& prices_;
    exact::frame frame_;
    site corner_;  // of the first cell
    scratch& memory_;
};

}  // namespace lodestar::detail::crowds
