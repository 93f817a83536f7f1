// A monster chase in an SDL2 window: the Tiled level, the player and the game loop. The search is in monster.hpp.
#include <lodestar/io/tiled.hpp>
#include <lodestar/lodestar.hpp>

#include "arguments.hpp"
#include "monster.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

namespace {

constexpr int tile = 24;               // pixels
constexpr double player_speed = 0.09;  // cells a frame

int fail(const char* what, const char* why) {
    std::fprintf(stderr, "%s: %s\n", what, why);
    return 1;
}

// Each axis moves alone, so that the player slides along walls.
void steer(const ls::grid& map, ls::point& player) {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const double dx = held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT];
    const double dy = held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP];
    const double stride = player_speed / std::max(1.0, std::hypot(dx, dy));
    for (const ls::point step : {ls::point{dx * stride, 0}, ls::point{0, dy * stride}})
        if (ls::line_of_sight(map, player + step, player + step, 0.3)) player = player + step;
}

void draw(SDL_Surface* screen, const ls::grid& map, ls::point player, const monster& hunter) {
    const auto square = [&](ls::point centre, int side, Uint8 red, Uint8 green, Uint8 blue) {
        const auto edge = [&](double at) { return static_cast<int>(std::lround((at + 0.5) * tile)) - side / 2; };
        const SDL_Rect box{edge(centre.x), edge(centre.y), side, side};
        SDL_FillRect(screen, &box, SDL_MapRGB(screen->format, red, green, blue));
    };
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const ls::cell c{x, y};
            const ls::point centre = ls::centre_of(c);
            const auto shade = static_cast<Uint8>(map.is_open(c) ? 56 - 9 * map.cost(c) : 120);  // dearer is darker
            square(centre, tile, shade, shade, static_cast<Uint8>(shade + 12));
            if (map.kind(c) == ground::brick) square(centre, map.is_open(c) ? 8 : tile - 2, 178, 94, 56);
        }
    }
    for (int dot = 0; hunter.walked + 0.3 * dot < hunter.route.length(); ++dot)
        square(hunter.route.at(hunter.route.length() - 0.3 * dot).position, 4, 240, 200, 80);
    square(player, 14, 90, 200, 250);
    square(hunter.position, 18, 235, 60, 70);
}

}  // namespace

int main(int argc, char** argv) {
    window_arguments asked;
    const auto early_exit = asked.read(argc, argv,
                                       "usage: lodestar_chase [--frames N] [--screenshot FILE.bmp]\n"
                                       "Arrow keys run; Q or Escape quits. With --frames the player runs by itself.\n");
    if (early_exit) return *early_exit;
    const auto [frames, screenshot] = asked;

    // Every layer in the group "Walls" blocks. Reading one of them alone tells which walls are brick.
    auto level = ls::io::read_tiled_level(LODESTAR_DUNGEON);
    const auto bricks = ls::io::read_tiled_level(LODESTAR_DUNGEON, {.wall_layers = {"Bricks"}});
    if (!level || !bricks) return fail("level", (level ? bricks.error() : level.error()).message().c_str());
    ls::grid& map = level->squares;
    for (int y = 0; y < map.height(); ++y)
        for (int x = 0; x < map.width(); ++x)
            if (bricks->squares.is_blocked({x, y})) map.set_kind({x, y}, ground::brick);

    for (const char* name : {"player", "monster", "hideout"})
        if (!level->object(name)) return fail("the level lacks an object", name);
    const auto place = [&](const char* name) { return ls::centre_of(level->node_at(*level->object(name))); };
    ls::point player = place("player");
    const ls::follower escape{ls::find_smooth_path(map, player, place("hideout"), {.radius = 0.4})};
    monster hunter{map, place("monster")};

    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail("SDL", SDL_GetError());
    SDL_Window* window = SDL_CreateWindow("Lodestar: run with the arrow keys", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, map.width() * tile, map.height() * tile, 0);
    if (window == nullptr) return fail("SDL", SDL_GetError());
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const bool watched = driver != "dummy" && driver != "offscreen";

    int frame = 0, frames_in_walls = 0;
    bool caught = false, quit = false;
    SDL_Surface* screen = nullptr;
    while (!caught && !quit && (frames == 0 || frame < frames)) {
        const Uint32 began = SDL_GetTicks();
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            quit = quit || event.type == SDL_QUIT || key == SDLK_q || key == SDLK_ESCAPE;
        }
        ++frame;
        if (frames > 0) {
            player = escape.at(frame * player_speed).position;
        } else {
            steer(map, player);
        }
        hunter.update(player);
        if (map.is_blocked(ls::cell_at(hunter.position))) ++frames_in_walls;
        caught = std::hypot(player.x - hunter.position.x, player.y - hunter.position.y) < 0.65;

        screen = SDL_GetWindowSurface(window);
        if (screen == nullptr) return fail("SDL", SDL_GetError());
        draw(screen, map, player, hunter);
        SDL_UpdateWindowSurface(window);
        if (watched) SDL_Delay(16 - std::min<Uint32>(16, SDL_GetTicks() - began));
    }
    if (screenshot != nullptr && SDL_SaveBMP(screen, screenshot) != 0) return fail("--screenshot", SDL_GetError());
    if (caught && watched) SDL_Delay(1000);
    SDL_DestroyWindow(window);
    SDL_Quit();

    std::printf("searches: %d over %d frames, %d carried on as the map changed\n", hunter.searches,
                hunter.search_frames, hunter.outlasted_edits);
    std::printf("slowest corner: %.0f%% of full speed\n", 100 * hunter.lowest_pace);
    std::printf("walls broken: %d\nframes inside a wall: %d\n", hunter.walls_broken, frames_in_walls);
    std::printf("the player was %s after %d frames\n", caught ? "caught" : "still free", frame);
}
