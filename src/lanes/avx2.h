/* The few operations that the vocabulary needs from a processor: AVX2, eight lanes. */
#pragma once

#include <immintrin.h>

#define LANES 8
#define FOR_TARGET(name) name##_avx2
#include "lanes/c_types.h"

#define LANE_INDEX ((real){0, 1, 2, 3, 4, 5, 6, 7})

INLINE real lanes_min(real a, real b) { return _mm256_min_ps(a, b); }
INLINE real lanes_max(real a, real b) { return _mm256_max_ps(a, b); }
INLINE real lanes_floor(real x) { return _mm256_floor_ps(x); }
INLINE real lanes_sqrt(real x) { return _mm256_sqrt_ps(x); }
INLINE real lanes_rough_inverse(real x) { return _mm256_rcp_ps(x); }
INLINE real lanes_rough_inversesqrt(real x) { return _mm256_rsqrt_ps(x); }
INLINE real lanes_choose(mask condition, real yes, real no) { return _mm256_blendv_ps(no, yes, (real)condition); }
INLINE real permute(real x, whole lane) { return _mm256_permutevar8x32_ps(x, (__m256i)lane); }
INLINE bool any_lane(mask condition) { return _mm256_movemask_ps((real)condition) != 0; }

/* Lane i of every 128-bit block, each with the 16 bytes at its offset. */
INLINE real load_blocks(const char *base, const Offsets *offsets, int i) {
    return _mm256_loadu2_m128((const float *)(base + offsets->lane[i + 4]), (const float *)(base + offsets->lane[i]));
}

#define WITHIN_BLOCKS(a, b, w, x, y, z) _mm256_shuffle_ps(a, b, _MM_SHUFFLE(z, y, x, w))

/* Writes first[0], second[0], first[1], second[1] and so on. */
INLINE void store_interleaved(char *to, real first, real second) {
    const real low = _mm256_unpacklo_ps(first, second), high = _mm256_unpackhi_ps(first, second);
    _mm256_storeu2_m128((float *)to + 8, (float *)to, low);
    _mm256_storeu2_m128((float *)to + 12, (float *)to + 4, high);
}
