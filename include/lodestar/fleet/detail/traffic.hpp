// A running fleet in vertices: each tick it brings distances up to date, rescues a stalled unit, and moves all by PIBT.
#pragma once

#include <lodestar/fleet/detail/navigator.hpp>
#include <lodestar/fleet/detail/pibt.hpp>
#include <lodestar/fleet/detail/rescue.hpp>
#include <lodestar/fleet/options.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::fleets {

class traffic {
public:
    distances tables;

    traffic() = default;
    explicit traffic(const running_options& options) : options_(options), random_(options.seed) {}

    /// Call it once the roadmap has been read, and after it has changed.
    void fit() {
        std::size_t budget = unlimited;
        board_.fit(tables.roads, budget);
    }

    /// Lists the units by falling priority.
    const buffer<unit_id>& units() const { return order_; }
    vertex place(unit_id unit) const { return board_.pieces[unit].at; }
    unit_id occupant(vertex at) const { return board_.occupant(at); }
    bool has_goal(unit_id unit) const { return courses_.goal(unit) != no_node; }

    unit_state state(unit_id unit) const {
        if (!has_goal(unit)) return unit_state::idle;
        if (courses_.goal(unit) == place(unit)) return unit_state::arrived;
        return courses_.is_cut_off(unit) ? unit_state::cut_off : unit_state::moving;
    }

    /// The caller picks an id that is not in use, and a free vertex.
    void add(unit_id unit, vertex at) {
        if (unit >= trips_.size()) board_.pieces.resize(std::size_t{unit} + 1), trips_.resize(std::size_t{unit} + 1);
        courses_.make_room(trips_.size());
        order_.push_back(unit);
        trips_[unit] = {};
        board_.pieces[unit] = {};
        board_.put(unit, at);
    }

    void remove(unit_id unit) {
        send(unit, no_node);
        hold(unit, false);
        board_.clear(place(unit));
        order_.resize(static_cast<std::size_t>(std::remove(order_.begin(), order_.end(), unit) - order_.begin()));
    }

    void teleport(unit_id unit, vertex to) {
        courses_.set_course(tables, unit, to, courses_.goal(unit));
        release_vertex(unit);
        board_.clear(place(unit));
        board_.put(unit, to);
        start_afresh(trips_[unit]);
    }

    /// With `no_node` for a goal, the unit becomes idle.
    void send(unit_id unit, vertex goal) {
        if (goal != courses_.goal(unit)) {
            courses_.set_course(tables, unit, place(unit), goal);
            start_afresh(trips_[unit]);
        }
        trips_[unit].has_arrived = goal == place(unit);
    }

    void hold(unit_id unit, bool held) {
        trips_[unit].is_held = held;
        if (!held) release_vertex(unit);
    }

    /// Moves every unit. Searches take no more than about `budget`, and a unit waits until its own is done.
    void advance(std::size_t budget) {
        for (const unit_id unit : order_) {
            if (trips_[unit].is_held) pin(unit);
        }
        for (const unit_id unit : order_) courses_.aim(tables, board_, unit, budget);
        courses_.refresh(tables, board_, budget, options_.refresh_work);
        rescue_stalled_unit(budget);
        if (!choose_moves()) {
            // Only moves that were fixed beforehand can fail.
            rescue_.drop();
            for (const unit_id unit : order_) lift(unit);
            for (const unit_id unit : order_)
                trips_[unit].is_held ? board_.put_fixture(place(unit)) : board_.put(unit, place(unit));
            choose_moves();
        }
        make_moves();
    }

    std::size_t memory_bytes() const {
        return tables.memory_bytes() + board_.memory_bytes() + steps_.memory_bytes() + rescue_.memory_bytes() +
               courses_.memory_bytes() + bytes_of(trips_) + bytes_of(order_) + bytes_of(resting_);
    }

private:
    /// Other units wait this many ticks for a held one before they look for a way round it.
    static constexpr tick patience_with_held = 3;

    // Each failed rescue of a unit doubles these three, up to `most_doublings` times.
    static constexpr tick ticks_before_rescue = 16;
    static constexpr std::size_t units_in_rescue = 8;
    static constexpr std::size_t work_for_rescue = 2048;
    static constexpr unsigned most_doublings = 7;

    /// On average, rescues take no more work in a tick than this and the moves themselves.
    static constexpr std::int64_t rescue_allowance = 256;

    /// A rescue takes its unit this many steps nearer its goal than it has ever been.
    static constexpr tick rescue_gain = 8;

