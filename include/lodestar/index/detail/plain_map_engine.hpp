// What the engines of a baked map and of a map index share.
#pragma once

#include <lodestar/engine/detail/engines.hpp>
#include <lodestar/index/detail/landmarks.hpp>

#include <cstddef>
#include <type_traits>

namespace lodestar::detail {

/// Runs an engine on the `map()` of an index.
template <class Index, class Engine>
class on_plain_map : public Engine {
    using node = node_t<Index>;

public:
    static bool serves(const Index& /*data*/, const query_kind& /*kind*/) { return true; }
    static bool find_once(const Index& data, const node& from, const node& to, path_for<Index>& path) {
        return Engine::find_once(data.map(), from, to, path);
    }

    bool prepare(const Index& data) { return Engine::prepare(data.map()); }

    bool find(const Index& data, const node& from, const node& to, path_for<Index>& path) {
        return Engine::find(data.map(), from, to, path);
    }
    verdict start(const Index& data, query_for<Index>& asked) { return Engine::start(data.map(), asked); }
    verdict run(const Index& data, query_for<Index>& asked, std::size_t budget) {
        return Engine::run(data.map(), asked, budget);
    }
    void write(const Index& data, const query_for<Index>& asked, status outcome, path_for<Index>& path) {
        Engine::write(data.map(), asked, outcome, path);
    }
};

/// Landmarks are rounded, so f can fall a little along an edge. It is raised to the f last popped, which is also a
/// lower bound (Mero, 1984), and so seldom lands in a bucket that has been passed. One less keeps it from counting as a
/// tie.
struct pathmax_buckets {
    template <class Cost>
    class queue : public bucket_queue::queue<Cost> {
        using buckets = bucket_queue::queue<Cost>;

    public:
        void reset(Cost bucket_width) { buckets::reset(bucket_width), least_ = {}; }
        LODESTAR_INLINE void push(open_entry<Cost> item) {
            buckets::push({item.f < least_ ? least_ - 1 : item.f, item.g, item.id});
        }

        LODESTAR_INLINE open_entry<Cost> pop() {
            const open_entry<Cost> first = buckets::pop();
            least_ = first.f;
            return first;
        }

    private:
        Cost least_{};
    };
};

/// A* under landmarks. On a grid it jumps wherever a `pathfinder` would; jumps are far apart in f, which fine buckets
/// would leave mostly empty.
template <class Map>
using landmark_searches = std::conditional_t<std::is_same_v<Map, grid>,
                                             engine_list<Map, jump_engine<landmark_bound<Map, false>>,
                                                         astar_engine<Map, landmark_bound<Map, true>, pathmax_buckets>>,
                                             astar_engine<Map, landmark_bound<Map, true>, pathmax_buckets>>;

}  // namespace lodestar::detail
