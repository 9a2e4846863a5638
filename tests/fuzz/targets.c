#include "targets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "scene_file.h"

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "broken: %s\n", #condition), abort()))

enum { WIDTH = 16, HEIGHT = 9, MOST_LINES = 40 };

/* ---- Scene files ---- */

static bool count_line(void *count, const char *line) {
    REQUIRE(*line && !strpbrk(line, "\r\n\033"));
    ++*(int *)count;
    return false;
}

/* What `molten show` would print, or NULL. */
static char *shown(const char *text) {
    const int file = memfd_create("scene", 0);
    REQUIRE(dprintf(file, "%s", text) >= 0);
    char path[32], *output = NULL;
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    molten_recipe *recipe = NULL;
    int complaints = 0;
    report_listen(count_line, &complaints);
    const Exit result = scene_file_read(path, &recipe);
    report_listen(NULL, NULL);
    close(file);
    REQUIRE(result == DONE ? complaints == 0 : result == MISUSED && complaints == 1);
    if (result == DONE) {
        size_t size = 0;
        FILE *memory = open_memstream(&output, &size);
        scene_file_write(recipe, memory);
        fclose(memory);
        molten_recipe_check(recipe, NULL);
    }
    molten_recipe_destroy(&recipe);
    return output;
}

bool fuzz_scene_file(const char *text) {
    char *once = shown(text);
    if (!once) return false;
    char *twice = shown(once);
    REQUIRE(twice && strcmp(once, twice) == 0);
    free(once);
    free(twice);
    return true;
}

/* ---- Recipes and scenes ---- */

static bool accepted(molten_status status, molten_error *error) {
    REQUIRE(status == MOLTEN_OK || (status == MOLTEN_INVALID && *error->message));
    *error->message = '\0';
    return status == MOLTEN_OK;
}

/* The settings that only make a run long are held down to what a fuzzer can afford. */
static const char *const ECONOMIES[][2] = {
    {"volcano.grid", "8"},    {"volcano.dye_grid", "8"}, {"volcano.solver_iterations", "auto"},
    {"volcano.warm_up", "0"}, {"lamp.warm_up", "0"},     {"look.style", "plain"}};
enum { ECONOMY_COUNT = sizeof ECONOMIES / sizeof *ECONOMIES };

static bool is_costly(const char *command) {
    for (int i = 0; i < ECONOMY_COUNT; i++)
        if (strcasestr(command, ECONOMIES[i][0])) return true;
    return strcasestr(command, "volcano.preset");
}

static void replay_event(void *recipe, const molten_event *event) {
    REQUIRE(molten_recipe_add_event(recipe, event->seconds, event->command, NULL) == MOLTEN_OK);
}

static molten_scene *small_scene(molten_recipe *recipe) {
    for (int i = 0; i < ECONOMY_COUNT; i++) molten_recipe_set(recipe, ECONOMIES[i][0], ECONOMIES[i][1], NULL);
    const molten_def def = {.recipe = recipe, WIDTH, HEIGHT, .threads = 1, .speed = 1, replay_event, recipe};
    molten_scene *scene = NULL;
    molten_error error = {""};
    accepted(molten_create(&def, &scene, &error), &error);
    return scene;
}

static void draw_and_destroy(molten_scene *scene) {
    unsigned pixels[HEIGHT][WIDTH];
    REQUIRE(molten_draw(scene, &(molten_pixels){pixels, sizeof *pixels}, NULL) == MOLTEN_OK);
    molten_destroy(&scene);
}

static void step(molten_scene *scene) {
    molten_setting timestep;
    if (molten_get(scene, "lamp.timestep", &timestep, NULL)) molten_get(scene, "volcano.timestep", &timestep, NULL);
    REQUIRE(molten_advance(scene, strtod(timestep.value, NULL), NULL) == MOLTEN_OK);
    molten_flow flow;
    if (molten_measure_flow(scene, &flow, NULL) == MOLTEN_OK)
        REQUIRE(isfinite(flow.kinetic_energy + flow.mean_temperature));
    molten_blob blob;
    for (size_t i = 0; molten_blob_at(scene, i, &blob); i++)
        REQUIRE(isfinite(blob.position[0] + blob.position[1] + blob.position[2] + blob.temperature));
}

/* A scene costs far more than parsing does, so only a text that is accepted whole gets one. */
static bool run_commands(molten_recipe *recipe, char *lines) {
    molten_error error = {""};
    for (int i = 0; lines && *lines && i < MOST_LINES; i++) {
        const char *command = strsep(&lines, "\n");
        if (!accepted(molten_recipe_add_event(recipe, "1e6", command, &error), &error) || is_costly(command))
            return false;
    }
    molten_scene *scene = small_scene(recipe);
    if (!scene) return false;
    molten_event event;
    for (size_t i = 0; molten_recipe_event_at(recipe, i, &event) && strcmp(event.seconds, "1000000") == 0; i++) {
        accepted(molten_command(scene, event.command, &error), &error);
        step(scene);
    }
    draw_and_destroy(scene);
    return true;
}

static void check_values_read_back(molten_recipe *recipe) {
    molten_setting before, after;
    for (size_t i = 0; molten_recipe_setting_at(recipe, i, &before); i++) {
        char name[2 * MOLTEN_TEXT_SIZE];
        snprintf(name, sizeof name, "%s.%s", before.section, before.key);
        REQUIRE(molten_recipe_set(recipe, name, before.value, NULL) == MOLTEN_OK && molten_recipe_has(recipe, name));
        REQUIRE(molten_recipe_setting_at(recipe, i, &after) && strcmp(before.value, after.value) == 0);
    }
}

static bool run_settings(molten_recipe *recipe, char *lines) {
    molten_error error = {""};
    for (int i = 0; lines && *lines && i < MOST_LINES; i++) {
        char *value = strsep(&lines, "\n");
        const char *name = strsep(&value, "=");
        const molten_status status =
            value ? molten_recipe_set(recipe, name, value, &error) : molten_recipe_add_section(recipe, name, &error);
        if (!accepted(status, &error)) return false;
    }
    check_values_read_back(recipe);
    molten_scene *scene = small_scene(recipe);
    if (!scene) return false;
    for (int i = 0; i < 3; i++) step(scene);
    draw_and_destroy(scene);
    return true;
}

static bool with_recipe(const char *text, bool (*run)(molten_recipe *recipe, char *lines)) {
    char *copy = strdup(text), *lines = copy;
    molten_recipe *recipe = NULL;
    molten_error error = {""};
    const bool all =
        accepted(molten_recipe_create(strsep(&lines, "\n"), &recipe, &error), &error) && run(recipe, lines);
    molten_recipe_destroy(&recipe);
    free(copy);
    return all;
}

bool fuzz_commands(const char *text) { return with_recipe(text, run_commands); }
bool fuzz_settings(const char *text) { return with_recipe(text, run_settings); }
