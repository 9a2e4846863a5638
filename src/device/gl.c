/* The GL back end: images are textures or buffers, and kernels are fragment or compute shaders, built on first use. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/backlog.h"
#include "device/gl_program.h"
#include "device/gl_state.h"

enum { MAX_PROGRAMS = 128 };

typedef struct {
    Image base;
    GLuint texture, framebuffer, buffer; /* the first two, or the last */
    uint64_t serial;                     /* unlike a texture's name, never used again */
    uint64_t companions[MAX_OUTPUTS];    /* the serials of what its framebuffer has attached */
} GlImage;

typedef struct {
    Device base;
    Gl gl;
    bool owns_context;
    GlState host;
    GLuint vertex_array;
    uint64_t images_made;
    int program_count;
    GlProgram programs[MAX_PROGRAMS];
} GlDevice;

static const struct {
    GLenum internal, layout, type;
} FORMATS[] = {
    [F32] = {GL_R32F, GL_RED, GL_FLOAT},
    [F32x2] = {GL_RG32F, GL_RG, GL_FLOAT},
    [F32x4] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [F16x4] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    [RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [LIST] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
};

static const Gl *gl_of(Device *device) { return &((GlDevice *)device)->gl; }

/* Makes these images the draw buffers, through the first one's framebuffer. */
static void target(const Gl *gl, Image *const *outputs, int count) {
    GlImage *first = (GlImage *)outputs[0];
    gl->BindFramebuffer(GL_FRAMEBUFFER, first->framebuffer);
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

static void release(Device *device, Image *image) {
    gl_of(device)->DeleteFramebuffers(1, &((GlImage *)image)->framebuffer);
    gl_of(device)->DeleteBuffers(1, &((GlImage *)image)->buffer);
    gl_of(device)->DeleteTextures(1, &((GlImage *)image)->texture);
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

static bool make_texture(const Gl *gl, GlImage *image, Format format, int width, int height) {
    const GLint filter = gl_filters(gl, format) ? GL_LINEAR : GL_NEAREST;
    gl->GenTextures(1, &image->texture);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, image->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)FORMATS[format].internal, width, height, 0, FORMATS[format].layout,
                   FORMATS[format].type, NULL);
    gl->GenFramebuffers(1, &image->framebuffer);
    target(gl, (Image *[]){&image->base}, 1);
    /* A texture that got no memory leaves its framebuffer incomplete. Asking this way leaves the host's errors be.
     * WebGL loses its context instead. */
    if (!gl->web && gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return false;
    gl->ClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
    return true;
}

static Image *allocate(Device *device, Format format, int width, int height) {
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
                                               : make_texture(gl, image, format, width, height);
    if (made) return &image->base;
    release(device, &image->base);
    return NULL;
}

/* Lets anything but a shader see what compute shaders wrote. */
static void settle(const Gl *gl) {
    if (gl->compute)
        gl->MemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

static void upload(Device *device, Image *image, const float *values, int rows) {
    const Gl *gl = gl_of(device);
    if (image->format != LIST) settle(gl);
    if (gl_is_buffer(gl, image->format)) {
        gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, ((GlImage *)image)->buffer);
        gl->BufferSubData(GL_SHADER_STORAGE_BUFFER, 0, float_bytes(image->format, image->width, rows), values);
        return;
    }
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, ((GlImage *)image)->texture);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, rows, FORMATS[image->format].layout, GL_FLOAT, values);
}

static void download(Device *device, Image *image, float *values) {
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
    target(gl, &image, 1);
    gl->ReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_FLOAT, rgba);
    for (size_t i = 0; i < cells; i++) memcpy(values + i * channels, rgba[i], channels * sizeof *values);
    free(rgba);
}

