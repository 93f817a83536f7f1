// Decides what a layer, tile or object of a Tiled map says of the ground under it.
#pragma once

#include "../refusal.hpp"
#include "words.hpp"

#include <lodestar/io/tiled/level.hpp>

namespace lodestar::io::tiled {

/// Groups, the layer, the tile and the object add to a marking in that order.
struct marking {
    std::optional<wall_reason> wall{};
    std::optional<double> cost{};
    bool said_open = false;  ///< It overrules guesses and collision shapes.

    bool is_guess() const { return wall && wall->is_guess(); }

    void guess(wall_rule rule, const std::string& name) {
        if (!wall && !said_open) wall = {rule, name};
    }

    /// A cost overrules a guess, but no other wall.
    void price(double value, const std::string& name) {
        if (const lodestar::error bad = lodestar::detail::fault_of(lodestar::detail::entry_ticks(value)))
            io::detail::refuse(0, bad.message());
        if (is_guess()) wall.reset();
        lodestar::detail::is_wall(value) ? void(wall = {wall_rule::option, name}) : void(cost = value);
    }
};

inline bool is_named(const layer& each, std::string_view name) {
    return text::lowered(text::join("/", each.path, "/")).find(text::lowered(text::join("/", name, "/"))) !=
           std::string::npos;
}

inline bool is_listed(const layer& each, const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const std::string& name) { return is_named(each, name); });
}

/// The rules as they apply within one layer.
class layer_rules {
public:
    layer_rules(const layer& owner, const level_options& options, point tile_size)
        : owner_(owner), options_(options), tile_size_(tile_size),
          name_(words_of(std::string_view{owner.path}.substr(owner.path.rfind('/') + 1))) {
        for (const std::string& type : owner.group_types) add_class(whole_, type);
        // The innermost name that speaks of walls decides.
        std::optional<bool> solid;
        for (std::string_view rest = owner.path; !solid && !rest.empty();) {
            const std::size_t begin = rest.rfind('/') + 1;
            solid = sounds_solid(rest.substr(begin));
            rest = rest.substr(0, begin == 0 ? 0 : begin - 1);
        }
        if (solid == false && whole_.is_guess()) whole_.wall.reset();
        if (solid == true && options.guess_from_names && options.wall_layers.empty())
            whole_.guess(wall_rule::layer_name, owner.path);
        add_class(whole_, owner.type);
        add_properties(whole_, owner.properties, is_item("", false));
        if (is_listed(owner, options.wall_layers)) whole_ = {wall_reason{wall_rule::wall_layer, owner.path}};
        for (const auto& [name, cost] : options.layer_costs) {
            if (is_named(owner, name)) whole_.wall.reset(), whole_.price(cost, owner.path);
        }
        has_plain_walls_ = whole_.wall && std::ranges::any_of(owner.objects, [&](const object& thing) {
                               return has_ground(thing) && !is_named_otherwise(thing);
                           });
    }

    static bool has_ground(const object& thing) { return thing.shape != shape::point && thing.shape != shape::text; }

    const marking& of_layer() const { return whole_; }

    marking of_tile(gid number, const tile* described) const {
        marking mark = whole_;
        if (const auto given = options_.tile_cost ? options_.tile_cost(owner_, number, described) : std::nullopt) {
            mark = {.said_open = true};
            mark.price(*given, owner_.path);
        } else if (described != nullptr) {
            add_class(mark, described->type);
            add_properties(mark, described->properties, is_item(described->type, false));
        }
        return mark;
    }

    /// A marker is an object that a wall layer holds but that is not a wall. Scenery is never one. Where every object
    /// of the layer has a name of its own, those are the walls, and only well-known markers are left out.
    bool is_marker(const object& thing) const {
        if (!options_.guess_from_names || !whole_.wall || whole_.wall->rule == wall_rule::property) return false;
        const words all = words_of(text::join(thing.name, " ", thing.type));
        if (!is_named_otherwise(thing) || is_among(all.back(), scenery_words)) return false;
        return has_any(all, marker_words) || (fits_in(thing, 2) && (has_plain_walls_ || has_any(all, item_words)));
    }

    /// Whether one of a tile's collision shapes says that it is only a sensor.
    bool is_sensor(const object& part) const {
        marking mark;
        add_properties(mark, part.properties, true);
        return mark.said_open;
    }

