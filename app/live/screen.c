#include "live/screen.h"

#include <glob.h>

enum { USUAL_REFRESH_RATE = 60 };
static const double MOST_OF_MONITOR = 0.9; /* that a new window takes, unless its size was given */

static molten_gl_function find_gl_function(const char *name) {
    union {
        void *object;
        molten_gl_function function;
    } address = {SDL_GL_GetProcAddress(name)};
    return address.function;
}

/* ---- Opening ---- */

static Exit start_video(const Options *options) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* Left to itself, SDL would settle for a window that nobody can see. */
    SDL_SetHint(SDL_HINT_VIDEODRIVER, SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return failed("cannot open a window (%s); without a display, use molten term or molten render", SDL_GetError());
    /* X11 takes pixels ten times as fast directly as through GL. Wayland has no direct way. */
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (options->monitor <= SDL_GetNumVideoDisplays()) return DONE;
    return misused("there is no monitor %d: this display has %d", options->monitor, SDL_GetNumVideoDisplays());
}

static int monitor_of(const Options *options) { return SDL_max(options->monitor - 1, 0); }

static void centre_on(const Screen *screen, int monitor) {
    const int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)monitor);
    SDL_SetWindowPosition(screen->window, centre, centre);
}

static void make_window(Screen *screen, const View *view, Uint32 flags) {
    const Options *options = view->options;
    const int place = (int)(options->monitor ? SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)monitor_of(options))
                                             : SDL_WINDOWPOS_UNDEFINED);
    if (options->fullscreen && !is_backdrop(options)) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    screen->window = SDL_CreateWindow("Molten", place, place, view->def.width, view->def.height,
                                      flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

static void close_window(Screen *screen) {
    if (screen->context) SDL_GL_DeleteContext(screen->context);
    if (screen->window) SDL_DestroyWindow(screen->window);
    x11_let_go(&screen->x11);
    *screen = (Screen){0};
}

/* Loading software GL, only to turn it down, would take longer than all the rest of starting. */
static bool has_gpu(void) {
    glob_t devices;
    const bool found = glob("/dev/{dri/*,nvidia*,dxg,mali*}", GLOB_BRACE, NULL, &devices) == 0;
    globfree(&devices);
    return found;
}

static void try_gl_window(Screen *screen, const View *view) {
    static const struct {
        int profile, major, minor;
    } versions[] = {
        {SDL_GL_CONTEXT_PROFILE_CORE, 4, 3}, {SDL_GL_CONTEXT_PROFILE_CORE, 3, 3}, {SDL_GL_CONTEXT_PROFILE_ES, 3, 0}};
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (size_t i = 0; i < SDL_arraysize(versions) && !screen->context; i++) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, versions[i].profile);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, versions[i].major);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, versions[i].minor);
        make_window(screen, view, SDL_WINDOW_OPENGL);
        if (screen->window) screen->context = SDL_GL_CreateContext(screen->window);
        if (!screen->context) close_window(screen);
    }
    screen->vsync = screen->context && SDL_GL_SetSwapInterval(1) == 0;
}

static Exit offer_gl(Screen *screen, View *view) {
    const bool optional = view->def.backend == MOLTEN_BACKEND_AUTO;
    if (optional && !has_gpu()) {
        say("using the CPU: this machine has no GPU");
        return DONE;
    }
    try_gl_window(screen, view);
    if (screen->context) view->def.gl_loader = find_gl_function;
    else if (optional) say("using the CPU: %s", SDL_GetError());
    else return failed("cannot open a GL window (%s); try --backend cpu", SDL_GetError());
    return DONE;
}

