#include "device/gl_source.h"

#include "lanes/shared.h"

/* In a compute shader a kernel's images are the numbers of its ports. Once its functions are inlined those are
 * constants, and the functions that choose by them fold away. */
static const char COMPUTE_PRELUDE[] = "#define sampler2D int\n"
                                      "#define texelFetch fetch_port\n"
                                      "#define textureLod filter_port\n"
                                      "#define textureSize(port, level) sizes[port]\n"
                                      "uniform ivec2 sizes[12];\n"
                                      "vec4 fetch_port(int port, ivec2 xy, int level);\n"
                                      "vec4 filter_port(int port, vec2 uv, float level);\n";
_Static_assert(MAX_PORTS == 12, "COMPUTE_PRELUDE has a size for each port");

static const char BOX_CORNER[] =
    "int n = max(gl_VertexID - WHOLE, 0), k = n % CORNERS, i = int(texelFetch(TILES, ivec2(0), 0).z) + n / CORNERS;\n"
    "vec4 box = texelFetch(TILES, ivec2(i % WIDTH, i / WIDTH), 0) * 2.0 - 1.0;\n"
    "float x = k % 2 == 0 ? box.x : box.z, y = k < 2 || k == 5 ? box.y : box.w;\n"
    "if (gl_VertexID >= WHOLE) gl_Position.xy = vec2(x, y * intBitsToFloat(words[1].x));\n";

static const struct {
    const char *type, *padding;
} ELEMENTS[] = {[F32] = {"float", ", 0, 0, 0"},
                [F32x2] = {"vec2", ", 0, 0"},
                [F32x4] = {"vec4", ""},
                [LIST] = {"vec4", ""},
                [TILES] = {"vec4", ""}};

int gl_items_port(const Gl *gl, const Kernel *kernel) {
    for (int i = 0; !gl->compute && kernel->ports[i].role == INPUT; i++)
        if (kernel->ports[i].reading == READ_SPARSE) return i;
    return -1;
}

/* llvmpipe checks the bounds of each uniform at each pixel, so there the vertex shader hands them on. */
static bool words_vary(const Gl *gl, const Kernel *kernel) {
    enum { LEAST_VARYINGS = 15 };
    return gl->software && !gl->compute && gl_word_count(kernel) <= LEAST_VARYINGS;
}

static void write_version(Text *text, const Gl *gl) {
    if (gl->es) text_add(text, "#version 300 es\nprecision highp float;\nprecision highp int;\n");
    else text_add(text, "#version %d core\n", gl->compute ? 430 : 330);
}

void gl_write_prelude(Text *text, const Gl *gl, const Kernel *kernel, Pass pass) {
    write_version(text, gl);
    text_add(text, "#define IS_COMPUTE bool(%d)\n#define IS_SOFTWARE bool(%d)\n", gl->compute, gl->software);
    text_add(text, "#define MAY_HAVE_ITEMS bool(%d)\n", pass == OVER_ITEMS || gl_items_port(gl, kernel) < 0);
    if (gl->compute) text_add(text, "%s", COMPUTE_PRELUDE);
    if (words_vary(gl, kernel)) text_add(text, "#define words handed_on\nflat in ");
    else text_add(text, "uniform ");
    text_add(text, "ivec4 words[%d];\n", gl_word_count(kernel));
}

void gl_write_vertex_shader(Text *text, const Gl *gl, const Kernel *kernel, Pass pass) {
    write_version(text, gl);
    text_add(text, "uniform ivec4 words[%d];\n", gl_word_count(kernel));
    if (words_vary(gl, kernel)) text_add(text, "flat out ivec4 handed_on[%d];\n", gl_word_count(kernel));
    if (pass == OVER_ITEMS)
        text_add(text, "#define TILES port%d\nuniform highp sampler2D TILES;\n", gl_items_port(gl, kernel));
    text_add(text, "void main() {\ngl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);\n");
    if (pass == OVER_ITEMS)
        text_add(text, "const int WIDTH = %d, WHOLE = %d, CORNERS = %d;\n%s", LIST_WIDTH, WHOLE_VERTICES,
                 VERTICES_PER_BOX, BOX_CORNER);
    text_add(text, "%s}\n", words_vary(gl, kernel) ? "handed_on = words;\n" : "");
}

