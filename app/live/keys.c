#include "live/keys.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "live/keepsake.h"
#include "setting_name.h"

bool help_line_at(const View *view, size_t index, HelpLine *line) {
    const bool lamp = view_is_lamp(view);
    const HelpLine lines[] = {
        {"Click", lamp ? "Warm the wax" : "Erupt"},
        {"Drag", lamp ? "Warm a trail" : "Open a fault"},
        {"Wheel, Up, Down", lamp ? "Temperature" : "Magma pressure"},
        {"Tab", "Controls", .window_only = true},
        {"L", lamp ? "Switch to the volcano" : "Switch to the lamp"},
        {"N", "Next preset"},
        {"Space", "Pause"},
        {"Full stop", "Single step"},
        {"R", "Reset"},
        {"F", "Full screen", .window_only = true},
        {"M", "Next monitor", .window_only = true},
        {"P", "Screenshot"},
        {"S", "Save the settings"},
        {"H", "Help"},
        {"Q", "Quit"},
    };
    if (index >= sizeof lines / sizeof *lines) return false;
    *line = lines[index];
    return true;
}

void show_hint(View *view, bool has_panel) {
    notice_show(&view->notice, has_panel ? "Click, drag or scroll     Tab for controls     H for help"
                                         : "Click, drag or scroll     H for help     Q to quit");
}

static void step_once(View *view) {
    const double timestep = strtod(own_setting(view->scene, "timestep").value, NULL);
    molten_error error;
    outcome(molten_advance_to(view->scene, molten_describe(view->scene).time + timestep, &error), &error);
    view->paused = true;
}

static void next_preset(View *view) {
    molten_setting preset = own_setting(view->scene, "preset");
    char *rest = preset.choices;
    while (rest && strcmp(strsep(&rest, " "), preset.value) != 0) continue;
    view_choose_preset(view, rest ? strsep(&rest, " ") : preset.choices);
    char text[NOTICE_SIZE];
    snprintf(text, sizeof text, "%s:%s", preset.section, own_setting(view->scene, "preset").value);
    notice_show(&view->notice, text);
}

static void take_screenshot(View *view) {
    const int width = view->def.width, height = view->def.height, zoom = view->screenshot_zoom;
    molten_pace(view->scene, 0, INFINITY, NULL);
    if (view_resize(view, zoom * width, zoom * height) == DONE) keep_picture(view->scene, zoom * width, zoom * height);
    view_resize(view, width, height);
}

void press_key(View *view, int key) {
    switch (key < KEY_UP ? tolower(key) : key) {
    case KEY_UP: view_scroll(view, 1); break;
    case KEY_DOWN: view_scroll(view, -1); break;
    case 'l': view_switch_scene(view); break;
    case 'n': next_preset(view); break;
    case ' ':
        view->paused = !view->paused;
        notice_show(&view->notice, view->paused ? "Paused" : "Running");
        break;
    case '.': step_once(view); break;
    case 'r': molten_command(view->scene, "reset", NULL); break;
    case 'p': take_screenshot(view); break;
    case 's':
        sound_let_go(view->sound, view->scene);
        keep_settings(view->scene);
        break;
    case 'h':
    case '?': view->help = !view->help; break;
    case KEY_ESCAPE:
        view->quitting = !view->help;
        view->help = false;
        break;
    case 'q': view->quitting = true; break;
    default: return;
    }
    view->stale = true;
}
