/* The pressure solver's kernels: laplacian(solution) = rhs, in the finest grid's cells, with no flow through walls. */
#pragma once

#include "lanes/shared.h"

#define TERMS_PER_TURN 16 /* of the loops that sum a whole row or column, where they are written out */

/* Weights for a cell and those near it: (0, 0), (1, 0), (1, 1), (2, 0) and (2, 1) away, in every direction. */
STRUCT(Stencil) { float centre, side, diagonal, far_side, knight; };

/* A coarse cell is `2 - excess` fine ones long, and a fine one `0.5 + excess` coarse ones. */
STRUCT(CoarsenParams) { float excess_x, excess_y; };
STRUCT(RefineParams) {
    Stencil nearby;
    float excess_x, excess_y;
};

STRUCT(JacobiParams) { int from_zero; };

DECLARE_KERNEL(jacobi)
DECLARE_KERNEL(coarsen)
DECLARE_KERNEL(transform_rows)
DECLARE_KERNEL(solve_columns)
DECLARE_KERNEL(refine)
