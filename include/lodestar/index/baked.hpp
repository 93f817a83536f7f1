// A map that no longer changes, with the work of searching it done in advance.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/graph/detail/wrapper.hpp>
#include <lodestar/index/baked_pathfinder.hpp>
#include <lodestar/index/detail/baked_envelope.hpp>
#include <lodestar/index/detail/baked_index.hpp>
#include <lodestar/index/detail/bytes.hpp>
#include <lodestar/index/detail/map_bytes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace lodestar {

struct bake_options {
    /// This is called now and then with the share done, from 0 to 1. Returning false cancels.
    callback<bool(double)> progress{};

    /// Says how long to try for a hierarchy on a tile map before settling for landmarks, which are quick to bake and
    /// give slower queries. 1 is some seconds for 512 x 512 cells.
    double effort = 1;

    /// Baking holds at most this many bytes of heap memory at any time, counting its copy of the map. It settles for a
    /// smaller index to stay within them, or gives `errc::over_memory_limit` if none fits. `unlimited` lifts the limit.
    std::size_t memory_limit = std::size_t{2} << 30;
};

/// `bake` and `load` make this. It owns a copy of its map and never changes, so any number of threads may search it,
/// each with its own `pathfinder`. If baking or loading failed it has an `error()`, and searches give `invalid_map`.
/// Any call that takes its map takes it too.
template <class Map = grid>
class baked : public detail::transparent_wrapper<Map, detail::owned_base<Map>> {
    using world = detail::transparent_wrapper<Map, detail::owned_base<Map>>;
    using map_bytes = detail::map_bytes<Map>;

public:
    /// `save` writes this version of the saved format, which is the newest.
    static constexpr std::uint32_t format_version = detail::baked_envelope::version;

    /// Makes an empty map, to assign to.
    baked() = default;
    explicit baked(lodestar::error why) : error_(why) {}

    baked(Map source, const bake_options& options) : world(std::move(source)), error_(detail::error_of(map())) {
        const auto keep_going = [&](double done) { return !options.progress || options.progress(done); };
        const errc fault = error_ ? errc::none : index_.build(map(), options.effort, options.memory_limit, keep_going);
        if (fault != errc::none) *this = baked{fault};
        survey();
    }

    LODESTAR_ASSIGNED_WHOLE(baked)

    lodestar::error error() const { return error_ ? error_ : detail::error_of(map()); }

    /// Returns the copy of the map that was baked.
    const Map& map() const { return this->base(); }

    /// Returns whether it was baked from a map with the same size, moves, walls, costs and kinds, or the same edges.
    bool matches(const Map& other) const {
        detail::byte_writer own;
        detail::byte_writer given;
        map_bytes::write(map(), own);
        map_bytes::write(other, given);
        return !error() && own.bytes == given.bytes;
    }

    /// Returns the same bytes for the same map every time, and none if it has an `error()`.
    [[nodiscard]] detail::vector<std::byte> save() const {
        if (error()) return {};
        return detail::baked_envelope::seal(map_bytes::kind, [&](detail::byte_writer& out) {
            map_bytes::write(map(), out);
            index_.write(out);
        });
    }

    /// Reads what `save` gave, from any container of bytes or characters. Data that is truncated, corrupt, newer or for
    /// another kind of map gives that `error()`.
    template <class Bytes>
    [[nodiscard]] static baked load(const Bytes& bytes) {
        const auto saved = detail::baked_envelope::round(bytes);
        if (const errc fault = saved.fault(map_bytes::kind); fault != errc::none) return baked{fault};

        detail::byte_reader in = saved.contents();
        std::optional<Map> source = map_bytes::read(in);
        if (!source) return baked{errc::corrupt};
        baked loaded{std::move(*source)};
        if (!loaded.index_.read(loaded.map(), in)) return baked{errc::corrupt};
        loaded.survey();
        return loaded;
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return map().memory_bytes() + index_.memory_bytes(); }

private:
    friend detail::baked_access;

    /// With no index yet.
    explicit baked(Map&& source) : world(std::move(source)), error_(errc::none) {}

    /// Completes the index with the distances over which each of its parts is faster than an ordinary search.
    void survey() {
        if constexpr (tile_graph<Map>) {
            // A table of entrances leaves a look-up little but two labels to read.
            if (error() || !index_.entrances.empty()) return;
            if (index_.has_hierarchy(map())) survey_hierarchy();
            if (!index_.landmarks.empty()) survey_landmarks();
        }
    }

    void survey_hierarchy() {
        detail::baked_lookup<Map> lookup;
        const auto effort = [&](node_t<Map> from, node_t<Map> to) { return lookup.on(*this).effort(from, to); };
        index_.hierarchy_loses = detail::baked_survey{map(), effort}.searched_bands();
        // Unpacking a path cell by cell can take longer than jumping along it. Landmarks speed the jumps up.
        if (index_.hierarchy_loses.contains_widest() && !index_.skeleton.has_subgoals())
            index_.landmarks.build(map(), [](double /*done*/) { return true; });
    }

    void survey_landmarks() {
        detail::landmark_engine<Map> guided;
        path_for<Map> path;
        const auto effort = [&](node_t<Map> from, node_t<Map> to) -> std::size_t {
            // Each estimate reads two cache lines.
            return guided.find(*this, from, to, path)
                       ? detail::effort_of(map(), guided.stats()) + 35 * guided.stats().queued
                       : 0;
        };
        index_.landmarks_lose = detail::baked_survey{map(), effort}.searched_bands();
    }

    detail::baked_index<Map> index_;
    lodestar::error error_ = errc::bad_size;
};

}  // namespace lodestar
