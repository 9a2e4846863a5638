#include "device/backend.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

molten_status device_create(const molten_def *def, Device **device, molten_error *error) {
    if (def->backend == MOLTEN_BACKEND_CPU || (def->backend == MOLTEN_BACKEND_AUTO && !def->gl_loader))
        return cpu_device_create(def, device, error);
    return def->gl_loader ? gl_device_create(def, device, error) : refuse(error, "a GL back end needs a gl_loader");
}

void device_destroy(Device *device) {
    if (!device) return;
    while (device->images) {
        Image *first = device->images;
        device_release(device, &first);
    }
    device->backend->destroy(device);
}

void device_describe(const Device *device, molten_info *info) {
    info->backend = device->kind;
    info->device = device->name;
}

void device_enter(Device *device) {
    if (device->backend->enter) device->backend->enter(device);
}

molten_status device_leave(Device *device, molten_error *error) {
    if (device->backend->leave) device->backend->leave(device);
    if (device->status != MOLTEN_OK && error) *error = device->failure;
    return device->status;
}

void device_fail(Device *device, molten_status status, const char *format, ...) {
    if (device->status != MOLTEN_OK) return;
    device->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(device->failure.message, sizeof device->failure.message, format, arguments);
    va_end(arguments);
}

bool device_has_failed(const Device *device) { return device->status != MOLTEN_OK; }

/* Takes a back end's new image into the device's list. */
static Image *adopt(Device *device, Image *made, Format format, int width, int height) {
    if (!made) {
        device_fail(device, MOLTEN_NO_MEMORY, "out of memory for a %dx%d image; try a smaller size or grid", width,
                    height);
        return NULL;
    }
    *made = (Image){format, width, height, device->images};
    return device->images = made;
}

bool device_fit(Device *device, Image **image, Format format, int width, int height) {
    if (has_shape(*image, format, width, height)) return false;
    device_release(device, image);
    if (device->status != MOLTEN_OK) return false;
    *image = adopt(device, device->backend->allocate(device, format, width, height), format, width, height);
    return *image != NULL;
}

void device_release(Device *device, Image **image) {
    if (!*image) return;
    Image **link = &device->images;
    while (*link != *image) link = &(*link)->next;
    *link = (*image)->next;
    device->backend->release(device, *image);
    *image = NULL;
}

void device_upload(Device *device, Image *image, const float *values, int rows) {
    if (device->status != MOLTEN_OK) return;
    assert(image->format != RGBA8 && rows <= image->height);
    device->backend->upload(device, image, values, rows);
}

void device_download(Device *device, Image *image, float *values) {
    if (device->status != MOLTEN_OK) return;
    assert(image->format != RGBA8 && !is_list(image->format));
    device->backend->download(device, image, values);
}

void device_copy(Device *device, Image *to, Image *from) {
    if (device->status != MOLTEN_OK) return;
    float *values =
        calloc((size_t)from->width * (size_t)from->height, (size_t)channel_count(from->format) * sizeof *values);
    if (!values) device_fail(device, MOLTEN_NO_MEMORY, "out of memory");
    device_download(device, from, values);
    device_upload(device, to, values, to->height);
    free(values);
}

void device_run(Device *device, const Kernel *kernel, const void *params, size_t params_size, Image *const *images) {
    if (device->status != MOLTEN_OK) return;
    assert(params_size == kernel->params_size && params_size <= MAX_PARAMS_BYTES);
    (void)params_size;
    const Image *output = NULL;
    for (int i = 0; kernel->ports[i].role != NO_PORT; i++) {
        assert(images[i] && images[i]->format == kernel->ports[i].format);
        if (kernel->ports[i].role == INPUT) continue;
        assert(!output || (images[i]->width == output->width && images[i]->height == output->height));
        for (int before = 0; before < i; before++) assert(images[before] != images[i]);
        output = images[i];
    }
    device->backend->run(device, kernel, params, images, output);
}

Image *device_begin_picture(Device *device, int width, int height, const molten_pixels *pixels) {
    if (pixels && device->backend->borrow_pixels) return device->backend->borrow_pixels(device, width, height, pixels);
    device_fit(device, &device->picture, RGBA8, width, height);
    return device->picture;
}

void device_end_picture(Device *device, const molten_pixels *pixels) {
    if (device->status == MOLTEN_OK && pixels && device->backend->read_pixels)
        device->backend->read_pixels(device, device->picture, pixels);
}

Image *device_begin_screen(Device *device, int width, int height, unsigned framebuffer) {
    const bool same = has_shape(device->screen, RGBA8, width, height) && device->screen_framebuffer == framebuffer;
    device->screen_framebuffer = framebuffer;
    if (device->kind == MOLTEN_BACKEND_GL) return device_begin_picture(device, width, height, NULL);
    if (same) return device->screen;
    device_release(device, &device->screen);
    return device->screen = adopt(device, device->backend->wrap_framebuffer(device, framebuffer), RGBA8, width, height);
}

void device_end_screen(Device *device) {
    if (device->status == MOLTEN_OK && device->kind == MOLTEN_BACKEND_GL)
        device->backend->present(device, device->picture, device->screen_framebuffer);
}

void device_finish(Device *device) {
    if (device->status == MOLTEN_OK && device->backend->finish) device->backend->finish(device);
}
