// The three ways to answer a query on a baked map, and the choice among them.
#pragma once

#include <lodestar/engine/baked_lookup.hpp>
#include <lodestar/engine/engines.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/search/bucket_queue.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// One start and one goal are looked up in the hierarchy, or searched for by landmarks where the map has those instead.
/// Whatever they cannot serve, such as a unit's own rules, is searched for in the ordinary way.
template <class Map>
class engines<baked<Map>> : public searcher_calls<engines<baked<Map>>, Map> {
    using node = node_t<Map>;

public:
    explicit engines(const baked<Map>& data)
        : data_(&data), lookup_(data), guided_(guided_search(data)), ordinary_(on_demand{}, data.map()) {}

    template <class From = node, class To = node>
    status start(const From& from, const To& to, const options_for<Map>& options = {}) {
        chosen_ = choice::ordinary;
        if (const error fault = data_->error()) return ordinary_.stop({status::invalid_map, fault});
        asked_.assign(from, to, options);
        const bool plain = !has_rules(options) && !options.observer && !options.max_work && !options.cancel;
        if (plain && !asked_.place(map()).refused() && asked_.starts.size() == 1 && asked_.has_one_goal()) {
            if (has_landmarks() && !options.closest) {
                chosen_ = choice::guided;
                return guided_.start(from, to, options);
            }
            if (lookup_.start(asked_.starts.front(), asked_.goals.front(), options)) {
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
        chosen_ = choice::lookup;
        if (lookup_.find(from, to, path)) return path.status();
        if (const error fault = data_->error()) {
            path_writer::fail(path, status::invalid_map, fault);
            return status::invalid_map;
        }
        chosen_ = has_landmarks() ? choice::guided : choice::ordinary;
        return has_landmarks() ? guided_.find_between(from, to, path) : ordinary_.find_between(from, to, path);
    }

protected:
    void prepare() {
        lookup_.prepare();
        if (has_landmarks()) guided_.prepare();
        ordinary_.keep_what_it_learns();
    }

    const baked<Map>& data() const { return *data_; }
    baked_lookup<Map>& lookup() { return lookup_; }

private:
    enum class choice : std::uint8_t { lookup, guided, ordinary };

    using guided_type =
        astar<std::conditional_t<std::is_same_v<Map, grid>, pruned_grid, Map>,
              std::conditional_t<tile_graph<Map>, typename landmarks<Map>::heuristic, zero>, bucket_queue>;

    static guided_type guided_search(const baked<Map>& data) {
        const Map& world = data.map();
        if constexpr (std::is_same_v<Map, grid>) {
            return {on_demand{}, pruned_grid{world, world}, {&world, &data.index().landmarks}};
        } else if constexpr (tile_graph<Map>) {
            return {on_demand{}, world, {&world, &data.index().landmarks}};
        } else {
            return {on_demand{}, world};
        }
    }

    template <class Self, class Action>
    static auto with_chosen(Self& self, Action action) {
        if (self.chosen_ == choice::lookup) return action(self.lookup_);
        return self.chosen_ == choice::guided ? action(self.guided_) : action(self.ordinary_);
    }

    bool has_landmarks() const { return !data_->index().landmarks.empty(); }

    const baked<Map>* data_;
    baked_lookup<Map> lookup_;
    guided_type guided_;
    pathfinder<Map> ordinary_;
    query_for<Map> asked_;
    choice chosen_ = choice::ordinary;
};

}  // namespace lodestar::detail
