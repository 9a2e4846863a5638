/* KERNEL on a CPU: the body becomes an inline function, inside a loop over a band of rows. Each kernel file is
 * compiled once for each instruction set, and the portable build also defines the Kernel that describes them all.
 * With LANES_GPU_ONLY, as on the web, that description is all that is left. */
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

#if defined(LANES_GPU_ONLY)
#define BANDS(name) NULL
#elif defined(__x86_64__)
#define BANDS(name) \
    [MOLTEN_SIMD_PORTABLE] = name##_portable, [MOLTEN_SIMD_AVX2] = name##_avx2, [MOLTEN_SIMD_AVX512] = name##_avx512
#else
#define BANDS(name) [MOLTEN_SIMD_PORTABLE] = name##_portable
#endif

#if defined(LANES_AVX2) || defined(LANES_AVX512)
#define DESCRIBE(name, Params, ...)
#else
/* tools/embed_glsl.py writes NAME_glsl. */
#define DESCRIBE(kernel, Params, ...)                                   \
    KernelBand kernel##_avx2, kernel##_avx512;                          \
    extern const char *const kernel##_glsl[];                           \
    const Kernel kernel##_kernel = {.name = #kernel,                    \
                                    .params_type = #Params,             \
                                    .params_size = sizeof(Params),      \
                                    .ports = {EACH(PORT, __VA_ARGS__)}, \
                                    .bands = {BANDS(kernel)},           \
                                    .glsl = kernel##_glsl};
#endif

#ifdef LANES_GPU_ONLY
#define DEFINE_BAND(name, Params, ...)
#else
#define DEFINE_BAND(name, Params, ...)                                                                  \
    KernelBand FOR_TARGET(name);                                                                        \
    void FOR_TARGET(name)(const void *block, const Surface *surfaces, Band band) {                      \
        const Params params = *(const Params *)block; /* copies, which no store can alias */            \
        EACH(BIND, __VA_ARGS__)                                                                         \
        for (int y = band.top; y < band.bottom; y++) {                                                  \
            EACH(BEGIN_ROW, __VA_ARGS__)                                                                \
            for (int x = band.left; x < band.right; x += LANES)                                         \
                name##_cell((Cell){x, y, band.width, band.height}, params EACH(ARGUMENT, __VA_ARGS__)); \
        }                                                                                               \
    }
#endif

#define KERNEL(name, Params, ...)                                                   \
    INLINE void name##_cell(Cell cell, Params params EACH(PARAMETER, __VA_ARGS__)); \
    DEFINE_BAND(name, Params, __VA_ARGS__)                                          \
    DESCRIBE(name, Params, __VA_ARGS__)                                             \
    INLINE void name##_cell(Cell cell, __attribute__((unused)) Params params EACH(PARAMETER, __VA_ARGS__))
