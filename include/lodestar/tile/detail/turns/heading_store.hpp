// The node store of a search whose nodes are a cell and the direction in which the unit entered it.
#pragma once

#include <lodestar/search/detail/node_store.hpp>
#include <lodestar/tile/detail/compass.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// A node is eight times its cell's number, plus its heading. `Cell` is always `cell`; as templates, these classes are
/// compiled only where they are used.
template <class Cell>
struct heading_graph {
    using node_type = node_id;
    using cost_type = ticks;
    static constexpr graph_traits lodestar_traits{.costs_in_ticks = true};
};

/// Cells are numbered as the search meets them, so its memory does not depend on the size of the map.
template <class Cell>
class heading_store {
    using graph = heading_graph<Cell>;

public:
    static constexpr ticks cost_limit = unreached<ticks> / 2;

    /// No more cells than this can be numbered.
    static constexpr node_id most_places = max_nodes / 8 - 64;

    /// Number 0 is no cell. Its first node is the one that every goal leads to.
    struct place {
        Cell at;
        node_id page;
        std::uint8_t best_heading;  ///< That of its cheapest node.
        bool is_goal;
        bool has_steps;  ///< Whether `steps` has been filled.
        bool has_links;
        ticks estimate;
        std::array<ticks, 8> costs;
        std::array<ticks, 8> steps;  ///< What it costs to leave in each direction; 0 where that is impossible.
        std::array<node_id, 8> parents;

        ticks best() const { return costs[best_heading]; }
    };

    void begin(const graph& /*world*/) {
        page_numbers_.begin({});
        pages_.clear();
        places_.clear();
        add({}, 0);
    }

    static void resume() {}
    node_id size() const { return static_cast<node_id>(places_.size()); }
    place& operator[](node_id number) { return places_[number]; }
    const place& operator[](node_id number) const { return places_[number]; }

    /// Returns the number of a cell, which `describe(place)` fills in if it is new. `beside` is any other's number.
    template <class Describe>
    LODESTAR_INLINE node_id number_of(Cell at, node_id beside, const Describe& describe) {
        const place& other = places_[beside];
        const bool shares_page = beside != 0 && ((at.x ^ other.at.x) | (at.y ^ other.at.y)) >> page_bits == 0;
        const node_id page = shares_page ? other.page : page_of(at);
        node_id& number = pages_[index_in(page, at)];
        if (number == 0) number = size(), describe(add(at, page));
        return number;
    }

    bool has_reached(Cell at) const {
        const node_id page = page_numbers_.find({}, corner_of(at));
        return page != no_node && pages_[index_in(page, at)] != 0 && is_met(places_[pages_[index_in(page, at)]]);
    }

    static node_id id_of(const graph& /*world*/, node_id id) { return id; }
    static node_id node_of(const graph& /*world*/, node_id id) { return id; }
    ticks cost(node_id id) const { return places_[id / 8].costs[id % 8]; }
    bool is_reached(node_id id) const { return cost(id) <= cost_limit; }
    bool improves(node_id id, ticks g) const { return g < cost(id); }
    node_id parent(const graph& /*world*/, node_id id, node_id /*at*/) const { return places_[id / 8].parents[id % 8]; }

    LODESTAR_INLINE void set(node_id id, node_id /*at*/, ticks g, node_id parent_id, node_id /*from*/) {
        place& own = places_[id / 8];
        if (g < own.best()) own.best_heading = static_cast<std::uint8_t>(id % 8);
        own.costs[id % 8] = g;
        own.parents[id % 8] = parent_id;
    }

    std::size_t memory_bytes() const { return page_numbers_.memory_bytes() + bytes_of(pages_) + bytes_of(places_); }

private:
    static constexpr int page_bits = 4;
    static constexpr int page_side = 1 << page_bits;
    static constexpr std::size_t page_size = std::size_t{1} << 2 * page_bits;

    static bool is_met(const place& own) { return own.best() <= cost_limit; }
    static Cell corner_of(Cell at) { return {at.x >> page_bits, at.y >> page_bits}; }
    static std::size_t index_in(node_id page, Cell at) {
        return page * page_size +
               static_cast<std::size_t>((at.y & (page_side - 1)) << page_bits | (at.x & (page_side - 1)));
    }

    node_id page_of(Cell at) {
        const node_id page = page_numbers_.id_of({}, corner_of(at));
        if (page * page_size == pages_.size()) pages_.resize(pages_.size() + page_size);
        return page;
    }

    place& add(Cell at, node_id page) {
        // A turn's price can be added to this without overflow.
        constexpr ticks never = cost_limit + 1;
        places_.push_back(
            {at, page, 0, false, false, false, 0, {never, never, never, never, never, never, never, never}, {}, {}});
        return places_.back();
    }

    hashed_store<nodes_of_type<Cell>> page_numbers_;
    buffer<node_id> pages_;  // the numbers of the cells in squares of `page_side`
    vector<place> places_;
};

template <class Cell>
struct store_for<heading_graph<Cell>> {
    using type = heading_store<Cell>;
};

}  // namespace lodestar::detail
