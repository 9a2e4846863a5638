/* The keys of a live view, and its help. */
#pragma once

#include "live/view.h"

/* Beyond ASCII. */
enum { KEY_ESCAPE = 27, KEY_UP = 256, KEY_DOWN };

typedef struct {
    const char *keys, *effect;
    bool window_only;
} HelpLine;

/* Fills in line `index` of the help, or returns false past the last. */
bool help_line_at(const View *view, size_t index, HelpLine *line);
void show_hint(View *view, bool has_panel);
/* Does what the key does in both the window and the terminal. */
void press_key(View *view, int key);
