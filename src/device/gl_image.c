/* The GL back end's images, which are textures or buffers. */
#include <stdlib.h>
#include <string.h>

#include "device/gl_device.h"
#include "device/tile_list.h"

static const struct {
    GLenum internal, layout, type;
} FORMATS[] = {
    [F32] = {GL_R32F, GL_RED, GL_FLOAT},       [F32x2] = {GL_RG32F, GL_RG, GL_FLOAT},
    [F32x4] = {GL_RGBA32F, GL_RGBA, GL_FLOAT}, [F16x2] = {GL_RG16F, GL_RG, GL_FLOAT},
    [F16x4] = {GL_RGBA16F, GL_RGBA, GL_FLOAT}, [RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [LIST] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},  [TILES] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
};

void gl_target(const Gl *gl, Image *const *outputs, int count) {
    GlImage *first = (GlImage *)outputs[0];
    gl->BindFramebuffer(GL_FRAMEBUFFER, first->framebuffer);
    if (first->is_hosts) return;
    bool changed = false;
    for (int i = 0; i < MAX_OUTPUTS; i++) {
        const GlImage *image = i < count ? (GlImage *)outputs[i] : &(GlImage){0};
        if (first->companions[i] == image->serial) continue;
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + (GLenum)i, GL_TEXTURE_2D, image->texture, 0);
        first->companions[i] = image->serial;
        changed = true;
    }
    static const GLenum buffers[MAX_OUTPUTS] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                                GL_COLOR_ATTACHMENT3};
    if (changed) gl->DrawBuffers(count, buffers);
}

void gl_bind_output(const Gl *gl, int unit, const GlImage *image) {
    gl->BindImageTexture((GLuint)unit, image->texture, 0, GL_FALSE, 0, GL_WRITE_ONLY,
                         FORMATS[image->base.format].internal);
}

void gl_release(Device *device, Image *image) {
    const Gl *gl = gl_of(device);
    const GlImage *own = (GlImage *)image;
    if (own->buffer) gl->DeleteBuffers(1, &own->buffer);
    if (own->texture) {
        gl->DeleteFramebuffers(1, &own->framebuffer);
        gl->DeleteTextures(1, &own->texture);
    }
    free(image);
}

static GLsizeiptr float_bytes(Format format, int width, int height) {
    return (GLsizeiptr)sizeof(float) * channel_count(format) * width * height;
}

static bool make_buffer(const Gl *gl, GlImage *image, GLsizeiptr bytes) {
    /* Not glClearBufferData: NVIDIA's driver lets that wipe out an upload that follows it. */
    void *zeros = bytes <= gl->max_buffer_bytes ? calloc(1, (size_t)bytes) : NULL;
    if (!zeros) return false;
    gl->GenBuffers(1, &image->buffer);
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, image->buffer);
    gl->BufferData(GL_SHADER_STORAGE_BUFFER, bytes, zeros, GL_STATIC_COPY);
    free(zeros);
    GLint granted = 0;
    gl->GetBufferParameteriv(GL_SHADER_STORAGE_BUFFER, GL_BUFFER_SIZE, &granted);
    return granted == bytes;
}

/* llvmpipe spends more on converting halves than it saves on moving them. */
static Format stored_format(const Gl *gl, Format format) {
    if (!gl->software || gl->compute || !gl->filters_floats || !is_halves(format)) return format;
    return format == F16x2 ? F32x2 : F32x4;
}

static bool make_texture(const Gl *gl, GlImage *image, Format format, int width, int height) {
    gl->GenTextures(1, &image->texture);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, image->texture);
    for (size_t i = 0; i < COUNT_OF(GL_SAMPLING); i++)
        gl->TexParameteri(GL_TEXTURE_2D, GL_SAMPLING[i].name, GL_SAMPLING[i].by_cells);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)FORMATS[format].internal, width, height, 0, FORMATS[format].layout,
                   FORMATS[format].type, NULL);
    gl->GenFramebuffers(1, &image->framebuffer);
    gl_target(gl, (Image *[]){&image->base}, 1);
    /* A texture that got no memory leaves its framebuffer incomplete. Asking this way leaves the host's errors be.
     * WebGL loses its context instead. */
    if (!gl->web && gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return false;
    gl->ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
    return true;
}

