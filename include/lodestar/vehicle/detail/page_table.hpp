// A table over a map that takes memory only for the square pages which a search touches.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/buffer.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::driving {

inline constexpr int page_side = 32;
inline constexpr std::size_t page_cells = std::size_t{page_side} * page_side;

/// Returns where a cell's item is in its page.
inline std::size_t place_in_page(cell at) {
    return static_cast<unsigned>((at.y & (page_side - 1)) * page_side + (at.x & (page_side - 1)));
}

template <class Page>
class page_table {
public:
    /// Forgets every page, in time proportional to their number, and keeps the memory.
    void reset(cell size) {
        for (const std::size_t place : used_) directory_[place] = 0;
        used_.clear();
        across_ = static_cast<std::size_t>(size.x) / page_side + 1;
        directory_.resize(across_ * (static_cast<std::size_t>(size.y) / page_side + 1));
    }

    /// Returns the page of a cell in the map. A new one is given to `fill(page, its first cell)`. Pages never move.
    template <class Fill>
    Page& page_of(cell at, Fill fill) {
        const std::size_t place =
            static_cast<std::size_t>(at.y) / page_side * across_ + static_cast<std::size_t>(at.x) / page_side;
        if (LODESTAR_RARELY(directory_[place] == 0)) add(place, at, fill);
        return pages_[directory_[place] - 1].front();
    }

    /// Calls `visit(page, its first cell)` for each page in use.
    template <class Visit>
    void each_page(Visit visit) {
        for (std::size_t i = 0; i < used_.size(); ++i)
            visit(pages_[i].front(), cell{used_[i] % across_, used_[i] / across_} * page_side);
    }

    std::size_t memory_bytes() const {
        return bytes_of(directory_) + bytes_of(used_) + bytes_of(pages_) + pages_.size() * sizeof(Page);
    }

private:
    template <class Fill>
    LODESTAR_NOINLINE void add(std::size_t place, cell at, Fill fill) {
        if (used_.size() == pages_.size()) pages_.emplace_back(std::size_t{1});
        fill(pages_[used_.size()].front(), cell{at.x & -page_side, at.y & -page_side});
        used_.push_back(place);
        directory_[place] = static_cast<std::uint32_t>(used_.size());
    }

    buffer<std::uint32_t> directory_;  // one more than each page's number, or 0
    buffer<std::size_t> used_;
    vector<vector<Page>> pages_;  // each alone, so that adding one copies no other
    std::size_t across_ = 0;
};

}  // namespace lodestar::detail::driving
