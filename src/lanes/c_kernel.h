/* KERNEL on a CPU: the body becomes an inline function, inside a loop over a band of rows. Each kernel file is
 * compiled once for each instruction set, and the portable build also defines the Kernel that describes them all. */
#pragma once

#include "lanes/c_stretch.h"

#define PORT(role, format, name) {PORT_##role, format},
#define PORT_INPUT INPUT, false
#define PORT_OUTPUT OUTPUT, false
#define PORT_STRETCHED INPUT, true

#define PARAMETER(role, format, name) , PARAMETER_##role name
#define PARAMETER_INPUT Field
#define PARAMETER_OUTPUT Field
#define PARAMETER_STRETCHED Rows
#define ARGUMENT(role, format, name) , name

#define BIND(role, format, name) BIND_##role(format, name)
#define BIND_INPUT(format, name) const Field name = {*surfaces++, format};
#define BIND_OUTPUT BIND_INPUT
#define BIND_STRETCHED(format, name)         \
    BIND_INPUT(format, name##_image)         \
    real name##_cache[2][4 * STRIP_PACKETS]; \
    Rows name = {format, band.left, name##_cache[0], name##_cache[1], 0, 0};

#define BEGIN_ROW(role, format, name) BEGIN_ROW_##role(name)
#define BEGIN_ROW_INPUT(name)
#define BEGIN_ROW_OUTPUT(name)
#define BEGIN_ROW_STRETCHED(name) stretch_to_row(name##_image, &(name), band, y);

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
#define DESCRIBE(kernel, Params, ...)                                                                           \
    KernelBand kernel##_avx2, kernel##_avx512;                                                                  \
    const Kernel kernel##_kernel = {.name = #kernel,                                                            \
                                    .params_type = #Params,                                                     \
                                    .params_size = sizeof(Params),                                              \
                                    .ports = {EACH(PORT, __VA_ARGS__)},                                         \
                                    .bands = {[MOLTEN_SIMD_PORTABLE] = kernel##_portable, WIDER_BANDS(kernel)}, \
                                    .glsl = KERNEL_GLSL};
#endif

#define KERNEL(name, Params, ...)                                                                       \
    INLINE void name##_cell(Cell cell, Params params EACH(PARAMETER, __VA_ARGS__));                     \
    KernelBand FOR_TARGET(name);                                                                        \
    void FOR_TARGET(name)(const void *block, const Surface *surfaces, Band band) {                      \
        const Params params = *(const Params *)block; /* copies, which no store can alias */            \
        EACH(BIND, __VA_ARGS__)                                                                         \
        for (int y = band.top; y < band.bottom; y++) {                                                  \
            EACH(BEGIN_ROW, __VA_ARGS__)                                                                \
            for (int x = band.left; x < band.right; x += LANES)                                         \
                name##_cell((Cell){x, y, band.width, band.height}, params EACH(ARGUMENT, __VA_ARGS__)); \
        }                                                                                               \
    }                                                                                                   \
    DESCRIBE(name, Params, __VA_ARGS__)                                                                 \
    INLINE void name##_cell(Cell cell, __attribute__((unused)) Params params EACH(PARAMETER, __VA_ARGS__))
