/* The Navier-Stokes solver: velocity and temperature on a staggered grid, advanced by Chorin's projection. */
#pragma once

#include "device/tile_list.h"
#include "volcano/poisson.h"
#include "volcano/settings.h"

/* Something added to the flow in one step. Lengths are in short sides of the domain, from its top left. */
typedef struct {
    double x, y, angle;
    double length, breadth; /* Gaussian radii, along the angle and across it */
    double sweep;           /* the distance that a stroke covers, centred on (x, y); 0 for a splat that stands still */
    double push;            /* short sides/s, along the angle */
    double heat;            /* replaces 1 - exp(-heat) of the lava... */
    double temperature;     /* ...with lava this hot */
    double swell;           /* 1/s: the divergence that it keeps up */
} Splat;

enum { SPARE_FIELDS = 3 };

typedef struct {
    int columns, rows;
    Image *velocity, *temperature, *curl, *pressure; /* the state; velocity is in cells/s */
    Image *swell, *divergence;                       /* what the latest step added, and what its projection met */
    /* All that the look needs, for one filtered read: the velocity that carried the lava in this step, at cell centres
     * in short sides/s; its temperature; and the share of it that is new. */
    Image *summary;
    Image *spare_velocities[SPARE_FIELDS], *spare_scalars[SPARE_FIELDS];
    double cooling_owed; /* in e-folds, until there is enough for a float to show */
    Poisson poisson;
    TileList splats;
} Flow;

/* Carries any flow that there is over to a grid of this size. */
void flow_fit(Flow *flow, Device *device, int columns, int rows);
void flow_free(Flow *flow);
void flow_start(Flow *flow, Device *device, int initial, int seed);
/* Between two flows of one size. */
void flow_copy(Flow *to, Device *device, const Flow *from);
void flow_add_splat(Flow *flow, const Splat *splat);
/* A step is these two. The summary and the curl are ready after the first. */
void flow_carry(Flow *flow, Device *device, const VolcanoSettings *settings, double timestep);
void flow_project(Flow *flow, Device *device, const VolcanoSettings *settings);
/* The divergence that the latest projection left, in an image that lasts until the next call. */
Image *flow_divergence_left(Flow *flow, Device *device);

static inline int flow_short_side(const Flow *flow) { return min_int(flow->columns, flow->rows); }
/* The domain's extent in short sides. */
static inline double flow_width(const Flow *flow) { return (double)flow->columns / flow_short_side(flow); }
static inline double flow_height(const Flow *flow) { return (double)flow->rows / flow_short_side(flow); }
