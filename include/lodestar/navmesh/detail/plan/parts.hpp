// Which faces connect, not counting links. It lets a search refuse a goal that is cut off without a flood.
#pragma once

#include <lodestar/field/detail/disjoint_sets.hpp>
#include <lodestar/navmesh/detail/plan/walk_faces.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// Faces in different parts never connect. Those in the same part do, unless an obstacle has cut it into pieces that
/// were too large to be told apart quickly.
class parts {
public:
    node_id part_of(node_id face) const { return root(labels_[face]); }

    /// `region` lists the faces that the edit `stamp` changed, and their neighbors. The pieces that they fall into are
    /// flooded in step, until no two that are still growing were one part before.
    void refresh(const walk_faces& faces, const id_set& region, std::uint32_t stamp) {
        labels_.grow_to(faces.size());
        seen_.clear(), groups_.clear(), waiting_.clear();
        for (const node_id index : region) {
            if (faces.face(index).is_open) meet(index), waiting_.back() = 1;
        }
        const node_id most = seen_.size() + 1024;
        node_id done = 0;
        for (node_id until = seen_.size();; until = smaller(2 * until, most)) {
            for (; done < smaller(until, seen_.size()); ++done) spread_from(faces, done);
            if (done == most || !has_rivals(done)) break;
        }
        label_pieces(faces, stamp);
    }

    /// Whether so many labels have been used up that it is time to begin again with every face.
    bool is_cluttered() const { return parents_.size() > 2 * labels_.size() + 1024; }

    void commit() { labels_.commit(), parents_.commit(); }
    void undo() { labels_.undo(), parents_.undo(); }
    void shrink() { seen_ = {}, groups_ = {}, waiting_ = {}, found_ = {}; }
    std::size_t memory_bytes() const { return labels_.memory_bytes() + parents_.memory_bytes() + seen_.memory_bytes(); }

private:
    node_id root(node_id label) const {
        while (parents_[label] != label) label = parents_[label];
        return label;
    }

    node_id meet(node_id face) {
        const node_id place = seen_.place_of(face);
        if (place == groups_.size()) groups_.add(), waiting_.push_back(0);
        return place;
    }

    void spread_from(const walk_faces& faces, node_id place) {
        for (const walk_corner& each : faces.face(seen_[place]).corners) {
            if ((each.across & wall_bit) != 0) continue;
            const node_id known = seen_.size();
            const node_id other = groups_.root(meet(face_of(plain_id(each.across))));
            const node_id own = groups_.root(place);
            const node_id sum = waiting_[own] + waiting_[other] + (seen_.size() - known);
            if (own != other) waiting_[groups_.unite(own, other)] = sum;
        }
        --waiting_[groups_.root(place)];
    }

    bool has_rivals(node_id done) {
        old_parts_.clear(), found_.clear();
        for (node_id place = done; place < seen_.size(); ++place) {
            const node_id known = old_parts_.place_of(part_of(seen_[place]));
            if (known == found_.size()) found_.push_back(groups_.root(place));
            if (found_[known] != groups_.root(place)) return true;
        }
        return false;
    }

    /// A piece that has been flooded whole gets a new label. Any other takes those of its old faces, made one.
    void label_pieces(const walk_faces& faces, std::uint32_t stamp) {
        found_.clear();
        found_.resize(seen_.size(), &no_node);
        for (node_id place = 0; place < seen_.size(); ++place) {
            const node_id piece = groups_.root(place);
            if (waiting_[piece] == 0) {
                if (found_[piece] == no_node) found_[piece] = parents_.add(parents_.size());
            } else if (faces.face(seen_[place]).stamp != stamp) {
                const node_id old = part_of(seen_[place]);
                const node_id known = found_[piece] == no_node ? old : root(found_[piece]);
                found_[piece] = smaller(old, known);
                if (old != known) parents_.edit(larger(old, known)) = found_[piece];
            }
        }
        for (node_id place = 0; place < seen_.size(); ++place) {
            if (const node_id label = found_[groups_.root(place)]; labels_[seen_[place]] != label)
                labels_.edit(seen_[place]) = label;
        }
    }

    undoable<node_id> labels_;
    undoable<node_id> parents_;

    id_set seen_;
    id_set old_parts_;
    disjoint_sets groups_;     // of places in `seen_`
    buffer<node_id> waiting_;  // For each group, this counts the faces that have not been spread from.
    buffer<node_id> found_;
};

}  // namespace lodestar::detail::exact
