/* For kernels: which plate a point of the picture lies on, and where on it. crust_kernels.h describes the plates. */
#pragma once

#include "lanes/lanes.h"
#include "volcano/crust_kernels.h"

#define SUN_X (-0.55f)
#define SUN_Y (-0.83f)

STRUCT(OnPlate) {
    vec2 rock;       /* the point in the tile */
    vec2 sun;        /* the way to the light, in the tile */
    real toward_sun; /* from the plate's middle, in spacings */
    real tone;
    real inside; /* from the edge, in spacings squared, as far as EDGE_REACH */
    real pull;   /* 1/s: how fast the flow has been opening that edge */
    real apart;  /* from 0 to 1: how distinct the plate across it is */
};

/* The point along a plate's own axes. */
INLINE vec2 on_axes(vec2 p, vec4 place) {
    real x = p.x - place.x, y = p.y - place.y;
    return vec2(x * place.z + y * place.w, y * place.z - x * place.w);
}

INLINE real pull_at(vec2 p, vec4 stress) {
    real x = p.x - stress.x, y = p.y - stress.y;
    return stress.z * (x * x - y * y) + stress.w * x * y;
}

/* The two least squared distances to the square's plates, each with the plate's slot in its lowest bits. */
INLINE vec2 nearest_two(vec2 p, int column, int row, Field places, Field shapes) {
    real first = wide(1e6f), second = wide(1e6f);
    for (int slot = 0;; slot++) {
        Entry place = texel(places, column + slot, row), shape = texel(shapes, column + slot, row);
        vec2 local = on_axes(p, vec4(place.x, place.y, place.z, place.w));
        real jag = abs(off_whole(1.7f * local.x + shape.y)) + abs(off_whole(2.3f * local.y + shape.z)) +
                   0.4f * abs(off_whole(4.1f * (local.x + local.y)));
        real off2 = abs(shape.x) + length2(local.x, local.y) + jag * (JAG_REACH / 1.2f);
        real tagged = bits_float((float_bits(off2) & 0xFFFFFFF8u) | to_unsigned(slot));
        second = min(second, max(first, tagged));
        first = min(first, tagged);
        if (shape.x < 0.0f || slot == PLATE_CANDIDATES - 1) break;
    }
    return vec2(first, second);
}

/* `p` is in spacings. The square's candidates start at (column, row). */
INLINE OnPlate plate_at(vec2 p, vec2 nearest, int column, int row, Field places, Field shapes, Field stresses,
                        float spacing) {
    bits own = float_bits(nearest.x) & 7u, other = float_bits(nearest.y) & 7u;
    vec4 place = among_eight(places, column, row, own), shape = among_eight(shapes, column, row, own);
    vec2 local = on_axes(p, place), sun = vec2(SUN_X * place.z + SUN_Y * place.w, SUN_Y * place.z - SUN_X * place.w);
    vec4 neighbour = among_eight(stresses, column, row, other);
    /* Between plates that nearly coincide, the border is vague and moves fast, so its crack is kept thin and dark. */
    real apart = clamp(1.5f * length2(place.x - neighbour.x, place.y - neighbour.y), 0.08f, 1.0f);
    real inside = min((nearest.y - nearest.x) * rough_inverse(apart), EDGE_REACH),
         zoom = (0.8f + 0.35f * shape.w) * (spacing / ROCK_TILE);
    real pull = pull_at(p, among_eight(stresses, column, row, own)) +
                pull_at(p, neighbour) * (1.0f - inside * (1.0f / EDGE_REACH));
    return MAKE(OnPlate, vec2(fract(shape.y + local.x * zoom), fract(shape.z + local.y * zoom)), sun,
                local.x * sun.x + local.y * sun.y, shape.w, inside, pull, apart);
}
