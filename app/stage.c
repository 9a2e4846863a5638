#include "stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "interrupt.h"
#include "scene_file.h"

enum { RENDER_HEIGHT = 1080 };

static Exit open_recipe(const char *name, molten_recipe **recipe) {
    molten_error error;
    const molten_status status = molten_recipe_create(name, recipe, &error);
    if (status != MOLTEN_INVALID) return outcome(status, &error);
    struct stat file;
    if (strpbrk(name, "./") || stat(name, &file) == 0) return scene_file_read(name, recipe);
    return misused("%s (see molten list)", error.message);
}

static Exit override(molten_recipe *recipe, const char *assignment) {
    const char *equals = strchr(assignment, '=');
    if (!equals) return misused("--set takes SECTION.KEY=VALUE, not '%s'", assignment);
    char *name = strndup(assignment, (size_t)(equals - assignment));
    if (!name) return failed("out of memory");
    molten_error error;
    const molten_status status = molten_recipe_set(recipe, name, equals + 1, &error);
    free(name);
    return outcome(status, &error);
}

static Exit choose_seed(const Options *options, molten_recipe *recipe) {
    char name[32];
    snprintf(name, sizeof name, "%s.seed", molten_recipe_scene(recipe));
    const char *seed = options->seed;
    if (!seed && *options->fresh_seed && !molten_recipe_has(recipe, name)) seed = options->fresh_seed;
    molten_error error;
    return seed ? outcome(molten_recipe_set(recipe, name, seed, &error), &error) : DONE;
}

Exit load_recipe(const Options *options, molten_recipe **recipe) {
    Exit result = open_recipe(options->scene, recipe);
    for (int i = 0; result == DONE && i < options->set_count; i++) result = override(*recipe, options->sets[i]);
    if (result == DONE) result = choose_seed(options, *recipe);
    if (result != DONE) return result;
    molten_error error;
    const molten_status status = molten_recipe_check(*recipe, &error);
    return status == MOLTEN_INVALID ? misused("%s: %s", options->scene, error.message) : outcome(status, &error);
}

static double aspect_of(const molten_recipe *recipe) {
    molten_setting setting;
    for (size_t i = 0; molten_recipe_setting_at(recipe, i, &setting); i++)
        if (strcmp(setting.key, "aspect") == 0 && strcmp(setting.value, "auto") != 0)
            return strtod(setting.value, NULL);
    return 16.0 / 9;
}

molten_def def_for(const Options *options, const molten_recipe *recipe, int usual_height) {
    molten_def def = molten_defaults();
    def.recipe = recipe;
    def.width = options->width ? options->width : (int)fmin(round(usual_height * aspect_of(recipe)), MOLTEN_MAX_SIDE);
    def.height = options->height ? options->height : usual_height;
    def.backend = options->backend;
    def.simd = options->simd;
    def.threads = options->threads;
    def.speed = options->speed;
    def.owns_gl_context = true;
    return def;
}

Exit run_until(molten_scene *scene, double time) {
    const double stride = 0.25; /* scene seconds between looks at the interrupt */
    molten_error error;
    Exit result = DONE;
    for (double now = molten_describe(scene).time; result == DONE && now < time;) {
        now = fmin(now + stride, time);
        result = interrupted() ? failed("interrupted") : outcome(molten_advance_to(scene, now, &error), &error);
    }
    return result;
}

Exit start_scene(const molten_def *def, molten_scene **scene) {
    molten_error error;
    molten_status status = molten_create(def, scene, &error);
    if (status == MOLTEN_OK && molten_describe(*scene).fallback)
        say("using the CPU: %s", molten_describe(*scene).fallback);
    if (status == MOLTEN_DEVICE_FAILED && def->backend == MOLTEN_BACKEND_AUTO && def->gl_loader) {
        say("using the CPU: %s", error.message);
        molten_def on_cpu = *def;
        on_cpu.backend = MOLTEN_BACKEND_CPU;
        status = molten_create(&on_cpu, scene, &error);
    }
    return outcome(status, &error);
}

Exit create_scene(const molten_def *def, const Options *options, molten_scene **scene) {
    const Exit result = start_scene(def, scene);
    return result == DONE ? run_until(*scene, options->start) : result;
}

Exit offer_headless_gl(HeadlessGl *gl, molten_def *def) {
    if (def->backend != MOLTEN_BACKEND_CPU) def->gl_loader = headless_gl_open(gl, def->backend);
    if (def->gl_loader || def->backend <= MOLTEN_BACKEND_CPU) return DONE;
    return failed("EGL found no device with OpenGL 3.3 or ES 3.0; try --backend cpu");
}

Exit stage_open(Stage *stage, const Options *options, const molten_recipe *recipe) {
    molten_def def = def_for(options, recipe, RENDER_HEIGHT);
    *stage = (Stage){.width = def.width, .height = def.height};
    const Exit result = offer_headless_gl(&stage->gl, &def);
    return result == DONE ? create_scene(&def, options, &stage->scene) : result;
}

void stage_close(Stage *stage) {
    molten_destroy(&stage->scene);
    headless_gl_close(&stage->gl);
}
