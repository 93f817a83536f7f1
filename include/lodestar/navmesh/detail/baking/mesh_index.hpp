// What baking works out about a mesh: a hierarchy over the lines that are tangent to a corner at both ends.
#pragma once

#include <lodestar/index/detail/hierarchy/contraction.hpp>
#include <lodestar/index/detail/hierarchy/hub_labels.hpp>
#include <lodestar/navmesh/detail/baking/corner_sweep.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

struct mesh_index {
    corner_map nodes;
    detail::hierarchy<number> hierarchy;

    /// For each entrance, this says whether the edge to the link's other end is the link, and not a walk.
    vector<std::uint8_t> takes_link;

    /// For each node, these are the directions of the edges that turn most sharply round it, to the left and then to
    /// the right, as x and y. They are 0 where any direction will do.
    vector<std::int32_t> sharpest;

    ticks price = 0;             ///< All ground costs this. It is 0 if there is no index.
    bool has_shortcuts = false;  ///< Whether some link costs less than a straight walk.

    /// Ends that are nearer than this, and out of each other's sight, are quicker to search between.
    number search_within = 0;

    explicit operator bool() const { return price != 0; }

    /// Whether a path that comes to a node this way can bend round it to another. On a jagged wall few can.
    LODESTAR_INLINE bool leads_on(node_id node, offset way, int bend) const {
        const std::int32_t* const edge = &sharpest[sharpest_of(node, bend)];
        return bend * cross(way, {edge[0], edge[1]}) >= 0;
    }

    std::size_t memory_bytes() const {
        return nodes.memory_bytes() + hierarchy.memory_bytes() + bytes_of(takes_link) + bytes_of(sharpest);
    }

    /// Leaves no index where prices are uneven, or the work or the memory would be too much. Returns false if
    /// `keep_going(share)` said no.
    template <class KeepGoing>
    bool build(const floor_plan& plan, double effort, memory_budget memory, KeepGoing keep_going) {
        const price_list no_prices;
        const unit_ground ground{plan, no_prices};
        if (ground.is_uneven() || !memory.take(corner_map::bytes_for(plan))) return true;
        bool is_cancelled = false;
        const auto stage = [&](double from, double to) {
            return [&, from, to](double share) { return !(is_cancelled = !keep_going(from + share * (to - from))); };
        };
        const auto allowed = [&](double base, double for_each_node) {
            return clamp_cost<std::uint64_t>(larger(effort, 0.0) * (base + for_each_node * nodes.size()));
        };
        map_nodes(ground);
        {
            contraction<number> builder{nodes.size(), memory.left()};
            if (list_edges(ground, builder, allowed(2e6, 4000), allowed(2e4, 200), stage(0, 0.2)))
                builder.run(hierarchy, stage(0.2, 0.8), allowed(1e9, 1e5));
        }
        using labeller = hub_labeller<number>;
        if (is_cancelled || hierarchy.size() != nodes.size()) {
            *this = {};
        } else if (memory.take(hierarchy.memory_bytes() + labeller::bytes_for(hierarchy))) {
            const std::uint64_t wanted = larger<std::uint64_t>(most_labels, std::uint64_t{2} * nodes.size());
            const std::uint64_t entries = smaller(wanted, memory.left() / labeller::peak_bytes_per_entry);
            labeller{hierarchy}.run(static_cast<std::size_t>(entries), stage(0.8, 1));
        }
        return !is_cancelled;
    }

    void write(byte_writer& out) const {
        out.number(std::uint8_t{price != 0});
        out.number(nodes.fingerprint()), out.number(search_within), out.array(takes_link), out.array(sharpest);
        detail::hierarchy<number>::fields(hierarchy, out);
    }

    enum class reading : std::uint8_t {
        whole,
        corrupt,
        outdated,  ///< The mesh was rebuilt with other corners than it had, so it must be baked again.
    };

    reading read(const floor_plan& plan, byte_reader& in) {
        std::uint8_t is_present = 0;
        std::uint64_t fingerprint = 0;
        in.number(is_present), in.number(fingerprint), in.number(search_within), in.array(takes_link),
            in.array(sharpest);
        detail::hierarchy<number>::fields(hierarchy, in);
        if (!in.ended_exactly() || is_present > 1 || !hierarchy.is_sound()) return reading::corrupt;
        if (is_present == 0) return *this = {}, reading::whole;
        const price_list no_prices;
        const unit_ground ground{plan, no_prices};
        if (ground.is_uneven() || takes_link.size() != std::size_t{2} * plan.links().size()) return reading::corrupt;
        map_nodes(ground);
        if (fingerprint != nodes.fingerprint()) return *this = {}, reading::outdated;
        return hierarchy.size() == nodes.size() && sharpest.size() == std::size_t{4} * nodes.size() ? reading::whole
                                                                                                    : reading::corrupt;
    }

private:
    static constexpr std::uint64_t most_labels = 4'000'000;

