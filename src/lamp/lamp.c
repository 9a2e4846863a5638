#include "lamp/lamp.h"

#include <stdlib.h>

#include "lamp/spawn.h"

static const double ARRIVAL_SECONDS = 2.5; /* for a blob to grow from nothing, or shrink away */

static const struct {
    double reach;   /* past a blob's outline, in heights of the liquid */
    double seconds; /* of heating, from a direct hit */
    double rate;    /* 1/s, toward... */
    double excess;  /* ...this far above the ambient temperature: enough to lift the usual blob smartly */
} POKE = {0.14, 0.6, 3, 1.75};

Lamp *lamp_create(Device *device, double timestep) {
    Lamp *lamp = calloc(1, sizeof *lamp);
    if (!lamp) return NULL;
    lamp->device = device;
    lamp->timestep = timestep;
    return lamp;
}

void lamp_destroy(Lamp *lamp) {
    if (lamp) lamp_picture_free(&lamp->picture);
    free(lamp);
}

static void strike_poses(const Lamp *lamp, LampState *state, int first) {
    state->before.count = state->now.count = state->physics.blobs.count;
    for (int i = first; i < state->now.count; i++) {
        const Blob *blob = &state->physics.blobs.all[i];
        state->now.all[i] = pose_of(blob, &lamp->settings, state->presence[i]);
        state->now.anchored[i] = blob->anchored;
    }
}

/* Adds those of `blobs` that the lamp has not got yet. */
static void enlist(Lamp *lamp, const BlobSet *blobs, double presence) {
    LampState *state = &lamp->state;
    const int first = state->physics.blobs.count;
    for (int i = first; i < blobs->count; i++) {
        state->physics.blobs.all[state->physics.blobs.count++] = blobs->all[i];
        physics_enlist(&state->physics.blobs.all[i]);
        state->presence[i] = presence;
        state->warming[i] = 0;
    }
    state->wanted = blobs->count;
    strike_poses(lamp, state, first);
    for (int i = first; i < blobs->count; i++) state->before.all[i] = state->now.all[i];
}

static void enlist_generated(Lamp *lamp, double presence) {
    BlobSet spawned;
    spawn_blobs(&spawned, &lamp->controlled, lamp->seed);
    enlist(lamp, &spawned, presence);
}

/* Generated blobs were made to fit the old box. */
static void move_to_new_box(Lamp *lamp, const LampSettings *old) {
    const LampSettings *new = &lamp->settings;
    BlobSet *blobs = &lamp->state.physics.blobs;
    for (Blob *blob = blobs->all; blob < blobs->all + blobs->count; blob++) {
        for (int axis = X; axis <= Z; axis++) {
            if (new->bounds_min[axis] == old->bounds_min[axis] && new->bounds_max[axis] == old->bounds_max[axis])
                continue;
            const double scale = box_size(new, axis) / box_size(old, axis);
            blob->position[axis] = new->bounds_min[axis] + scale *(blob->position[axis] - old->bounds_min[axis]);
            blob->anchor[axis] = new->bounds_min[axis] + scale *(blob->anchor[axis] - old->bounds_min[axis]);
            blob->wobble_amplitude[axis] *= scale;
            if (axis == X) blob->radius *= scale;
        }
    }
}

void lamp_configure(Lamp *lamp, const LampSettings *settings, const Look *look, double aspect) {
    const LampSettings old = lamp->settings;
    lamp->settings = *settings;
    lamp->controlled = physics_controlled(settings);
    lamp->aspect = aspect;
    lamp_picture_configure(&lamp->picture, lamp->device, &lamp->controlled, look);
    if (lamp->generated) move_to_new_box(lamp, &old);
    if (lamp->generated && settings->blobs != old.blobs) enlist_generated(lamp, 0);
}

void lamp_start(Lamp *lamp, const BlobSet *given, double seed, long long warm_up_steps) {
    lamp->state.physics.blobs.count = 0;
    lamp->state.physics.steps = 0;
    lamp->seed = seed;
    lamp->generated = given->count == 0;
    if (lamp->generated) enlist_generated(lamp, 1);
    else enlist(lamp, given, 1);
    for (; warm_up_steps > 0; warm_up_steps--) lamp_step(lamp);
}

void lamp_step(Lamp *lamp) { lamp_step_state(lamp, &lamp->state); }

void lamp_step_state(const Lamp *lamp, LampState *state) {
    BlobSet *blobs = &state->physics.blobs;
    for (int i = 0; i < blobs->count; i++) {
        const double growth = (i < state->wanted ? 1 : -1) * lamp->timestep / ARRIVAL_SECONDS;
        state->presence[i] = limit(state->presence[i] + growth, 0, 1);
        if (state->warming[i] == 0) continue;
        const double seconds = fmin(state->warming[i], lamp->timestep),
                     hot = lamp->settings.ambient_temperature + POKE.excess;
        blobs->all[i].temperature += closing(POKE.rate, seconds) * fmax(hot - blobs->all[i].temperature, 0);
        state->warming[i] -= seconds;
    }
    while (blobs->count > state->wanted && state->presence[blobs->count - 1] == 0) blobs->count--;
    physics_step(&state->physics, &lamp->controlled, lamp->timestep);
    state->before = state->now;
    strike_poses(lamp, state, 0);
}

void lamp_poke(Lamp *lamp, double x, double y) {
    LampState *state = &lamp->state;
    const Camera camera = camera_for(&lamp->settings, lamp->aspect, 1, 1);
    Wax *wax = &lamp->picture.wax;
    wax_shape(wax, &state->now, vessel_for(&lamp->settings, lamp->aspect));
    for (int i = 0; i < wax->head_count; i++) {
        const Lump *head = &wax->heads[i];
        const double off = hypot(camera.left + x * camera.across - head->x, camera.top - y * camera.down - head->y);
        const double hit = smooth_ramp(POKE.reach, 0, off - fmax(head->width, head->height));
        if (!state->now.anchored[i]) state->warming[i] = fmax(state->warming[i], POKE.seconds * hit);
    }
}

Poses lamp_poses(const Lamp *lamp, double into_step) {
    Poses poses = lamp->state.now;
    for (int i = 0; i < poses.count; i++)
        poses.all[i] = pose_between(lamp->state.before.all[i], poses.all[i], into_step);
    return poses;
}

void lamp_draw(Lamp *lamp, double time, double into_step, int alpha, Image *target) {
    Poses poses = lamp_poses(lamp, into_step);
    lamp_loop_bend(&lamp->loop, time - lamp->loop_start, &poses);
    lamp_picture_draw(&lamp->picture, lamp->device, &poses, alpha, target);
}
