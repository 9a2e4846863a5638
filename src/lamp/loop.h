/* Closes the blobs' paths, so that a stretch of the lamp ends as it began. Each blob is eased over the whole stretch
 * toward the place where some blob, not always itself, began. Only the picture is bent; the physics never knows. */
#pragma once

#include "lamp/pose.h"

typedef struct {
    double seconds; /* 0 for no loop */
    int count;
    Pose gaps[MAX_BLOBS]; /* what each must make up by the end */
} LampLoop;

/* Pairs the blobs. Returns how unnatural that will look, to compare one stretch with another. */
double lamp_loop_close(LampLoop *loop, const Poses *first, const Poses *last, double seconds);
void lamp_loop_bend(const LampLoop *loop, double elapsed, Poses *poses);
