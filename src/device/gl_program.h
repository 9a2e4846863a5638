/* Turns a kernel's GLSL text into a fragment or compute program, by writing the main() that calls it. */
#pragma once

#include "device/gl_api.h"
#include "device/kernel.h"

enum { GROUP_WIDTH = 32, GROUP_HEIGHT = 4 }; /* cells in a compute work group */

/* Port i is on texture unit i if it is an input; outputs count from 0. The parameters are on uniform binding 0. */
typedef struct {
    const Kernel *kernel;
    GLuint program, params_buffer;
    GLint size_location;
    int width, height;             /* as last sent... */
    char params[MAX_PARAMS_BYTES]; /* ...since most launches repeat them */
} GlProgram;

molten_status gl_program_build(const Gl *gl, const Kernel *kernel, GlProgram *program, molten_error *error);
void gl_program_use(const Gl *gl, GlProgram *program, const void *params, int width, int height);
void gl_program_delete(const Gl *gl, const GlProgram *program);
