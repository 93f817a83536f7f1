#include "support/test.hpp"

#include <lodestar/lodestar.hpp>

#include <array>

TEST_CASE("the hashed graph solves the hardest 8-puzzle in its known 31 moves") {
    using board = std::array<int, 9>;
    const auto puzzle = ls::make_graph<board, int>([](const board& now, auto visit) {
        const auto gap = static_cast<std::size_t>(std::find(now.begin(), now.end(), 0) - now.begin());
        for (const std::size_t other : {gap - 3, gap + 3, gap % 3 > 0 ? gap - 1 : 9, gap % 3 < 2 ? gap + 1 : 9}) {
            if (other >= 9) continue;
            board next = now;
            std::swap(next[gap], next[other]);
            visit(next, 1);
        }
    });
    const auto slides_left = [](const board& now, const board& /*solved*/) {
        int sum = 0;
        int place = 0;
        for (const int tile : now) {
            if (tile != 0) sum += std::abs((tile - 1) % 3 - place % 3) + std::abs((tile - 1) / 3 - place / 3);
            ++place;
        }
        return sum;
    };
    const board solved{1, 2, 3, 4, 5, 6, 7, 8, 0};
    const auto path = ls::find_path(puzzle, board{8, 6, 7, 2, 5, 4, 3, 0, 1}, solved, slides_left);
    REQUIRE((path.cost() == 31 && path.size() == 32 && path.back() == solved));
    REQUIRE(ls::find_path(puzzle, board{2, 1, 3, 4, 5, 6, 7, 8, 0}, solved).status() == ls::status::unreachable);
}
