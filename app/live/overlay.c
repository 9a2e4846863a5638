#include "live/overlay.h"

#include "live/keys.h"
#include "live/panel.h"
#include "live/widgets.h"

enum { HELP_WIDTH = 340, GAUGE_WIDTH = 260 }; /* points */
enum { FRAMES_TO_SETTLE = 4 };                /* a card learns its size by being drawn */

/* Letters, moves and the wheel add up. A button or an editing key is only up or down. */
static bool needs_own_frame(const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP)
        return event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    const SDL_Keysym key = event->key.keysym;
    return key.sym < ' ' || key.sym > '~' || key.mod & KMOD_CTRL;
}

bool overlay_take(Overlay *overlay, const SDL_Event *event) {
    if (!overlay->started || !widgets_take(event)) return false;
    overlay->busy = needs_own_frame(event);
    overlay->frames_to_settle = FRAMES_TO_SETTLE;
    return true;
}

static void draw_notice(const Notice *notice) {
    card_begin(CARD_NOTICE, notice->gauge < 0 ? 0 : GAUGE_WIDTH, notice->opacity);
    widget_text(notice->text, false);
    if (notice->gauge >= 0) widget_gauge(notice->gauge);
    card_end();
}

static void draw_help(const View *view) {
    card_begin(CARD_HELP, HELP_WIDTH, 1);
    HelpLine line;
    for (size_t i = 0; help_line_at(view, i, &line); i++) widget_key(line.keys, line.effect);
    card_end();
}

void overlay_draw(Overlay *overlay, const Screen *screen, View *view) {
    overlay->busy = false;
    overlay->frames_to_settle -= overlay->frames_to_settle > 0;
    if (!overlay->ever_drawn) { /* the first picture does not wait for a font */
        overlay->ever_drawn = true;
        overlay->frames_to_settle = FRAMES_TO_SETTLE;
        return;
    }
    if (!overlay->started) widgets_start(screen->context != NULL);
    overlay->started = true;

    int width = 1;
    SDL_GetWindowSize(screen->window, &width, NULL);
    widgets_begin(view->def.width, view->def.height, (float)view->def.width / (float)width, x11_zoom(&screen->x11));
    if (overlay->panel) panel_draw(view);
    if (view->notice.opacity > 0) draw_notice(&view->notice);
    if (view->help) draw_help(view);
    if (widgets_end(screen->surface)) overlay->frames_to_settle = FRAMES_TO_SETTLE;
}

void overlay_close(Overlay *overlay) {
    if (overlay->started) widgets_stop();
}
