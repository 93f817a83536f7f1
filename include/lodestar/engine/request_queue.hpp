// Serves many units' queries from a fixed share of each frame. Not in the umbrella header.
#pragma once

#include <lodestar/core/detail/msvc_warnings.hpp>

LODESTAR_PUSH_WARNINGS
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/detail/serials.hpp>
#include <lodestar/engine/detail/path_checker.hpp>
#include <lodestar/engine/detail/request_line.hpp>
#include <lodestar/engine/pathfinder.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar {

/// Names one request of one queue, from `ask` until it is taken or cancelled. A default one names none.
class request_handle {
public:
    request_handle() = default;

    friend bool operator==(request_handle, request_handle) = default;

private:
    template <class Graph>
    friend class request_queue;

    request_handle(std::size_t slot, std::uint64_t serial) : slot_(slot), serial_(serial) {}

    std::size_t slot_ = 0;
    std::uint64_t serial_ = 0;
};

/// Keeps requests in order of priority, and searches for a few at a time, each in a lane with its own `pathfinder`. The
/// map may be edited between any two calls. One thread at a time may call it.
template <class Graph>
class request_queue {
    using node = node_t<Graph>;
    using clock = std::chrono::steady_clock;

public:
    /// This queue has no map until `rebind`.
    request_queue() : lanes_(fewest_lanes) {}

    /// Makes at least two lanes, so that one long search cannot hold up the rest. No more threads than lanes are used.
    explicit request_queue(const Graph& world, std::size_t lanes = fewest_lanes)
        : world_(detail::watched(world)), lanes_(detail::larger(lanes, fewest_lanes)) {
        for (lane& each : lanes_) each.finder.rebind(world);
    }
    explicit request_queue(const Graph&&, std::size_t = 0) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(request_queue)

    /// Searches `world` from now on. Every request is dropped, and its handle goes stale.
    void rebind(const Graph& world) {
        request_queue fresh{world, lanes()};
        fresh.serials_ = serials_;
        *this = std::move(fresh);
    }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. Every request then ends in `errc::no_map`.
    bool has_map() const { return !lanes_.empty() && static_cast<bool>(world_); }

    std::size_t lanes() const { return lanes_.size(); }

    /// Returns how many requests have no result yet.
    std::size_t pending() const {
        std::size_t count = line_.size();
        for (const lane& each : lanes_) count += std::size_t{each.is_busy()};
        return count;
    }

    /// Adds a request, with the ends and options of `pathfinder::start`, which are copied. A higher priority is served
    /// sooner, and equal ones in turn. Nothing is searched or checked until `update`.
    template <class From = node, class To = node>
    [[nodiscard]] request_handle ask(const From& from, const To& to, const options_for<Graph>& options = {},
                                     int priority = 0) {
        if (requests_.empty()) first_free_ = none;  // it may have been moved from
        if (first_free_ == none) {
            requests_.emplace_back();
            first_free_ = requests_.size() - 1;
        }
        const std::size_t slot = first_free_;
        request& added = requests_[slot];
        added.asked.assign(from, to, options);
        added.priority = priority;
        added.setbacks = 0;
        put_in_line(slot);
        first_free_ = added.next_free;
        added.serial = serials_.next(serials_.address());
        return {slot, added.serial};
    }

    /// Drops a request, with or without a result. A stale handle gives `errc::unknown_request`.
    error cancel(request_handle handle) {
        if (!holds(handle)) return errc::unknown_request;
        if (requests_[handle.slot_].stage == stage::waiting) line_.remove(handle.slot_);
        for (lane& each : lanes_) each.slot = each.slot == handle.slot_ ? none : each.slot;
        release(handle.slot_);
        return {};
    }

    /// Returns `in_progress` until a request has a result, and then that. A stale handle gives `invalid_option`.
    lodestar::status status(request_handle handle) const {
        if (!holds(handle)) return status::invalid_option;
        const request& named = requests_[handle.slot_];
        return named.stage == stage::done ? named.path.status() : status::in_progress;
    }

    /// Moves the result into `path` and ends the request. If the map has been edited since the result was reached, a
    /// path is checked and priced again, and one that is broken is searched for afresh. Until there is a result this
    /// gives `in_progress` and an empty path. A stale handle gives `errc::unknown_request`.
    lodestar::status take(request_handle handle, path_for<Graph>& path) {
        if (!holds(handle)) {
            detail::path_writer::fail(path, status::invalid_option, errc::unknown_request);
            return path.status();
        }
        request& named = requests_[handle.slot_];
        if (named.stage == stage::done && !still_holds(named)) put_in_line(handle.slot_);
        if (named.stage == stage::done) {
            std::swap(path, named.path);
            release(handle.slot_);
        } else {
            detail::path_writer::fail(path, status::in_progress);
        }
        return path.status();
    }

    /// Does at most this much work, in the units of `advance`; beginning a search counts as one. The same calls give
    /// the same results in the same updates, on any machine.
    void update(std::size_t work) { update(work, in_turn{}); }

