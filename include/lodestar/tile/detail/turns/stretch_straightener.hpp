// Pulls one stretch of a path as near to straight lines as its walls allow.
#pragma once

#include <lodestar/tile/detail/turns/step_runs.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// A piece is walked as near to its straight line as possible. Where it then strays furthest is a corner, and the
/// pieces on each side of that are treated alike. `Run` is always `step_run`; as a template, this is compiled only
/// where it is used.
template <class Run>
class stretch_straightener {
public:
    void straighten(const step_test& ground, const stretch_frame& frame, buffer<Run>& runs) {
        int length = 0;
        for (const Run& each : runs) length += each.count;
        if (marks_.size() <= static_cast<std::size_t>(length)) marks_.resize(static_cast<std::size_t>(length) + 1);
        mark* const marks = marks_.data();
        mark* last = marks;
        last->kept = 0;
        for (const Run& each : runs) {
            for (int left = each.count, aside = frame.sideways(each); left > 0; --left, ++last)
                last[1].kept = last->kept + aside;
        }
        pieces_.clear();
        for (pieces_.push_back({0, length}); !pieces_.empty();) {
            const piece own = pieces_.back();
            pieces_.pop_back();
            const int steps = own.last - own.first;
            const int rise = marks[own.last].kept - marks[own.first].kept;
            if (rise == steps || rise == frame.lowest * steps) continue;
            draw_line(marks, own, rise);
            walk_near_line(ground, frame, marks, own);
            if (const int corner = keep_walk(marks, own); corner != own.first)
                pieces_.push_back({own.first, corner}), pieces_.push_back({corner, own.last});
        }
        list_runs(frame, marks, length, runs);
    }

    std::size_t memory_bytes() const { return bytes_of(marks_) + bytes_of(pieces_); }

private:
    /// There is a mark before each step of the stretch. Its first four members are distances to the side.
    struct mark {
        int kept;     ///< That of the best legal way so far.
        int line;     ///< That of the straight line.
        int bound;    ///< The nearest to the line that is not known to be a dead end.
        int walked;   ///< That of the way which is being tried.
        int run_end;  ///< The nth mark holds the number of steps up to the end of the nth run.
    };

    struct piece {
        int first;
        int last;
    };

    static void draw_line(mark* marks, piece own, int rise) {
        constexpr std::int64_t one = std::int64_t{1} << 32;
        const std::int64_t slope = rise * one / (own.last - own.first);
        std::int64_t aside = marks[own.first].kept * one + one / 2;
        for (int i = own.first; i < own.last; ++i, aside += slope)
            marks[i].line = marks[i].bound = static_cast<int>(aside >> 32);
        marks[own.last].line = marks[own.last].bound = marks[own.last].kept;
    }

    /// It stays between `bound` and `kept`, which is legal. A dead end moves the bound past itself, so this must
    /// succeed.
    static void walk_near_line(const step_test& ground, const stretch_frame& frame, mark* marks, piece own) {
        marks[own.first].walked = marks[own.first].kept;
        for (int i = own.first; i < own.last;) {
            mark& here = marks[i];
            mark& next = marks[i + 1];
            const cell at = frame.position(i, here.walked);
            const int low = larger(smaller(next.bound, next.kept), here.walked + frame.lowest);
            const int high = smaller(larger(next.bound, next.kept), here.walked + 1);
            const int outwards = next.bound <= next.kept ? 1 : -1;
            int tried = outwards > 0 ? low : high;
            const auto is_legal = [&]() LODESTAR_INLINE {
                return ground.allows(at, frame.kind(tried - here.walked)) ||
                       (here.walked == here.kept && tried == next.kept);
            };
            while (tried >= low && tried <= high && !is_legal()) tried += outwards;
            if (tried >= low && tried <= high) {
                next.walked = tried, ++i;
            } else {
                here.bound = here.walked + (here.kept > here.walked ? 1 : -1), --i;
            }
        }
    }

    /// Returns where it strays furthest from the line, or the start of the piece if it never does.
    static int keep_walk(mark* marks, piece own) {
        int corner = own.first;
        int furthest = 0;
        for (int i = own.first + 1; i < own.last; ++i) {
            marks[i].kept = marks[i].walked;
            const int away = larger(marks[i].kept - marks[i].line, marks[i].line - marks[i].kept);
            corner = away > furthest ? i : corner;
            furthest = larger(furthest, away);
        }
        return corner;
    }

    /// The ends of the runs are found with no branch, since a line's steps are hard to predict.
    static void list_runs(const stretch_frame& frame, mark* marks, int length, buffer<Run>& runs) {
        int count = 0;
        for (int i = 1; i < length; ++i) {
            marks[count].run_end = i;
            count += int{marks[i + 1].kept + marks[i - 1].kept != 2 * marks[i].kept};
        }
        marks[count].run_end = length;
        runs.clear();
        for (int i = 0, first = 0; i <= count; first = marks[i++].run_end) {
            const Run& like = frame.kind(marks[first + 1].kept - marks[first].kept);
            runs.push_back(like.moved(frame.position(first, marks[first].kept), marks[i].run_end - first));
        }
    }

    buffer<mark> marks_;
    buffer<piece> pieces_;
};

}  // namespace lodestar::detail
