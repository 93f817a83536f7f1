// Chooses a mesh's landmarks, and measures the distance from each to every vertex.
#pragma once

#include <lodestar/navmesh/detail/searching/cone_search.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// Each part of the mesh has its own landmarks, and each is the vertex furthest from those before it.
class landmark_survey {
public:
    explicit landmark_survey(const floor_plan& plan)
        : ground_(plan, even_prices_), vertices_(plan.lines().faces().vertex_count()) {
        for (node_id index = 0; index < ground_.faces.size(); ++index) {
            for (node_id edge = edge_of(index, 0); ground_.faces.face(index).is_open && (edge & 3) < 3; ++edge)
                note_corner(edge);
        }
    }

    /// Gives none for a mesh that is too simple to gain, or so open that a flood takes far longer than its size.
    mesh_landmarks measure() {
        mesh_landmarks made;
        if (corners_ < 200 || corners_ > 400'000 || has_large_fans() || !flood()) return made;
        number furthest = 0;
        for (const number each : state_.distances)
            furthest = each == unreached<number> ? furthest : larger(furthest, each);
        made.shift =
            static_cast<int>(std::bit_width(static_cast<std::uint64_t>(furthest * 2 / mesh_landmarks::unknown)));
        made.rows.resize(vertices_.size());
        // The last few landmarks gain least, and a huge mesh is built much sooner without them. Their columns stay 0.
        const std::size_t columns = made.is_huge() ? mesh_landmarks::count * 3 / 4 : mesh_landmarks::count;
        for (std::size_t column = 0; column < columns; ++column) {
            for (std::size_t i = 0; i < vertices_.size(); ++i)
                vertices_[i].apart =
                    column < 2 ? state_.distances[i] : smaller(vertices_[i].apart, state_.distances[i]);
            if (!flood()) return {};
            for (std::size_t i = 0; i < vertices_.size(); ++i) {
                const bool is_known = state_.distances[i] >= 0 && state_.distances[i] != unreached<number>;
                made.rows[i][column] = static_cast<std::int16_t>(
                    smaller<number>(state_.distances[i] >> made.shift, mesh_landmarks::unknown - 1));
                if (!is_known) made.rows[i][0] = mesh_landmarks::unknown;
            }
        }
        return made;
    }

private:
    struct vertex_notes {
        number apart;
        node_id face;
        std::uint32_t fans;
        std::uint32_t faces;
    };

    void note_corner(node_id edge) {
        const walk_corner& corner = ground_.faces[edge];
        vertex_notes& own = vertices_[plain_id(corner.vertex)];
        const bool is_wall = (corner.across & wall_bit) != 0;
        own.face = face_of(edge);
        ++own.faces;
        own.fans +=
            is_wall || ground_.faces.face(face_of(plain_id(corner.across))).sheet != ground_.faces.face(own.face).sheet;
        corners_ += is_wall && (corner.vertex & reflex_bit) != 0;
    }

    /// Each corner on the rim of a fan looks across all of it, as happens beside a long row of posts.
    bool has_large_fans() const {
        std::uint64_t pairs = 0;
        for (const vertex_notes& each : vertices_) pairs += std::uint64_t{each.faces} * each.faces;
        return pairs > std::uint64_t{256} * vertices_.size();
    }

    bool flood() {
        id_set parts;
        buffer<body_spot> sources;
        buffer<number> furthest;  // how far each source is from the earlier ones
        for (node_id i = 0; i < vertices_.size(); ++i) {
            const vertex_notes& own = vertices_[i];
            if (own.faces == 0 || own.fans > 1 || own.apart == unreached<number>) continue;
            const body_spot offered{ground_.plan.lines().faces().vertex_at(i).at, own.face, 0};
            const node_id part = parts.place_of(ground_.plan.part_of(own.face));
            if (part == sources.size()) sources.push_back(offered), furthest.push_back(own.apart);
            if (own.apart > furthest[part]) sources[part] = offered, furthest[part] = own.apart;
        }
        state_.rules = {.purpose = search_purpose::measuring};
        state_.distances.clear();
        state_.distances.resize(vertices_.size(), &unreached<number>);
        // A vertex where two pieces of ground touch has two distances.
        for (node_id i = 0; i < vertices_.size(); ++i) {
            if (vertices_[i].fans > 1) state_.distances[i] = -1;
        }
        cone_search search{state_, ground_};
        search.begin(sources);
        return search.run(24 * vertices_.size()) != status::in_progress;
    }

    static price_list all_even() {
        price_list prices;
        for (unsigned kind = 0; kind < terrain_kind::count; ++kind) prices.set(kind, 1);
        return prices;
    }

    price_list even_prices_ = all_even();
    unit_ground ground_;
    buffer<vertex_notes> vertices_;
    std::size_t corners_ = 0;
    search_state state_;
};

}  // namespace lodestar::detail::exact
