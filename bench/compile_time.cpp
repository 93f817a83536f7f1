// How long the first program takes to compile, beside the same program on Boost.Graph.
#include "table.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>

namespace bench {
namespace {

std::vector<double> compile_both(const std::string& level) {
    const auto seconds = [&](const char* name) {
        const std::string command = LODESTAR_COMPILE " " + level +
                                    " -o compile_time.o -c \"" LODESTAR_SOURCE "/bench/compile_time/" + name + "\"";
        return time_best([&] { require(std::system(command.c_str()) == 0, "compiling"); }) / 1e6;
    };
    const double boost = seconds("boost.cpp");
    const double ours = seconds("lodestar.cpp");
    std::remove("compile_time.o");
    return {boost, ours, ours / boost};
}

const bool compile_time_added =
    add({"compile",
         "including lodestar.hpp and calling find_path",
         {{"Boost.Graph s", summary::none}, {"Lodestar s", summary::none}, {"share", summary::largest, "0.5"}},
         [] {
             return std::vector<std::string>{"-O0", "-O2"};
         },
         compile_both});

}  // namespace
}  // namespace bench
