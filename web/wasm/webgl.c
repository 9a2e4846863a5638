#include "webgl.h"

#include <GLES3/gl3.h>
#include <emscripten.h>
#include <string.h>

/* clang-format off */
EM_JS(void, announce_picture, (int width, int height), { Module["onPicture"](width, height); })
/* clang-format on */

/* The library may hold a picture back while shaders compile, and blits only to deliver one. The page needs to hear of
 * that moment: a canvas that was resized any sooner would stand blank. */
static void deliver_picture(GLint left, GLint top, GLint right, GLint bottom, GLint to_left, GLint to_top,
                            GLint to_right, GLint to_bottom, GLbitfield buffers, GLenum filter) {
    announce_picture(right - left, bottom - top);
    glBlitFramebuffer(left, top, right, bottom, to_left, to_top, to_right, to_bottom, buffers, filter);
}

#define GL(name) \
    { "gl" #name, (molten_gl_function)gl##name }

/* Emscripten's own loader would link all of GL, and triple the script's size. */
static const struct {
    const char *name;
    molten_gl_function function;
} FUNCTIONS[] = {
    /* clang-format off */
    {"glBlitFramebuffer", (molten_gl_function)deliver_picture},
    GL(ActiveTexture), GL(AttachShader), GL(BindBuffer), GL(BindBufferBase), GL(BindBufferRange), GL(BindFramebuffer),
    GL(BindSampler), GL(BindTexture), GL(BindVertexArray), GL(BufferData), GL(BufferSubData),
    GL(CheckFramebufferStatus), GL(ClearBufferfv), GL(ColorMask), GL(CompileShader), GL(CreateProgram),
    GL(CreateShader), GL(DeleteBuffers), GL(DeleteFramebuffers), GL(DeleteProgram), GL(DeleteShader),
    GL(DeleteTextures), GL(DeleteVertexArrays), GL(Disable), GL(DrawArrays), GL(DrawBuffers), GL(Enable), GL(Finish),
    GL(FramebufferTexture2D), GL(GenBuffers), GL(GenFramebuffers), GL(GenTextures), GL(GenVertexArrays),
    GL(GetActiveUniformBlockiv), GL(GetBooleanv), GL(GetError), GL(GetIntegeri_v), GL(GetIntegerv),
    GL(GetProgramInfoLog), GL(GetProgramiv), GL(GetShaderInfoLog), GL(GetString), GL(GetStringi),
    GL(GetUniformBlockIndex), GL(GetUniformLocation), GL(IsEnabled), GL(LinkProgram), GL(PixelStorei), GL(ReadPixels),
    GL(ShaderSource), GL(TexImage2D), GL(TexParameteri), GL(TexSubImage2D), GL(Uniform1i), GL(Uniform2i),
    GL(UseProgram), GL(Viewport),
    /* clang-format on */
};

molten_gl_function webgl_load(const char *name) {
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++)
        if (strcmp(FUNCTIONS[i].name, name) == 0) return FUNCTIONS[i].function;
    return NULL;
}
