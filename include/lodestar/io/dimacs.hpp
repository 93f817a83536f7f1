// Reads the .gr and .co files of the 9th DIMACS Implementation Challenge.
#pragma once

#include <lodestar/graph/adjacency_graph.hpp>
#include <lodestar/io/file.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>
#include <lodestar/shape/polyline.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace lodestar::io {

/// Above the 24 million of the whole USA.
inline constexpr std::int64_t max_dimacs_nodes = std::int64_t{1} << 25;

/// A graph with the file's own node numbers, 1 to `last_node()`. With coordinates it has a heuristic: the straight
/// line, scaled so that no arc is cheaper than it.
class road_network : public adjacency_graph<std::int64_t> {
public:
    road_network(int nodes, const std::vector<edge<std::int64_t>>& arcs) : adjacency_graph(nodes + 1, arcs) {}

    int last_node() const { return static_cast<int>(node_count()) - 1; }
    bool contains(int node) const { return node >= 1 && node <= last_node(); }

    /// By node number; empty if none were given.
    const std::vector<point>& coordinates() const { return coordinates_; }

    /// One for each node, and an unused one first.
    lodestar::error set_coordinates(std::vector<point> given) {
        if (given.size() != node_count()) return errc::wrong_data_length;
        coordinates_ = std::move(given);
        std::optional<double> least;
        for (int from = 1; from <= last_node(); ++from) {
            neighbors(from, [&](int to, std::int64_t cost) {
                const double ratio = static_cast<double>(cost) / apart(from, to);
                if (apart(from, to) > 0) least = (std::min)(least.value_or(ratio), ratio);
            });
        }
        scale_ = least.value_or(0) * (1 - 1e-9);
        return {};
    }

    double estimate(int from, int to) const { return scale_ == 0 ? 0 : scale_ * apart(from, to); }

private:
    double apart(int a, int b) const {
        return lodestar::detail::distance(coordinates_[static_cast<std::size_t>(a)],
                                          coordinates_[static_cast<std::size_t>(b)]);
    }

    std::vector<point> coordinates_;
    double scale_ = 0;
};

namespace detail {

/// The next line that is not a comment.
inline std::optional<std::string_view> next_dimacs_line(text::line_reader& lines) {
    auto line = lines.next();
    while (line && text::to_lower(line->front()) == 'c') line = lines.next();
    return line;
}

/// The numbers of a line that is exactly `words` and then `Count` integers.
template <std::size_t Count>
std::optional<std::array<std::int64_t, Count>> dimacs_fields(std::string_view line,
                                                             std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words) {
        if (!text::equal_ignoring_case(text::take_word(line), word)) return std::nullopt;
    }
    std::array<std::int64_t, Count> fields{};
    for (std::int64_t& field : fields) {
        const auto number = text::to_number<std::int64_t>(text::take_word(line));
        if (!number) return std::nullopt;
        field = *number;
    }
    return line.empty() ? std::optional{fields} : std::nullopt;
}

}  // namespace detail

/// Parses the text of a .gr file; `name` stands for it in errors.
inline result<road_network> parse_dimacs(std::string_view content, std::string_view name = "<gr>") {
    text::line_reader lines{content, name};
    const std::string_view first = detail::next_dimacs_line(lines).value_or("");
    const auto header = detail::dimacs_fields<2>(first, {"p", "sp"});
    if (!header) return lines.fail("expected 'p sp NODES ARCS', found ", text::quote(first));
    const auto [nodes, promised] = *header;
    if (nodes < 1 || nodes > max_dimacs_nodes) return lines.fail("the node count must be from 1 to ", max_dimacs_nodes);

    std::vector<edge<std::int64_t>> arcs;
    arcs.reserve((std::min)(static_cast<std::size_t>(promised), content.size() / 8));
    while (const auto line = detail::next_dimacs_line(lines)) {
        const auto arc = detail::dimacs_fields<3>(*line, {"a"});
        if (!arc) return lines.fail("expected 'a FROM TO WEIGHT' in 64-bit integers, found ", text::quote(*line));
        const auto [from, to, weight] = *arc;
        if (from < 1 || to < 1 || from > nodes || to > nodes)
            return lines.fail("nodes run from 1 to ", nodes, ", but this arc is ", text::quote(*line));
        if (weight < 0) return lines.fail("the weight ", weight, " is negative");
        arcs.push_back({static_cast<int>(from), static_cast<int>(to), weight});
    }
    if (std::cmp_not_equal(arcs.size(), promised))
        return lines.fail("the header promises ", promised, " arcs, but there are ", arcs.size());
    return road_network{static_cast<int>(nodes), arcs};
}

/// Parses the text of a .co file for a graph of `nodes` nodes, as `road_network::set_coordinates` takes it.
inline result<std::vector<point>> parse_dimacs_coordinates(std::string_view content, int nodes,
                                                           std::string_view name = "<co>") {
    text::line_reader lines{content, name};
    const std::string_view first = detail::next_dimacs_line(lines).value_or("");
    const auto header = detail::dimacs_fields<1>(first, {"p", "aux", "sp", "co"});
    if (!header) return lines.fail("expected 'p aux sp co NODES', found ", text::quote(first));
    if ((*header)[0] != nodes) return lines.fail("it is for ", (*header)[0], " nodes, but the graph has ", nodes);
    if (std::cmp_less(content.size() / 8, nodes)) return lines.fail("the file is too short to place ", nodes, " nodes");

    std::vector<point> places(static_cast<std::size_t>(nodes) + 1);
    std::vector<bool> placed(places.size());
    while (const auto line = detail::next_dimacs_line(lines)) {
        const auto row = detail::dimacs_fields<3>(*line, {"v"});
        if (!row) return lines.fail("expected 'v NODE X Y' in integers, found ", text::quote(*line));
        const auto node = static_cast<std::size_t>((*row)[0]);
        if ((*row)[0] < 1 || (*row)[0] > nodes || placed[node])
            return lines.fail("node ", (*row)[0], " does not exist, or is placed twice");
        placed[node] = true;
        places[node] = {static_cast<double>((*row)[1]), static_cast<double>((*row)[2])};
    }
    const auto missing = std::find(placed.begin() + 1, placed.end(), false);
    if (missing != placed.end()) return lines.fail("node ", missing - placed.begin(), " has no coordinates");
    return places;
}

/// Reads a .gr file, and its .co file if one is given.
inline result<road_network> read_dimacs(const std::filesystem::path& graph,
                                        const std::filesystem::path& coordinates = {}) {
    auto content = read_file(graph);
    if (!content) return content.error();
    auto roads = parse_dimacs(*content, display_name(graph));
    if (!roads || coordinates.empty()) return roads;
    if (!(content = read_file(coordinates))) return content.error();
    auto places = parse_dimacs_coordinates(*content, roads->last_node(), display_name(coordinates));
    if (!places) return places.error();
    roads->set_coordinates(std::move(*places));
    return roads;
}

}  // namespace lodestar::io
