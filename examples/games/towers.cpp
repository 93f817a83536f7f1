// Tower defence in the terminal: one flow field steers every enemy, and no tower may seal their way.
#include <lodestar/draw/terminal.hpp>
#include <lodestar/lodestar.hpp>

#include "../keyboard.hpp"
#include "arguments.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

namespace ls = lodestar;

namespace {

constexpr int width = 31;
constexpr int height = 11;
constexpr ls::cell spawn{0, height / 2};
constexpr ls::cell base{width - 1, height / 2};
constexpr int wave = 40;          // enemies in a game
constexpr int most_turns = 2000;  // or a player could send them to and fro for ever

struct enemy {
    ls::cell at;
    int health;
};

struct game {
    ls::grid map{width, height, ls::moves::four};
    ls::flow_field<ls::grid> field{map, base};  // the way to the base from every cell, shared by all enemies
    std::vector<enemy> enemies;
    ls::cell cursor{width / 2, height / 2};
    const char* message = "Keep the enemies from S away from B.";
    int turns = 0, sent = 0, placed = 0, refused = 0, stopped = 0, escaped = 0;

    bool is_over() const { return stopped + escaped == wave || turns == most_turns; }

    void toggle_tower() {
        std::vector<ls::cell> need_a_way{spawn};
        for (const enemy& each : enemies) need_a_way.push_back(each.at);

        if (map.is_blocked(cursor)) {
            map.set_blocked(cursor, false);
            message = "Tower removed.";
        } else if (cursor == base || std::ranges::count(need_a_way, cursor) > 0) {
            message = "That cell is taken.";
        } else if (field.would_cut_off({cursor}, need_a_way)) {  // asks without changing the map
            ++refused;
            message = "Refused: that tower would seal the way.";
        } else {
            map.set_blocked(cursor, true);
            ++placed;
            message = "Tower placed.";
        }
        field.update();  // Repairs only what the edit changed. Enemies keep no paths, so all are now rerouted.
    }

    void play_turn() {
        for (enemy& each : enemies) {
            each.at = *field.next(each.at);  // never empty, as no tower was allowed to cut an enemy off
            for (int dy = -1; dy <= 1; ++dy) {
                for (int dx = -1; dx <= 1; ++dx) {
                    const ls::cell beside = each.at + ls::cell{dx, dy};
                    if (map.contains(beside) && map.is_blocked(beside)) --each.health;
                }
            }
        }
        stopped += static_cast<int>(std::erase_if(enemies, [](const enemy& each) { return each.health <= 0; }));
        escaped += static_cast<int>(std::erase_if(enemies, [](const enemy& each) { return each.at == base; }));
        if (turns++ % 6 == 0 && sent < wave) enemies.push_back({spawn, 6 + 3 * sent++});
    }
};

// Tries to wall off every fourth column. Each wall keeps a gap only because its last tower is refused.
void play_itself(game& now, std::mt19937& random) {
    std::vector<ls::cell> sites;
    for (int x = 3; x < width - 1; x += 4)
        for (int y = 0; y < height; ++y)
            if (now.map.is_open({x, y})) sites.emplace_back(x, y);
    now.cursor = sites[random() % sites.size()];
    now.toggle_tower();
}

void obey(game& now, int key) {
    const ls::cell step{(key == keyboard::right) - (key == keyboard::left),
                        (key == keyboard::down) - (key == keyboard::up)};
    if (now.map.contains(now.cursor + step)) now.cursor = now.cursor + step;
    if (key == ' ') now.toggle_tower();
}

void draw(const game& now, bool colour, const char* line_end) {
    std::vector<ls::cell> way;
    for (ls::cell c = spawn; c != base; c = *now.field.next(c)) way.push_back(c);

    const auto look_of = [&](ls::cell c) -> std::pair<char, const char*> {
        if (c == spawn || c == base) return {c == spawn ? 'S' : 'B', "1;32"};
        if (std::ranges::count(now.enemies, c, &enemy::at) > 0) return {'e', "1;31"};
        if (now.map.is_blocked(c)) return {'T', "1;36"};
        if (std::ranges::count(way, c) > 0) return {'*', "33"};
        return {'.', "2"};
    };
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x <= width; ++x) {
            std::putchar(now.cursor == ls::cell{x, y} ? '[' : now.cursor == ls::cell{x - 1, y} ? ']' : ' ');
            if (x == width) break;
            const auto [symbol, style] = look_of({x, y});
            if (colour) std::printf("\x1b[%sm", style);
            std::printf("%c%s", symbol, colour ? "\x1b[0m" : "");
        }
        std::fputs(line_end, stdout);
    }
    std::printf("%s%s", now.message, line_end);
    std::printf("The way is %zu steps. %d of %d enemies stopped, %d escaped.%s", way.size(), now.stopped, wave,
                now.escaped, line_end);
}

// Keys act at once, but turns keep their own pace.
void play_at_terminal(game& now, bool automatic, std::mt19937& random, bool colour) {
    using clock = std::chrono::steady_clock;
    keyboard keys;
    std::fputs("\x1b[2J", stdout);
    for (auto next_turn = clock::now(); !now.is_over();) {
        if (clock::now() >= next_turn) {
            if (automatic) play_itself(now, random);
            now.play_turn();
            next_turn = clock::now() + std::chrono::milliseconds{automatic ? 80 : 300};
        }
        std::fputs("\x1b[H", stdout);
        draw(now, colour, "\x1b[K\r\n");
        std::fputs("Arrows move, Space places or removes a tower, Q quits.\r\n", stdout);
        std::fflush(stdout);

        const int key = keys.read(20);
        if (key == 'q' || key == 'Q') break;
        if (!automatic) obey(now, key);
    }
}

}  // namespace

int main(int argc, char** argv) {
    bool automatic = false;
    int seed = 1;
    for (int i = 1; i < argc; ++i) {
        const std::string_view option = argv[i];
        if (option == "--auto") {
            automatic = true;
        } else if (option == "--seed") {
            if (!read_number("--seed", ++i < argc ? argv[i] : "", 0, 1'000'000'000, seed)) return 2;
        } else {
            if (option != "--help") std::fprintf(stderr, "unknown option '%s'\n", argv[i]);
            std::fputs("usage: lodestar_towers [--auto] [--seed N]\n", option == "--help" ? stdout : stderr);
            return option == "--help" ? 0 : 2;
        }
    }

    game now;
    std::mt19937 random{static_cast<unsigned>(seed)};
    const ls::terminal_style terminal = ls::detect_terminal(stdout);
    if (keyboard::available()) {
        if (terminal.columns < 2 * width + 2 || terminal.rows < height + 4) {
            std::fprintf(stderr, "the terminal must have at least %d columns and %d rows\n", 2 * width + 2, height + 4);
            return 1;
        }
        play_at_terminal(now, automatic, random, terminal.colour);
    } else {
        while (!now.is_over()) {
            play_itself(now, random);
            now.play_turn();
        }
        draw(now, terminal.colour, "\n");
    }
    std::printf("%d towers placed, %d refused, %d enemies stopped, %d escaped\n", now.placed, now.refused, now.stopped,
                now.escaped);
}
