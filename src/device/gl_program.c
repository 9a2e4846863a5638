#include "device/gl_program.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { WRITTEN_BYTES = 4096, MAX_SOURCE_PIECES = 512 };

static GLuint attach(const Gl *gl, GLuint program, GLenum stage, const char *const *pieces, GLsizei count) {
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, pieces, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    return shader;
}

static void attach_kernel(const Gl *gl, GlProgram *program) {
    char prelude[WRITTEN_BYTES], entry_point[WRITTEN_BYTES];
    Text before = text_in(prelude, sizeof prelude), after = text_in(entry_point, sizeof entry_point);
    gl_write_prelude(&before, gl, program->kernel, program->variant);
    gl_write_entry_point(&after, gl, program->kernel, program->variant);
    const char *pieces[MAX_SOURCE_PIECES] = {prelude};
    GLsizei count = 1;
    for (const char *const *declaration = program->kernel->glsl; *declaration; declaration++) {
        assert(count < MAX_SOURCE_PIECES - 1);
        pieces[count++] = *declaration;
    }
    pieces[count++] = entry_point;
    program->shader = attach(gl, program->program, gl->compute ? GL_COMPUTE_SHADER : GL_FRAGMENT_SHADER, pieces, count);
}

static void attach_vertex_shader(const Gl *gl, const GlProgram *program) {
    char source[WRITTEN_BYTES];
    Text text = text_in(source, sizeof source);
    gl_write_vertex_shader(&text, gl, program->kernel, program->variant);
    gl->DeleteShader(attach(gl, program->program, GL_VERTEX_SHADER, (const char *[]){source}, 1));
}

void gl_program_begin(const Gl *gl, const Kernel *kernel, Variant variant, GlProgram *program) {
    *program = (GlProgram){.kernel = kernel, .variant = variant, .program = gl->CreateProgram()};
    attach_kernel(gl, program);
    if (!gl->compute) attach_vertex_shader(gl, program);
    gl->LinkProgram(program->program);
}

bool gl_program_is_compiling(const Gl *gl, const GlProgram *program) {
    GLint complete = GL_TRUE;
    if (gl->parallel) gl->GetProgramiv(program->program, GL_COMPLETION_STATUS_KHR, &complete);
    return !complete;
}

static molten_status check_link(const Gl *gl, const GlProgram *program, molten_error *error) {
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program->program, GL_LINK_STATUS, &linked);
    if (linked) return MOLTEN_OK;
    molten_error log = {""};
    gl->GetShaderInfoLog(program->shader, sizeof log.message, NULL, log.message);
    if (!log.message[0]) gl->GetProgramInfoLog(program->program, sizeof log.message, NULL, log.message);
    return fail(error, MOLTEN_DEVICE_FAILED, "the GL driver refused the kernel %s: %.*s", program->kernel->name,
                (int)strcspn(log.message, "\n"), log.message);
}

molten_status gl_program_finish(const Gl *gl, GlProgram *program, molten_error *error) {
    const Kernel *kernel = program->kernel;
    const molten_status status = check_link(gl, program, error);
    if (status != MOLTEN_OK) return status;

    gl->UseProgram(program->program);
    program->words_location = gl->GetUniformLocation(program->program, "words");
    if (gl->compute) program->sizes_location = gl->GetUniformLocation(program->program, "sizes");
    for (int i = 0; kernel->ports[i].role == INPUT; i++) {
        char name[16];
        snprintf(name, sizeof name, "port%d", i);
        if (!gl_is_buffer(gl, kernel->ports[i].format))
            gl->Uniform1i(gl->GetUniformLocation(program->program, name), i);
    }
    program->finished = true;
    return MOLTEN_OK;
}

void gl_program_use(const Gl *gl, GlProgram *program, const LaunchWords *words) {
    gl->UseProgram(program->program);
    const int count = gl_word_count(program->kernel);
    if (memcmp(&program->words, words, (size_t)count * WORD_BYTES) == 0) return;
    memcpy(&program->words, words, (size_t)count * WORD_BYTES);
    gl->Uniform4iv(program->words_location, count, &program->words.width);
}

void gl_program_size_inputs(const Gl *gl, GlProgram *program, GLint sizes[MAX_PORTS][2], int count) {
    if (memcmp(program->sizes, sizes, sizeof program->sizes) == 0) return;
    memcpy(program->sizes, sizes, sizeof program->sizes);
    gl->Uniform2iv(program->sizes_location, count, *sizes);
}

void gl_program_delete(const Gl *gl, const GlProgram *program) {
    gl->DeleteShader(program->shader);
    gl->DeleteProgram(program->program);
}
