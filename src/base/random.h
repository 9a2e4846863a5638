/* Seeded randomness, the same on every machine: Steele, Lea and Flood's SplitMix64. */
#pragma once

#include "base/base.h"

typedef struct {
    uint64_t state;
} Random;

/* From 0 up to, but never, 1. */
static inline double random_unit(Random *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return (double)((z ^ (z >> 31)) >> 11) * 0x1p-53;
}

/* C leaves the order of arguments and initialisers open: draw one number to a statement. */
static inline double random_between(Random *random, double low, double high) {
    return lerp(low, high, random_unit(random));
}

/* One of many unrelated sequences that a seed gives. */
static inline Random random_stream(double seed, uint64_t stream) { return (Random){(uint64_t)seed ^ (stream << 32)}; }

/* A seed for lanes/noise.h, small enough to pass through a float with room to add to it. */
static inline int kernel_seed(double seed) {
    Random random = random_stream(seed, 'k');
    return (int)(random_unit(&random) * 0x1p22);
}
