/* A blob as the picture sees it, free of the box's units. The wax's shape follows from poses alone and keeps no
 * history, so poses can be interpolated, or bent into a loop, and the wax still looks right. */
#pragma once

#include "lamp/physics.h"

typedef union {
    struct {
        double x, z;     /* from -1 to 1 between the walls' margins; z is toward the viewer */
        double height;   /* from 0 to 1 in the box */
        double climb;    /* box heights/s */
        double size;     /* its radius, in box widths */
        double lift;     /* its buoyancy less its weight, in gravities: how warm it looks */
        double quirk;    /* from -1 to 1 */
        double presence; /* from 0 to 1, while it is being added or taken away */
    };
    double channels[8];
} Pose;

typedef struct {
    int count;
    Pose all[MAX_BLOBS];
    bool anchored[MAX_BLOBS];
} Poses;

/* `settings` are those without the controls. */
Pose pose_of(const Blob *blob, const LampSettings *settings, double presence);
Pose pose_between(Pose from, Pose to, double share);
