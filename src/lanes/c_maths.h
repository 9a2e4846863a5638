/* GLSL's built-in functions, on packets. Each takes reals or floats, and returns a real. */
#pragma once

#if defined(LANES_AVX512)
#include "lanes/avx512.h"
#elif defined(LANES_AVX2)
#include "lanes/avx2.h"
#else
#include "lanes/portable.h"
#endif

enum { MANTISSA_BITS = 23, EXPONENT_BIAS = 127 };

#define wide(x) ((x) - (real){0})
#define vec2(x, y) ((vec2){wide(x), wide(y)})
#define vec3(x, y, z) ((vec3){wide(x), wide(y), wide(z)})
#define vec4(x, y, z, w) ((vec4){wide(x), wide(y), wide(z), wide(w)})
#define MAKE(type, ...) ((type){__VA_ARGS__})

#define to_float(i) ((float)(i))
#define to_unsigned(i) ((uint32_t)(i))
#define to_int(x) ((int)(x))
#define to_bits(x) ((bits)to_whole(wide(x)))
#define float_bits(x) ((bits)(x))
#define bits_float(x) ((real)(x))
#define from_bits(x) to_real((whole)(x))

#define choose(condition, yes, no) lanes_choose(condition, wide(yes), wide(no))
#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))

/* Given NaN and a number, these two return the second argument: clamping makes any position safe to read. */
#define min(a, b) lanes_min(wide(a), wide(b))
#define max(a, b) lanes_max(wide(a), wide(b))
#define clamp(x, low, high) min(max(x, low), high)
#define mix(a, b, t) lanes_mix(wide(a), wide(b), wide(t))
#define abs(x) ((real)((whole)wide(x) & INT32_MAX))
#define floor(x) lanes_floor(wide(x))
#define fract(x) lanes_fract(wide(x))
#define sqrt(x) lanes_sqrt(wide(x))
#define exp2(x) lanes_exp2(wide(x))
/* Good to three or four digits: for colour, not for the solver. */
#define rough_inverse(x) lanes_rough_inverse(wide(x))
#define rough_inversesqrt(x) lanes_rough_inversesqrt(wide(x))

INLINE real lanes_mix(real a, real b, real t) { return a + (b - a) * t; }
INLINE real lanes_fract(real x) { return x - floor(x); }

/* Good to five digits. */
INLINE real lanes_exp2(real x) {
    x = clamp(x, 1.0f - EXPONENT_BIAS, to_float(EXPONENT_BIAS));
    const real power = floor(x), f = x - power;
    const real fraction = 1.0f + f * (0.6930448f + f * (0.2412802f + f * (0.0522425f + f * 0.0134267f)));
    return fraction * (real)((to_whole(power) + EXPONENT_BIAS) << MANTISSA_BITS);
}

INLINE real dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
