/* The article's look. The dye holds an amount of lava, and a signed mottling whose zeros become cracks.
 *
 * All other light changes no faster than the flow, so it is found on the flow's grid. That image, the radiance, holds
 * its square roots, which stretch with smoother edges, and the share of the lava that has crusted over. */
#pragma once

#include "film/film_params.h"

STRUCT(PlainDyeParams) {
    float timestep;
    float kept;
    float flow_steps; /* in one of the dye's */
};

/* Colours here are in linear light. */
STRUCT(RadianceParams) {
    Film film;
    Rgb backdrop, bloom_glow;
    Rgb motion_glow; /* at a short side a second */
};

STRUCT(PlainParams) {
    Film film;
    Rgb dye_colour;    /* exposed */
    float crack_width; /* in the mottling, for each unit of dye */
};

DECLARE_KERNEL(advect_plain_dye)
DECLARE_KERNEL(find_radiance)
DECLARE_KERNEL(draw_plain)
