#include "live/panel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "live/keys.h"
#include "live/widgets.h"
#include "setting_name.h"

enum { PANEL_WIDTH = 316, MOST_WORDS = 32, LEAST_COLOURS = 2, MOST_COLOURS = 8, RAMP_COLOURS = 5 };
enum { LEAST_STEPS = 25, MOST_DECIMALS = 3 }; /* a slider's value is rounded to a 25th of itself or less */

/* A range up to the first is even along its slider. Up to the second, small values get more room. Beyond, it is typed.
 */
static const double EVEN_RANGE = 64, SLIDER_RANGE = 600;

static const uint32_t RAMPS[][RAMP_COLOURS] = {
    {0x3A0500, 0xB01400, 0xFF5A00, 0xFFC233, 0xFFFBE6}, {0x2E0320, 0x9C0A56, 0xFF3D8B, 0xFFA3C4, 0xFFF2F6},
    {0x14043A, 0x4B12B8, 0x9B45FF, 0xDCA6FF, 0xFBF2FF}, {0x02103A, 0x0640B8, 0x0A9CFF, 0x7FE3FF, 0xF0FDFF},
    {0x03240A, 0x0B7A1E, 0x4FD61A, 0xC8F952, 0xFBFFE6},
};

typedef enum { PRESETS, MAIN, COLOURS, LOOK, REST, NOWHERE } Part;

/* ---- One setting. Each editor leaves the new text in its value, and returns true, if the user changed it. ---- */

static bool edit_with_slider(molten_setting *setting, const char *label) {
    const double range = setting->high - setting->low, value = strtod(setting->value, NULL);
    const double bend = range > EVEN_RANGE ? 3 : 1;
    double share = pow((value - setting->low) / range, 1 / bend);
    char shown[32];
    snprintf(shown, sizeof shown, "%.4g", value);
    if (!widget_slider(label, shown, &share)) return false;
    const double wanted = setting->low + range * pow(share, bend);
    const double decimals = setting->type == MOLTEN_WHOLE_NUMBER ? 0 : ceil(log10(LEAST_STEPS / wanted));
    snprintf(setting->value, sizeof setting->value, "%.*f", (int)fmin(fmax(decimals, 0), MOST_DECIMALS), wanted);
    return strtod(setting->value, NULL) != value;
}

static bool edit_choice(molten_setting *setting) {
    const char *words[MOST_WORDS];
    int count = 0, chosen = -1;
    for (char *rest = setting->choices; rest && count < MOST_WORDS; count++) {
        words[count] = strsep(&rest, " ");
        if (strcmp(words[count], setting->value) == 0) chosen = count;
    }
    const int clicked = widget_chips(words, count, chosen);
    if (clicked >= 0) memcpy(setting->value, words[clicked], strlen(words[clicked]) + 1);
    return clicked >= 0;
}

static bool edit_switch(molten_setting *setting, const char *label) {
    bool on = strcmp(setting->value, "true") == 0;
    const bool changed = widget_switch(label, &on);
    snprintf(setting->value, sizeof setting->value, "%s", on ? "true" : "false");
    return changed;
}

static bool edit_colours(molten_setting *setting, const char *label) {
    uint32_t colours[MOST_COLOURS];
    int count = 0;
    for (char *mark = setting->value; count < MOST_COLOURS && (mark = strchr(mark, '#'));)
        colours[count++] = (uint32_t)strtoul(mark + 1, &mark, 16);
    const bool palette = setting->type == MOLTEN_PALETTE;
    const int ramp = palette ? widget_ramps(*RAMPS, sizeof RAMPS / sizeof *RAMPS, RAMP_COLOURS) : -1;
    if (ramp >= 0) memcpy(colours, RAMPS[ramp], sizeof *RAMPS), count = RAMP_COLOURS;
    const bool changed =
        widget_colours(label, colours, &count, palette ? LEAST_COLOURS : 1, palette ? MOST_COLOURS : 1);
    for (int i = 0, length = 0; i < count; i++)
        length += snprintf(setting->value + length, sizeof setting->value - (size_t)length, "#%06x ", colours[i]);
    return changed || ramp >= 0;
}

static bool edit(molten_setting *setting, Part part) {
    char label[MOLTEN_TEXT_SIZE];
    label_for(setting->key, label, sizeof label);
    switch (setting->type) {
    case MOLTEN_CHOICE:
        if (part != PRESETS) widget_text(label, false);
        return edit_choice(setting);
    case MOLTEN_SWITCH: return edit_switch(setting, label);
    case MOLTEN_COLOUR:
    case MOLTEN_PALETTE: return edit_colours(setting, label);
    case MOLTEN_NUMBER:
    case MOLTEN_WHOLE_NUMBER:
        if (!setting->automatic && setting->low >= 0 && setting->high <= SLIDER_RANGE)
            return edit_with_slider(setting, label);
        break;
    case MOLTEN_TRIPLE: break;
    }
    return widget_field(label, setting->value, sizeof setting->value);
}

/* ---- The whole ---- */

static Part part_of(const molten_setting *setting) {
    if (setting->fixed) return NOWHERE;
    if (strcmp(setting->key, "preset") == 0) return PRESETS;
    if (setting->prominent) return MAIN;
    if (setting->type == MOLTEN_COLOUR || setting->type == MOLTEN_PALETTE) return COLOURS;
    return strcmp(setting->section, "look") == 0 ? LOOK : REST;
}

static void draw_part(View *view, Part part) {
    molten_setting setting;
    for (size_t i = 0; molten_setting_at(view->scene, i, &setting); i++) {
        if (part_of(&setting) != part) continue;
        const SettingName name = setting_name(setting.section, setting.key);
        widget_group_begin(name.text);
        const bool changed = edit(&setting, part);
        if (changed && part == PRESETS) view_choose_preset(view, setting.value);
        else if (changed) view_set(view, name.text, setting.value);
        char help[4 * MOLTEN_TEXT_SIZE];
        snprintf(help, sizeof help, "%s%s%s", setting.help, *setting.unit ? ", in " : "", setting.unit);
        widget_group_end(part == PRESETS ? "Presets keep the lava as it is; Reset starts one afresh" : help);
    }
}

static void draw_actions(View *view) {
    const char *const labels[] = {view->paused ? "Resume" : "Pause", "Reset", "Screenshot", "Save"};
    const int clicked = widget_buttons(labels, sizeof labels / sizeof *labels, view->paused ? 0 : -1);
    if (clicked >= 0) press_key(view, " rps"[clicked]);
}

static void draw_status(const View *view) {
    const molten_info info = molten_describe(view->scene);
    char status[4 * MOLTEN_TEXT_SIZE];
    snprintf(status, sizeof status, "%.0f × %.0f on %s", ceil(info.detail * view->def.width),
             ceil(info.detail * view->def.height), info.device);
    widget_text(status, true);
}

void panel_draw(View *view) {
    static const char *const SCENES[] = {"Volcano", "Lamp"};
    const int scene = view_is_lamp(view);
    card_begin(CARD_PANEL, PANEL_WIDTH, 1);
    if (widget_segments(SCENES, 2, scene) == !scene) view_switch_scene(view);
    widget_heading("PRESET");
    draw_part(view, PRESETS);
    widget_heading("CONTROLS");
    draw_part(view, MAIN);
    widget_heading("COLOURS");
    draw_part(view, COLOURS);
    if (widget_fold("Look")) draw_part(view, LOOK);
    if (widget_fold("Simulation")) draw_part(view, REST);
    widget_rule();
    draw_actions(view);
    draw_status(view);
    card_end();
}
