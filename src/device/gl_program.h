/* Turns a kernel's GLSL text into a fragment or compute program, by writing the main() that calls it. */
#pragma once

#include "device/gl_api.h"
#include "device/kernel.h"

enum { GROUP_WIDTH = 32, GROUP_HEIGHT = 4 }; /* cells in a compute work group */

/* Port i is on texture unit i if it is an input; outputs count from 0. The parameters are on uniform binding 0. */
typedef struct {
    const Kernel *kernel;
    GLuint program, shader;
    GLuint params_buffer; /* 0 until the program is finished */
    GLint size_location;
    int width, height;             /* as last sent... */
    char params[MAX_PARAMS_BYTES]; /* ...since most launches repeat them */
} GlProgram;

static inline bool gl_filters(const Gl *gl, Format format) {
    return format == F16x4 || format == RGBA8 || gl->filters_floats;
}

/* Sets the driver compiling. */
void gl_program_begin(const Gl *gl, const Kernel *kernel, GlProgram *program);
/* Whether gl_program_finish is known to have to wait for it. */
bool gl_program_is_compiling(const Gl *gl, const GlProgram *program);
molten_status gl_program_finish(const Gl *gl, GlProgram *program, molten_error *error);
void gl_program_use(const Gl *gl, GlProgram *program, const void *params, int width, int height);
void gl_program_delete(const Gl *gl, const GlProgram *program);
