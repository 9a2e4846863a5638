/* molten_loop: each scene closes a loop in its own way. */
#include <stdlib.h>

#include "scene/scene.h"

static const double LAMP_SEARCH_SECONDS = 900, LAMP_SEARCH_STRIDE = 0.5;
static const double BRISK_CLIMB = 0.1; /* box heights/s */
enum { MOST_SEARCH_STEPS = 120000 };

static void step_lamp(Lamp *lamp, LampState *state, long long steps) {
    for (; steps > 0; steps--) lamp_step_state(lamp, state);
}

/* From nearly 0 if nothing moves, to 1 if at least one blob is under way. */
static double bustle(const Poses *poses) {
    double sum = 0;
    for (int i = 0; i < poses->count; i++) sum += fabs(poses->all[i].climb);
    return 1e-3 + smooth_ramp(0, BRISK_CLIMB, sum);
}

/* Skips to the coming stretch that ends most like it begins, other than by everything lying still. */
static void choose_start(Lamp *lamp, long long steps, LampState *start, LampState *end) {
    *start = *end = lamp->state;
    step_lamp(lamp, end, steps);
    const long long stride = (long long)ceil(LAMP_SEARCH_STRIDE / lamp->timestep);
    const long long most = (long long)fmin(LAMP_SEARCH_SECONDS / lamp->timestep, MOST_SEARCH_STEPS);
    double best = INFINITY;
    for (long long skipped = 0; skipped <= most; skipped += stride) {
        const double cost =
            (lamp_loop_close(&lamp->loop, &start->now, &end->now, 0) + 1) / (bustle(&start->now) + bustle(&end->now));
        if (cost < best) best = cost, lamp->state = *start;
        step_lamp(lamp, start, stride);
        step_lamp(lamp, end, stride);
    }
}

/* Where the stretch really ends depends on its events too, so it is rehearsed. */
static molten_status loop_lamp(molten_scene *scene, double seconds, molten_error *error) {
    Lamp *lamp = scene->lamp;
    LampState *states = malloc(2 * sizeof *states);
    if (!states) return out_of_memory(error);
    choose_start(lamp, llround(seconds / lamp->timestep), &states[0], &states[1]);
    states[0] = lamp->state;
    const molten_scene before = *scene;
    const Poses first = lamp_poses(lamp, scene_into_step(scene));
    molten_status status = molten_advance_to(scene, scene->time + seconds, error);
    const Poses last = lamp_poses(lamp, scene_into_step(scene));

    *scene = before;
    if (status == MOLTEN_OK) status = scene_reconfigure(scene, error);
    lamp->state = states[0];
    free(states);
    lamp_loop_close(&lamp->loop, &first, &last, seconds);
    lamp->loop_start = scene->time;
    return status;
}

molten_status molten_loop(molten_scene *scene, double seconds, molten_error *error) {
    const double timestep = scene->settings.timestep;
    if (!(seconds >= timestep && scene->time + seconds <= MOLTEN_MAX_SECONDS))
        return refuse(error, "a loop must last from one step, %g s, to %d s, not %g", timestep, MOLTEN_MAX_SECONDS,
                      seconds);
    if (scene->lamp) return loop_lamp(scene, seconds, error);
    device_enter(scene->device);
    volcano_loop_begin(&scene->loop, scene->volcano, scene_steps_by(scene, scene->time + seconds) - scene->steps);
    return device_leave(scene->device, error);
}
