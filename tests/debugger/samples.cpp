// Values for check_views.py to look at in gdb.
#include <lodestar/fleet/timed_path.hpp>
#include <lodestar/lodestar.hpp>

#include <initializer_list>

namespace ls = lodestar;

namespace {

/// Writes a path directly, so that only one search has to be compiled.
template <class Node>
ls::basic_path<Node, double> path_through(std::initializer_list<Node> nodes, double cost) {
    ls::basic_path<Node, double> path;
    ls::detail::path_writer::write(path, ls::status::found, [&](auto& route) {
        for (const Node& node : nodes) route.add(node);
        return cost;
    });
    return path;
}

void stop_here() {}

}  // namespace

int main() {
    const auto map = ls::grid::from_ascii({"...#.", "##.#.", "##.#."}, ls::moves::four);
    const auto corner = ls::find_path(map, {0, 0}, {2, 2});
    const auto still = ls::find_path(map, {0, 0}, {0, 0});
    const auto cut_off = ls::find_path(map, {0, 0}, {4, 0});
    const auto refused = ls::find_path(map, {0, 0}, {3, 0});
    const auto hexes = path_through<ls::hex>({{1, -1}, {0, 0}, {-1, 1}}, 2);
    const auto teleport = path_through<ls::voxel>({{0, 0, 0}, {9, 9, 9}, {9, 9, 8}, {9, 9, 7}}, 3);
    const auto numbered = path_through<int>({7, 3}, 1.5);
    const ls::polyline line = path_through<ls::point>({{0.5, 1}, {2, 1}}, 1.5);
    const ls::timed_path<ls::cell> timed;
    [[maybe_unused]] const ls::cell cell{3, -4};
    [[maybe_unused]] const ls::point point{0.5, 2};
    [[maybe_unused]] const ls::status status = cut_off.status();
    [[maybe_unused]] const ls::error error = refused.error();
    stop_here();
}
