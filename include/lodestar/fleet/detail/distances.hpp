// How many steps each vertex is from each unit's goal, in two bits a vertex, worked out only as far as it is asked for.
#pragma once

#include <lodestar/fleet/detail/roadmap.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace lodestar::detail::fleets {

using table_id = node_id;

/// As a distance, or a change in one, this says that the goal cannot be reached.
inline constexpr tick no_way = 1 << 30;

/// The two ends of a two-way step differ in distance by at most 1, so the distance modulo 3 tells which is nearer. Only
/// the ends of one-way steps keep theirs whole. A breadth-first search from the goal fills a table, a block at a time.
///
/// A table that is older than the roadmap is stale. Look-ups search it no further, and its answers are only hints.
class distances {
public:
    roadmap roads;

    /// Returns a new table, and does no search yet.
    table_id add(vertex goal) {
        if (spare_.empty()) {
            tables_.emplace_back();
            spare_.push_back(static_cast<table_id>(tables_.size() - 1));
        }
        const table_id id = spare_.back();
        tables_[id].goal = goal;
        refresh(id);
        spare_.pop_back();
        return id;
    }

    void remove(table_id id) { spare_.push_back(id); }
    bool is_stale(table_id id) const { return tables_[id].version != roads.version(); }

    /// Whether the table leads through the vertices of held units, and whether it could find more ways if it did.
    bool passes_bars(table_id id) const { return tables_[id].passes_bars; }
    bool may_pass_bars(table_id id) const { return roads.has_bars() && !passes_bars(id); }

    /// Forgets what the table knew.
    void refresh(table_id id, bool passes_bars = false) {
        table& own = tables_[id];
        own.passes_bars = passes_bars;
        own.window = {};
        own.version = 0;
        own.codes.clear();
        own.whole.clear();
        own.frontier.clear();
        own.level = -1;
        if (roads.is_open(own.goal)) own.frontier.push_back({bit_of(own.goal), block_of(own.goal)});
        own.version = roads.version();
    }

    /// Keeps a new search to the rectangle between the goal and one vertex, with a margin, where there are only
    /// straight steps. It gives up before a way that leaves the rectangle could be as short, so if it reaches that
    /// vertex, the distance is exact. If not, refresh the table.
    void focus(table_id id, vertex from) {
        table& own = tables_[id];
        if (roads.has_diagonals() || roads.has_lists()) return;
        const cell a = roads.place_of(from);
        const cell b = roads.place_of(own.goal);
        own.window = {{smaller(a.x, b.x) / 8 - 1, smaller(a.y, b.y) / 8 - 1},
                      {larger(a.x, b.x) / 8 + 1, larger(a.y, b.y) / 8 + 1},
                      static_cast<tick>(gap(a.x, b.x) + gap(a.y, b.y)) + 16};
    }

    bool is_focused(table_id id) const { return tables_[id].window.last_level != no_way; }

    /// Searches until the table has a vertex or is complete. Returns false if the budget ran out first.
    bool reach(table_id id, vertex at, std::size_t& budget) {
        table& own = tables_[id];
        while (code(own, at) == 0 && !own.frontier.empty()) {
            if (budget == 0) return false;
            const std::size_t work = spread(own);
            draw_work(budget, work);
            work_ += work;
        }
        return true;
    }

    /// Whether the goal can be reached from a vertex.
    bool has_way(table_id id, vertex from) { return searched_code(id, from) != 0; }

    /// Returns what a step adds to the distance: -1 towards the goal, or 0, or more.
    LODESTAR_INLINE tick change(table_id id, vertex from, vertex to) {
        const unsigned before = searched_code(id, from);
        const unsigned after = searched_code(id, to);
        if (LODESTAR_RARELY(before == 0 || after == 0 || roads.has_one_way_steps()))
            return unusual_change(id, from, to, before, after);
        return change_of_codes(before, after);
    }

    struct walk_end {
        vertex at;
        tick steps;
    };

