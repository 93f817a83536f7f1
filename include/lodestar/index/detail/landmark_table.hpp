// Each node's costs from a few far-flung landmarks, which bound the cost between any two nodes (Goldberg and Harrelson,
// 2005). The table is built and repaired in slices.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// One node's costs, in 16 bits each. They are stored less 32768, since SSE2 has a minimum only of signed words.
template <std::size_t Columns>
struct alignas(2 * Columns) landmark_row {
    static constexpr ticks most = 0xFFFF;

    std::array<std::int16_t, Columns> words;

    static constexpr landmark_row filled_with(std::int16_t word) {
        landmark_row row{};
        for (std::int16_t& each : row.words) each = word;
        return row;
    }

    ticks get(std::size_t column) const { return words[column] + 0x8000; }
    void set(std::size_t column, ticks value) {
        words[column] = static_cast<std::int16_t>(smaller(value, most) - 0x8000);
    }

    /// Returns the largest difference from another row, among the columns whose word in `mask` is all ones.
    LODESTAR_INLINE ticks gap_to(const landmark_row& other, const landmark_row& mask) const {
        std::int16_t widest = -0x8000;
        for (std::size_t i = 0; i < Columns; ++i) {
            const std::int16_t a = words[i];
            const std::int16_t b = other.words[i];
            const auto apart =
                static_cast<std::int16_t>((((a < b ? b : a) - (a < b ? a : b)) & mask.words[i]) ^ 0x8000);
            widest = widest < apart ? apart : widest;
        }
        return widest + 0x8000;
    }
};

/// `World` numbers the nodes. The edges come from a `Ground`, whose `neighbors` must be the same in both directions.
/// A column is the rounded form of some function that no edge changes by more than its cost. That still holds when an
/// edge gets more expensive or goes away, so only edges that get cheaper call for a repair.
template <class World, std::size_t Columns>
class landmark_table {
    using node = node_t<World>;

public:
    using row = landmark_row<Columns>;
    static constexpr row blank = row::filled_with(0x7FFF);

    /// With `slack`, repairs leave out gains of about a step, and the bound may overestimate by that for each edge.
    explicit landmark_table(bool slack = false) : has_slack_(slack) {}

    /// Whether there are rows to read, though the columns may not be ready yet.
    bool has_rows() const { return stage_ != stage::clearing && unit_ != 0; }
    bool has_columns() const { return measured() != 0; }
    bool is_complete() const { return ready_ == all_columns; }
    bool has_repairs() const { return damaged_ != 0 || stage_ == stage::repairing; }
    bool is_between_floods() const { return stage_ == stage::idle; }
    bool is_measuring() const { return next_column_ < Columns || stage_ != stage::idle; }

    /// Returns how many of the columns are measured and not waiting for a repair.
    int usable_columns() const { return std::popcount(usable()); }

    const row& row_of(node_id id) const { return rows_[id]; }
    row& row_of(node_id id) { return rows_[id]; }

    /// Starts to load a row, which will be read soon. The id need not be valid.
    LODESTAR_INLINE void expect(node_id id) const { prefetch(rows_.data(), id); }

    LODESTAR_INLINE ticks bound(const row& a, const row& b, bool takes_stale_columns = false) const {
        return (a.gap_to(b, masks_[takes_stale_columns]) - 1) * unit_;
    }

    /// Lowers `to` as an edge of this cost from `from` would.
    void relax(row& to, const row& from, ticks cost) const {
        const ticks units = cost / unit_;
        for (std::size_t column = 0; column < Columns; ++column)
            to.set(column, smaller(to.get(column), from.get(column) + units));
    }

    /// Gives a new node, which has no edges yet, a row to be lowered.
    row& add_node(node_id id) {
        if (rows_.size() <= id) rows_.resize(std::size_t{id} + 1, blank);
        return rows_[id] = blank;
    }

