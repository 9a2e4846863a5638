/* The library in numbers and strings, for src/engine.ts. Each scene has a WebAssembly instance to itself, which is
 * dropped whole. A call that can fail returns its complaint, or an empty string. */
#include <emscripten.h>
#include <stdio.h>

#include "webgl.h"

enum { MAX_POINTERS = 10 };

static molten_recipe *recipe;
static molten_scene *scene;
static molten_error error;
static molten_pointer pointers[MAX_POINTERS];

static const char *complaint(molten_status status) { return status == MOLTEN_OK ? "" : error.message; }

/* Its fields, with tabs between them. */
static const char *setting_record(const molten_setting *setting) {
    static char record[8 * MOLTEN_TEXT_SIZE];
    snprintf(record, sizeof record, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%d\t%.15g\t%.15g\t%d\t%d\t%d", setting->section,
             setting->key, setting->value, setting->unit, setting->help, setting->range, setting->choices,
             setting->type, setting->low, setting->high, setting->automatic, setting->fixed, setting->prominent);
    return record;
}

EMSCRIPTEN_KEEPALIVE const char *preset_at(size_t index) {
    static char record[4 * MOLTEN_TEXT_SIZE];
    molten_preset preset;
    if (!molten_preset_at(index, &preset)) return "";
    snprintf(record, sizeof record, "%s\t%s", preset.name, preset.help);
    return record;
}

/* ---- Before the start ---- */

EMSCRIPTEN_KEEPALIVE const char *choose_preset(const char *name) {
    molten_recipe_destroy(&recipe);
    return complaint(molten_recipe_create(name, &recipe, &error));
}

EMSCRIPTEN_KEEPALIVE const char *choose_setting(const char *name, const char *value) {
    return complaint(molten_recipe_set(recipe, name, value, &error));
}

EMSCRIPTEN_KEEPALIVE const char *start(int width, int height, double speed) {
    molten_def def = molten_defaults();
    def.recipe = recipe;
    def.width = width;
    def.height = height;
    def.speed = speed;
    def.backend = MOLTEN_BACKEND_GL_FRAGMENT;
    def.gl_loader = webgl_load;
    def.owns_gl_context = true;
    return complaint(molten_create(&def, &scene, &error));
}

EMSCRIPTEN_KEEPALIVE const char *setting_at(size_t index) {
    molten_setting setting;
    const bool found =
        scene ? molten_setting_at(scene, index, &setting) : molten_recipe_setting_at(recipe, index, &setting);
    return found ? setting_record(&setting) : "";
}

/* ---- While it runs ---- */

EMSCRIPTEN_KEEPALIVE const char *resize(int width, int height) {
    return complaint(molten_resize(scene, width, height, &error));
}

EMSCRIPTEN_KEEPALIVE const char *advance(double seconds) { return complaint(molten_advance(scene, seconds, &error)); }

EMSCRIPTEN_KEEPALIVE const char *draw(void) { return complaint(molten_draw_gl(scene, 0, &error)); }

EMSCRIPTEN_KEEPALIVE const char *pace(double seconds, double budget) {
    return complaint(molten_pace(scene, seconds, budget, &error));
}

EMSCRIPTEN_KEEPALIVE double detail(void) { return molten_describe(scene).detail; }

EMSCRIPTEN_KEEPALIVE const char *command(const char *line) { return complaint(molten_command(scene, line, &error)); }

EMSCRIPTEN_KEEPALIVE const char *set(const char *name, const char *value) {
    return complaint(molten_set(scene, name, value, &error));
}

EMSCRIPTEN_KEEPALIVE void press(unsigned finger, double x, double y, double seconds) {
    if (finger < MAX_POINTERS) molten_press(scene, &pointers[finger], x, y, seconds);
}

EMSCRIPTEN_KEEPALIVE void drag(unsigned finger, double x, double y, double seconds) {
    if (finger < MAX_POINTERS) molten_drag(scene, &pointers[finger], x, y, seconds);
}

EMSCRIPTEN_KEEPALIVE void release(unsigned finger, double x, double y, double seconds) {
    if (finger < MAX_POINTERS) molten_release(scene, &pointers[finger], x, y, seconds);
}

EMSCRIPTEN_KEEPALIVE const char *scroll(double notches) {
    const molten_setting setting = molten_scroll(scene, notches);
    return setting_record(&setting);
}
