/* What a kernel's header needs, so that it reads the same to the host, to C kernels and to GLSL. */
#pragma once

#ifdef LANES_GLSL
#define STRUCT(name) struct name
#define DECLARE_KERNEL(name)
#else
#include "device/kernel.h"

/* Aligned like this, a struct of floats, ints and other such structs has the layout that tools/embed_glsl.py reads. */
#define STRUCT(name)          \
    typedef struct name name; \
    struct __attribute__((aligned(16))) name
#define DECLARE_KERNEL(name) extern const Kernel name##_kernel;
#endif

/* A colour that is the same for all cells. */
STRUCT(Rgb) { float r, g, b; };

/* For a kernel that takes no parameters: GLSL has no empty struct. */
STRUCT(NoParams) { int unused; };

/* A list is stored as an image this many entries wide. */
#define LIST_WIDTH 256

/* noise.h's noise repeats after this many features. */
#define NOISE_PERIOD 256.0f
