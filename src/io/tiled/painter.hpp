// Works out each tile's cost, and why it is a wall if it is one, from all the layers of a Tiled map.
#pragma once

#include "footprints.hpp"

#include <array>
#include <bit>
#include <unordered_map>

namespace lodestar::io::tiled {

using io::detail::refuse;

/// A wall in any layer wins; otherwise the topmost cost does.
class painter {
public:
    std::vector<wall_reason> reasons;
    std::vector<std::uint16_t> reason_numbers;  ///< Each is 0 for open ground, or 1 more than an index into `reasons`.
    std::vector<std::string> markers;
    bool is_marked;  ///< Whether anything in the map marked a wall or a cost.

    painter(const map& source, const geometry& layout, const level_options& options, cell origin, cell size)
        : reason_numbers(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)),
          is_marked(options.allow_open || options.empty_is_wall), place_{source, layout}, options_(options),
          origin_(origin), size_(size), costs_(reason_numbers.size()), crossed_(reason_numbers.size()) {
        for (const layer& each : source.layers) {
            is_ignoring_ = is_listed(each, options.ignored_layers);
            try {
                if (each.kind != layer_kind::image) paint(each);
            } catch (const error& failure) {
                if (!is_ignoring_) refuse(0, "layer ", text::quote(each.path), ": ", failure.cause);
            }
        }
        for (std::size_t i = 0; options.empty_is_wall && i < costs_.size(); ++i) {
            if (costs_[i] == 0) close(i, number_of({wall_rule::no_tile, ""}));
        }
        settle_thin_walls();
    }

    /// `wall` outside the map.
    double cost(cell tile) const {
        return is_closed(tile) ? wall : costs_[index_of(tile)] == 0 ? 1 : costs_[index_of(tile)];
    }

private:
    static constexpr float closed = -1;

    /// What a shape does to one tile: it covers it, or else it lies across the steps through some of its sides.
    struct contact {
        cell tile;
        std::uint8_t sides;
    };

    /// How one tile number acts in one layer.
    struct brush {
        std::optional<double> cost{};
        std::uint16_t wall = 0;
        std::uint16_t shape_wall = 0;
        std::array<std::vector<contact>, 2> shapes{};  // They differ by the parity of a staggered line.
    };

    bool contains(cell tile) const {
        return tile.x >= origin_.x && tile.y >= origin_.y && tile.x < origin_.x + size_.x &&
               tile.y < origin_.y + size_.y;
    }

    std::size_t index_of(cell tile) const {
        return static_cast<std::size_t>(tile.y - origin_.y) * static_cast<std::size_t>(size_.x) +
               static_cast<std::size_t>(tile.x - origin_.x);
    }

    bool is_closed(cell tile) const { return !contains(tile) || costs_[index_of(tile)] == closed; }

    std::uint16_t number_of(const wall_reason& why) {
        const auto [found, is_new] = numbers_.try_emplace({why.rule, why.name}, reasons.size() + 1);
        if (is_new) reasons.push_back(why);
        if (found->second > 0xFFFF) refuse(0, "over 65535 different layers, classes and properties make walls");
        return static_cast<std::uint16_t>(found->second);
    }

    /// A guess is credited only with the walls that nothing else makes.
    void close(std::size_t at, std::uint16_t why) {
        if (costs_[at] != closed || (reasons[reason_numbers[at] - 1U].is_guess() && !reasons[why - 1U].is_guess()))
            reason_numbers[at] = why;
        costs_[at] = closed;
    }

    void put(contact where, std::uint16_t why, std::optional<double> cost = {}) {
        if (is_ignoring_ || !contains(where.tile)) return;
        const std::size_t at = index_of(where.tile);
        if (where.sides == 0 && why != 0) return close(at, why);
        if (costs_[at] == closed) return;
        if (where.sides == 0 && (cost || costs_[at] == 0)) costs_[at] = static_cast<float>(cost.value_or(1));
        if (why != 0) crossed_[at] |= where.sides, reason_numbers[at] = why;
    }

    /// A shape that lies between two open tiles, but covers neither, closes the one that it lies in. On their very
    /// border it spares the one that has more such walls round it, which is the inside of a room or corridor.
    void settle_thin_walls() {
        const std::vector<point> steps = steps_to_neighbors(place_.layout);
        for (std::size_t at = 0; at < costs_.size(); ++at) {
            for (std::size_t side = 0; (crossed_[at] >> side) != 0; ++side) {
                const cell tile = origin_ + cell{static_cast<int>(at) % size_.x, static_cast<int>(at) / size_.x};
                const cell beyond = place_.layout.tile_at(place_.layout.pixel_of(tile) + steps[side]);
                if ((crossed_[at] >> side & 1) == 0 || is_closed(beyond)) continue;
                const std::uint8_t other = index_of(beyond) > at ? crossed_[index_of(beyond)] : std::uint8_t{0};
                const bool is_shared = (other >> (side + steps.size() / 2) % steps.size() & 1) != 0;
                if (!is_shared || std::popcount(other) >= std::popcount(crossed_[at])) costs_[at] = closed;
            }
            if (costs_[at] != closed) reason_numbers[at] = 0;
            if (costs_[at] == closed) ++reasons[reason_numbers[at] - 1U].cells;
        }
    }

    /// Returns the number of a marking's wall, or 0. An ignored layer still shows how the map marks walls outright.
    std::uint16_t note(const marking& mark) {
        is_marked |= mark.cost || (mark.wall && !(is_ignoring_ && mark.is_guess()));
        return mark.wall ? number_of(*mark.wall) : std::uint16_t{0};
    }

