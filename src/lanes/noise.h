/* Randomness for kernels. It is made from integers, so that every back end gets the same. */
#pragma once

#include "lanes/lanes.h"

/* Random bits for the whole numbers x and y. */
INLINE bits hash_bits(real x, real y, int seed) {
    bits h = to_bits(x) * 0x3C6EF35Fu + to_bits(y) * 0x7A3D91B5u + to_bits(to_float(seed)) * 0x51ED270Bu;
    h = (h ^ (h >> 15u)) * 0x2F6B4A9Du;
    h = (h ^ (h >> 13u)) * 0x9C41D7E3u;
    return h ^ (h >> 16u);
}

/* Two numbers from 0 to 1. */
INLINE vec2 hash2(real x, real y, int seed) {
    bits h = hash_bits(x, y, seed);
    return vec2(from_bits(h & 0xFFFFu) * (1.0f / 65536.0f), from_bits(h >> 16u) * (1.0f / 65536.0f));
}

INLINE real hash(real x, real y, int seed) { return hash2(x, y, seed).x; }

INLINE real lattice_slope(real column, real row, real dx, real dy, int seed) {
    vec2 slope = hash2(column, row, seed);
    return (slope.x - 0.5f) * dx + (slope.y - 0.5f) * dy;
}

INLINE real wrapped(real whole_number, float period) {
    return whole_number - period * floor((whole_number + 0.5f) * (1.0f / period));
}

/* Gradient noise, about -1 to 1, with features one unit apart. It repeats after `period`, a whole number. */
INLINE real periodic_noise(real x, real y, float period, int seed) {
    real dx = fract(x), dy = fract(y);
    real left = wrapped(floor(x), period), right = wrapped(floor(x) + 1.0f, period);
    real top = wrapped(floor(y), period), bottom = wrapped(floor(y) + 1.0f, period);
    real upper = mix(lattice_slope(left, top, dx, dy, seed), lattice_slope(right, top, dx - 1.0f, dy, seed), eased(dx));
    real lower = mix(lattice_slope(left, bottom, dx, dy - 1.0f, seed),
                     lattice_slope(right, bottom, dx - 1.0f, dy - 1.0f, seed), eased(dx));
    return 4.0f * mix(upper, lower, eased(dy));
}

INLINE real noise(real x, real y, int seed) { return periodic_noise(x, y, NOISE_PERIOD, seed); }
