// Which faces hold a search's goals, and which dead ends it must enter to get to them.
#pragma once

#include <lodestar/navmesh/detail/searching/clearance.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

class goal_faces {
public:
    void list(const unit_ground& ground, const buffer<body_spot>& goals, id_set& scratch) {
        entries_.clear();
        entered_.clear();
        has_opened_ = false;
        goal_filter_ = 0;
        first_face_ = goals.empty() ? 0 : goals[0].face;
        shared_bits_ = goals.empty() ? 0 : ~node_id{0};
        entry_filter_ = {};
        for (node_id goal = 0; goal < goals.size(); ++goal) {
            ground.faces.list_faces_at(goals[goal].face, goals[goal].at, scratch,
                                       [&](node_id edge) { return ground.is_wall(edge); });
            for (const node_id face : scratch) {
                entries_.push_back(std::uint64_t{face} << 32 | goal);
                goal_filter_ |= std::uint64_t{1} << face % 64;
                shared_bits_ &= ~(face ^ first_face_);
                open_way_to(ground.faces, face);
            }
        }
        sort_unique(
            entries_, [](std::uint64_t a, std::uint64_t b) { return a < b; }, [](std::uint64_t each) { return each; });
    }

    /// A disc at an end may reach into a dead end beside it, and have to go round a corner there.
    void open_round(const unit_ground& ground, const buffer<body_spot>& ends, number radius, clearance& walls) {
        for (const body_spot& each : ends) {
            walls.room_at(ground, each.face, each.at, radius);
            for (const node_id face : walls.faces_seen()) open_way_to(ground.faces, face);
        }
    }

    /// The quickest test is true of every face that holds a goal. With one such face it is true of no other, and with
    /// none it is true of all.
    LODESTAR_INLINE bool is_like_goals(node_id face) const { return ((face ^ first_face_) & shared_bits_) == 0; }

    /// This one is also true of every face that holds a goal, and stays selective when there are many.
    LODESTAR_INLINE bool may_hold_goal(node_id face) const { return (goal_filter_ >> face % 64 & 1) != 0; }

    template <class Visit>
    void each_goal_in(node_id face, Visit visit) const {
        for (std::size_t i = bisect(entries_, [&](std::uint64_t each) { return each >> 32 >= face; });
             i < entries_.size() && entries_[i] >> 32 == face; ++i)
            visit(static_cast<node_id>(entries_[i]));
    }

    /// It is true of each face in a dead end on the way to an end. It is true of a few others, which does no harm.
    LODESTAR_INLINE bool leads_to_end(node_id face) const {
        return (entry_filter_[face / 64 % entry_filter_.size()] >> face % 64 & 1) != 0;
    }

    std::size_t memory_bytes() const { return bytes_of(entries_) + entered_.memory_bytes(); }

private:
    void open_way_to(const walk_faces& faces, node_id face) {
        // Ways join, and need not be followed twice. There is mostly just one.
        const bool is_first = !std::exchange(has_opened_, true);
        while (faces.face(face).exit != walk_face::no_exit && (is_first || !leads_to_end(face) || entered_.add(face))) {
            entry_filter_[face / 64 % entry_filter_.size()] |= std::uint64_t{1} << face % 64;
            face = face_of(plain_id(faces[edge_of(face, faces.face(face).exit)].across));
        }
    }

    buffer<std::uint64_t> entries_;  // Each is a face and then a goal.
    id_set entered_;
    std::uint64_t goal_filter_ = 0;
    node_id first_face_ = 0;
    node_id shared_bits_ = 0;  // In these bits, the number of every face with a goal agrees with the first.
    std::array<std::uint64_t, 128> entry_filter_{};
    bool has_opened_ = false;
};

}  // namespace lodestar::detail::exact
