#include "volcano/flow_kernels.h"

#include "lanes/noise.h"
#include "lanes/tiles.h"
#include "volcano/staggered.h"

/* ---- Beginnings ---- */

#define TAYLOR_GREEN_SPEED 1.0f /* heights/s */
#define POOL_SCALE 1.9f         /* bends in a river to a short side */
#define RIVER_FLOW 0.013f       /* short sides^2/s */

/* From -1 on one bank of a river to 1 on the other. */
INLINE real river_at(real x, real y, float scale, int seed) {
    real terrain = 4.4f * noise(x * scale + 0.37f, y * scale + 0.21f, seed) +
                   0.7f * noise(3.1f * scale * x, 3.1f * scale * y, seed + 1);
    return terrain / sqrt(1.0f + terrain * terrain);
}

KERNEL(start_flow, StartParams, OUT(F32x2, velocity), OUT(F32, temperature)) {
    vec2 p = centre();
    float width = to_float(cell.width), height = to_float(cell.height);
    vec2 v = vec2(0.0f, 0.0f);
    real heat = wide(0.0f);
    if (params.initial == INITIAL_TAYLOR_GREEN) {
        real x = 0.5f * p.x / width, y = 0.5f * p.y / height;
        v = vec2(TAYLOR_GREEN_SPEED * width * sine(x - 0.25f / width) * cosine(y),
                 -TAYLOR_GREEN_SPEED * height * cosine(x) * sine(y - 0.25f / height));
    }
    float scale = POOL_SCALE / short_side_of(cell);
    if (params.initial == INITIAL_LAVA || params.initial == INITIAL_CRUST) {
        /* Rivers run where the terrain is level with zero. Taken as a stream function, it also carries them along. */
        real corner = river_at(p.x - 0.5f, p.y - 0.5f, scale, params.seed),
             gain = wide(RIVER_FLOW * short_side_of(cell) * short_side_of(cell));
        gain *= ease(0.0f, 0.2f, min(min(p.x, width - p.x), min(p.y, height - p.y)) * scale);
        v = vec2(gain * (river_at(p.x - 0.5f, p.y + 0.5f, scale, params.seed) - corner),
                 gain * (corner - river_at(p.x + 0.5f, p.y - 0.5f, scale, params.seed)));
        heat = (1.0f - square(corner * corner)) *
               (0.25f + 0.62f * ease(-0.6f, 0.5f, noise(p.x * scale, p.y * scale, params.seed + 2)));
        if (params.initial == INITIAL_CRUST) heat = 1.15f * cube(heat), v = vec2(0.4f * v.x, 0.4f * v.y);
    }
    if (params.initial == INITIAL_PLUMES) {
        real depth = 0.04f + 0.3f * square(saturate(0.3f + noise(3.0f * p.x * scale, wide(0.5f), params.seed)));
        heat = 0.04f + 0.6f * bell((1.0f - p.y / height) / depth);
    }
    put(velocity, v);
    put(temperature, heat);
}

KERNEL(rest_flow, NoParams, OUT(F32, curl), OUT(F32, pressure), OUT(F32x2, sources), OUT(F32, divergence)) {
    put(curl, wide(0.0f));
    put(pressure, wide(0.0f));
    put(sources, wide(0.0f));
    put(divergence, wide(0.0f));
}

KERNEL(regrid_flow, RegridParams, STRETCHED(F32x2, old_velocity), STRETCHED(F32, old_temperature), OUT(F32x2, velocity),
       OUT(F32, temperature)) {
    vec4 v = stretched(old_velocity);
    put(velocity, vec2(v.x * params.velocity_scale, v.y * params.velocity_scale));
    put(temperature, stretched(old_temperature).x);
}

#define LARGEST_HALF 65504.0f

INLINE vec4 summary_of(Cell cell, vec2 velocity, real temperature, real fresh) {
    float per_cell = 1.0f / short_side_of(cell);
    return vec4(clamp(velocity.x * per_cell, -LARGEST_HALF, LARGEST_HALF),
                clamp(velocity.y * per_cell, -LARGEST_HALF, LARGEST_HALF), temperature, fresh);
}

KERNEL(summarise_flow, NoParams, IN(F32x2, velocity), IN(F32, temperature), OUT(F16x4, summary)) {
    put(summary, summary_of(cell, velocity_at_centre(velocity, cell), at(temperature, 0, 0).x, wide(0.0f)));
}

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
    for (int i = near.first; i < near.end; i += SPLAT_ENTRIES) {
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
    }
    return sum;
}

INLINE vec2 sealed(vec2 velocity, Cell cell) {
    return vec2(choose(centre().x < 1.0f, 0.0f, velocity.x), cell.y == 0 ? wide(0.0f) : velocity.y);
}

INLINE vec2 slope_of(Field pressure, Cell cell) {
    return vec2(at(pressure, 0, 0).x - at(pressure, -1, 0).x, at(pressure, 0, 0).x - at(pressure, 0, -1).x);
}

/* `sources` keeps what the splats brought, for the projection and the dye: swell, and the share of lava that is new. */
STRUCT(Forced) {
    vec2 velocity, sources;
    real temperature;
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
    return MAKE(Forced, sealed(vec2(u, v), cell), vec2(added.swell, fresh), heat);
}

