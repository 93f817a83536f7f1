// The three ways to answer a query on a baked map, and the choice among them.
#pragma once

#include <lodestar/index/detail/baked_lookup.hpp>
#include <lodestar/index/detail/baked_survey.hpp>
#include <lodestar/engine/detail/engines.hpp>
#include <lodestar/engine/detail/filtered_engines.hpp>
#include <lodestar/index/detail/landmark_search.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// One start and one goal are looked up in the hierarchy, or searched for by landmarks where the map has those instead.
/// Whatever they cannot serve, such as a unit's own rules, is searched for in the ordinary way; so is a pair
/// of cells at a distance over which that is as fast.
template <class Map>
class engines<baked<Map>> : public searcher_calls<engines<baked<Map>>, Map> {
    using node = node_t<Map>;

public:
    explicit engines(const baked<Map>& data) : data_(&data), lookup_(data), ordinary_(data.map()) {}

    template <class From = node, class To = node>
    status start(const From& from, const To& to, const options_for<Map>& options = {}) {
        chosen_ = choice::ordinary;
        if (const error fault = data_->error()) return ordinary_.stop({status::invalid_map, fault});
        asked_.assign(from, to, options);
        const bool plain = !has_rules(options) && !options.observer && !options.max_work && !options.cancel;
        if (plain && !asked_.place(map()).refused() && asked_.starts.size() == 1 && asked_.has_one_goal()) {
            const choice best = choose(*data_, asked_.starts.front(), asked_.goals.front());
            if constexpr (tile_graph<Map>) {
                if (best == choice::guided && !options.closest)
                    return with_guided([&](auto& engine) { return engine.start(from, to, options); });
            }
            if (best == choice::lookup && lookup_.start(asked_.starts.front(), asked_.goals.front(), options)) {
                chosen_ = choice::lookup;
                return status::in_progress;
            }
        }
        return ordinary_.start(from, to, options);
    }

    status advance(std::size_t budget) {
        return with_chosen(*this, [&](auto& engine) { return engine.advance(budget); });
    }

    status take(path_for<Map>& path) {
        return with_chosen(*this, [&](auto& engine) { return engine.take(path); });
    }

    void cancel() {
        with_chosen(*this, [](auto& engine) { engine.cancel(); });
    }

    /// A query answered from the hierarchy counts as one unit of work.
    search_stats stats() const {
        return with_chosen(*this, [](const auto& engine) { return engine.stats(); });
    }

    const Map& map() const { return data_->map(); }

    /// The heap memory held.
    std::size_t memory_bytes() const {
        return lookup_.memory_bytes() + guided_.memory_bytes() + ordinary_.memory_bytes();
    }

    status find_between(const node& from, const node& to, path_for<Map>& path) {
        const choice best = choose(*data_, from, to);
        chosen_ = choice::lookup;
        if (best == choice::lookup && lookup_.find(from, to, path)) return path.status();
        if (const error fault = data_->error()) {
            path_writer::fail(path, status::invalid_map, fault);
            return status::invalid_map;
        }
        if constexpr (tile_graph<Map>) {
            if (best == choice::guided)
                return with_guided([&](auto& engine) { return engine.find_between(from, to, path); });
        }
        chosen_ = choice::ordinary;
        return ordinary_.find_between(from, to, path);
    }

    /// One query with no options, which sets up only the engine that it needs.
    static void find_once(const baked<Map>& data, const node& from, const node& to, path_for<Map>& path) {
        const choice best = choose(data, from, to);
        if (best == choice::lookup && baked_lookup<Map>{data}.find(from, to, path)) return;
        if (const error fault = data.error()) return path_writer::fail(path, status::invalid_map, fault);
        if constexpr (tile_graph<Map>) {
            const auto search = [&](auto& engine) { engine.find_between(from, to, path); };
            if (best == choice::guided) return guided_type{}.with(data.map(), data.index().landmarks, search);
        }
        detail::find_once(data.map(), from, to, path);
    }

