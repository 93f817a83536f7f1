// Which store keeps a search's nodes. A kind of world with a better one specialises `store_for`.
#pragma once

#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/detail/indexed_store.hpp>

#include <type_traits>

namespace lodestar::detail {

/// Adds a graph's own data to a store. It is hashed by id, so that it costs only what the search reaches.
template <class Store, class Data>
class store_with_data : public Store {
public:
    template <class Graph>
    void begin(const Graph& world) {
        Store::begin(world);
        places_.begin({});
    }

    void keep(node_id id, const Data& data) {
        if constexpr (!std::is_empty_v<Data>) {
            const node_id place = places_.id_of({}, id);
            if (place >= data_.size()) data_.resize(std::size_t{place} + 1);
            data_[place] = data;
        }
    }

    Data data(node_id id) const {
        const node_id place = places_.find({}, id);
        return place == no_node ? Data{} : Data{data_[place]};
    }

    std::size_t memory_bytes() const { return Store::memory_bytes() + places_.memory_bytes() + bytes_of(data_); }

private:
    hashed_store<nodes_of_type<deferred<node_id, Data>>> places_;
    vector<Data> data_;
};

template <class Graph>
struct store_for {
    using plain = std::conditional_t<indexed_graph<Graph>, indexed_store<Graph>, hashed_store<Graph>>;
    using type = std::conditional_t<traits_of<Graph>.sees_arrival, store_with_data<plain, node_data_t<Graph>>, plain>;
};

}  // namespace lodestar::detail