/* Either of these is everything in a step before viscosity. */
KERNEL(advect, AdvectParams, IN(F32x2, velocity), IN(F32, temperature), IN(F32, curl), IN(F32, pressure),
       IN(LIST, splats), OUT(F32x2, moved), OUT(F32, warmed), OUT(F32x2, sources)) {
    Cargo cargo = carried(velocity, temperature, cell, carriers_of(velocity, cell), params.timestep);
    Forced result = forced(cargo, temperature, curl, pressure, splats, cell, params);
    put(moved, result.velocity);
    put(warmed, result.temperature);
    put(sources, result.sources);
}

INLINE real slope_upstream(Field pressure, Cell cell, vec2 from, float dx, float dy) {
    return sample_near(pressure, from).x - sample_near(pressure, vec2(from.x - dx, from.y - dy)).x;
}

KERNEL(correct, AdvectParams, IN(F32x2, velocity), IN(F32, temperature), IN(F32x2, rough_velocity),
       IN(F32, rough_temperature), IN(F32, curl), IN(F32, pressure), IN(LIST, splats), OUT(F32x2, moved),
       OUT(F32, warmed), OUT(F32x2, sources)) {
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
    put(sources, result.sources);
}

/* ---- Diffusion: implicit, by Jacobi sweeps with Chebyshev's acceleration ---- */

/* A cell's neighbours along one axis: their weighted sum, and the sum of the weights. */
STRUCT(Pair) { real sum, weight; };

/* `position` is the cell's centre among `cells`. The first and the last have a wall for a neighbour. */
INLINE Pair between_walls(real position, int cells, real before, real after, vec2 first_wall, vec2 last_wall) {
    mask first = position<1.0f, last = position> to_float(cells - 1);
    return MAKE(Pair,
                choose(first, first_wall.x * first_wall.y, before) + choose(last, last_wall.x * last_wall.y, after),
                choose(first, first_wall.x, 1.0f) + choose(last, last_wall.x, 1.0f));
}

INLINE real diffused(real undiffused, real earlier, real diffusivity, Pair a, Pair b, float momentum) {
    real swept_once = (undiffused + diffusivity * (a.sum + b.sum)) / (1.0f + diffusivity * (a.weight + b.weight));
    return mix(earlier, swept_once, momentum);
}

KERNEL(diffuse_velocity, DiffuseParams, IN(F32x2, undiffused), IN(F32x2, earlier), IN(F32x2, latest),
       IN(F32, temperature), OUT(F32x2, next)) {
    real viscosity = params.diffusivity + params.crust_diffusivity * solidity(at(temperature, 0, 0).x);
    Pair u_along = MAKE(Pair, at(latest, -1, 0).x + right_face(latest, cell, 0), wide(2.0f));
    Pair v_along = MAKE(Pair, at(latest, 0, -1).y + bottom_face(latest, cell, 0), wide(2.0f));
    Pair u_across = between_walls(centre().y, cell.height, at(latest, 0, -1).x, at(latest, 0, 1).x,
                                  vec2(params.top_wall, params.top_value), vec2(params.bottom_wall, 0.0f));
    Pair v_across = between_walls(centre().x, cell.width, at(latest, -1, 0).y, at(latest, 1, 0).y,
                                  vec2(params.left_wall, 0.0f), vec2(params.right_wall, 0.0f));
    vec4 start = at(undiffused, 0, 0), before = at(earlier, 0, 0);
    put(next, sealed(vec2(diffused(start.x, before.x, viscosity, u_along, u_across, params.momentum),
                          diffused(start.y, before.y, viscosity, v_along, v_across, params.momentum)),
                     cell));
}

KERNEL(diffuse_heat, DiffuseParams, IN(F32, undiffused), IN(F32, earlier), IN(F32, latest), OUT(F32, next)) {
    Pair across = between_walls(centre().x, cell.width, at(latest, -1, 0).x, at(latest, 1, 0).x,
                                vec2(params.left_wall, params.left_value), vec2(params.right_wall, 0.0f));
    Pair down = between_walls(centre().y, cell.height, at(latest, 0, -1).x, at(latest, 0, 1).x,
                              vec2(params.top_wall, 0.0f), vec2(params.bottom_wall, params.bottom_value));
    put(next,
        diffused(at(undiffused, 0, 0).x, at(earlier, 0, 0).x, wide(params.diffusivity), across, down, params.momentum));
}

/* ---- Projection ---- */

/* A vent is a source of volume, so its swell is not counted and survives the projection. Subtracting a gradient
 * changes no curl, so the next step's curl can be taken here too. */
KERNEL(measure_divergence, NoParams, IN(F32x2, velocity), IN(F32x2, sources), OUT(F32, divergence), OUT(F32, curl)) {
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
KERNEL(project, ProjectParams, IN(F32x2, velocity), IN(F32, correction), IN(F32, old_pressure), IN(F32, temperature),
       IN(F32x2, sources), OUT(F32x2, projected), OUT(F32, pressure), OUT(F16x4, summary)) {
    real here = at(correction, 0, 0).x;
    vec2 v = vec2(at(velocity, 0, 0).x - (here - at(correction, -1, 0).x),
                  at(velocity, 0, 0).y - (here - at(correction, 0, -1).x));
    real right = right_face(velocity, cell, 0) - (at(correction, 1, 0).x - here),
         bottom = bottom_face(velocity, cell, 0) - (at(correction, 0, 1).x - here);
    put(projected, v);
    put(summary, summary_of(cell, vec2(0.5f * (v.x + right), 0.5f * (v.y + bottom)), at(temperature, 0, 0).x,
                            at(sources, 0, 0).y));
    if (params.pressure_kept > 0.0f) here += params.pressure_kept * at(old_pressure, 0, 0).x;
    put(pressure, here);
}