    /// Completes `index`, which is that of `data`, with the distances over which each of its parts pays.
    static void survey(const baked<Map>& data, baked_index<Map>& index) {
        if constexpr (tile_graph<Map>) {
            // A table of entrances leaves a look-up little but two labels to read.
            if (!index.entrances.empty()) return;
            const Map& map = data.map();
            baked_lookup<Map> lookup{data};
            if (lookup.is_usable()) {
                const auto effort = [&](node from, node to) { return lookup.effort(from, to); };
                index.hierarchy_loses = baked_survey{map, effort}.searched_bands();
                // Unpacking a path cell by cell can take longer than jumping along it. Landmarks speed the jumps up.
                if (index.hierarchy_loses.contains_widest() && !index.skeleton.has_subgoals())
                    index.landmarks.build(map, [](double /*done*/) { return true; });
            }
            if (!has_landmarks(data)) return;
            guided_type guided;
            path_for<Map> path;
            const auto effort = [&](node from, node to) -> std::size_t {
                if (!is_among_landmarks(data, from, to)) return 0;
                return guided.with(map, index.landmarks, [&](auto& engine) {
                    engine.find_between(from, to, path);
                    // Each estimate reads two cache lines.
                    return effort_of(map, engine.stats()) + 35 * engine.stats().queued;
                });
            };
            index.landmarks_lose = baked_survey{map, effort}.searched_bands();
        }
    }

protected:
    void prepare() {
        lookup_.prepare();
        if constexpr (tile_graph<Map>) {
            if (has_landmarks(*data_))
                guided_.with(map(), data_->index().landmarks, [](auto& engine) { engine.prepare(); });
        }
        // With subgoals only short queries are searched for, and those need no table as large as the map.
        if (tile_graph<Map> && !data_->index().skeleton.has_subgoals()) ordinary_.prepare();
        ordinary_.keep_what_it_learns();
    }

    const baked<Map>& data() const { return *data_; }
    baked_lookup<Map>& lookup() { return lookup_; }

private:
    enum class choice : std::uint8_t { lookup, guided, ordinary };

    using guided_type = std::conditional_t<tile_graph<Map>, landmark_search<Map>, no_landmark_search>;

    static bool has_landmarks(const baked<Map>& data) { return !data.index().landmarks.empty(); }

    /// The ends may be anything; the ordinary search says what is wrong with them.
    static choice choose(const baked<Map>& data, const node& from, const node& to) {
        if constexpr (tile_graph<Map>) {
            const baked_index<Map>& index = data.index();
            if (index.hierarchy.size() != 0 &&
                (index.hierarchy_loses.empty() || !index.hierarchy_loses.contains(from, to)))
                return choice::lookup;
            if (has_landmarks(data) && !index.landmarks_lose.contains(from, to) && is_among_landmarks(data, from, to))
                return choice::guided;
            if (has_landmarks(data) || index.hierarchy_loses.contains(from, to)) return choice::ordinary;
        }
        return choice::lookup;
    }

    /// Landmarks say nothing of a pocket that they do not reach, and the ordinary search remembers what is cut off.
    static bool is_among_landmarks(const baked<Map>& data, const node& from, const node& to) {
        const auto reached = [&](node at) {
            return data.map().contains(at) && data.index().landmarks.reach(data.map(), at);
        };
        return reached(from) && reached(to);
    }

    template <class Action>
    status with_guided(Action action) {
        chosen_ = choice::ordinary;  // in case the searcher cannot be made
        return guided_.with(map(), data_->index().landmarks, [&](auto& engine) {
            chosen_ = choice::guided;
            return action(engine);
        });
    }

    template <class Self, class Action>
    static auto with_chosen(Self& self, Action action) {
        if constexpr (tile_graph<Map>) {
            if (self.chosen_ == choice::guided) return guided_type::with_latest(self.guided_, action);
        }
        return self.chosen_ == choice::lookup ? action(self.lookup_) : action(self.ordinary_);
    }

    const baked<Map>* data_;
    baked_lookup<Map> lookup_;
    guided_type guided_;
    filtered_engines<Map> ordinary_;
    query_for<Map> asked_;
    choice chosen_ = choice::ordinary;
};

}  // namespace lodestar::detail
