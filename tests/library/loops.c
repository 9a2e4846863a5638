/* molten_loop: the last frame leads into the first, and nothing jumps on the way. */
#include <math.h>

#include "scene/scene.h"
#include "support/scenes.h"

static void expect_seamless(Path path, const char *text, int seconds) {
    molten_scene *scene = scene_on(path, 192, 108, text);
    run_to(scene, 0.5);
    OK(molten_loop(scene, seconds, &error));
    const Picture first = picture_of(scene);
    const Changes changes = changes_over(scene, 30 * seconds, 30);
    const Picture last = picture_of(scene);
    cr_expect(picture_distance(first, last) < 0.2 * changes.least, "%s: %g", text, picture_distance(first, last));
    cr_expect(changes.worst_jump < 1.8, "%s: %g", text, changes.worst_jump);
    cr_expect(changes_over(scene, 2, 30).most < 1.5 * changes.most, "%s jumps after the loop", text);
    picture_free(first), picture_free(last);
    molten_destroy(&scene);
}

#define SMALL "; volcano.grid=48; volcano.dye_grid=108"

Test(loops, lamps_close) {
    expect_seamless(ON_CPU, "lamp", 10);
    expect_seamless(ON_CPU, "lamp:fill; 3=poke 0.5 0.95", 20);
}

Test(loops, volcanoes_close) {
    expect_seamless(ON_CPU, "volcano" SMALL "; 3=erupt 0.5 0.5", 10);
    expect_seamless(ON_CPU, "volcano:convection" SMALL, 3);
    expect_seamless(ON_CPU,
                    "volcano:original" SMALL "; volcano.warm_up=2; volcano.vents=2; volcano.ambient_eruptions=0", 5);
}

Test(loops, a_volcano_closes_on_gl) {
    expect_seamless(ON_COMPUTE, "volcano:lake" SMALL "; volcano.ambient_eruptions=0", 3);
}

Test(loops, the_style_may_change_on_the_way) {
    molten_scene *scene = scene_on(ON_CPU, 192, 108, "volcano" SMALL);
    OK(molten_loop(scene, 2, &error));
    OK(molten_set(scene, "look.style", "plain", &error));
    cr_expect(changes_over(scene, 20, 10).least > 0);
    molten_destroy(&scene);
}

/* The fastest that any blob is seen to rise or sink, in heights of the box a second. */
static double top_speed(molten_scene *scene, int seconds) {
    const double start = scene->time, interval = 0.1;
    Poses before = {0};
    double most = 0;
    for (int i = 0; i <= 10 * seconds; i++) {
        run_to(scene, start + i * interval);
        Poses now = lamp_poses(scene->lamp, 0);
        lamp_loop_bend(&scene->lamp->loop, i * interval, &now);
        for (int b = 0; b < before.count; b++)
            most = fmax(most, fabs(now.all[b].height - before.all[b].height) / interval);
        before = now;
    }
    return most;
}

Test(loops, short_lamp_loops_keep_natural_speeds) {
    const char *texts[] = {"lamp", "lamp; lamp.seed=2", "lamp; lamp.seed=3", "lamp:fill", "lamp; lamp.blobs=7"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        molten_scene *scene = scene_on(ON_CPU, 8, 8, texts[i]);
        const double natural = top_speed(scene, 300);
        molten_destroy(&scene);
        for (int seconds = 10; seconds <= 20; seconds += 10) {
            scene = scene_on(ON_CPU, 8, 8, texts[i]);
            OK(molten_loop(scene, seconds, &error));
            const double looped = top_speed(scene, seconds);
            cr_expect(looped < 1.25 * natural && looped > 0.3 * natural, "%s, %d s: %g for %g", texts[i], seconds,
                      looped, natural);
            molten_destroy(&scene);
        }
    }
}
