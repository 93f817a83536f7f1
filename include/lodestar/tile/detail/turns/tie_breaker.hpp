// Chooses among equally cheap paths by rearranging the steps of one, stretch by stretch.
#pragma once

#include <lodestar/tile/detail/turns/stretch_straightener.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail {

/// Links stay where they are. `Run` is always `step_run`; as a template, this is compiled only where it is used.
template <class Run>
class tie_breaker {
public:
    void begin() { given_.clear(); }
    void add(const Run& next) { append(given_, next); }

    const buffer<Run>& straightest(const step_test& ground) {
        result_.clear();
        for (std::size_t next = 0; next < given_.size();) {
            next = take_stretch(ground, next);
            if (stretch_.size() > 1) straightener_.straighten(ground, frame_, stretch_);
            for (const Run& each : stretch_) append(result_, each);
        }
        return result_;
    }

    const buffer<Run>& with_fewest_turns(const step_test& ground) {
        result_.clear();
        for (std::size_t next = 0; next < given_.size();) {
            next = take_stretch(ground, next);
            if (stretch_.size() > 1) gather(ground, frame_, stretch_, 0);
            for (const Run& each : stretch_) {
                append(result_, each);
                while (result_.size() >= 3 && (swap_last_three(ground) || gather_last_three(ground))) continue;
            }
        }
        return result_;
    }

    std::size_t memory_bytes() const {
        return bytes_of(given_) + bytes_of(result_) + bytes_of(stretch_) + straightener_.memory_bytes();
    }

private:
    static void append(buffer<Run>& runs, const Run& next) {
        if (!runs.empty() && runs.back().is_like(next)) {
            runs.back().count += next.count;
        } else if (next.count > 0) {
            runs.push_back(next);
        }
    }

    /// Returns the frame that holds `first` and most of the runs that follow it, and how many of those it holds.
    static std::size_t longest_frame(const step_test& ground, const Run& first, const Run* rest, const Run* end,
                                     stretch_frame& frame) {
        std::size_t most = 0;
        const auto offer = [&](const stretch_frame& tried) {
            std::size_t count = 0;
            while (rest + count != end && tried.holds(rest[count])) ++count;
            if (count > most) most = count, frame = tried;
        };
        if (rest == end || !first.can_swap_with(*rest)) return 0;
        if (ground.has_king_moves) {
            offer(stretch_frame::of_king(first, first.direction & 6));
            if (first.direction % 2 != 0) offer(stretch_frame::of_king(first, first.direction + 1));
        }
        if (most == 0) offer(stretch_frame::of_pair(first, *rest));
        return most;
    }

    /// Fills `stretch_` and `frame_` from run `next` on, and returns the first run that is left. It begins with the
    /// last run of the result if it can, because the corner that ended the stretch before may be at either end of that.
    std::size_t take_stretch(const step_test& ground, std::size_t next) {
        const Run* const end = given_.data() + given_.size();
        std::size_t count = result_.empty() ? 0 : longest_frame(ground, result_.back(), &given_[next], end, frame_);
        stretch_.clear();
        if (count > 0) {
            stretch_.push_back(result_.back()), result_.pop_back();
        } else {
            count = 1 + longest_frame(ground, given_[next], &given_[next] + 1, end, frame_);
        }
        for (; count > 0; --count) stretch_.push_back(given_[next++]);
        return next;
    }

    /// Tries to replace the runs from `first` on, which a frame holds, by fewer that have at most one turn.
    static bool gather(const step_test& ground, const stretch_frame& frame, buffer<Run>& runs, std::size_t first) {
        int steps = 0;
        int aside = 0;
        for (std::size_t i = first; i < runs.size(); ++i)
            steps += runs[i].count, aside += runs[i].count * frame.sideways(runs[i]);
        const auto replaces = [&](const Run& one, int count, const Run& other) {
            const Run before = one.moved(frame.from, count);
            const Run after = other.moved(before.end(), steps - count);
            const std::size_t size = count == 0 || count == steps ? 1 : 2;
            if (first + size >= runs.size() || !ground.allows_all(before) || !ground.allows_all(after)) return false;
            runs.resize(first);
            return append(runs, before), append(runs, after), true;
        };
        const int across = larger(aside, -aside);
        const Run& slant = frame.kind(aside < 0 ? -1 : 1);
        if (replaces(frame.kind(0), steps - across, slant) || replaces(slant, across, frame.kind(0))) return true;
        // A king may also go out on one diagonal and back on the other.
        return frame.lowest < 0 && (steps + aside) % 2 == 0 &&
               (replaces(frame.kind(1), (steps + aside) / 2, frame.kind(-1)) ||
                replaces(frame.kind(-1), (steps - aside) / 2, frame.kind(1)));
    }

    /// If the last run of the result is like the last but two, tries to move the run between them to one side.
    bool swap_last_three(const step_test& ground) {
        const std::size_t size = result_.size();
        const Run first = result_[size - 3];
        const Run middle = result_[size - 2];
        const Run last = result_[size - 1];
        if (!first.is_like(last) || !first.can_swap_with(middle)) return false;
        const auto swapped = [](const Run& a, const Run& b) {
            const Run before = b.moved(a.from, b.count);
            return std::array{before, a.moved(before.end(), a.count)};
        };
        const auto is_legal = [&](const std::array<Run, 2>& pair) {
            return ground.allows_all(pair[0]) && ground.allows_all(pair[1]);
        };
        const auto early = swapped(first, middle);
        const auto late = swapped(middle, last);
        const bool goes_early = is_legal(early);
        if (!goes_early && !is_legal(late)) return false;
        result_.resize(size - 3);
        for (const Run& each : goes_early ? std::array{early[0], early[1], last} : std::array{first, late[0], late[1]})
            append(result_, each);
        return true;
    }

    /// A king can also trade steps for others, as two diagonals for two straight ones.
    bool gather_last_three(const step_test& ground) {
        const Run* const end = result_.data() + result_.size();
        stretch_frame frame{};
        return ground.has_king_moves && longest_frame(ground, end[-3], end - 2, end, frame) == 2 &&
               gather(ground, frame, result_, result_.size() - 3);
    }

    buffer<Run> given_;
    buffer<Run> result_;
    buffer<Run> stretch_;
    stretch_frame frame_{};
    stretch_straightener<Run> straightener_;
};

}  // namespace lodestar::detail