    /// Does the same on your job system, with the same results. `run` is as for `batch::find`, and may be called
    /// several times. Callbacks are called from its threads.
    template <class Run>
    void update(std::size_t work, Run&& run) {
        begin_update();
        while (work > 0 && pending() > 0) {
            const std::size_t count = choose_lanes(work);
            for (std::size_t i = 0; i < count; ++i) {
                lane& each = lanes_[order_[i]];
                each.budget = work == unlimited ? unlimited : work / count + std::size_t{i < work % count};
                each.next = i;
            }
            if (work != unlimited) work = 0;
            // The line is dealt out like cards, so that no lane depends on how fast another is.
            round(count, run, [&](lane& own) { serve_by_work(own, count); });
            for (std::size_t i = 0; i < count && work != unlimited; ++i) work += lanes_[order_[i]].budget;
        }
    }

    /// Works for about this long, and stops early by as much as it has lately run over. Any time above zero makes some
    /// progress.
    template <class Count, class Unit>
    void update(std::chrono::duration<Count, Unit> time) {
        update_until(deadline_after(time), in_turn{}, true);
    }

    /// Does the same on your job system, with each job working until the time is up.
    template <class Count, class Unit, class Run>
    void update(std::chrono::duration<Count, Unit> time, Run&& run) {
        update_until(deadline_after(time), run, false);
    }

    /// Returns how much heap memory its searchers and its list of requests hold.
    std::size_t memory_bytes() const {
        std::size_t bytes = detail::bytes_of(lanes_) + detail::bytes_of(requests_) + line_.memory_bytes();
        for (const lane& each : lanes_) bytes += each.finder.memory_bytes();
        return bytes;
    }

private:
    static constexpr std::size_t none = unlimited;
    static constexpr std::size_t fewest_lanes = 2;
    static constexpr std::size_t work_between_clock_reads = 128;

    /// A search is overdue after this many updates, or several times the usual number if that is more.
    static constexpr std::size_t least_patience = 8;

    enum class stage : std::uint8_t { waiting, searching, done };

    struct request {
        detail::query_for<Graph> asked;
        path_for<Graph> path;
        detail::map_state seen;    // when the path was written
        std::uint64_t serial = 0;  // 0 while the slot is free
        std::size_t next_free = none;
        int priority = 0;
        int setbacks = 0;  // how often it has had to give up its lane
        request_queue::stage stage = stage::done;
    };

    /// Apart, so that two jobs never write to one cache line.
    struct alignas(64) lane {
        pathfinder<Graph> finder;
        std::size_t slot = none;
        std::size_t age = 0;        // the updates that its search has lasted
        std::size_t usual_age = 0;  // a running mean of that over its finished searches, in sixteenths
        std::size_t budget = 0;
        std::size_t next = 0;  // it has taken no request from this position in the line or beyond

        bool is_busy() const { return slot != none; }
    };

    struct in_turn {
        void operator()(std::size_t count, const auto& job) const {
            for (std::size_t index = 0; index < count; ++index) job(index);
        }
    };

    bool holds(request_handle handle) const {
        return handle.serial_ != 0 && handle.slot_ < requests_.size() &&
               requests_[handle.slot_].serial == handle.serial_;
    }

    void put_in_line(std::size_t slot) {
        line_.add(slot, requests_[slot].priority);
        requests_[slot].stage = stage::waiting;
    }

    void release(std::size_t slot) {
        requests_[slot].serial = 0;
        requests_[slot].asked.release_callbacks();
        requests_[slot].next_free = std::exchange(first_free_, slot);
    }

    bool still_holds(request& named) {
        if (!has_map() || named.path.empty() || named.seen == detail::map_state::of(*world_)) return true;
        return checker_.still_holds(*world_, named.asked.options, named.path);
    }

    /// If overdue searches hold every lane while others wait, the youngest goes back in line. Each time that happens
    /// to a request it is given four times as long, so it loses a bounded share of its work.
    void begin_update() {
        if (lanes_.empty()) {  // it was moved from
            lanes_.resize(fewest_lanes);
            world_ = {};
        }
        ++updates_;
        line_.next_update();
        std::size_t patience = least_patience;
        for (const lane& each : lanes_) patience = detail::larger(patience, each.usual_age / 4);
        lane* youngest = &lanes_.front();
        bool is_jammed = !line_.empty();
        for (lane& each : lanes_) {
            ++each.age;
            is_jammed = is_jammed && each.is_busy() && each.age >> 2 * requests_[each.slot].setbacks > patience;
            if (each.age <= youngest->age) youngest = &each;
        }
        if (!is_jammed) return;
        const std::size_t slot = youngest->slot;
        line_.promote(0);  // or the one that gives way might be next, by its priority
        put_in_line(slot);
        requests_[slot].setbacks = detail::smaller(requests_[slot].setbacks + 1, 12);
        youngest->slot = none;
    }