/* `output` counts among the outputs. */
static void declare_port(Text *text, const Gl *gl, Port port, int index, int output) {
    if (gl_is_buffer(gl, port.format))
        text_add(text, "layout(std430, binding = %d) restrict %s buffer Port%d { %s port%d[]; };\n", index,
                 port.role == INPUT ? "readonly" : "writeonly", index, ELEMENTS[port.format].type, index);
    else if (port.role == INPUT) text_add(text, "uniform highp sampler2D port%d;\n", index);
    else if (gl->compute) text_add(text, "layout(binding = %d) writeonly uniform image2D port%d;\n", output, index);
    else text_add(text, "layout(location = %d) out vec4 port%d;\n", output, index);
}

static void write_port_readers(Text *text, const Gl *gl, const Port *ports) {
    text_add(text, "vec4 fetch_port(int port, ivec2 xy, int level) {\n");
    for (int i = 0; ports[i].role == INPUT; i++) {
        text_add(text, "if (port == %d) return ", i);
        if (is_list(ports[i].format)) text_add(text, "port%d[xy.y * %d + xy.x];\n", i, LIST_WIDTH);
        else if (gl_is_buffer(gl, ports[i].format))
            text_add(text, "vec4(port%d[xy.y * sizes[%d].x + xy.x]%s);\n", i, i, ELEMENTS[ports[i].format].padding);
        else text_add(text, "texelFetch(port%d, xy, 0);\n", i);
    }
    text_add(text, "return vec4(0);\n}\nvec4 filter_port(int port, vec2 uv, float level) {\n");
    for (int i = 0; ports[i].role == INPUT; i++)
        if (is_packed(ports[i].format)) text_add(text, "if (port == %d) return textureLod(port%d, uv, 0.0);\n", i, i);
    text_add(text, "return vec4(0);\n}\n");
}

static void write_argument(Text *text, const Gl *gl, Port port, int index) {
    const char *manner = gl_filters(gl, port) ? "filtered" : "exactly", *prefix = gl->compute ? "" : "port";
    if (port.reading == READ_STRETCHED) text_add(text, ", stretch_%s(%s%d, cell)", manner, prefix, index);
    else text_add(text, ", %s%d", port.role == INPUT ? prefix : "value", index);
}

static void write_store(Text *text, const Gl *gl, Port port, int index) {
    const char *conversion = is_halves(port.format) ? "rounded_to_half" : "";
    if (gl_is_buffer(gl, port.format))
        text_add(text, "port%d[xy.y * size.x + xy.x] = %s(value%d);\n", index, ELEMENTS[port.format].type, index);
    else if (gl->compute) text_add(text, "imageStore(port%d, xy, %s(value%d));\n", index, conversion, index);
    else text_add(text, "port%d = %s(value%d);\n", index, conversion, index);
}

static void write_cell(Text *text, const Gl *gl, bool is_picture) {
    text_add(text, "ivec2 size = words[0].xy;\n");
    if (gl->compute) {
        text_add(text, "ivec2 xy = ivec2(gl_GlobalInvocationID.xy);\nvec2 middle = vec2(xy) + 0.5;\n"
                       "if (xy.x >= size.x || xy.y >= size.y) return;\n");
    } else {
        text_add(text, "vec2 middle = gl_FragCoord.xy, rows = intBitsToFloat(words[1].xy);\n");
        if (is_picture) text_add(text, "middle.y = middle.y * rows.x + rows.y;\n");
        text_add(text, "ivec2 xy = ivec2(middle);\n");
    }
    text_add(text, "Cell cell = Cell(xy.x, xy.y, size.x, size.y, middle, intBitsToFloat(words[0].zw));\n");
}

void gl_write_entry_point(Text *text, const Gl *gl, const Kernel *kernel) {
    int inputs = 0, ports = 0;
    for (; kernel->ports[ports].role != NO_PORT; ports++) inputs += kernel->ports[ports].role == INPUT;

    if (gl->compute)
        text_add(text,
                 "\n#undef sampler2D\n#undef texelFetch\n#undef textureLod\nlayout(local_size_x = %d, local_size_y = "
                 "%d) in;\n",
                 GROUP_WIDTH, GROUP_HEIGHT);
    for (int i = 0; i < ports; i++) declare_port(text, gl, kernel->ports[i], i, i - inputs);
    if (gl->compute) write_port_readers(text, gl, kernel->ports);

    text_add(text, "void main() {\n");
    write_cell(text, gl, kernel->ports[inputs].format == RGBA8);
    for (int i = inputs; i < ports; i++) text_add(text, "vec4 value%d;\n", i);
    text_add(text, "%s_cell(cell, given_params()", kernel->name);
    for (int i = 0; i < ports; i++) write_argument(text, gl, kernel->ports[i], i);
    text_add(text, ");\n");
    for (int i = inputs; i < ports; i++) write_store(text, gl, kernel->ports[i], i);
    text_add(text, "}\n");
}
