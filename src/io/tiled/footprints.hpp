// What a tile or an object puts on the ground. Grids and meshes are both made from this.
#pragma once

#include "rules.hpp"
#include "shapes.hpp"

namespace lodestar::io::tiled {

class footprints {
public:
    footprints(const placement& place, const layer& owner, const level_options& options)
        : rules{owner, options, place.layout.tile_size()}, place_(place), owner_(owner), options_(options) {}

    /// Returns what a tile says of its whole cell, and its collision shapes from 0 to 1 across its image.
    std::pair<marking, std::vector<outline>> of_tile(gid number) const {
        marking mark = rules.of_tile(number, place_.source.tile_of(number));
        std::vector<outline> shapes = shapes_of(number, mark, place_.layout.kind() == orientation::hexagonal);
        if (!shapes.empty() && mark.is_guess()) mark.wall.reset();
        return {std::move(mark), std::move(shapes)};
    }

    marking of_object(const object& thing) const { return rules.of_object(thing, place_.source.tile_of(thing.tile)); }

    /// Calls `fill(outline, marking)` for each shape of an object that is a wall or has a cost. Returns whether any of
    /// them is a wall.
    template <class Fill>
    bool each_of_object(const object& thing, const marking& mark, const Fill& fill) const {
        const std::vector<outline> shapes = shapes_of(thing.tile, mark, false);
        if (mark.wall ? shapes.empty() : mark.cost.has_value()) fill(place_.of_object(owner_, thing), mark);
        for (const outline& figure : shapes)
            fill(figure.moved([&](point unit) { return place_.on_tile_object(owner_, thing, unit); }), of_shapes());
        return mark.wall || !shapes.empty();
    }

    marking of_shapes() const { return {wall_reason{wall_rule::collision_shape, owner_.path}}; }

    /// How far the layer's tiles are moved. On other orientations an offset raises a floor rather than moves it.
    point tile_offset() const { return place_.layout.kind() == orientation::orthogonal ? owner_.offset : point{}; }

    const layer_rules rules;

private:
    std::vector<outline> shapes_of(gid number, const marking& mark, bool hexagonal) const {
        if (!options_.collision_shapes || mark.said_open) return {};
        return collision_outlines(place_.source, number, hexagonal,
                                  [&](const object& part) { return rules.is_sensor(part); });
    }

    const placement& place_;
    const layer& owner_;
    const level_options& options_;
};

}  // namespace lodestar::io::tiled
