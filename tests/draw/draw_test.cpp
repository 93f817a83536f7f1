#include "support/test.hpp"

#include <lodestar/draw/svg.hpp>
#include <lodestar/draw/terminal.hpp>
#include <lodestar/lodestar.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#ifndef _WIN32
#include <fcntl.h>
#endif

TEST_CASE("the terminal shows each layer, in colour only when asked") {
    const auto map = ls::grid::from_ascii({".#..", "...9"});
    const auto path = ls::find_path(map, {0, 0}, {2, 0});
    const std::vector<ls::cell> explored{{3, 0}, {-4, 99}};
    REQUIRE(ls::to_terminal(map, {.explored = explored, .path = &path}) == "SS##GG..\n******~~\n");
    const ls::flow_field field{map, ls::cell{0, 0}};
    REQUIRE(ls::to_terminal(map, {.flow = &field}) == "  ##vv//\n^^<<<<<<\n");
    REQUIRE(ls::to_terminal(map, {}, {.colour = true}).starts_with("\x1b["));
    REQUIRE(ls::to_terminal(ls::grid{}).empty());
}

TEST_CASE("a large map is scaled to fit, and keeps its path") {
    const ls::grid map{1000, 700};
    const auto path = ls::find_path(map, {0, 0}, {999, 699});
    const std::string text = ls::to_terminal(map, {.path = &path}, {.columns = 80, .rows = 24});
    REQUIRE((text.find('\n') <= 80 && std::ranges::count(text, '\n') <= 24 && std::ranges::count(text, '*') > 50));
    REQUIRE((text.front() == 'S' && text.ends_with("G\n")));
}

TEST_CASE("hexes are staggered") {
    const auto walls = [](ls::cell) { return false; };
    REQUIRE(ls::to_terminal(ls::hex_grid::from_function(2, 2, walls, ls::hex_layout::odd_r)) == "#### \n ####\n");
    REQUIRE(ls::to_terminal(ls::hex_grid::from_function(2, 1, walls, ls::hex_layout::even_q)) == "  ##\n####\n##  \n");
}

TEST_CASE("SVG holds the walls and the path, and a title stays text") {
    const auto map = ls::grid::from_ascii({".##.", "...."});
    const auto path = ls::find_path(map, {0, 0}, {3, 0});
    const std::string svg = ls::to_svg(map, {.path = &path, .title = "<script>&\x01"});
    REQUIRE(svg.find("d='M0.5 -0.5h2v1h-2z'") != std::string::npos);
    REQUIRE(svg.find("points='0 0 0 1 3 1 3 0 '") != std::string::npos);
    REQUIRE(svg.find(">&lt;script&gt;&amp; </text>") != std::string::npos);
}

TEST_CASE("SVG draws each group of cells in its own colour, and a label stays text") {
    const auto map = ls::grid::from_ascii({".##.", "...."});
    const std::vector<ls::cell_group<ls::grid>> groups{{"a<b", {{1, 0}}}, {"c", {{2, 0}, {9, 9}}}};
    const std::string svg = ls::to_svg(map, {.groups = groups});
    REQUIRE(svg.find("fill='#1c7ed6' opacity='1' d='M0.5 -0.5h1v1h-1z'") != std::string::npos);
    REQUIRE(svg.find("fill='#f08c00' opacity='1' d='M1.5 -0.5h1v1h-1z'") != std::string::npos);
    REQUIRE(svg.find(" a&lt;b</text>") != std::string::npos);
}

#ifndef _WIN32
TEST_CASE("a terminal gets colour, unless NO_COLOR or TERM says otherwise") {
    const int pty = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE((pty >= 0 && grantpt(pty) == 0 && unlockpt(pty) == 0));
    std::FILE* const screen = fdopen(open(ptsname(pty), O_WRONLY | O_NOCTTY), "w");
    std::FILE* const file = std::tmpfile();
    REQUIRE((screen != nullptr && file != nullptr));
    winsize size{};
    size.ws_col = 91;
    size.ws_row = 17;
    REQUIRE(ioctl(fileno(screen), TIOCSWINSZ, &size) == 0);

    const auto has_colour = [](std::FILE* stream, const char* no_color, const char* term) {
        no_color != nullptr ? setenv("NO_COLOR", no_color, 1) : unsetenv("NO_COLOR");
        setenv("TERM", term, 1);
        return ls::detect_terminal(stream).colour;
    };
    CHECK(!has_colour(screen, "1", "xterm"));
    CHECK(!has_colour(screen, nullptr, "dumb"));
    CHECK(!has_colour(file, nullptr, "xterm"));
    CHECK(has_colour(screen, "", "xterm"));
    CHECK(has_colour(screen, nullptr, "xterm"));
    CHECK((ls::detect_terminal(screen).columns == 91 && ls::detect_terminal(screen).rows == 17));
    std::fclose(file);
    std::fclose(screen);
    close(pty);
}
#endif
