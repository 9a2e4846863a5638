/* molten [SCENE]: a live view in a window, a screensaver or a wallpaper. */
#include <stdlib.h>

#include "clock.h"
#include "jobs.h"
#include "live/keys.h"
#include "live/loop.h"
#include "live/overlay.h"
#include "setting_name.h"

enum { WINDOW_HEIGHT = 720, BACKDROP_FPS = 30 };

typedef struct {
    Front front;
    Screen screen;
    Overlay overlay;
} Window;

/* ---- Input ---- */

static void point(Window *window, void (*gesture)(molten_scene *, molten_pointer *, double, double, double), int x,
                  int y) {
    View *view = &window->front.view;
    int width = 1, height = 1;
    SDL_GetWindowSize(window->screen.window, &width, &height);
    gesture(view->scene, &view->pointer, (x + 0.5) / width, (y + 0.5) / height, clock_seconds());
}

/* Closes one thing, and the window last. */
static void back_out(Window *window) {
    View *view = &window->front.view;
    if (!view->help && window->overlay.panel) window->overlay.panel = false;
    else if (!view->help && screen_is_full(&window->screen)) screen_set_full(&window->screen, false);
    else press_key(view, KEY_ESCAPE);
}

static void take_key(Window *window, const SDL_KeyboardEvent *event) {
    View *view = &window->front.view;
    const SDL_Keycode key = event->keysym.sym;
    if (event->keysym.mod & (KMOD_ALT | KMOD_GUI)) return; /* the window manager's */
    if (event->repeat && key != SDLK_UP && key != SDLK_DOWN && key != SDLK_PERIOD) return;
    switch (key) {
    case SDLK_TAB: window->overlay.panel = HAS_PANEL && !window->overlay.panel; break;
    case SDLK_f:
    case SDLK_F11: screen_set_full(&window->screen, !screen_is_full(&window->screen)); break;
    case SDLK_m: screen_move_to_next_monitor(&window->screen); break;
    case SDLK_ESCAPE: back_out(window); break;
    case SDLK_SLASH:
    case SDLK_F1: press_key(view, 'h'); break;
    case SDLK_UP: press_key(view, KEY_UP); break;
    case SDLK_DOWN: press_key(view, KEY_DOWN); break;
    default:
        if (key < KEY_UP) press_key(view, key);
    }
    window->front.urgent = true;
}

static void take_event(Window *window, const SDL_Event *event) {
    View *view = &window->front.view;
    const SDL_MouseButtonEvent *button = &event->button;
    switch (event->type) {
    case SDL_QUIT: view->quitting = true; break;
    case SDL_KEYDOWN: take_key(window, &event->key); break;
    case SDL_MOUSEWHEEL: view_scroll(view, event->wheel.preciseY); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (button->button == SDL_BUTTON_LEFT)
            point(window, button->state ? molten_press : molten_release, button->x, button->y);
        break;
    case SDL_WINDOWEVENT:
        window->front.urgent |=
            event->window.event == SDL_WINDOWEVENT_EXPOSED || event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
        break;
    default: x11_hear(&window->screen.x11, window->screen.window, event);
    }
}

static void take_events(Window *window) {
    SDL_Point mouse = {0};
    bool moved = false;
    /* The panel understands one press or release a frame. The rest wait their turn. */
    for (SDL_Event event; !overlay_is_busy(&window->overlay) && SDL_PollEvent(&event);) {
        if (overlay_take(&window->overlay, &event)) continue;
        take_event(window, &event);
        if (event.type == SDL_MOUSEMOTION) mouse = (SDL_Point){event.motion.x, event.motion.y}, moved = true;
        if (event.type == SDL_MOUSEBUTTONDOWN) moved = false;
    }
    if (moved) point(window, molten_drag, mouse.x, mouse.y);
}

static void update_title(const Window *window) {
    const View *view = &window->front.view;
    char title[4 * MOLTEN_TEXT_SIZE], wheel[2 * MOLTEN_TEXT_SIZE] = "";
    molten_setting now;
    if (view->wheel.key &&
        molten_get(view->scene, setting_name(view->wheel.section, view->wheel.key).text, &now, NULL) == MOLTEN_OK)
        SDL_snprintf(wheel, sizeof wheel, ", %s %s", now.key, now.value);
    SDL_snprintf(title, sizeof title, "Molten: %s%s%s", molten_describe(view->scene).scene, wheel,
                 view->paused ? " (paused)" : "");
    if (SDL_strcmp(title, SDL_GetWindowTitle(window->screen.window)) != 0)
        SDL_SetWindowTitle(window->screen.window, title);
}

static Exit listen_to_window(Front *front) {
    Window *window = (Window *)front;
    const Options *options = front->view.options;
    take_events(window);
    front->view.quitting |= window->screen.x11.orphaned;
    if (!is_backdrop(options)) update_title(window);
    const double refresh = screen_refresh_rate(&window->screen);
    const double cap = options->fps > 0 ? options->fps : is_backdrop(options) ? BACKDROP_FPS : refresh;
    front->synced = window->screen.vsync && cap >= refresh;
    front->fps = front->synced ? refresh : cap;
    front->hidden = screen_is_hidden(&window->screen) && !overlay_is_busy(&window->overlay);
    front->urgent |= overlay_is_moving(&window->overlay);
    return DONE;
}

/* ---- Output ---- */

static Exit draw_window(Front *front) {
    Window *window = (Window *)front;
    const Exit result = screen_draw(&window->screen, &front->view);
    if (result != DONE) return result;
    if (!is_backdrop(front->view.options)) overlay_draw(&window->overlay, &window->screen, &front->view);
    screen_show(&window->screen);
    return DONE;
}

/* Xlib exits when the display goes away, as at logging out. */
static void save_recording(int status, void *view) {
    (void)status;
    recording_finish(&((View *)view)->recording, ((View *)view)->scene);
}

Exit run_window(const Options *options) {
    static Window window = {.front = {listen_to_window, draw_window}};
    View *view = &window.front.view;
    Exit result = view_load(view, options, WINDOW_HEIGHT);
    if (result == DONE) result = screen_open(&window.screen, view);
    if (result == DONE) {
        if (!is_backdrop(options)) show_hint(view, HAS_PANEL);
        on_exit(save_recording, view);
        result = run_live(&window.front);
    }
    overlay_close(&window.overlay);
    result = view_close(view, result);
    screen_close(&window.screen);
    return result;
}
