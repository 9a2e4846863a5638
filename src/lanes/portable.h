/* The few operations that the vocabulary needs from a processor: any with 128-bit vectors, such as SSE2 or NEON. */
#pragma once

#define LANES 4
#define FOR_TARGET(name) name##_portable
#include "lanes/c_types.h"

#define LANE_INDEX ((real){0, 1, 2, 3})

INLINE real lanes_choose(mask condition, real yes, real no) {
    return (real)((condition & (whole)yes) | (~condition & (whole)no));
}
INLINE real lanes_min(real a, real b) { return lanes_choose(a < b, a, b); }
INLINE real lanes_max(real a, real b) { return lanes_choose(a > b, a, b); }

INLINE real lanes_floor(real x) {
    const real truncated = to_real(to_whole(x));
    return truncated + to_real(truncated > x);
}

INLINE real lanes_sqrt(real x) {
    return (real){__builtin_sqrtf(x[0]), __builtin_sqrtf(x[1]), __builtin_sqrtf(x[2]), __builtin_sqrtf(x[3])};
}

INLINE real lanes_rough_inverse(real x) { return 1.0f / x; }
INLINE real lanes_rough_inversesqrt(real x) { return 1.0f / lanes_sqrt(x); }

INLINE real permute(real x, whole lane) {
    lane &= LANES - 1;
    return (real){x[lane[0]], x[lane[1]], x[lane[2]], x[lane[3]]};
}

INLINE bool any_lane(mask condition) {
    typedef int64_t Halves __attribute__((vector_size(sizeof(mask))));
    return (((Halves)condition)[0] | ((Halves)condition)[1]) != 0;
}

/* The 16 bytes at lane i's offset. */
INLINE real load_blocks(const char *base, const Offsets *offsets, int i) { return load_lanes(base + offsets->lane[i]); }

#define WITHIN_BLOCKS(a, b, w, x, y, z) __builtin_shufflevector(a, b, w, x, 4 + (y), 4 + (z))

INLINE real permute_two(real low, real high, whole lane) {
    return lanes_choose(lane < LANES, permute(low, lane), permute(high, lane));
}
INLINE real off_whole(real x) { return x - lanes_floor(x + 0.5f); }
