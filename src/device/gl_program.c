#include "device/gl_program.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { ENTRY_POINT_BYTES = 4096, MAX_SOURCE_PIECES = 512 };

static const char VERTEX_SHADER[] =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";

static const char *version_line(const Gl *gl) {
    if (gl->compute) return "#version 430 core\n";
    return gl->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n";
}

static void write_argument(Text *text, const Gl *gl, Port port, int index) {
    const char *manner = gl_filters(gl, port.format) ? "filtered" : "exactly";
    if (port.stretched) text_add(text, ", stretch_%s(port%d, (vec2(xy) + 0.5) / vec2(size))", manner, index);
    else text_add(text, port.role == INPUT ? ", port%d" : ", value%d", index);
}

static void write_entry_point(Text *text, const Gl *gl, const Kernel *kernel) {
    const bool compute = gl->compute;
    int inputs = 0, ports = 0;
    for (; kernel->ports[ports].role != NO_PORT; ports++) inputs += kernel->ports[ports].role == INPUT;

    text_add(text, "layout(std140) uniform Block { %s block; };\nuniform ivec2 size;\n", kernel->params_type);
    for (int i = 0; i < inputs; i++) text_add(text, "uniform highp sampler2D port%d;\n", i);
    for (int i = inputs; i < ports; i++)
        text_add(text, "layout(%s = %d) %s port%d;\n", compute ? "binding" : "location", i - inputs,
                 compute ? "writeonly uniform image2D" : "out vec4", i);
    if (compute) text_add(text, "layout(local_size_x = %d, local_size_y = %d) in;\n", GROUP_WIDTH, GROUP_HEIGHT);

    text_add(text, "void main() {\nivec2 xy = ivec2(%s.xy);\n", compute ? "gl_GlobalInvocationID" : "gl_FragCoord");
    if (compute) text_add(text, "if (xy.x >= size.x || xy.y >= size.y) return;\n");
    for (int i = inputs; i < ports; i++) text_add(text, "vec4 value%d;\n", i);
    text_add(text, "%s_cell(Cell(xy.x, xy.y, size.x, size.y), block", kernel->name);
    for (int i = 0; i < ports; i++) write_argument(text, gl, kernel->ports[i], i);
    text_add(text, ");\n");
    for (int i = inputs; i < ports; i++) {
        const char *rounding = kernel->ports[i].format == F16x4 ? "rounded_to_half" : "";
        text_add(text, compute ? "imageStore(port%d, xy, %s(value%d));\n" : "port%d = (%s(value%d));\n", i, rounding,
                 i);
    }
    text_add(text, "}\n");
}

static GLuint attach(const Gl *gl, GLuint program, GLenum stage, const char *const *declarations, const char *main) {
    const char *pieces[MAX_SOURCE_PIECES] = {version_line(gl)};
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
    write_entry_point(&text, gl, kernel);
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
    for (int i = 0; kernel->ports[i].role == INPUT; i++) {
        char name[16];
        snprintf(name, sizeof name, "port%d", i);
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

void gl_program_delete(const Gl *gl, const GlProgram *program) {
    gl->DeleteBuffers(1, &program->params_buffer);
    gl->DeleteShader(program->shader);
    gl->DeleteProgram(program->program);
}
