/* For kernels: carrying the dye, which is finer than the flow. */
#pragma once

#include "volcano/staggered.h"

/* The velocity at this cell of an image stretched over the flow, in that image's cells a second. */
INLINE vec2 fine_velocity(Field velocity, Cell cell) {
    float across = to_float(cell.width) / to_float(width_of(velocity));
    float down = to_float(cell.height) / to_float(height_of(velocity));
    vec4 v = stretched(velocity, stretch(velocity, 0.0f, 0.0f));
    return vec2(v.x * across, v.y * down);
}

/* Where this cell falls in an image of any size. */
INLINE vec2 place_in(Field image, Cell cell) {
    return vec2(centre().x * (to_float(width_of(image)) / to_float(cell.width)),
                centre().y * (to_float(height_of(image)) / to_float(cell.height)));
}
