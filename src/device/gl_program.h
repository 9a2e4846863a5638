/* Turns a kernel's GLSL text into a fragment or compute program. */
#pragma once

#include "device/gl_source.h"

typedef struct {
    const Kernel *kernel;
    Variant variant;
    GLuint program, shader;
    bool finished;
    GLint words_location, sizes_location;
    /* As last sent, since most launches repeat them. */
    LaunchWords words;
    GLint sizes[MAX_PORTS][2]; /* of a compute shader's inputs */
} GlProgram;

/* Sets the driver compiling. */
void gl_program_begin(const Gl *gl, const Kernel *kernel, Variant variant, GlProgram *program);
/* Whether gl_program_finish is known to have to wait for it. */
bool gl_program_is_compiling(const Gl *gl, const GlProgram *program);
molten_status gl_program_finish(const Gl *gl, GlProgram *program, molten_error *error);
void gl_program_use(const Gl *gl, GlProgram *program, const LaunchWords *words);
void gl_program_size_inputs(const Gl *gl, GlProgram *program, GLint sizes[MAX_PORTS][2], int count);
void gl_program_delete(const Gl *gl, const GlProgram *program);
