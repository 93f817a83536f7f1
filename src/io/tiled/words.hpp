// What the names in a Tiled map suggest. Names are compared by whole words, so "Wallpaper" is not a wall.
#pragma once

#include <lodestar/io/text.hpp>

#include <vector>

namespace lodestar::io::tiled {

using words = std::vector<std::string>;

// Each list has a space before and after each of its words.
inline constexpr std::string_view wall_words =
    " collision collisions collider colliders collide collides collidable collidables wall walls solid solids obstacle"
    " obstacles blocked blocking blocker blockers impassable unwalkable ";
inline constexpr std::string_view negations = " no non not without ignore ignores disable ";
inline constexpr std::string_view item_words =
    " item items pickup pickups loot shop shops store merchant vendor treasure chest key coin weapon sword potion ";
inline constexpr std::string_view marker_words =
    " spawn spawns spawner player hero start goal exit enemy npc trigger portal checkpoint warp teleport zone region ";
inline constexpr std::string_view scenery_words =
    " tree rock stone fence house building ground floor platform water cliff border boundary rectangle polygon ";
inline constexpr std::string_view terrain_words =
    " terrain ground cost costs slow mud swamp water river road forest sand grass snow ice lava ";

/// The words of a name in lower case: "isSolid" gives "is" and "solid", and "WALLS_2" gives "walls".
inline words words_of(std::string_view name) {
    const auto is_small = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
    const auto is_letter = [&](char c) { return is_small(text::to_lower(c)); };
    words found;
    char before = ' ';
    name = name.substr(0, 256);
    for (std::size_t i = 0; i < name.size(); before = name[i++]) {
        if (!is_letter(name[i])) continue;
        const bool is_capitalised =
            !is_small(name[i]) && (is_small(before) || (i + 2 < name.size() && is_small(name[i + 1])));
        if (!is_letter(before) || is_capitalised) found.emplace_back();
        found.back() += text::to_lower(name[i]);
    }
    return found;
}

inline bool is_among(std::string_view word, std::string_view list) {
    return list.find(text::join(" ", word, " ")) != list.npos;
}

inline bool has_any(const words& name, std::string_view list) {
    return std::ranges::any_of(name, [&](const std::string& word) { return is_among(word, list); });
}

/// True for "CollisionLayer", false for "Walls (no collision)", and nothing for a name that has no wall word.
inline std::optional<bool> sounds_solid(std::string_view name) {
    words all = words_of(name);
    std::erase(all, "a");
    for (std::size_t i = 1; i < all.size(); ++i) {
        if (is_among(all[i - 1], negations) && is_among(all[i], wall_words)) return false;
    }
    return has_any(all, wall_words) ? std::optional{true} : std::nullopt;
}

/// A name up to the word that says what it is, once any `trailing` words are dropped.
inline words up_to_head(std::string_view name, std::string_view trailing) {
    words all = words_of(name);
    while (!all.empty() && (all.back().size() == 1 || is_among(all.back(), trailing))) all.pop_back();
    return all;
}

/// Whether an object's name says that it is a wall. "North wall" and "wall_left" do, and "wall torch" does not.
inline bool names_a_wall(std::string_view name) {
    const words head = up_to_head(name, " left right top bottom north south east west box area zone rect shape ");
    return !head.empty() && is_among(head.back(), wall_words) && sounds_solid(name) == true;
}

/// How a property's name is built on a wall word or an open word.
struct reading {
    bool is_negated;  ///< So is `no_collision`.
    bool is_plain;    ///< So are `ge_collide` and `blocksMovement`, but not `enemy_collision`.
};

/// Gives nothing for a name such as `wall_height`, `blocks_light` or `destroy_on_collision`.
inline std::optional<reading> built_on(std::string_view property, const std::vector<std::string>& names) {
    words head = up_to_head(property, " movement move walk walking path player tile enabled flag ");
    const auto is_head = [&](const std::string& each) { return text::equal_ignoring_case(each, head.back()); };
    if (head.empty() || std::ranges::none_of(names, is_head)) return std::nullopt;
    if (has_any(head, " on through light sight vision sound bullet projectile camera show draw debug "))
        return std::nullopt;
    const bool is_plain = std::all_of(head.begin(), head.end() - 1, [](const std::string& word) {
        return word.size() < 3 || is_among(word, negations) ||
               is_among(word, " has can use enable tile player map game physics movement path ");
    });
    if (!is_plain && head.back() == "wall") return std::nullopt;
    return reading{has_any(head, negations), is_plain};
}

}  // namespace lodestar::io::tiled
