#include "support/test.hpp"

#include <lodestar/draw/fleet_svg.hpp>
#include <lodestar/fleet.hpp>

#include <algorithm>
#include <cmath>
#include <locale>
#include <set>
#include <sstream>

namespace {

/// Returns the value of the first attribute with this name, or nothing.
std::string svg_attribute(const std::string& markup, const std::string& name) {
    const std::size_t at = markup.find(" " + name + "='");
    if (at == std::string::npos) return "";
    const std::size_t first = at + name.size() + 3;
    return markup.substr(first, markup.find('\'', first) - first);
}

std::vector<double> svg_numbers(std::string list) {
    std::replace(list.begin(), list.end(), ';', ' ');
    std::istringstream in{list};
    in.imbue(std::locale::classic());
    std::vector<double> numbers;
    for (double number = 0; in >> number;) numbers.push_back(number);
    return numbers;
}

std::vector<std::string> svg_lines(const std::string& svg, const std::string& opening) {
    std::istringstream in{svg};
    std::vector<std::string> lines;
    for (std::string line; std::getline(in, line);) {
        if (line.starts_with(opening)) lines.push_back(line);
    }
    return lines;
}

/// Plays one disc as a browser would.
struct animated_disc {
    ls::point start;
    std::vector<double> times, offsets, milliseconds;

    explicit animated_disc(const std::string& markup)
        : start{svg_numbers(svg_attribute(markup, "cx")).at(0), svg_numbers(svg_attribute(markup, "cy")).at(0)},
          times(svg_numbers(svg_attribute(markup, "keyTimes"))), offsets(svg_numbers(svg_attribute(markup, "values"))),
          milliseconds(svg_numbers(svg_attribute(markup, "dur"))) {
        REQUIRE(offsets.size() == 2 * times.size());
        REQUIRE(std::is_sorted(times.begin(), times.end()));
        REQUIRE((times.empty() || (times.front() == 0 && times.back() == 1)));
    }

    ls::point at(double seconds) const {
        if (times.empty()) return start;
        const double share = std::fmod(seconds * 1000 / milliseconds.at(0), 1);
        std::size_t key = 0;
        while (times[key + 1] <= share) ++key;
        const ls::point from{offsets[2 * key], offsets[2 * key + 1]};
        const ls::point to{offsets[2 * key + 2], offsets[2 * key + 3]};
        return start + from + (to - from) * ((share - times[key]) / (times[key + 1] - times[key]));
    }
};

/// The plan must last four ticks or more, so that the units rest for a second at each end.
template <class World>
void require_picture_of(const World& map, const ls::fleet_plan<ls::node_t<World>>& plan) {
    REQUIRE(plan.makespan() >= 4);
    const std::string svg = ls::to_svg(map, plan, {.ticks_per_second = 4});
    const auto discs = svg_lines(svg, "<circle");
    const auto goals = svg_lines(svg, "<path stroke=");
    REQUIRE((discs.size() == plan.size() && goals.size() == plan.size()));
    std::set<std::string> colours;
    for (std::size_t unit = 0; unit < plan.size(); ++unit) {
        const auto place = [&](int tick) { return ls::detail::page_position(map, plan.at(unit, tick)); };
        const animated_disc disc{discs[unit]};
        double worst = 0;
        for (int tick = -4; tick < plan.makespan() + 4; ++tick) {
            worst = std::max(worst, ls::detail::distance(disc.at(1 + tick / 4.0), place(tick)));
            worst = std::max(worst,
                             ls::detail::distance(disc.at(1.125 + tick / 4.0), (place(tick) + place(tick + 1)) * 0.5));
        }
        REQUIRE(worst < 0.09);
        REQUIRE(ls::detail::distance(disc.at(2.5 + plan.makespan() / 4.0), place(0)) < 0.01);  // the second time round

        const std::string outline = svg_attribute(goals[unit], "d");
        const auto corner = svg_numbers(outline.substr(1, outline.find('h') - 1));
        REQUIRE(ls::detail::distance(ls::point{corner.at(0) + 0.4, corner.at(1) + 0.4}, place(plan.makespan())) < 0.01);
        REQUIRE(svg_attribute(goals[unit], "stroke") == svg_attribute(discs[unit], "fill"));
        colours.insert(svg_attribute(discs[unit], "fill"));
    }
    REQUIRE(colours.size() == plan.size());
}

}  // namespace

TEST_CASE("a fleet's picture has each unit where the plan has it, through waits and turns") {
    const auto map = ls::grid::from_ascii({".......", "###.###", "#......"});
    const std::vector<ls::cell> starts{{0, 0}, {6, 0}, {1, 2}};
    const std::vector<ls::cell> goals{{6, 0}, {0, 0}, {1, 2}};
    require_picture_of(map, ls::plan_fleet(map, starts, goals));
}

TEST_CASE("a fleet's picture follows hexes") {
    const ls::hex_grid map{7, 5};
    const auto at = [&](ls::node_id index) { return map.node_at(index); };
    require_picture_of(map, ls::plan_fleet(map, {at(0), at(6), at(34)}, {at(34), at(28), at(0)}));
}

TEST_CASE("a picture of a thousand units is right, and small") {
    const ls::grid map{100, 100};
    std::vector<ls::cell> starts;
    std::vector<ls::cell> goals;
    for (ls::node_id unit = 0; unit < 1000; ++unit) {
        starts.push_back(map.node_at(unit * 3571 % 10000));
        goals.push_back(map.node_at((unit * 7919 + 13) % 10000));
    }
    const auto plan = ls::plan_fleet(map, starts, goals);
    require_picture_of(map, plan);
    REQUIRE(ls::to_svg(map, plan).size() < 700'000);
}

TEST_CASE("a fleet's picture keeps a title as text, and needs no plan") {
    const ls::grid map{2, 1};
    const std::string svg = ls::to_svg(map, ls::plan_fleet(map, {{0, 0}}, {{1, 0}}), {.title = "</svg><script>"});
    REQUIRE(svg.find(">&lt;/svg&gt;&lt;script&gt;</text>") != std::string::npos);
    REQUIRE(svg.find("<script") == std::string::npos);
    REQUIRE(svg.find("repeatCount='indefinite'") != std::string::npos);
    REQUIRE(svg.ends_with("</circle>\n</svg>\n"));

    const auto none = ls::plan_fleet(map, {{0, 0}, {1, 0}}, {{1, 0}, {0, 0}});
    REQUIRE((!none && svg_lines(ls::to_svg(map, none), "<circle").empty()));
    REQUIRE(ls::to_svg(map, {}) == ls::to_svg(map));
}
