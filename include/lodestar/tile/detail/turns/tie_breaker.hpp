// Chooses among equally cheap paths by putting a path's own steps in another order, which cannot change its cost.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/tile/detail/compass.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// A path is taken in stretches that use only two kinds of step, and links stay where they are. Positions are not
/// wrapped to the map. `Cell` is `cell`, and only puts off compiling this.
template <class Cell>
class tie_breaker {
public:
    /// A run is a number of equal steps at one price. A link has `no_direction`.
    struct run {
        Cell from;
        Cell step;
        int count;
        unsigned direction;
        ticks price;

        Cell end() const { return from + step * count; }
        bool is_like(const run& other) const {
            return step == other.step && price == other.price && direction != no_direction;
        }
    };

    struct pricing {
        /// Says what the step from one cell to another costs. The unit can stand on the first.
        callback<ticks(Cell, Cell)> cost;

        /// On an even grid, this is quicker: a bit for each direction in which a cell can be left, row by row.
        const std::uint8_t* exits = nullptr;
        std::ptrdiff_t width = 0;

        LODESTAR_INLINE bool allows(Cell at, const run& kind) const {
            if (exits != nullptr) return (exits[at.y * width + at.x] >> kind.direction & 1) != 0;
            return cost(at, at + kind.step) == kind.price;
        }
    };

    void begin() { given_.clear(); }
    void add(const run& next) { append(given_, next); }

    const buffer<run>& straightest(const pricing& price) {
        result_.clear();
        for (std::size_t next = 0; next < given_.size();) {
            const std::size_t last = take_stretch(next);
            if (stretch_.size() > 1) straighten(price);
            for (const run& each : stretch_) append(result_, each);
            next = last;
        }
        return result_;
    }

    const buffer<run>& with_fewest_turns(const pricing& price) {
        result_.clear();
        for (std::size_t next = 0; next < given_.size();) {
            next = take_stretch(next);
            if (stretch_.size() > 2) gather(price);
            for (const run& each : stretch_) {
                append(result_, each);
                while (merge_last_three(price)) {
                }
            }
        }
        return result_;
    }

    std::size_t memory_bytes() const {
        return bytes_of(given_) + bytes_of(result_) + bytes_of(stretch_) + bytes_of(marks_) + bytes_of(pieces_);
    }

private:
    struct piece {
        std::size_t first;
        std::size_t last;
    };

    /// Each is a number of steps of the second kind, at one point of a stretch.
    struct mark {
        int kept;
        int tried;
        int line;
        int bound;
    };

    static void append(buffer<run>& runs, const run& next) {
        if (!runs.empty() && runs.back().is_like(next)) {
            runs.back().count += next.count;
        } else {
            runs.push_back(next);
        }
    }

    static bool can_swap(const run& a, const run& b) {
        return a.direction != no_direction && b.direction != no_direction && a.step != b.step &&
               a.step + b.step != Cell{};
    }

    /// Fills `stretch_` from run `next` on, and returns the first run that is left. It begins with the last run of the
    /// result, because the corner that ended the stretch before may be at either end of that.
    std::size_t take_stretch(std::size_t next) {
        stretch_.clear();
        if (!result_.empty() && can_swap(result_.back(), given_[next]))
            stretch_.push_back(result_.back()), result_.pop_back();
        for (; next < given_.size(); ++next) {
            const std::size_t size = stretch_.size();
            if (size == 1 ? !can_swap(stretch_[0], given_[next])
                          : size > 1 && !stretch_[size - 2].is_like(given_[next]))
                break;
            stretch_.push_back(given_[next]);
        }
        return next;
    }

    static bool is_clear(const pricing& price, const run& tried) {
        Cell at = tried.from;
        for (int left = tried.count; left > 0; --left, at = at + tried.step) {
            if (!price.allows(at, tried)) return false;
        }
        return true;
    }

    /// Returns two runs that lead from `from`, one after the other.
    static std::array<run, 2> bend(Cell from, run first, run second) {
        first.from = from, second.from = first.end();
        return {first, second};
    }

    /// Tries to take the whole stretch with one turn.
    void gather(const pricing& price) {
        std::array<run, 2> totals{stretch_[0], stretch_[1]};
        for (std::size_t i = 2; i < stretch_.size(); ++i) totals[i % 2].count += stretch_[i].count;
        for (std::size_t first = 0; first < 2; ++first) {
            const auto tried = bend(stretch_[0].from, totals[first], totals[1 - first]);
            if (!is_clear(price, tried[0]) || !is_clear(price, tried[1])) continue;
            stretch_.clear();
            return stretch_.push_back(tried[0]), stretch_.push_back(tried[1]);
        }
    }

    /// If the last run of the result is like the last but two, tries to move the run between them to one side.
    bool merge_last_three(const pricing& price) {
        const std::size_t size = result_.size();
        if (size < 3) return false;
        const run first = result_[size - 3];
        const run middle = result_[size - 2];
        const run last = result_[size - 1];
        if (!first.is_like(last) || !can_swap(first, middle)) return false;
        const auto early = bend(first.from, middle, first);
        const auto late = bend(middle.from, last, middle);
        const bool goes_early = is_clear(price, early[0]) && is_clear(price, early[1]);
        if (!goes_early && !(is_clear(price, late[0]) && is_clear(price, late[1]))) return false;
        result_.resize(size - 3);
        for (const run& each : goes_early ? std::array{early[0], early[1], last} : std::array{first, late[0], late[1]})
            append(result_, each);
        return true;
    }

