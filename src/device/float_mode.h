/* Kernels round to nearest, trap on nothing and flush denormals, through which decaying fields would crawl. */
#pragma once

#include <stdint.h>

#if defined(__x86_64__)
#include <xmmintrin.h>

enum { KERNEL_FLOAT_MODE = 0x9FC0 }; /* MXCSR: flush to zero, all exceptions masked, denormals are zero */

static inline uint64_t exchange_float_mode(uint64_t mode) {
    const uint64_t before = _mm_getcsr();
    _mm_setcsr((unsigned)mode);
    return before;
}
#elif defined(__aarch64__)
enum { KERNEL_FLOAT_MODE = 1 << 24 }; /* FPCR: flush to zero */

static inline uint64_t exchange_float_mode(uint64_t mode) {
    uint64_t before;
    __asm__ volatile("mrs %0, fpcr\n\tmsr fpcr, %1" : "=&r"(before) : "r"(mode) : "memory");
    return before;
}
#else
#error "Molten's CPU back end knows x86-64 and AArch64"
#endif
