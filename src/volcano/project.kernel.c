/* The last part of a step: the divergence is measured and taken out, and the flow is summed up for the look. */
#include "volcano/flow_kernels.h"

#include "volcano/staggered.h"

INLINE vec4 summary_of(Cell cell, vec2 velocity, real temperature, real fresh) {
    float per_cell = 1.0f / short_side_of(cell);
    return vec4(clamp(velocity.x * per_cell, -LARGEST_HALF, LARGEST_HALF),
                clamp(velocity.y * per_cell, -LARGEST_HALF, LARGEST_HALF), temperature, fresh);
}

KERNEL(summarise_flow, NoParams, IN(F32x2, velocity), IN(F32, temperature), OUT(F16x4, summary)) {
    put(summary, summary_of(cell, velocity_at_centre(velocity, cell), at(temperature, 0, 0).x, wide(0.0f)));
}

/* A vent is a source of volume, so its swell is not counted and survives the projection. Subtracting a gradient
 * changes no curl, so the next step's curl can be taken here too. */
KERNEL(measure_divergence, NoParams, IN(F32x2, velocity), IN(F16x2, sources), OUT(F32, divergence), OUT(F32, curl)) {
    vec4 here = at(velocity, 0, 0);
    put(divergence,
        (right_face(velocity, cell, 0) - here.x) + (bottom_face(velocity, cell, 0) - here.y) - at(sources, 0, 0).x);
    real v_right = at(velocity, 1, 0).y + bottom_face(velocity, cell, 1);
    real v_left = at(velocity, -1, 0).y + bottom_face(velocity, cell, -1);
    real u_below = at(velocity, 0, 1).x + right_face(velocity, cell, 1);
    real u_above = at(velocity, 0, -1).x + right_face(velocity, cell, -1);
    put(curl, 0.25f * ((v_right - v_left) - (u_below - u_above)));
}

/* The repeated edges make the gradient 0 on the walls. */
KERNEL(project, NoParams, IN(F32x2, velocity), IN(F32, correction), IN(F32, temperature), IN(F16x2, sources),
       OUT(F32x2, projected), OUT(F16x4, summary)) {
    real here = at(correction, 0, 0).x;
    vec2 v = vec2(at(velocity, 0, 0).x - (here - at(correction, -1, 0).x),
                  at(velocity, 0, 0).y - (here - at(correction, 0, -1).x));
    real right = right_face(velocity, cell, 0) - (at(correction, 1, 0).x - here),
         bottom = bottom_face(velocity, cell, 0) - (at(correction, 0, 1).x - here);
    put(projected, v);
    put(summary, summary_of(cell, vec2(0.5f * (v.x + right), 0.5f * (v.y + bottom)), at(temperature, 0, 0).x,
                            at(sources, 0, 0).y));
}

KERNEL(add_pressure, PressureParams, IN(F32, old_pressure), IN(F32, correction), OUT(F32, pressure)) {
    put(pressure, params.kept * at(old_pressure, 0, 0).x + at(correction, 0, 0).x);
}
