// Works out each tile's cost from all the layers of a Tiled map.
#pragma once

#include <lodestar/io/result.hpp>
#include <lodestar/io/tiled/detail/shapes.hpp>
#include <lodestar/io/tiled/rules.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace lodestar::io::tiled {

/// A wall in any layer wins; otherwise the topmost cost does.
class painter {
public:
    painter(const map& source, const geometry& layout, const level_options& options, cell origin, cell size)
        : source_(source), place_{source, layout}, options_(options), rules_(options), origin_(origin), size_(size),
          costs_(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), bare),
          marked_(options.allow_open || options.empty_is_wall) {
        for (const tileset& set : source.tilesets) {
            for (const auto& [id, each] : set.tiles) {
                marking mark;
                rules_.add_own(mark, each.type, each.properties);
                marked_ |= mark.is_wall();
            }
        }
        for (const layer& each : source.layers) {
            if (each.kind != layer_kind::image && fault_.empty()) paint(each);
        }
    }

    /// Why the map cannot be used; empty if it can.
    const std::string& fault() const { return fault_; }

    /// Whether anything in the map marked a wall or a cost.
    bool is_marked() const { return marked_; }

    /// `wall` outside the map.
    double cost(cell tile) const {
        if (!contains(tile)) return wall;
        const float cost = costs_[index_of(tile)];
        return cost != bare ? cost : options_.empty_is_wall ? wall : 1;
    }

