// A map's engines behind the filter that refuses a cut-off goal without a search.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/detail/cut_off_filter.hpp>
#include <lodestar/engine/detail/engines.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

template <class Graph>
class filtered_engines {
    using node = node_t<Graph>;

public:
    explicit filtered_engines(const Graph& world) : world_(&world), engines_(world) {}

    /// Sets up for many queries.
    void prepare() {
        engines_.prepare();
        keep_what_it_learns();
    }

    void keep_what_it_learns() {
        if constexpr (requires { engines_.keep_clearance_maps(); }) engines_.keep_clearance_maps();
        cut_off_.enable();
    }

    template <class From, class To>
    status start(const From& from, const To& to, const options_for<Graph>& options) {
        engines_.stop({status::idle});
        auto& asked = engines_.query();
        asked.assign(from, to, options);
        // With a limit, the status must not depend on what earlier queries have taught the filter.
        filtered_ = asked.starts.size() == 1 && asked.has_one_goal() && !detail::has_rules(options) &&
                    !options.closest && !options.max_cost && !options.max_work && !options.observer;
        const status outcome = engines_.start_query();
        if (outcome != status::in_progress || !filtered_) return outcome;
        return is_cut_off(asked.starts.front(), asked.goals.front()) ? engines_.stop({status::unreachable}) : outcome;
    }

    status advance(std::size_t budget) {
        const status outcome = engines_.advance(budget);
        // Labelling the map would not fit in a slice.
        if (budget == unlimited && std::exchange(filtered_, false)) learn_from(outcome);
        return outcome;
    }

    status take(path_for<Graph>& path) { return engines_.take(path); }
    void cancel() { engines_.cancel(); }
    status stop(verdict why) { return engines_.stop(why); }
    search_stats stats() const { return engines_.stats(); }
    std::size_t memory_bytes() const { return engines_.memory_bytes() + cut_off_.memory_bytes(); }

    status find_between(const node& from, const node& to, path_for<Graph>& path) {
        filtered_ = false;
        if (is_cut_off(from, to)) {
            path_writer::fail(path, status::unreachable);
            engines_.stop({status::idle});
        } else {
            learn_from(engines_.find_between(from, to, path));
        }
        return path.status();
    }

private:
    bool is_cut_off(const node& from, const node& to) {
        return cut_off_.separates(from, to) && !detail::end_error(*world_, from) && !detail::end_error(*world_, to);
    }

    void learn_from(status outcome) {
        if (outcome == status::unreachable) cut_off_.note_failure(*world_, stats().work);
    }

    const Graph* world_;
    engines<Graph> engines_;
    cut_off_filter<Graph> cut_off_;
    bool filtered_ = false;
};

}  // namespace lodestar::detail
