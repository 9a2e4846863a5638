/* KERNEL on a CPU: the body becomes an inline function, inside a loop over a band of rows. Each kernel file is
 * compiled once for each instruction set, and the portable build also defines the Kernel that describes them all. */
#pragma once

#include "lanes/c_images.h"

#define PARAMETER(role, format, name) , Field name
#define ARGUMENT(role, format, name) , name
#define BIND(role, format, name) const Field name = {*surfaces++, format};
#define PORT(role, format, name) {role, format},

#if defined(LANES_AVX2) || defined(LANES_AVX512)
#define DESCRIBE(name, Params, ...)
#else
#ifdef __x86_64__
#define WIDER_BANDS(name) [MOLTEN_SIMD_AVX2] = name##_avx2, [MOLTEN_SIMD_AVX512] = name##_avx512
#else
#define WIDER_BANDS(name)
#endif
/* The build names this file's GLSL text KERNEL_GLSL. */
extern const char KERNEL_GLSL[];
#define DESCRIBE(kernel, Params, ...)                                                                          \
    KernelBand kernel##_avx2, kernel##_avx512;                                                                 \
    const Kernel kernel##_kernel = {.name = #kernel,                                                           \
                                    .params_type = #Params,                                                    \
                                    .params_size = sizeof(Params),                                             \
                                    .ports = {EACH(PORT, __VA_ARGS__)},                                        \
                                    .bands = {[MOLTEN_SIMD_PORTABLE] = kernel##_portable, WIDER_BANDS(kernel)}, \
                                    .glsl = KERNEL_GLSL};
#endif

#define KERNEL(name, Params, ...)                                                                           \
    INLINE void name##_cell(Cell cell, Params params EACH(PARAMETER, __VA_ARGS__));                         \
    KernelBand FOR_TARGET(name);                                                                            \
    void FOR_TARGET(name)(const void *block, const Surface *surfaces, Band band) {                          \
        const Params params = *(const Params *)block; /* copies, which no store can alias */                \
        EACH(BIND, __VA_ARGS__)                                                                             \
        for (int y = band.top; y < band.bottom; y++)                                                        \
            for (int x = 0; x < band.width; x += LANES)                                                     \
                name##_cell((Cell){x, y, band.width, band.height}, params EACH(ARGUMENT, __VA_ARGS__));     \
    }                                                                                                       \
    DESCRIBE(name, Params, __VA_ARGS__)                                                                     \
    INLINE void name##_cell(Cell cell, __attribute__((unused)) Params params EACH(PARAMETER, __VA_ARGS__))
