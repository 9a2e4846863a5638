/* The GL back end: kernels are fragment or compute shaders, built on first use. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/backlog.h"
#include "device/gl_device.h"

/* When items cover this share of an output, it is cheaper to look for them everywhere than to draw that much twice. */
static const float CROWDED = 0.2F, CROWDED_IN_SOFTWARE = 0.4F;

enum { CELLS_FOR_TWO_ROWS = 1500000 }; /* fewer need all the invocations that they can get, to fill a large GPU */

static GlProgram *begun(Device *base, const Kernel *kernel, Variant variant) {
    GlDevice *device = (GlDevice *)base;
    for (int i = 0; i < device->program_count; i++)
        if (device->programs[i].kernel == kernel && device->programs[i].variant == variant) return &device->programs[i];
    assert(device->program_count < MAX_PROGRAMS);
    GlProgram *program = &device->programs[device->program_count++];
    gl_program_begin(&device->gl, kernel, variant, program);
    return program;
}

/* Waits for the compiler if it must. */
static GlProgram *finished(Device *device, const Kernel *kernel, Variant variant) {
    GlProgram *program = begun(device, kernel, variant);
    if (!program->finished && device->status == MOLTEN_OK)
        device->status = gl_program_finish(gl_of(device), program, &device->failure);
    return program;
}

/* The fragment shader for where there are no items. */
static Variant bare_variant(const Gl *gl, const Kernel *kernel) {
    return gl_items_port(gl, kernel) < 0 ? USUAL : WITHOUT_ITEMS;
}

static Readiness prepare(Device *device, const Kernel *kernel) {
    const Gl *gl = gl_of(device);
    const GlProgram *usual = begun(device, kernel, USUAL), *bare = begun(device, kernel, bare_variant(gl, kernel));
    if (usual->finished && bare->finished) return READY;
    return gl_program_is_compiling(gl, usual) || gl_program_is_compiling(gl, bare) ? COMPILING : COMPILED;
}

static void complete(Device *device, const Kernel *kernel) {
    finished(device, kernel, USUAL);
    finished(device, kernel, bare_variant(gl_of(device), kernel));
}

static void bind_inputs(const GlDevice *device, const Kernel *kernel, Image *const *images) {
    const Gl *gl = &device->gl;
    for (GLuint i = 0; kernel->ports[i].role == INPUT; i++) {
        const GlImage *image = (GlImage *)images[i];
        if (image->buffer) {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, image->buffer);
            continue;
        }
        gl->ActiveTexture(GL_TEXTURE0 + i);
        gl->BindTexture(GL_TEXTURE_2D, image->texture);
        gl->BindSampler(i, gl_filters(gl, kernel->ports[i]) ? device->filtering_sampler : 0);
    }
}

/* A launch waits for the others in its wave only if it reads what they write, or writes what they use. */
static void join_wave(GlDevice *device, const Kernel *kernel, Image *const *images) {
    bool clashes = false;
    for (int i = 0; kernel->ports[i].role != NO_PORT; i++) {
        const GlImage *image = (GlImage *)images[i];
        clashes |= (kernel->ports[i].role == INPUT ? image->written_in : image->used_in) == device->wave;
    }
    if (clashes) {
        device->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                                 GL_SHADER_STORAGE_BARRIER_BIT);
        device->wave++;
    }
    for (int i = 0; kernel->ports[i].role != NO_PORT; i++) {
        GlImage *image = (GlImage *)images[i];
        image->used_in = device->wave;
        if (kernel->ports[i].role == OUTPUT) image->written_in = device->wave;
    }
}