    struct trip {
        tick behind_best = 0;  // how much further from its goal it is than it has been
        tick stalled_for = 0;  // the ticks since it last came nearer than ever
        tick held_for = 0;
        unsigned rescues = 0;  // since then
        bool is_held = false;
        bool has_arrived = false;
    };

    void pin(unit_id unit) {
        trip& own = trips_[unit];
        own.held_for = smaller(own.held_for + 1, patience_with_held + 1);
        if (own.held_for > patience_with_held) tables.roads.set_barred(place(unit), true);
        board_.put_fixture(place(unit));
    }

    void release_vertex(unit_id unit) {
        trips_[unit].held_for = 0;
        tables.roads.set_barred(place(unit), false);
    }

    void lift(unit_id unit) { trips_[unit].is_held ? board_.clear(place(unit)) : board_.lift(unit); }

    void rescue_stalled_unit(std::size_t budget) {
        const auto allowance = rescue_allowance + static_cast<std::int64_t>(order_.size());
        rescue_credit_ = smaller(rescue_credit_ + allowance, std::int64_t{work_for_rescue} << most_doublings);
        if (rescue_.is_playing() || rescue_credit_ <= 0 || budget == 0) return;
        for (const unit_id unit : order_) {
            trip& own = trips_[unit];
            if (own.stalled_for < ticks_before_rescue << own.rescues || board_.pieces[unit].table == no_node) continue;
            own.stalled_for = 0;
            courses_.aim(tables, board_, unit, budget, true);
            const table_id table = board_.pieces[unit].table;
            if (table == no_node || tables.is_stale(table) || tables.passes_bars(table)) continue;
            const vertex target = tables.walk(table, place(unit), own.behind_best + rescue_gain).at;
            rescue_credit_ -= static_cast<std::int64_t>(rescue_.plan(tables, board_, order_, unit, target,
                                                                     units_in_rescue << own.rescues, random_,
                                                                     smaller(budget, work_for_rescue << own.rescues)));
            own.rescues = smaller(own.rescues + 1, most_doublings);
            return;
        }
    }

    bool choose_moves() {
        if (rescue_.is_playing() && !rescue_.play(tables.roads, board_)) return false;
        return std::all_of(order_.begin(), order_.end(), [&](unit_id unit) {
            return trips_[unit].is_held || steps_.move(tables, board_, random_, unit);
        });
    }

    /// Units that have no way to go fall to the back of the order, so whoever has travelled longest comes first.
    void make_moves() {
        for (const unit_id unit : order_) lift(unit);
        for (const unit_id unit : order_) {
            const board::piece piece = board_.pieces[unit];
            if (piece.table != no_node)
                note_progress(trips_[unit], tables.change(piece.table, piece.at, piece.next.to));
            board_.put(unit, trips_[unit].is_held ? piece.at : piece.next.to);
        }
        resting_.clear();
        std::size_t travelling = 0;
        for (const unit_id unit : order_) {
            note_arrival(unit);
            if (state(unit) == unit_state::moving) {
                order_[travelling++] = unit;
            } else {
                resting_.push_back(unit);
            }
        }
        std::copy(resting_.begin(), resting_.end(), order_.begin() + travelling);
    }

    static void note_progress(trip& own, tick change) {
        own.behind_best = smaller(own.behind_best + smaller(change, no_way / 4), no_way / 2);
        own.stalled_for = smaller(own.stalled_for + 1, last_tick);
        if (own.behind_best < 0) start_afresh(own);
    }

    static void start_afresh(trip& own) { own.behind_best = own.stalled_for = 0, own.rescues = 0; }

    /// A unit that was pushed off its goal goes back, unless another with the same goal has taken its place.
    void note_arrival(unit_id unit) {
        trip& own = trips_[unit];
        const vertex goal = courses_.goal(unit);
        if (goal == place(unit)) {
            own.has_arrived = true;
            start_afresh(own);
        } else if (own.has_arrived && occupant(goal) != no_node && courses_.goal(occupant(goal)) == goal) {
            send(unit, no_node);
        }
    }

    running_options options_;
    random_stream random_;
    board board_;
    navigator courses_;
    pibt steps_;
    rescue rescue_;
    vector<trip> trips_;
    buffer<unit_id> order_;
    buffer<unit_id> resting_;
    std::int64_t rescue_credit_ = 0;
};

}  // namespace lodestar::detail::fleets
