/* An X server of the test's own, with Molten's window on it. */
#pragma once

#include <X11/Xlib.h>

#include "live/session.h"
#include "support/picture.h"

enum { DISPLAY_WIDTH = 800, DISPLAY_HEIGHT = 600 };
enum { LAVA = 100, ROCK = 50 }; /* levels of red */

/* A volcano in which nothing happens by itself, and lava stays where it is put. */
#define STILL_VOLCANO                                                                                  \
    "volcano:plain --set volcano.grid=32 --set volcano.dye_grid=64 --set volcano.drag=20 --threads 1 " \
    "--fps 20 --set look.background=#000000"

/* As a suite's .init: enters a scratch folder, and sets $DISPLAY. */
void start_display(void);
/* Returns the back end's name. GLX unloads its driver before a leak checker could tell whose leaks those are, so this
 * turns that check off. */
const char *on_gl(void);
/* Starts molten, with its messages going to the file `log`. Waits for its window, and sets $WINDOW. */
__attribute__((format(printf, 1, 2))) pid_t open_window(const char *format, ...);
/* Molten's window is at the top left, so positions in it are also the display's. */
#define xdo(...) must("xdotool " __VA_ARGS__)
#define eventually_titled(pattern) eventually_shell("xdotool getwindowname $WINDOW | grep -x '" pattern "'")
/* Presses Q, and expects a clean end. */
void quit_window(pid_t molten);

/* The test's own connection. */
Display *x_display(void);
/* What the window shows, or the whole display if there is no $WINDOW. It lasts until the next call. */
Picture seen(void);
/* The mean of a channel in a small patch of that. */
double seen_at(int channel, double x, double y);
