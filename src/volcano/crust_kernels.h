/* The crust is rigid plates that ride the flow. Each owns the points nearer to it than to any other, so new rock shows
 * where two part and old rock goes under where they meet, and nothing bends. Lengths are in short sides.
 *
 * A plate is one cell in each of three images, a single row each:
 *     places   x and y from 0 to 1 across the domain; the cosine and sine of its turn
 *     shapes   what its squared distances are reduced by; where its rock lies in the tile; its tone, from 0 to 1
 *     stresses how the flow pulls along its own axes, and along their diagonals; its life, which is 0 for none, grows
 *              to 1, and is negative while it founders */
#pragma once

#include "lanes/shared.h"

/* Loops over all plates take four at a time, since a GPU waits for memory once each time round. Cells past the last
 * plate have no life. */
#define MAX_PLATES 512

/* For drawing, the picture is cut into squares, and the plates that can matter in each are copied to a run of cells,
 * nearest first, in three images much like those, with lengths in spacings:
 *     places   the same
 *     shapes   the same, but the first is added to squared distances, and is negated in the square's last plate
 *     stresses x and y again, and the pull along the picture's axes and diagonals: all that a neighbour needs */
#define PLATE_CANDIDATES 8
#define ROCK_TILE 0.5f       /* the side of the repeating picture of rock */
#define FRAGMENT_RANGE 0.02f /* the distance from a minor crack that the tile can tell */

/* In units of the plates' spacing squared: how far a jagged outline strays, and how far in an edge is felt. */
#define JAG_REACH 0.2f
#define EDGE_REACH 0.36f

STRUCT(PlateParams) {
    float width, height, spacing;
    float timestep, cells; /* s; of the flow, on its short side */
    int count, seed;
};

STRUCT(SurveyParams) {
    float width, height, spacing;
    float across, down; /* a square's sides */
    int count;
};

STRUCT(HandOverParams) {
    int old_count;
    float spacing, share;
};

DECLARE_KERNEL(scatter_plates)
DECLARE_KERNEL(move_plates)
DECLARE_KERNEL(hand_over_plates)
DECLARE_KERNEL(survey_plates)
DECLARE_KERNEL(copy_candidates)
DECLARE_KERNEL(carve_rock)
DECLARE_KERNEL(slope_rock)
