// Reads the .scen files of the Moving AI benchmarks: queries on a map, each with its shortest length.
#pragma once

#include <lodestar/grid/square/grid.hpp>
#include <lodestar/io/file.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace lodestar::io {

/// One row of a scenario.
struct movingai_query {
    int bucket = 0;
    std::string map;    ///< As written; its folder need not exist. See `find_movingai_map`.
    int map_width = 0;  ///< The size the coordinates refer to. See `scale_movingai_map` if the map's differs.
    int map_height = 0;
    cell start{};
    cell goal{};
    double length = 0;     ///< The published shortest length, rounded.
    std::size_t line = 0;  ///< Where the row is in its file.

    /// Whether `cost` is the published length, which files round either to 2 decimals or to 6 significant figures.
    [[nodiscard]] bool matches(double cost) const noexcept {
        const double tolerance = 0.005 + 5e-6 * length;
        return cost >= length - tolerance && cost <= length + tolerance;
    }
};

namespace detail {

inline result<movingai_query> parse_movingai_query(std::string_view row, const text::line_reader& lines) {
    // The numbers are taken from both ends, so that the map's name between them may hold spaces.
    std::string_view name = row;
    std::array<std::string_view, 7> words;
    words[0] = text::take_word(name);
    const std::string_view length = text::take_last_word(name);
    for (std::size_t i = words.size() - 1; i > 0; --i) words[i] = text::take_last_word(name);

    // A name that ends in a separate number is really a row with a field too many.
    std::string_view before_last = name;
    const bool surplus = text::to_number<double>(text::take_last_word(before_last)) && !before_last.empty();
    if (name.empty() || surplus)
        return lines.fail("expected 9 fields between tabs or spaces (bucket, map, width, height, start x, start y, "
                          "goal x, goal y, length), found ",
                          text::quote(row));

    constexpr std::array labels{"bucket", "width", "height", "start x", "start y", "goal x", "goal y"};
    std::array<int, 7> numbers{};
    for (std::size_t i = 0; i < words.size(); ++i) {
        numbers[i] = text::to_number<int>(words[i]).value_or(-1);
        if (numbers[i] < 0)
            return lines.fail(labels[i], " must be a whole number from 0 to 2147483647, not ", text::quote(words[i]));
    }
    const auto [bucket, width, height, start_x, start_y, goal_x, goal_y] = numbers;
    if (start_x >= width || start_y >= height)
        return lines.fail("start (", start_x, ", ", start_y, ") is outside the ", width, " x ", height, " map");
    if (goal_x >= width || goal_y >= height)
        return lines.fail("goal (", goal_x, ", ", goal_y, ") is outside the ", width, " x ", height, " map");

    const double shortest = text::to_number<double>(length).value_or(-1);
    if (shortest < 0) return lines.fail("length must be a number such as 12.5, 0 or more, not ", text::quote(length));
    return movingai_query{bucket,           std::string(name), width,         height, {start_x, start_y},
                          {goal_x, goal_y}, shortest,          lines.number()};
}

}  // namespace detail

/// Parses the text of a .scen file, whose `version` line is optional; `name` stands for the file in errors.
inline result<std::vector<movingai_query>> parse_movingai_scenario(std::string_view content,
                                                                   std::string_view name = "<scenario>") {
    text::line_reader lines{content, name};
    auto line = lines.next();
    if (!line) return lines.fail("the file is empty");

    std::string_view value = *line;
    const std::string_view key = text::take_word(value);
    if (text::equal_ignoring_case(key, "type")) return lines.fail("this is a map, not a scenario");
    if (text::equal_ignoring_case(key, "version")) {
        if (text::to_number<double>(value) != 1.0)
            return lines.fail("version ", text::quote(value), " is not supported, only 1 and 1.0");
        line = lines.next();
    }

    std::vector<movingai_query> queries;
    for (; line; line = lines.next()) {
        auto query = detail::parse_movingai_query(*line, lines);
        if (!query) return query.error();
        queries.push_back(std::move(*query));
    }
    return queries;
}

/// Reads a .scen file.
inline result<std::vector<movingai_query>> read_movingai_scenario(const std::filesystem::path& path) {
    const auto content = read_file(path);
    if (!content) return content.error();
    return parse_movingai_scenario(*content, display_name(path));
}

/// Finds the map of a query from the file `scenario`. Tries, from that file's folder, the map field as written, then
/// its file name alone, then the scenario's own name without ".scen".
inline result<std::filesystem::path> find_movingai_map(const std::filesystem::path& scenario,
                                                       const movingai_query& query) {
    std::u8string field;
    for (const char c : query.map) field += static_cast<char8_t>(c == '\\' ? '/' : c);
    const std::filesystem::path written{field};
    const std::filesystem::path folder = scenario.parent_path();

    std::vector<std::filesystem::path> candidates{folder / written, folder / written.filename()};
    if (scenario.stem().extension() == ".map") candidates.push_back(folder / scenario.stem());
    for (const auto& candidate : candidates) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(candidate, ignored)) return candidate;
    }
    return error{display_name(scenario), query.line,
                 text::join("cannot find the map '", display_name(written.filename()), "' beside this file")};
}

}  // namespace lodestar::io
