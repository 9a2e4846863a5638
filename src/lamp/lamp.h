/* The lava lamp: blobs, what a user does to them, and their picture. */
#pragma once

#include "lamp/loop.h"
#include "lamp/picture.h"

/* All that changes from step to step. A copy of it is a copy of the lamp. */
typedef struct {
    Physics physics;
    int wanted;                 /* blobs: any past these are on their way out */
    double presence[MAX_BLOBS]; /* as in a Pose */
    double warming[MAX_BLOBS];  /* seconds of a poke's heat still to come */
    Poses before, now;          /* either side of the latest step */
} LampState;

typedef struct {
    Device *device;
    LampSettings settings, controlled;
    double timestep, aspect, seed;
    bool generated; /* its blobs are spawned from the seed, so `settings.blobs` counts them */
    LampState state;
    LampLoop loop;
    double loop_start; /* in scene time */
    LampPicture picture;
} Lamp;

/* Returns NULL without memory. Configure it, then start it. */
Lamp *lamp_create(Device *device, double timestep);
void lamp_destroy(Lamp *lamp);
/* Takes new settings or a new shape of picture, and keeps the wax. */
void lamp_configure(Lamp *lamp, const LampSettings *settings, const Look *look, double aspect);
/* `given` is empty if the blobs are to be generated. */
void lamp_start(Lamp *lamp, const BlobSet *given, double seed, long long warm_up_steps);
void lamp_step(Lamp *lamp);
/* The same, for a copy of its state. */
void lamp_step_state(const Lamp *lamp, LampState *state);
/* Warms the wax at this point of the picture. */
void lamp_poke(Lamp *lamp, double x, double y);
/* The blobs, `into_step` of the way through the latest step. */
Poses lamp_poses(const Lamp *lamp, double into_step);
void lamp_draw(Lamp *lamp, double time, double into_step, int alpha, Image *target);