    marking of_object(const object& thing, const tile* described) const {
        marking mark = whole_;
        if (is_marker(thing)) mark.wall.reset();
        if (options_.guess_from_names && names_a_wall(thing.name)) mark.guess(wall_rule::object_name, owner_.path);
        add_class(mark, thing.type);
        const std::string label = text::join(thing.name, " ", thing.type);
        const words all = words_of(label);
        const bool item = is_item(label, thing.shape == shape::tile || (fits_in(thing, 1) && !all.empty()));
        // The hit box of a player or an enemy is not a wall.
        mark.said_open |= options_.guess_from_names && !mark.wall && has_any(all, marker_words) &&
                          !is_among(all.back(), scenery_words);
        if (described != nullptr) add_properties(mark, described->properties, item);
        add_properties(mark, thing.properties, item);
        return mark;
    }

private:
    bool fits_in(const object& thing, double tiles) const {
        return thing.points.empty() && thing.size.x <= tiles * tile_size_.x && thing.size.y <= tiles * tile_size_.y;
    }

    /// Whether an object has a name or class, and neither speaks of walls nor repeats the name of its layer.
    bool is_named_otherwise(const object& thing) const {
        const std::string label = text::join(thing.name, " ", thing.type);
        const words all = words_of(label);
        return !all.empty() && sounds_solid(label) != true &&
               !(all[0].size() > 2 && !name_.empty() && name_[0].starts_with(all[0]));
    }

    /// Whether a plain `cost` is a price. The thing's own words decide if they can, and then those of its layer.
    bool is_item(std::string_view label, bool otherwise) const {
        if (!options_.guess_from_names) return false;
        for (const words& all : {words_of(label), name_}) {
            if (has_any(all, item_words) || has_any(all, terrain_words)) return has_any(all, item_words);
        }
        return otherwise;
    }

    void add_class(marking& mark, const std::string& type) const {
        for (const auto& [name, cost] : options_.class_costs) {
            if (!type.empty() && text::equal_ignoring_case(name, type)) return mark.price(cost, type);
        }
        if (options_.guess_from_names && sounds_solid(type) == true) {
            if (mark.is_guess()) mark.wall.reset();
            mark.guess(wall_rule::class_name, type);
        }
    }

    /// What these properties say overrules guesses and earlier properties, but not options. Among them a wall wins.
    void add_properties(marking& mark, const properties& values, bool item) const {
        std::optional<wall_reason> solid;
        bool open = false;
        for (const auto& [name, value] : values) {
            // A member of a class property counts under its own name.
            const std::string_view key = std::string_view{name}.substr(name.rfind('.') + 1);
            const auto is_in = [&, whole = std::string_view{name}](const std::vector<std::string>& names) {
                return std::ranges::any_of(names, [&](const std::string& each) {
                    return text::equal_ignoring_case(each, whole) || text::equal_ignoring_case(each, key);
                });
            };
            const std::string word = text::lowered(text::trim(value));
            const auto refuse_value =
                [&, shown = text::join(text::quote(name), " is ", text::quote(value))](const char* wanted) {
                    io::detail::refuse(0, "property ", shown, ", not ", wanted);
                };
            if (is_in(options_.cost_properties)) {
                if (item && text::equal_ignoring_case(key, "cost")) continue;
                const std::optional<double> cost = text::to_number<double>(word);
                if (!cost || lodestar::detail::terrain_ticks(*cost) <= 0) refuse_value("a cost from 0.01 to 10000");
                // A wall's own cost is what it takes to build, and a cost of 1 is only a tileset's default.
                const bool says_nothing = mark.is_guess() && (*cost == 1 || mark.wall->rule != wall_rule::layer_name);
                if (!says_nothing) mark.price(*cost, name);
                continue;
            }
            const bool is_exact = is_in(options_.wall_properties) || is_in(options_.open_properties);
            const auto as_wall = built_on(key, options_.wall_properties);
            const auto as_open = built_on(key, options_.open_properties);
            std::optional<bool> means_wall;
            if (as_open && as_open->is_plain) means_wall = as_open->is_negated;
            if (as_wall && as_wall->is_plain) means_wall = !as_wall->is_negated;
            if (is_exact) means_wall = is_in(options_.wall_properties);
            // An empty value is true, since a property is often there only as a flag.
            const bool is_true = word.empty() || is_among(word, " true yes 1 ");
            if (means_wall && (is_true || is_among(word, " false no none 0 "))) {
                is_true == *means_wall ? void(solid = {wall_rule::property, name}) : void(open = true);
            } else if (is_exact) {
                refuse_value("true or false");
            } else if (as_wall && !as_wall->is_negated && is_true && options_.guess_from_names) {
                mark.guess(wall_rule::property_name, name);
            }
        }
        const bool is_ordered = mark.wall && !mark.is_guess() && mark.wall->rule != wall_rule::property;
        if (solid || open) mark.said_open = !solid;
        if ((solid || open) && !is_ordered) mark.wall = solid;
    }

    const layer& owner_;
    const level_options& options_;
    point tile_size_;
    words name_;
    marking whole_;
    bool has_plain_walls_ = false;
};

}  // namespace lodestar::io::tiled
