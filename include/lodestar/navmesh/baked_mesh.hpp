// A navigation mesh that no longer changes, with the work of searching it done in advance.
#pragma once

#include <lodestar/index/bake.hpp>
#include <lodestar/navmesh/detail/baking/baked_mesh_engine.hpp>
#include <lodestar/navmesh/detail/baking/mesh_survey.hpp>
#include <lodestar/navmesh/mesh_search.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar {

/// `bake` and `load` make this. It owns a copy of its mesh and never changes, so any number of threads may search it,
/// each with its own `pathfinder`. If baking or loading failed it has an `error()`, and searches give `invalid_map`.
/// Any call that takes a const mesh takes it too.
template <>
class baked<navmesh> : public detail::watchable {
public:
    using node_type = navmesh::node_type;
    using cost_type = navmesh::cost_type;
    static constexpr graph_traits lodestar_traits = navmesh::lodestar_traits;

    /// `save` writes this version of the saved format, which is the newest.
    static constexpr std::uint32_t format_version = detail::baked_envelope::version;

    /// Makes an empty mesh, to assign to.
    baked() = default;
    explicit baked(lodestar::error why) : mesh_(why) {}
    LODESTAR_ASSIGNED_WHOLE(baked)

    baked(navmesh source, const bake_options& options) : mesh_(std::move(source)) {
        const errc fault = error() ? errc::none : build(options);
        if (fault != errc::none) *this = baked{fault};
    }

    lodestar::error error() const { return mesh_.error(); }

    /// Returns the copy of the mesh that was baked.
    const navmesh& map() const { return mesh_; }
    operator const navmesh&() const { return mesh_; }

    /// Returns whether it was baked from a mesh that saves the same bytes.
    bool matches(const navmesh& other) const { return !error() && mesh_.save() == other.save(); }

    /// Returns the mesh and its index as bytes, or none if it has an `error()`.
    [[nodiscard]] detail::vector<std::byte> save() const {
        if (error()) return {};
        return detail::baked_envelope::seal(detail::exact::baked_mesh_kind, [&](detail::byte_writer& out) {
            detail::mesh_access::write(mesh_, out);
            index_.write(out);
        });
    }

    /// Reads what `save` gave, from any container of bytes or characters. Data that is truncated, corrupt, newer or for
    /// another kind of map gives that `error()`.
    template <class Bytes>
    [[nodiscard]] static baked load(const Bytes& bytes) {
        using reading = detail::exact::mesh_index::reading;
        const auto saved = detail::baked_envelope::round(bytes);
        if (const errc fault = saved.fault(detail::exact::baked_mesh_kind); fault != errc::none) return baked{fault};
        detail::byte_reader in = saved.contents();
        baked loaded;
        loaded.mesh_ = detail::mesh_access::read(in);
        if (loaded.error()) return loaded;
        const reading result = loaded.index_.read(detail::mesh_access::plan(loaded.mesh_), in);
        if (result == reading::corrupt) return baked{errc::corrupt};
        if (result == reading::outdated) return {std::move(loaded.mesh_), {}};
        return loaded;
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return mesh_.memory_bytes() + index_.memory_bytes(); }

private:
    friend detail::baked_access;

    errc build(const bake_options& options) {
        const auto keep_going = [&](double done) { return !options.progress || options.progress(done); };
        const detail::exact::floor_plan& plan = detail::mesh_access::plan(mesh_);
        detail::memory_budget memory{options.memory_limit};
        if (!memory.take(mesh_.memory_bytes())) return errc::over_memory_limit;
        // This is for the sweeps and the survey.
        memory.take((64 << 10) + std::uint64_t{32} * plan.faces().size());
        if (!index_.build(plan, options.effort, memory, keep_going)) return errc::cancelled;
        if (index_) index_.search_within = detail::exact::mesh_survey{mesh_, index_}.search_within();
        return keep_going(1.0) ? errc::none : errc::cancelled;
    }

    navmesh mesh_;
    detail::exact::mesh_index index_;
};

namespace detail {

template <>
struct path_type_for<baked<navmesh>> : path_type_for<navmesh> {};
template <>
struct options_type_for<baked<navmesh>> : options_type_for<navmesh> {};
template <>
struct query_type_for<baked<navmesh>> : query_type_for<navmesh> {};

template <>
struct engines_for<baked<navmesh>> {
    using exact = detail::exact::baked_mesh_engine<baked<navmesh>>;
    using kept = exact;
};

}  // namespace detail

/// Has the calls of any `pathfinder`.
template <>
class pathfinder<baked<navmesh>> : public detail::basic_pathfinder<baked<navmesh>> {
public:
    /// This pathfinder has no map until `rebind`.
    pathfinder() = default;

    explicit pathfinder(const baked<navmesh>& source) { rebind(source); }
    explicit pathfinder(const baked<navmesh>&&) = delete;  // a temporary would dangle

    /// Returns the mesh that was baked. `has_map()` must be true.
    const navmesh& map() const { return detail::basic_pathfinder<baked<navmesh>>::map().map(); }
};

/// Does the work of searching a mesh once, so that shortest lines for a point take microseconds, at the same costs.
[[nodiscard]] inline baked<navmesh> bake(const navmesh& mesh, const bake_options& options = {}) {
    if (!mesh.error() && mesh.memory_bytes() > options.memory_limit) return baked<navmesh>{errc::over_memory_limit};
    return {mesh, options};
}

/// Does what `find_path` does on the mesh that was baked.
template <class From = mesh_point, class To = mesh_point>
[[nodiscard]] mesh_path find_path(const baked<navmesh>& mesh, const From& from, const To& to,
                                  const mesh_options& options) {
    return detail::basic_pathfinder<baked<navmesh>>{detail::on_demand{}, mesh}.find(from, to, options);
}

template <class From = mesh_point, class To = mesh_point>
[[nodiscard]] mesh_path find_path(const baked<navmesh>& mesh, const From& from, const To& to) {
    return find_path(mesh, from, to, mesh_options{});
}

}  // namespace lodestar