    void paint(const layer& owner) {
        const footprints prints{place_, owner, options_};
        note(prints.rules.of_layer());
        for (const object& thing : owner.objects) {
            if (layer_rules::has_ground(thing)) paint(prints, thing);
        }
        const point size = place_.layout.tile_size();
        const point offset = prints.tile_offset();
        const cell shift =
            cell_at({std::clamp(offset.x / size.x, -1e6, 1e6), std::clamp(offset.y / size.y, -1e6, 1e6)});
        const point rest = offset - point{shift.x * size.x, shift.y * size.y};
        std::unordered_map<std::uint32_t, brush> brushes;
        auto last = brushes.end();
        for (const chunk& part : owner.chunks) {
            const gid* number = part.tiles.data();
            for (int y = 0; y < part.height; ++y) {
                for (int x = 0; x < part.width; ++x, ++number) {
                    if (number->id() == 0) continue;
                    if (last == brushes.end() || last->first != number->raw) last = brushes.find(number->raw);
                    if (last == brushes.end())
                        last = brushes.emplace(number->raw, make_brush(prints, *number, rest)).first;
                    const brush& used = last->second;
                    const cell tile = part.origin + shift + cell{x, y};
                    put({tile, 0}, used.wall, used.cost);
                    const auto& shapes = used.shapes[((place_.layout.staggers_x() ? tile.x : tile.y) & 1) == 0 ? 0 : 1];
                    spend(shapes.size());
                    for (const contact each : shapes) put({tile + each.tile, each.sides}, used.shape_wall);
                }
            }
        }
    }

    brush make_brush(const footprints& prints, gid number, point offset) {
        const auto [mark, shapes] = prints.of_tile(number);
        brush made{mark.cost, note(mark)};
        for (const outline& figure : shapes) {
            made.shape_wall = note(prints.of_shapes());
            for (const int parity : {0, 1}) {
                const cell tile{parity, parity};
                std::vector<contact>& contacts = made.shapes[static_cast<std::size_t>(parity)];
                each_contact(figure.moved([&](point unit) { return place_.on_tile(tile, number, unit) + offset; }),
                             cell{} - size_, size_, [&](contact each) {
                                 contacts.push_back({each.tile - tile, each.sides});
                                 if (contacts.size() > 4096)
                                     refuse(0, "a tile's collision shapes cover more than 4096 cells");
                             });
            }
        }
        return made;
    }

    void paint(const footprints& prints, const object& thing) {
        const marking mark = prints.of_object(thing);
        const auto fill = [&](const outline& figure, const marking& with) {
            const std::uint16_t why = note(with);
            bool has_contact = false;
            each_contact(figure, origin_, origin_ + size_,
                         [&](contact each) { has_contact = true, put(each, why, with.cost); });
            // What is said outright to be solid closes a tile, however small it is.
            const auto [low, high] = figure.bounds();
            if (!has_contact && mark.wall && mark.wall->rule == wall_rule::property)
                put({place_.layout.tile_at((low + high) * 0.5), 0}, why);
        };
        if (!prints.each_of_object(thing, mark, fill) && !is_ignoring_ && prints.rules.is_marker(thing))
            markers.push_back(thing.name.empty() ? thing.type : thing.name);
    }

    /// Visits the tiles from `first` to `end` that a shape covers or crosses.
    template <class Visit>
    void each_contact(const outline& figure, cell first, cell end, const Visit& visit) {
        if (is_ignoring_) return;
        const auto [low, high] = figure.bounds();
        cell least = end;
        cell most = first;
        for (const point corner : {low, high, point{low.x, high.y}, point{high.x, low.y}}) {
            const cell tile = place_.layout.tile_at(corner);
            if (!lodestar::detail::is_in_range(tile)) refuse(0, "a shape lies impossibly far out");
            least = {(std::min)(least.x, tile.x - 1), (std::min)(least.y, tile.y - 1)};
            most = {(std::max)(most.x, tile.x + 2), (std::max)(most.y, tile.y + 2)};
        }
        least = {(std::max)(least.x, first.x), (std::max)(least.y, first.y)};
        most = {(std::min)(most.x, end.x + 1), (std::min)(most.y, end.y + 1)};
        if (most.x <= least.x || most.y <= least.y) return;
        spend(static_cast<std::uint64_t>(most.x - least.x) * static_cast<std::uint64_t>(most.y - least.y) *
              figure.points.size());
        const overlap_test test{place_.layout, figure, options_.overhang};
        for (int y = least.y; y < most.y; ++y) {
            for (int x = least.x; x < most.x; ++x) {
                if (const auto sides = test.contact_at(place_.layout.pixel_of({x, y}))) visit(contact{{x, y}, *sides});
            }
        }
    }

    /// Bounds the time that overlapping shapes can take.
    void spend(std::uint64_t work) {
        if ((work_ += work) > 1'000'000'000)
            refuse(0, "its shapes overlap too many cells: over a billion cell-edge pairs");
    }

    placement place_;
    const level_options& options_;
    cell origin_;
    cell size_;
    std::vector<float> costs_;           // It is 0 where nothing has been placed.
    std::vector<std::uint8_t> crossed_;  // It has a bit for each side through which a shape bars the step.
    std::map<std::pair<wall_rule, std::string>, std::size_t> numbers_;
    std::uint64_t work_ = 0;
    bool is_ignoring_ = false;
};

}  // namespace lodestar::io::tiled
