/* The rock look. Its dye holds the heat in fine detail, broad and fine streaks that the flow draws out, and
 * how far their ridges face the light. */
#pragma once

#include "film/film_params.h"

STRUCT(StreakParams) { float per_tile; /* the tile's side, in short sides */ };

STRUCT(MeltParams) {
    float timestep, flow_steps; /* the dye's step, in seconds and in the flow's */
    float heat_kept, radiation; /* as in AdvectParams */
    float settling;             /* the share of the way to the flow's own temperature */

    float clotting;       /* the growth of a faint streak in a step */
    float coldest;        /* the temperature below which the crust hides the dye */
    int shift_x, shift_y; /* of the tile that streaks come from */
};

STRUCT(RockParams) {
    Film film;
    Rgb glow_colour, smoke_colour;
    float across, down;   /* a pixel's sides, in the plates' spacings */
    float spacing, pixel; /* in short sides */
    float cracks, heat_gain;
    int square_shift;
};

DECLARE_KERNEL(seed_streaks)
DECLARE_KERNEL(pour_melt)
DECLARE_KERNEL(advect_melt)
DECLARE_KERNEL(draw_rock)
