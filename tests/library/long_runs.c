/* Left on for hours, and abused, each scene stays finite, lively and flat in memory. */
#include <malloc.h>
#include <math.h>
#include <stdio.h>

#include "base/random.h"
#include "support/scenes.h"

typedef struct {
    const char *name, *extremes[2];
} Control;

static size_t memory_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

static void run_a_million_steps(const char *text, const Control *controls, int control_count, const char *gesture) {
    molten_scene *scene = scene_on(ON_CPU, 64, 36, text);
    picture_free(picture_of(scene));
    const size_t memory = memory_in_use();
    Random random = {1};
    while (molten_describe(scene).steps < 1000000) {
        const Control *control = &controls[(int)random_between(&random, 0, control_count)];
        OK(molten_set(scene, control->name, control->extremes[random_unit(&random) < 0.5], &error));
        const int width = (int)random_between(&random, 0, 90), height = (int)random_between(&random, 30, 60);
        OK(molten_resize(scene, width, height, &error));
        OK(molten_command(scene, gesture, &error));
        OK(molten_draw(scene, NULL, &error));
        run_to(scene, molten_describe(scene).time + 20);
    }
    for (int i = 0; i < control_count; i++)
        OK(molten_set(scene, controls[i].name, controls[i].extremes[0][0] == '1' ? controls[i].extremes[0] : "1",
                      &error));
    OK(molten_resize(scene, 64, 36, &error));
    run_to(scene, molten_describe(scene).time + 120);
    cr_expect_gt(changes_over(scene, 5, 2).least, 1);
    cr_expect_lt(memory_in_use(), memory + 200000);
    molten_blob blob;
    for (size_t i = 0; molten_blob_at(scene, i, &blob); i++)
        cr_expect(isfinite(blob.temperature + blob.position[0] + blob.position[1]));
    if (molten_describe(scene).rows > 0) cr_expect(flow_of(scene).max_speed > 0.01 && flow_of(scene).max_speed < 10);
    molten_destroy(&scene);
}

Test(long_runs, a_million_steps_of_the_volcano) {
    const Control controls[] = {{"volcano.pressure", {"0.3", "4"}},
                                {"volcano.vorticity", {"0", "100"}},
                                {"volcano.thrust", {"0", "8"}},
                                {"volcano.drag", {"0", "100"}},
                                {"volcano.vent_flow", {"0", "4"}}};
    run_a_million_steps("volcano; volcano.grid=16; volcano.dye_grid=16; look.plate_size=0.3; volcano.ejecta=0.1",
                        controls, COUNT_OF(controls), "erupt 1 0 10");
}

Test(long_runs, a_million_steps_of_the_lamp) {
    const Control controls[] = {{"controls.temperature", {"0", "4"}},
                                {"controls.buoyancy", {"0", "4"}},
                                {"controls.damping", {"0", "4"}},
                                {"controls.diffusion", {"0", "4"}},
                                {"lamp.blobs", {"15", "64"}}};
    run_a_million_steps("lamp", controls, COUNT_OF(controls), "poke 0.5 0.68");
}

typedef struct {
    double brightness, change;
} Liveliness;

static Liveliness over_a_minute(molten_scene *scene) {
    Liveliness mean = {0};
    for (int i = 0; i < 30; i++) {
        mean.change += changes_over(scene, 4, 2).most / 30;
        const Picture picture = picture_of(scene);
        mean.brightness += picture_mean(picture, RED, 0, 0, 1, 1) / 30;
        picture_free(picture);
    }
    return mean;
}

Test(long_runs, after_an_hour_each_volcano_is_as_it_was) {
    const char *presets[] = {"default", "lake", "convection", "calm"};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        char text[128];
        snprintf(text, sizeof text, "volcano:%s; volcano.grid=40; volcano.dye_grid=40; volcano.timestep=0.05",
                 presets[i]);
        molten_scene *scene = scene_on(ON_CPU, 160, 90, text);
        const Liveliness early = over_a_minute(scene);
        run_to(scene, 3600);
        const Liveliness late = over_a_minute(scene);
        cr_expect(fabs(log(late.brightness / early.brightness)) < 0.35 && fabs(log(late.change / early.change)) < 0.4,
                  "%s: brightness %g to %g, change %g to %g", presets[i], early.brightness, late.brightness,
                  early.change, late.change);
        molten_destroy(&scene);
    }
}
