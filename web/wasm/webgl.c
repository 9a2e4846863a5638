#include "webgl.h"

#include <GLES3/gl3.h>
#include <emscripten.h>
#include <string.h>

/* clang-format off */
EM_JS(void, announce_picture, (int width, int height), { Module["onPicture"](width, height); })
/* clang-format on */

/* The library may hold a picture back while shaders compile. It binds the canvas, and then sets the viewport, only to
 * deliver one. The page needs to hear of that moment: a canvas that was resized any sooner would stand blank. */
static bool canvas_is_bound;

static void bind_framebuffer(GLenum target, GLuint framebuffer) {
    canvas_is_bound = framebuffer == 0;
    glBindFramebuffer(target, framebuffer);
}

static void set_viewport(GLint left, GLint bottom, GLsizei width, GLsizei height) {
    if (canvas_is_bound) announce_picture(width, height);
    glViewport(left, bottom, width, height);
}

#define GL(name) \
    { "gl" #name, (molten_gl_function)gl##name }

/* Emscripten's own loader would link all of GL, and triple the script's size. */
static const struct {
    const char *name;
    molten_gl_function function;
} FUNCTIONS[] = {
    /* clang-format off */
    {"glBindFramebuffer", (molten_gl_function)bind_framebuffer}, {"glViewport", (molten_gl_function)set_viewport},
    GL(ActiveTexture), GL(AttachShader), GL(BindBuffer), GL(BindSampler), GL(BindTexture), GL(BindVertexArray),
    GL(CheckFramebufferStatus), GL(ClearBufferfv), GL(ColorMask), GL(CompileShader), GL(CreateProgram),
    GL(CreateShader), GL(DeleteFramebuffers), GL(DeleteProgram), GL(DeleteSamplers), GL(DeleteShader),
    GL(DeleteTextures), GL(DeleteVertexArrays), GL(Disable), GL(DrawArrays), GL(DrawBuffers), GL(Enable), GL(Finish),
    GL(FramebufferTexture2D), GL(GenFramebuffers), GL(GenSamplers), GL(GenTextures), GL(GenVertexArrays),
    GL(GetBooleanv), GL(GetError), GL(GetIntegerv), GL(GetProgramInfoLog), GL(GetProgramiv), GL(GetShaderInfoLog),
    GL(GetString), GL(GetStringi), GL(GetUniformLocation), GL(IsEnabled), GL(LinkProgram), GL(PixelStorei),
    GL(ReadPixels), GL(SamplerParameteri), GL(ShaderSource), GL(TexImage2D), GL(TexParameteri), GL(TexSubImage2D),
    GL(Uniform1i), GL(Uniform4iv), GL(UseProgram),
    /* clang-format on */
};

molten_gl_function webgl_load(const char *name) {
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++)
        if (strcmp(FUNCTIONS[i].name, name) == 0) return FUNCTIONS[i].function;
    return NULL;
}
