// Answers from a baked map's hierarchy: a path, a cost, or a table of costs.
#pragma once

#include <lodestar/core/path.hpp>
#include <lodestar/index/detail/baked_index.hpp>
#include <lodestar/index/detail/straighten.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/index/detail/hierarchy/hierarchy_query.hpp>
#include <lodestar/search/options.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace lodestar {

template <class Map>
class baked;

}  // namespace lodestar

namespace lodestar::detail {

/// As a searcher it answers in `start`, and holds the answer back for one unit of work.
template <class Map>
class baked_lookup {
    using node = node_t<Map>;
    using length = length_t<Map>;
    using cost = wide_cost<cost_t<Map>>;

public:
    explicit baked_lookup(const baked<Map>& data) : data_(&data) {}

    void prepare() { query_.prepare(index().hierarchy); }
    bool is_usable() const { return !data_->error() && index().has_hierarchy(map()); }

    /// False if an ordinary search must answer, or name the error.
    bool find(const node& from, const node& to, path_for<Map>& path) {
        path_writer::fail(answer_, status::idle);
        waiting_ = false;
        return look_up(from, to, path);
    }

    /// The same, for `advance` and `take`. Of the options it heeds `max_cost` and `closest`.
    bool start(const node& from, const node& to, const options_for<Map>& options) {
        if (!find(from, to, answer_)) return false;
        if (answer_ && last_cost_ > cost_limit_of(map(), options)) path_writer::fail(answer_, status::cost_limit);
        revision_ = map().revision();
        waiting_ = true;
        return answer_ || !options.closest;
    }

    status advance(std::size_t budget) {
        if (answer_.status() != status::idle && revision_ != map().revision()) end_as(status::map_changed);
        if (budget > 0) waiting_ = false;
        return waiting_ ? status::in_progress : answer_.status();
    }

    status take(path_for<Map>& path) {
        if (advance(0) == status::in_progress) {
            path_writer::fail(path, status::in_progress);
        } else {
            path = answer_;
        }
        return path.status();
    }

    void cancel() {
        if (waiting_) end_as(status::cancelled);
    }

    static search_stats stats() { return {0, 0, 1}; }
    std::size_t memory_bytes() const {
        return query_.memory_bytes() + last_visits_.memory_bytes() + straightener_.memory_bytes();
    }

    /// Where `is_usable`: the cost of the shortest path, if there is one.
    std::optional<length> distance(const node& from, const node& to) {
        if (end_error(map(), from) || end_error(map(), to)) return std::nullopt;
        const std::optional<cost> direct = index().skeleton.direct(map(), from, to);
        return as_length(direct ? *direct : meet(from, to));
    }

    /// Where `is_usable`, between open cells: what `find` takes, in the units of `effort_of`; 0 if there is no path.
    std::size_t effort(const node& from, const node& to) {
        if (!find(from, to, answer_) || !answer_) return 0;
        if (index().skeleton.direct(map(), from, to)) return 30;
        const std::size_t sum = 100 + query_.effort(index().hierarchy);
        if constexpr (std::is_same_v<Map, grid>) {
            const auto words = [&](cell end) { return index().skeleton.words_to_join(map(), end); };
            if (index().skeleton.has_subgoals())
                return sum + 3 * (words(from) + words(to)) + 20 * answer_.turns().size();
        }
        // Each step is unpacked and straightened.
        return sum + (node::dimensions == 3 ? 200 : 100) * answer_.size();
    }

    /// Where `is_usable`: sets those entries of `table`, row by row, for which there is a path.
    template <class Sources, class Targets>
    void fill(const Sources& sources, const Targets& targets, length* table) {
        prepare();
        vector<places> onward;
        for (const node& to : targets) onward.push_back(end_error(map(), to) ? places{} : meeting_places(to));
        for (const node& from : sources) {
            if (!end_error(map(), from)) fill_row(from, targets, onward, table);
            table += onward.size();
        }
    }

private:
    using query_type = hierarchy_query<cost>;
    using places = vector<node_cost<cost>>;

    const Map& map() const { return data_->map(); }
    const baked_index<Map>& index() const { return data_->index(); }

    void end_as(status outcome) {
        path_writer::fail(answer_, outcome);
        waiting_ = false;
    }

    static bool is_in_range(cost total) {
        return total < query_type::no_way && fits(total, stamped_records<cost_t<Map>>::cost_limit);
    }

