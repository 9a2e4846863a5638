/* What is drawn over the lava in a window: notices, help and the panel. */
#pragma once

#include "live/screen.h"

/* Starts as zeros. */
typedef struct {
    bool panel; /* is open */
    bool ever_drawn, started;
    bool busy;
    int frames_to_settle;
} Overlay;

/* Returns true if the event was for the panel, and not for the lava. */
bool overlay_take(Overlay *overlay, const SDL_Event *event);
/* Over the frame that the screen has just drawn. */
void overlay_draw(Overlay *overlay, const Screen *screen, View *view);
void overlay_close(Overlay *overlay);

/* It must be drawn before it can take another event. */
static inline bool overlay_is_busy(const Overlay *overlay) { return overlay->busy; }
/* It would look different in another frame. */
static inline bool overlay_is_moving(const Overlay *overlay) { return overlay->frames_to_settle > 0; }
