// Answers from a baked map's hierarchy: a path, a cost, or a table of costs.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/index/detail/baked_index.hpp>
#include <lodestar/index/detail/hierarchy/hierarchy_query.hpp>
#include <lodestar/index/detail/straighten.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

namespace lodestar {

template <class Map>
class baked;

namespace detail {

struct baked_access {
    static const auto& index(const auto& data) { return data.index_; }
};

/// As an engine it answers in `start`, and holds the answer back for one unit of work.
template <class Map>
class baked_lookup {
    using node = node_t<Map>;
    using length = length_t<Map>;
    using cost = wide_cost<cost_t<Map>>;

public:
    static bool serves(const baked<Map>& /*data*/, const query_kind& kind) {
        return kind.is_node_to_node() && !kind.has_work_limit;
    }
    static bool find_once(const baked<Map>& data, const node& from, const node& to, path_for<Map>& path) {
        if (!baked_access::index(data).favours_hierarchy(data.map(), from, to)) return false;
        if constexpr (tile_graph<Map>) {
            // Over a few cells, setting a look-up up for one query takes longer than jumping.
            if (!baked_access::index(data).entrances.empty() && longest_gap(from, to) < 32) return false;
        }
        baked_lookup lookup;  // with braces, the room for its open sets would be zeroed
        return lookup.find(data, from, to, path);
    }

    static void forget_map() {}
    bool prepare(const baked<Map>& data) { return query_.prepare(on(data).index().hierarchy), false; }

    bool find(const baked<Map>& data, const node& from, const node& to, path_for<Map>& path) {
        return on(data).index().favours_hierarchy(map(), from, to) && look_up(from, to, path);
    }

    verdict start(const baked<Map>& data, query_for<Map>& asked) {
        if (!find(data, asked.starts.front(), asked.goals.front(), answer_)) return {status::idle};
        if (answer_ && last_cost_ > cost_limit_of(map(), asked.options)) path_writer::fail(answer_, status::cost_limit);
        return {answer_ || !asked.kind().may_stop_short ? status::in_progress : status::idle};
    }

    verdict run(const baked<Map>& /*data*/, const query_for<Map>& /*asked*/, std::size_t budget) const {
        return {budget > 0 ? answer_.status() : status::in_progress};
    }

    void write(const baked<Map>& /*data*/, const query_for<Map>& /*asked*/, status outcome, path_for<Map>& path) const {
        if (outcome != status::found) return path_writer::fail(path, outcome);
        path = answer_;
    }

    /// Says which map the calls below are about. It must have a hierarchy.
    baked_lookup& on(const baked<Map>& data) { return data_ = &data, *this; }

    static search_stats stats() { return {0, 0, 1}; }
    std::size_t memory_bytes() const {
        return query_.memory_bytes() + last_visits_.memory_bytes() + straightener_.memory_bytes();
    }

    std::optional<length> distance(const node& from, const node& to) {
        if (end_error(map(), from) || end_error(map(), to)) return std::nullopt;
        const std::optional<cost> direct = index().skeleton.direct(map(), from, to);
        return as_length(direct ? *direct : meet(from, to));
    }

    /// Between open cells: what `find` takes, in the units of `effort_of`; 0 if there is no path.
    std::size_t effort(const node& from, const node& to) {
        if (!look_up(from, to, answer_) || !answer_) return 0;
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

    /// Sets those entries of `table`, row by row, for which there is a path.
    template <class Sources, class Targets>
    void fill(const Sources& sources, const Targets& targets, length* table) {
        query_.prepare(index().hierarchy);
        vector<places> onward;
        for (const node& to : targets) onward.push_back(end_error(map(), to) ? places{} : meeting_places(to));
        for (const node& from : sources) {
            if (!end_error(map(), from)) fill_row(from, targets, onward, table);
            table += onward.size();
        }
    }

    /// Between open nodes. False if an ordinary search must answer.
    bool look_up(const node& from, const node& to, path_for<Map>& path) {
        const std::optional<cost> direct = index().skeleton.direct(map(), from, to);
        const cost total = direct ? *direct : meet(from, to);
        if (total >= query_type::no_path) return path_writer::fail(path, status::unreachable), true;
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

private:
    using query_type = hierarchy_query<cost>;
    using places = buffer<node_cost<cost>>;

    const Map& map() const { return data_->map(); }
    const baked_index<Map>& index() const { return baked_access::index(*data_); }

    static bool is_in_range(cost total) {
        return total < query_type::no_path && fits(total, stamped_records<cost_t<Map>>::cost_limit);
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
        sort_unique(
            all, [](auto a, auto b) { return a.node != b.node ? a.node < b.node : a.cost < b.cost; },
            [](auto each) { return each.node; });
        return all;
    }

    template <class Targets>
    void fill_row(const node& from, const Targets& targets, const vector<places>& onward, length* row) {
        climb(side::start, from);
        query_.mark(index().hierarchy);
        std::size_t column = 0;
        for (const node& to : targets) {
            cost best = query_type::no_path;
            if (!end_error(map(), to)) best = index().skeleton.direct(map(), from, to).value_or(best);
            for (const auto& place : onward[column]) best = smaller(best, query_.cost_through(place.node, place.cost));
            if (const std::optional<length> found = as_length(best)) row[column] = *found;
            ++column;
        }
        query_.unmark(index().hierarchy);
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

    const baked<Map>* data_ = nullptr;
    query_type query_;
    places ends_;
    indexed_store<numbered_nodes<node_id>> last_visits_;  // each node's last place on the path, as its cost
    straightener<Map> straightener_;
    path_for<Map> answer_;
    cost_t<Map> last_cost_{};
};

}  // namespace detail
}  // namespace lodestar
