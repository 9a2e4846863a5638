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

INLINE real permute_two(real low, real high, whole lane) {
    return lanes_choose(lane < LANES, permute(low, lane), permute(high, lane));
}
INLINE real off_whole(real x) { return x - _mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC); }
