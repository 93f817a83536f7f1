// Reads grids that were typed as text, or saved from a spreadsheet as CSV.
#pragma once

#include <lodestar/grid/square/grid.hpp>
#include <lodestar/io/file.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lodestar::io {

/// What the numbers in a grid mean. `.` is always open and `#` always a wall.
enum class grid_numbers : std::uint8_t {
    automatic,  ///< Costs if it has `.` or `#` and no 0; walls if all are 0 or 1; otherwise an error.
    walls,      ///< 0 is open, and anything else a wall.
    costs,      ///< The cost of entering; 0 or less is a wall.
};

struct text_grid_options {
    grid_numbers numbers = grid_numbers::automatic;
    lodestar::moves moves{};
};

namespace detail {

/// Calls `visit(field)` for each cell of a row: its characters, or what lies between its separators.
template <class Visit>
void each_grid_field(std::string_view row, char separator, Visit visit) {
    if (separator == 0) {
        for (std::size_t i = 0; i < row.size(); ++i) visit(row.substr(i, 1));
        return;
    }
    // Spreadsheets pad rows with empty fields.
    while (!row.empty() && (row.back() == separator || text::is_space(row.back()))) row.remove_suffix(1);
    while (!row.empty()) {
        const std::size_t end = (std::min)(row.find(separator), row.size());
        std::string_view field = separator == ' ' ? text::take_word(row) : text::trim(row.substr(0, end));
        if (separator != ' ') row.remove_prefix((std::min)(end + 1, row.size()));
        if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
            field = text::trim(field.substr(1, field.size() - 2));
        visit(field);
    }
}

/// A semicolon or tab comes first, since a comma beside them is a decimal comma.
inline char grid_separator(std::string_view row) {
    for (const char separator : {';', '\t', ',', '|', ' '}) {
        if (row.find(separator) != std::string_view::npos) return separator;
    }
    return 0;
}

inline std::optional<double> grid_number(std::string_view field) {
    if (field.size() == 1 && field[0] >= '0' && field[0] <= '9') return field[0] - '0';
    std::string plain{field};
    std::ranges::replace(plain, ',', '.');
    return text::to_number<double>(plain);
}

/// What a first pass over the text learns.
struct grid_survey {
    std::vector<std::string_view> rows;
    std::size_t width = 0;
    char separator = 0;
    bool has_symbols = false;
    bool has_zero = false;
    std::optional<error> first_other;  // at the first number that is neither 0 nor 1
    std::optional<error> first_bad_cost;
};

inline result<grid_survey> survey_grid(text::line_reader& lines) {
    grid_survey seen;
    while (const auto row = lines.next()) {
        if (seen.rows.empty() && row->starts_with("sep=")) continue;  // a hint that Excel reads
        if (seen.rows.empty()) seen.separator = grid_separator(*row);
        std::size_t count = 0;
        std::optional<std::string_view> bad;
        each_grid_field(*row, seen.separator, [&](std::string_view field) {
            if (bad || ++count > grid::max_side) return;
            if (field == "." || field == "#") return void(seen.has_symbols = true);
            const std::optional<double> number = grid_number(field);
            if (!number) return void(bad = field);
            seen.has_zero |= *number == 0;
            if (*number != 0 && *number != 1 && !seen.first_other) {
                seen.first_other =
                    lines.fail(text::quote(field), " could be a cost or a wall; say which the numbers are");
            }
            if (*number > 0 && lodestar::detail::terrain_ticks(*number) < 0 && !seen.first_bad_cost) {
                seen.first_bad_cost = lines.fail("the cost ", text::quote(field), " is outside 0.01 to 10000");
            }
        });
        if (bad) return lines.fail("cell ", count, " is ", text::quote(*bad), "; expected '.', '#' or a number");
        if (count == 0) continue;
        if (seen.rows.empty()) seen.width = count;
        if (count != seen.width) return lines.fail("this row has ", count, " cells, but the first has ", seen.width);
        seen.rows.push_back(*row);
        if (count > grid::max_side || seen.rows.size() > grid::max_side || seen.rows.size() * count > grid::max_cells) {
            return lines.fail("the grid is past the limit of ", grid::max_side, " cells a side and ", grid::max_cells,
                              " in all");
        }
    }
    if (seen.rows.empty()) return lines.fail("the file holds no rows");
    return seen;
}

}  // namespace detail

/// Parses rows of single characters, or of fields parted by commas, semicolons, tabs, bars or spaces.
inline result<grid> parse_text_grid(std::string_view content, const text_grid_options& options = {},
                                    std::string_view name = "<grid>") {
    text::line_reader lines{content, name};
    const auto seen = detail::survey_grid(lines);
    if (!seen) return seen.error();
    const bool automatic = options.numbers == grid_numbers::automatic;
    const bool as_costs = automatic ? seen->has_symbols && !seen->has_zero : options.numbers == grid_numbers::costs;
    if (automatic && !as_costs && seen->first_other) return *seen->first_other;
    if (as_costs && seen->first_bad_cost) return *seen->first_bad_cost;

    std::vector<double> row;
    const auto add = [&](std::string_view field) {
        if (field == "." || field == "#") return row.push_back(field == "." ? 1 : wall);
        const double number = detail::grid_number(field).value_or(0);
        row.push_back(as_costs ? (number > 0 ? number : wall) : (number == 0 ? 1 : wall));
    };
    const auto cost = [&](cell at) {
        if (at.x == 0) {
            row.clear();
            detail::each_grid_field(seen->rows[static_cast<std::size_t>(at.y)], seen->separator, add);
        }
        return row[static_cast<std::size_t>(at.x)];
    };
    return grid::from_function(seen->width, seen->rows.size(), cost, options.moves);
}

/// Reads an ASCII or CSV grid.
inline result<grid> read_text_grid(const std::filesystem::path& path, const text_grid_options& options = {}) {
    const auto content = read_file(path);
    if (!content) return content.error();
    return parse_text_grid(*content, options, display_name(path));
}

}  // namespace lodestar::io
