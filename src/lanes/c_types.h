/* The vocabulary's types on a CPU. The target's header defines LANES first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline, unused))

typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t whole __attribute__((vector_size(4 * LANES)));
typedef uint32_t bits __attribute__((vector_size(4 * LANES)));
typedef whole mask; /* all ones where true */

typedef struct {
    real x, y;
} vec2;
typedef struct {
    real x, y, z;
} vec3;
typedef struct {
    real x, y, z, w;
} vec4;

/* A byte offset for each lane. */
typedef union {
    bits all;
    uint32_t lane[LANES];
} Offsets;

#define to_real(x) __builtin_convertvector(x, real)
#define to_whole(x) __builtin_convertvector(x, whole)

INLINE real load_lanes(const void *from) {
    real x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE void store_lanes(void *to, real x) { memcpy(to, &x, sizeof x); }
