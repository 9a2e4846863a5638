/* The host's GL state, as far as Molten disturbs it or depends on it. */
#pragma once

#include "device/gl_api.h"
#include "device/kernel.h"

enum { GL_SWITCH_COUNT = 8, GL_PIXEL_STORE_COUNT = 8 };

typedef struct {
    GLint buffer, start, size;
} GlRange;

typedef struct {
    GLint program, vertex_array, draw_framebuffer, read_framebuffer, viewport[4];
    GLint active_texture, textures[MAX_PORTS], samplers[MAX_PORTS];
    GLint pack_buffer, unpack_buffer, pixel_store[GL_PIXEL_STORE_COUNT];
    GLint storage_buffer, polygon_mode[2];
    GlRange storage[MAX_PORTS];
    struct {
        GLint texture, level, layered, layer, access, format;
    } images[MAX_OUTPUTS];
    GLboolean switches[GL_SWITCH_COUNT], colour_mask[4];
} GlState;

void gl_state_save(const Gl *gl, GlState *state);
void gl_state_restore(const Gl *gl, const GlState *state);
/* Turns off whatever would get between a kernel and its images. */
void gl_state_clear(const Gl *gl);
