// A map that no longer changes, with the work of searching it done in advance.
#pragma once

#include <lodestar/core/bytes.hpp>
#include <lodestar/core/callback.hpp>
#include <lodestar/engine/entrance_table.hpp>
#include <lodestar/engine/map_bytes.hpp>
#include <lodestar/engine/skeleton.hpp>
#include <lodestar/search/contraction.hpp>
#include <lodestar/search/hub_labels.hpp>
#include <lodestar/search/landmarks.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace lodestar {

struct bake_options {
    /// Called now and then with the share done, from 0 to 1. Returning false cancels.
    callback<bool(double)> progress{};

    /// How long to try for a hierarchy on a tile map before settling for landmarks, which are quick to bake and give
    /// slower queries. 1 is some seconds for 512 x 512 cells.
    double effort = 1;
};

/// Made by `bake` or `load`. It owns a copy of its map and never changes, so any number of threads may search it,
/// each with its own `pathfinder`. If baking or loading failed it has an `error()`, and searches give `invalid_map`.
template <class Map = grid>
class baked {
    using cost = detail::wide_cost<cost_t<Map>>;

public:
    using node_type = node_t<Map>;
    using cost_type = cost_t<Map>;

    /// The newest version of the saved format, which `save` writes.
    static constexpr std::uint32_t format_version = 1;

    /// An empty map, to assign to.
    baked() = default;
    explicit baked(lodestar::error why) : error_(why) {}

    baked(Map source, const bake_options& options) : map_(std::move(source)), error_(detail::error_of(map_)) {
        if (!error_ && !build(options)) *this = baked{errc::cancelled};
    }

    lodestar::error error() const { return error_ ? error_ : detail::error_of(map_); }

    /// For flow fields, smoothing and anything else that takes a map.
    const Map& map() const { return map_; }

    /// Whether it was baked from a map with the same size, moves, walls, costs and kinds, or the same edges.
    bool matches(const Map& other) const {
        detail::byte_writer own;
        detail::byte_writer given;
        detail::map_bytes<Map>::write(map_, own);
        detail::map_bytes<Map>::write(other, given);
        return !error() && own.bytes == given.bytes;
    }

    /// The same bytes for the same map, every time. None if it has an `error()`.
    [[nodiscard]] detail::vector<std::byte> save() const {
        if (error()) return {};
        detail::byte_writer out;
        out.number(magic);
        out.number(format_version);
        out.number(detail::map_bytes<Map>::kind);
        out.number(std::uint64_t{0});
        detail::map_bytes<Map>::write(map_, out);
        detail::hierarchy<cost>::fields(hierarchy_, out);
        detail::entrance_table<Map>::fields(entrances_, out);
        const std::uint64_t size = out.bytes.size() + 8;
        detail::copy_little_endian<std::uint64_t>(out.bytes.data() + header_size - 8, &size, 1);
        out.number(detail::checksum(out.bytes.data(), out.bytes.size()));
        return std::move(out.bytes);
    }

    /// From what `save` gave, in any container of bytes or characters. Data that is truncated, corrupt, newer or for
    /// another kind of map gives that `error()`.
    template <class Bytes>
    [[nodiscard]] static baked load(const Bytes& bytes) {
        static_assert(sizeof(*std::data(bytes)) == 1, "lodestar: load takes a container of bytes");
        const auto* const data = reinterpret_cast<const std::byte*>(std::data(bytes));
        const std::size_t size = std::size(bytes);
        if (const errc fault = envelope_error(data, size); fault != errc::none) return baked{fault};

        detail::byte_reader in{data + header_size, size - header_size - 8};
        std::optional<Map> map = detail::map_bytes<Map>::read(in);
        if (!map) return baked{errc::corrupt};
        baked loaded{errc::none};
        loaded.map_ = std::move(*map);
        loaded.skeleton_ = detail::skeleton<Map>{loaded.map_};
        detail::hierarchy<cost>::fields(loaded.hierarchy_, in);
        detail::entrance_table<Map>::fields(loaded.entrances_, in);
        if (!in.ended_exactly() || !loaded.is_sound()) return baked{errc::corrupt};
        if (!loaded.has_hierarchy()) loaded.place_landmarks([](double /*done*/) { return true; });
        return loaded;
    }

    /// The heap memory held.
    std::size_t memory_bytes() const {
        return map_.memory_bytes() + skeleton_.memory_bytes() + hierarchy_.memory_bytes() + entrances_.memory_bytes() +
               landmarks_.memory_bytes();
    }

    /// @cond For `pathfinder`, and what makes this a graph to `find_path`.
    bool has_hierarchy() const { return hierarchy_.size() == skeleton_.size(map_); }
    const detail::hierarchy<cost>& hierarchy() const { return hierarchy_; }
    const detail::landmarks<Map>& landmarks() const { return landmarks_; }
    const detail::skeleton<Map>& skeleton() const { return skeleton_; }
    ticks cheapest_step() const requires tile_graph<Map> { return map_.cheapest_step(); }

    /// Refills `ends` with the places where a path from or to `end` joins the hierarchy.
    void join(node_type end, detail::vector<detail::node_cost<cost>>& ends) const {
        if constexpr (is_grid) {
            if (!entrances_.empty()) return entrances_.join(map_, skeleton_, end, ends);
        }
        skeleton_.join(map_, end, ends);
    }

    template <class Visit>
    void neighbours(node_type at, Visit visit) const {
        map_.neighbours(at, visit);
    }
    /// @endcond

private:
    static constexpr std::uint64_t magic = 0x454B41425453444C;  // "LDSTBAKE"
    static constexpr std::size_t header_size = 24;

    static constexpr bool is_grid = std::is_same_v<Map, grid>;

