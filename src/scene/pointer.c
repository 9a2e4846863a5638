/* Turns a pointer's presses, moves and wheel into a scene's commands, alike for every front end. */
#include "scene/scene.h"

static const double CLICK_SLACK = 0.006;  /* of the picture: a hand that moves less has not begun a drag */
static const double LONGEST_PIECE = 0.05; /* seconds: after a pause, the lava still answers at once */
static const double PLACES = 1e5;         /* finer than any pixel, and short to write in a recording */

static const struct {
    const char *name;
    double notch;
} WHEEL[] = {[VOLCANO] = {"volcano.pressure", 0.2}, [LAMP] = {"controls.temperature", 0.1}};

static double tidy(double number, double low, double high) { return round(limit(number, low, high) * PLACES) / PLACES; }

void molten_press(molten_scene *scene, molten_pointer *pointer, double x, double y, double seconds) {
    *pointer = (molten_pointer){.down = true, .x = tidy(x, 0, 1), .y = tidy(y, 0, 1), .seconds = seconds};
    if (scene->lamp) molten_poke(scene, pointer->x, pointer->y, NULL);
}

void molten_drag(molten_scene *scene, molten_pointer *pointer, double x, double y, double seconds) {
    const molten_pointer from = *pointer, to = {true, true, tidy(x, 0, 1), tidy(y, 0, 1), seconds};
    if (!from.down || hypot(to.x - from.x, to.y - from.y) <= (from.dragging ? 0 : CLICK_SLACK)) return;
    *pointer = to;
    if (scene->lamp) molten_poke(scene, to.x, to.y, NULL);
    else molten_fault(scene, from.x, from.y, to.x, to.y, tidy(seconds - from.seconds, 0, LONGEST_PIECE), NULL);
}

void molten_release(molten_scene *scene, molten_pointer *pointer, double x, double y, double seconds) {
    molten_drag(scene, pointer, x, y, seconds);
    if (pointer->down && !pointer->dragging && scene->volcano) molten_erupt(scene, pointer->x, pointer->y, 1, NULL);
    *pointer = (molten_pointer){0};
}

molten_setting molten_scroll(molten_scene *scene, double notches) {
    const SceneKind kind = scene->settings.kind;
    const Setting *row = NULL;
    setting_named(kind, word_of(WHEEL[kind].name), &row, NULL);
    char value[MOLTEN_TEXT_SIZE];
    Text text = text_in(value, sizeof value);
    const double wanted = setting_load(row, &scene->settings).number + notches * WHEEL[kind].notch;
    text_add_number(&text, tidy(wanted, row->low, row->high));
    if (notches != 0) molten_set(scene, WHEEL[kind].name, value, NULL);
    molten_setting setting;
    setting_describe(row, kind, &scene->settings, &setting);
    return setting;
}
