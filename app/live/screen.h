/* A window for a view's scene, drawn through GL or as plain pixels. */
#pragma once

#include "live/view.h"
#include "live/x11.h"

typedef struct {
    SDL_Window *window;
    SDL_GLContext context; /* NULL on the CPU back end */
    SDL_Surface *surface;  /* there, the frame being drawn */
    X11Window x11;
    bool vsync;
} Screen;

/* Starts the view in it. Close it whatever this returns, after the view. */
Exit screen_open(Screen *screen, View *view);
void screen_close(Screen *screen);
/* Fits the scene to the window and draws it. More can be drawn on top before it is shown. */
Exit screen_draw(Screen *screen, View *view);
void screen_show(const Screen *screen);

bool screen_is_hidden(const Screen *screen);
/* Frames a second, on the monitor that the window is on. */
double screen_refresh_rate(const Screen *screen);
bool screen_is_full(const Screen *screen);
void screen_set_full(const Screen *screen, bool full);
void screen_move_to_next_monitor(const Screen *screen);
