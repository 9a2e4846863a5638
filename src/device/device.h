/* Images, and kernels that fill them, on a CPU or a GPU. A scene never knows which.
 *
 * A device owns its images. Its first failure is kept, and turns all later work into nothing: so a schedule needs no
 * checks of its own, and device_leave reports for it. */
#pragma once

#include "base/base.h"
#include "device/kernel.h"

typedef struct Device Device;

typedef struct Image {
    Format format;
    int width, height;
    struct Image *next; /* in the device's list */
} Image;

molten_status device_create(const molten_def *def, Device **device, molten_error *error);
void device_destroy(Device *device);
/* Fills in the back end and the device's name. */
void device_describe(const Device *device, molten_info *info);

/* All work lies between these two, which keep the host's GL state. */
void device_enter(Device *device);
molten_status device_leave(Device *device, molten_error *error);
/* Records a failure from above, such as a scene's own allocation. */
__attribute__((format(printf, 3, 4))) void device_fail(Device *device, molten_status status, const char *format, ...);

bool device_has_failed(const Device *device);

/* Makes `*image`, which may be NULL, an image of this shape. Returns true if that took a new one, full of zeros. */
bool device_fit(Device *device, Image **image, Format format, int width, int height);
/* Frees `*image`, if there is one, and clears the pointer. */
void device_release(Device *device, Image **image);

/* Both take interleaved floats, top row first. Upload fills the first `rows` rows of an image that is not RGBA8. */
void device_upload(Device *device, Image *image, const float *values, int rows);
void device_download(Device *device, Image *image, float *values);

/* Between images of floats or halves, of one shape. It goes through the host, so it is not for every frame. */
void device_copy(Device *device, Image *to, Image *from);

/* Runs a kernel over its outputs, which share one size. The images come in the order of its declaration. */
#define RUN(device, name, params, ...) \
    device_run(device, &name##_kernel, params, sizeof *(params), (Image *[MAX_PORTS]){__VA_ARGS__})
void device_run(Device *device, const Kernel *kernel, const void *params, size_t params_size, Image *const *images);

/* The RGBA8 image to draw a frame into. On a CPU that is `pixels` itself, if given. */
Image *device_begin_picture(Device *device, int width, int height, const molten_pixels *pixels);
/* Gets the frame into the same `pixels`. */
void device_end_picture(Device *device, const molten_pixels *pixels);
/* The same two for a GL framebuffer, on a GL back end. */
Image *device_begin_screen(Device *device, int width, int height, unsigned framebuffer);
void device_end_screen(Device *device);
void device_finish(Device *device);

static inline bool has_shape(const Image *image, Format format, int width, int height) {
    return image && image->format == format && image->width == width && image->height == height;
}

static inline void swap_images(Image **a, Image **b) {
    Image *const first = *a;
    *a = *b;
    *b = first;
}
