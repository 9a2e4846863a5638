/* In a build without Dear ImGui, help goes where the messages go: to standard error. */
#include "live/keys.h"
#include "live/overlay.h"

bool overlay_take(Overlay *overlay, const SDL_Event *event) {
    (void)overlay, (void)event;
    return false;
}

void overlay_draw(Overlay *overlay, const Screen *screen, View *view) {
    (void)overlay, (void)screen;
    HelpLine line;
    for (size_t i = 0; view->help && help_line_at(view, i, &line); i++) say("%-16s %s", line.keys, line.effect);
    view->help = false;
}

void overlay_close(Overlay *overlay) { (void)overlay; }
