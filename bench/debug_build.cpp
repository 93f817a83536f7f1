// How much slower a query on terrain is in a debug build, at -O0 with asserts on, than at -O3 without them.
#include "table.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

namespace bench {
namespace {

/// The program of `debug_build/queries.cpp`, built with some flags. Its file lasts as long as this does.
class query_program {
public:
    struct result {
        double microseconds = 0;
        double total_cost = 0;
    };

    query_program(std::string file, const std::string& flags) : file_(std::move(file)) {
        const std::string command =
            LODESTAR_COMPILE " " + flags + " -o " + file_ + " \"" LODESTAR_SOURCE "/bench/debug_build/queries.cpp\"";
        require(std::system(command.c_str()) == 0, "compiling");
    }
    query_program(const query_program&) = delete;
    query_program& operator=(const query_program&) = delete;
    ~query_program() { std::remove(file_.c_str()); }

    result run(const std::string& arguments) const {
        const std::string report = file_ + ".txt";
        require(std::system(("./" + file_ + " " + arguments + " > " + report).c_str()) == 0, "running the queries");
        result printed;
        std::ifstream{report} >> printed.microseconds >> printed.total_cost;
        std::remove(report.c_str());
        return printed;
    }

private:
    std::string file_;
};

std::vector<double> compare_builds(const std::string& row) {
    static const query_program release{"queries_release", "-O3 -DNDEBUG"};
    static const query_program debug{"queries_debug", "-O0 -g"};
    static const query_program unforced{"queries_unforced", "-O0 -g -DLODESTAR_NO_FORCED_INLINING"};
    const query_program::result fastest = release.run(row);
    const auto slowdown = [&](const query_program& program) {
        const query_program::result slower = program.run(row);
        require(slower.total_cost > 0 && slower.total_cost == fastest.total_cost, "the same costs in every build");
        return slower.microseconds / fastest.microseconds;
    };
    return {slowdown(debug), slowdown(unforced)};
}

const bool debug_build_added =
    add({"debug",
         "a query on 256 x 256 terrain at -O0 with asserts, over the same at -O3",
         {{"times slower", summary::largest, "4"}, {"with no forced inlining", summary::largest}},
         rows({"hills pathfinder long", "hills find_path long", "hills pathfinder short", "hills find_path short",
               "roads pathfinder long", "roads find_path long", "roads pathfinder short", "roads find_path short"}),
         compare_builds});

}  // namespace
}  // namespace bench
