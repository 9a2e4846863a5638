/* For kernels: reading the staggered velocity that flow_kernels.h describes, and what temperature does to lava. */
#pragma once

#include "lanes/lanes.h"

#define LARGEST_HALF 65504.0f

#define SOLID_BELOW 0.12f
#define LIQUID_ABOVE 0.5f

INLINE real solidity(real temperature) { return ease(LIQUID_ABOVE, SOLID_BELOW, temperature); }

/* look.heat: it leaves 0 and 1 where they are. */
INLINE real looking_hotter(real heat, float gain) { return heat * gain * rough_inverse(1.0f + (gain - 1.0f) * heat); }

/* The velocity through the right face of the cell `dy` rows down, and the bottom face of the cell `dx` along. */
INLINE real right_face(Field velocity, Cell cell, int dy) {
    return choose(centre().x > to_float(cell.width - 1), 0.0f, at(velocity, 1, dy).x);
}

INLINE real bottom_face(Field velocity, Cell cell, int dx) {
    return cell.y == cell.height - 1 ? wide(0.0f) : at(velocity, dx, 1).y;
}

INLINE vec2 velocity_at_centre(Field velocity, Cell cell) {
    return vec2(0.5f * (at(velocity, 0, 0).x + right_face(velocity, cell, 0)),
                0.5f * (at(velocity, 0, 0).y + bottom_face(velocity, cell, 0)));
}

/* Where the lava now at `p` was `seconds` ago. */
INLINE vec2 upstream(vec2 p, vec2 velocity, float seconds) {
    return vec2(p.x - seconds * velocity.x, p.y - seconds * velocity.y);
}

/* No flow through the left and top walls. */
INLINE vec2 sealed(vec2 velocity, Cell cell) {
    return vec2(choose(centre().x < 1.0f, 0.0f, velocity.x), cell.y == 0 ? wide(0.0f) : velocity.y);
}

/* On a cell's left and top faces. */
INLINE vec2 slope_of(Field pressure, Cell cell) {
    return vec2(at(pressure, 0, 0).x - at(pressure, -1, 0).x, at(pressure, 0, 0).x - at(pressure, 0, -1).x);
}

/* A cell of Flow.summary. */
INLINE vec4 summary_of(Cell cell, vec2 velocity, real temperature, real fresh) {
    float per_cell = 1.0f / short_side_of(cell);
    return vec4(clamp(velocity.x * per_cell, -LARGEST_HALF, LARGEST_HALF),
                clamp(velocity.y * per_cell, -LARGEST_HALF, LARGEST_HALF), temperature, fresh);
}
