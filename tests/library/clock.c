/* Time is a count of fixed steps, whatever the host's clock does. */
#include <math.h>

#include "scene/scene.h"
#include "support/scenes.h"

#define SMALL "volcano; volcano.grid=48; volcano.dye_grid=90"

static Picture after_a_second_at(const char *text, int hertz) {
    molten_scene *scene = scene_on(ON_CPU, 160, 90, text);
    for (int frame = 0; frame < hertz; frame++) {
        OK(molten_advance(scene, 1.0 / hertz, &error));
        OK(molten_draw(scene, NULL, &error));
    }
    const Picture picture = picture_of(scene);
    molten_destroy(&scene);
    return picture;
}

Test(clock, the_refresh_rate_changes_nothing) {
    const char *texts[] = {SMALL "; 0.31=erupt 0.2 0.3; 0.5=fault 0 0 1 1 0.3", "lamp; 0.31=poke 0.5 0.68"};
    const int rates[] = {30, 144, 240};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Picture usual = after_a_second_at(texts[i], 60);
        for (size_t r = 0; r < COUNT_OF(rates); r++) {
            const Picture other = after_a_second_at(texts[i], rates[r]);
            cr_expect(picture_distance(usual, other) == 0, "%s at %d Hz", texts[i], rates[r]);
            picture_free(other);
        }
        picture_free(usual);
    }
}

Test(clock, an_hours_gap_is_dropped) {
    molten_scene *scene = scene_on(ON_CPU, 160, 90, SMALL);
    const Picture before = picture_of(scene);
    OK(molten_advance(scene, 3600, &error));
    const Picture after = picture_of(scene);
    cr_expect_eq(molten_describe(scene).steps, 8);
    cr_expect_float_eq(picture_mean(after, RED, 0, 0, 1, 1) / picture_mean(before, RED, 0, 0, 1, 1), 1, 0.15);
    picture_free(before), picture_free(after);
    molten_destroy(&scene);
}

Test(clock, reset_restores_the_first_state) {
    const char *texts[] = {SMALL, "lamp"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        molten_scene *scene = scene_on(ON_CPU, 160, 90, texts[i]);
        const Picture first = picture_of(scene);
        run_to(scene, 2);
        OK(molten_command(scene, "reset", &error));
        const Picture again = picture_of(scene);
        cr_expect(picture_distance(first, again) == 0 && molten_describe(scene).time == 2, "%s", texts[i]);
        picture_free(first), picture_free(again);
        molten_destroy(&scene);
    }
}

/* Sets the clocks forward without taking the steps between. */
static void skip_to(molten_scene *scene, double time) {
    scene->time = time;
    scene->steps = scene_steps_by(scene, time);
    if (scene->lamp) scene->lamp->state.physics.steps = scene->steps;
    else scene->volcano->coat.steps = scene->steps;
}

/* Thirty days on; and either side of where the wind's phases and the smoke's noise wrap. */
Test(clock, motion_stays_smooth_late_in_a_long_run) {
    const char *texts[] = {"volcano:lake; volcano.grid=48; volcano.dye_grid=90; volcano.ambient_eruptions=0; "
                           "volcano.ejecta=0; look.smoke=4",
                           "lamp:fill"};
    const double times[] = {0.5 / 0.113, 128 / (0.12 * 15), 30 * 86400.0};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (size_t t = 0; t < COUNT_OF(times); t++) {
            molten_scene *scene = scene_on(ON_CPU, 160, 90, texts[i]);
            skip_to(scene, times[t] - 1);
            run_to(scene, times[t] - 0.25);
            const Changes changes = changes_over(scene, 30, 60);
            cr_expect(changes.least > 0 && changes.worst_jump < 1.5, "%s at %g s: %g", texts[i], times[t],
                      changes.worst_jump);
            molten_destroy(&scene);
        }
}