private:
    static constexpr float bare = -1;

    /// How one tile number acts in one layer.
    struct brush {
        std::optional<double> cost;
        std::array<std::vector<cell>, 2> walls;  // under its collision shapes, by the parity of its staggered line
    };

    bool contains(cell tile) const {
        return tile.x >= origin_.x && tile.y >= origin_.y && tile.x < origin_.x + size_.x &&
               tile.y < origin_.y + size_.y;
    }

    std::size_t index_of(cell tile) const {
        return static_cast<std::size_t>(tile.y - origin_.y) * static_cast<std::size_t>(size_.x) +
               static_cast<std::size_t>(tile.x - origin_.x);
    }

    void put(cell tile, std::optional<double> cost) {
        if (!contains(tile)) return;
        float& old = costs_[index_of(tile)];
        if (!lodestar::detail::is_wall(old) && (cost || old == bare)) old = static_cast<float>(cost.value_or(1));
    }

    void note(const layer& owner, const marking& mark) {
        marked_ |= mark.cost.has_value();
        std::string cause = mark.fault;
        if (const lodestar::error bad =
                lodestar::detail::fault_of(lodestar::detail::entry_ticks(mark.cost.value_or(1))))
            cause = bad.message();
        if (fault_.empty() && !cause.empty()) fault_ = text::join("layer ", text::quote(owner.path), ": ", cause);
    }

    void paint(const layer& owner) {
        const marking mark = rules_.of_layer(owner);
        note(owner, mark);
        for (const object& thing : owner.objects) paint(owner, thing, mark);

        // On other orientations an offset raises a floor rather than moves it.
        const point size = place_.layout.tile_size();
        const point offset = place_.layout.kind() == orientation::orthogonal ? owner.offset : point{};
        const cell shift =
            cell_at({std::clamp(offset.x / size.x, -1e6, 1e6), std::clamp(offset.y / size.y, -1e6, 1e6)});
        const point rest = offset - point{shift.x * size.x, shift.y * size.y};
        std::unordered_map<std::uint32_t, brush> brushes;
        const brush* last = nullptr;
        gid last_number;
        for (const chunk& part : owner.chunks) {
            const gid* number = part.tiles.data();
            for (int y = 0; y < part.height && fault_.empty(); ++y) {
                for (int x = 0; x < part.width; ++x, ++number) {
                    if (number->id() == 0) continue;
                    if (number->raw != last_number.raw) {
                        const auto [found, is_new] = brushes.try_emplace(number->raw);
                        if (is_new) found->second = make_brush(owner, *number, mark, rest);
                        last = &found->second;
                        last_number = *number;
                    }
                    const cell tile = part.origin + shift + cell{x, y};
                    put(tile, last->cost);
                    const std::vector<cell>& walls =
                        last->walls[static_cast<std::size_t>((place_.layout.staggers_x() ? tile.x : tile.y) & 1)];
                    if (walls.empty() || !spend(walls.size())) continue;
                    for (const cell step : walls) put(tile + step, wall);
                }
            }
        }
    }

    brush make_brush(const layer& owner, gid number, marking mark, point offset) {
        const tile* const described = source_.tile_of(number);
        const std::optional<double> given =
            options_.tile_cost ? options_.tile_cost(owner, number, described) : std::nullopt;
        if (given) {
            mark = {given, true};
        } else if (described != nullptr) {
            rules_.add_own(mark, described->type, described->properties);
        }
        note(owner, mark);
        brush made{mark.cost, {}};
        if (!options_.collision_shapes || mark.said_open) return made;
        for (const outline& figure :
             collision_outlines(source_, number, place_.layout.kind() == orientation::hexagonal)) {
            marked_ = true;
            for (const int parity : {0, 1}) {
                const cell tile{parity, parity};
                const outline placed =
                    figure.moved([&](point unit) { return place_.on_tile(tile, number, unit) + offset; });
                each_overlapped(placed, cell{} - size_, size_,
                                [&](cell at) { made.walls[static_cast<std::size_t>(parity)].push_back(at - tile); });
                if (made.walls[0].size() > most_cells_under_a_tile)
                    fault_ = "a tile's collision shapes cover more than 4096 cells";
                if (!fault_.empty()) return {};
            }
        }
        return made;
    }

    void paint(const layer& owner, const object& thing, marking mark) {
        if (thing.shape == shape::point || thing.shape == shape::text) return;
        properties values = thing.properties;
        if (const tile* const described = source_.tile_of(thing.tile))
            values.insert(described->properties.begin(), described->properties.end());
        rules_.add_own(mark, thing.type, values);
        note(owner, mark);
        const auto fill = [&](const outline& figure, double cost) {
            marked_ = true;
            each_overlapped(figure, origin_, origin_ + size_, [&](cell tile) { put(tile, cost); });
        };
        std::vector<outline> shapes;
        if (options_.collision_shapes && !mark.said_open) shapes = collision_outlines(source_, thing.tile);
        if (mark.cost && (shapes.empty() || !mark.is_wall())) fill(place_.of_object(owner, thing), *mark.cost);
        for (const outline& figure : shapes)
            fill(figure.moved([&](point unit) { return place_.on_tile_object(owner, thing, unit); }), wall);
    }

    template <class Visit>
    void each_overlapped(const outline& figure, cell first, cell end, Visit visit) {
        const auto [low, high] = figure.bounds();
        cell least = end;
        cell most = first;
        for (const point corner : {low, high, point{low.x, high.y}, point{high.x, low.y}}) {
            const cell tile = place_.layout.tile_at(corner);
            if (!lodestar::detail::is_in_range(tile)) return void(fault_ = "a shape lies impossibly far out");
            least = {(std::min)(least.x, tile.x - 1), (std::min)(least.y, tile.y - 1)};
            most = {(std::max)(most.x, tile.x + 2), (std::max)(most.y, tile.y + 2)};
        }
        least = {(std::max)(least.x, first.x), (std::max)(least.y, first.y)};
        most = {(std::min)(most.x, end.x + 1), (std::min)(most.y, end.y + 1)};
        if (most.x <= least.x || most.y <= least.y) return;
        if (!spend(static_cast<std::uint64_t>(most.x - least.x) * static_cast<std::uint64_t>(most.y - least.y) *
                   figure.points.size()))
            return;
        const overlap_test test{place_.layout, figure};
        for (int y = least.y; y < most.y; ++y) {
            for (int x = least.x; x < most.x; ++x) {
                if (test.overlaps(place_.layout.pixel_of({x, y}))) visit(cell{x, y});
            }
        }
    }

    /// Bounds the time that overlapping shapes can take.
    bool spend(std::uint64_t work) {
        if ((work_ += work) > most_shape_work)
            fault_ = "its shapes overlap too many cells: over a billion cell-edge pairs";
        return fault_.empty();
    }

    static constexpr std::size_t most_cells_under_a_tile = 4096;
    static constexpr std::uint64_t most_shape_work = 1'000'000'000;

    const map& source_;
    placement place_;
    const level_options& options_;
    rules rules_;
    cell origin_;
    cell size_;
    std::vector<float> costs_;
    std::string fault_;
    std::uint64_t work_ = 0;
    bool marked_;
};

}  // namespace lodestar::io::tiled
