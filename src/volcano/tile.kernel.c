/* The repeating picture of rock that every plate is cut from. Lengths are in sides of the tile. */
#include "volcano/crust_kernels.h"

#include "lanes/noise.h"

/* The last cell repeats the first, so that reading up to the edge leaves no seam. */
INLINE vec2 tile_position(Cell cell) {
    return vec2((centre().x - 0.5f) / to_float(cell.width - 1), (centre().y - 0.5f) / to_float(cell.height - 1));
}

/* Noise with `count` features to a side. What is too fine for the cells fades out. */
INLINE real octave(vec2 p, float count, int seed, Cell cell) {
    return periodic_noise(p.x * count, p.y * count, count, seed) * rise(0.6f, 0.3f, wide(count / to_float(cell.width)));
}

/* A Voronoi fragment: the distance to its edge, the way from its middle, and two random numbers of its own. */
STRUCT(Fragment) {
    real inside;
    vec2 offset, luck;
};

INLINE Fragment fragment_at(vec2 p, float count, int seed) {
    real x = p.x * count, y = p.y * count, nearest = wide(9.0f), second = wide(9.0f);
    vec4 own = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    for (int i = 0; i < 9; i++) {
        int down = i / 3;
        real column = floor(x) + to_float(i % 3 - 1), row = floor(y) + to_float(down - 1);
        vec2 luck = hash2(wrapped(column, count), wrapped(row, count), seed);
        real dx = x - column - 0.05f - 0.9f * luck.x, dy = y - row - 0.05f - 0.9f * luck.y, off = sqrt(length2(dx, dy));
        own = choose_channels(off < nearest, vec4(dx, dy, fract(31.0f * luck.x), fract(37.0f * luck.y)), own);
        second = min(second, max(nearest, off));
        nearest = min(nearest, off);
    }
    return MAKE(Fragment, 0.5f * (second - nearest) / count, vec2(own.x / count, own.y / count), vec2(own.z, own.w));
}

/* Writes the height, the distance to a minor crack, and how thin the rock is. */
KERNEL(carve_rock, NoParams, OUT(F32x4, relief)) {
    vec2 p = tile_position(cell);
    real broad = octave(p, 4.0f, 0, cell), swirl = octave(p, 7.0f, 1, cell), middling = octave(p, 19.0f, 2, cell);
    real rough = octave(p, 47.0f, 3, cell), grit = octave(p, 109.0f, 4, cell), dust = octave(p, 251.0f, 5, cell);
    vec2 bent = vec2(p.x + 0.011f * middling + 0.0035f * rough + 0.015f * swirl,
                     p.y + 0.011f * octave(p, 17.0f, 6, cell) + 0.0035f * octave(p, 53.0f, 7, cell));
    Fragment large = fragment_at(bent, 11.0f, 8), small = fragment_at(bent, 29.0f, 9);

    /* Ropes: where a moving skin once rucked up into folds. */
    real fold = 44.0f * p.y + 3.2f * broad + 1.3f * swirl + 0.45f * middling + 0.1f * rough;
    real ropes = sqrt(0.02f + 0.5f - 0.5f * cosine(fold)) * ease(-0.25f, 0.45f, octave(p, 3.0f, 10, cell));
    real tilt = large.offset.x * (large.luck.x - 0.5f) + large.offset.y * (large.luck.y - 0.5f);
    real height = 0.009f * swirl + 0.0042f * middling - 0.004f * abs(rough) + 0.0014f * grit + 0.0007f * dust +
                  0.005f * ropes + (0.2f * tilt + 0.0009f) * ease(0.0f, 0.006f, large.inside) +
                  0.0004f * ease(0.0f, 0.004f, small.inside);
    real inside = min(large.inside, 0.007f + 0.006f * swirl + 1.3f * small.inside) * (ROCK_TILE / FRAGMENT_RANGE);
    put(relief, vec4(height, inside,
                     0.5f + 0.3f * swirl + 0.25f * broad + 0.2f * middling + 0.12f * rough + 0.06f * grit, 0.0f));
}

/* The tile itself: the slope across and down about a half, and the other two as they were. */
KERNEL(slope_rock, NoParams, IN(F32x4, relief), OUT(RGBA8, tile)) {
    float gain = 0.2f * to_float(cell.width);
    vec4 here = at(relief, 0, 0);
    put(tile, vec4(0.5f + gain * (at(relief, 1, 0).x - at(relief, -1, 0).x),
                   0.5f + gain * (at(relief, 0, 1).x - at(relief, 0, -1).x), here.y, here.z));
}