static void read_pixels(Device *device, Image *picture, const molten_pixels *pixels) {
    const Gl *gl = gl_of(device);
    settle(gl);
    target(gl, &picture, 1);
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

static void present(Device *device, Image *picture, unsigned framebuffer) {
    const Gl *gl = gl_of(device);
    settle(gl);
    target(gl, &picture, 1);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    /* Molten's first row is the top one, and GL's the bottom. */
    gl->BlitFramebuffer(0, 0, picture->width, picture->height, 0, picture->height, picture->width, 0,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static GlProgram *program_for(GlDevice *device, const Kernel *kernel) {
    for (int i = 0; i < device->program_count; i++)
        if (device->programs[i].kernel == kernel) return &device->programs[i];
    assert(device->program_count < MAX_PROGRAMS);
    GlProgram *program = &device->programs[device->program_count++];
    gl_program_begin(&device->gl, kernel, program);
    return program;
}

static Readiness prepare(Device *device, const Kernel *kernel) {
    const GlProgram *program = program_for((GlDevice *)device, kernel);
    if (program->params_buffer) return READY;
    return gl_program_is_compiling(gl_of(device), program) ? COMPILING : COMPILED;
}

static void complete(Device *device, const Kernel *kernel) {
    GlProgram *program = program_for((GlDevice *)device, kernel);
    if (!program->params_buffer) device->status = gl_program_finish(gl_of(device), program, &device->failure);
}

static void run(Device *device, const Kernel *kernel, const void *params, Image *const *images, const Image *output) {
    const Gl *gl = gl_of(device);
    complete(device, kernel);
    if (device->status != MOLTEN_OK) return;
    GlProgram *program = program_for((GlDevice *)device, kernel);
    gl_program_use(gl, program, params, output->width, output->height);
    int inputs = 0, outputs = 0;
    for (int i = 0; kernel->ports[i].role != NO_PORT; i++) {
        const GlImage *image = (GlImage *)images[i];
        const bool input = kernel->ports[i].role == INPUT;
        if (image->buffer) {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)i, image->buffer);
        } else if (input) {
            gl->ActiveTexture(GL_TEXTURE0 + (GLenum)i);
            gl->BindTexture(GL_TEXTURE_2D, image->texture);
        } else if (gl->compute) {
            gl->BindImageTexture((GLuint)outputs, image->texture, 0, GL_FALSE, 0, GL_WRITE_ONLY,
                                 FORMATS[images[i]->format].internal);
        }
        inputs += input, outputs += !input;
    }
    if (gl->compute) {
        GLint sizes[MAX_PORTS][2] = {{0}};
        for (int i = 0; i < inputs; i++) sizes[i][0] = images[i]->width, sizes[i][1] = images[i]->height;
        gl_program_size_inputs(gl, program, sizes, inputs);
        gl->DispatchCompute((GLuint)divide_up(output->width, GROUP_WIDTH),
                            (GLuint)divide_up(output->height, GROUP_HEIGHT), 1);
        gl->MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                          GL_SHADER_STORAGE_BARRIER_BIT);
    } else {
        target(gl, images + inputs, outputs);
        gl->Viewport(0, 0, output->width, output->height);
        gl->DrawArrays(GL_TRIANGLES, 0, 3);
    }
}

static void enter(Device *base) {
    GlDevice *device = (GlDevice *)base;
    if (!device->owns_context) {
        gl_state_save(&device->gl, &device->host);
        gl_state_clear(&device->gl);
    }
    device->gl.BindVertexArray(device->vertex_array);
}

static void leave(Device *base) {
    GlDevice *device = (GlDevice *)base;
    if (!device->owns_context) gl_state_restore(&device->gl, &device->host);
}

static void finish(Device *device) {
    gl_of(device)->Finish();
    const GLenum problem = ((GlDevice *)device)->owns_context ? gl_of(device)->GetError() : GL_NO_ERROR;
    if (problem != GL_NO_ERROR) device_fail(device, MOLTEN_DEVICE_FAILED, "the GL driver reports error 0x%X", problem);
}

static void destroy(Device *base) {
    GlDevice *device = (GlDevice *)base;
    if (device->owns_context) device->gl.UseProgram(0);
    for (int i = 0; i < device->program_count; i++) gl_program_delete(&device->gl, &device->programs[i]);
    device->gl.DeleteVertexArrays(1, &device->vertex_array);
    free(device);
}

molten_status gl_device_create(const molten_def *def, Device **created, molten_error *error) {
    static const Backend backend = {.allocate = allocate,
                                    .release = release,
                                    .upload = upload,
                                    .download = download,
                                    .run = run,
                                    .destroy = destroy,
                                    .read_pixels = read_pixels,
                                    .present = present,
                                    .enter = enter,
                                    .leave = leave,
                                    .finish = finish,
                                    .prepare = prepare,
                                    .complete = complete};
    Gl gl = {0};
    const molten_status status = gl_load(&gl, def->gl_loader, def->backend != MOLTEN_BACKEND_GL_FRAGMENT, error);
    if (status != MOLTEN_OK) return status;
    if (gl.software && def->backend == MOLTEN_BACKEND_AUTO)
        return fail(error, MOLTEN_DEVICE_FAILED, "GL here is software (%s)", gl.renderer);

    GlDevice *device = calloc(1, sizeof *device);
    if (!device) return out_of_memory(error);
    device->gl = gl;
    device->owns_context = def->owns_gl_context;
    device->base.backend = &backend;
    if (gl.web) backlog_install(&device->base);
    device->base.kind = gl.compute ? MOLTEN_BACKEND_GL : MOLTEN_BACKEND_GL_FRAGMENT;
    snprintf(device->base.name, sizeof device->base.name, "%s", gl.renderer);
    gl.GenVertexArrays(1, &device->vertex_array);
    if (device->owns_context) gl_state_clear(&gl);
    *created = &device->base;
    return MOLTEN_OK;
}
