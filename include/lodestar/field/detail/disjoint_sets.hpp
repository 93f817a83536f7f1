// Union-find that any number of threads may read.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/work_budget.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

template <template <class> class List>
class basic_disjoint_sets {
public:
    std::size_t size() const { return parents_.size(); }
    void clear() {
        parents_.clear();
        ranks_.clear();
    }
    std::size_t memory_bytes() const { return size() * (sizeof(node_id) + sizeof(std::uint8_t)); }

    node_id add() {
        const auto set = static_cast<node_id>(size());
        if (ranks_.size() == set) ranks_.push_back(0);
        parents_.push_back(set);
        return set;
    }

    node_id root(node_id set) const {
        while (parents_[set] != set) set = parents_[set];
        return set;
    }

    /// Returns the root of the union. Uniting by rank keeps `root` fast with no path compression, which would write.
    node_id unite(node_id a, node_id b) {
        a = root(a);
        b = root(b);
        if (ranks_[a] < ranks_[b]) return parents_[a] = b;
        if (a != b && ranks_[a] == ranks_[b]) ++ranks_[a];
        return parents_[b] = a;
    }

private:
    List<node_id> parents_;
    List<std::uint8_t> ranks_;
};

using disjoint_sets = basic_disjoint_sets<buffer>;

}  // namespace lodestar::detail