    /// Notes an edge that is new or has got cheaper.
    void note_edge(node_id a, node_id b, ticks cost) {
        if (!has_rows()) return;
        std::uint64_t hit = stage_ == stage::measuring || stage_ == stage::repairing ? bit(column_) : 0;
        for (std::size_t column = 0; column < Columns; ++column) {
            const ticks low = smaller(rows_[a].get(column), rows_[b].get(column));
            const ticks high = larger(rows_[a].get(column), rows_[b].get(column));
            if (low < row::most && low * unit_ + cost < worth_below(high)) hit |= bit(column) & ready_;
        }
        if (hit == 0) return;
        edges_.push_back({a, b, cost});
        damaged_ |= hit;
        update_mask();
    }

    /// Has the landmarks chosen and measured again. Each old column serves until its turn comes.
    void remeasure() {
        if (!is_measuring()) next_column_ = 0, is_surveyed_ = false;
    }

    /// Carries on with the flood in hand, or else begins the next. Returns the work done, which is at least 1.
    template <class Ground>
    std::size_t work(const World& world, const Ground& ground, std::size_t budget) {
        if (stage_ == stage::idle) return begin_flood(world, ground);
        if (stage_ == stage::clearing) return clear_rows(world, budget);
        const std::size_t before = loop_.stats().work;
        recorder goal{{}, *this, world};
        const bool is_over =
            loop_.run(world, promising_edges<Ground>{*this, world, ground}, goal, budget) != status::in_progress;
        const std::size_t spent = loop_.stats().work - before + 1;
        if (is_over) stage_ == stage::surveying ? survey_next(world, ground) : end_flood();
        return spent;
    }

    std::size_t memory_bytes() const {
        return bytes_of(rows_) + bytes_of(edges_) + bytes_of(samples_) + loop_.memory_bytes();
    }

private:
    static constexpr std::uint64_t all_columns = (std::uint64_t{1} << Columns) - 1;

    /// A survey floods each part of the graph once, to find the parts and their size.
    enum class stage : std::uint8_t { idle, surveying, clearing, measuring, repairing };

    struct edge {
        node_id a;
        node_id b;
        ticks cost;
    };

    /// A node that may become a landmark.
    struct sample {
        node_id id;
        node_id part;      // The first sample of the same connected part.
        ticks apart;       // The cost from the nearest landmark so far.
        ticks remoteness;  // The sum of the costs from them all.
    };

    struct recorder : no_goal<World> {
        landmark_table& table;
        const World& world;

        LODESTAR_INLINE void on_reach(const node& at, ticks /*g*/) const {
            table.expect(static_cast<node_id>(index_of(world, at)));
        }
        LODESTAR_INLINE void on_expand(const node& /*at*/, const open_entry<ticks>& entry) const {
            table.record(entry.id, entry.g);
        }
    };

    /// In a repair, these are only the edges that may lower a stored cost.
    template <class Ground>
    struct promising_edges {
        static constexpr graph_traits lodestar_traits{.prunes_successors = true};

        const landmark_table& table;
        const World& world;
        const Ground& ground;

