/* Seeded random scenes, and the fuzzers' seeds and findings. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "base/text.h"
#include "fuzz/targets.h"
#include "scene_file.h"
#include "support/scenes.h"
#include "support/shell.h"

enum { WIDTH = 32, HEIGHT = 18, STEPS = 200, EVENTS = 12, SCENES = 100 };

TestSuite(properties, .init = enter_scratch, .fini = leave_scratch);

static void replay(const char *folder, bool (*target)(const char *text)) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/tests/fuzz/%s/*", getenv("SOURCE"), folder);
    glob_t found;
    cr_assert(glob(pattern, 0, NULL, &found) == 0);
    for (char **path = found.gl_pathv; *path; path++) {
        const bool accepted = strstr(strrchr(*path, '/'), "/accepted-");
        cr_expect(target(must("cat \"$SOURCE/tests/fuzz/%s\"%s", folder, strrchr(*path, '/'))) == accepted, "%s",
                  *path);
    }
    globfree(&found);
}

Test(properties, fuzzed_scene_files) { replay("scene_file", fuzz_scene_file); }
Test(properties, fuzzed_commands) { replay("commands", fuzz_commands); }
Test(properties, fuzzed_settings) { replay("settings", fuzz_settings); }

static int below(Random *random, int count) { return (int)random_between(random, 0, count); }

/* Either end of the range, or anything between at any scale. */
static double any_number(Random *random, double low, double high) {
    const int kind = below(random, 6);
    if (kind < 2) return kind ? high : low;
    const double scale = kind == 2 ? 1 : pow(10, -below(random, 6));
    return limit(scale * random_between(random, low, high), low, high);
}

static void add_choice(Random *random, const char *choices, Text *text) {
    Word chosen = {0}, word;
    for (int seen = 1; (word = next_word(&choices)).length > 0; seen++)
        if (below(random, seen) == 0) chosen = word;
    text_add(text, "%.*s", QUOTE(chosen));
}

static void add_any_value(Random *random, const molten_setting *setting, Text *text) {
    const bool costly = strstr(setting->key, "grid") || strstr(setting->key, "iterations");
    const double high = costly ? 24 : setting->high;
    int count = 1;
    if (setting->type == MOLTEN_TRIPLE) count = 3;
    if (setting->type == MOLTEN_PALETTE) count = 2 + below(random, 7);
    for (int i = 0; i < count; i++) switch (setting->type) {
        case MOLTEN_WHOLE_NUMBER: text_add(text, "%.0f", any_number(random, setting->low, high)); break;
        case MOLTEN_CHOICE: add_choice(random, setting->choices, text); break;
        case MOLTEN_SWITCH: add_choice(random, "true false", text); break;
        case MOLTEN_COLOUR:
        case MOLTEN_PALETTE: text_add(text, "#%06x ", (int)any_number(random, 0, 0xFFFFFF)); break;
        default: text_add(text, "%.17g ", any_number(random, setting->low, high));
        }
}

/* Any change that the recipe still passes its check with. */
static void change_any_setting(Random *random, molten_recipe *recipe) {
    molten_setting setting;
    int count = 0;
    while (molten_recipe_setting_at(recipe, (size_t)count, &setting)) count++;
    molten_recipe_setting_at(recipe, (size_t)below(random, count), &setting);
    if (strcmp(setting.key, "warm_up") == 0) return;
    char name[256], value[256];
    snprintf(name, sizeof name, "%s.%s", setting.section, setting.key);
    Text text = text_in(value, sizeof value);
    add_any_value(random, &setting, &text);
    OK(molten_recipe_set(recipe, name, value, &error));
    if (molten_recipe_check(recipe, NULL) != MOLTEN_OK) OK(molten_recipe_set(recipe, name, setting.value, &error));
}

static void give_any_command(Random *random, molten_scene *scene) {
    double at[4];
    for (size_t i = 0; i < COUNT_OF(at); i++) at[i] = any_number(random, 0, 1);
    molten_setting setting;
    if (below(random, 2) && molten_setting_at(scene, (size_t)below(random, 64), &setting)) {
        char command[512];
        Text text = text_in(command, sizeof command);
        text_add(&text, "set %s.%s ", setting.section, setting.key);
        add_any_value(random, &setting, &text);
        cr_assert(molten_command(scene, command, NULL) <= MOLTEN_INVALID);
    } else if (below(random, 10) == 0) OK(molten_command(scene, "reset", &error));
    else if (molten_describe(scene).rows == 0) OK(molten_poke(scene, at[0], at[1], &error));
    else if (below(random, 2)) OK(molten_erupt(scene, at[0], at[1], any_number(random, 0, 10), &error));
    else OK(molten_fault(scene, at[0], at[1], at[2], at[3], any_number(random, 0, 3600), &error));
}

static bool is_finite(molten_scene *scene) {
    double sum = 0;
    molten_blob blob;
    for (size_t i = 0; molten_blob_at(scene, i, &blob); i++)
        for (int axis = 0; axis < 3; axis++) sum += blob.position[axis] + blob.velocity[axis] + blob.temperature;
    molten_flow flow = {0};
    molten_measure_flow(scene, &flow, NULL);
    return isfinite(sum + flow.kinetic_energy + flow.mean_temperature + flow.divergence_before + flow.divergence_after);
}

static void add_to_recipe(void *recipe, const molten_event *event) {
    OK(molten_recipe_add_event(recipe, event->seconds, event->command, &error));
}

static void try_random_scene(const char *start, uint64_t seed) {
    Random random = {seed};
    molten_recipe *recipe = recipe_of(start);
    for (int changes = below(&random, 60); changes > 0; changes--) change_any_setting(&random, recipe);
    molten_def def = def_on(ON_CPU, WIDTH, HEIGHT);
    def.recipe = def.user = recipe;
    def.recorder = add_to_recipe;
    molten_scene *scene = NULL;
    OK(molten_create(&def, &scene, &error));
    molten_setting timestep;
    OK(molten_get(scene, *start == 'l' ? "lamp.timestep" : "volcano.timestep", &timestep, &error));
    for (int event = 1; event <= EVENTS; event++) {
        give_any_command(&random, scene);
        run_to(scene, strtod(timestep.value, NULL) * STEPS * event / EVENTS);
    }
    picture_free(picture_of(scene));

    char *file = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&file, &size);
    scene_file_write(recipe, memory);
    fclose(memory);
    cr_assert(fuzz_scene_file(file), "this does not read back:\n%s", file);
    cr_expect(is_finite(scene), "this is not finite after %d steps:\n%s", STEPS, file);
    free(file);
    molten_destroy(&scene);
    molten_recipe_destroy(&recipe);
}

Test(properties, any_volcano_stays_finite_and_reads_back) {
    for (uint64_t seed = 0; seed < SCENES; seed++)
        try_random_scene("volcano; volcano.grid=16; volcano.dye_grid=16; volcano.warm_up=0", seed);
}

Test(properties, any_lamp_stays_finite_and_reads_back) {
    for (uint64_t seed = 0; seed < SCENES; seed++)
        try_random_scene(seed % 2 ? "lamp; lamp.warm_up=0" : "lamp; lamp.warm_up=0; blob a; blob b; blob c", seed);
}
