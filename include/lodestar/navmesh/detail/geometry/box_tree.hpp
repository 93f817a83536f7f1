// A bounding volume hierarchy over items that do not move.
#pragma once

#include <lodestar/navmesh/detail/geometry/exact.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

constexpr box box_round(site a, site b) {
    return {{smaller(a.x, b.x), smaller(a.y, b.y)}, {larger(a.x, b.x), larger(a.y, b.y)}};
}

/// Whether a segment meets a box that has been grown by `reach`.
constexpr bool passes_by(site a, site b, number reach, const box& bounds) {
    if (!bounds.meets(box_round(a, b).grown(reach))) return false;
    const offset way = b - a;
    const offset size = bounds.high - bounds.low + offset{2 * reach, 2 * reach};
    return magnitude(cross(way, (bounds.low - a) + (bounds.high - a))) <=
           magnitude(way.x) * size.y + magnitude(way.y) * size.x;
}

/// It is a complete binary tree in an array, in which node `n` has the children `2n` and `2n + 1`.
class box_tree {
public:
    struct item {
        box bounds;
        node_id id;
    };

    box_tree() = default;

    explicit box_tree(vector<item> items) : leaves_(std::bit_ceil(items.size() / 4 + 1)), ids_(items.size()) {
        boxes_.resize(2 * leaves_);
        split(items, 1, 0, leaves_);
        for (std::size_t i = 0; i < items.size(); ++i) ids_[i] = items[i].id;
    }

    box bounds() const { return boxes_.empty() ? box{} : boxes_[1]; }

    /// Calls `found(id)` for each item that may meet `zone`, until it returns true. Returns whether it did.
    template <class Found>
    bool any_in(const box& zone, Found found) const {
        return any([&](const box& bounds) { return bounds.meets(zone); }, found);
    }

    template <class Visit>
    void each_in(const box& zone, Visit visit) const {
        any_in(zone, [&](node_id id) { return visit(id), false; });
    }

    /// Calls `visit(id)` for each item that may be within `reach` of a segment.
    template <class Visit>
    void each_beside(site a, site b, number reach, Visit visit) const {
        any([&](const box& bounds) { return passes_by(a, b, reach, bounds); },
            [&](node_id id) { return visit(id), false; });
    }

    std::size_t memory_bytes() const { return bytes_of(boxes_) + bytes_of(ids_); }

private:
    std::size_t first_in(std::size_t leaf) const {
        return static_cast<std::size_t>(std::uint64_t{ids_.size()} * leaf >> std::countr_zero(leaves_));
    }

    template <class Enters, class Found>
    bool any(Enters enters, Found found) const {
        if (ids_.empty()) return false;
        for (std::size_t node = 1;;) {
            if (enters(boxes_[node])) {
                if (node < leaves_) {
                    node *= 2;
                    continue;
                }
                for (std::size_t i = first_in(node - leaves_), end = first_in(node - leaves_ + 1); i < end; ++i) {
                    if (found(ids_[i])) return true;
                }
            }
            node = (node + 1) >> std::countr_one(node);
            if (node == 1) return false;
        }
    }

    void split(vector<item>& items, std::size_t node, std::size_t first_leaf, std::size_t leaves) {
        item* const first = items.data() + first_in(first_leaf);
        item* const last = items.data() + first_in(first_leaf + leaves);
        const auto centre = [](const item& each) {
            return site{(each.bounds.low.x + each.bounds.high.x) / 2, (each.bounds.low.y + each.bounds.high.y) / 2};
        };
        box centres;
        for (const item* each = first; each != last; ++each)
            boxes_[node].add(each->bounds.low), boxes_[node].add(each->bounds.high), centres.add(centre(*each));
        const bool is_wide = (centres.high - centres.low).x >= (centres.high - centres.low).y;
        const auto rank = [&](const item& each) {
            return number{is_wide ? centre(each).x : centre(each).y} * (number{1} << 32) + each.id;
        };
        const auto before = [&](const item& a, const item& b) { return rank(a) < rank(b); };
        if (leaves == 1) return std::sort(first, last, before);
        std::nth_element(first, items.data() + first_in(first_leaf + leaves / 2), last, before);
        split(items, 2 * node, first_leaf, leaves / 2);
        split(items, 2 * node + 1, first_leaf + leaves / 2, leaves / 2);
    }

    std::size_t leaves_ = 0;
    vector<node_id> ids_;
    vector<box> boxes_;
};

}  // namespace lodestar::detail::exact
