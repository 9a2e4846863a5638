/* The air over the lava, on a coarse grid: smoke, the glow around what is hot, and how much the flow below has lately
 * been stirred. The glow spreads a little further each step, so it needs no passes of its own.
 *
 * The haze is the same as a picture wants it: what the smoke covers, the light that its shadow takes, the heat that the
 * glow stands for, and the stirring. */
#pragma once

#include "lanes/shared.h"

#define WIND_X 0.06f /* short sides/s */
#define WIND_Y (-0.12f)
#define BILLOWS 15.0f /* to a short side */

STRUCT(AirParams) {
    float timestep;
    float glow_renewed; /* the share of the glow that is new in each step */
    float heat_gain;
    float smoke;                  /* how much the vents give off */
    float gust_a, gust_b, gust_c; /* the wind's phases, in turns */
    float blown_x, blown_y;       /* how far it has gone, in billows, less whole periods of the noise */
};

DECLARE_KERNEL(clear_air)
DECLARE_KERNEL(stir_air)
DECLARE_KERNEL(warm_air)
