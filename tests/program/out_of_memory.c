/* Each allocation fails in turn: on the CPU, on the GPU, and in the whole program. */
#include <GL/glcorearb.h>
#include <string.h>

#include "scarcity.h"
#include "support/scenes.h"
#include "support/shell.h"

enum { WIDTH = 48, HEIGHT = 32, GRID = 16 };

TestSuite(memory, .init = enter_scratch, .fini = leave_scratch);

#define TRY(call)                                 \
    do {                                          \
        if (status == MOLTEN_OK) status = (call); \
    } while (0)

/* Every call that may allocate, up to the first that fails. */
static molten_status use_everything(molten_def def, const char *preset, molten_error *error) {
    static unsigned pixels[HEIGHT][WIDTH];
    static float velocity[8 * GRID * GRID], temperature[4 * GRID * GRID];
    const bool volcano = strstr(preset, "volcano");
    molten_recipe *recipe = NULL, *snapshot = NULL;
    molten_scene *scene = NULL;
    molten_status status = molten_recipe_create(preset, &recipe, error);
    TRY(molten_recipe_set(recipe, volcano ? "volcano.warm_up" : "lamp.warm_up", "0.04", error));
    if (volcano) TRY(molten_recipe_set(recipe, "volcano.grid", "24", error));
    if (volcano) TRY(molten_recipe_set(recipe, "volcano.dye_grid", "32", error));
    TRY(molten_recipe_add_event(recipe, "0", volcano ? "set volcano.grid 16" : "set lamp.blobs 3", error));
    TRY(molten_recipe_check(recipe, error));
    def.recipe = recipe;
    TRY(molten_create(&def, &scene, error));
    TRY(molten_command(scene, volcano ? "erupt 0.5 0.5" : "poke 0.5 0.5", error));
    TRY(molten_advance(scene, 0.04, error));
    TRY(molten_draw(scene, NULL, error));
    TRY(molten_resize(scene, WIDTH, HEIGHT, error));
    for (int i = 0; i < 100; i++) TRY(molten_pace(scene, 0.1, 0.02, error));
    TRY(molten_draw(scene, &(molten_pixels){pixels, sizeof *pixels}, error));
    TRY(molten_command(scene, "reset", error));
    TRY(molten_snapshot(scene, &snapshot, error));
    if (volcano) TRY(molten_measure_flow(scene, &(molten_flow){0}, error));
    if (volcano) TRY(molten_read_fields(scene, velocity, temperature, error));
    if (def.backend == MOLTEN_BACKEND_CPU) TRY(molten_loop(scene, 0.5, error));
    TRY(molten_advance(scene, 0.04, error));
    TRY(molten_draw(scene, NULL, error));
    molten_destroy(&scene);
    molten_recipe_destroy(&snapshot);
    molten_recipe_destroy(&recipe);
    return status;
}

static void fail_each(molten_def def, const char *preset) {
    for (long successes = 0;; successes++) {
        molten_error error = {""};
        fail_allocation_after(successes);
        const molten_status status = use_everything(def, preset, &error);
        if (!allocation_failed()) {
            cr_assert(status == MOLTEN_OK && successes > 10, "%s: %s", preset, error.message);
            return;
        }
        cr_assert(status == MOLTEN_NO_MEMORY && strstr(error.message, "out of memory"),
                  "%s, allocation %ld: status %d, %s", preset, successes, status, error.message);
    }
}

Test(memory, volcano) { fail_each(def_on(ON_CPU, HEIGHT, HEIGHT), "volcano"); }
Test(memory, convection) { fail_each(def_on(ON_CPU, HEIGHT, HEIGHT), "volcano:convection"); }
Test(memory, original) { fail_each(def_on(ON_CPU, HEIGHT, HEIGHT), "volcano:original"); }
Test(memory, lamp) { fail_each(def_on(ON_CPU, HEIGHT, HEIGHT), "lamp"); }

static molten_gl_loader real_loader;
static PFNGLTEXIMAGE2DPROC real_tex_image;

/* A full card leaves the texture without storage. */
static void scarce_tex_image(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLint border,
                             GLenum layout, GLenum type, const void *pixels) {
    if (allocation_granted()) real_tex_image(target, level, internal, width, height, border, layout, type, pixels);
}

static molten_gl_function scarce_loader(const char *name) {
    if (strcmp(name, "glTexImage2D") != 0) return real_loader(name);
    real_tex_image = (PFNGLTEXIMAGE2DPROC)real_loader(name);
    return (molten_gl_function)scarce_tex_image;
}

Test(memory, on_the_gpu) {
    molten_def def = def_on(ON_FRAGMENT, HEIGHT, HEIGHT);
    real_loader = def.gl_loader;
    def.gl_loader = scarce_loader;
    fail_each(def, "volcano:plain");
}

static void fail_each_in_program(const char *arguments) {
    write_text("a.ini", "[volcano]\npreset = original\ngrid = 8\ndye_grid = 8\n[events]\n0 = erupt 0.5 0.5\n");
    for (int successes = 0;; successes++) {
        const Run *run = shell("ALLOCATIONS=%d \"$(dirname \"$(command -v molten)\")/tests/program/molten-scarce\" %s "
                               "a.ini --backend cpu --size 16x16 --set look.bloom=0",
                               successes, arguments);
        if (run->status == 0) {
            cr_assert(successes > 10);
            return;
        }
        expect_complaint(run, 1, "out of memory");
        cr_assert(run->status == 1);
        must("test ! -e a.png");
    }
}

Test(memory, render) { fail_each_in_program("render -o a.png"); }
Test(memory, trace) { fail_each_in_program("trace --duration 0.1 --fields fields"); }

#ifndef __SANITIZE_ADDRESS__ /* which reserves terabytes */
Test(memory, a_grid_beyond_the_machine) {
    expect_complaint(shell("ulimit -v 1000000; molten trace volcano --backend cpu --threads 1 "
                           "--set volcano.grid=4096 --set volcano.dye_grid=8192"),
                     1, "try a smaller size or grid");
}
#endif
