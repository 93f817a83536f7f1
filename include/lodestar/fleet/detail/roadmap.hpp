// A fleet's own copy of which steps a map allows. Vertices lie in blocks of 8 x 8, so that one word holds a block.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/tile/detail/compass.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::fleets {

using vertex = node_id;
using unit_id = node_id;
using tick = std::int32_t;

inline constexpr tick last_tick = 1'000'000'000;
inline constexpr tick forever = 2'000'000'000;

/// One bit for each vertex of a block, row by row.
using block_bits = std::uint64_t;

constexpr node_id block_of(vertex at) { return at / 64; }
constexpr block_bits bit_of(vertex at) { return block_bits{1} << at % 64; }

/// Two diagonal steps that pass through each other have the same `crossing`, so only one may be taken in a tick.
struct step {
    vertex to = no_node;
    node_id crossing = no_node;

    friend bool operator==(step, step) = default;
};

/// Steps to one of the eight places round a vertex are bits. Any other step, such as a link, is in a list.
class roadmap {
public:
    struct block {
        std::array<block_bits, 8> entries{};  ///< For each direction, the vertices that the neighbor there can step to.
        block_bits listed_entries = 0;        ///< The vertices that a listed step leads to.
        block_bits one_way = 0;               ///< The vertices at either end of a step that cannot be taken back.
        block_bits barred = 0;                ///< The vertices that a held unit has closed.
    };

    static std::uint64_t vertices_for(std::uint64_t width, std::uint64_t height) {
        return (width + 7) / 8 * ((height + 7) / 8) * 64;
    }

    /// Empties it, for places in a rectangle. Each vertex has `crossings` kinds of crossing. Call `grow` next.
    void begin(std::size_t width, std::size_t height, node_id crossings) {
        *this = {};
        row_ = static_cast<node_id>((width + 7) / 8);
        size_ = static_cast<std::size_t>(vertices_for(width, height));
        crossings_ = crossings;
        for (vertex bit = 0; bit < 64; ++bit) {
            for (unsigned direction = 0; direction < 8; ++direction) {
                const cell from{8 + bit % 8, 8 + bit / 8};
                strides_[bit][direction] = vertex_at(from + directions[direction]) - vertex_at(from);
            }
        }
    }

    /// Returns whether all its memory is ready.
    bool grow(std::size_t& budget) {
        if (!flags_.grow_within(budget, size_)) return false;
        blocks_.reserve(size_ / 64);
        blocks_.resize(blocks_.size() + draw_work(budget, size_ / 64 - blocks_.size()));
        return blocks_.size() == size_ / 64;
    }

    std::size_t size() const { return size_; }
    std::size_t most_crossings() const { return size_ * crossings_; }
    std::size_t crossing_count() const { return has_diagonals_ || has_lists() ? most_crossings() : 0; }
    node_id block_count() const { return static_cast<node_id>(blocks_.size()); }
    node_id blocks_in_row() const { return row_; }
    const block& block_at(node_id index) const { return blocks_[index]; }
    bool has_diagonals() const { return has_diagonals_; }
    bool has_one_way_steps() const { return one_way_count_ != free_numbers_.size(); }
    bool has_bars() const { return barred_count_ != 0; }
    bool has_lists() const { return listed_steps_ != 0; }

    /// It changes whenever a distance may have.
    std::uint64_t version() const { return version_; }

    static vertex vertex_at(cell place, node_id blocks_in_row) {
        const auto x = static_cast<node_id>(place.x);
        const auto y = static_cast<node_id>(place.y);
        return (y / 8 * blocks_in_row + x / 8) * 64 + y % 8 * 8 + x % 8;
    }
    vertex vertex_at(cell place) const { return vertex_at(place, row_); }
    cell block_place(node_id index) const { return {index % row_, index / row_}; }
    cell place_of(vertex at) const { return block_place(block_of(at)) * 8 + cell{at % 8, at / 8 % 8}; }

