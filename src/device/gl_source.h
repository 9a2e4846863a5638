/* The GLSL around a kernel's own text: what comes before it, and the main() that calls it.
 *
 * A fragment shader has all its images as textures. A compute shader has those of 32-bit floats as storage buffers,
 * which a GPU reads several times as fast. Port i is on texture unit i or storage binding i, and an output texture on
 * the image unit or draw buffer that counts it among the outputs. The parameters are on uniform binding 0. */
#pragma once

#include "base/text.h"
#include "device/gl_api.h"
#include "device/kernel.h"

enum { GROUP_WIDTH = 32, GROUP_HEIGHT = 8 }; /* cells in a compute work group */

static inline bool is_packed(Format format) { return format == F16x4 || format == RGBA8; }
static inline bool gl_is_buffer(const Gl *gl, Format format) { return gl->compute && !is_packed(format); }
static inline bool gl_filters(const Gl *gl, Format format) {
    return is_packed(format) || (gl->filters_floats && !gl->compute);
}

const char *gl_prelude(const Gl *gl);
void gl_write_entry_point(Text *text, const Gl *gl, const Kernel *kernel);
