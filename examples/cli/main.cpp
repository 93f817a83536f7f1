// The lodestar command: reads the arguments and hands over to a subcommand, each of which has its own file.
#include "exit_code.hpp"
#include "scen.hpp"

#include <CLI/CLI.hpp>

int main(int argc, char** argv) {
    CLI::App app{"Shortest paths on map files.", "lodestar"};
    app.set_version_flag("--version", LODESTAR_CLI_VERSION);
    app.footer("Exit codes: 0 success, 1 no path or a wrong length, 2 bad input.");
    app.require_subcommand(1);
    auto outcome = cli::exit_code::ok;

    cli::scen_options scen;
    CLI::App* command = app.add_subcommand("scen", "Check every length in a Moving AI scenario and print the timing");
    command->add_option("FILE", scen.scenario, "The .scen file")->required();
    command->add_option("--map", scen.map, "The .map file (default: the one each row names, beside FILE)");
    command->callback([&] { outcome = cli::run_scen(scen); });

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (app.exit(error) != 0) outcome = cli::exit_code::bad_input;
    }
    return static_cast<int>(outcome);
}
