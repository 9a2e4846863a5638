/* A window with a scene in it, drawn through GL or as plain pixels. */
#pragma once

#include <SDL.h>

#include "options.h"

typedef struct {
    SDL_Window *window;
    SDL_GLContext context; /* NULL on the CPU back end */
    molten_scene *scene;
    int width, height; /* of the scene, in pixels */
} Screen;

/* Close it whatever this returns. */
Exit screen_open(Screen *screen, const Options *options, const molten_recipe *recipe);
void screen_close(Screen *screen);
/* Fits the scene to the window, and shows it. */
Exit screen_draw(Screen *screen);
/* Frames a second, on the monitor that the window is on. */
double screen_refresh_rate(const Screen *screen);
