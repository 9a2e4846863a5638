/* The first part of a step: what the flow carries, and what pushes it. */
#include "volcano/flow_kernels.h"

#include "lanes/tiles.h"
#include "volcano/staggered.h"

/* ---- Advection: semi-Lagrangian, or MacCormack's correction of it ---- */

/* The three things that ride the flow. */
STRUCT(Cargo) { real u, v, temperature; };

/* The velocity where each of them lies. */
STRUCT(Carriers) { vec2 u, v, temperature; };

INLINE Carriers carriers_of(Field velocity, Cell cell) {
    vec4 here = at(velocity, 0, 0);
    real v_at_u = here.y + at(velocity, -1, 0).y + bottom_face(velocity, cell, 0) + bottom_face(velocity, cell, -1);
    real u_at_v = here.x + at(velocity, 0, -1).x + right_face(velocity, cell, 0) + right_face(velocity, cell, -1);
    return MAKE(Carriers, vec2(here.x, 0.25f * v_at_u), vec2(0.25f * u_at_v, here.y),
                velocity_at_centre(velocity, cell));
}

/* What lay upstream `seconds` ago. Past its last stored face, a velocity falls to the wall's 0. */
INLINE Cargo carried(Field velocity, Field temperature, Cell cell, Carriers by, float seconds) {
    vec2 u_from = upstream(centre(), by.u, seconds), v_from = upstream(centre(), by.v, seconds);
    return MAKE(Cargo, sample_near(velocity, u_from).x * saturate(to_float(cell.width) + 0.5f - u_from.x),
                sample_near(velocity, v_from).y * saturate(to_float(cell.height) + 0.5f - v_from.y),
                sample_near(temperature, upstream(centre(), by.temperature, seconds)).x);
}

KERNEL(predict, AdvectParams, IN(F32x2, velocity), IN(F32, temperature), OUT(F32x2, rough_velocity),
       OUT(F32, rough_temperature)) {
    Cargo rough = carried(velocity, temperature, cell, carriers_of(velocity, cell), params.timestep);
    put(rough_velocity, vec2(rough.u, rough.v));
    put(rough_temperature, rough.temperature);
}

/* Adds half of what a trip there and back loses, but makes no new extreme. */
INLINE real corrected(real rough, real lost, real a, real b, real c, real d) {
    return clamp(rough + 0.5f * lost, min(min(min(a, b), min(c, d)), rough), max(max(max(a, b), max(c, d)), rough));
}

INLINE Cargo carried_twice(Field velocity, Field temperature, Field rough_velocity, Field rough_temperature, Cell cell,
                           Carriers by, float seconds) {
    Cargo back = carried(rough_velocity, rough_temperature, cell, by, -seconds);
    Quad u = quad_near(velocity, upstream(centre(), by.u, seconds));
    Quad v = quad_near(velocity, upstream(centre(), by.v, seconds));
    Quad t = quad_near(temperature, upstream(centre(), by.temperature, seconds));
    return MAKE(Cargo,
                corrected(at(rough_velocity, 0, 0).x, by.u.x - back.u, u.top_left.x, u.top_right.x, u.bottom_left.x,
                          u.bottom_right.x),
                corrected(at(rough_velocity, 0, 0).y, by.v.y - back.v, v.top_left.y, v.top_right.y, v.bottom_left.y,
                          v.bottom_right.y),
                corrected(at(rough_temperature, 0, 0).x, at(temperature, 0, 0).x - back.temperature, t.top_left.x,
                          t.top_right.x, t.bottom_left.x, t.bottom_right.x));
}

/* ---- Forces ---- */

#define LEVEL_CURL 1e-2f /* 1/s a cell: a slope of the curl below this has no direction to speak of */

INLINE real spin_at(Field curl, Cell cell, int dx, int dy) { return abs(at(curl, dx, dy).x); }

/* Vorticity confinement: a push at right angles to the way toward the nearest eddy's core, on each face. */
INLINE vec2 confinement(Field curl, Cell cell) {
    real here = spin_at(curl, cell, 0, 0), left = spin_at(curl, cell, -1, 0), above = spin_at(curl, cell, 0, -1);
    real diagonal = spin_at(curl, cell, -1, -1);
    real down = 0.25f * (spin_at(curl, cell, 0, 1) + spin_at(curl, cell, -1, 1) - above - diagonal);
    real across = 0.25f * (spin_at(curl, cell, 1, 0) + spin_at(curl, cell, 1, -1) - left - diagonal);
    return vec2(0.5f * (at(curl, 0, 0).x + at(curl, -1, 0).x) * down / (sqrt(length2(here - left, down)) + LEVEL_CURL),
                -0.5f * (at(curl, 0, 0).x + at(curl, 0, -1).x) * across /
                    (sqrt(length2(across, here - above)) + LEVEL_CURL));
}

STRUCT(Injection) { real push_x, push_y, heat, swell, whiteness; };

#define GAUSSIAN_AT_REACH 0.00193f

INLINE real gaussian(real radii2) { return max(decay(radii2) - GAUSSIAN_AT_REACH, 0.0f); }

/* The share of a splat that lies behind a line this many radii past its centre. */
INLINE real swept(real radii) { return ease(-1.7f, 1.7f, radii); }

