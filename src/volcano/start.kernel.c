/* A flow's first state, and its move to a grid of another size. */
#include "volcano/flow_kernels.h"

#include "lanes/noise.h"
#include "volcano/staggered.h"

#define TAYLOR_GREEN_SPEED 1.0f /* heights/s */
#define RIVER_BENDS 1.9f        /* to a short side */
#define RIVER_FLOW 0.013f       /* short sides^2/s */

#define COOLEST_RIVER 0.25f
#define HOTTEST_RIVER 0.87f
#define CRUSTED_FLOW 0.4f    /* of the rivers' speed */
#define PLUMES 5.7f          /* to a short side */
#define THINNEST_LAYER 0.04f /* heights */
#define THICKEST_LAYER 0.34f

/* From -1 on one bank of a river to 1 on the other. */
INLINE real river_at(real x, real y, float scale, int seed) {
    real terrain = 4.4f * noise(x * scale + 0.37f, y * scale + 0.21f, seed) +
                   0.7f * noise(3.1f * scale * x, 3.1f * scale * y, seed + 1);
    return terrain / sqrt(1.0f + terrain * terrain);
}

/* A velocity and a temperature. */
INLINE vec3 taylor_green_vortex(Cell cell) {
    float width = to_float(cell.width), height = to_float(cell.height);
    real x = 0.5f * centre().x / width, y = 0.5f * centre().y / height;
    return vec3(TAYLOR_GREEN_SPEED * width * sine(x - 0.25f / width) * cosine(y),
                -TAYLOR_GREEN_SPEED * height * cosine(x) * sine(y - 0.25f / height), 0.0f);
}

/* Rivers run where the terrain is level with zero. Taken as a stream function, it also carries them along. */
INLINE vec3 rivers(Cell cell, int seed) {
    vec2 p = centre();
    float scale = RIVER_BENDS / short_side_of(cell);
    real from_wall = min(min(p.x, to_float(cell.width) - p.x), min(p.y, to_float(cell.height) - p.y));
    real gain = RIVER_FLOW * short_side_of(cell) * short_side_of(cell) * ease(0.0f, 0.2f, from_wall * scale);
    real corner = river_at(p.x - 0.5f, p.y - 0.5f, scale, seed);
    real heat = mix(COOLEST_RIVER, HOTTEST_RIVER, ease(-0.6f, 0.5f, noise(p.x * scale, p.y * scale, seed + 2)));
    return vec3(gain * (river_at(p.x - 0.5f, p.y + 0.5f, scale, seed) - corner),
                gain * (corner - river_at(p.x + 0.5f, p.y - 0.5f, scale, seed)),
                heat * (1.0f - square(corner * corner)));
}

/* A hot layer on the floor, thicker in places, from which plumes soon rise. */
INLINE real plume_heat(Cell cell, int seed) {
    real thickening = square(saturate(0.3f + noise(centre().x * (PLUMES / short_side_of(cell)), wide(0.5f), seed)));
    return 0.04f +
           0.6f * bell((1.0f - centre().y / to_float(cell.height)) / mix(THINNEST_LAYER, THICKEST_LAYER, thickening));
}

KERNEL(start_flow, StartParams, OUT(F32x2, velocity), OUT(F32, temperature)) {
    vec3 state = vec3(0.0f, 0.0f, 0.0f);
    if (params.initial == INITIAL_TAYLOR_GREEN) state = taylor_green_vortex(cell);
    if (params.initial == INITIAL_LAVA || params.initial == INITIAL_CRUST) state = rivers(cell, params.seed);
    if (params.initial == INITIAL_CRUST)
        state = vec3(CRUSTED_FLOW * state.x, CRUSTED_FLOW * state.y, 1.15f * cube(state.z));
    if (params.initial == INITIAL_PLUMES) state.z = plume_heat(cell, params.seed);
    put(velocity, vec2(state.x, state.y));
    put(temperature, state.z);
}

KERNEL(rest_flow, NoParams, OUT(F32, curl), OUT(F32, pressure), OUT(F32, swell), OUT(F32, divergence)) {
    put(curl, wide(0.0f));
    put(pressure, wide(0.0f));
    put(swell, wide(0.0f));
    put(divergence, wide(0.0f));
}

KERNEL(regrid_flow, RegridParams, STRETCHED(F32x2, old_velocity), STRETCHED(F32, old_temperature), OUT(F32x2, velocity),
       OUT(F32, temperature)) {
    vec4 v = stretched(old_velocity);
    put(velocity, vec2(v.x * params.velocity_scale, v.y * params.velocity_scale));
    put(temperature, stretched(old_temperature).x);
}

KERNEL(summarise_flow, NoParams, IN(F32x2, velocity), IN(F32, temperature), OUT(F16x4, summary)) {
    put(summary, summary_of(cell, velocity_at_centre(velocity, cell), at(temperature, 0, 0).x, wide(0.0f)));
}
