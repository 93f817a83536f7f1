// Several engines as one: each query goes to the first in the list that serves its kind.
#pragma once

#include <lodestar/search/detail/query.hpp>

#include <cstddef>

namespace lodestar::detail {

/// An engine may also give a query up once it has looked at it, by answering `idle`, or false from `find`. The query
/// then goes on down the list. The last engine must serve every query.
template <class Graph, class First, class... Rest>
class engine_list {
    using node = node_t<Graph>;

public:
    static bool serves(const Graph& /*world*/, const query_kind& /*kind*/) { return true; }

    /// Sets up only the engines that it has to try.
    static bool find_once(const Graph& world, const node& from, const node& to, path_for<Graph>& path) {
        return (First::serves(world, {}) && First::find_once(world, from, to, path)) ||
               others::find_once(world, from, to, path);
    }

    void set_heuristic(const auto& heuristic) { first_.set_heuristic(heuristic), others_.set_heuristic(heuristic); }
    void forget_map() { first_.forget_map(), others_.forget_map(); }

    /// Only the engine that will answer a plain query sets memory aside. One that cannot answer them all says false.
    bool prepare(const Graph& world) {
        return (First::serves(world, {}) && first_.prepare(world)) || others_.prepare(world);
    }

    bool find(const Graph& world, const node& from, const node& to, path_for<Graph>& path) {
        is_first_ = First::serves(world, {}) && first_.find(world, from, to, path);
        return is_first_ || others_.find(world, from, to, path);
    }

    verdict start(const Graph& world, query_for<Graph>& asked) {
        const verdict begun = First::serves(world, asked.kind()) ? first_.start(world, asked) : verdict{status::idle};
        is_first_ = begun.outcome != status::idle;
        return is_first_ ? begun : others_.start(world, asked);
    }

    verdict run(const Graph& world, query_for<Graph>& asked, std::size_t budget) {
        if (is_first_) {
            const std::size_t before = first_.stats().work;
            if (const verdict result = first_.run(world, asked, budget); result.outcome != status::idle) return result;
            budget -= first_.stats().work - before;
            is_first_ = false;
            if (const verdict begun = others_.start(world, asked); begun.outcome != status::in_progress) return begun;
        }
        return others_.run(world, asked, budget);
    }

    void write(const Graph& world, const query_for<Graph>& asked, status outcome, path_for<Graph>& path) {
        is_first_ ? first_.write(world, asked, outcome, path) : others_.write(world, asked, outcome, path);
    }

    search_stats stats() const { return is_first_ ? first_.stats() : others_.stats(); }
    std::size_t memory_bytes() const { return first_.memory_bytes() + others_.memory_bytes(); }
    First& first() { return first_; }

private:
    using others = engine_list<Graph, Rest...>;

    First first_;
    others others_;
    bool is_first_ = false;
};

template <class Graph, class Last>
class engine_list<Graph, Last> : public Last {};

}  // namespace lodestar::detail
