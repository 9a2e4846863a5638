/* The flow solver's kernels. Lengths are in cells and y points down. Velocity is staggered: x lies on a cell's left
 * face and y on its top face, so the faces on the right and bottom walls, always 0, are not stored. */
#pragma once

#include "lanes/shared.h"

#define INITIAL_REST 0
#define INITIAL_LAVA 1
#define INITIAL_TAYLOR_GREEN 2
#define INITIAL_PLUMES 3
#define INITIAL_CRUST 4

/* A splat is three list entries:  centre, unit axis;  1 / radius along and across, half a stroke's length in radii
 * (0 for a round splat), how near white it is;  push x and y, heat, swell. It ends this many radii out. */
#define SPLAT_ENTRIES 3
#define SPLAT_REACH 2.5f
#define STROKE_JAG 1.0f /* radii that a stroke strays to either side */

STRUCT(StartParams) { int initial, seed; };
STRUCT(RegridParams) { float velocity_scale; };

STRUCT(AdvectParams) {
    float timestep;
    float confinement, confinement_top_speed; /* a step's share of the curl; cells/s */
    float buoyancy;                           /* cells/s gained in a step at temperature 1 */
    float drag, crust_drag;                   /* a step's share of the speed */
    float heat_kept, radiation;               /* of the temperature, and of its fourth power, in a step */
    float pressure_kept;                      /* of the last step's pressure, as this one's first guess */
    float top_speed;
};

/* Diffusivities are in cells^2 a step. A wall's weight is 2 where it holds its value, half a cell away, else 0. */
STRUCT(DiffuseParams) {
    float diffusivity, crust_diffusivity;
    float left_wall, right_wall, top_wall, bottom_wall;
    float left_value, top_value, bottom_value;
    float momentum; /* Chebyshev's weight for this sweep */
};

STRUCT(PressureParams) { float kept; };

DECLARE_KERNEL(start_flow)
DECLARE_KERNEL(rest_flow)
DECLARE_KERNEL(regrid_flow)
DECLARE_KERNEL(summarise_flow)
DECLARE_KERNEL(predict)
DECLARE_KERNEL(correct)
DECLARE_KERNEL(advect)
DECLARE_KERNEL(diffuse_velocity)
DECLARE_KERNEL(diffuse_heat)
DECLARE_KERNEL(measure_divergence)
DECLARE_KERNEL(project)
DECLARE_KERNEL(add_pressure)
