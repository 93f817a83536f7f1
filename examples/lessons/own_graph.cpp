// Your own graph: anything that can list its neighbors. Here, towns and the roads between them.
#include <lodestar/lodestar.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace ls = lodestar;

int main() {
    struct road {
        std::string one_end, other_end;
        int minutes;
    };
    const std::vector<road> roads{
        {"Mill", "Ford", 20}, {"Ford", "Keep", 15}, {"Mill", "Keep", 50}, {"Keep", "Port", 10}};

    // With no node count, nodes are hashed, so they can be of any type.
    const auto country = ls::make_graph<std::string, int>([&](const std::string& town, auto visit) {
        for (const road& each : roads) {
            if (each.one_end == town) visit(each.other_end, each.minutes);
            if (each.other_end == town) visit(each.one_end, each.minutes);
        }
    });

    const auto route = ls::find_path(country, "Port", "Mill");
    for (const std::string& town : route) std::printf("%s, ", town.c_str());
    std::printf("%d minutes\n", route.cost());
}