    bool is_open(vertex at) const { return (flags_[at] & open_flag) != 0; }
    bool is_barred(vertex at) const { return (flags_[at] & barred_flag) != 0; }
    bool is_one_way_end(vertex at) const { return (flags_[at] & one_way_flag) != 0; }

    /// Numbers the ends of one-way steps from 0 to under `one_way_count`. A number is reused once it is free.
    node_id one_way_number(vertex at) const { return lists_[list_of_[at]].one_way_number; }
    node_id one_way_count() const { return one_way_count_; }

    template <class Visit>
    LODESTAR_INLINE void each_step(vertex from, Visit visit) const {
        const unsigned flags = flags_[from];
        const std::array<vertex, 8>& strides = strides_[from % 64];
        for (unsigned rest = flags & straight_flags; rest != 0; rest &= rest - 1)
            visit(step{from + strides[static_cast<unsigned>(std::countr_zero(rest))]});
        if (LODESTAR_USUALLY((flags & (diagonal_flags | listed_flag)) == 0)) return;
        for (unsigned rest = flags & diagonal_flags; rest != 0; rest &= rest - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(rest));
            // A crossing is named after the first corner of the square that the step cuts.
            const vertex corner = direction == 1 ? from : from + strides[direction == 3 ? 4 : direction == 5 ? 5 : 6];
            visit(step{from + strides[direction], crossing_at(corner, 0)});
        }
        if ((flags & listed_flag) == 0) return;
        for (const step each : lists_[list_of_[from]].exits) visit(each);
    }

    /// Returns the step between two vertices, or one to `no_node`.
    step step_between(vertex from, vertex to) const {
        step found;
        each_step(from, [&](step each) { found = each.to == to ? each : found; });
        return found;
    }

    node_id crossing_at(vertex corner, node_id kind) const { return corner * crossings_ + kind; }
    const vector<vertex>& listed_entries(vertex to) const { return lists_[list_of_[to]].entries; }

    /// Replaces what is known of a vertex: a bit for each of `directions`, and other steps. Call `settle` afterwards.
    void set_steps(vertex from, bool open, unsigned compass, vector<step>& listed) {
        const unsigned before = flags_[from];
        const unsigned changed = (before ^ compass) & compass_flags;
        set_flag(from, open_flag, open);
        flags_[from] = static_cast<std::uint16_t>(flags_[from] ^ changed);
        has_diagonals_ = has_diagonals_ || (compass & diagonal_flags) != 0;
        for (unsigned rest = changed; rest != 0; rest &= rest - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(rest));
            const vertex to = from + strides_[from % 64][direction];
            blocks_[block_of(to)].entries[direction ^ 4] ^= bit_of(to);
            unsettle(to);
        }
        if (changed != 0) unsettle(from);
        if (!listed.empty() || (before & listed_flag) != 0) set_listed(from, listed);
        version_ += flags_[from] != before;
    }

    /// Finds the one-way steps among those that have changed. Returns whether it is done.
    bool settle(std::size_t& budget) {
        while (!unsettled_.empty() && draw_work(budget, 1) != 0) {
            for (int batch = 0; batch < 4 && !unsettled_.empty(); ++batch) {
                settle_vertex(unsettled_.back());
                unsettled_.pop_back();
            }
        }
        return unsettled_.empty();
    }

    void set_barred(vertex at, bool barred) {
        if (is_barred(at) == barred) return;
        set_flag(at, barred_flag, barred);
        blocks_[block_of(at)].barred ^= bit_of(at);
        barred ? ++barred_count_ : --barred_count_;
        ++version_;
    }

    std::size_t memory_bytes() const {
        return bytes_of(flags_) + bytes_of(blocks_) + bytes_of(list_of_) + bytes_of(lists_) + bytes_of(unsettled_) +
               listed_steps_ * (sizeof(step) + sizeof(vertex));
    }

