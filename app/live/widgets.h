/* Molten's controls, for C, on top of Dear ImGui. Lengths are in points, which grow with the display's density. A
 * control returns true when the user has changed it. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

void widgets_start(bool gl);
void widgets_stop(void);
/* Returns true if the event was for the panel. */
bool widgets_take(const SDL_Event *event);
/* The size is in pixels. `density` is pixels for each unit of the mouse's position, and `zoom` those units a point. */
void widgets_begin(int width, int height, float density, float zoom);
/* Draws on `surface`, or through GL if that is NULL. Returns true if cards have come, gone or changed size. */
bool widgets_end(SDL_Surface *surface);

typedef enum { CARD_PANEL, CARD_NOTICE, CARD_HELP, CARD_COUNT } Card;

/* A width of 0 fits the text. Only the panel takes input. */
void card_begin(Card card, float width, float opacity);
void card_end(void);

void widget_text(const char *text, bool dim);
void widget_heading(const char *text);
void widget_key(const char *keys, const char *effect);
void widget_gauge(double share);
void widget_rule(void);
/* Returns true while it is open. */
bool widget_fold(const char *label);
/* Controls between these two are told apart by `name`, and show `help` under the pointer. */
void widget_group_begin(const char *name);
void widget_group_end(const char *help);

/* These return the index of the one that was clicked, or -1. `chosen` is lit, and may be -1. */
int widget_segments(const char *const *labels, int count, int chosen);
int widget_buttons(const char *const *labels, int count, int chosen);
int widget_chips(const char *const *labels, int count, int chosen);
int widget_ramps(const uint32_t *colours, int ramps, int colours_each);

bool widget_slider(const char *label, const char *value, double *share);
bool widget_switch(const char *label, bool *on);
bool widget_field(const char *label, char *text, size_t size);
/* Each is 0xRRGGBB. The user may change how many there are, from `least` to `most`. */
bool widget_colours(const char *label, uint32_t *colours, int *count, int least, int most);

#ifdef __cplusplus
}
#endif
