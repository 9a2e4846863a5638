#include "live/screen.h"

#include "stage.h"

enum { WINDOW_HEIGHT = 720, USUAL_REFRESH_RATE = 60 };

static molten_gl_function find_gl_function(const char *name) {
    union {
        void *object;
        molten_gl_function function;
    } address = {SDL_GL_GetProcAddress(name)};
    return address.function;
}

static SDL_Window *make_window(const molten_def *def, Uint32 flags) {
    return SDL_CreateWindow("Molten", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, def->width, def->height,
                            flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

static void close_window(Screen *screen) {
    if (screen->context) SDL_GL_DeleteContext(screen->context);
    if (screen->window) SDL_DestroyWindow(screen->window);
    screen->context = screen->window = NULL;
}

static bool open_gl_window(Screen *screen, const molten_def *def) {
    static const struct {
        int profile, major, minor;
    } versions[] = {
        {SDL_GL_CONTEXT_PROFILE_CORE, 4, 3}, {SDL_GL_CONTEXT_PROFILE_CORE, 3, 3}, {SDL_GL_CONTEXT_PROFILE_ES, 3, 0}};
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (size_t i = 0; i < SDL_arraysize(versions) && !screen->context; i++) {
        close_window(screen);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, versions[i].profile);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, versions[i].major);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, versions[i].minor);
        screen->window = make_window(def, SDL_WINDOW_OPENGL);
        if (screen->window) screen->context = SDL_GL_CreateContext(screen->window);
    }
    if (screen->context) SDL_GL_SetSwapInterval(1);
    return screen->context != NULL;
}

static Exit start_video(void) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* Left to itself, SDL would settle for a window that nobody can see. */
    SDL_SetHint(SDL_HINT_VIDEODRIVER, SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return failed("cannot open a window (%s); without a display, use molten render", SDL_GetError());
    /* X11 takes pixels ten times as fast directly as through GL. Wayland has no direct way. */
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return DONE;
}

Exit screen_open(Screen *screen, const Options *options, const molten_recipe *recipe) {
    molten_def def = def_for(options, recipe, WINDOW_HEIGHT);
    *screen = (Screen){.width = def.width, .height = def.height};
    Exit result = start_video();
    if (result != DONE) return result;
    if (def.backend != MOLTEN_BACKEND_CPU) {
        if (open_gl_window(screen, &def)) def.gl_loader = find_gl_function;
        else if (def.backend == MOLTEN_BACKEND_AUTO) say("using the CPU: %s", SDL_GetError());
        else return failed("cannot open a GL window (%s); try --backend cpu", SDL_GetError());
    }
    result = create_scene(&def, options, &screen->scene);
    if (result != DONE) return result;
    if (molten_describe(screen->scene).backend == MOLTEN_BACKEND_CPU) {
        close_window(screen);
        screen->window = make_window(&def, 0);
        if (!screen->window) return failed("cannot open a window: %s", SDL_GetError());
    }
    SDL_ShowWindow(screen->window);
    return DONE;
}

void screen_close(Screen *screen) {
    molten_destroy(&screen->scene);
    close_window(screen);
    SDL_Quit();
}

static Exit fit(Screen *screen, int width, int height) {
    if (width == screen->width && height == screen->height) return DONE;
    screen->width = width;
    screen->height = height;
    molten_error error;
    return outcome(molten_resize(screen->scene, width, height, &error), &error);
}

static Exit draw_with_gl(Screen *screen) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(screen->window, &width, &height);
    molten_error error;
    Exit result = fit(screen, width, height);
    if (result == DONE) result = outcome(molten_draw_gl(screen->scene, 0, &error), &error);
    SDL_GL_SwapWindow(screen->window);
    return result;
}

static Exit draw_pixels(Screen *screen) {
    const SDL_Surface *surface = SDL_GetWindowSurface(screen->window);
    if (!surface) return failed("cannot draw in the window: %s", SDL_GetError());
    const Uint32 red = surface->format->Rmask;
    if (surface->format->BytesPerPixel != 4 || (red != 0xFF && red != 0xFF0000))
        return failed("the window needs a display with 8 bits a channel, not %s",
                      SDL_GetPixelFormatName(surface->format->format));
    const molten_pixels pixels = {surface->pixels, (size_t)surface->pitch, .bgra = red != 0xFF};
    molten_error error;
    Exit result = fit(screen, surface->w, surface->h);
    if (result == DONE) result = outcome(molten_draw(screen->scene, &pixels, &error), &error);
    SDL_UpdateWindowSurface(screen->window);
    return result;
}

Exit screen_draw(Screen *screen) { return screen->context ? draw_with_gl(screen) : draw_pixels(screen); }

double screen_refresh_rate(const Screen *screen) {
    SDL_DisplayMode mode;
    const bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(screen->window), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
}
