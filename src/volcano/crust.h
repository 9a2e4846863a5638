/* The schedule for the crust's plates, which crust_kernels.h describes. They live on the device. */
#pragma once

#include "volcano/crust_kernels.h"
#include "volcano/flow.h"

typedef struct {
    Image *places, *shapes, *stresses;
    int count;
} Plates;

typedef struct {
    Plates plates, spare, candidates;
    PlateParams params;
    Image *nearer, *further, *tile;
    int square_shift; /* log2 of the pixels on a side of a surveyed square */
} Crust;

void plates_fit(Plates *plates, Device *device, int columns, int rows);
void crust_fit(Crust *crust, Device *device, const Flow *flow, double plate_size, double timestep);
void crust_start(Crust *crust, Device *device, int seed);
void crust_step(Crust *crust, Device *device, const Flow *flow);
/* Readies the candidates and the tile for drawing these plates into `picture`. */
void crust_survey(Crust *crust, Device *device, const Plates *plates, const Image *picture);
