// What in a Tiled map counts as a wall or a cost.
#pragma once

#include <lodestar/grid/square/moves.hpp>
#include <lodestar/io/text.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lodestar::io {

/// Names match in any letter case. A cost may be `ls::wall`.
struct level_options {
    /// Tile or object layers, or groups, whose contents are walls. If none is named, any whose name has a word such
    /// as `collision`, `walls`, `solid` or `obstacles`.
    std::vector<std::string> wall_layers{};

    /// The cost of everything in a layer or group, and of tiles and objects of a class.
    std::map<std::string, double> layer_costs{};
    std::map<std::string, double> class_costs{};

    /// Properties of a tile, object or layer: walls where true, walls where false, and costs.
    std::vector<std::string> wall_properties{"collides", "collide", "collision", "solid",
                                             "blocked",  "wall",    "obstacle"};
    std::vector<std::string> open_properties{"walkable", "passable"};
    std::vector<std::string> cost_properties{"cost", "move_cost", "movement_cost"};

    /// Whether tiles' collision shapes are walls.
    bool collision_shapes = true;

    /// Asked once for each different tile in each tile layer. An answer overrides all of the above.
    std::function<std::optional<double>(const tiled::layer&, tiled::gid, const tiled::tile*)> tile_cost{};

    /// Whether a cell with no tile in any layer is a wall.
    bool empty_is_wall = false;

    /// Accepts a map in which nothing marks a wall or a cost.
    bool allow_open = false;

    lodestar::moves moves{};
};

namespace tiled {

/// What a layer, tile or object says of the ground under it.
struct marking {
    std::optional<double> cost{};
    bool said_open = false;  // which overrules its collision shapes
    std::string fault{};

    bool is_wall() const { return cost == wall; }

    /// A wall stays one; otherwise the later word counts.
    void add(double more) { cost = is_wall() ? wall : more; }
};

class rules {
public:
    explicit rules(const level_options& options) : options_(options) {}

    static bool is_named(const layer& each, std::string_view name) {
        const auto lower = [](std::string s) { return std::ranges::transform(s, s.begin(), text::to_lower), s; };
        return lower(text::join("/", each.path, "/")).find(lower(text::join("/", name, "/"))) != std::string::npos;
    }

    marking of_layer(const layer& each) const {
        marking mark;
        const auto is_this = [&](const std::string& name) { return is_named(each, name); };
        if (options_.wall_layers.empty() ? sounds_solid(each.path) : std::ranges::any_of(options_.wall_layers, is_this))
            mark.add(wall);
        add_own(mark, each.type, each.properties);
        for (const auto& [name, cost] : options_.layer_costs) {
            if (is_this(name)) mark.cost = cost;
        }
        return mark;
    }

    /// Adds what a class and properties say.
    void add_own(marking& mark, const std::string& type, const properties& values) const {
        bool priced = false;
        for (const auto& [name, cost] : options_.class_costs) {
            if (text::equal_ignoring_case(name, type)) mark.add(cost), priced = true;
        }
        if (!priced && sounds_solid(type)) mark.add(wall);
        for (const auto& [name, value] : values) {
            const auto is_in = [&, key = std::string_view{name}](const std::vector<std::string>& names) {
                // A member of a class property counts under its own name.
                const std::string_view last = key.substr(key.rfind('.') + 1);
                return std::ranges::any_of(names, [&](const std::string& each) {
                    return text::equal_ignoring_case(each, key) || text::equal_ignoring_case(each, last);
                });
            };
            const std::string_view word = text::trim(value);
            const bool solid_if_true = is_in(options_.wall_properties);
            if (solid_if_true || is_in(options_.open_properties)) {
                const std::optional<bool> truth = to_truth(word);
                if (!truth)
                    mark.fault =
                        text::join("property ", text::quote(name), " is ", text::quote(value), ", not true or false");
                if (truth == solid_if_true) mark.add(wall);
                mark.said_open |= truth == !solid_if_true;
            } else if (is_in(options_.cost_properties)) {
                const std::optional<double> cost = text::to_number<double>(word);
                if (cost && lodestar::detail::terrain_ticks(*cost) > 0) {
                    mark.add(*cost);
                } else {
                    mark.fault = text::join("property ", text::quote(name), " is ", text::quote(value),
                                            ", not a cost from 0.01 to 10000");
                }
            }
        }
    }

private:
    /// An empty value is true, since a property is often there only as a flag.
    static std::optional<bool> to_truth(std::string_view word) {
        if (is_one_of(word, {"", "true", "yes", "1"})) return true;
        if (is_one_of(word, {"false", "no", "0"})) return false;
        return std::nullopt;
    }

    static bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view each) { return text::equal_ignoring_case(word, each); });
    }

    /// By whole words, so that "CollisionLayer" and "walls_2" do and "Wallpaper" and "no collision" do not.
    static bool sounds_solid(std::string_view name) {
        const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
        const auto is_letter = [&](char c) { return is_lower(text::to_lower(c)); };
        bool solid = false;
        for (std::size_t first = 0, last = 0; first < name.size(); first = (std::max)(last, first + 1)) {
            last = first;
            while (last < name.size() && is_letter(name[last]) &&
                   (last == first || is_lower(name[last]) || !is_lower(name[last - 1])))
                ++last;
            const std::string_view word = name.substr(first, last - first);
            if (is_one_of(word, {"no", "non", "not"})) return false;
            solid |= is_one_of(word, {"collision", "collisions", "collider", "colliders", "collide", "collides",
                                      "collidable", "wall", "walls", "solid", "solids", "obstacle", "obstacles",
                                      "blocked", "blocking", "impassable"});
        }
        return solid;
    }

    const level_options& options_;
};

}  // namespace tiled
}  // namespace lodestar::io
