// Plays a story of calls on one object, while memory runs out in one of them or the object is copied and moved.
#pragma once

#include "failing_allocator.hpp"

#include "test.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace test {

/// All that a caller can see of an object.
using sighting = std::vector<double>;

class ordeal {
public:
    /// What happens to the object before each call. A copy has no spare capacity, so it needs memory at other times.
    enum class handover { none, copy, move, assignment };

    /// With a negative number of allocations, memory never runs out.
    ordeal(handover how, long allocations) : how_(how), allocations_(allocations) {}

    bool has_run_out() const { return has_run_out_; }
    const sighting& history() const { return history_; }

    /// Makes a call, and makes it again if memory ran out. Returns whether it did.
    template <class Call>
    bool attempt(Call call) {
        const bool failed = fails(call);
        if (failed) call();
        return failed;
    }

    /// Does the same for a call on `object`, which may be left with part of its work done.
    template <class T, class Call>
    bool work(std::unique_ptr<T>& object, Call call) {
        hand_over(object);
        return attempt(call);
    }

    /// Does the same for a call that must change nothing if it fails.
    template <class T, class Look, class Call>
    void edit(std::unique_ptr<T>& object, Look look, Call call) {
        hand_over(object);
        const sighting before = look();
        if (fails(call)) {
            REQUIRE(look() == before);
            call();
        }
        note(look());
    }

    void note(const sighting& seen) { history_.insert(history_.end(), seen.begin(), seen.end()); }

private:
    template <class Call>
    bool fails(Call& call) {
        if (has_run_out_) return call(), false;
        has_run_out_ = runs_out(allocations_, [&] { call(), allocations_ = heap.until_failure; });
        return has_run_out_;
    }

    /// The original is destroyed, so that anything still pointing into it shows.
    template <class T>
    void hand_over(std::unique_ptr<T>& object) const {
        if (how_ == handover::none) return;
        auto heir = how_ == handover::copy ? std::make_unique<T>(*object) : std::make_unique<T>(std::move(*object));
        if (how_ == handover::assignment) {
            *object = std::as_const(*heir);
            *heir = std::move(*object);
        }
        object = std::move(heir);
    }

    handover how_;
    long allocations_;
    bool has_run_out_ = false;
    sighting history_;
};

/// A story makes its calls through the ordeal, and requires that they end well.
using story = void (*)(ordeal&, int seed);

/// Fails every `stride`th allocation of a story in turn, and returns how many that was. Nothing may leak.
inline long starve_story(story play, int seed, long stride = 1) {
    long failures = 0;
    for (const auto how : {ordeal::handover::none, ordeal::handover::copy}) {
        for (long allocations = 0;; allocations += stride, ++failures) {
            CAPTURE(seed, how, allocations);
            const long held = heap.blocks;
            ordeal trial{how, allocations};
            play(trial, seed);
            REQUIRE(heap.blocks == held);
            if (!trial.has_run_out()) break;
        }
    }
    return failures;
}

/// Requires that copies and moves between the calls of a story change nothing that can be seen.
inline void hand_over_story(story play, int seed) {
    ordeal plain{ordeal::handover::none, -1};
    play(plain, seed);
    for (const auto how : {ordeal::handover::copy, ordeal::handover::move, ordeal::handover::assignment}) {
        CAPTURE(seed, how);
        ordeal trial{how, -1};
        play(trial, seed);
        REQUIRE((trial.history() == plain.history()));
    }
}

}  // namespace test
