#include "support/worlds.hpp"

#include <limits>
#include <string>
#include <tuple>

namespace {

struct number_line {
    using node_type = long;
    using cost_type = float;

    template <class Visit>
    void neighbors(long at, Visit visit) const {
        visit(at + 1, 1);
        visit(at - 1, 1.5);
    }
    static long estimate(long from, long to) { return std::abs(from - to); }
};

struct plain_struct {
    int floor;
    int room;
    bool operator==(const plain_struct&) const = default;
};

template <class Cost, class Step>
auto along_a_chain(Step step) {
    return ls::find_path(ls::make_graph<int, Cost>(4, [&](int node, auto visit) { visit(node + 1, step); }), 0, 3);
}

}  // namespace

TEST_CASE("a user's own class is a graph, with its own default heuristic") {
    static_assert(ls::graph<number_line> && !ls::graph<int> && !ls::indexed_graph<number_line>);
    const number_line line;
    ls::astar search{line};
    REQUIRE(search.find(-5, 1000).cost() == 1005);
    REQUIRE(search.stats().expanded == 1005);
    REQUIRE(search.find(2, 0).cost() == 3);
}

TEST_CASE("strings, pairs and plain structs are nodes with no hash of their own") {
    const auto words = ls::make_graph<std::string, int>([](const std::string& word, auto visit) {
        visit(word + "a", 1);
        visit(word + "b", 2);
    });
    REQUIRE(
        ls::find_path(words, "a long enough start to own memory ", "a long enough start to own memory abba").cost() ==
        6);

    const auto pairs = ls::make_graph<std::pair<int, char>, unsigned>([](auto at, auto visit) {
        visit({at.first + 1, at.second}, 2);
        visit({at.first, 'z'}, 5);
    });
    REQUIRE(ls::find_path(pairs, {0, 'a'}, {300, 'z'}).cost() == 605);

    const auto rooms = ls::make_graph<plain_struct, double>([](plain_struct at, auto visit) {
        visit({at.floor + 1, at.room}, 0.5);
        visit({at.floor, at.room + 1}, 0.25);
    });
    REQUIRE(ls::find_path(rooms, {0, 0}, {20, 20}).cost() == 15);
}

TEST_CASE("each bad edge gets its own error") {
    REQUIRE(along_a_chain<int>(-1).error() == ls::errc::negative_cost);
    REQUIRE(along_a_chain<std::uint64_t>(-1).error() == ls::errc::negative_cost);
    REQUIRE(along_a_chain<double>(-0.5).status() == ls::status::invalid_cost);
    REQUIRE(along_a_chain<double>(std::nan("")).error() == ls::errc::nan_cost);
    REQUIRE(along_a_chain<double>(test::no_way).error() == ls::errc::infinite_cost);
    REQUIRE(along_a_chain<double>(-0.0).cost() == 0);

    const auto leaky = ls::make_graph<int, int>(2, [](int, auto visit) { visit(-1, 1); });
    REQUIRE(ls::find_path(leaky, 0, 1).error() == ls::errc::missing_node);
    REQUIRE(ls::find_path(leaky, 2, 1).status() == ls::status::invalid_start);
    REQUIRE(ls::find_path(leaky, 0, -1).status() == ls::status::invalid_goal);
    REQUIRE(ls::find_path(ls::make_graph<int, int>(-5, [](int, auto) {}), 0, 0).error() == ls::errc::bad_size);
}

TEST_CASE("a sum that overflows is reported, unless another way fits") {
    constexpr int huge = std::numeric_limits<int>::max() / 2;
    REQUIRE(along_a_chain<int>(huge).status() == ls::status::cost_overflow);
    REQUIRE(along_a_chain<int>(huge).cost() == std::numeric_limits<int>::max());
    REQUIRE(along_a_chain<int>(std::int64_t{1} << 32).status() == ls::status::cost_overflow);
    REQUIRE(along_a_chain<std::uint8_t>(100).status() == ls::status::cost_overflow);
    REQUIRE(along_a_chain<std::uint8_t>(84).cost() == 252);
    REQUIRE(along_a_chain<double>(1e308).status() == ls::status::cost_overflow);

    const ls::adjacency_graph<int> graph{3, {{0, 1, huge}, {1, 2, 2 * huge}, {0, 2, huge + 5}}};
    REQUIRE(ls::find_path(graph, 0, 2).cost() == huge + 5);
}

TEST_CASE("an adjacency graph refuses bad input whole") {
    using graph = ls::adjacency_graph<double>;
    REQUIRE(graph{-1, {}}.error() == ls::errc::bad_size);
    REQUIRE(graph{std::int64_t{1} << 40, {}}.error() == ls::errc::too_large);
    REQUIRE(graph{2, {{0, 2, 1}}}.error() == ls::errc::missing_node);
    REQUIRE(graph{2, {{0, 1, std::nan("")}}}.error() == ls::errc::nan_cost);
    const graph negative{2, {{0, 1, 1}, {1, 0, -1}}};
    REQUIRE(negative.node_count() == 0);
    REQUIRE(ls::find_path(negative, 0, 1).status() == ls::status::invalid_map);
}
