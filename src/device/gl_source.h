/* The GLSL around a kernel's own text: what comes before it, the main() that calls it, and its vertex shader.
 *
 * A fragment shader has all its images as textures. A compute shader has those of 32-bit floats as storage buffers,
 * which a GPU reads several times as fast. Port i is on texture unit i or storage binding i, and an output texture on
 * the image unit or draw buffer that counts it among the outputs. */
#pragma once

#include <stdint.h>

#include "base/text.h"
#include "device/gl_api.h"
#include "device/kernel.h"

enum { GROUP_WIDTH = 32, GROUP_HEIGHT = 4 };       /* cells in a compute work group */
enum { WHOLE_VERTICES = 3, VERTICES_PER_BOX = 6 }; /* the first triangle covers the output, and the rest its items */
enum { WORD_BYTES = 16 };

/* The programs that one kernel can become. */
typedef enum {
    USUAL,
    WITHOUT_ITEMS, /* a fragment shader built as if its SPARSE input were empty, and the cheaper for it */
    TWO_ROWS,      /* a compute shader that fills two cells, and so waits for their memory once */
} Variant;

/* The uniform `words`. A plain uniform travels with its launch; a buffer's update would take a turn of its own. */
typedef struct {
    int32_t width, height;
    float per_width, per_height;
    float row_step, first_row, unused[2]; /* gl_FragCoord.y * row_step + first_row is the cell's y */
    char params[MAX_PARAMS_BYTES];
} LaunchWords;

static inline int gl_word_count(const Kernel *kernel) {
    return (int)((offsetof(LaunchWords, params) + kernel->params_size) / WORD_BYTES);
}

static inline bool gl_is_buffer(const Gl *gl, Format format) { return gl->compute && !is_packed(format); }
static inline bool gl_filters(const Gl *gl, Port port) {
    return (port.reading == READ_FILTERED || port.reading == READ_STRETCHED) &&
           (is_packed(port.format) || (gl->filters_floats && !gl->compute));
}

/* Its SPARSE port, or -1 if it has none or is a compute shader. */
int gl_items_port(const Gl *gl, const Kernel *kernel);

void gl_write_prelude(Text *text, const Gl *gl, const Kernel *kernel, Variant variant);
void gl_write_entry_point(Text *text, const Gl *gl, const Kernel *kernel, Variant variant);
void gl_write_vertex_shader(Text *text, const Gl *gl, const Kernel *kernel, Variant variant);
