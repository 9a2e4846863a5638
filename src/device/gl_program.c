#include "device/gl_program.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { ENTRY_POINT_BYTES = 4096, MAX_SOURCE_PIECES = 512 };

static const char VERTEX_SHADER[] =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";

static GLuint attach(const Gl *gl, GLuint program, GLenum stage, const char *const *declarations, const char *main) {
    const char *pieces[MAX_SOURCE_PIECES] = {gl_prelude(gl)};
    GLsizei count = 1;
    for (; *declarations; declarations++) {
        assert(count < MAX_SOURCE_PIECES - 1);
        pieces[count++] = *declarations;
    }
    pieces[count++] = main;
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, pieces, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    return shader;
}

void gl_program_begin(const Gl *gl, const Kernel *kernel, GlProgram *program) {
    char entry_point[ENTRY_POINT_BYTES];
    Text text = text_in(entry_point, sizeof entry_point);
    gl_write_entry_point(&text, gl, kernel);
    *program = (GlProgram){.kernel = kernel, .program = gl->CreateProgram()};
    const GLenum stage = gl->compute ? GL_COMPUTE_SHADER : GL_FRAGMENT_SHADER;
    program->shader = attach(gl, program->program, stage, kernel->glsl, entry_point);
    if (!gl->compute)
        gl->DeleteShader(attach(gl, program->program, GL_VERTEX_SHADER, (const char *[]){NULL}, VERTEX_SHADER));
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

static molten_status check_layout(const Gl *gl, const Kernel *kernel, GLuint program, molten_error *error) {
    enum { STD140_ALIGNMENT = 16 };
    const GLuint block = gl->GetUniformBlockIndex(program, "Block");
    if (block == GL_INVALID_INDEX) return MOLTEN_OK;
    GLint size = 0;
    gl->GetActiveUniformBlockiv(program, block, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
    if (divide_up(size, STD140_ALIGNMENT) == (int)(kernel->params_size / STD140_ALIGNMENT)) return MOLTEN_OK;
    return fail(error, MOLTEN_DEVICE_FAILED, "%s takes %zu bytes in C but %d in GLSL", kernel->params_type,
                kernel->params_size, size);
}

molten_status gl_program_finish(const Gl *gl, GlProgram *program, molten_error *error) {
    const Kernel *kernel = program->kernel;
    molten_status status = check_link(gl, program, error);
    if (status == MOLTEN_OK) status = check_layout(gl, kernel, program->program, error);
    if (status != MOLTEN_OK) return status;

    gl->UseProgram(program->program);
    program->size_location = gl->GetUniformLocation(program->program, "size");
    if (gl->compute) program->sizes_location = gl->GetUniformLocation(program->program, "sizes");
    for (int i = 0; kernel->ports[i].role == INPUT; i++) {
        char name[16];
        snprintf(name, sizeof name, "port%d", i);
        if (!gl_is_buffer(gl, kernel->ports[i].format))
            gl->Uniform1i(gl->GetUniformLocation(program->program, name), i);
    }
    gl->GenBuffers(1, &program->params_buffer);
    gl->BindBuffer(GL_UNIFORM_BUFFER, program->params_buffer);
    gl->BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)kernel->params_size, program->params, GL_DYNAMIC_DRAW);
    return MOLTEN_OK;
}

void gl_program_use(const Gl *gl, GlProgram *program, const void *params, int width, int height) {
    gl->UseProgram(program->program);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, program->params_buffer);
    const size_t size = program->kernel->params_size;
    if (memcmp(program->params, params, size) != 0) {
        memcpy(program->params, params, size);
        gl->BufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)size, params);
    }
    if (program->width != width || program->height != height)
        gl->Uniform2i(program->size_location, program->width = width, program->height = height);
}

void gl_program_size_inputs(const Gl *gl, GlProgram *program, GLint sizes[MAX_PORTS][2], int count) {
    if (memcmp(program->sizes, sizes, sizeof program->sizes) == 0) return;
    memcpy(program->sizes, sizes, sizeof program->sizes);
    gl->Uniform2iv(program->sizes_location, count, *sizes);
}

void gl_program_delete(const Gl *gl, const GlProgram *program) {
    gl->DeleteBuffers(1, &program->params_buffer);
    gl->DeleteShader(program->shader);
    gl->DeleteProgram(program->program);
}
