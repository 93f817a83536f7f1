// Finds where the cells of a grid stand in its text: the separator, any title and headers, and the blank cells.
#pragma once

#include <lodestar/io/text_grid/detail/numbers.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace lodestar::io::detail {

class grid_table {
public:
    struct row {
        std::string_view text;
        std::size_t line;
    };

    std::vector<row> rows;
    std::size_t width = 0;
    char separator = 0;

    /// Fills in the members above, or says why it cannot.
    std::optional<error> read(text::line_reader& lines, const text_grid_options& options) {
        std::optional<char> given = options.separator;
        while (const auto line = lines.next_untrimmed()) {
            if (rows.empty() && line->size() == 5 && text::lowered(*line).starts_with("sep=")) {
                given = given.value_or(line->back());  // This is a hint that Excel reads.
            } else if (!line->empty()) {
                rows.push_back({*line, lines.number()});
            }
            if (rows.size() > 2 * grid::max_side) return too_large(lines);
        }
        separator = given.value_or(find_separator(options.numbers == grid_numbers::costs));
        const bool is_drawn = separator == 0 || separator == ' ';
        has_only_walls_ = separator == 0 && std::all_of(rows.begin(), rows.end(), [](const row& each) {
                              return each.text.find_first_not_of("# ") == each.text.npos;
                          });
        std::size_t widest = 0;
        for (const row& each : rows) widest = (std::max)(widest, each.text.find_last_not_of(' ') + 1);
        const auto is_void = [&](const row& each) {
            if (has_only_walls_ && each.text.size() >= widest) return false;
            return text::trim(each.text).empty() && (is_drawn || each.text.find(separator) == each.text.npos);
        };
        rows.erase(rows.begin(), std::find_if_not(rows.begin(), rows.end(), is_void));
        while (!rows.empty() && is_void(rows.back())) rows.pop_back();
        if (separator != 0) std::erase_if(rows, is_void);
        const auto is_framed = [](const row& each) {
            return each.text.size() > 2 && each.text.front() == '|' && each.text.back() == '|';
        };
        if (separator == '|' && std::all_of(rows.begin(), rows.end(), is_framed)) {
            for (row& each : rows) each.text = each.text.substr(1, each.text.size() - 2);
        }
        if (auto failure = drop_headers(lines, options.header)) return failure;
        if (rows.empty()) return lines.fail_at(0, "the file holds no rows");
        if (separator == 0) {
            if (auto failure = look_at_drawing(lines, given.has_value())) return failure;
            if (!spaces_are_cells_) std::erase_if(rows, is_void);
        }
        if (const row* const odd = separator == ' ' && !given ? first_with_a_gap() : nullptr)
            return unclear_spaces(lines, *odd);
        return measure(lines);
    }

    /// Splits a row, less any header column. The fields last until the next call.
    std::span<const std::string_view> fields(const row& each) {
        fields_.clear();
        std::string_view rest = spaces_are_cells_ ? each.text.substr(0, each.text.find_last_not_of(" \t") + 1)
                                : separator == 0  ? text::trim(each.text)
                                                  : each.text;
        for (bool more = !rest.empty(); more && fields_.size() <= grid::max_side + 1;) {
            if (separator == ' ') rest = text::trim(rest);
            std::size_t end = separator == 0 ? 1 : 0;
            for (bool is_quoted = false; separator != 0 && end < rest.size() && (is_quoted || rest[end] != separator);
                 ++end)
                is_quoted ^= rest[end] == '"';
            std::string_view field =
                separator == 0 && rest[0] == '\t' ? rest.substr(0, 1) : text::trim(rest.substr(0, end));
            if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
                field = text::trim(field.substr(1, field.size() - 2));
            fields_.push_back(field);
            more = end < rest.size();
            if (more) rest.remove_prefix(separator == 0 ? 1 : end + 1);
        }
        return std::span{fields_}.subspan(has_header_column_ && !fields_.empty() ? 1 : 0);
    }

private:
    static error too_large(const text::line_reader& lines) {
        return lines.fail("the grid is past the limit of ", grid::max_side, " cells a side and ", grid::max_cells,
                          " in all");
    }

    static error unclear_spaces(const text::line_reader& lines, const row& each) {
        return lines.fail_at(each.line,
                             "the spaces could be open cells, or only stand between cells; say which the separator is");
    }

    /// Among cells of one character, finds a row with room for a blank cell where the first row has none.
    const row* first_with_a_gap() {
        const row* found = nullptr;
        for (const row& each : rows) {
            const auto all = fields(each);
            if (std::any_of(all.begin(), all.end(), [](std::string_view field) { return field.size() > 1; }))
                return nullptr;
            for (std::size_t x = 1; found == nullptr && x + 1 < (std::min)(each.text.size(), rows[0].text.size());
                 ++x) {
                const auto is_gap = [x](const row& line) { return line.text.substr(x - 1, 3) == "   "; };
                if (is_gap(each) ? rows[0].text[x] != ' ' : is_gap(rows[0]) && each.text[x] != ' ') found = &each;
            }
        }
        return found;
    }

