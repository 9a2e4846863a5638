/* What a back end provides. device.c checks the arguments, and calls none of it but `release` after a failure. */
#pragma once

#include "device/device.h"

typedef enum { COMPILING, COMPILED, READY } Readiness;

typedef struct {
    Image *(*allocate)(Device *device, Format format, int width, int height); /* NULL when memory runs out */
    void (*release)(Device *device, Image *image);
    void (*upload)(Device *device, Image *image, const float *values, int rows);
    void (*download)(Device *device, Image *image, float *values);
    void (*run)(Device *device, const Kernel *kernel, const void *params, Image *const *images, const Image *output);
    void (*destroy)(Device *device);

    /* A back end either draws straight into the host's pixels... */
    Image *(*borrow_pixels)(Device *device, int width, int height, const molten_pixels *pixels);
    /* ...or works apart from the host, and has all of these. */
    void (*read_pixels)(Device *device, Image *picture, const molten_pixels *pixels);
    Image *(*wrap_framebuffer)(Device *device, unsigned framebuffer);      /* for fragment shaders to draw into */
    void (*present)(Device *device, Image *picture, unsigned framebuffer); /* after compute shaders, which cannot */
    void (*enter)(Device *device);
    void (*leave)(Device *device);
    void (*finish)(Device *device);

    /* One that compiles kernels lets that be done ahead of `run`. `prepare` starts it, and never waits. */
    Readiness (*prepare)(Device *device, const Kernel *kernel);
    void (*complete)(Device *device, const Kernel *kernel); /* makes it READY */
} Backend;

/* Work that is held back: see backlog.h. */
typedef struct {
    const Backend *backend; /* that will do it */
    struct Job *first, *last;
    size_t bytes;
} Backlog;

/* The first member of each back end's own struct. */
struct Device {
    const Backend *backend;
    Backlog backlog;
    molten_backend kind;
    char name[MOLTEN_TEXT_SIZE];

    Image *images, *picture, *screen;
    unsigned screen_framebuffer;
    molten_status status;
    molten_error failure;
};

molten_status cpu_device_create(const molten_def *def, Device **device, molten_error *error);
molten_status gl_device_create(const molten_def *def, Device **created, molten_error *error);
