/* Solves Poisson's equation on a grid of any size, from a guess of zero. A constant in the right-hand side, which no
 * flow inside closed walls could answer, changes no gradient: so vents drain evenly through the whole floor. */
#pragma once

#include "device/device.h"

enum { MAX_LEVELS = 14 };

typedef struct {
    Image *rhs, *solution, *spare;
} Level;

typedef struct {
    Level levels[MAX_LEVELS]; /* the finest has no rhs of its own */
    int level_count;
    Image *to_modes[2], *from_modes[2]; /* across, and down */
    Image *gains;                       /* of each mode, from right-hand side to solution */
} Poisson;

void poisson_fit(Poisson *poisson, Device *device, int columns, int rows);
/* Both return the solution, which lasts until the next call. */
Image *poisson_multigrid(Poisson *poisson, Device *device, Image *rhs);
Image *poisson_jacobi(Poisson *poisson, Device *device, Image *rhs, int sweeps);