private:
    static constexpr unsigned straight_flags = 0x55;
    static constexpr unsigned diagonal_flags = 0xAA;
    static constexpr unsigned compass_flags = 0xFF;
    static constexpr unsigned listed_flag = 0x100;
    static constexpr unsigned open_flag = 0x200;
    static constexpr unsigned barred_flag = 0x400;
    static constexpr unsigned one_way_flag = 0x800;
    static constexpr unsigned unsettled_flag = 0x1000;

    /// Both lists are sorted by the vertex at the other end.
    struct step_lists {
        vector<step> exits;
        vector<vertex> entries;
        node_id one_way_number = no_node;
    };

    void set_flag(vertex at, unsigned flag, bool on) {
        flags_[at] = static_cast<std::uint16_t>(on ? flags_[at] | flag : flags_[at] & ~flag);
    }

    void unsettle(vertex at) {
        if ((flags_[at] & unsettled_flag) != 0) return;
        unsettled_.push_back(at);
        set_flag(at, unsettled_flag, true);
    }

    step_lists& lists_of(vertex at) {
        list_of_.resize(size_, &no_node);
        if (list_of_[at] == no_node) {
            lists_.emplace_back();
            list_of_[at] = static_cast<node_id>(lists_.size() - 1);
        }
        return lists_[list_of_[at]];
    }

    void set_listed(vertex from, vector<step>& listed) {
        sort_unique(
            listed, [](step a, step b) { return a.to < b.to; }, [](step each) { return each.to; });
        if (lists_of(from).exits == listed) return;
        for (const step old : lists_of(from).exits) set_entry(from, old.to, false);
        for (const step each : listed) set_entry(from, each.to, true);
        lists_of(from).exits = listed;
        set_flag(from, listed_flag, !listed.empty());
        unsettle(from);
        ++version_;
    }

    void set_entry(vertex from, vertex to, bool present) {
        vector<vertex>& entries = lists_of(to).entries;
        const auto place = std::lower_bound(entries.begin(), entries.end(), from);
        present ? entries.insert(place, from) : entries.erase(place);
        present ? ++listed_steps_ : --listed_steps_;
        block_bits& marks = blocks_[block_of(to)].listed_entries;
        marks = entries.empty() ? marks & ~bit_of(to) : marks | bit_of(to);
        unsettle(to);
    }

    void settle_vertex(vertex at) {
        block& home = blocks_[block_of(at)];
        unsigned entries = 0;
        for (unsigned direction = 0; direction < 8; ++direction)
            entries |= static_cast<unsigned>(home.entries[direction] >> at % 64 & 1) << direction;
        bool is_one_way = entries != (flags_[at] & compass_flags);
        if (!list_of_.empty() && list_of_[at] != no_node) {
            const step_lists& own = lists_[list_of_[at]];
            is_one_way = is_one_way || !std::equal(own.exits.begin(), own.exits.end(), own.entries.begin(),
                                                   own.entries.end(), [](step a, vertex b) { return a.to == b; });
        }
        if (is_one_way && !is_one_way_end(at)) {
            if (free_numbers_.empty()) free_numbers_.push_back(one_way_count_), ++one_way_count_;
            lists_of(at).one_way_number = free_numbers_.back();
            free_numbers_.pop_back();
        } else if (!is_one_way && is_one_way_end(at)) {
            free_numbers_.push_back(one_way_number(at));
        }
        home.one_way = is_one_way ? home.one_way | bit_of(at) : home.one_way & ~bit_of(at);
        set_flag(at, one_way_flag, is_one_way);
        set_flag(at, unsettled_flag, false);
    }

    buffer<std::uint16_t> flags_;
    vector<block> blocks_;
    buffer<node_id> list_of_;  // empty until some vertex has lists
    vector<step_lists> lists_;
    buffer<node_id> free_numbers_;
    buffer<vertex> unsettled_;
    std::array<std::array<vertex, 8>, 64> strides_{};  // by place in the block and direction; they wrap below zero
    std::size_t size_ = 0;
    std::size_t listed_steps_ = 0;
    std::uint64_t version_ = 1;
    node_id row_ = 1;
    node_id crossings_ = 0;
    node_id one_way_count_ = 0;
    node_id barred_count_ = 0;
    bool has_diagonals_ = false;
};

}  // namespace lodestar::detail::fleets
