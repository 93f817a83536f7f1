// The engine of a baked mesh: a look-up where the index can serve the query, and otherwise the ordinary search.
#pragma once

#include <lodestar/index/baked.hpp>
#include <lodestar/navmesh/detail/baking/mesh_lookup.hpp>
#include <lodestar/navmesh/detail/searching/mesh_engine.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

/// A look-up counts as one unit of work.
template <class Baked>
class baked_mesh_engine {
public:
    void forget_map() { search_.forget_map(); }

    bool prepare(const Baked& data) {
        lookup_.prepare(baked_access::index(data));
        return search_.prepare(data.map());
    }

    verdict start(const Baked& data, const mesh_query& asked) {
        is_looked_up_ = aims(data, asked);
        work_ = 0;
        return is_looked_up_ ? verdict{} : search_.start(data.map(), asked);
    }

    verdict run(const Baked& data, const mesh_query& asked, std::size_t budget) {
        if (!is_looked_up_) return search_.run(data.map(), asked, budget);
        if (budget == 0) return {};
        work_ = 1;
        return {lookup_.finish(ground_of(data, asked), baked_access::index(data), trail_) ? status::found
                                                                                          : status::unreachable};
    }

    /// The only edit is the assignment of another baked mesh.
    verdict follow_edits(const Baked& data, const mesh_query& asked, status /*outcome*/, bool /*is_replaced*/) {
        const verdict placed = asked.place(data);
        return placed.refused() ? placed : start(data, asked);
    }

    void write(const Baked& data, const mesh_query& asked, status outcome, mesh_path& path) {
        if (!is_looked_up_) return search_.write(data.map(), asked, outcome, path);
        const unit_ground ground = ground_of(data, asked);
        write_line(ground.plan, trail_, first_.ground.ground, asked.starts.data(),
                   outcome == status::found ? asked.goals.data() : nullptr, outcome, price_evenly(ground, trail_), 0,
                   path);
    }

    search_stats stats() const { return is_looked_up_ ? search_stats{.work = work_} : search_.stats(); }
    std::size_t memory_bytes() const {
        return search_.memory_bytes() + lookup_.memory_bytes() + finder_.memory_bytes() + bytes_of(trail_);
    }

private:
    static unit_ground ground_of(const Baked& data, const mesh_query& asked) {
        return {mesh_access::plan(data.map()), asked.options.prices};
    }

    static bool is_plain(const mesh_query& asked) {
        const mesh_options& options = asked.options;
        return asked.starts.size() == 1 && asked.goals.size() == 1 && options.radius == 0 && !options.max_cost &&
               !options.max_work && !options.cancel && options.snap_within == 0 && !options.closest;
    }

    /// Returns whether the look-up takes the query. The ordinary search gets ends that are bad, cut off, or where two
    /// areas touch.
    bool aims(const Baked& data, const mesh_query& asked) {
        const mesh_index& index = baked_access::index(data);
        if (!index || !is_plain(asked)) return false;
        const unit_ground ground = ground_of(data, asked);
        const bool has_links = index.nodes.has_links();
        if (ground.is_uneven() || ground.forbids() || (has_links && !asked.options.prices.empty())) return false;
        const auto anywhere = [](node_id /*face*/) { return true; };
        placed_end last{};
        if (place_end(ground, finder_, asked.starts[0], 0, anywhere, first_) ||
            place_end(ground, finder_, asked.goals[0], 0, anywhere, last) ||
            (!has_links && ground.plan.part_of(first_.ground.face) != ground.plan.part_of(last.ground.face)))
            return false;
        int sides = 0;
        for (const placed_end& end : {first_, last})
            each_side(ground, end, [&](const placed_end& /*side*/) { ++sides; });
        if (sides > 2) return false;
        if (!lookup_.aim(ground, index, first_.ground, last.ground) &&
            length(last.ground.at() - first_.ground.at()) < index.search_within)
            return false;
        return lookup_.begin(ground, trail_), true;
    }

    mesh_engine search_;
    mesh_lookup lookup_;
    spot_finder finder_;
    placed_end first_{};
    trail trail_;
    std::size_t work_ = 0;
    bool is_looked_up_ = false;
};

}  // namespace lodestar::detail::exact
