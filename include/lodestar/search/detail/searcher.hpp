// The calls that every searcher offers, in terms of the few that each must write.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/search/goals.hpp>
#include <lodestar/search/options.hpp>

namespace lodestar::detail {

/// Asks a searcher to set nothing up before a search needs it.
struct on_demand {};

/// `from` is a node or `any_of`; `to` is a node, `any_of`, `within` or `where`.
template <class Searcher, class Graph>
class searcher_calls {
    static_assert(require_graph<Graph>());

public:
    using node_type = node_t<Graph>;
    using path_type = path_for<Graph>;
    using options_type = options_for<Graph>;

    /// Refills `path` with the shortest way.
    template <class From = node_type, class To = node_type>
    status find(const From& from, const To& to, path_type& path) {
        if constexpr (single_node<From, node_type> && single_node<To, node_type>) {
            return self().find_between(as_node<node_type>(from), as_node<node_type>(to), path);
        } else {
            return find(from, to, path, {});
        }
    }

    template <class From = node_type, class To = node_type>
    status find(const From& from, const To& to, path_type& path, const options_type& options) {
        self().start(from, to, options);
        self().advance(unlimited);
        return self().take(path);
    }

    /// The same, into a new path.
    template <class From = node_type, class To = node_type>
    [[nodiscard]] path_type find(const From& from, const To& to) {
        path_type path;
        find(from, to, path);
        return path;
    }

    template <class From = node_type, class To = node_type>
    [[nodiscard]] path_type find(const From& from, const To& to, const options_type& options) {
        path_type path;
        find(from, to, path, options);
        return path;
    }

private:
    Searcher& self() { return static_cast<Searcher&>(*this); }
};

}  // namespace lodestar::detail