    static std::span<const std::string_view> unpadded(std::span<const std::string_view> all) {
        while (!all.empty() && all.back().empty()) all = all.first(all.size() - 1);
        return all;
    }

    /// Whether fields count up from 0 or 1, and reach at least `least`.
    static bool counts_up(std::span<const std::string_view> all, int least) {
        int next = !all.empty() && all[0] == "0" ? 0 : 1;
        return std::all_of(all.begin(), all.end(),
                           [&](std::string_view each) { return text::to_number<int>(each) == next++; }) &&
               next > least;
    }

    /// Whether fields are words, as in a title or a row of labels. A repeated letter is more likely a cell.
    static bool are_labels(std::span<const std::string_view> all) {
        const auto is_label = [](std::string_view each) {
            const std::string word = text::lowered(each);
            return !is_grid_cell(each) && each[0] != '#' && each[0] != '.' && word != "inf" && word != "nan" &&
                   word != "n/a";
        };
        return !all.empty() && std::all_of(all.begin(), all.end(), is_label) &&
               std::adjacent_find(all.begin(), all.end()) == all.end() && (all.size() > 1 || all[0].size() > 2);
    }

    /// The separator is the first of these that the last row has. A comma comes late, since it may be a decimal comma.
    char find_separator(bool has_costs) const {
        const auto last =
            std::find_if(rows.rbegin(), rows.rend(), [](const row& each) { return !text::trim(each.text).empty(); });
        if (last == rows.rend()) return 0;
        const auto is_inside = [&](char c) {
            return std::any_of(rows.begin(), rows.end(), [&](const row& each) {
                return text::trim(each.text).find(c) != std::string_view::npos;
            });
        };
        const bool is_sparse =
            std::all_of(rows.begin(), rows.end(), [](const row& each) { return text::trim(each.text).size() < 2; });
        for (const char c : {';', '\t', '|', ','}) {
            if (last->text.find(c) != std::string_view::npos && (is_inside(c) || is_sparse)) return c;
        }
        // Spaces are cells where symbols touch one another, or where there is nothing else but walls.
        bool has_more_than_walls = false;
        for (const row& each : rows) {
            has_more_than_walls |= each.text.find_first_not_of("# \t") != std::string_view::npos;
            for (std::string_view rest = each.text; !rest.empty();) {
                const std::string_view word = text::take_word(rest);
                if (!has_costs && word.size() > 2 && word.find_first_not_of("01") == word.npos && word != "100")
                    return 0;
                if (!is_grid_cell(word) && word.find_first_not_of(".#0123456789") == word.npos) return 0;
            }
        }
        for (const char c : {';', ','}) {
            if (is_inside(c) && !is_inside(' ')) return c;
        }
        return has_more_than_walls && text::trim(last->text).find(' ') != std::string_view::npos ? ' ' : '\0';
    }

    std::optional<error> drop_headers(const text::line_reader& lines, grid_header header) {
        const auto top = [&] { return unpadded(fields(rows.front())); };
        const auto drop_top = [&] { rows.erase(rows.begin()); };
        const std::size_t count = rows.size();
        // A title is a word with nothing beside it, and it owns the blank rows under it.
        while (separator != 0 && header != grid_header::none && rows.size() > 1 && top().size() == 1 &&
               are_labels(top())) {
            do drop_top();
            while (rows.size() > 1 && top().empty());
        }
        if (header == grid_header::row && rows.size() < count && !are_labels(top()) && !counts_up(top(), 2))
            header = grid_header::none;  // The title was that row.
        if (header == grid_header::automatic && separator != 0 && rows.size() > 1 && !top().empty()) {
            std::vector<std::string_view> column(rows.size());
            std::transform(rows.begin(), rows.end(), column.begin(), [&](const row& each) { return fields(each)[0]; });
            const auto side = unpadded(std::span{column}.subspan(1));
            const auto rest = top().subspan(1);
            const bool has_corner = column[0].empty() || !is_grid_cell(column[0]);
            const bool could_be_both = has_corner && (are_labels(rest) || counts_up(rest, rest.size() > 1 ? 1 : 2)) &&
                                       (are_labels(side) || counts_up(side, side.size() > 1 ? 1 : 2) ||
                                        (column[0].empty() && counts_up(side, 1)));
            // A column of just 0 and 1 could well be cells, unless the row beside the corner is plainly numbered.
            const bool is_plain =
                are_labels(side) || counts_up(side, 2) || counts_up(rest, 2) || (column[0].empty() && are_labels(rest));
            if (could_be_both && !is_plain)
                return lines.fail_at(
                    rows[0].line,
                    "the first row and column could be headers or cells; say which header the grid has, if any");
            if (could_be_both) {
                header = grid_header::both;
            } else if (are_labels(top())) {
                header = grid_header::row;
            } else if (are_labels(column)) {
                header = grid_header::column;
            } else if (const bool across = looks_numbered(top()); across || looks_numbered(column)) {
                return lines.fail_at(rows[0].line, "the first ", across ? "row" : "column",
                                     " counts up, so it could be "
                                     "a header or cells; say which header the grid has, if any");
            }
        }
        if ((header == grid_header::row || header == grid_header::both) && !rows.empty()) drop_top();
        has_header_column_ = header == grid_header::column || header == grid_header::both;
        return std::nullopt;
    }

