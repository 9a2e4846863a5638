/* Solves Poisson's equation on a grid of any size, from a guess of zero. A constant in the right-hand side, which no
 * flow inside closed walls could answer, changes no gradient: so vents drain evenly through the whole floor. */
#pragma once

#include "device/device.h"

enum { MAX_LEVELS = 14 };

typedef struct {
    Image *rhs, *solution;
} Level;

typedef struct {
    Level levels[MAX_LEVELS]; /* the finest borrows its images from each call */
    int level_count;
    /* For the coarsest level. */
    Image *modes, *solved_modes, *to_modes, *from_modes;
    Image *effects; /* of a source in each mode, by the distance in rows, as far as twice the height */
} Poisson;

void poisson_fit(Poisson *poisson, Device *device, int columns, int rows);
void poisson_multigrid(Poisson *poisson, Device *device, Image *rhs, Image *solution);
/* The two images may change places. */
void poisson_jacobi(Device *device, Image *rhs, int sweeps, Image **solution, Image **spare);
