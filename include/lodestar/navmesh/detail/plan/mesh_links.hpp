// A mesh's links, and which faces their ends lie in.
#pragma once

#include <lodestar/navmesh/detail/plan/arrangement.hpp>
#include <lodestar/navmesh/detail/plan/walk_faces.hpp>

#include <array>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

/// A place is a site on one sheet.
struct place {
    site at{};
    std::uint16_t sheet = 0;

    friend bool operator==(place, place) = default;
};

/// This is over 100,000 times the size of a mesh, and small enough that a sum of priced links fits.
inline constexpr number most_link_cost = number{1} << 46;

struct link_record {
    std::array<place, 2> ends{};
    number cost = 0;
    std::uint64_t serial = 0;  ///< It is 0 once the link has been removed.
    terrain_kind kind{};
    bool both_ways = true;
    node_id next_free = no_node;  ///< Once it has been removed, this is the next record that is free.
};

/// An entrance is one end of a link, from which it can be taken: twice the link's number, plus 1 for its second end.
class mesh_links {
public:
    bool empty() const { return counts_.empty() || counts_[0].links == 0; }
    node_id size() const { return records_.size(); }
    const link_record& operator[](node_id index) const { return records_[index]; }
    place start_of(node_id entrance) const { return records_[entrance / 2].ends[entrance % 2]; }
    place end_of(node_id entrance) const { return start_of(entrance ^ 1); }

    /// Calls `visit(entrance)` for each one in a face.
    template <class Visit>
    void each_in(const walk_face& face, Visit visit) const {
        for (node_id at = face.first_link; at != no_node; at = items_[at].next) visit(items_[at].entrance);
    }

    /// Returns the link's number, and adds the faces that it changes to `region`.
    node_id add(const link_record& added, const arrangement& lines, walk_faces& faces, id_set& region) {
        if (counts_.empty()) counts_.add({});
        node_id index = counts_[0].free_record;
        if (index == no_node) index = records_.add({});
        counts_.edit(0).free_record = records_[index].next_free;
        records_.edit(index) = added;
        ++counts_.edit(0).links;
        if (added.serial == 0) return index;
        attach(2 * index, lines, faces, region, no_node);
        if (added.both_ways) attach(2 * index + 1, lines, faces, region, no_node);
        return index;
    }

    void remove(node_id index, const arrangement& lines, walk_faces& faces, id_set& region) {
        for (const place end : records_[index].ends)
            each_face_at(end, lines, faces, [&](node_id face) { region.add(face); });
        release(index);
        refresh(lines, faces, region);
    }

    /// Numbers saved links as they are listed. One with no serial stands for a gap.
    void restore(const vector<link_record>& saved, const arrangement& lines, walk_faces& faces, id_set& region) {
        for (const link_record& each : saved) add(each, lines, faces, region);
        for (node_id index = 0; index < size(); ++index) {
            if (records_[index].serial == 0) release(index);
        }
    }

    /// Finds the faces again for the entrances that were in those of `region`.
    void refresh(const arrangement& lines, walk_faces& faces, id_set& region) {
        loose_.clear();
        for (const node_id index : region) {
            while (faces.face(index).first_link != no_node) {
                const node_id first = faces.face(index).first_link;
                loose_.add(items_[first].entrance);
                faces.edit_face(index).first_link = items_[first].next;
                items_.edit(first).next = std::exchange(counts_.edit(0).free_item, first);
            }
        }
        const node_id emptied = region.size();
        for (const node_id entrance : loose_) {
            if (records_[entrance / 2].serial != 0) attach(entrance, lines, faces, region, emptied);
        }
    }

    void commit() { records_.commit(), items_.commit(), counts_.commit(); }
    void undo() { records_.undo(), items_.undo(), counts_.undo(); }
    std::size_t memory_bytes() const { return records_.memory_bytes() + items_.memory_bytes(); }

private:
    struct item {
        node_id entrance;
        node_id next;
    };

    struct counts {
        node_id links = 0;
        node_id free_record = no_node;
        node_id free_item = no_node;
    };

    void release(node_id index) {
        records_.edit(index) = {.next_free = std::exchange(counts_.edit(0).free_record, index)};
        --counts_.edit(0).links;
    }

    template <class Visit>
    void each_face_at(place end, const arrangement& lines, const walk_faces& faces, Visit visit) {
        around_.clear();
        around_.add(lines.locate(end.sheet, end.at));
        for (node_id i = 0; i < around_.size(); ++i) {
            visit(around_[i]);
            for (node_id edge = edge_of(around_[i], 0); (edge & 3) < 3; ++edge) {
                if (orient(faces[edge].at, faces[next(edge)].at, end.at) == 0)
                    around_.add(face_of(lines.faces()[edge].twin));
            }
        }
    }

    /// The first `fresh` faces of `region` are known not to list the entrance. With `no_node`, none does.
    void attach(node_id entrance, const arrangement& lines, walk_faces& faces, id_set& region, node_id fresh) {
        each_face_at(start_of(entrance), lines, faces, [&](node_id index) {
            bool is_listed = false;
            if (fresh != no_node && region.find(index) >= fresh)
                each_in(faces.face(index), [&](node_id other) { is_listed = is_listed || other == entrance; });
            if (is_listed) return;
            node_id added = counts_[0].free_item;
            if (added == no_node) added = items_.add({no_node, no_node});
            counts_.edit(0).free_item = items_[added].next;
            items_.edit(added) = {entrance, std::exchange(faces.edit_face(index).first_link, added)};
            region.add(index);
        });
    }

    undoable<link_record> records_;
    undoable<item> items_;
    undoable<counts> counts_;
    id_set loose_;
    id_set around_;
};

}  // namespace lodestar::detail::exact
