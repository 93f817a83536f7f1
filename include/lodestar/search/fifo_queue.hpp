// The open set of breadth-first search.
#pragma once

#include <cstddef>

#include <lodestar/core/config.hpp>
#include <lodestar/search/concepts.hpp>

namespace lodestar {

/// This open set is first in, first out. A node keeps the first path found to it, which has the fewest steps.
struct fifo_queue {
    template <class Cost>
    class queue {
    public:
        using entry = open_entry<Cost>;
        static constexpr expansion_order order = expansion_order::first_in_first_out;

        void reset(Cost /*bucket_width*/) {
            leaving_.clear();
            arriving_.clear();
            next_ = 0;
        }

        bool empty() const { return next_ == leaving_.size() && arriving_.empty(); }
        bool none_below(Cost /*bound*/) const { return true; }
        void push(entry item) { arriving_.push_back(item); }

        entry pop() {
            if (next_ == leaving_.size()) {
                // Copied, not swapped, so that each buffer stays as large as its own job needs.
                leaving_.assign(arriving_.begin(), arriving_.end());
                arriving_.clear();
                next_ = 0;
            }
            return leaving_[next_++];
        }

        std::size_t memory_bytes() const { return detail::bytes_of(leaving_) + detail::bytes_of(arriving_); }

    private:
        detail::vector<entry> leaving_;
        detail::vector<entry> arriving_;
        std::size_t next_ = 0;
    };
};

}  // namespace lodestar