    /// Lists in `order_` at most `most` lanes that have something to do, those that will soonest take a request first.
    std::size_t choose_lanes(std::size_t most) {
        order_.clear();
        std::size_t unclaimed = line_.size();
        for (std::size_t i = 0; i < lanes_.size() && order_.size() < most; ++i) {
            // Lanes take turns at going without, when there is too little work for all.
            const auto index = static_cast<std::size_t>((updates_ + i) % lanes_.size());
            if (lanes_[index].is_busy() || detail::draw_work(unclaimed, 1) > 0) order_.push_back(index);
        }
        const auto rank = [&](std::size_t index) { return lanes_[index].is_busy() ? 1 + lanes_[index].age : 0; };
        for (std::size_t i = 1; i < order_.size(); ++i) {
            for (std::size_t j = i; j > 0 && rank(order_[j]) < rank(order_[j - 1]); --j)
                std::swap(order_[j], order_[j - 1]);
        }
        return order_.size();
    }

    /// Jobs only read the line. Those whom they have served leave it afterwards, even if a callback throws.
    template <class Run, class Serve>
    void round(std::size_t count, Run& run, Serve serve) {
        struct tidy {  // NOLINT(cppcoreguidelines-special-member-functions): it is never copied
            request_queue& queue;

            ~tidy() {
                std::size_t reached = 0;
                for (lane& each : queue.lanes_) reached = detail::larger(reached, std::exchange(each.next, 0));
                queue.line_.remove_served(
                    reached, [&](std::size_t slot) { return queue.requests_[slot].stage != stage::waiting; });
            }
        } const afterwards{*this};
        run(count, [&](std::size_t index) { serve(lanes_[order_[index]]); });
    }

    /// Returns whether the line reaches that far.
    bool begin_search(lane& own, std::size_t position) {
        if (position >= line_.size()) return false;
        own.slot = line_[position];
        own.age = 0;
        requests_[own.slot].stage = stage::searching;
        detail::searcher_access::start(own.finder, requests_[own.slot].asked);
        return true;
    }

    /// Returns the work that it did.
    std::size_t advance_search(lane& own, std::size_t budget) {
        const std::size_t before = own.finder.stats().work;
        if (own.finder.advance(budget) == status::in_progress) return budget;
        request& served = requests_[own.slot];
        own.finder.take(served.path);
        if (has_map()) served.seen = detail::map_state::of(*world_);
        served.stage = stage::done;
        own.slot = none;
        own.usual_age = own.usual_age - own.usual_age / 4 + 4 * own.age;
        return own.finder.stats().work - detail::smaller(before, own.finder.stats().work);
    }

    void serve_by_work(lane& own, std::size_t stride) {
        while (own.budget > 0) {
            if (!own.is_busy()) {
                if (!begin_search(own, std::exchange(own.next, own.next + stride))) return;
                detail::draw_work(own.budget, 1);
            }
            detail::draw_work(own.budget, advance_search(own, own.budget));
        }
    }

    /// Gives the earliest time there is if no time was given, and allows for one too long for the clock.
    template <class Count, class Unit>
    static clock::time_point deadline_after(std::chrono::duration<Count, Unit> time) {
        const double seconds = std::chrono::duration<double>{time}.count();
        if (!(seconds > 0)) return (clock::time_point::min)();
        const std::chrono::duration<double> bounded{detail::smaller(seconds, 1e8)};
        return clock::now() + std::chrono::duration_cast<clock::duration>(bounded);
    }

    /// Jobs that run one after another must share the time out.
    template <class Run>
    void update_until(clock::time_point deadline, Run&& run, bool shares_time) {
        if (deadline == (clock::time_point::min)()) return;
        begin_update();
        deadline -= detail::smaller(overrun_, detail::larger(deadline - clock::now(), clock::duration{}) / 8);
        for (bool has_time = true; has_time && pending() > 0; has_time = clock::now() < deadline) {
            std::size_t jobs_left = choose_lanes(unlimited);
            std::atomic<std::size_t> next{0};
            round(jobs_left, run, [&](lane& own) {
                clock::time_point until = deadline;
                if (shares_time) {
                    const clock::time_point now = clock::now();
                    until = now + (deadline - now) / static_cast<clock::rep>(jobs_left--);
                }
                do {
                    if (!own.is_busy()) {
                        own.next = next.fetch_add(1, std::memory_order_relaxed) + 1;
                        if (!begin_search(own, own.next - 1)) return;
                    }
                    advance_search(own, work_between_clock_reads);
                } while (clock::now() < until);
            });
        }
        overrun_ = detail::larger(overrun_ - overrun_ / 4, clock::now() - deadline);
    }

    detail::graph_handle<Graph> world_;
    detail::vector<lane> lanes_;
    detail::vector<std::size_t> order_;
    detail::vector<request> requests_;
    detail::request_line line_;
    detail::path_checker<Graph> checker_;
    std::size_t first_free_ = none;
    detail::serial_source serials_;
    std::uint64_t updates_ = 0;
    clock::duration overrun_{};  // the longest that a recent update has gone on after it meant to stop
};

}  // namespace lodestar
LODESTAR_POP_WARNINGS
