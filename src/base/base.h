/* Small things that every layer of the library uses. */
#pragma once

#include <math.h>
#include <stdint.h>

#include <molten/molten.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TAU 6.283185307179586
#define GOLDEN_RATIO 0.6180339887498949 /* steps of it spread any number of things evenly round a circle */

__attribute__((format(printf, 2, 3))) void explain(molten_error *error, const char *format, ...);
/* Writes the message, if there is an `error` to take it, and is `status`. */
#define fail(error, status, ...) (explain(error, __VA_ARGS__), (molten_status)(status))
#define refuse(error, ...) fail(error, MOLTEN_INVALID, __VA_ARGS__)
#define out_of_memory(error) fail(error, MOLTEN_NO_MEMORY, "out of memory")

static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }
static inline int divide_up(int a, int b) { return (a + b - 1) / b; }
static inline double limit(double x, double low, double high) { return x < low ? low : x > high ? high : x; }
static inline double lerp(double a, double b, double t) { return a + (b - a) * t; }

/* 0 at `from`, 1 at `to`, and level at both. */
static inline double smooth_ramp(double from, double to, double x) {
    const double t = limit((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* The share of a gap that closes in `seconds` at `rate` per second. */
static inline double closing(double rate, double seconds) { return -expm1(-rate * seconds); }