    /// Here a path is the number of steps of the second kind among its first 0, 1, 2 and so on. A piece is walked as
    /// near to its straight line as walls allow. Where it then strays furthest is a corner, and the pieces on each side
    /// of that are treated alike.
    void straighten(const pricing& price) {
        const std::array<run, 2> kinds{stretch_[0], stretch_[1]};
        std::size_t length = 0;
        for (const run& each : stretch_) length += static_cast<std::size_t>(each.count);
        if (marks_.size() <= length) marks_.resize(length + 1);
        mark* const marks = marks_.data();
        marks[0].kept = 0;
        for (std::size_t i = 0, at = 0; i < stretch_.size(); ++i) {
            for (int left = stretch_[i].count; left > 0; --left, ++at)
                marks[at + 1].kept = marks[at].kept + static_cast<int>(i % 2);
        }
        pieces_.clear();
        for (pieces_.push_back({0, length}); !pieces_.empty();) {
            const piece own = pieces_.back();
            pieces_.pop_back();
            const auto rise = static_cast<std::size_t>(marks[own.last].kept - marks[own.first].kept);
            if (rise == 0 || rise == own.last - own.first) continue;
            draw_line(marks, own, rise);
            walk_near_line(price, kinds, marks, own);
            std::size_t corner = own.first;
            int furthest = 0;
            for (std::size_t i = own.first + 1; i < own.last; ++i) {
                marks[i].kept = marks[i].tried;
                const int away = larger(marks[i].kept - marks[i].line, marks[i].line - marks[i].kept);
                corner = away > furthest ? i : corner;
                furthest = larger(furthest, away);
            }
            if (furthest > 0) pieces_.push_back({own.first, corner}), pieces_.push_back({corner, own.last});
        }
        list_runs(kinds, marks, length);
    }

    static Cell position(const std::array<run, 2>& kinds, std::size_t steps, int second) {
        return kinds[0].from + kinds[0].step * (static_cast<int>(steps) - second) + kinds[1].step * second;
    }

    static void draw_line(mark* marks, piece own, std::size_t rise) {
        const std::uint64_t slope = (std::uint64_t{rise} << 32) / (own.last - own.first);
        std::uint64_t height = (static_cast<std::uint64_t>(marks[own.first].kept) << 32) + (1U << 31);
        for (std::size_t i = own.first; i < own.last; ++i, height += slope)
            marks[i].line = marks[i].bound = static_cast<int>(height >> 32);
        marks[own.last].line = marks[own.last].bound = marks[own.last].kept;
    }

    /// It stays between `bound` and `kept`, which is legal. A dead end moves the bound past itself, so this must
    /// succeed.
    static void walk_near_line(const pricing& price, const std::array<run, 2>& kinds, mark* marks, piece own) {
        marks[own.first].tried = marks[own.first].kept;
        for (std::size_t i = own.first; i < own.last;) {
            mark& here = marks[i];
            mark& next = marks[i + 1];
            const Cell at = position(kinds, i, here.tried);
            const auto takes = [&](int kind) LODESTAR_INLINE {
                const run& step = kinds[static_cast<std::size_t>(kind)];
                next.tried = here.tried + kind;
                const bool is_between =
                    next.tried >= smaller(next.bound, next.kept) && next.tried <= larger(next.bound, next.kept);
                return is_between && (price.allows(at, step) || (here.tried == here.kept && next.tried == next.kept));
            };
            if (const int nearer = next.bound > here.tried; takes(nearer) || takes(1 - nearer)) {
                ++i;
            } else {
                here.bound = here.tried + (here.kept > here.tried ? 1 : -1);
                --i;
            }
        }
    }

    /// The ends of the runs are found with no branch, since a line's steps are hard to predict.
    void list_runs(const std::array<run, 2>& kinds, mark* marks, std::size_t length) {
        std::size_t count = 0;
        for (std::size_t i = 1; i < length; ++i) {
            marks[count].tried = static_cast<int>(i);
            count += marks[i + 1].kept + marks[i - 1].kept != 2 * marks[i].kept;
        }
        marks[count].tried = static_cast<int>(length);
        stretch_.clear();
        for (std::size_t i = 0, first = 0; i <= count; first = static_cast<std::size_t>(marks[i++].tried)) {
            const run& like = kinds[(i + static_cast<std::size_t>(marks[1].kept)) % 2];
            stretch_.push_back({position(kinds, first, marks[first].kept), like.step,
                                marks[i].tried - static_cast<int>(first), like.direction, like.price});
        }
    }

    buffer<run> given_;
    buffer<run> result_;
    buffer<run> stretch_;
    buffer<mark> marks_;
    buffer<piece> pieces_;
};

}  // namespace lodestar::detail