    /// Takes at most so many steps towards the goal. The table must have a way, and must not be stale.
    walk_end walk(table_id id, vertex from, tick most_steps) {
        walk_end end{from, 0};
        for (; end.at != tables_[id].goal && end.steps < most_steps; ++end.steps) {
            const vertex here = end.at;
            roads.each_step(here, [&](step each) {
                if (end.at == here && code(tables_[id], each.to) != 0 && change(id, here, each.to) < 0)
                    end.at = each.to;
            });
        }
        work_ += static_cast<std::size_t>(end.steps) / 4;
        return end;
    }

    /// Returns the whole distance, which takes a walk to the goal.
    tick distance(table_id id, vertex from) { return has_way(id, from) ? walk(id, from, no_way).steps : no_way; }

    /// Counts the work of all searches so far.
    std::size_t work() const { return work_; }

    std::size_t memory_bytes() const {
        return roads.memory_bytes() + bytes_of(tables_) + bytes_of(spare_) + bytes_of(offered_) + bytes_of(touched_) +
               table_bytes_;
    }

private:
    /// Each vertex has a bit in both words. Together they are 0 if it has not been reached, or 1 + distance % 3.
    struct code_planes {
        block_bits low;
        block_bits high;
    };

    struct wave {
        block_bits bits;
        node_id block;
    };

    /// The blocks, by column and row, that a focused search may enter, and how far it may go.
    struct search_window {
        cell low{};
        cell high{};
        tick last_level = no_way;
    };

    struct table {
        buffer<code_planes> codes;  // of the blocks from `first_block` on
        node_id first_block = 0;
        vertex goal = no_node;
        std::uint64_t version = 0;
        buffer<wave> frontier;  // the vertices at distance `level`; at -1, the goal, which has no code yet
        buffer<tick> whole;     // by one-way number
        tick level = -1;
        search_window window;
        bool passes_bars = false;
    };

    LODESTAR_INLINE static unsigned code(const table& own, vertex at) {
        const node_id place = block_of(at) - own.first_block;
        if (LODESTAR_RARELY(place >= own.codes.size())) return 0;
        const code_planes& planes = own.codes[place];
        return static_cast<unsigned>((planes.low >> at % 64 & 1) | (planes.high >> at % 64 & 1) << 1);
    }

    LODESTAR_INLINE unsigned searched_code(table_id id, vertex at) {
        const unsigned known = code(tables_[id], at);
        return LODESTAR_USUALLY(known != 0) ? known : search_for(id, at);
    }

    LODESTAR_NOINLINE unsigned search_for(table_id id, vertex at) {
        std::size_t budget = unlimited;
        if (!is_stale(id) && (!roads.is_barred(at) || passes_bars(id))) reach(id, at, budget);
        return code(tables_[id], at);
    }

    static constexpr tick change_of_codes(unsigned before, unsigned after) {
        // The digits of this number, in base 4, are the change plus 1 for each difference from -2 to 2.
        return static_cast<tick>(0b00'10'01'00'10U >> 2 * (after + 2 - before) & 3) - 1;
    }

    LODESTAR_NOINLINE tick unusual_change(table_id id, vertex from, vertex to, unsigned before, unsigned after) const {
        if (before == 0) return 0;
        // A table that is only a hint may lack a vertex that has a way. It is safe to go there if there is a way back.
        if (after == 0) return (is_stale(id) || is_focused(id)) && roads.step_between(to, from).to == from ? 1 : no_way;
        if (roads.is_one_way_end(from) && roads.is_one_way_end(to)) {
            const buffer<tick>& whole = tables_[id].whole;
            const node_id a = roads.one_way_number(from);
            const node_id b = roads.one_way_number(to);
            if (larger(a, b) < whole.size() && whole[a] != no_way && whole[b] != no_way)
                return larger<tick>(-1, whole[b] - whole[a]);
        }
        return change_of_codes(before, after);
    }

