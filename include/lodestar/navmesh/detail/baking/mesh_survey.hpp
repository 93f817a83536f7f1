// Finds out over what distance a search of a mesh is quicker than a look-up. It counts work and reads no clock.
#pragma once

#include <lodestar/navmesh/detail/baking/mesh_lookup.hpp>
#include <lodestar/navmesh/detail/searching/mesh_engine.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// A look-up sweeps all that is in sight of both ends, however near they are, while a search heads for its goal.
class mesh_survey {
public:
    mesh_survey(const navmesh& mesh, const mesh_index& index)
        : mesh_(mesh), plan_(mesh_access::plan(mesh)), index_(index) {}

    /// Doubles the distance until the look-up has won twice running, and returns the end of the last band that it lost.
    number search_within() {
        number within = 0;
        int wins = 0;
        for (number distance = 1 << 14; distance <= 2 * number{mesh_extent} && wins < 2; distance *= 2) {
            const tally band = race(distance);
            if (band.pairs < pairs_in_band / 4) continue;
            wins = band.looking_up < band.searching ? wins + 1 : 0;
            if (wins == 0) within = 2 * distance;
        }
        return within;
    }

private:
    static constexpr int pairs_in_band = 32;
    static constexpr int tries_in_band = 512;

    /// Efforts are in about nanoseconds.
    struct tally {
        int pairs = 0;
        std::size_t looking_up = 0;
        std::size_t searching = 0;
    };

    number any_below(number count) {
        seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<number>(seed_ >> 32) % count;
    }

    spot spot_at(std::uint16_t sheet, site at) const {
        const node_id face = plan_.lines().locate(sheet, at);
        return plan_.faces().face(face).is_open ? spot_finder::spot_in(plan_, face, at) : spot{};
    }

    mesh_point point_of(const spot& on) const {
        return with_height(plan_.frame().point_of(on.at()), plan_.frame().measure(on.ground.height), mesh_.ground());
    }

    /// Races pairs that are between one and two times a distance apart, and out of each other's sight.
    tally race(number distance) {
        const unit_ground ground{plan_, asked_.options.prices};
        tally band;
        for (int tries = 0; tries < tries_in_band && band.pairs < pairs_in_band; ++tries) {
            const auto sheet = static_cast<std::uint16_t>(any_below(static_cast<number>(plan_.source().sheets)));
            const box& bounds = plan_.lines().bounds(sheet);
            if (bounds.is_empty()) continue;
            const offset size = bounds.high - bounds.low;
            const site start = bounds.low + offset{any_below(size.x + 1), any_below(size.y + 1)};
            const offset heading = unit_of({any_below(2001) - 1000, any_below(2001) - 1000});
            const spot from = spot_at(sheet, start);
            const spot to = spot_at(sheet, start + along(heading, distance + any_below(distance)));
            if (!from || !to || plan_.part_of(from.face) != plan_.part_of(to.face) ||
                lookup_.aim(ground, index_, from, to))
                continue;
            // A rare long detour would hide that the search wins all the other pairs.
            const std::size_t looking_up = lookup_.effort(ground, index_);
            constexpr std::size_t effort_of_work = 150;
            asked_.assign(point_of(from), point_of(to), {});
            if (search_.start(mesh_, asked_).outcome == status::in_progress)
                search_.run(mesh_, asked_, 4 * looking_up / effort_of_work);
            band.looking_up += looking_up;
            band.searching += effort_of_work * (search_.stats().work + 5);
            ++band.pairs;
        }
        return band;
    }

    const navmesh& mesh_;
    const floor_plan& plan_;
    const mesh_index& index_;
    mesh_lookup lookup_;
    mesh_engine search_;
    mesh_query asked_;
    std::uint64_t seed_ = 1;
};

}  // namespace lodestar::detail::exact
