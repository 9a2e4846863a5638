#include "device/gl_source.h"

#include "lanes/shared.h"

/* In a compute shader a kernel's images are the numbers of its ports. Once its functions are inlined those are
 * constants, and the functions that choose by them fold away. */
static const char COMPUTE_PRELUDE[] = "#version 430 core\n"
                                      "#define sampler2D int\n"
                                      "#define texelFetch fetch_port\n"
                                      "#define textureLod filter_port\n"
                                      "#define textureSize(port, level) sizes[port]\n"
                                      "uniform ivec2 sizes[12];\n"
                                      "vec4 fetch_port(int port, ivec2 xy, int level);\n"
                                      "vec4 filter_port(int port, vec2 uv, float level);\n";
_Static_assert(MAX_PORTS == 12, "COMPUTE_PRELUDE has a size for each port");

static const struct {
    const char *type, *padding;
} ELEMENTS[] = {
    [F32] = {"float", ", 0, 0, 0"}, [F32x2] = {"vec2", ", 0, 0"}, [F32x4] = {"vec4", ""}, [LIST] = {"vec4", ""}};

const char *gl_prelude(const Gl *gl) {
    if (gl->compute) return COMPUTE_PRELUDE;
    return gl->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n";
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
        if (ports[i].format == LIST) text_add(text, "port%d[xy.y * %d + xy.x];\n", i, LIST_WIDTH);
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
    const char *manner = gl_filters(gl, port.format) ? "filtered" : "exactly", *prefix = gl->compute ? "" : "port";
    if (port.stretched) text_add(text, ", stretch_%s(%s%d, (vec2(xy) + 0.5) / vec2(size))", manner, prefix, index);
    else text_add(text, ", %s%d", port.role == INPUT ? prefix : "value", index);
}

static void write_store(Text *text, const Gl *gl, Port port, int index) {
    const char *conversion = port.format == F16x4 ? "rounded_to_half" : "";
    if (gl_is_buffer(gl, port.format))
        text_add(text, "port%d[xy.y * size.x + xy.x] = %s(value%d);\n", index, ELEMENTS[port.format].type, index);
    else if (gl->compute) text_add(text, "imageStore(port%d, xy, %s(value%d));\n", index, conversion, index);
    else text_add(text, "port%d = %s(value%d);\n", index, conversion, index);
}

void gl_write_entry_point(Text *text, const Gl *gl, const Kernel *kernel) {
    int inputs = 0, ports = 0;
    for (; kernel->ports[ports].role != NO_PORT; ports++) inputs += kernel->ports[ports].role == INPUT;

    if (gl->compute)
        text_add(text,
                 "\n#undef sampler2D\n#undef texelFetch\n#undef textureLod\nlayout(local_size_x = %d, local_size_y = "
                 "%d) in;\n",
                 GROUP_WIDTH, GROUP_HEIGHT);
    text_add(text, "layout(std140) uniform Block { %s block; };\nuniform ivec2 size;\n", kernel->params_type);
    for (int i = 0; i < ports; i++) declare_port(text, gl, kernel->ports[i], i, i - inputs);
    if (gl->compute) write_port_readers(text, gl, kernel->ports);

    text_add(text, "void main() {\nivec2 xy = ivec2(%s.xy);\n", gl->compute ? "gl_GlobalInvocationID" : "gl_FragCoord");
    if (gl->compute) text_add(text, "if (xy.x >= size.x || xy.y >= size.y) return;\n");
    for (int i = inputs; i < ports; i++) text_add(text, "vec4 value%d;\n", i);
    text_add(text, "%s_cell(Cell(xy.x, xy.y, size.x, size.y), block", kernel->name);
    for (int i = 0; i < ports; i++) write_argument(text, gl, kernel->ports[i], i);
    text_add(text, ");\n");
    for (int i = inputs; i < ports; i++) write_store(text, gl, kernel->ports[i], i);
    text_add(text, "}\n");
}