/* Makes a plain window if there is none yet, and gives it its place and size. */
static Exit settle_window(Screen *screen, View *view) {
    const Options *options = view->options;
    if (!screen->window) make_window(screen, view, 0);
    if (!screen->window) return failed("cannot open a window: %s", SDL_GetError());
    SDL_Rect size = {0, 0, view->def.width, view->def.height}, monitor = size;
    const Exit result = x11_adopt(&screen->x11, screen->window, options, &size);
    if (result != DONE) return result;
    SDL_GetDisplayBounds(monitor_of(options), &monitor);
    if (!options->width && !view->scene && !is_backdrop(options)) {
        const double room = MOST_OF_MONITOR * SDL_min((double)monitor.w / size.w, (double)monitor.h / size.h);
        const double zoom = SDL_min(x11_zoom(&screen->x11), room);
        size = (SDL_Rect){0, 0, (int)SDL_ceil(zoom * size.w), (int)SDL_ceil(zoom * size.h)};
    }
    if (size.w != view->def.width || size.h != view->def.height) SDL_SetWindowSize(screen->window, size.w, size.h);
    if (options->monitor && !is_backdrop(options)) centre_on(screen, monitor_of(options));
    return screen_is_full(screen) ? view_resize(view, monitor.w, monitor.h) : view_resize(view, size.w, size.h);
}

Exit screen_open(Screen *screen, View *view) {
    Exit result = start_video(view->options);
    if (result == DONE && view->def.backend != MOLTEN_BACKEND_CPU) result = offer_gl(screen, view);
    if (result == DONE) result = settle_window(screen, view);
    if (result == DONE) result = view_start(view);
    if (result == DONE && screen->context && view->def.backend == MOLTEN_BACKEND_CPU) {
        close_window(screen);
        result = settle_window(screen, view);
    }
    if (result == DONE) x11_show(&screen->x11, screen->window);
    return result;
}

void screen_close(Screen *screen) {
    close_window(screen);
    SDL_Quit();
}

/* ---- Drawing ---- */

static Exit draw_with_gl(const Screen *screen, View *view) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(screen->window, &width, &height);
    molten_error error;
    const Exit result = view_resize(view, width, height);
    return result == DONE ? outcome(molten_draw_gl(view->scene, 0, &error), &error) : result;
}

static Exit draw_pixels(Screen *screen, View *view) {
    const SDL_Surface *surface = screen->surface = SDL_GetWindowSurface(screen->window);
    if (!surface) return failed("cannot draw in the window: %s", SDL_GetError());
    const Uint32 red = surface->format->Rmask;
    if (surface->format->BytesPerPixel != 4 || (red != 0xFF && red != 0xFF0000))
        return failed("the window needs a display with 8 bits a channel, not %s",
                      SDL_GetPixelFormatName(surface->format->format));
    const molten_pixels pixels = {surface->pixels, (size_t)surface->pitch, .bgra = red != 0xFF, .premultiplied = true};
    molten_error error;
    const Exit result = view_resize(view, surface->w, surface->h);
    return result == DONE ? outcome(molten_draw(view->scene, &pixels, &error), &error) : result;
}

Exit screen_draw(Screen *screen, View *view) {
    return screen->context ? draw_with_gl(screen, view) : draw_pixels(screen, view);
}

void screen_show(const Screen *screen) {
    if (screen->context) SDL_GL_SwapWindow(screen->window);
    else SDL_UpdateWindowSurface(screen->window);
}

/* ---- Where it is ---- */

bool screen_is_hidden(const Screen *screen) {
    const Uint32 out_of_sight = screen->x11.host ? 0 : SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED;
    return screen->x11.covered || SDL_GetWindowFlags(screen->window) & out_of_sight;
}

double screen_refresh_rate(const Screen *screen) {
    SDL_DisplayMode mode;
    const bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(screen->window), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
}

bool screen_is_full(const Screen *screen) { return SDL_GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN; }

void screen_set_full(const Screen *screen, bool full) {
    SDL_SetWindowFullscreen(screen->window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void screen_move_to_next_monitor(const Screen *screen) {
    const int monitors = SDL_GetNumVideoDisplays();
    if (monitors < 2) {
        say("there is no other monitor");
        return;
    }
    const int next = (SDL_GetWindowDisplayIndex(screen->window) + 1) % monitors;
    const bool full = screen_is_full(screen);
    screen_set_full(screen, false);
    centre_on(screen, next);
    screen_set_full(screen, full);
}
