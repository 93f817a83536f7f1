// The pathfinder of a baked map.
#pragma once

#include <lodestar/engine/baked.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/search/hashed_store.hpp>
#include <lodestar/search/hierarchy_query.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>

namespace lodestar {

/// The same calls as any `pathfinder`. One start and one goal are answered from the baked data, in a single unit of
/// work; whatever that cannot serve, such as a unit's own rules, is searched for in the ordinary way.
template <class Map>
class pathfinder<baked<Map>> : public detail::searcher_calls<pathfinder<baked<Map>>, Map> {
    using node = node_t<Map>;
    using length = length_t<Map>;
    using cost = detail::wide_cost<cost_t<Map>>;
    using side = detail::side;

public:
    explicit pathfinder(const baked<Map>& data)
        : data_(&data), ordinary_(detail::on_demand{}, data.map()), guided_(guided_search(data.map())) {
        query_.prepare(data.hierarchy());
        if (!data.landmarks().empty()) guided_.prepare();
        ordinary_.keep_what_it_learns();
    }

    explicit pathfinder(const baked<Map>&&) = delete;  // a temporary would dangle

    template <class From = node, class To = node>
    status start(const From& from, const To& to, const options_for<Map>& options = {}) {
        stage_ = stage::ordinary;
        if (const error fault = data_->error()) return ordinary_.stop({status::invalid_map, fault});
        asked_.assign(from, to, options);
        revision_ = map().revision();
        const bool plain = !detail::has_rules(options) && !options.observer && !options.max_work && !options.cancel;
        const bool simple =
            plain && !asked_.place(map()).refused() && asked_.starts.size() == 1 && asked_.has_one_goal();
        if (simple && !options.closest && use_landmarks()) return guided_.start(from, to, options);
        if (simple && look_up(asked_.starts.front(), asked_.goals.front(), answer_)) {
            if (answer_ && last_cost_ > detail::cost_limit_of<Map>(options))
                detail::path_writer::fail(answer_, status::cost_limit);
            if (answer_ || !options.closest) stage_ = stage::waiting;
        }
        return stage_ == stage::waiting ? status::in_progress : ordinary_.start(from, to, options);
    }

    status advance(std::size_t budget) {
        if (stage_ == stage::ordinary) return ordinary_.advance(budget);
        if (stage_ == stage::guided) return guided_.advance(budget);
        notice_assignment();
        if (budget > 0) stage_ = stage::answered;
        return stage_ == stage::answered ? answer_.status() : status::in_progress;
    }

    status take(path_for<Map>& path) {
        if (stage_ == stage::ordinary) return ordinary_.take(path);
        if (stage_ == stage::guided) return guided_.take(path);
        notice_assignment();
        if (stage_ == stage::answered) {
            path = answer_;
        } else {
            detail::path_writer::fail(path, status::in_progress);
        }
        return path.status();
    }

    void cancel() {
        if (stage_ == stage::ordinary) ordinary_.cancel();
        if (stage_ == stage::guided) guided_.cancel();
        if (stage_ != stage::waiting) return;
        detail::path_writer::fail(answer_, status::cancelled);
        stage_ = stage::answered;
    }

    /// The cost of the shortest path, if there is one, without making the path. Like `find`, it drops any
    /// search in progress.
    std::optional<length> distance(const node& from, const node& to) {
        if (!can_serve(from, to)) return as_optional(this->find(from, to));
        const std::optional<cost> direct = data_->skeleton().direct(map(), from, to);
        return as_optional(direct ? *direct : meet(from, to));
    }

    /// The cost from each of `sources` to each of `targets`, row by row; `infinite_cost` where there is no path.
    template <class Sources = std::initializer_list<node>, class Targets = std::initializer_list<node>>
    [[nodiscard]] detail::vector<length> distances(const Sources& sources, const Targets& targets) {
        const auto& graph = data_->hierarchy();
        // Each target's side is worked out once, with each meeting place listed once.
        detail::vector<detail::vector<detail::node_cost<cost>>> places;
        for (const node& to : targets) {
            auto& own = places.emplace_back();
            if (!can_serve(to, to)) continue;
            climb(side::goal, to);
            query_.each_meeting_place(graph, side::goal, [&](node_id rank, cost onward) {
                own.push_back({rank, onward});
            });
            std::sort(own.begin(), own.end(),
                      [](auto a, auto b) { return a.node != b.node ? a.node < b.node : a.cost < b.cost; });
            own.erase(std::unique(own.begin(), own.end(), [](auto a, auto b) { return a.node == b.node; }), own.end());
        }
        detail::vector<length> table(places.size() * std::size(sources), infinite_cost<length>);
        auto entry = table.begin();
        for (const node& from : sources) {
            const bool served = can_serve(from, from);
            if (served) climb(side::start, from), query_.mark(graph);
            auto own = places.begin();
            for (const node& to : targets) {
                std::optional<length> found;
                if (served && can_serve(to, to)) {
                    cost best = data_->skeleton().direct(map(), from, to).value_or(query_type::no_way);
                    for (const auto& place : *own)
                        best = detail::smaller(best, query_.cost_through(place.node, place.cost));
                    found = as_optional(best);
                } else if (!data_->has_hierarchy()) {
                    found = distance(from, to);
                }
                *entry++ = found.value_or(infinite_cost<length>);
                ++own;
            }
            if (served) query_.unmark(graph);
        }
        return table;
    }

    const Map& map() const { return data_->map(); }

