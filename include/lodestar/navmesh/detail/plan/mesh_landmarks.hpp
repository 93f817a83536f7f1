// Each vertex's distances from a few landmarks, which bound the distance between any two places (Goldberg and
// Harrelson, 2005). Obstacles only make distances longer, so the bounds hold through every edit.
#pragma once

#include <lodestar/navmesh/detail/plan/walk_faces.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

struct mesh_landmarks {
    static constexpr std::size_t count = 16;
    static constexpr std::int16_t unknown = 0x7FFF;

    using row = std::array<std::int16_t, count>;

    /// A site's distance from each landmark is between these.
    struct span {
        row least;
        row most;
    };

    vector<row> rows;  ///< The vertices that obstacles add have none.
    int shift = 0;     ///< A distance is kept shifted right by this.

    bool empty() const { return rows.empty(); }
    bool is_huge() const { return rows.size() > 20'000; }
    bool knows(node_id vertex) const { return vertex < rows.size() && rows[vertex][0] != unknown; }

    LODESTAR_INLINE number bound(node_id vertex, const span& to) const {
        if (!knows(vertex)) return 0;
        const row& own = rows[vertex];
        std::int16_t widest = 1;
        for (std::size_t i = 0; i < count; ++i) {
            const auto beyond = static_cast<std::int16_t>(own[i] - to.most[i]);
            const auto before = static_cast<std::int16_t>(to.least[i] - own[i]);
            widest = larger(widest, larger(beyond, before));
        }
        return number{widest - 1} << shift;
    }

    /// Returns the most by which the distances of two sites from any landmark can differ.
    number widest_gap(const span& a, const span& b) const {
        int widest = 0;
        for (std::size_t i = 0; i < count; ++i)
            widest = larger(widest, larger(a.most[i] - b.least[i], b.most[i] - a.least[i]));
        return number{widest + 1} << shift;
    }

    /// Works out a site's span from the vertices of its face. Among obstacles it goes on to the faces around.
    span span_of(const walk_faces& faces, node_id face, site at) const {
        span found{};
        found.most.fill(unknown);
        struct step {
            node_id face;
            site at;
            number walked;
        };
        scratch_array<step, 24> steps;
        steps[0] = {face, at, 0};
        for (std::size_t i = 0, size = 1, known = 0; i < size && known < 2; ++i) {
            const step own = steps[i];
            for (node_id edge = edge_of(own.face, 0); (edge & 3) < 3; ++edge) {
                const walk_corner& corner = faces[edge];
                const number walked = own.walked + length(corner.at - own.at);
                if (knows(plain_id(corner.vertex))) ++known, narrow(found, rows[plain_id(corner.vertex)], walked);
                const node_id beyond = face_of(plain_id(corner.across));
                bool is_new = size < 24 && (corner.across & wall_bit) == 0 && known < 2;
                for (std::size_t j = 0; is_new && j < size; ++j) is_new = steps[j].face != beyond;
                if (is_new) steps[size++] = {beyond, corner.at, walked};
            }
        }
        return found;
    }

private:
    void narrow(span& found, const row& nearby, number distance) const {
        const int away = static_cast<int>(smaller<number>((distance >> shift) + 1, unknown));
        for (std::size_t i = 0; i < count; ++i) {
            found.least[i] = static_cast<std::int16_t>(larger<int>(found.least[i], nearby[i] - away));
            found.most[i] = static_cast<std::int16_t>(smaller<int>(found.most[i], nearby[i] + away));
        }
    }
};

}  // namespace lodestar::detail::exact
