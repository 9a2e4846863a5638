/* The article's look. The dye holds a colour in linear light, and a signed mottling whose zeros become cracks. */
#pragma once

#include "film/film_params.h"

STRUCT(PlainDyeParams) {
    Rgb colour;
    float texel_seconds; /* the timestep, times the dye's cells to one of the flow's */
    float kept;
};

STRUCT(PlainParams) {
    Film film;
    Rgb backdrop; /* in linear light */
    Rgb bloom_glow;
    Rgb motion_glow; /* for each cell/s */
};

DECLARE_KERNEL(advect_plain_dye)
DECLARE_KERNEL(draw_plain)
