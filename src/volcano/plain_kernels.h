/* The article's look. The dye holds a colour in linear light, and a signed mottling whose zeros become cracks. */
#pragma once

#include "film/film_params.h"

STRUCT(PlainDyeParams) {
    Rgb colour;
    float timestep;
    float kept;
    float flow_steps; /* in one of the dye's */
};

STRUCT(PlainParams) {
    Film film;
    Rgb backdrop; /* in linear light */
    Rgb bloom_glow;
    Rgb motion_glow; /* at a short side a second */
};

DECLARE_KERNEL(advect_plain_dye)
DECLARE_KERNEL(draw_plain)
