// lodestar demo and lodestar compare: searches on a generated map.
#pragma once

#include "exit_code.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace cli {

struct generated_options {
    std::string map = "perlin";
    std::uint64_t seed = 1;
    int width = 0;  ///< 0: the subcommand's own choice.
    int height = 0;
    std::string moves;
    std::optional<double> frequency;
    std::optional<double> threshold;
    std::string heuristic = "auto";
    bool smooth = false;
    std::string svg;
};

exit_code run_demo(generated_options options);
exit_code run_compare(generated_options options);

}  // namespace cli
