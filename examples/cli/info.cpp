#include "info.hpp"

#include "load.hpp"

#include <cstdio>

namespace cli {

exit_code run_info(const info_options& options) {
    const auto map = load(options.map, purpose::describe);
    if (!map) return refuse(map.error().message());
    if (options.as_json) {
        std::printf("%s\n", to_text(map->facts).c_str());
        return exit_code::ok;
    }
    // Values stay in JSON's quoting, so that a name in the file cannot send control codes to the terminal.
    for (const auto& fact : map->facts.items()) {
        if (!fact.value().is_null()) std::printf("%-13s %s\n", fact.key().c_str(), to_text(fact.value()).c_str());
    }
    return exit_code::ok;
}

}  // namespace cli
