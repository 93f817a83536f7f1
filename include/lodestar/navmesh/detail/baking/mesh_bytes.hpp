// A mesh as bytes: its blueprint, obstacles and links, from which all else is rebuilt. docs/baking.md gives the format.
#pragma once

#include <lodestar/index/detail/bytes.hpp>
#include <lodestar/navmesh/detail/plan/floor_plan.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

/// These are the kinds of envelope.
inline constexpr std::uint32_t saved_mesh_kind = 6;
inline constexpr std::uint32_t baked_mesh_kind = 7;

inline void write_site(byte_writer& out, site at) { out.number(at.x), out.number(at.y); }

inline void write_mesh(const floor_plan& plan, std::uint64_t last_serial, byte_writer& out) {
    const blueprint& source = plan.source();
    const auto count = [&](std::size_t items) { out.number(static_cast<std::uint32_t>(items)); };
    out.number(static_cast<std::int32_t>(source.frame.scale_bits()));
    out.number(source.frame.origin().x), out.number(source.frame.origin().y);
    out.number(static_cast<std::uint8_t>(source.ground));
    count(source.sheets);
    out.number(last_serial);
    count(source.areas.size());
    for (const area& each : source.areas) out.number(each.kind.value()), out.number(each.cost);
    count(source.boundaries.size());
    for (const boundary& each : source.boundaries) {
        write_site(out, each.from), write_site(out, each.to);
        out.number(each.area), out.number(each.sheet), out.number(each.partner);
        out.number(static_cast<std::uint8_t>(each.role));
    }
    source.heights.write(out);
    count(plan.obstacles().size());
    for (const obstacle_record& each : plan.obstacles()) {
        out.number(each.serial);
        if (each.serial == 0) continue;
        out.number(each.bottom), out.number(each.top);
        count(each.outline.size());
        for (const site at : each.outline) write_site(out, at);
    }
    count(plan.links().size());
    for (node_id index = 0; index < plan.links().size(); ++index) {
        const link_record& each = plan.links()[index];
        out.number(each.serial);
        if (each.serial == 0) continue;
        for (const place end : each.ends) write_site(out, end.at), out.number(end.sheet);
        out.number(each.cost), out.number(each.kind.value()), out.number(static_cast<std::uint8_t>(each.both_ways));
    }
}

/// Checks all that the rest of the library takes for granted in a blueprint, before it builds anything.
class mesh_reader {
public:
    explicit mesh_reader(byte_reader& in) : in_(in) {}

    errc read(floor_plan& plan, std::uint64_t& last_serial) {
        read_blueprint();
        read_list([&] { read_obstacle(); });
        read_list([&] { read_link(); });
        if (!is_good() || !has_closed_loops() || !has_paired_seams()) return errc::corrupt;
        last_serial = last_serial_;
        return build(plan);
    }

private:
    /// Lines that all cross each other make quadratically many pieces, so a few bytes could otherwise fill the memory.
    static constexpr std::size_t pieces_for_each_line = 32;
    static constexpr std::size_t spare_pieces = 1 << 19;

    bool is_good() const { return is_sound_ && !in_.overran(); }

    template <class Number>
    Number take() {
        Number value{};
        return in_.number(value), value;
    }

    template <class Number>
    Number take(number least, number most) {
        const auto value = take<Number>();
        is_sound_ = is_sound_ && least <= static_cast<number>(value) && static_cast<number>(value) <= most;
        return value;
    }

    site take_site(number extent) { return {take<std::int32_t>(-extent, extent), take<std::int32_t>(-extent, extent)}; }
    std::uint16_t take_sheet() { return take<std::uint16_t>(0, static_cast<number>(drawn_.sheets) - 1); }
    terrain_kind take_kind() { return take<std::uint8_t>(0, terrain_kind::count - 1); }
    std::uint64_t take_serial() { return take<std::uint64_t>(0, static_cast<number>(last_serial_)); }

    /// Nothing is reserved by the stated count, so memory grows only with the bytes that are really there.
    template <class ReadItem>
    void read_list(ReadItem read_item) {
        for (auto left = take<std::uint32_t>(0, max_boundaries); left > 0 && is_good(); --left) read_item();
    }

