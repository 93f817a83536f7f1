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
    layer_rules(const layer& owner, const level_options& options) : owner_(owner), options_(options) {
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

    /// A marker is an object that a wall layer holds but that is not a wall. Where every object of the layer has a name
    /// of its own, such as "church" or "pond", those are the walls, and only well-known markers are left out.
    bool is_marker(const object& thing) const {
        if (!options_.guess_from_names || !whole_.wall || whole_.wall->rule == wall_rule::property) return false;
        const words all = words_of(text::join(thing.name, " ", thing.type));
        return is_named_otherwise(thing) &&
               (has_plain_walls_ || has_any(all, marker_words) || has_any(all, item_words));
    }

    marking of_object(const object& thing, const tile* described, point tile_size) const {
        marking mark = whole_;
        if (is_marker(thing)) mark.wall.reset();
        if (options_.guess_from_names && names_a_wall(thing.name)) mark.guess(wall_rule::object_name, owner_.path);
        add_class(mark, thing.type);
        const std::string label = text::join(thing.name, " ", thing.type);
        const bool is_small = thing.points.empty() && thing.size.x <= tile_size.x && thing.size.y <= tile_size.y;
        const bool item = is_item(label, thing.shape == shape::tile || (is_small && !words_of(label).empty()));
        if (described != nullptr) add_properties(mark, described->properties, item);
        add_properties(mark, thing.properties, item);
        return mark;
    }

private:
    /// Whether an object has a name or class, and neither speaks of walls nor repeats the name of its layer.
    bool is_named_otherwise(const object& thing) const {
        const std::string label = text::join(thing.name, " ", thing.type);
        const words all = words_of(label);
        const std::string layer_name = text::lowered(owner_.name.substr(0, 256));
        return !all.empty() && sounds_solid(label) != true && !(all[0].size() > 2 && layer_name.starts_with(all[0]));
    }

    /// Whether a plain `cost` is a price. The words of the thing and its layer decide, if they can.
    bool is_item(std::string_view label, bool otherwise) const {
        const words all = words_of(text::join(label, " ", std::string_view{owner_.path}.substr(0, 256)));
        return options_.guess_from_names && (has_any(all, item_words) || (otherwise && !has_any(all, terrain_words)));
    }

    void add_class(marking& mark, const std::string& type) const {
        for (const auto& [name, cost] : options_.class_costs) {
            if (text::equal_ignoring_case(name, type)) return mark.price(cost, type);
        }
        if (options_.guess_from_names && sounds_solid(type) == true) mark.guess(wall_rule::class_name, type);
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
                mark.price(*cost, name);
                continue;
            }
            const bool is_exact = is_in(options_.wall_properties) || is_in(options_.open_properties);
            std::optional<bool> means_wall =
                is_exact ? is_in(options_.wall_properties) : is_built_on(key, options_.wall_properties);
            if (const auto means_open = means_wall ? std::nullopt : is_built_on(key, options_.open_properties))
                means_wall = !*means_open;
            // An empty value is true, since a property is often there only as a flag.
            const bool is_true = word.empty() || is_among(word, " true yes 1 ");
            if (means_wall && (is_true || is_among(word, " false no 0 "))) {
                is_true == *means_wall ? void(solid = {wall_rule::property, name}) : void(open = true);
            } else if (is_exact) {
                refuse_value("true or false");
            }
        }
        const bool is_ordered = mark.wall && !mark.is_guess() && mark.wall->rule != wall_rule::property;
        if (solid || open) mark.said_open = !solid;
        if ((solid || open) && !is_ordered) mark.wall = solid;
    }

    const layer& owner_;
    const level_options& options_;
    marking whole_;
    bool has_plain_walls_ = false;
};

}  // namespace lodestar::io::tiled
