#include "device/gl_state.h"

static const GLenum SWITCHES[GL_SWITCH_COUNT] = {
    GL_BLEND,     GL_SCISSOR_TEST, GL_DEPTH_TEST,         GL_STENCIL_TEST,
    GL_CULL_FACE, GL_DITHER,       GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB};

static const struct {
    GLenum name;
    GLint plain;
} PIXEL_STORE[GL_PIXEL_STORE_COUNT] = {
    {GL_PACK_ALIGNMENT, 4},   {GL_PACK_ROW_LENGTH, 0},   {GL_PACK_SKIP_ROWS, 0},   {GL_PACK_SKIP_PIXELS, 0},
    {GL_UNPACK_ALIGNMENT, 4}, {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_ROWS, 0}, {GL_UNPACK_SKIP_PIXELS, 0},
};

/* ES lacks the last switch. */
static int switch_count(const Gl *gl) { return gl->es ? GL_SWITCH_COUNT - 1 : GL_SWITCH_COUNT; }

static GlRange storage_range(const Gl *gl, GLuint index) {
    GlRange range = {0};
    gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, index, &range.buffer);
    gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_START, index, &range.start);
    gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_SIZE, index, &range.size);
    return range;
}

static void bind_storage(const Gl *gl, GLuint index, GlRange range) {
    if (range.size == 0) gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, index, (GLuint)range.buffer);
    else gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, index, (GLuint)range.buffer, range.start, range.size);
}

void gl_state_save(const Gl *gl, GlState *state) {
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &state->pack_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    if (gl->compute) gl->GetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &state->storage_buffer);
    for (GLuint i = 0; gl->compute && i < MAX_PORTS; i++) state->storage[i] = storage_range(gl, i);
    if (gl->PolygonMode) gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->colour_mask);
    for (int i = 0; i < switch_count(gl); i++) state->switches[i] = gl->IsEnabled(SWITCHES[i]);
    for (int i = 0; i < GL_PIXEL_STORE_COUNT; i++) gl->GetIntegerv(PIXEL_STORE[i].name, &state->pixel_store[i]);
    for (GLuint unit = 0; unit < MAX_PORTS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
    for (GLuint unit = 0; gl->compute && unit < MAX_OUTPUTS; unit++) {
        gl->GetIntegeri_v(GL_IMAGE_BINDING_NAME, unit, &state->images[unit].texture);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LEVEL, unit, &state->images[unit].level);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LAYERED, unit, &state->images[unit].layered);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LAYER, unit, &state->images[unit].layer);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_ACCESS, unit, &state->images[unit].access);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_FORMAT, unit, &state->images[unit].format);
    }
}

void gl_state_restore(const Gl *gl, const GlState *state) {
    for (GLuint unit = 0; gl->compute && unit < MAX_OUTPUTS; unit++)
        gl->BindImageTexture(unit, (GLuint)state->images[unit].texture, state->images[unit].level,
                             (GLboolean)state->images[unit].layered, state->images[unit].layer,
                             (GLenum)state->images[unit].access, (GLenum)state->images[unit].format);
    for (GLuint unit = 0; unit < MAX_PORTS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->textures[unit]);
        gl->BindSampler(unit, (GLuint)state->samplers[unit]);
    }
    for (int i = 0; i < GL_PIXEL_STORE_COUNT; i++) gl->PixelStorei(PIXEL_STORE[i].name, state->pixel_store[i]);
    for (int i = 0; i < switch_count(gl); i++)
        if (state->switches[i]) gl->Enable(SWITCHES[i]);
    if (gl->PolygonMode) gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    gl->ColorMask(state->colour_mask[0], state->colour_mask[1], state->colour_mask[2], state->colour_mask[3]);
    for (GLuint i = 0; gl->compute && i < MAX_PORTS; i++) bind_storage(gl, i, state->storage[i]);
    if (gl->compute) gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)state->storage_buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    gl->ActiveTexture((GLenum)state->active_texture);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->UseProgram((GLuint)state->program);
}

void gl_state_clear(const Gl *gl) {
    for (int i = 0; i < switch_count(gl); i++) gl->Disable(SWITCHES[i]);
    for (int i = 0; i < GL_PIXEL_STORE_COUNT; i++) gl->PixelStorei(PIXEL_STORE[i].name, PIXEL_STORE[i].plain);
    if (gl->PolygonMode) gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}
