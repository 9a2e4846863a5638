/* The lamp's model: point blobs that heat, float, sink and meet soft walls. Plain double-precision C; y is up. */
#pragma once

#include "lamp/settings.h"

typedef struct {
    BlobSet blobs;
    long long steps;
} Physics;

/* Refuses settings under which the explicit step would blow up. `given` is empty if the blobs are to be generated. */
molten_status physics_check(const LampSettings *settings, const BlobSet *given, double timestep, molten_error *error);
/* The settings with the four controls multiplied in, which is what the functions below take. */
LampSettings physics_controlled(const LampSettings *base);
/* Readies a blob whose settings are filled in. */
void physics_enlist(Blob *blob);
void physics_step(Physics *physics, const LampSettings *settings, double timestep);

/* The phase of a blob with this id, in radians. */
double phase_of(const char *id);
/* From 0 at the bottom of the box to 1 at its top. */
double relative_height(const LampSettings *settings, double y);
/* The share of the box's width that is open at this relative height. */
double open_width(const LampSettings *settings, double height);

static inline double box_size(const LampSettings *s, int axis) { return s->bounds_max[axis] - s->bounds_min[axis]; }
static inline double box_middle(const LampSettings *s, int axis) { return s->bounds_min[axis] + box_size(s, axis) / 2; }
