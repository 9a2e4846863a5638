/* The lamp's physics: the article's trajectories, and the default preset's manner of moving. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "support/scenes.h"
#include "support/shell.h"

Test(lamp_model, trace_reproduces_the_articles_own_program, .init = enter_scratch, .fini = leave_scratch) {
    const char *cases[] = {"anchored", "damping-diffusion", "default", "single", "temperature"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        must("cp \"$SOURCE\"/tests/data/lamp/%s.* . && molten trace %s.ini --duration 60 --backend cpu >ours.csv",
             cases[i], cases[i]);
        const char *worst =
            must("paste -d, ours.csv %s.csv | awk -F, 'NF != 18 || $2 != $11 { exit 1 }"
                 "NR > 1 { for (i = 1; i <= 9; i++) if (i != 2) sum += ($i - $(i + 9)) ^ 2 } END { print sqrt(sum) }'",
                 cases[i]);
        cr_expect(strtod(worst, NULL) < 1e-7, "%s: %s", cases[i], worst);
    }
}

enum { FREE_BLOBS = 15, CAP_BLOBS = 8, SAMPLES = 6000 };
static const double INTERVAL = 0.1, LOW = 0.15, HIGH = 0.85;

typedef struct {
    double height[SAMPLES], sideways_late;
} Track;

static void follow(int seed, Track *tracks) {
    char text[64];
    snprintf(text, sizeof text, "lamp; lamp.seed=%d", seed);
    molten_scene *scene = scene_on(ON_CPU, 8, 8, text);
    for (int t = 0; t < SAMPLES; t++) {
        run_to(scene, t * INTERVAL);
        molten_blob blob;
        for (size_t i = 0; molten_blob_at(scene, i, &blob); i++) {
            const double height = blob.position[1] / 2;
            if (hypot(blob.position[0], blob.position[2]) > 0.4 * (1 - 0.3 * height))
                cr_assert_fail("%s crosses the glass", blob.id);
            if (t == 0) cr_assert((strncmp(blob.id, "cap", 3) == 0) == (i < CAP_BLOBS));
            if (i < CAP_BLOBS) continue;
            tracks[i - CAP_BLOBS].height[t] = height;
            if (t >= SAMPLES - 600)
                tracks[i - CAP_BLOBS].sideways_late += INTERVAL * hypot(blob.velocity[0], blob.velocity[2]);
        }
    }
    molten_destroy(&scene);
}

static void expect_lamplike(const Track *track, int seed) {
    int rises = 0, left_pool = -1, in_pool = 0, at_top = 0;
    for (int t = 0; t < SAMPLES; t++) {
        in_pool += track->height[t]<0.1, at_top += track->height[t]> 0.9;
        if (track->height[t] <= LOW) left_pool = t;
        if (track->height[t] < HIGH || left_pool < 0) continue;
        const double seconds = (t - left_pool) * INTERVAL;
        cr_expect(seconds >= 6 && seconds <= 15, "seed %d: a rise took %g s", seed, seconds);
        rises++, left_pool = -1;
    }
    cr_expect(rises >= 6 && in_pool > SAMPLES / 10 && at_top > SAMPLES / 10, "seed %d", seed);
    cr_expect(track->sideways_late > 0.2, "seed %d", seed);
}

static double correlation(const double *a, const double *b) {
    double sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (int t = 0; t < SAMPLES; t++)
        sum_a += a[t], sum_b += b[t], aa += a[t] * a[t], bb += b[t] * b[t], ab += a[t] * b[t];
    return (SAMPLES * ab - sum_a * sum_b) / sqrt((SAMPLES * aa - sum_a * sum_a) * (SAMPLES * bb - sum_b * sum_b));
}

Test(lamp_model, the_default_moves_like_a_real_lamp_on_any_seed) {
    for (int seed = 100; seed < 108; seed++) {
        Track *tracks = calloc(FREE_BLOBS, sizeof *tracks);
        follow(seed, tracks);
        double sum = 0;
        for (int i = 0; i < FREE_BLOBS; i++) {
            expect_lamplike(&tracks[i], seed);
            for (int j = 0; j < i; j++) sum += correlation(tracks[i].height, tracks[j].height);
        }
        cr_expect_lt(fabs(sum) / (0.5 * FREE_BLOBS * (FREE_BLOBS - 1)), 0.2);
        free(tracks);
    }
}

Test(lamp_model, unstable_settings_are_refused_by_name) {
    const char *names[] = {"lamp.drag", "lamp.stiffness", "lamp.wall_damping", "lamp.cooling_rate"};
    const char *values[] = {"500", "100000", "500", "900"};
    molten_scene *scene = scene_on(ON_CPU, 8, 8, "lamp");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        molten_error error;
        cr_expect(molten_set(scene, names[i], values[i], &error) == MOLTEN_INVALID && strstr(error.message, names[i]),
                  "%s", names[i]);
    }
    molten_destroy(&scene);
}

Test(lamp_model, generated_blobs_move_with_a_change_of_box) {
    molten_scene *scene = scene_on(ON_CPU, 8, 8, "lamp; 0=set lamp.bounds_max 0.4 4 0.4");
    run_to(scene, 1);
    molten_blob top_cap;
    cr_assert(molten_blob_at(scene, CAP_BLOBS - 1, &top_cap));
    cr_expect_gt(top_cap.position[1], 3.5);
    molten_destroy(&scene);
}

#define TWO_BLOBS "lamp; lamp.warm_up=0; blob low; blob low.position=0 0.12 0; blob high; blob high.position=0 1.6 0"

Test(lamp_model, a_click_warms_the_wax_under_it_and_no_other) {
    molten_scene *left_alone = scene_on(ON_CPU, 16, 9, TWO_BLOBS),
                 *poked = scene_on(ON_CPU, 16, 9, TWO_BLOBS "; 0=poke 0.5 0.69");
    run_to(left_alone, 1), run_to(poked, 1);
    double warmed[2];
    for (size_t i = 0; i < 2; i++) {
        molten_blob without, with;
        cr_assert(molten_blob_at(left_alone, i, &without) && molten_blob_at(poked, i, &with));
        warmed[i] = with.temperature - without.temperature;
    }
    cr_expect(warmed[0] > 0.5 && warmed[1] < 0.02, "%g, %g", warmed[0], warmed[1]);
    cr_expect_str_eq(molten_scroll(poked, 3).value, "1.3");
    molten_destroy(&left_alone), molten_destroy(&poked);
}