Image *gl_allocate(Device *device, Format format, int width, int height) {
    const Gl *gl = gl_of(device);
    if (max_int(width, height) > gl->max_side) {
        device_fail(device, MOLTEN_DEVICE_FAILED, "this GPU's images end at %d a side, and %dx%d is needed",
                    gl->max_side, width, height);
        return NULL;
    }
    GlImage *image = calloc(1, sizeof *image);
    if (!image) return NULL;
    image->serial = ++((GlDevice *)device)->images_made;
    const bool made = gl_is_buffer(gl, format) ? make_buffer(gl, image, float_bytes(format, width, height))
                                               : make_texture(gl, image, stored_format(gl, format), width, height);
    if (made) return &image->base;
    gl_release(device, &image->base);
    return NULL;
}

Image *gl_wrap_framebuffer(Device *device, unsigned framebuffer) {
    (void)device;
    GlImage *image = malloc(sizeof *image);
    if (image) *image = (GlImage){.framebuffer = framebuffer, .is_hosts = true};
    return image ? &image->base : NULL;
}

/* Lets anything but a shader see what compute shaders wrote. */
static void settle(const Gl *gl) {
    if (gl->compute)
        gl->MemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

static void note_boxes(GlImage *image, const ListEntry *list) {
    const ListEntry *first = list + (int)list->z;
    image->boxes = (int)list->w;
    image->covered = 0;
    for (const ListEntry *box = first; box < first + image->boxes; box++)
        image->covered += (box->z - box->x) * (box->w - box->y);
}

void gl_upload(Device *device, Image *image, const float *values, int rows) {
    const Gl *gl = gl_of(device);
    if (!is_list(image->format)) settle(gl); /* no shader writes a list */
    if (image->format == TILES && !gl->compute) note_boxes((GlImage *)image, (const ListEntry *)values);
    if (gl_is_buffer(gl, image->format)) {
        gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, ((GlImage *)image)->buffer);
        gl->BufferSubData(GL_SHADER_STORAGE_BUFFER, 0, float_bytes(image->format, image->width, rows), values);
        return;
    }
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, ((GlImage *)image)->texture);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, rows, FORMATS[image->format].layout, GL_FLOAT, values);
}

void gl_download(Device *device, Image *image, float *values) {
    const Gl *gl = gl_of(device);
    settle(gl);
    if (gl_is_buffer(gl, image->format)) {
        gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, ((GlImage *)image)->buffer);
        gl->GetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, float_bytes(image->format, image->width, image->height),
                             values);
        return;
    }
    const size_t cells = (size_t)image->width * (size_t)image->height, channels = (size_t)channel_count(image->format);
    float(*rgba)[4] = malloc(cells * sizeof *rgba); /* ES reads floats back only in fours */
    if (!rgba) {
        device_fail(device, MOLTEN_NO_MEMORY, "out of memory reading a field back");
        return;
    }
    gl_target(gl, &image, 1);
    gl->ReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_FLOAT, rgba);
    for (size_t i = 0; i < cells; i++) memcpy(values + i * channels, rgba[i], channels * sizeof *values);
    free(rgba);
}

void gl_read_pixels(Device *device, Image *picture, const molten_pixels *pixels) {
    const Gl *gl = gl_of(device);
    settle(gl);
    gl_target(gl, &picture, 1);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, (GLint)(pixels->stride / 4));
    gl->ReadPixels(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels->data);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    for (int y = 0; pixels->bgra && y < picture->height; y++) {
        uint8_t *pixel = (uint8_t *)pixels->data + (size_t)y * pixels->stride;
        for (int x = 0; x < picture->width; x++, pixel += 4) {
            const uint8_t red = pixel[0];
            pixel[0] = pixel[2];
            pixel[2] = red;
        }
    }
}

void gl_present(Device *device, Image *picture, unsigned framebuffer) {
    const Gl *gl = gl_of(device);
    settle(gl);
    gl_target(gl, &picture, 1);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    /* Molten's first row is the top one, and GL's the bottom. */
    gl->BlitFramebuffer(0, 0, picture->width, picture->height, 0, picture->height, picture->width, 0,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