    static bool looks_numbered(std::span<const std::string_view> all) {
        all = unpadded(all);
        return !all.empty() && (counts_up(all, all[0] == "0" ? 2 : 3) || counts_up(all.subspan(1), 3));
    }

    /// Decides whether the spaces of a grid of characters are cells, or only a margin.
    std::optional<error> look_at_drawing(const text::line_reader& lines, bool is_certain) {
        bool walls_touch = false;
        const std::size_t margin = rows[0].text.find_first_not_of(" \t");
        for (const row& each : rows) {
            const std::string_view ink = text::trim(each.text);
            walls_touch |= ink.find("##") != ink.npos || ink.find_first_not_of("# ") != ink.npos || ink.size() % 2 == 0;
            spaces_are_cells_ |=
                ink.find(' ') != ink.npos || (!ink.empty() && each.text.find_first_not_of(" \t") != margin);
        }
        spaces_are_cells_ |= has_only_walls_;
        if (!is_certain && !walls_touch && rows[0].text.find("# # #") != std::string_view::npos)
            return unclear_spaces(lines, rows[0]);
        // A row of nothing but spaces shows how wide the drawing is, if all the rows are as long.
        const auto is_as_long = [&](const row& each) { return each.text.size() == rows[0].text.size(); };
        const auto is_blank = [](const row& each) { return text::trim(each.text).empty(); };
        if (spaces_are_cells_ && std::all_of(rows.begin(), rows.end(), is_as_long) &&
            std::any_of(rows.begin(), rows.end(), is_blank))
            width = rows[0].text.size();
        for (std::size_t y = 1; spaces_are_cells_ && y < rows.size(); ++y) {
            // An open row between two walled ones would cut through the outer wall, so there the line is only spacing.
            const bool is_walled = rows[y - 1].text.starts_with('#') && rows[y].text.starts_with('#');
            if (rows[y].line != rows[y - 1].line + 1 && !is_walled)
                return lines.fail_at(rows[y].line - 1,
                                     "this empty line could be a row of open cells; put a space in it, or remove it");
        }
        return std::nullopt;
    }

    /// Blank fields at the right and the bottom are a spreadsheet's padding, unless the grid leaves its open cells
    /// blank.
    std::optional<error> measure(const text::line_reader& lines) {
        std::size_t height = 0;
        std::size_t fewest = grid::max_side;
        std::size_t shortest = grid::max_side;
        bool has_blanks = false;
        bool has_only_walls = true;
        for (std::size_t y = 0; y < rows.size(); ++y) {
            const auto all = fields(rows[y]);
            const auto filled = unpadded(all);
            width = (std::max)(width, filled.size());
            fewest = (std::min)(fewest, all.size());
            if (!filled.empty()) height = y + 1, shortest = (std::min)(shortest, filled.size());
            has_blanks |= std::any_of(filled.begin(), filled.end(), [](std::string_view each) { return each.empty(); });
            has_only_walls &= std::all_of(filled.begin(), filled.end(), [](std::string_view each) {
                return each.empty() || each == "#" || each == "1";
            });
        }
        const bool blanks_are_open = has_blanks || has_only_walls || shortest < width;
        blanks_are_open ? void(width = (std::max)(width, fewest)) : rows.resize(height);
        if (width == 0) return lines.fail_at(0, "the file holds no cells");
        if (width > grid::max_side || rows.size() > grid::max_side || width * rows.size() > grid::max_cells)
            return too_large(lines);
        // Editors trim the spaces that end a line, so a drawing may have short rows.
        const std::size_t first = (std::min)(fields(rows[0]).size(), width);
        for (const row& each : rows) {
            const std::size_t count = (std::min)(fields(each).size(), width);
            if (count != first && !spaces_are_cells_)
                return lines.fail_at(each.line, "this row has ", count, " cells, but the first has ", first);
        }
        return std::nullopt;
    }

    std::vector<std::string_view> fields_;
    bool has_header_column_ = false;
    bool has_only_walls_ = false;
    bool spaces_are_cells_ = false;
};

}  // namespace lodestar::io::detail
