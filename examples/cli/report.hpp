// Prints a path or the facts of a file, as text or as JSON.
#pragma once

#include "exit_code.hpp"
#include "load.hpp"

#include <cstdio>

namespace cli {

/// The cost is null if there is no path. Each point is a node's number or a list of coordinates.
inline exit_code report_path(ls::status status, ls::error fault, const json& cost, const json& points, bool as_json) {
    const bool is_refused = fault && status != ls::status::too_narrow;
    if (as_json) {
        json answer{{"status", ls::to_string(status)}, {"cost", cost}, {"path", points}};
        if (fault) answer["error"] = fault.message();
        std::printf("%s\n", to_text(answer).c_str());
    } else if (!cost.is_null()) {
        std::printf("cost %.10g, %zu points\n", cost.get<double>(), points.size());
        for (const json& at : points) {
            const std::string text = to_text(at);
            std::printf("%s\n", (at.is_array() ? text.substr(1, text.size() - 2) : text).c_str());
        }
    } else if (!is_refused) {
        std::printf("no path (%s)\n", ls::to_string(status));
    }
    if (!is_refused) return cost.is_null() ? exit_code::no_match : exit_code::ok;
    const char* const culprit = status == ls::status::invalid_start  ? "--from: "
                                : status == ls::status::invalid_goal ? "--to: "
                                                                     : "";
    return refuse(std::string{culprit} + fault.message() + (fault == ls::errc::off_mesh ? " (see --snap)" : ""));
}

inline exit_code report_facts(const json& facts, bool as_json) {
    if (as_json) {
        std::printf("%s\n", to_text(facts).c_str());
        return exit_code::ok;
    }
    // Values stay in JSON's quoting, so that a name in the file cannot send control codes to the terminal.
    for (const auto& fact : facts.items()) {
        const bool is_table = fact.value().is_array() && !fact.value().empty() && fact.value()[0].is_object();
        for (const json& line : is_table ? fact.value() : json::array({fact.value()})) {
            if (!line.is_null()) std::printf("%-13s %s\n", fact.key().c_str(), to_text(line).c_str());
        }
    }
    return exit_code::ok;
}

}  // namespace cli
