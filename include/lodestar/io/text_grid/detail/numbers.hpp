// Reads the numbers of a grid as spreadsheets write them, and decides whether they are walls or costs.
#pragma once

#include <lodestar/grid/square/grid.hpp>
#include <lodestar/io/text.hpp>
#include <lodestar/io/text_grid/options.hpp>

namespace lodestar::io::detail {

/// Reads a number that has the decimal mark `mark`, and may have separators between its groups of three digits.
inline std::optional<double> grid_number(std::string_view field, char mark) {
    if (field.size() == 1 && field[0] >= '0' && field[0] <= '9') return field[0] - '0';
    std::string plain;
    for (std::size_t i = 0; i < field.size(); ++i) {
        // These include the bytes of the no-break spaces.
        const std::size_t next =
            field.find_first_not_of(mark == '.' ? ",' \xC2\xA0\xE2\x80\xAF" : ".' \xC2\xA0\xE2\x80\xAF", i);
        if (next != i) {
            const bool ends_group = next < field.size() &&
                                    (std::min)(field.find_first_not_of("0123456789", next), field.size()) == next + 3;
            if (!ends_group || i == 0 || i > 16 || field[0] == '0' || field.find(mark) < i) return std::nullopt;
            i = next;
        }
        plain += field[i] == mark ? '.' : field[i];
    }
    return text::to_number<double>(plain);
}

inline bool is_grid_cell(std::string_view field) {
    return field.empty() || field == "." || field == "#" || grid_number(field, '.') || grid_number(field, ',');
}

/// Is shown every cell, and then says what each one costs.
class grid_values {
public:
    grid_values(const text_grid_options& options, char separator) : options_(options), separator_(separator) {}

    /// Returns false if the field is not a cell.
    bool see(std::string_view field, std::size_t line) {
        has_symbols_ |= field == "." || field == "#";
        if (field.empty() || field == "." || field == "#") return true;
        const std::optional<double> number = number_of(field);
        if (!number || (separator_ == ',' && field.find(' ') != field.npos)) return false;
        const std::size_t mark = field.find_last_of(".,");
        has_whole_numbers_ |= mark == field.npos;
        const bool dot = mark != field.npos && grid_number(field, '.');
        const bool comma = mark != field.npos && grid_number(field, ',');
        if (dot && comma && !doubtful_) doubtful_ = {field, line};
        shows_dot_ |= dot && !comma;
        shows_comma_ |= comma && !dot;
        has_zero_ |= *number == 0;
        if (*number == -1 && !minus_one_) minus_one_ = {field, line};
        if (*number != 0 && *number != 1 && !other_) other_ = {field, line};
        if (dot && comma && !other_) other_ = {field, line};
        return true;
    }

    /// Decides what the numbers mean, or says why that cannot be told.
    std::optional<error> settle(const text::line_reader& lines) {
        const bool automatic = options_.numbers == grid_numbers::automatic && !options_.open_number;
        are_costs_ = automatic ? has_symbols_ && !has_zero_ : options_.numbers == grid_numbers::costs;
        if (are_costs_ && options_.open_number) return lines.fail_at(0, "an open number is for walls, not for costs");
        if (!are_costs_ && !options_.open_number && minus_one_ && (automatic || has_zero_)) {
            return lines.fail_at(minus_one_.line,
                                 "-1 could be a wall, or the 'no tile' of a Tiled export, in which 0 is "
                                 "a tile; say which number is open");
        }
        if (automatic && !are_costs_ && other_)
            return lines.fail_at(other_.line, text::quote(other_.field),
                                 " could be a cost or a wall; say which the numbers are");
        open_number_ = options_.open_number.value_or(minus_one_ ? -1 : 0);

        // Spreadsheets that have a decimal comma put semicolons between cells, and any may put tabs.
        const char usual = separator_ == ';' ? ',' : '.';
        mark_ = shows_dot_ == shows_comma_ ? usual : shows_dot_ ? '.' : ',';
        const bool looks_grouped = (separator_ == ';' || separator_ == '\t') && has_whole_numbers_;
        if (are_costs_ && doubtful_ && !options_.decimal_mark && shows_dot_ == shows_comma_ &&
            (looks_grouped || doubtful_.field.find(usual) == std::string_view::npos)) {
            return lines.fail_at(doubtful_.line, text::quote(doubtful_.field),
                                 " is ambiguous: it could have a thousands "
                                 "separator or a decimal mark; say which the decimal mark is");
        }
        return std::nullopt;
    }

    double cost_of(std::string_view field) const {
        if (field.empty() || field == "." || field == "#") return field == "#" ? wall : 1;
        const double number = number_of(field).value_or(0);
        return are_costs_ ? (number > 0 ? number : wall) : (number == open_number_ ? 1 : wall);
    }

private:
    struct sighting {
        std::string_view field;
        std::size_t line = 0;

        explicit operator bool() const { return line != 0; }
    };

    std::optional<double> number_of(std::string_view field) const {
        const std::optional<double> number = grid_number(field, options_.decimal_mark.value_or(mark_));
        return number || options_.decimal_mark ? number : grid_number(field, mark_ == '.' ? ',' : '.');
    }

    const text_grid_options& options_;
    char separator_;
    sighting other_, minus_one_, doubtful_;  // These are the first that is not 0 or 1, is -1, and reads in two ways.
    bool has_symbols_ = false, has_zero_ = false, has_whole_numbers_ = false, shows_dot_ = false, shows_comma_ = false;
    bool are_costs_ = false;
    double open_number_ = 0;
    char mark_ = '.';
};

}  // namespace lodestar::io::detail
