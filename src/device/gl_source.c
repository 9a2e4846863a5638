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

void gl_write_prelude(Text *text, const Gl *gl, const Kernel *kernel, Variant variant) {
    write_version(text, gl);
    text_add(text, "#define IS_COMPUTE bool(%d)\n#define IS_SOFTWARE bool(%d)\n", gl->compute, gl->software);
    text_add(text, "#define MAY_HAVE_ITEMS bool(%d)\n", variant != WITHOUT_ITEMS);
    if (gl->compute) text_add(text, "%s", COMPUTE_PRELUDE);
    if (words_vary(gl, kernel)) text_add(text, "#define words handed_on\nflat in ");
    else text_add(text, "uniform ");
    text_add(text, "ivec4 words[%d];\n", gl_word_count(kernel));
}

void gl_write_vertex_shader(Text *text, const Gl *gl, const Kernel *kernel, Variant variant) {
    write_version(text, gl);
    text_add(text, "uniform ivec4 words[%d];\n", gl_word_count(kernel));
    if (words_vary(gl, kernel)) text_add(text, "flat out ivec4 handed_on[%d];\n", gl_word_count(kernel));
    const int items = variant == USUAL ? gl_items_port(gl, kernel) : -1;
    if (items >= 0) text_add(text, "#define TILES port%d\nuniform highp sampler2D TILES;\n", items);
    text_add(text, "void main() {\ngl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);\n");
    if (items >= 0)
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

/* fill(xy, middle, values) runs the kernel for one cell. */
static void write_fill(Text *text, const Gl *gl, const Kernel *kernel, int inputs, int outputs) {
    text_add(text, "void fill(ivec2 xy, vec2 middle, out vec4 values[%d]) {\n", outputs);
    text_add(text, "Cell cell = Cell(xy.x, xy.y, words[0].x, words[0].y, middle, intBitsToFloat(words[0].zw));\n");
    text_add(text, "%s_cell(cell, given_params()", kernel->name);
    for (int i = 0; i < inputs; i++) {
        const Port port = kernel->ports[i];
        const char *manner = gl_filters(gl, port) ? "filtered" : "exactly", *prefix = gl->compute ? "" : "port";
        if (port.reading == READ_STRETCHED) text_add(text, ", stretch_%s(%s%d, cell)", manner, prefix, i);
        else text_add(text, ", %s%d", prefix, i);
    }
    for (int i = 0; i < outputs; i++) text_add(text, ", values[%d]", i);
    text_add(text, ");\n}\n");
}

/* store(xy, values) writes them out. */
static void write_store(Text *text, const Gl *gl, const Kernel *kernel, int inputs, int outputs) {
    text_add(text, "void store(ivec2 xy, vec4 values[%d]) {\n", outputs);
    for (int i = 0, port = inputs; i < outputs; i++, port++) {
        const Format format = kernel->ports[port].format;
        const char *conversion = is_halves(format) ? "rounded_to_half" : "";
        if (gl_is_buffer(gl, format))
            text_add(text, "port%d[xy.y * words[0].x + xy.x] = %s(values[%d]);\n", port, ELEMENTS[format].type, i);
        else if (gl->compute) text_add(text, "imageStore(port%d, xy, %s(values[%d]));\n", port, conversion, i);
        else text_add(text, "port%d = %s(values[%d]);\n", port, conversion, i);
    }
    text_add(text, "}\n");
}

static void write_compute_main(Text *text, Variant variant, int outputs) {
    text_add(text, "ivec2 xy = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, %d);\n", variant == TWO_ROWS ? 2 : 1);
    text_add(text, "if (xy.x >= words[0].x || xy.y >= words[0].y) return;\nfill(xy, vec2(xy) + 0.5, values);\n");
    if (variant == TWO_ROWS) {
        text_add(text, "vec4 below[%d];\nivec2 next = ivec2(xy.x, min(xy.y + 1, words[0].y - 1));\n", outputs);
        text_add(text, "fill(next, vec2(next) + 0.5, below);\nif (next.y > xy.y) store(next, below);\n");
    }
    text_add(text, "store(xy, values);\n");
}

static void write_fragment_main(Text *text, bool is_picture) {
    text_add(text, "vec2 middle = gl_FragCoord.xy, rows = intBitsToFloat(words[1].xy);\n");
    if (is_picture) text_add(text, "middle.y = middle.y * rows.x + rows.y;\n");
    text_add(text, "fill(ivec2(middle), middle, values);\nstore(ivec2(middle), values);\n");
}

void gl_write_entry_point(Text *text, const Gl *gl, const Kernel *kernel, Variant variant) {
    const int inputs = input_count(kernel), outputs = output_count(kernel);
    if (gl->compute) {
        text_add(text, "\n#undef sampler2D\n#undef texelFetch\n#undef textureLod\n");
        text_add(text, "layout(local_size_x = %d, local_size_y = %d) in;\n", GROUP_WIDTH, GROUP_HEIGHT);
    }
    for (int i = 0; i < inputs + outputs; i++) declare_port(text, gl, kernel->ports[i], i, i - inputs);
    if (gl->compute) write_port_readers(text, gl, kernel->ports);
    write_fill(text, gl, kernel, inputs, outputs);
    write_store(text, gl, kernel, inputs, outputs);
    text_add(text, "void main() {\nvec4 values[%d];\n", outputs);
    if (gl->compute) write_compute_main(text, variant, outputs);
    else write_fragment_main(text, kernel->ports[inputs].format == RGBA8);
    text_add(text, "}\n");
}
