// The world suite on many more seeds than the ordinary tests take, and the searchers that it leaves out.
#include "twins.hpp"

#include <lodestar/engine/batch.hpp>

#include <string>
#include <vector>

namespace stress {
namespace {

template <class World>
concept bakeable = std::is_same_v<World, ls::hex_grid> || std::is_same_v<World, ls::voxel_grid> ||
    std::is_same_v<World, ls::adjacency_graph<int>>;

/// Queries from one start on a twin as it is now.
template <class Twin>
class round_of_queries {
    using world = world_of<Twin>;

public:
    round_of_queries(const Twin& twin, dice& roll, tally& done) : twin_(twin), roll_(roll), done_(done) {}

    template <class Searcher>
    void search(Searcher& searcher, const char* name) {
        for (int i = 0; i < each; ++i) {
            const int to = any();
            require_shortest(searcher.find(twin_.node(from_), twin_.node(to)), to);
        }
        done_.add(name, each);
    }

    void search_together(ls::batch<world>& jobs) {
        std::vector<ls::request<ls::node_t<world>>> requests(each);
        for (auto& request : requests) request = {twin_.node(from_), twin_.node(any())};
        std::vector<ls::path_for<world>> paths;
        jobs.find(requests, paths, [](std::size_t count, const auto& job) {
            while (count-- > 0) job(count);
        });
        for (int i = 0; i < each; ++i) require_shortest(at(paths, i), twin_.index(at(requests, i).to));
        done_.add("batch");
    }

    template <class Regions>
    void connect(Regions& parts) {
        parts.update();
        for (int i = 0; i < each; ++i) {
            const int to = any();
            REQUIRE(parts.connected(twin_.node(from_), twin_.node(to)) == (at(best_, to) != no_way));
        }
        done_.add("regions", each);
    }

    void bake() {
        const auto loaded = ls::baked<world>::load(ls::bake(twin_.map, {.effort = roll_.below(2) * 1.0}).save());
        REQUIRE(loaded.matches(twin_.map));
        ls::pathfinder fast{loaded};
        search(fast, "baked, saved and loaded");
    }

private:
    static constexpr int each = 5;

    int any() { return roll_.below(static_cast<int>(arcs_.size())); }

    void require_shortest(const ls::path_for<world>& path, int to) const {
        const auto index = [&](const auto& node) { return twin_.index(node); };
        test::require_shortest(path, arcs_, index, from_, to, at(best_, to));
    }

    const Twin& twin_;
    dice& roll_;
    tally& done_;
    test::network arcs_ = twin_.arcs(twin_.costs());
    int from_ = any();
    std::vector<double> best_ =
        test::distances(arcs_, at(twin_.costs(), from_) == 0 ? std::vector<int>{} : std::vector{from_});
};

template <class Twin>
void run_other_searchers(Twin& twin, dice& roll, tally& done) {
    using world = world_of<Twin>;
    ls::astar by_heap{twin.map};
    ls::astar by_buckets{twin.map, ls::default_heuristic{}, ls::bucket_queue{}};
    ls::batch jobs{twin.map, 2};
    auto parts = [&] {
        if constexpr (ls::indexed_graph<world>)
            return ls::regions{twin.map};
        else
            return nullptr;
    }();
    for (int round = 0; round < 4; ++round) {
        round_of_queries queries{twin, roll, done};
        queries.search(by_heap, "astar, binary heap");
        queries.search(by_buckets, "astar, bucket queue");
        queries.search_together(jobs);
        if constexpr (ls::indexed_graph<world>) queries.connect(parts);
        if constexpr (bakeable<world>) {
            if (round == 0) queries.bake();
        }
        for (int edits = 1 + roll.below(5); edits > 0; --edits, done.add("edits")) twin.edit(roll);
    }
}

template <class Make>
void run_worlds(const char* name, int worlds, Make make) {
    constexpr int rounds = 8;
    if (test::sanitized) worlds /= 50;
    tally done;
    for (int seed = first_seed(), left = worlds; left > 0; seed = next_seed(seed), --left) {
        INFO("./dev stress " << seed << " worlds meets this world first");
        dice roll{seed};
        auto twin = make(roll);
        test::world_suite{twin, roll}.run(rounds);
        // Each round asks at least nine queries with one goal and two with others, a range, a field and a plan.
        done.add("queries of the world suite, at least", 14 * rounds);
        run_other_searchers(twin, roll, done);
    }
    done.print(("operations on " + std::to_string(worlds) + " " + name).c_str());
}

TEST_CASE("hexes agree with the reference") { run_worlds("hex maps", 400, hex_twin); }
TEST_CASE("voxels agree with the reference") { run_worlds("voxel maps", 300, voxel_twin); }
TEST_CASE("endless planes agree with the reference") { run_worlds("endless planes", 200, endless_twin); }
TEST_CASE("links over wrapped grids agree with the reference") { run_worlds("linked grids", 300, linked_twin); }
TEST_CASE("adjacency graphs agree with the reference") { run_worlds("adjacency graphs", 600, adjacency_twin); }
TEST_CASE("hashed graphs agree with the reference") { run_worlds("hashed graphs", 300, hashed_twin); }

}  // namespace
}  // namespace stress
