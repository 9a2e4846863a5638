/* What X11 can do for a window beyond SDL: put it inside another program's or behind them all, and say when it is
 * covered. */
#pragma once

#include <SDL.h>

#include "options.h"

/* Starts as zeros, which is how it stays on Wayland. */
typedef struct {
    void *display;
    unsigned long window, host;
    bool follows_host; /* in size */
    bool covered, orphaned;
} X11Window;

static inline bool is_backdrop(const Options *options) {
    return options->root || options->wallpaper || options->window_id;
}

/* Call it before the window is first shown. Sets `*size` to what a backdrop must be. */
Exit x11_adopt(X11Window *x11, SDL_Window *window, const Options *options, SDL_Rect *size);
void x11_show(const X11Window *x11, SDL_Window *window);
/* Call it once the window is destroyed. */
void x11_let_go(const X11Window *x11);
void x11_hear(X11Window *x11, SDL_Window *window, const SDL_Event *event);
/* How much larger the user has asked for text to be. */
float x11_zoom(const X11Window *x11);