/* A stroke is a splat swept along a segment, so the pieces of a path add up to the whole however it was cut. */
INLINE Injection injected(Field splats, Cell cell) {
    Injection sum = MAKE(Injection, wide(0.0f), wide(0.0f), wide(0.0f), wide(0.0f), wide(0.0f));
    Range near = items_near(splats, cell);
    if (near.first == near.end) return sum;
    int i = near.first;
    do {
        Entry place = entry(splats, i), shape = entry(splats, i + 1), load = entry(splats, i + 2);
        real x = centre().x - place.x, y = centre().y - place.y;
        real along = (x * place.z + y * place.w) * shape.x, across = (y * place.z - x * place.w) * shape.y;
        if (shape.z > 0.0f) { /* rock tears in a jagged line, which depends only on the place */
            vec2 p = vec2(centre().x * shape.y, centre().y * shape.y);
            real stray = zigzag(0.037f * p.x - 0.053f * p.y), kink = zigzag(0.11f * p.x + 0.083f * p.y + 2.3f * stray);
            across +=
                STROKE_JAG * (1.3f * stray + 1.6f * kink + 1.1f * zigzag(0.21f * p.x - 0.33f * p.y + 1.7f * kink));
        }
        real weight = shape.z > 0.0f ? gaussian(across * across) * (swept(along + shape.z) - swept(along - shape.z))
                                     : gaussian(length2(along, across));
        sum = MAKE(Injection, sum.push_x + weight * load.x, sum.push_y + weight * load.y, sum.heat + weight * load.z,
                   sum.swell + weight * load.w, sum.whiteness + weight * load.z * shape.w);
        i += SPLAT_ENTRIES;
    } while (i < near.end);
    return sum;
}

STRUCT(Forced) {
    vec2 velocity;
    real temperature, swell;
    real fresh; /* the share of the lava that is new */
};

INLINE Forced forced(Cargo cargo, Field temperature, Field curl, Field pressure, Field splats, Cell cell,
                     AdvectParams params) {
    real u = cargo.u, v = cargo.v, heat = cargo.temperature, solid = solidity(heat);
    if (params.confinement > 0.0f) {
        vec2 swirl = confinement(curl, cell);
        real strength =
            params.confinement * rise(params.confinement_top_speed * params.confinement_top_speed, 0.0f, length2(u, v));
        if (params.crust_drag > 0.0f) strength *= 1.0f - solid;
        u += strength * swirl.x, v += strength * swirl.y;
    }
    if (params.buoyancy != 0.0f) v -= 0.5f * params.buoyancy * (at(temperature, 0, 0).x + at(temperature, 0, -1).x);
    if (params.pressure_kept > 0.0f) {
        u -= params.pressure_kept * slope_of(pressure, cell).x;
        v -= params.pressure_kept * slope_of(pressure, cell).y;
    }
    real kept = 1.0f / (1.0f + params.drag + params.crust_drag * solid);
    heat = heat * params.heat_kept / (1.0f + params.radiation * cube(heat));

    Injection added = injected(splats, cell);
    real fresh = choose(added.heat > 0.0f, saturate(1.0f - decay(added.heat)), 0.0f);
    heat += fresh * max(added.whiteness / max(added.heat, 1e-20f) - heat, 0.0f);
    u = clamp(u * kept + added.push_x, -params.top_speed, params.top_speed);
    v = clamp(v * kept + added.push_y, -params.top_speed, params.top_speed);
    return MAKE(Forced, sealed(vec2(u, v), cell), heat, added.swell, fresh);
}

/* Either of these is everything in a step before viscosity. */
KERNEL(advect, AdvectParams, IN(F32x2, velocity), IN(F32, temperature), IN(F32, curl), IN(F32, pressure),
       SPARSE(TILES, splats), OUT(F32x2, moved), OUT(F32, warmed), OUT(F32, swell), OUT(F16x4, summary)) {
    Carriers by = carriers_of(velocity, cell);
    Forced result = forced(carried(velocity, temperature, cell, by, params.timestep), temperature, curl, pressure,
                           splats, cell, params);
    put(moved, result.velocity);
    put(warmed, result.temperature);
    put(swell, result.swell);
    put(summary, summary_of(cell, by.temperature, result.temperature, result.fresh));
}

INLINE real slope_upstream(Field pressure, Cell cell, vec2 from, float dx, float dy) {
    return sample_near(pressure, from).x - sample_near(pressure, vec2(from.x - dx, from.y - dy)).x;
}

KERNEL(correct, AdvectParams, IN(F32x2, velocity), IN(F32, temperature), IN(F32x2, rough_velocity),
       IN(F32, rough_temperature), IN(F32, curl), IN(F32, pressure), SPARSE(TILES, splats), OUT(F32x2, moved),
       OUT(F32, warmed), OUT(F32, swell), OUT(F16x4, summary)) {
    Carriers by = carriers_of(velocity, cell);
    Cargo cargo = carried_twice(velocity, temperature, rough_velocity, rough_temperature, cell, by, params.timestep);
    /* The pressure pushes all along the way. Taking it only at the end would be one more viscosity. */
    if (params.pressure_kept > 0.0f) {
        vec2 here = slope_of(pressure, cell);
        cargo.u +=
            0.5f * (here.x - slope_upstream(pressure, cell, upstream(centre(), by.u, params.timestep), 1.0f, 0.0f));
        cargo.v +=
            0.5f * (here.y - slope_upstream(pressure, cell, upstream(centre(), by.v, params.timestep), 0.0f, 1.0f));
    }
    Forced result = forced(cargo, temperature, curl, pressure, splats, cell, params);
    put(moved, result.velocity);
    put(warmed, result.temperature);
    put(swell, result.swell);
    put(summary, summary_of(cell, by.temperature, result.temperature, result.fresh));
}