static void dispatch(Device *device, const Kernel *kernel, const LaunchWords *words, Image *const *images) {
    const Gl *gl = gl_of(device);
    const int rows = words->width * words->height >= CELLS_FOR_TWO_ROWS ? 2 : 1;
    GlProgram *program = finished(device, kernel, rows == 2 ? TWO_ROWS : USUAL);
    if (device->status != MOLTEN_OK) return;
    const int inputs = input_count(kernel);
    for (int i = inputs; kernel->ports[i].role == OUTPUT; i++) {
        const GlImage *image = (GlImage *)images[i];
        if (image->buffer) gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)i, image->buffer);
        else gl_bind_output(gl, i - inputs, image);
    }
    GLint sizes[MAX_PORTS][2] = {{0}};
    for (int i = 0; i < inputs; i++) sizes[i][0] = images[i]->width, sizes[i][1] = images[i]->height;
    gl_program_use(gl, program, words);
    gl_program_size_inputs(gl, program, sizes, inputs);
    join_wave((GlDevice *)device, kernel, images);
    gl->DispatchCompute((GLuint)divide_up(words->width, GROUP_WIDTH),
                        (GLuint)divide_up(words->height, rows * GROUP_HEIGHT), 1);
}

static void rasterise(Device *device, const Kernel *kernel, const LaunchWords *words, Image *const *images) {
    const Gl *gl = gl_of(device);
    GlProgram *usual = finished(device, kernel, USUAL), *bare = finished(device, kernel, bare_variant(gl, kernel));
    if (device->status != MOLTEN_OK) return;
    gl_target(gl, images + input_count(kernel), output_count(kernel));
    gl->Viewport(0, 0, words->width, words->height);
    const GlImage *items = usual == bare ? &(GlImage){0} : (GlImage *)images[gl_items_port(gl, kernel)];
    const bool crowded = items->covered > (gl->software ? CROWDED_IN_SOFTWARE : CROWDED);
    gl_program_use(gl, crowded ? usual : bare, words);
    gl->DrawArrays(GL_TRIANGLES, 0, WHOLE_VERTICES);
    if (crowded || items->boxes == 0) return;
    gl_program_use(gl, usual, words);
    gl->DrawArrays(GL_TRIANGLES, WHOLE_VERTICES, VERTICES_PER_BOX * items->boxes);
}

static void run(Device *device, const Kernel *kernel, const void *params, Image *const *images, const Image *output) {
    /* Molten's first row is the top one, and a host's the bottom. */
    const bool upturned = ((const GlImage *)output)->is_hosts;
    LaunchWords words = {.width = output->width,
                         .height = output->height,
                         .per_width = 1 / (float)output->width,
                         .per_height = 1 / (float)output->height,
                         .row_step = upturned ? -1 : 1,
                         .first_row = upturned ? (float)output->height : 0};
    memcpy(words.params, params, kernel->params_size);
    bind_inputs((GlDevice *)device, kernel, images);
    if (gl_of(device)->compute) dispatch(device, kernel, &words, images);
    else rasterise(device, kernel, &words, images);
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
    device->gl.DeleteSamplers(1, &device->filtering_sampler);
    device->gl.DeleteVertexArrays(1, &device->vertex_array);
    free(device);
}

molten_status gl_device_create(const molten_def *def, Device **created, molten_error *error) {
    static const Backend backend = {.allocate = gl_allocate,
                                    .release = gl_release,
                                    .upload = gl_upload,
                                    .download = gl_download,
                                    .run = run,
                                    .destroy = destroy,
                                    .read_pixels = gl_read_pixels,
                                    .wrap_framebuffer = gl_wrap_framebuffer,
                                    .present = gl_present,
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
    device->wave = 1; /* new images were last used in wave 0 */
    device->owns_context = def->owns_gl_context;
    device->base.backend = &backend;
    if (gl.web) backlog_install(&device->base);
    device->base.kind = gl.compute ? MOLTEN_BACKEND_GL : MOLTEN_BACKEND_GL_FRAGMENT;
    snprintf(device->base.name, sizeof device->base.name, "%s", gl.renderer);
    gl.GenVertexArrays(1, &device->vertex_array);
    gl.GenSamplers(1, &device->filtering_sampler);
    for (size_t i = 0; i < COUNT_OF(GL_SAMPLING); i++)
        gl.SamplerParameteri(device->filtering_sampler, GL_SAMPLING[i].name, GL_SAMPLING[i].filtering);
    if (device->owns_context) gl_state_clear(&gl);
    *created = &device->base;
    return MOLTEN_OK;
}
