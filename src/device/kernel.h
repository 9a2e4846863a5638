/* How a kernel is described to the devices that run it. */
#pragma once

#include <stddef.h>

#include <molten/molten.h>

enum { MAX_PORTS = 12, MAX_OUTPUTS = 4, MAX_PARAMS_BYTES = 512 };

typedef enum {
    F32,
    F32x2,
    F32x4,
    F16x2,
    F16x4,
    RGBA8,
    LIST,  /* entries of four floats, which the host uploads */
    TILES, /* a list that is laid out as tile_list.h says */
} Format;

static inline bool is_list(Format format) { return format == LIST || format == TILES; }
static inline bool is_halves(Format format) { return format == F16x2 || format == F16x4; }
static inline bool is_packed(Format format) { return is_halves(format) || format == RGBA8; }

/* On a CPU an image is planes of 32-bit words, each one float, two halves or four bytes. A list is interleaved. */
static inline int plane_count(Format format) {
    return format == F32x4 ? 4 : format == F32x2 || format == F16x4 ? 2 : 1;
}
static inline int bytes_per_element(Format format) { return is_list(format) ? 16 : 4; }
static inline int channel_count(Format format) {
    return format == F32 ? 1 : format == F32x2 || format == F16x2 ? 2 : 4;
}

/* An image in main memory. */
typedef struct {
    char *origin; /* the top left cell of the first plane */
    ptrdiff_t row_bytes, plane_bytes;
    int width, height;
    bool bgra;
} Surface;

enum { STRIP_CELLS = 512 };

/* Some rows of an output, at most STRIP_CELLS wide. */
typedef struct {
    int width, height, left, right, top, bottom;
} Band;

typedef void KernelBand(const void *params, const Surface *surfaces, Band band);

typedef struct {
    enum { NO_PORT, INPUT, OUTPUT } role;
    enum { READ_CELLS, READ_FILTERED, READ_STRETCHED, READ_SPARSE } reading;
    Format format;
} Port;

typedef struct {
    const char *name;
    size_t params_size;
    Port ports[MAX_PORTS + 1]; /* inputs, then outputs, then NO_PORT */
    KernelBand *bands[MOLTEN_SIMD_AVX512 + 1];
    const char *const *glsl; /* the declarations that it needs, its own among them, then NULL */
} Kernel;

static inline int input_count(const Kernel *kernel) {
    int count = 0;
    while (kernel->ports[count].role == INPUT) count++;
    return count;
}

static inline int output_count(const Kernel *kernel) {
    int count = 0;
    for (const Port *port = kernel->ports; port->role != NO_PORT; port++) count += port->role == OUTPUT;
    return count;
}