    /// Takes the search one step further from the goal, and returns its work.
    std::size_t spread(table& own) {
        const std::size_t bytes = bytes_of(own.codes) + bytes_of(own.whole) + bytes_of(own.frontier);
        const node_id row = roads.blocks_in_row();
        // Nothing is offered outside the map, but an offer of no vertices may touch a block just beyond it.
        if (offered_.empty()) {
            touched_.resize(std::size_t{roads.block_count()} + 1);
            offered_.resize(std::size_t{roads.block_count()} + 2 * row + 2);
        }
        block_bits* const offered = offered_.data() + row + 1;
        node_id* touched = touched_.data();
        std::size_t listed = 0;
        const auto offer = [&](std::ptrdiff_t block, block_bits bits) LODESTAR_INLINE {
            const block_bits before = offered[block];
            offered[block] = before | bits;
            *touched = static_cast<node_id>(block);
            touched += before < block_bits{bits != 0};
        };
        if (own.level < 0) {
            offer(signed_index(own.frontier[0].block), own.frontier[0].bits);
        } else {
            const roadmap::block* const blocks = &roads.block_at(0);
            const std::span<const wave> frontier{own.frontier.data(), own.frontier.size()};
            for (const wave each : frontier) {
                offered[each.block] = each.bits | within_block(each.bits, blocks[each.block]);
                *touched++ = each.block;
            }
            for (const wave each : frontier) offer_straight(each, blocks[each.block], signed_index(row), offer);
            for (const wave each : frontier.first(roads.has_diagonals() ? frontier.size() : 0))
                offer_diagonal(each, blocks[each.block], signed_index(row), offer);
            for (const wave each : frontier.first(roads.has_lists() ? frontier.size() : 0)) {
                for (block_bits rest = each.bits & blocks[each.block].listed_entries; rest != 0; rest &= rest - 1) {
                    for (const vertex from : roads.listed_entries(lowest_vertex(each.block, rest)))
                        offer(signed_index(block_of(from)), bit_of(from)), ++listed;
                }
            }
        }
        if (own.window.last_level != no_way) touched = keep_inside(own, offered, touched);
        const auto count = static_cast<std::size_t>(touched - touched_.data());
        accept(own, offered, count);
        table_bytes_ += bytes_of(own.codes) + bytes_of(own.whole) + bytes_of(own.frontier) - bytes;
        return 1 + (count + listed) / 8;
    }

    static constexpr block_bits first_column = 0x0101010101010101;
    static constexpr block_bits last_column = first_column << 7;

    static std::ptrdiff_t signed_index(node_id index) { return static_cast<std::ptrdiff_t>(index); }

    static vertex lowest_vertex(node_id block, block_bits bits) {
        return block * 64 + static_cast<vertex>(std::countr_zero(bits));
    }

    /// Returns the vertices of the same block that have a straight step to one of these.
    LODESTAR_INLINE static block_bits within_block(block_bits bits, const roadmap::block& home) {
        return (bits & home.entries[0] & ~last_column) << 1 | (bits & home.entries[4] & ~first_column) >> 1 |
               (bits & home.entries[2]) << 8 | (bits & home.entries[6]) >> 8;
    }

    template <class Offer>
    LODESTAR_INLINE static void offer_straight(wave from, const roadmap::block& home, std::ptrdiff_t row, Offer offer) {
        const std::ptrdiff_t block = signed_index(from.block);
        offer(block + 1, (from.bits & home.entries[0] & last_column) >> 7);
        offer(block - 1, (from.bits & home.entries[4] & first_column) << 7);
        offer(block + row, (from.bits & home.entries[2]) >> 56);
        offer(block - row, (from.bits & home.entries[6]) << 56);
    }

    template <class Offer>
    LODESTAR_INLINE static void offer_diagonal(wave from, const roadmap::block& home, std::ptrdiff_t row, Offer offer) {
        // Move along the row first, into this block or one beside it, and then down or up.
        const auto south_and_north = [&](std::ptrdiff_t block, block_bits south, block_bits north) LODESTAR_INLINE {
            offer(block, south << 8 | north >> 8);
            offer(block + row, south >> 56);
            offer(block - row, north << 56);
        };
        const std::ptrdiff_t block = signed_index(from.block);
        const block_bits south_east = from.bits & home.entries[1];
        const block_bits south_west = from.bits & home.entries[3];
        const block_bits north_west = from.bits & home.entries[5];
        const block_bits north_east = from.bits & home.entries[7];
        south_and_north(block, (south_east & ~last_column) << 1 | (south_west & ~first_column) >> 1,
                        (north_east & ~last_column) << 1 | (north_west & ~first_column) >> 1);
        south_and_north(block + 1, (south_east & last_column) >> 7, (north_east & last_column) >> 7);
        south_and_north(block - 1, (south_west & first_column) << 7, (north_west & first_column) << 7);
    }