    /// A query answered from the baked data counts as one unit of work.
    search_stats stats() const {
        if (stage_ == stage::guided) return guided_.stats();
        return stage_ == stage::ordinary ? ordinary_.stats() : search_stats{0, 0, 1};
    }

    /// The heap memory held.
    std::size_t memory_bytes() const {
        return query_.memory_bytes() + ordinary_.memory_bytes() + guided_.memory_bytes();
    }

    /// @cond For the library's own use.
    pathfinder(detail::on_demand tag, const baked<Map>& data)
        : data_(&data), ordinary_(tag, data.map()), guided_(guided_search(data.map())) {}

    status find_between(const node& from, const node& to, path_for<Map>& path) {
        stage_ = stage::answered;
        detail::path_writer::fail(answer_, status::idle);
        if (const error fault = data_->error()) {
            detail::path_writer::fail(path, status::invalid_map, fault);
        } else if (use_landmarks()) {
            guided_.find_between(from, to, path);
        } else if (!look_up(from, to, path)) {
            stage_ = stage::ordinary;
            ordinary_.find(from, to, path);
        }
        return path.status();
    }
    /// @endcond

private:
    using query_type = detail::hierarchy_query<cost>;

    enum class stage : std::uint8_t { ordinary, guided, waiting, answered };
    using guide = std::conditional_t<tile_graph<Map>, typename detail::landmarks<Map>::heuristic, zero>;

    using guided_view = std::conditional_t<std::is_same_v<Map, grid>, detail::pruned_grid, Map>;

    static astar<guided_view, guide, detail::best_open_set<Map>> guided_search(const Map& world) {
        if constexpr (std::is_same_v<Map, grid>) {
            return {detail::on_demand{}, detail::pruned_grid{world, world}};
        } else {
            return {detail::on_demand{}, world};
        }
    }

    /// Switches to A* by landmarks, if the map has them.
    bool use_landmarks() {
        if (data_->landmarks().empty()) return false;
        if constexpr (tile_graph<Map>) guided_.heuristic() = {&map(), &data_->landmarks()};
        stage_ = stage::guided;
        return true;
    }

    void notice_assignment() {
        if (answer_.status() == status::idle || revision_ == map().revision()) return;
        detail::path_writer::fail(answer_, status::map_changed);
        stage_ = stage::answered;
    }

    bool can_serve(const node& from, const node& to) const {
        return !data_->error() && data_->has_hierarchy() && !detail::end_error(map(), from) &&
               !detail::end_error(map(), to);
    }

    static bool is_in_range(cost total) {
        return total < query_type::no_way && detail::fits(total, detail::stamped_records<cost_t<Map>>::cost_limit);
    }

    static std::optional<length> as_optional(cost total) {
        return is_in_range(total) ? std::optional{detail::to_length<Map>(static_cast<cost_t<Map>>(total))}
                                  : std::nullopt;
    }
    static std::optional<length> as_optional(const path_for<Map>& path) {
        return path ? std::optional{path.cost()} : std::nullopt;
    }

    void climb(side of, const node& end) {
        data_->join(end, ends_);
        query_.climb(data_->hierarchy(), of, ends_);
    }

    cost meet(const node& from, const node& to) {
        climb(side::start, from);
        climb(side::goal, to);
        return query_.meet(data_->hierarchy());
    }

    /// False if the ordinary search must answer, or name the error.
    bool look_up(const node& from, const node& to, path_for<Map>& path) {
        if (!can_serve(from, to)) return false;
        const std::optional<cost> direct = data_->skeleton().direct(map(), from, to);
        const cost total = direct ? *direct : meet(from, to);
        if (total >= query_type::no_way) return detail::path_writer::fail(path, status::unreachable), true;
        if (!is_in_range(total)) return false;
        last_cost_ = static_cast<cost_t<Map>>(total);
        bool traced = true;
        detail::path_writer::write(path, status::found, [&](detail::route<node>& out) {
            out.add(from);
            if (!direct) traced = trace(out);
            data_->skeleton().extend(out, to);
            if constexpr (!tile_graph<Map>) {
                if (data_->hierarchy().has_free_edges != 0) drop_loops(out);
                // Floating sums depend on their order, so add up as a search would.
                if (std::is_floating_point_v<cost>) last_cost_ = detail::walk_cost(map(), out);
            }
            return detail::to_length<Map>(last_cost_);
        });
        return traced;
    }

    bool trace(detail::route<node>& out) {
        const auto& graph = data_->hierarchy();
        const auto& skeleton = data_->skeleton();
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
    void drop_loops(detail::route<node>& out) {
        last_visit_.resize(map().node_count());
        for (std::size_t i = 0; i < out.size(); ++i)
            last_visit_[static_cast<std::size_t>(out[i])] = static_cast<std::uint32_t>(i);
        out.keep([&](std::size_t i) { return std::size_t{last_visit_[static_cast<std::size_t>(out[i])]} + 1; });
    }

    const baked<Map>* data_;
    pathfinder<Map> ordinary_;
    astar<guided_view, guide, detail::best_open_set<Map>> guided_;
    query_type query_;
    detail::vector<detail::node_cost<cost>> ends_;
    detail::vector<std::uint32_t> last_visit_;
    detail::query_for<Map> asked_;
    path_for<Map> answer_;
    cost_t<Map> last_cost_{};
    std::uint64_t revision_ = 0;
    stage stage_ = stage::ordinary;
};

}  // namespace lodestar
