// A depth-first search over configurations, the places of all units at one tick (LaCAM; Okumura, 2023). PIBT proposes
// each successor. Whenever the search comes back to a configuration it fixes the moves of a few more units first, and
// so in the end it has tried every successor.
#pragma once

#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/fleet/detail/pibt.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::fleets {

class configuration_search {
public:
    /// Varies the search. None of it changes which configurations can be reached.
    struct pace {
        std::size_t steady_ticks = unlimited;  ///< After this many, priorities are stirred.
        std::size_t late_units = 0;            ///< So many, from the end of the order, wait at first.
        std::size_t head_start = 0;            ///< They wait for this many ticks.
    };

    /// Starts from the pieces as they are, which must be off the board. `order` lists them by falling priority. Idle
    /// units may end anywhere, so configurations that differ only in which of them is where count as one.
    void begin(const board& units, const buffer<unit_id>& order, const pace& how) {
        pace_ = how;
        count_ = units.pieces.size();
        page_shift_ = static_cast<unsigned>(std::countr_zero(std::bit_ceil(1 + 4096 / (count_ + 1))));
        nodes_.clear();
        stack_.clear();
        table_.clear();
        table_.resize(256, &no_node);
        node_id* const row = fresh_row();
        for (std::size_t i = 0; i < count_; ++i) row[i] = units.pieces[i].at, row[count_ + i] = order[i];
        found_ = no_node;
        admit(units, no_node);
    }

    /// Tries one successor, for about as much work as there are units. It leaves the pieces off the board.
    status advance(distances& tables, board& units, random_stream& random) {
        while (found_ == no_node && !stack_.empty() && nodes_[stack_.back()].depth > count_) stack_.pop_back();
        if (found_ != no_node) return status::found;
        if (stack_.empty()) return status::unreachable;
        const node_id parent = stack_.back();
        node_id* const next = fresh_row();
        const node_id* const row = row_of(parent);
        const unit_id* const order = row + count_;
        for (unit_id unit = 0; unit < count_; ++unit) units.put(unit, row[unit]);
        bool is_valid = fix_moves(tables, units, nodes_[parent], order);
        // The units that set off late are last in the order, and until then move only if they are pushed.
        const std::size_t eager = nodes_.size() < pace_.head_start ? count_ - pace_.late_units : count_;
        for (std::size_t i = 0; is_valid && i < count_; ++i) {
            const step wait{row[order[i]]};
            if (i >= eager && !units.has_chosen(order[i]) && units.allows(order[i], wait)) units.choose(order[i], wait);
            is_valid = steps_.move(tables, units, random, order[i]);
        }
        for (unit_id unit = 0; unit < count_; ++unit) next[unit] = units.pieces[unit].next.to, units.lift(unit);
        if (!is_valid) return status::in_progress;

        write_order(units, order, next, random);
        admit(units, parent);
        return found_ == no_node ? status::in_progress : status::found;
    }

    /// Lists each tick's configuration, once a way has been found.
    void trace(buffer<node_id>& configurations) const {
        configurations.clear();
        for (node_id at = found_; at != no_node; at = nodes_[at].parent) configurations.push_back(at);
        reverse_items(configurations);
    }

    vertex place(node_id configuration, unit_id unit) const { return row_of(configuration)[unit]; }

    std::size_t memory_bytes() const {
        return page_bytes_ + nodes_.memory_bytes() + bytes_of(stack_) + bytes_of(table_) + steps_.memory_bytes();
    }

private:
    struct node {
        std::uint64_t hash;
        node_id parent;
        node_id depth = 0;          // the next successor has the moves of this many units fixed
        std::uint64_t attempt = 0;  // which moves: one digit for each of those units
    };

    static bool is_at_goal(const board::piece& own, vertex at) { return own.goal == at || own.goal == no_node; }

    /// A row is a configuration, and then the units in order of priority.
    node_id* row_of(std::size_t index) const {
        return pages_[index >> page_shift_].data() + (index - (index >> page_shift_ << page_shift_)) * 2 * count_;
    }

    node_id* fresh_row() {
        const std::size_t index = nodes_.size() >> page_shift_;
        if (index == pages_.size()) pages_.emplace_back();
        buffer<node_id>& page = pages_[index];
        const std::size_t before = bytes_of(page);
        page.resize(larger(page.size(), 2 * count_ << page_shift_));
        page_bytes_ += bytes_of(page) - before;
        return row_of(nodes_.size());
    }