    /// Withdraws the offers that a focused search may not take, and returns the new end of the touched blocks.
    node_id* keep_inside(const table& own, block_bits* offered, node_id* end) {
        const auto [low, high, last_level] = own.window;
        // The blocks of the old frontier come first, and are inside.
        const std::size_t known = own.level == last_level || own.level < 0 ? 0 : own.frontier.size();
        node_id* kept = touched_.data() + known;
        for (const node_id block : std::span{kept, end}) {
            const cell place = roads.block_place(block);
            if (own.level < last_level && place.x >= low.x && place.x <= high.x && place.y >= low.y &&
                place.y <= high.y) {
                *kept++ = block;
            } else {
                offered[block] = 0;
            }
        }
        return kept;
    }

    /// Makes a new frontier of the offered vertices that have no code yet.
    void accept(table& own, block_bits* offered, std::size_t count) {
        const auto next_code = static_cast<unsigned>(1 + ++own.level % 3);
        const block_bits low = (next_code & 1) != 0 ? ~block_bits{0} : 0;
        const block_bits high = (next_code & 2) != 0 ? ~block_bits{0} : 0;
        if (own.frontier.size() < count) own.frontier.resize(count);
        const block_bits bars = own.passes_bars ? 0 : ~block_bits{0};
        wave* kept = own.frontier.data();
        const roadmap::block* const blocks = &roads.block_at(0);
        code_planes* codes = own.codes.data();
        node_id first = own.first_block;
        std::size_t size = own.codes.size();
        for (const node_id block : std::span{touched_.data(), count}) {
            if (LODESTAR_RARELY(block - first >= size)) {
                widen(own, block);
                codes = own.codes.data(), first = own.first_block, size = own.codes.size();
            }
            const code_planes known = codes[block - first];
            const block_bits bits =
                std::exchange(offered[block], 0) & ~(known.low | known.high | (blocks[block].barred & bars));
            codes[block - first] = {known.low | (bits & low), known.high | (bits & high)};
            *kept = {bits, block};
            kept += bits != 0;
            if (LODESTAR_RARELY((bits & blocks[block].one_way) != 0))
                keep_whole(own, {bits & blocks[block].one_way, block});
        }
        own.frontier.resize(static_cast<std::size_t>(kept - own.frontier.data()));
    }

    LODESTAR_NOINLINE void keep_whole(table& own, wave ends) const {
        own.whole.resize(roads.one_way_count(), &no_way);
        for (block_bits rest = ends.bits; rest != 0; rest &= rest - 1)
            own.whole[roads.one_way_number(lowest_vertex(ends.block, rest))] = own.level;
    }

    /// On a large map a table has only the band of rows that its search has come to, so short trips take little memory.
    LODESTAR_COLD void widen(table& own, node_id block) const {
        const auto size = static_cast<node_id>(own.codes.size());
        const node_id margin = larger<node_id>(1024, size / 2);
        const node_id low = size == 0 ? block : smaller(block, own.first_block);
        const node_id high = size == 0 ? block : larger(block, own.first_block + size);
        const node_id first = low - smaller(low, margin);
        const node_id wider = smaller(high + margin, roads.block_count()) - first;
        if (size == 0) {
            own.codes.resize(wider);
        } else {
            buffer<code_planes> codes(wider);
            std::copy(own.codes.begin(), own.codes.end(), codes.begin() + (own.first_block - first));
            own.codes = std::move(codes);
        }
        own.first_block = first;
    }

    vector<table> tables_;
    buffer<table_id> spare_;
    buffer<block_bits> offered_;  // all zero between steps of a search
    buffer<node_id> touched_;
    std::size_t table_bytes_ = 0;
    std::size_t work_ = 0;
};

}  // namespace lodestar::detail::fleets
