// Reads grids that were typed as text, or saved from a spreadsheet as CSV.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/io/text_grid/detail/table.hpp>

namespace lodestar::io {

/// Parses rows of single characters, or of fields parted by commas, semicolons, tabs, bars or spaces. Where the place
/// or the value of a cell is in doubt, it fails and says which option would settle it.
inline result<grid> parse_text_grid(std::string_view content, const text_grid_options& options = {},
                                    std::string_view name = "<grid>") {
    text::line_reader lines{content, name};
    if (const char mark = options.decimal_mark.value_or('.'); mark != '.' && mark != ',')
        return lines.fail("the decimal mark must be '.' or ','");
    detail::grid_table table;
    const std::optional<error> bad_layout = table.read(lines, options);
    detail::grid_values values{options, table.separator};
    // A title or a stray word also upsets the layout, but it is the better thing to name.
    for (const auto& row : table.rows) {
        if (bad_layout && (row.line > bad_layout->line || bad_layout->line == table.rows[0].line)) break;
        std::size_t count = 0;
        for (const std::string_view field : table.fields(row)) {
            if (++count; values.see(field, row.line)) continue;
            return lines.fail_at(row.line, "cell ", count, " is ", text::quote(field),
                                 "; expected '.', '#' or a number",
                                 &row != table.rows.data()
                                     ? ""
                                     : ". If this line is a title or a header, say that the grid has a header row");
        }
    }
    if (bad_layout) return *bad_layout;
    if (auto failure = values.settle(lines)) return *failure;

    std::optional<error> bad_cost;
    std::span<const std::string_view> fields;
    const auto cost = [&](cell at) {
        const auto& row = table.rows[static_cast<std::size_t>(at.y)];
        if (at.x == 0) fields = table.fields(row);
        const std::string_view field = std::cmp_less(at.x, fields.size()) ? fields[static_cast<std::size_t>(at.x)] : "";
        const double value = values.cost_of(field);
        if (!bad_cost && lodestar::detail::entry_ticks(value) < 0)
            bad_cost = lines.fail_at(row.line, "the cost ", text::quote(field), " is outside 0.01 to 10000");
        return value;
    };
    grid map = grid::from_function(table.width, table.rows.size(), cost, options.moves);
    return bad_cost ? result<grid>{*bad_cost} : result<grid>{std::move(map)};
}

/// Reads an ASCII or CSV grid.
inline result<grid> read_text_grid(const std::filesystem::path& path, const text_grid_options& options = {}) {
    const auto content = read_file(path);
    if (!content) return content.error();
    return parse_text_grid(*content, options, display_name(path));
}

}  // namespace lodestar::io
