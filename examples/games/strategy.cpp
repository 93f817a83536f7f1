// A strategy game in an SDL2 window: the mouse, the picture and the game loop. The crowd is in army.hpp.
#include "arguments.hpp"
#include "army.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <optional>
#include <string_view>

namespace {

constexpr int tile = 20;  // pixels

int fail(const char* what) {
    std::fprintf(stderr, "%s: %s\n", what, SDL_GetError());
    return 1;
}

int pixel_of(double at) { return static_cast<int>(std::lround((at + 0.5) * tile)); }
ls::point point_of(int x, int y) { return {x / double{tile} - 0.5, y / double{tile} - 0.5}; }

struct controls {
    ls::point pointer{};
    std::optional<ls::point> dragged_from;
    bool quit = false;

    void handle(const SDL_Event& event, army& game) {
        const bool is_press = event.type == SDL_MOUSEBUTTONDOWN;
        if (event.type == SDL_MOUSEMOTION) pointer = point_of(event.motion.x, event.motion.y);
        if (is_press || event.type == SDL_MOUSEBUTTONUP) {
            pointer = point_of(event.button.x, event.button.y);
            if (event.button.button == SDL_BUTTON_RIGHT && is_press)
                game.order(pointer, (SDL_GetModState() & KMOD_SHIFT) != 0);
            if (event.button.button == SDL_BUTTON_LEFT) {
                if (dragged_from) game.select(*dragged_from, pointer);
                dragged_from = is_press ? std::optional{pointer} : std::nullopt;
            }
        }
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (key == SDLK_b) game.build(ls::cell_at(pointer));
        quit = quit || event.type == SDL_QUIT || key == SDLK_q || key == SDLK_ESCAPE;
    }
};

// It uses the controls as a player would: it selects everyone, sends them over the river, and builds in their way.
void play_itself(int frame, controls& input, army& game) {
    const auto mouse = [&](Uint32 type, Uint8 button, ls::point at) {
        SDL_Event event{};
        event.button.type = type, event.button.button = button;
        event.button.x = pixel_of(at.x), event.button.y = pixel_of(at.y);
        input.handle(event, game);
    };
    if (frame == 1) {
        mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, {0, 8});
        mouse(SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, {12, 23});
        mouse(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, {40, 15});
    }
    if (frame == 60) game.build({13, 11});
    if (frame == 120) game.build({19, 8});
    if (frame == 240) game.build({31, 10});
}

void draw(SDL_Surface* screen, const army& game, const controls& input) {
    const auto fill = [&](SDL_Rect box, SDL_Color colour) {
        SDL_FillRect(screen, &box, SDL_MapRGB(screen->format, colour.r, colour.g, colour.b));
    };
    const auto disc = [&](ls::point centre, double radius, SDL_Color colour) {
        const auto reach = static_cast<int>(radius * tile);
        for (int y = -reach; y <= reach; ++y) {
            const auto half = static_cast<int>(std::lround(std::sqrt(reach * reach - y * y)));
            fill({pixel_of(centre.x) - half, pixel_of(centre.y) + y, 2 * half, 1}, colour);
        }
    };
    constexpr SDL_Color white{255, 255, 255, 255};
    constexpr std::array<SDL_Color, 4> lands{
        {{74, 112, 62, 255}, {70, 78, 48, 255}, {52, 92, 150, 255}, {150, 110, 80, 255}}};
    for (int y = 0; y < game.map.height(); ++y)
        for (int x = 0; x < game.map.width(); ++x)
            for (const land kind : {land::grass, land::marsh, land::water, land::building})
                if (game.map.kind({x, y}) == kind)
                    fill({x * tile, y * tile, tile, tile}, lands[static_cast<std::size_t>(kind)]);
    for (const unit& each : game.units) {
        const bool is_unable = game.crowd.state(each.agent) == ls::agent_state::unable;
        if (each.is_selected) disc(game.crowd.position(each.agent), each.radius, white);
        disc(game.crowd.position(each.agent), each.radius - (each.is_selected ? 0.1 : 0),
             is_unable ? SDL_Color{235, 60, 70, 255} : SDL_Color{240, 190, 70, 255});
    }
    if (!input.dragged_from) return;
    const auto [left, right] = std::minmax({pixel_of(input.dragged_from->x), pixel_of(input.pointer.x)});
    const auto [top, bottom] = std::minmax({pixel_of(input.dragged_from->y), pixel_of(input.pointer.y)});
    for (const int x : {left, right}) fill({x, top, 1, bottom - top}, white);
    for (const int y : {top, bottom}) fill({left, y, right - left, 1}, white);
}

}  // namespace

int main(int argc, char** argv) {
    window_arguments asked;
    const auto early_exit =
        asked.read(argc, argv,
                   "usage: lodestar_strategy [--frames N] [--screenshot FILE.bmp]\n"
                   "Drag to select units, and right-click to send them; with Shift they keep their "
                   "shape.\nB places a building; Q or Escape quits. With --frames it plays itself.\n");
    if (early_exit) return *early_exit;

    army game;
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail("SDL");
    SDL_Window* window =
        SDL_CreateWindow("Lodestar: drag to select, right-click to send, B to build", SDL_WINDOWPOS_CENTERED,
                         SDL_WINDOWPOS_CENTERED, game.map.width() * tile, game.map.height() * tile, 0);
    if (window == nullptr) return fail("SDL");
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const bool watched = driver != "dummy" && driver != "offscreen";

    controls input;
    const auto count = [&](auto holds) {
        return static_cast<int>(std::ranges::count_if(game.units, holds, &unit::agent));
    };
    int frames_in_walls = 0;
    SDL_Surface* screen = nullptr;
    for (int frame = 1; !input.quit; ++frame) {
        const Uint32 began = SDL_GetTicks();
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) input.handle(event, game);
        if (asked.frames > 0) play_itself(frame, input, game);
        game.crowd.step(1.0 / 60);
        if (count([&](auto agent) { return game.map.is_blocked(ls::cell_at(game.crowd.position(agent))); }) > 0)
            ++frames_in_walls;
        const bool is_at_rest =
            count([&](auto agent) { return game.crowd.state(agent) != ls::agent_state::arrived; }) == 0;
        if (asked.frames > 0 && (frame == asked.frames || is_at_rest)) input.quit = true;
        if (!watched && !input.quit) continue;

        screen = SDL_GetWindowSurface(window);
        if (screen == nullptr) return fail("SDL");
        draw(screen, game, input);
        SDL_UpdateWindowSurface(window);
        SDL_Delay(16 - std::min<Uint32>(16, SDL_GetTicks() - began));
    }
    if (asked.screenshot != nullptr && SDL_SaveBMP(screen, asked.screenshot) != 0) return fail("--screenshot");
    SDL_DestroyWindow(window);
    SDL_Quit();

    std::printf("searches: %zu\nbuildings placed: %d\n", game.crowd.searches(), game.buildings);
    std::printf("frames inside a wall: %d\n%d of %zu units are across the river\n", frames_in_walls,
                count([&](auto agent) { return game.crowd.position(agent).x > army::river + 3; }), game.units.size());
}
