// Draws sites evenly from the ground that is joined to one site within a range of it.
#pragma once

#include <lodestar/core/detail/random.hpp>
#include <lodestar/navmesh/detail/searching/unit_ground.hpp>

#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

class ground_sampler {
public:
    ground_sampler(const unit_ground& ground, node_id face, site centre, number range, std::uint64_t seed)
        : ground_(ground), centre_(centre), range_(range), seed_(seed) {
        faces_.add(face);
        for (node_id i = 0; i < faces_.size(); ++i) {
            // The areas are scaled down so that their sum fits.
            sums_.push_back((i == 0 ? 0 : sums_.back()) +
                            smaller(area_of(faces_[i]), area_of(box_of(faces_[i]))) / 1024 + 1);
            for (node_id edge = edge_of(faces_[i], 0); (edge & 3) < 3; ++edge) {
                if (!ground.is_wall(edge) &&
                    passes_within(ground.faces[edge].at - centre, ground.faces[next(edge)].at - centre, range))
                    faces_.add(face_of(plain_id(ground.faces[edge].across)));
            }
        }
    }

    /// Returns a face and a site in it. The face is `no_node` if this draw fell outside the range.
    std::pair<node_id, site> draw() {
        const number chosen = below(sums_.back());
        const node_id index = faces_[bisect(sums_, [&](number sum) { return sum > chosen; })];
        const walk_face& face = ground_.faces.face(index);
        const box bounds = box_of(index);
        site at = bounds.low + offset{below((bounds.high - bounds.low).x + 1), below((bounds.high - bounds.low).y + 1)};
        if (area_of(index) < area_of(bounds)) {
            number first = below(unit_length);
            number second = below(unit_length);
            if (first + second > unit_length) first = unit_length - first, second = unit_length - second;
            const auto& [a, b, c] = face.corners;
            at = a.at + (along(b.at - a.at, first) + along(c.at - a.at, second));
        }
        return {face.has_inside(at) && length(at - centre_) < range_ ? index : no_node, at};
    }

private:
    number below(number count) {
        return static_cast<number>(random_bits(seed_, ++draws_, 0) %
                                   static_cast<std::uint64_t>(larger<number>(count, 1)));
    }

    /// A face is sampled itself, or by the part of its box that is within the range, whichever is smaller.
    box box_of(node_id index) const {
        box own;
        for (const walk_corner& each : ground_.faces.face(index).corners) own.add(each.at);
        const box most = box{centre_, centre_}.grown(range_);
        return {{larger(own.low.x, most.low.x), larger(own.low.y, most.low.y)},
                {smaller(own.high.x, most.high.x), smaller(own.high.y, most.high.y)}};
    }

    static number area_of(const box& bounds) { return (bounds.high - bounds.low).x * (bounds.high - bounds.low).y; }
    number area_of(node_id index) const {
        const auto& [a, b, c] = ground_.faces.face(index).corners;
        return orient(a.at, b.at, c.at) / 2;
    }

    const unit_ground& ground_;
    site centre_;
    number range_;
    std::uint64_t seed_;
    number draws_ = 0;
    id_set faces_;
    buffer<number> sums_;
};

}  // namespace lodestar::detail::exact