    void read_blueprint() {
        constexpr number furthest = number{1} << 51;
        const auto scale_bits = take<std::int32_t>(-8, 40);
        drawn_.frame = {scale_bits, {take<number>(-furthest, furthest), take<number>(-furthest, furthest)}};
        drawn_.ground = static_cast<plane>(take<std::uint8_t>(0, static_cast<number>(plane::xz)));
        drawn_.sheets = take<std::uint32_t>(1, max_sheets);
        last_serial_ = take<std::uint64_t>(0, number{1} << 62);
        read_list([&] { drawn_.areas.push_back({take_kind(), take<ticks>(1, 0xFFFFFFFF)}); });
        read_list([&] {
            const boundary line{
                take_site(mesh_extent + surface_slack),
                take_site(mesh_extent + surface_slack),
                take<std::uint32_t>(),
                take_sheet(),
                take_sheet(),
                static_cast<enum boundary::role>(take<std::uint8_t>(0, static_cast<number>(boundary::role::seam)))};
            const bool is_thin_wall = line.area == boundary::no_area && line.role == boundary::role::wall;
            is_sound_ = is_sound_ && (line.area < drawn_.areas.size() || is_thin_wall);
            drawn_.boundaries.push_back(line);
        });
        is_sound_ = is_good() && drawn_.heights.read(in_, drawn_.sheets);
    }

    void read_obstacle() {
        obstacle_record& own = obstacles_.emplace_back();
        if ((own.serial = take_serial()) == 0) return;
        own.bottom = take<number>();
        own.top = take<number>(own.bottom, unreached<number>);
        read_list([&] { own.outline.push_back(take_site(obstacle_extent)); });
    }

    void read_link() {
        link_record& own = links_.emplace_back();
        if ((own.serial = take_serial()) == 0) return;
        for (place& end : own.ends) end = {take_site(mesh_extent + surface_slack), take_sheet()};
        own.cost = take<number>(0, most_link_cost);
        own.kind = take_kind();
        own.both_ways = take<std::uint8_t>(0, 1) != 0;
    }

    using key = std::array<number, 6>;

    /// Whether the boundaries that `counts` have the same keys in all, read forwards and read backwards.
    template <class Counts, class KeyOf>
    bool is_balanced(Counts counts, KeyOf key_of) const {
        std::array<vector<key>, 2> keys;
        for (const boundary& each : drawn_.boundaries) {
            if (!counts(each)) continue;
            keys[0].push_back(key_of(each, each.from, each.to, each.sheet, each.partner));
            keys[1].push_back(key_of(each, each.to, each.from, each.partner, each.sheet));
        }
        for (vector<key>& each : keys) std::sort(each.begin(), each.end());
        return keys[0] == keys[1];
    }

    bool has_closed_loops() const {
        return is_balanced([](const boundary& line) { return line.area != boundary::no_area; },
                           [](const boundary& line, site from, site /*to*/, number /*sheet*/, number /*partner*/) {
                               return key{from.x, from.y, line.sheet, line.area};
                           });
    }

    bool has_paired_seams() const {
        const auto is_seam = [](const boundary& line) { return line.role == boundary::role::seam; };
        const auto leads_nowhere = [&](const boundary& line) { return is_seam(line) && line.partner == line.sheet; };
        return std::none_of(drawn_.boundaries.begin(), drawn_.boundaries.end(), leads_nowhere) &&
               is_balanced(is_seam, [](const boundary& /*line*/, site from, site to, number sheet, number partner) {
                   return key{from.x, from.y, to.x, to.y, sheet, partner};
               });
    }

    /// The places of removed obstacles are filled and then emptied again, so that each handle keeps its number.
    errc build(floor_plan& plan) {
        std::size_t lines = drawn_.boundaries.size();
        for (const obstacle_record& each : obstacles_) lines += each.outline.size();
        lines += drawn_.heights.triangle_count();  // which may each add contours
        plan = floor_plan{std::move(drawn_), spare_pieces + pieces_for_each_line * lines};
        for (obstacle_record& each : obstacles_) {
            if (!plan.lines().is_overgrown()) plan.add_obstacle(std::move(each));
        }
        if (plan.lines().is_overgrown()) return errc::too_large;
        plan.lift_limit();
        for (node_id index = 0; index < plan.obstacles().size(); ++index) {
            if (plan.obstacles()[index].serial == 0) plan.remove_obstacle(index);
        }
        if (!links_.empty()) plan.restore_links(links_);
        return errc::none;
    }

    byte_reader& in_;
    blueprint drawn_;
    vector<obstacle_record> obstacles_;
    vector<link_record> links_;
    std::uint64_t last_serial_ = 0;
    bool is_sound_ = true;
};

}  // namespace lodestar::detail::exact
