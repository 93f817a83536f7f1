// A map and what was found on it, as text for a terminal. Not in the umbrella header.
#pragma once

#include <lodestar/core/detail/msvc_warnings.hpp>

LODESTAR_PUSH_WARNINGS
#include <lodestar/draw/layers.hpp>

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace lodestar {

struct terminal_style {
    bool colour = false;  ///< The sixteen ANSI colours, which every terminal has.
    int columns = 120;    ///< A larger map is scaled down to fit.
    int rows = 60;
};

[[nodiscard]] inline bool is_terminal(std::FILE* stream) {
#ifdef _WIN32
    return _isatty(_fileno(stream)) != 0;
#else
    return isatty(fileno(stream)) != 0;
#endif
}

/// Finds the size of the terminal behind `stream`. Colour is off if it is piped, or under `NO_COLOR` or `TERM=dumb`.
[[nodiscard]] inline terminal_style detect_terminal(std::FILE* stream = stdout) {
    const auto setting = [](const char* name) {
        return std::string_view{std::getenv(name) != nullptr ? std::getenv(name) : ""};
    };
    terminal_style style{is_terminal(stream) && setting("NO_COLOR").empty() && setting("TERM") != "dumb"};
#ifndef _WIN32
    if (winsize size{}; ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
        style.columns = size.ws_col;
        style.rows = size.ws_row;
    }
#endif
    return style;
}

namespace detail {

struct glyph {
    int walls = 0;
    int open = 0;
    double cost = 0;
    char mark = 0;  // of the topmost layer

    char symbol() const {
        if (mark != 0) return mark;
        if (walls >= open) return walls > 0 ? '#' : ' ';
        return cost / open > 1.25 ? '~' : ' ';
    }

    std::string_view colour() const {
        switch (symbol()) {
        case 'S': return "1;97;42";
        case 'G': return "1;97;41";
        case '*': return "30;103";
        case 'o': return "30;105";
        case '.': return "96;44";
        case '#': return "90;100";
        case '~': return "33;40";
        default: return walls + open > 0 ? "37;40" : "0";
        }
    }
};

}  // namespace detail

/// Returns lines of text, two characters to a cell. A hash is a wall, a tilde expensive ground, a dot explored, a star
/// the path and an o the line; S and G are the ends.
template <class World>
[[nodiscard]] std::string to_terminal(const World& map, const layers<World>& over = {}, terminal_style style = {}) {
    if (map.node_count() == 0) return "";
    // Characters to a unit of the page. Flat hexes are staggered downwards, so each takes two rows.
    point per_unit{2, 1};
    int tall = 1;
    if constexpr (traits_of<World>.is_hex) {
        tall = is_pointy(map.layout()) ? 1 : 2;
        per_unit = tall == 1 ? point{2, 1.1547005383792515} : point{2.309401076758503, 2};
    }
    const std::pair<point, point> bounds = detail::page_bounds(map);
    const auto place = [&](point at) {
        return cell_at({(at.x - bounds.first.x) * per_unit.x, (at.y - bounds.first.y) * per_unit.y});
    };
    const cell full = place(bounds.second) + cell{2, tall};
    const int scale = 1 + detail::larger((full.x - 1) / detail::larger(1, style.columns),
                                         (full.y - 1) / detail::larger(1, style.rows));
    const cell size{(full.x - 1) / scale + 1, (full.y - 1) / scale + 1};

    detail::vector<detail::glyph> page(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    const auto paint = [&](point at, auto change) {
        for (int part = 0; part < 2 * tall; ++part) {
            const cell spot = place(at);
            if (spot.x < 0 || spot.y < 0 || spot.x + 2 > full.x || spot.y + tall > full.y) return;
            const int index = (spot.y + part / 2) / scale * size.x + (spot.x + part % 2) / scale;
            change(page[static_cast<std::size_t>(index)]);
        }
    };
    const auto put = [&](point at, char symbol) { paint(at, [&](detail::glyph& each) { each.mark = symbol; }); };
    const auto mark = [&](auto node, char symbol) { put(detail::page_position(map, node), symbol); };
    for (node_id index = 0; index < map.node_count(); ++index) {
        const ticks entry = map.entry(map.node_at(index));
        paint(detail::page_position(map, map.node_at(index)), [&](detail::glyph& each) {
            ++(entry > 0 ? each.open : each.walls);
            each.cost += detail::ticks_to_steps(entry);
        });
    }
    for (const auto at : over.explored) {
        paint(detail::page_position(map, at),
              [](detail::glyph& each) { each.mark = each.open > each.walls ? '.' : each.mark; });
    }
    detail::each_arrow(map, over, [&](auto at, point heading) {
        const bool level = std::abs(heading.y) < 0.3;
        mark(at, level                       ? (heading.x > 0 ? '>' : '<')
                 : std::abs(heading.x) < 0.3 ? (heading.y > 0 ? 'v' : '^')
                 : heading.x * heading.y > 0 ? '\\'
                                             : '/');
    });
    if (over.path != nullptr) {
        for (const auto at : *over.path) mark(at, '*');
    }
    if (over.line != nullptr) {
        for (const point at : resample(*over.line, 0.5)) put(centre_of(cell_at(at)), 'o');
    }
    detail::each_end(map, over, [&](auto at, bool is_goal) { mark(at, is_goal ? 'G' : 'S'); });

    std::string text;
    std::string_view current;
    for (std::size_t i = 0; i < page.size(); ++i) {
        if (style.colour && page[i].colour() != current)
            text.append("\x1b[0;").append(current = page[i].colour()).append("m");
        text += page[i].symbol();
        if ((i + 1) % static_cast<std::size_t>(size.x) != 0) continue;
        text.append(style.colour ? "\x1b[0m\n" : "\n");
        current = {};
    }
    return text;
}

}  // namespace lodestar
LODESTAR_POP_WARNINGS
