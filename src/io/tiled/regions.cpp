// Traces the ground, the costs and the walls of a Tiled map.
#include <lodestar/io/tiled/regions.hpp>

#include "footprints.hpp"

#include <unordered_map>

namespace lodestar::io::tiled {
namespace {

using io::detail::refuse;
using ring = std::vector<point>;

class tracer {
public:
    tracer(const map& source, const tiled_level& level, const level_options& options)
        : place_{source, level.layout()}, options_(options), first_(level.first_tile()), end_(level.end_tile()) {}

    level_regions trace() && {
        std::vector<ring> whole;
        const geometry& layout = place_.layout;
        if (layout.is_staggered()) {
            for (int y = first_.y; y < end_.y; ++y) add_row({first_.x, y}, end_.x, {}, whole);
        } else {
            whole.push_back(counted(block(first_, end_ - cell{1, 1}, {})));
        }
        outline all;
        for (const ring& each : whole) all.points.insert(all.points.end(), each.begin(), each.end());
        bounds_ = all.bounds();
        if (!options_.empty_is_wall) ground_ = whole;
        for (const layer& each : place_.source.layers) {
            if (each.kind != layer_kind::image && !is_listed(each, options_.ignored_layers)) trace(each);
        }

        // A wall in any layer wins, and otherwise the topmost cost does. What hangs over the map's edge is cut off.
        level_regions made;
        for (ring& each : ground_) made.regions.push_back({std::move(each)});
        std::ranges::move(priced_, std::back_inserter(made.regions));
        const terrain_kind solid = costs_.size();
        for (ring& each : walls_) made.regions.push_back({std::move(each), {}, solid});
        for (const mesh_region& each : made.regions)
            all.points.insert(all.points.end(), each.outline.begin(), each.outline.end());
        const point low = all.bounds().first - point{1, 1};
        const point high = all.bounds().second + point{1, 1};
        made.regions.push_back({{low, {high.x, low.y}, high, {low.x, high.y}}, std::move(whole), solid});
        made.costs = std::move(costs_);
        made.costs.push_back(wall);
        return made;
    }

private:
    /// Rounds off the noise of flips and rotations, so that shapes which were drawn edge to edge leave no crack.
    ring counted(ring points) {
        if ((points_ += points.size()) > max_region_points)
            refuse(0, "its outlines have over ", max_region_points, " points, which is too many for a mesh");
        for (point& at : points) at = {std::round(at.x * 1024) / 1024, std::round(at.y * 1024) / 1024};
        return points;
    }

    /// The outline of the tiles from one to another, on a map that is not staggered.
    ring block(cell first, cell last, point offset) const {
        ring corners = place_.layout.outline();
        const cell tiles[]{first, {last.x, first.y}, last, {first.x, last.y}};
        for (std::size_t i = 0; i < 4; ++i) corners[i] = corners[i] + place_.layout.pixel_of(tiles[i]) + offset;
        return corners;
    }

    void add_row(cell first, int end, point offset, std::vector<ring>& into) {
        if (!place_.layout.is_staggered()) return into.push_back(counted(block(first, {end - 1, first.y}, offset)));
        for (cell tile = first; tile.x < end; ++tile.x) {
            const auto placed = [&](point at) { return at + place_.layout.pixel_of(tile); };
            into.push_back(counted(outline{place_.layout.outline()}.moved(placed).points));
        }
    }

    terrain_kind kind_of(double cost) {
        const auto kind = static_cast<std::size_t>(std::ranges::find(costs_, cost) - costs_.begin());
        if (kind == costs_.size()) costs_.push_back(cost);
        if (costs_.size() >= terrain_kind::count) refuse(0, "it has over 62 costs, which is too many for a mesh");
        return kind;
    }

    void fill(const outline& figure, const marking& mark) {
        const auto [low, high] = figure.bounds();
        if (high.x < bounds_.first.x || high.y < bounds_.first.y || low.x > bounds_.second.x ||
            low.y > bounds_.second.y)
            return;
        const ring points = counted(figure.points);
        const auto other = std::ranges::find_if(points, [&](point at) { return at != points[0]; });
        const bool has_area = figure.closed && other != points.end() && std::ranges::any_of(points, [&](point at) {
                                  return lodestar::detail::cross(*other - points[0], at - points[0]) != 0;
                              });
        if (has_area)
            return mark.wall ? walls_.push_back(points) : priced_.push_back({points, {}, kind_of(*mark.cost)});
        for (std::size_t i = 1; mark.wall && i < points.size(); ++i) {
            const point way = points[i] - points[i - 1];
            if (way == point{}) continue;
            const point ahead = way * (thin_wall / 2 / std::hypot(way.x, way.y));
            const point aside{-ahead.y, ahead.x};
            const point from = points[i - 1] - ahead;
            const point to = points[i] + ahead;
            walls_.push_back(counted({from - aside, to - aside, to + aside, from + aside}));
        }
    }

    void trace(const layer& owner) {
        const footprints prints{place_, owner, options_};
        for (const object& thing : owner.objects) {
            if (layer_rules::has_ground(thing))
                prints.each_of_object(thing, prints.of_object(thing),
                                      [&](const outline& figure, const marking& mark) { fill(figure, mark); });
        }
        std::unordered_map<std::uint32_t, std::pair<marking, std::vector<outline>>> known;
        const marking shape_wall = prints.of_shapes();
        const point offset = prints.tile_offset();
        for (const chunk& part : owner.chunks) {
            const gid* number = part.tiles.data();
            for (int y = 0; y < part.height; ++y) {
                // Tiles side by side that mark their cells alike make one outline.
                const marking* run = nullptr;
                cell start;
                for (int x = 0; x <= part.width; ++x) {
                    const cell tile = part.origin + cell{x, y};
                    const gid here = x < part.width ? *number++ : gid{};
                    const marking* mark = nullptr;
                    if (here.id() != 0) {
                        auto found = known.find(here.raw);
                        if (found == known.end()) found = known.emplace(here.raw, prints.of_tile(here)).first;
                        mark = &found->second.first;
                        for (const outline& figure : found->second.second)
                            fill(figure.moved([&](point unit) { return place_.on_tile(tile, here, unit) + offset; }),
                                 shape_wall);
                    }
                    if (run != nullptr && mark != nullptr && !run->wall == !mark->wall && run->cost == mark->cost)
                        continue;
                    if (run != nullptr) fill_row(start, tile.x, offset, *run);
                    run = mark;
                    start = tile;
                }
            }
        }
    }

    void fill_row(cell first, int end, point offset, const marking& mark) {
        if (mark.wall) return add_row(first, end, offset, walls_);
        if (!mark.cost) return options_.empty_is_wall ? add_row(first, end, offset, ground_) : void();
        std::vector<ring> cells;
        add_row(first, end, offset, cells);
        for (ring& each : cells) priced_.push_back({std::move(each), {}, kind_of(*mark.cost)});
    }

    placement place_;
    const level_options& options_;
    cell first_;
    cell end_;
    std::pair<point, point> bounds_;
    std::vector<ring> ground_;
    std::vector<mesh_region> priced_;
    std::vector<ring> walls_;
    std::vector<double> costs_{1};
    std::size_t points_ = 0;
};

}  // namespace

result<level_regions> regions_of(const map& source, const tiled_level& level, const level_options& options) {
    return io::detail::guarded(source.file, [&] { return tracer{source, level, options}.trace(); });
}

}  // namespace lodestar::io::tiled