    static std::optional<length> as_length(cost total) {
        return is_in_range(total) ? std::optional{to_length<Map>(static_cast<cost_t<Map>>(total))} : std::nullopt;
    }

    void climb(side of, const node& end) {
        index().join(map(), end, ends_);
        query_.climb(index().hierarchy, of, ends_);
    }

    cost meet(const node& from, const node& to) {
        climb(side::start, from);
        climb(side::goal, to);
        return query_.meet(index().hierarchy);
    }

    /// A target's side of every query, with each place listed once.
    places meeting_places(const node& to) {
        places all;
        climb(side::goal, to);
        query_.each_meeting_place(index().hierarchy, side::goal, [&](node_id rank, cost left) {
            all.push_back({rank, left});
        });
        std::sort(all.begin(), all.end(),
                  [](auto a, auto b) { return a.node != b.node ? a.node < b.node : a.cost < b.cost; });
        all.erase(std::unique(all.begin(), all.end(), [](auto a, auto b) { return a.node == b.node; }), all.end());
        return all;
    }

    template <class Targets>
    void fill_row(const node& from, const Targets& targets, const vector<places>& onward, length* row) {
        climb(side::start, from);
        query_.mark(index().hierarchy);
        std::size_t column = 0;
        for (const node& to : targets) {
            cost best = query_type::no_way;
            if (!end_error(map(), to)) best = index().skeleton.direct(map(), from, to).value_or(best);
            for (const auto& place : onward[column]) best = smaller(best, query_.cost_through(place.node, place.cost));
            if (const std::optional<length> found = as_length(best)) row[column] = *found;
            ++column;
        }
        query_.unmark(index().hierarchy);
    }

    bool look_up(const node& from, const node& to, path_for<Map>& path) {
        if (!is_usable() || end_error(map(), from) || end_error(map(), to)) return false;
        const std::optional<cost> direct = index().skeleton.direct(map(), from, to);
        const cost total = direct ? *direct : meet(from, to);
        if (total >= query_type::no_way) return path_writer::fail(path, status::unreachable), true;
        if (!is_in_range(total)) return false;
        last_cost_ = static_cast<cost_t<Map>>(total);
        bool traced = true;
        path_writer::write(path, status::found, [&](route<node>& out) {
            out.add(from);
            if (!direct) traced = trace(out);
            index().skeleton.extend(out, to);
            if constexpr (!tile_graph<Map>) {
                if (index().hierarchy.has_free_edges != 0) drop_loops(out);
                // Floating sums depend on their order, so add up as a search would.
                if (std::is_floating_point_v<cost>) last_cost_ = walk_cost(map(), out);
            }
            return to_length<Map>(last_cost_);
        });
        if constexpr (tile_graph<Map>) {
            if (traced && !index().skeleton.has_subgoals()) straightener_.apply(map(), path);
        }
        return traced;
    }

    bool trace(route<node>& out) {
        const auto& graph = index().hierarchy;
        const auto& skeleton = index().skeleton;
        bool any = false;
        const bool whole = query_.trace(graph, 4 * std::size_t{graph.size()}, [&](node_id id) {
            skeleton.extend(out, skeleton.at(map(), id));
            any = true;
        });
        for (std::size_t i = 0; !any && i < ends_.size(); ++i) {
            any = graph.rank_of[ends_[i].node] == query_.top();
            if (any) skeleton.extend(out, skeleton.at(map(), ends_[i].node));
        }
        return whole;
    }

    /// Over free edges a shortest path can come back to a node. Goes on from each node's last visit.
    void drop_loops(route<node>& out) {
        const auto id_at = [&](std::size_t i) { return static_cast<node_id>(out[i]); };
        const numbered_nodes<node_id> numbers{map().node_count()};
        last_visits_.begin(numbers);
        for (node_id i = 0; i < out.size(); ++i) last_visits_.set(id_at(i), 0, i, 0, 0);
        out.keep([&](std::size_t i) { return std::size_t{last_visits_.cost(id_at(i))} + 1; });
    }

    const baked<Map>* data_;
    query_type query_;
    places ends_;
    indexed_store<numbered_nodes<node_id>> last_visits_;  // each node's last place on the path, as its cost
    straightener<Map> straightener_;
    path_for<Map> answer_;
    cost_t<Map> last_cost_{};
    std::uint64_t revision_ = 0;
    bool waiting_ = false;
};

}  // namespace lodestar::detail
