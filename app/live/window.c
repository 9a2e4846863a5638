/* molten [SCENE]: input and pacing for the window. */
#include "clock.h"
#include "interrupt.h"
#include "jobs.h"
#include "live/screen.h"

static const double HIDDEN_FPS = 10; /* how often a hidden window looks for events */

typedef struct {
    Screen screen;
    molten_pointer pointer;
    bool quitting;
} Window;

static void point(Window *window, void (*gesture)(molten_scene *, molten_pointer *, double, double, double), int x,
                  int y) {
    int width = 1, height = 1;
    SDL_GetWindowSize(window->screen.window, &width, &height);
    gesture(window->screen.scene, &window->pointer, (x + 0.5) / width, (y + 0.5) / height, clock_seconds());
}

static void scroll(Window *window, double notches) {
    const molten_setting control = molten_scroll(window->screen.scene, notches);
    char title[2 * MOLTEN_TEXT_SIZE];
    SDL_snprintf(title, sizeof title, "Molten: %s %sx", control.key, control.value);
    SDL_SetWindowTitle(window->screen.window, title);
}

static void handle_events(Window *window) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        const bool left = event.button.button == SDL_BUTTON_LEFT;
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_q || key == SDLK_ESCAPE) window->quitting = true;
        if (event.type == SDL_MOUSEBUTTONDOWN && left) point(window, molten_press, event.button.x, event.button.y);
        if (event.type == SDL_MOUSEBUTTONUP && left) point(window, molten_release, event.button.x, event.button.y);
        if (event.type == SDL_MOUSEWHEEL) scroll(window, event.wheel.preciseY);
    }
    int x = 0, y = 0;
    SDL_GetMouseState(&x, &y);
    point(window, molten_drag, x, y);
}

static Exit show_frame(Window *window, double elapsed) {
    molten_error error;
    const Exit result = outcome(molten_advance(window->screen.scene, elapsed, &error), &error);
    return result == DONE ? screen_draw(&window->screen) : result;
}

static Exit run_frames(Window *window, const Options *options) {
    const double began = clock_seconds();
    Exit result = DONE;
    for (double previous = began, due = began; result == DONE && !window->quitting && !interrupted();) {
        const double now = clock_seconds();
        handle_events(window);
        const bool hidden = SDL_GetWindowFlags(window->screen.window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED);
        if (!hidden) result = show_frame(window, now - previous);
        if (options->duration >= 0 && now - began >= options->duration) break;
        previous = now;
        const double fps = hidden ? HIDDEN_FPS : options->fps > 0 ? options->fps : screen_refresh_rate(&window->screen);
        due = SDL_max(due + 1 / fps, now);
        clock_sleep_until(due);
    }
    return result;
}

Exit run_window(const Options *options, const molten_recipe *recipe) {
    Window window = {0};
    Exit result = screen_open(&window.screen, options, recipe);
    if (result == DONE) result = run_frames(&window, options);
    screen_close(&window.screen);
    return result;
}
