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
    /// A run is a number of equal steps at one price. A link's price is negative.
    struct run {
        Cell from;
        Cell step;
        int count;
        ticks price;

        Cell end() const { return from + step * count; }
        bool is_like(const run& other) const { return step == other.step && price == other.price && price >= 0; }
    };

    /// Says what the step from one cell to another costs. The unit can stand on the first.
    using pricing = callback<ticks(Cell, Cell)>;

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
        return bytes_of(given_) + bytes_of(result_) + bytes_of(stretch_) + bytes_of(kept_) + bytes_of(tried_) +
               bytes_of(pieces_);
    }

private:
    struct piece {
        std::size_t first;
        std::size_t last;
    };

    static void append(buffer<run>& runs, const run& next) {
        if (!runs.empty() && runs.back().is_like(next)) {
            runs.back().count += next.count;
        } else {
            runs.push_back(next);
        }
    }

    static bool can_swap(const run& a, const run& b) {
        return a.price >= 0 && b.price >= 0 && a.step != b.step && a.step + b.step != Cell{};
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
            if (price(at, at + tried.step) != tried.price) return false;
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

    /// Here a path is the number of steps of the second kind among its first 0, 1, 2 and so on. A piece is made a
    /// straight line and pushed clear of what is in its way. Where it then strays furthest is a corner, and the pieces
    /// on each side of that are treated alike.
    void straighten(const pricing& price) {
        const std::array<run, 2> kinds{stretch_[0], stretch_[1]};
        kept_.clear();
        kept_.push_back(0);
        for (std::size_t i = 0; i < stretch_.size(); ++i) {
            for (int left = stretch_[i].count; left > 0; --left)
                kept_.push_back(kept_.back() + static_cast<int>(i % 2));
        }
        if (tried_.size() < kept_.size()) tried_.resize(kept_.size());
        pieces_.clear();
        for (pieces_.push_back({0, kept_.size() - 1}); !pieces_.empty();) {
            const piece own = pieces_.back();
            pieces_.pop_back();
            draw_line(own, [&](std::size_t i, int line) { tried_[i] = line; });
            const bool is_pushed = push_clear(price, kinds, own);
            for (std::size_t i = own.first; i < own.last; ++i) kept_[i] = tried_[i];
            if (!is_pushed) continue;
            std::size_t corner = own.first;
            int furthest = 0;
            draw_line(own, [&](std::size_t i, int line) {
                if (const int away = larger(kept_[i] - line, line - kept_[i]); away > furthest)
                    furthest = away, corner = i;
            });
            pieces_.push_back({own.first, corner}), pieces_.push_back({corner, own.last});
        }
        stretch_.clear();
        for (std::size_t i = 0, end = 0; i + 1 < kept_.size(); i = end) {
            const int kind = kept_[i + 1] - kept_[i];
            for (end = i + 1; end + 1 < kept_.size() && kept_[end + 1] - kept_[end] == kind;) ++end;
            const run& like = kinds[static_cast<std::size_t>(kind)];
            stretch_.push_back({position(kinds, i, kept_[i]), like.step, static_cast<int>(end - i), like.price});
        }
    }

    static Cell position(const std::array<run, 2>& kinds, std::size_t steps, int second) {
        return kinds[0].from + kinds[0].step * (static_cast<int>(steps) - second) + kinds[1].step * second;
    }

    /// This is Bresenham's line (1965).
    template <class Visit>
    void draw_line(piece own, Visit visit) const {
        const auto length = static_cast<std::int64_t>(own.last - own.first);
        const int rise = kept_[own.last] - kept_[own.first];
        int line = kept_[own.first];
        std::int64_t error = length / 2;
        for (std::size_t i = own.first; i <= own.last; ++i) {
            visit(i, line);
            error += rise;
            line += int{error >= length};
            error -= error >= length ? length : 0;
        }
    }

    /// Moves `tried_` towards `kept_`, which is legal, until it is legal too. Returns whether it had to move.
    bool push_clear(const pricing& price, const std::array<run, 2>& kinds, piece own) {
        bool is_pushed = false;
        for (std::size_t i = own.first; i < own.last;) {
            const run& kind = kinds[static_cast<std::size_t>(tried_[i + 1] - tried_[i])];
            const Cell at = position(kinds, i, tried_[i]);
            if (price(at, at + kind.step) == kind.price || (tried_[i] == kept_[i] && tried_[i + 1] == kept_[i + 1])) {
                ++i;
                continue;
            }
            std::size_t moved = tried_[i + 1] != kept_[i + 1] ? i + 1 : i;
            const int side = kept_[moved] > tried_[moved] ? 1 : -1;
            const auto is_torn = [&](std::size_t k) { return static_cast<unsigned>(tried_[k + 1] - tried_[k]) > 1; };
            tried_[moved] += side;
            for (std::size_t k = moved; k < own.last && is_torn(k); ++k) tried_[k + 1] += side;
            while (moved > own.first && is_torn(moved - 1)) tried_[--moved] += side;
            i = moved - 1;
            is_pushed = true;
        }
        return is_pushed;
    }

    buffer<run> given_;
    buffer<run> result_;
    buffer<run> stretch_;
    buffer<int> kept_;
    buffer<int> tried_;
    buffer<piece> pieces_;
};

}  // namespace lodestar::detail
