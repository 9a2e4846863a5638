/* The few operations that the vocabulary needs from a processor: AVX-512, sixteen lanes. */
#pragma once

#include <immintrin.h>

#define LANES 16
#define FOR_TARGET(name) name##_avx512
#include "lanes/c_types.h"

#define LANE_INDEX ((real){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

INLINE real lanes_min(real a, real b) { return _mm512_min_ps(a, b); }
INLINE real lanes_max(real a, real b) { return _mm512_max_ps(a, b); }
INLINE real lanes_floor(real x) { return _mm512_floor_ps(x); }
INLINE real lanes_sqrt(real x) { return _mm512_sqrt_ps(x); }
INLINE real lanes_rough_inverse(real x) { return _mm512_rcp14_ps(x); }
INLINE real lanes_rough_inversesqrt(real x) { return _mm512_rsqrt14_ps(x); }
INLINE real lanes_choose(mask condition, real yes, real no) {
    return (real)((condition & (whole)yes) | (~condition & (whole)no));
}
INLINE real permute(real x, whole lane) { return _mm512_permutexvar_ps((__m512i)lane, x); }
INLINE bool any_lane(mask condition) { return _mm512_movepi32_mask((__m512i)condition) != 0; }

/* Lane i of every 128-bit block, each with the 16 bytes at its offset. */
INLINE real load_blocks(const char *base, const Offsets *offsets, int i) {
    real x = _mm512_broadcast_f32x4(_mm_loadu_ps((const float *)(base + offsets->lane[i])));
    x = _mm512_insertf32x4(x, _mm_loadu_ps((const float *)(base + offsets->lane[i + 4])), 1);
    x = _mm512_insertf32x4(x, _mm_loadu_ps((const float *)(base + offsets->lane[i + 8])), 2);
    return _mm512_insertf32x4(x, _mm_loadu_ps((const float *)(base + offsets->lane[i + 12])), 3);
}

#define WITHIN_BLOCKS(a, b, w, x, y, z) _mm512_shuffle_ps(a, b, _MM_SHUFFLE(z, y, x, w))

INLINE real permute_two(real low, real high, whole lane) { return _mm512_permutex2var_ps(low, (__m512i)lane, high); }
INLINE real off_whole(real x) { return _mm512_reduce_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC); }