        template <class Search, class Visit>
        LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
            const bool repairs = table.stage_ == stage::repairing;
            ground.improving_neighbors(search, [&](const node& to, ticks cost) LODESTAR_INLINE {
                if (!repairs || table.may_lower(static_cast<node_id>(index_of(world, to)), search.g + cost))
                    visit(to, cost);
            });
        }
    };

    static std::uint64_t bit(std::size_t column) { return std::uint64_t{1} << column; }

    std::uint64_t measured() const { return ready_ & ~(stage_ == stage::measuring ? bit(column_) : 0); }

    std::uint64_t usable() const {
        return has_slack_ ? measured() : measured() & ~damaged_ & ~(stage_ == stage::repairing ? bit(column_) : 0);
    }

    void update_mask() {
        for (std::size_t column = 0; column < Columns; ++column) {
            masks_[0].words[column] = static_cast<std::int16_t>((usable() & bit(column)) != 0 ? -1 : 0);
            masks_[1].words[column] = static_cast<std::int16_t>((measured() & bit(column)) != 0 ? -1 : 0);
        }
    }

    /// The cost that was rounded down to `stored` may be anything below the next unit.
    ticks worth_below(ticks stored) const { return has_slack_ ? (stored - 2) * unit_ - step_ : (stored + 1) * unit_; }
    bool may_lower(node_id id, ticks cost) const { return cost < worth_below(rows_[id].get(column_)); }

    LODESTAR_INLINE void record(node_id id, ticks cost) {
        if (stage_ == stage::surveying) {
            furthest_ = larger(furthest_, cost);
            if (sample& own = samples_[id >> sample_shift_]; own.id == id) own = {id, surveyed_, cost, cost};
        } else {
            rows_[id].set(column_,
                          stage_ == stage::repairing ? smaller(cost / unit_, rows_[id].get(column_)) : cost / unit_);
        }
    }

    void add_source(const World& world, node_id id, ticks cost) {
        if (id >= count_ || !loop_.nodes().improves(id, cost)) return;
        no_goal<World> everywhere;
        const node at = node_at(world, id);
        loop_.reach({id, at, cost}, id, at, everywhere);
    }

    template <class Ground>
    std::size_t begin_flood(const World& world, const Ground& ground) {
        count_ = static_cast<node_id>(world.node_count());
        step_ = ground.cheapest_step();
        loop_.begin(world, {step_});
        if (damaged_ != 0) return begin_repair(world);
        if (is_surveyed_) return begin_column(world);
        // There are 4,096 to 8,192 samples, each at a scattered place in its stretch of the nodes.
        sample_shift_ = static_cast<int>(std::bit_width(count_ >> 13));
        samples_.clear();
        for (node_id first = 0; first < count_; first += node_id{1} << sample_shift_) {
            const node_id offset = (first * 0x9E3779B9U >> 12) & ((node_id{1} << sample_shift_) - 1);
            samples_.push_back({smaller(first + offset, count_ - 1), no_node, 0, 0});
        }
        stage_ = stage::surveying;
        furthest_ = 0;
        surveyed_ = 0;
        survey_next(world, ground);
        return samples_.size() / 4 + 1;
    }

    template <class Ground>
    void survey_next(const World& world, const Ground& ground) {
        for (; surveyed_ < samples_.size(); ++surveyed_) {
            const sample& next = samples_[surveyed_];
            if (next.part == no_node && ground.is_open(next.id) && !loop_.nodes().is_reached(next.id))
                return add_source(world, next.id, 0);
        }
        is_surveyed_ = true;
        stage_ = stage::idle;
        drop_outliers();
        // No cost is over twice the furthest from one node. The few that are cut short only give a weaker bound.
        const ticks wanted = (furthest_ + furthest_ / 2) / row::most + 1;
        if (wanted <= unit_ + unit_ / 2) return;
        unit_ = wanted;
        ready_ = damaged_ = 0;
        rows_.clear();
        stage_ = stage::clearing;
        update_mask();
    }

    /// A very expensive patch would make the unit so coarse that the rest of the map had no precision left. So its
    /// samples never become landmarks, and its costs are left to saturate.
    void drop_outliers() {
        buffer<sample> sorted{samples_};
        const auto before = [](const sample& a, const sample& b) {
            return a.part != b.part ? a.part < b.part : a.apart != b.apart ? a.apart < b.apart : a.id < b.id;
        };
        sort_unique(sorted, before, [](const sample& each) { return each.id; });
        ticks usual = step_;
        for (std::size_t first = 0, last = 0; first < sorted.size() && sorted[first].part != no_node; first = last) {
            while (last < sorted.size() && sorted[last].part == sorted[first].part) ++last;
            usual = larger(usual, sorted[first + (last - first) * 3 / 4].apart);
        }
        furthest_ = smaller(furthest_, 4 * usual);
        for (sample& each : samples_) each.part = each.apart > furthest_ ? no_node : each.part;
    }

    std::size_t clear_rows(const World& world, std::size_t budget) {
        const auto count = static_cast<std::size_t>(world.node_count());
        const std::size_t more = smaller(count - rows_.size(), budget);
        rows_.reserve(count);
        rows_.resize(rows_.size() + more, blank);
        if (rows_.size() == count) stage_ = stage::idle;
        return more + 1;
    }

    /// A landmark helps paths that lead towards it or away from it. So in each part of the graph, the next is a sample
    /// that is both far from the nearest one before it and out at the edge.
    std::size_t begin_column(const World& world) {
        column_ = next_column_++;
        buffer<ticks> most(samples_.size());
        for (const sample& each : samples_) {
            if (each.part != no_node) most[each.part] = larger(most[each.part], each.remoteness);
        }
        const auto score = [&](const sample& each) {
            ticks product = each.apart / unit_ * 1024;
            for (int i = 0; i < 3; ++i)
                product = product * (each.remoteness / unit_ + 1) / (most[each.part] / unit_ + 1);
            return product;
        };
        buffer<node_id> furthest(samples_.size(), no_node);
        buffer<ticks> best(samples_.size(), -1);
        for (node_id i = 0; i < samples_.size(); ++i) {
            const sample& each = samples_[i];
            if (const ticks own = each.part != no_node ? score(each) : -1; own >= 0 && own > best[each.part])
                furthest[each.part] = i, best[each.part] = own;
        }
        for (const node_id each : furthest) {
            if (each != no_node) add_source(world, samples_[each].id, 0);
        }
        stage_ = stage::measuring;
        update_mask();
        return samples_.size() / 4 + 1;
    }

    std::size_t begin_repair(const World& world) {
        // The columns take turns, so that none waits for ever.
        do column_ = (column_ + 1) % Columns;
        while ((damaged_ & bit(column_)) == 0);
        const std::size_t count = edges_.size() - repaired_[column_];
        for (std::size_t& i = repaired_[column_]; i < edges_.size(); ++i) {
            const auto [a, b, cost] = edges_[i];
            if (const ticks to_b = rows_[a].get(column_) * unit_ + cost; may_lower(b, to_b)) add_source(world, b, to_b);
            if (const ticks to_a = rows_[b].get(column_) * unit_ + cost; may_lower(a, to_a)) add_source(world, a, to_a);
        }
        damaged_ &= ~bit(column_);
        stage_ = stage::repairing;
        update_mask();
        return count + 1;
    }

    void end_flood() {
        const bool has_measured = stage_ == stage::measuring;
        for (std::size_t i = 0; has_measured && i < samples_.size(); ++i) {
            sample& each = samples_[i];
            const ticks cost = loop_.nodes().is_reached(each.id) ? loop_.nodes().cost(each.id) : 0;
            each.remoteness = column_ == 0 ? cost : each.remoteness + cost;
            each.apart = column_ == 0 ? cost : smaller(each.apart, cost);
        }
        ready_ |= bit(column_);
        stage_ = stage::idle;
        update_mask();
        forget_repaired_edges();
        // The floods' own memory is an eighth as much again.
        if (has_measured && next_column_ == Columns) loop_ = {}, samples_ = {};
    }

    void forget_repaired_edges() {
        std::size_t done = edges_.size();
        for (std::size_t column = 0; column < Columns; ++column) {
            if ((damaged_ & bit(column)) == 0) repaired_[column] = edges_.size();
            done = smaller(done, repaired_[column]);
        }
        for (std::size_t i = done; i < edges_.size(); ++i) edges_[i - done] = edges_[i];
        edges_.resize(edges_.size() - done);
        for (std::size_t& each : repaired_) each -= done;
    }

    std::array<row, 2> masks_{};  // These pick the usable columns, and all that are measured.
    vector<row> rows_;
    ticks unit_ = 0;  // The ticks that a stored value of 1 stands for.
    ticks step_ = 0;
    ticks furthest_ = 0;
    search_loop<World, bucket_queue> loop_;
    buffer<sample> samples_;
    buffer<edge> edges_;                           // These have got cheaper.
    std::array<std::size_t, Columns> repaired_{};  // Each column has dealt with this many of them.
    std::uint64_t ready_ = 0;
    std::uint64_t damaged_ = 0;
    std::size_t column_ = 0;
    std::size_t next_column_ = 0;
    node_id count_ = 0;
    node_id surveyed_ = 0;
    int sample_shift_ = 0;
    stage stage_ = stage::idle;
    bool is_surveyed_ = false;
    bool has_slack_;
};

}  // namespace lodestar::detail