    bool is_sound() const {
        if (!hierarchy_.is_sound() || (!has_hierarchy() && hierarchy_.size() != 0)) return false;
        if constexpr (is_grid) return entrances_.is_sound(map_, skeleton_, hierarchy_);
        return entrances_.empty();
    }

    static errc envelope_error(const std::byte* data, std::size_t size) {
        detail::byte_reader in{data, size};
        std::uint64_t found = 0;
        std::uint32_t version = 0;
        std::uint32_t kind = 0;
        std::uint64_t stated = 0;
        in.number(found);
        in.number(version);
        in.number(kind);
        in.number(stated);
        if (size >= 8 && found != magic) return errc::not_baked;
        if (version > format_version) return errc::newer_version;
        if (size < header_size + 8 || size < stated) return errc::truncated;
        detail::copy_little_endian<std::uint64_t>(&found, data + size - 8, 1);
        if (version == 0 || size != stated || found != detail::checksum(data, size - 8)) return errc::corrupt;
        return kind == detail::map_bytes<Map>::kind ? errc::none : errc::other_kind_of_map;
    }

    /// They are quick to work out, so they are not saved.
    template <class KeepGoing>
    bool place_landmarks(KeepGoing keep_going) {
        if constexpr (tile_graph<Map>) return landmarks_.build(map_, keep_going);
        return true;
    }

    bool build(const bake_options& options) {
        const auto stage = [&](double from, double to) {
            return [&options, from, to](double share) {
                return !options.progress || options.progress(from + share * (to - from));
            };
        };
        skeleton_ = detail::skeleton<Map>{map_};
        const std::size_t nodes = skeleton_.size(map_);
        detail::contraction<cost> builder{nodes};
        double longest = 0;  // no path that repeats no node costs more
        for (node_id from = 0; from < nodes; ++from) {
            if (from % 4096 == 0 && !stage(0, 0.05)(from / static_cast<double>(nodes))) return false;
            cost dearest{};
            skeleton_.each_edge(map_, from, [&](node_id to, cost step) {
                builder.add_edge(from, to, step);
                dearest = detail::larger(dearest, step);
            });
            longest += static_cast<double>(dearest);
        }
        // Where sums might overflow there is no hierarchy, and every query is an ordinary search.
        if (longest < static_cast<double>(detail::hierarchy_cost_limit<cost>) / 2) {
            const std::uint64_t work_limit =
                tile_graph<Map> && nodes == map_.node_count()
                    ? detail::clamp_cost<std::uint64_t>(options.effort * (2e8 + 8000.0 * static_cast<double>(nodes)))
                    : ~std::uint64_t{0};
            if (!builder.run(hierarchy_, stage(0.05, 0.7), work_limit)) return false;
        }
        if (!has_hierarchy()) {
            if (!place_landmarks(stage(0.7, 1))) return false;
        } else {
            // Sixteen bytes an entry.
            const std::size_t budget = detail::larger<std::size_t>(1'250'000, 2 * nodes);
            if (!detail::hub_labeller<cost>{hierarchy_}.run(budget, stage(0.7, 0.8))) return false;
            if constexpr (is_grid) {
                if (!entrances_.build(map_, skeleton_, hierarchy_, stage(0.8, 1))) return false;
            }
        }
        return stage(1, 1)(1);
    }

    Map map_;
    detail::skeleton<Map> skeleton_;
    detail::hierarchy<cost> hierarchy_;
    detail::entrance_table<Map> entrances_;
    detail::landmarks<Map> landmarks_;
    lodestar::error error_ = errc::bad_size;
};

namespace detail {

template <class World>
concept square_view =
    indexed_graph<World> && std::is_same_v<decltype(std::declval<const World&>().lattice()), const square_lattice&>;

/// A graph's edges as they are now. A node that is not open loses all of its own.
template <class Graph>
baked<adjacency_graph<cost_t<Graph>>> bake_edges(const Graph& world, const bake_options& options) {
    using cost = cost_t<Graph>;
    using result = baked<adjacency_graph<cost>>;
    error fault = error_of(world);
    vector<edge<cost>> edges;
    for (node_id from = 0; !fault && from < static_cast<std::size_t>(world.node_count()); ++from) {
        auto add = [&](const node_t<Graph>& to, auto step) {
            require_edge_cost<cost, decltype(step)>();
            if (!fits(step, unreached<cost>))
                fault = cost_error(step) != errc::none ? cost_error(step) : errc::cost_overflow;
            if (!contains(world, to)) fault = errc::missing_node;
            if (!fault)
                edges.push_back(
                    {static_cast<int>(from), static_cast<int>(index_of(world, to)), static_cast<cost>(step)});
        };
        if (!end_error(world, node_at(world, from)))
            world.neighbours(node_at(world, from), visit_with<node_t<Graph>>(add));
    }
    return fault ? result{fault} : result{{world.node_count(), edges}, options};
}

}  // namespace detail

/// Does the work of searching once, so that a `pathfinder` on the result answers in microseconds, at the same costs.
/// A grid, hex or voxel map is copied as it is, a view becomes a `grid`, and any graph of numbered nodes an
/// `adjacency_graph`.
template <class World>
[[nodiscard]] auto bake(const World& world, const bake_options& options = {}) {
    static_assert(detail::require_graph<World>());
    if constexpr (requires { detail::tile_format<World>::kind; }) {
        return baked<World>{world, options};
    } else if constexpr (detail::square_view<World>) {
        return baked<grid>{grid::from_view(world), options};
    } else {
        static_assert(indexed_graph<World> && std::is_integral_v<node_t<World>>,
                      "lodestar: bake takes a grid, view, hex or voxel map, or a graph of integer nodes with a count");
        return detail::bake_edges(world, options);
    }
}

}  // namespace lodestar
