/* For kernels: the wax at a point of the picture, with no marching.
 *
 * Each lump adds (1 - r^2)^4 to a field in the picture's plane. The fourth root of one lump's field is a paraboloid,
 * which gives an ellipsoid's thickness and normal exactly, and a sum's gives those of the lumps run together. Blobs are
 * painted back to front, each joined to the pools and to whatever lies close behind it, and in front of the rest. */
#pragma once

#include "lamp/camera.h"
#include "lanes/tiles.h"

#define JOINED_WITHIN 0.2f /* depths, which run from -1 to 1 */
#define APART_BEYOND 0.55f

/* The field, its slope, and three things weighted by it: 1 / reach^2, depth and glow. */
STRUCT(Body) { real field, slope_x, slope_y, tightness, depth, glow; };

INLINE Body no_body() { return MAKE(Body, wide(1e-9f), wide(0.0f), wide(0.0f), wide(1e-9f), wide(0.0f), wide(0.0f)); }

INLINE Body joined(Body a, Body b, real share) {
    return MAKE(Body, a.field + share * b.field, a.slope_x + share * b.slope_x, a.slope_y + share * b.slope_y,
                a.tightness + share * b.tightness, a.depth + share * b.depth, a.glow + share * b.glow);
}

INLINE Body with_lump(Body body, vec2 p, Entry place, Entry kind) {
    real up = p.y - place.y, u = (p.x - place.x - kind.x * up) * place.z, v = up * place.w;
    real q = max(1.0f - u * u - v * v, 0.0f), steepness = kind.w * q * q * q, field = steepness * q;
    real slope_x = steepness * u * place.z;
    float narrowest = place.z > place.w ? place.z : place.w;
    return MAKE(Body, body.field + field, body.slope_x + slope_x,
                body.slope_y + steepness * v * place.w - slope_x * kind.x,
                body.tightness + field * (narrowest * narrowest),
                body.depth + field * (kind.y == POOL_DEPTH ? 0.0f : kind.y), body.glow + field * kind.z);
}

/* What shows, each times `cover`: the place along the palette, how much liquid is seen on or before the wax, and the
 * shine on it. `near` is the field itself, which lights the liquid around. */
STRUCT(WaxSeen) { real cover, heat, veil, shine, near; };

/* `on_floor` is the part of the body's field that belongs to the lower pool. */
INLINE WaxSeen painted(WaxSeen under, Body body, real opacity, real on_floor, real light, WaxParams params) {
    float level = params.surface * params.surface * params.surface * params.surface;
    real per_field = rough_inverse(body.field), depth = body.depth * per_field;
    real slope = rough_sqrt(length2(body.slope_x, body.slope_y));
    real blur = 8.0f * params.camera.across + 0.012f * square(0.5f - 0.5f * depth); /* the far side is out of focus */
    real cover = opacity * eased(saturate((body.field - level) * rough_inverse(1.6f * slope * blur + 1e-4f) + 0.5f));

    real root = rough_inversesqrt(rough_inversesqrt(body.field)), reach2 = body.field * rough_inverse(body.tightness);
    real thickness2 = max(root - params.surface, 0.0f) * reach2, outward = root * per_field * reach2;
    real x = body.slope_x * outward, y = body.slope_y * outward,
         per_length = rough_inversesqrt(length2(x, y) + thickness2 + 1e-9f);
    real thickness = rough_sqrt(thickness2), facing = thickness * per_length;
    x *= per_length, y *= per_length;
    /* Wax that lies in the pool has no underside to catch the light, and would show as ribs if it had. */
    y += 0.5f * on_floor * per_field * (rough_sqrt(y * y + 0.04f) - y);

    /* Light enters from below and is spent on its way up, sooner in thick wax. Thin wax passes it all. */
    real underside = 0.5f - 0.5f * y, thin = rough_inverse(1.0f + 42.0f * thickness), rim = square(1.0f - facing);
    real scattered = 0.2f + 0.07f * facing + 0.56f * underside * underside + 0.5f * thin * (0.45f + underside);
    real bulb = square(square(square(light))) * 0.13f * facing;
    real heat = (0.55f + 0.9f * body.glow * per_field) * (light * scattered + bulb);
    real veil = 0.1f - 0.1f * depth + 0.42f * rim * (1.0f - underside);
    /* Wax and liquid bend light almost alike, so there is only a hint of gloss. More looks like plastic. */
    real gloss = rise(0.86f, 1.0f, -0.55f * x + 0.42f * y + 0.72f * facing);
    return MAKE(WaxSeen, mix(under.cover, 1.0f, cover), mix(under.heat, heat, cover), mix(under.veil, veil, cover),
                mix(under.shine, gloss * gloss, cover), under.near);
}

INLINE WaxSeen wax_at(Field lumps, Cell cell, vec2 p, real light, WaxParams params) {
    WaxSeen seen = MAKE(WaxSeen, wide(0.0f), wide(0.0f), wide(0.0f), wide(0.0f), wide(0.0f));
    float level = params.surface * params.surface * params.surface * params.surface;
    Body pools = no_body(), behind = no_body();
    Range near = items_near(lumps, cell);
    for (int i = near.first; i < near.end;) {
        float depth = entry(lumps, i + 1).y;
        Body own = no_body();
        for (; i < near.end && entry(lumps, i + 1).y == depth; i += LUMP_ENTRIES)
            own = with_lump(own, p, entry(lumps, i), entry(lumps, i + 1));
        seen.near += own.field;
        real opacity = wide(1.0f);
        Body body = own;
        if (depth == POOL_DEPTH) {
            pools = own;
        } else {
            /* Where a blob's own field runs out it must change nothing, or its tiles would show. */
            real apart = ease(JOINED_WITHIN, APART_BEYOND, depth - behind.depth * rough_inverse(behind.field));

            /* Within a pool there is no outline to hide a neighbour behind, so there it fades in gently. */
            real hidden = min(pools.field, apart * behind.field) * seen.cover;
            opacity = eased(saturate(own.field * rough_inverse(0.1f * level + 1.5f * hidden)));
            opacity *= ease(4.0f * level, 1.1f * level, pools.field); /* what has sunk into a pool is lost in it */
            body = joined(joined(own, pools, wide(1.0f)), behind, 1.0f - apart);
            behind = joined(own, behind, 1.0f - opacity * apart);
        }
        opacity *= rise(0.3f * level, 0.5f * level, body.field);
        if (any_lane(opacity > 1e-4f))
            seen = painted(seen, body, opacity, choose(p.y < 0.5f, pools.field, 0.0f), light, params);
    }
    seen.near *= rough_inverse(seen.near + 2.0f * level);
    return seen;
}
