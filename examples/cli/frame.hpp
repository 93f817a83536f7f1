// Between the positions that the user types and reads, and a map's nodes.
#pragma once

#include "load.hpp"

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace cli {

/// Reads `X,Y`.
inline std::optional<ls::point> read_point(std::string_view words) {
    namespace text = ls::io::text;
    const std::size_t comma = words.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const auto x = text::to_number<double>(text::trim(words.substr(0, comma)));
    const auto y = text::to_number<double>(text::trim(words.substr(comma + 1)));
    if (!x || !y) return std::nullopt;
    return ls::point{*x, *y};
}

/// Positions are cells (Tiled's own columns and rows), or world units: metres on a ROS map, pixels on a Tiled one.
class frame {
public:
    /// In world units, the position of a large unit on squares is its centre.
    frame(const loaded_map& map, bool in_world, int unit_size)
        : map_(map), in_world_(in_world), inset_(in_world ? (unit_size - 1.0) / 2 : 0) {}

    const loaded_map& map() const { return map_; }
    bool in_world() const { return in_world_; }

    /// What a step of cost 1 is in these units.
    double step_length() const { return in_world_ && map_.space ? map_.space->cell_size : 1; }

    /// Reads `X,Y` or an object's name.
    template <class Node>
    ls::io::result<Node> read(const char* option, const std::string& given) const {
        namespace text = ls::io::text;
        if (const auto pixel = map_.level ? map_.level->object(given) : std::nullopt)
            return map_.level->node_at<Node>(*pixel);
        const auto typed = read_point(given);
        if (!typed || (!in_world_ && (typed->x != std::floor(typed->x) || typed->y != std::floor(typed->y)))) {
            const char* const objects = map_.level ? ", or the name of an object (see 'lodestar info')" : "";
            return ls::io::error{
                option, 0,
                text::join("expected X,Y", in_world_ ? "" : " in whole cells", objects, ", not ", text::quote(given))};
        }
        const ls::point at = *typed;
        if constexpr (std::is_same_v<Node, ls::cell>) {
            if (inset_ > 0)
                return ls::cell_at((map_.level ? map_.level->to_point(at) : map_.space->to_point(at)) -
                                   ls::point{inset_, inset_});
        }
        if (map_.level) return in_world_ ? map_.level->node_at<Node>(at) : map_.level->node_of<Node>(ls::cell_at(at));
        const ls::cell found = in_world_ ? map_.space->cell_at(at) : ls::cell_at(at);
        if constexpr (std::is_same_v<Node, ls::hex>) {
            return map_.hexes()->at(found);
        } else {
            return found;
        }
    }

    static json write(int node) { return node; }
    json write(ls::hex node) const { return map_.level ? on_level(node) : pair(map_.hexes()->place(node)); }

    json write(ls::cell node) const {
        if (inset_ > 0) return write(ls::centre_of(node) + ls::point{inset_, inset_});
        if (map_.level) return on_level(node);
        return in_world_ ? pair(map_.space->centre_of(node)) : pair(node);
    }

    /// A point of a smoothed line.
    json write(ls::point at) const {
        if (in_world_) return pair(map_.level ? map_.level->to_world(at) : map_.space->to_world(at));
        return pair(map_.level ? at + ls::centre_of(map_.level->tile_of(ls::cell{0, 0})) : at);
    }

private:
    static json pair(ls::cell at) { return {at.x, at.y}; }
    static json pair(ls::point at) { return {std::round(at.x * 1e6) / 1e6, std::round(at.y * 1e6) / 1e6}; }

    template <class Node>
    json on_level(Node node) const {
        return in_world_ ? pair(map_.level->centre_of(node)) : pair(map_.level->tile_of(node));
    }

    const loaded_map& map_;
    bool in_world_;
    double inset_;  // from the centre of a unit's lowest cell to its own
};

}  // namespace cli
