/* KERNEL on a CPU: the body becomes an inline function, inside a loop over a band of rows. Each kernel file is
 * compiled once for each instruction set, and the portable build also defines the Kernel that describes them all.
 * With LANES_GPU_ONLY, as on the web, that description is all that is left. */
#pragma once

#include "lanes/c_stretch.h"

#define PORT(role, format, name) {PORT_##role, format},
#define PORT_INPUT INPUT, READ_CELLS
#define PORT_FILTERED INPUT, READ_FILTERED
#define PORT_STRETCHED INPUT, READ_STRETCHED
#define PORT_SPARSE INPUT, READ_SPARSE
#define PORT_OUTPUT OUTPUT, READ_CELLS

#define PARAMETER(role, format, name) , PARAMETER_##role name
#define PARAMETER_INPUT Field
#define PARAMETER_FILTERED Field
#define PARAMETER_SPARSE Field
#define PARAMETER_OUTPUT Field
#define PARAMETER_STRETCHED Rows
#define ARGUMENT(role, format, name) , name

#define BIND(role, format, name) BIND_##role(format, name)
#define BIND_INPUT(format, name) const Field name = {*surfaces++, format};
#define BIND_FILTERED BIND_INPUT
#define BIND_SPARSE BIND_INPUT
#define BIND_OUTPUT BIND_INPUT
#define BIND_STRETCHED(format, name)         \
    BIND_INPUT(format, name##_image)         \
    real name##_cache[2][4 * STRIP_PACKETS]; \
    Rows name = {                            \
        name##_image, band.left, (width_of(name##_image) << 8) / band.width, name##_cache[0], name##_cache[1], 0, 0};

#define BEGIN_ROW(role, format, name) BEGIN_ROW_##role(name)
#define BEGIN_ROW_INPUT(name)
#define BEGIN_ROW_FILTERED(name)
#define BEGIN_ROW_SPARSE(name)
#define BEGIN_ROW_OUTPUT(name)
#define BEGIN_ROW_STRETCHED(name) stretch_to_row(name##_image, &(name), band, y);

#define LOOK_AHEAD(role, format, name) LOOK_AHEAD_##role(name)
#define LOOK_AHEAD_INPUT(name)
#define LOOK_AHEAD_FILTERED(name)
#define LOOK_AHEAD_SPARSE(name)
#define LOOK_AHEAD_OUTPUT(name)
#define LOOK_AHEAD_STRETCHED(name) prefetch_rows(name, x);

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
                                    .params_size = sizeof(Params),      \
                                    .ports = {EACH(PORT, __VA_ARGS__)}, \
                                    .bands = {BANDS(kernel)},           \
                                    .glsl = kernel##_glsl};
#endif

/* A processor can overlap the packets of a short loop, but must wait out each long chain of a long one. So a staged
 * kernel takes a run of packets through one stage before the next, and keeps their `work` in between. */
enum { MAX_STAGES = 8, RUN_PACKETS = 8, MAX_WORK_REALS = 32 };

typedef struct {
    int number, packet;
    void *all_work;
} Stage;

#define WORK(Type)                                                                        \
    _Static_assert(sizeof(Type) <= MAX_WORK_REALS * sizeof(real), #Type " is too large"); \
    __auto_type own_work = (Type *)stage.all_work + stage.packet
#define work (*own_work)
#define STAGE(n) if (stage.number == (n))

#ifdef LANES_GPU_ONLY
#define DEFINE_BAND(name, Params, stages, ...)
#else
#define UNROLLED_FOR _Pragma("GCC unroll 8") for
/* clang-format off */
#define DEFINE_BAND(name, Params, stages, ...)                                                                \
    KernelBand FOR_TARGET(name);                                                                              \
    void FOR_TARGET(name)(const void *block, const Surface *surfaces, Band band) {                            \
        const Params params = *(const Params *)block; /* copies, which no store can alias */                  \
        const int run = (stages) > 1 ? RUN_PACKETS * LANES : STRIP_CELLS;                                     \
        real all_work[RUN_PACKETS * MAX_WORK_REALS];                                                          \
        EACH(BIND, __VA_ARGS__)                                                                               \
        for (int y = band.top; y < band.bottom; y++) {                                                        \
            EACH(BEGIN_ROW, __VA_ARGS__)                                                                      \
            for (int left = band.left; left < band.right; left += run) {                                      \
                const int right = left + run < band.right ? left + run : band.right;                          \
                UNROLLED_FOR (int number = 0; number < (stages); number++)                                    \
                    for (int x = left, packet = 0; x < right; x += LANES, packet++) {                         \
                        if (number == 0) { EACH(LOOK_AHEAD, __VA_ARGS__) }                                    \
                        name##_cell((Cell){x, y, band.width, band.height}, (Stage){number, packet, all_work}, \
                                    params EACH(ARGUMENT, __VA_ARGS__));                                      \
                    }                                                                                         \
            }                                                                                                 \
        }                                                                                                     \
    }
/* clang-format on */
#endif

#define KERNEL_OF_STAGES(name, Params, stages, ...)                                              \
    INLINE void name##_cell(Cell cell, Stage stage, Params params EACH(PARAMETER, __VA_ARGS__)); \
    DEFINE_BAND(name, Params, stages, __VA_ARGS__)                                               \
    DESCRIBE(name, Params, __VA_ARGS__)                                                          \
    INLINE void name##_cell(Cell cell, __attribute__((unused)) Stage stage,                      \
                            __attribute__((unused)) Params params EACH(PARAMETER, __VA_ARGS__))
#define KERNEL(name, Params, ...) KERNEL_OF_STAGES(name, Params, 1, __VA_ARGS__)
#define STAGED_KERNEL(name, Params, ...) KERNEL_OF_STAGES(name, Params, MAX_STAGES, __VA_ARGS__)
