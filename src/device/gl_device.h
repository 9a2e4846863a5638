/* What the two halves of the GL back end share: gl_image.c keeps images, and gl.c launches kernels over them. */
#pragma once

#include "device/backend.h"
#include "device/gl_program.h"
#include "device/gl_state.h"

enum { MAX_PROGRAMS = 128 };

typedef struct {
    Image base;
    GLuint texture, framebuffer, buffer; /* the first two, or the last; a host's image has only the second */
    bool is_hosts;
    uint64_t serial;                  /* unlike a texture's name, never used again */
    uint64_t companions[MAX_OUTPUTS]; /* the serials of what its framebuffer has attached */
    uint64_t written_in, used_in;     /* the latest waves that did so */
    int boxes;                        /* if it is TILES for fragment shaders... */
    float covered;                    /* ...and the share of the area in them */
} GlImage;

typedef struct {
    Device base;
    Gl gl;
    bool owns_context;
    GlState host;
    GLuint vertex_array, filtering_sampler;
    uint64_t images_made;
    uint64_t wave; /* counts the barriers: compute shaders between two of them may all run at once */
    int program_count;
    GlProgram programs[MAX_PROGRAMS];
} GlDevice;

/* A texture is read by cells, unless the filtering sampler is on its unit. */
static const struct {
    GLenum name;
    GLint by_cells, filtering;
} GL_SAMPLING[] = {{GL_TEXTURE_MIN_FILTER, GL_NEAREST, GL_LINEAR},
                   {GL_TEXTURE_MAG_FILTER, GL_NEAREST, GL_LINEAR},
                   {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE},
                   {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE}};

static inline const Gl *gl_of(Device *device) { return &((GlDevice *)device)->gl; }

/* Makes these images the draw buffers, through the first one's framebuffer. */
void gl_target(const Gl *gl, Image *const *outputs, int count);
/* Lets a compute shader write a texture. */
void gl_bind_output(const Gl *gl, int unit, const GlImage *image);

/* Its part of the Backend. */
Image *gl_allocate(Device *device, Format format, int width, int height);
Image *gl_wrap_framebuffer(Device *device, unsigned framebuffer);
void gl_release(Device *device, Image *image);
void gl_upload(Device *device, Image *image, const float *values, int rows);
void gl_download(Device *device, Image *image, float *values);
void gl_read_pixels(Device *device, Image *picture, const molten_pixels *pixels);
void gl_present(Device *device, Image *picture, unsigned framebuffer);