    static std::size_t sharpest_of(node_id node, int bend) { return std::size_t{4} * node + (bend < 0 ? 2 : 0); }

    void set_sharpest(node_id node, int bend, offset way) {
        sharpest[sharpest_of(node, bend)] = packed(way).x;
        sharpest[sharpest_of(node, bend) + 1] = packed(way).y;
    }

    /// Returns a corner with its sharpest edges set to straight out from its walls, which no tangent can turn to.
    const corner_map::corner* begin_corner(const walk_faces& faces, node_id node) {
        const corner_map::corner& own = nodes.corner_at(faces[nodes.first_edge(faces, node)].vertex);
        if (cross(unpacked(own.first), unpacked(own.last)) == 0) return &own;
        for (const int bend : {1, -1}) set_sharpest(node, bend, -(unpacked(own.first) + unpacked(own.last)));
        return &own;
    }

    void map_nodes(const unit_ground& ground) {
        nodes = corner_map{ground};
        price = ground.cheapest();
        for (node_id link = 0; link < ground.plan.links().size(); ++link) {
            const corner_map::node& first = nodes[nodes.node_of(2 * link)];
            const number walk = priced(length(nodes[nodes.node_of(2 * link + 1)].at - first.at), price);
            has_shortcuts |= first.face != no_node && ground.link_cost(link) < walk;
        }
    }

    /// Returns false if it gave up. No edge is free, so that no path through the hierarchy has a loop.
    template <class KeepGoing>
    bool list_edges(const unit_ground& ground, contraction<number>& builder, std::uint64_t most_steps,
                    std::uint64_t most_edges, KeepGoing keep_going) {
        const mesh_links& links = ground.plan.links();
        takes_link.resize(std::size_t{2} * links.size());
        for (node_id entrance = 0; entrance < takes_link.size(); ++entrance) {
            takes_link[entrance] =
                nodes[nodes.node_of(entrance)].face != no_node && (entrance % 2 == 0 || links[entrance / 2].both_ways);
        }
        sharpest.resize(std::size_t{4} * nodes.size());
        corner_sweep sweep;
        viewpoint from;
        id_set seen;
        std::uint64_t edges = 0;
        number longest = 0;  // No path that repeats no node costs more.
        for (node_id node = 0; node < nodes.size(); ++node) {
            if (node % 256 == 0 && !keep_going(static_cast<double>(node) / nodes.size())) return false;
            if (nodes[node].face == no_node) continue;
            from.move_to(ground, nodes[node].at, nodes[node].face, seen);
            seen.clear();
            number costliest = nodes.is_corner(node) ? 0 : ground.link_cost(nodes.entrance_of(node) / 2);
            const corner_map::corner* const corner = nodes.is_corner(node) ? begin_corner(ground.faces, node) : nullptr;
            // Each line is found from both of its ends, and is added from the later one.
            sweep.run(ground.faces, nodes, from, nullptr, [&](node_id other, offset way, int /*bend*/) {
                if (corner != nullptr) {
                    const int bend = corner->side_of(way);
                    if (bend == 0) return;
                    if (!leads_on(node, way, bend)) set_sharpest(node, bend, way);
                }
                if (other >= node || !seen.add(other)) return;
                const number cost = larger<number>(priced(length(way), price), 1);
                builder.add_edge(node, other, cost), builder.add_edge(other, node, cost);
                costliest = larger(costliest, cost);
                const node_id entrance = nodes.entrance_of(other);
                if (!nodes.is_corner(other) && node == nodes.node_of(entrance ^ 1) &&
                    cost < ground.link_cost(entrance / 2))
                    takes_link[entrance] = takes_link[entrance ^ 1] = 0;
            });
            edges += seen.size();
            longest += 2 * costliest;
            if (sweep.steps() > most_steps || edges > most_edges || longest > hierarchy_cost_limit<number> / 2 ||
                builder.is_out_of_memory())
                return false;
        }
        for (node_id entrance = 0; entrance < takes_link.size(); ++entrance) {
            if (takes_link[entrance] == 0) continue;
            builder.add_edge(nodes.node_of(entrance), nodes.node_of(entrance ^ 1),
                             larger<number>(ground.link_cost(entrance / 2), 1));
        }
        return true;
    }
};

}  // namespace lodestar::detail::exact
