/* Shapes the wax. Point blobs alone give spheres with brittle necks, so each is drawn as a head and a few more lumps
 * that follow from its motion: a stalk from the pool, a tail, and a droplet left by the break between them. */
#pragma once

#include "lamp/pose.h"

/* Where the wax lives: the bottle, or a picture of this half width. Its height is 1. */
typedef struct {
    bool fill;
    double half_width;
} Vessel;

/* An ellipse, with the half sizes that it shows when alone and at full strength. */
typedef struct {
    double x, y, width, height;
    double lean; /* rightward for each unit up */
    double depth, glow, strength;
} Lump;

/* Of the circle with the same area. */
static inline double radius_of(const Lump *lump) { return sqrt(lump->width * lump->height); }

enum { SPIKE_LUMPS = 3, MAX_LUMPS = 2 + MAX_BLOBS * (4 + 2 * SPIKE_LUMPS) };

typedef struct {
    int lump_count, head_count;
    Lump lumps[MAX_LUMPS]; /* in the order that lamp_kernels.h asks for */
    Lump heads[MAX_BLOBS]; /* one for each pose */
} Wax;

/* How far a lump's field extends, in its own half sizes. */
double wax_reach(double field_softness);
void wax_shape(Wax *wax, const Poses *poses, Vessel vessel);
