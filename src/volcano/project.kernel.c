/* The last part of a step: the divergence is measured and taken out. */
#include "volcano/flow_kernels.h"

#include "volcano/staggered.h"

/* A vent is a source of volume, so its swell is not counted and survives the projection. Subtracting a gradient
 * changes no curl, so the next step's curl can be taken here too. */
KERNEL(measure_divergence, NoParams, IN(F32x2, velocity), IN(F32, swell), OUT(F32, divergence), OUT(F32, curl)) {
    vec4 here = at(velocity, 0, 0);
    put(divergence,
        (right_face(velocity, cell, 0) - here.x) + (bottom_face(velocity, cell, 0) - here.y) - at(swell, 0, 0).x);
    real v_right = at(velocity, 1, 0).y + bottom_face(velocity, cell, 1);
    real v_left = at(velocity, -1, 0).y + bottom_face(velocity, cell, -1);
    real u_below = at(velocity, 0, 1).x + right_face(velocity, cell, 1);
    real u_above = at(velocity, 0, -1).x + right_face(velocity, cell, -1);
    put(curl, 0.25f * ((v_right - v_left) - (u_below - u_above)));
}

/* The repeated edges make the gradient 0 on the walls. */
KERNEL(project, NoParams, IN(F32x2, velocity), IN(F32, correction), OUT(F32x2, projected)) {
    vec2 slope = slope_of(correction, cell);
    put(projected, vec2(at(velocity, 0, 0).x - slope.x, at(velocity, 0, 0).y - slope.y));
}

KERNEL(add_pressure, PressureParams, IN(F32, old_pressure), IN(F32, correction), OUT(F32, pressure)) {
    put(pressure, params.kept * at(old_pressure, 0, 0).x + at(correction, 0, 0).x);
}