    /// Units at their goals go to the back, so whoever has been away from its goal longest comes first. Fixed
    /// priorities can keep units circling in corridors, so in a long search the first often gives way.
    void write_order(const board& units, const unit_id* before, node_id* row, random_stream& random) const {
        unit_id* const order = row + count_;
        if (nodes_.size() < pace_.head_start) return void(std::copy_n(before, count_, order));
        const auto is_away = [&](unit_id unit) { return !is_at_goal(units.pieces[unit], row[unit]); };
        unit_id* const home = std::copy_if(before, before + count_, order, is_away);
        std::remove_copy_if(before, before + count_, home, is_away);
        if (nodes_.size() > pace_.steady_ticks && home != order && random.below(8) == 0)
            std::rotate(order, order + 1, home);
    }

    /// Fixes the node's next combination of moves. Returns false if two of them collide.
    bool fix_moves(distances& tables, board& units, node& from, const unit_id* order) {
        std::uint64_t digits = from.attempt;
        bool is_valid = true;
        bool is_last = true;
        for (std::size_t i = 0; i < from.depth; ++i) {
            const vertex at = units.pieces[order[i]].at;
            choices_.clear();
            choices_.push_back({at});
            tables.roads.each_step(at, [&](step each) {
                if (!units.is_trap(tables, order[i], each.to)) choices_.push_back(each);
            });
            const std::uint64_t digit = digits % choices_.size();
            digits /= choices_.size();
            is_last = is_last && digit + 1 == choices_.size();
            const step way = choices_[static_cast<std::size_t>((digit + (from.hash >> 8 >> i % 32)) % choices_.size())];
            is_valid = is_valid && units.allows(order[i], way);
            if (is_valid) units.choose(order[i], way);
        }
        from.attempt = is_last ? 0 : from.attempt + 1;
        from.depth += is_last;
        return is_valid;
    }

    /// Puts the fresh row's configuration on the stack.
    void admit(const board& units, node_id parent) {
        const vertex* const row = row_of(nodes_.size());
        std::uint64_t hash = 0;
        bool is_done = true;
        for (unit_id unit = 0; unit < count_; ++unit) {
            const board::piece& own = units.pieces[unit];
            const std::uint64_t mixed = (std::uint64_t{own.goal} << 32 | row[unit]) * 0x9E3779B97F4A7C15;
            hash += (mixed ^ mixed >> 29) * (mixed >> 32 | 1);
            is_done = is_done && is_at_goal(own, row[unit]);
        }
        if (2 * nodes_.size() >= table_.size()) grow_table();
        node_id& known = table_[find(hash, [&](node_id other) { return is_same(units, row, row_of(other)); })];
        if (known == no_node) {
            nodes_.push_back({hash, parent});
            known = static_cast<node_id>(nodes_.size() - 1);
        }
        if (stack_.empty() || stack_.back() != known) stack_.push_back(known);
        if (is_done) found_ = known;
    }

    bool is_same(const board& units, const vertex* a, const vertex* b) const {
        for (unit_id unit = 0; unit < count_; ++unit) {
            if (a[unit] == b[unit]) continue;
            if (units.pieces[unit].goal != no_node || std::find(b, b + count_, a[unit]) == b + count_) return false;
        }
        return true;
    }

    /// Returns the place in the table of a node with this hash that passes, or the free place where it belongs.
    template <class Test>
    std::size_t find(std::uint64_t hash, Test passes) const {
        const std::size_t mask = table_.size() - 1;
        std::size_t place = static_cast<std::size_t>(hash >> 20) & mask;
        while (table_[place] != no_node && !(nodes_[table_[place]].hash == hash && passes(table_[place])))
            place = (place + 1) & mask;
        return place;
    }

    void grow_table() {
        table_ = buffer<node_id>(2 * table_.size(), no_node);
        for (node_id id = 0; id < nodes_.size(); ++id)
            table_[find(nodes_[id].hash, [](node_id) { return false; })] = id;
    }

    pace pace_;
    pibt steps_;
    block_list<node> nodes_;
    vector<buffer<node_id>> pages_;
    buffer<node_id> stack_;
    buffer<node_id> table_;
    buffer<step> choices_;
    std::size_t count_ = 0;
    unsigned page_shift_ = 0;  // a page holds two to the power of this many rows
    std::size_t page_bytes_ = 0;
    node_id found_ = no_node;
};

}  // namespace lodestar::detail::fleets
