// The options that settle what is ambiguous in a grid of text or CSV.
#pragma once

#include <lodestar/grid/square/moves.hpp>

#include <optional>

namespace lodestar::io {

/// What the numbers in a grid mean. `#` is always a wall, and `.` and a blank cell are always open.
enum class grid_numbers : std::uint8_t {
    automatic,  ///< Costs if it has `.` or `#` and no 0; walls if all are 0 or 1; otherwise an error.
    walls,      ///< One number is open, and any other is a wall.
    costs,      ///< The cost of entering; 0 or less is a wall.
};

/// Which of the first row and the first column hold labels and not cells.
enum class grid_header : std::uint8_t { automatic, none, row, column, both };

struct text_grid_options {
    grid_numbers numbers = grid_numbers::automatic;
    lodestar::moves moves{};
    grid_header header = grid_header::automatic;

    /// This character stands between cells. Give `'\0'` if every character is a cell.
    std::optional<char> separator{};

    /// This is `'.'` or `','`, and the other one separates thousands.
    std::optional<char> decimal_mark{};

    /// This number is open, and all others are walls. By default it is 0, or -1 in a grid that Tiled exported.
    std::optional<double> open_number{};
};

}  // namespace lodestar::io
