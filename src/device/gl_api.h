/* The GL functions that Molten calls, found through the host's loader, and what its context can do. */
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl32.h>

typedef void (*PFNGLGETBUFFERSUBDATAPROC)(GLenum, GLintptr, GLsizeiptr, void *);
#define GL_POLYGON_MODE 0x0B40
#define GL_FILL 0x1B02
#define GL_FRAMEBUFFER_SRGB 0x8DB9
#define GL_COMPLETION_STATUS_KHR 0x91B1
#else
#include <GL/glcorearb.h>
#endif

#include "base/base.h"

/* clang-format off */
#define GL_FUNCTIONS(X) \
    X(ACTIVETEXTURE, ActiveTexture) X(ATTACHSHADER, AttachShader) X(BINDBUFFER, BindBuffer) \
    X(BINDFRAMEBUFFER, BindFramebuffer) X(BINDSAMPLER, BindSampler) X(BINDTEXTURE, BindTexture) \
    X(BINDVERTEXARRAY, BindVertexArray) X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus) \
    X(CLEARBUFFERFV, ClearBufferfv) X(COLORMASK, ColorMask) X(COMPILESHADER, CompileShader) \
    X(CREATEPROGRAM, CreateProgram) X(CREATESHADER, CreateShader) X(DELETEFRAMEBUFFERS, DeleteFramebuffers) \
    X(DELETEPROGRAM, DeleteProgram) X(DELETESAMPLERS, DeleteSamplers) X(DELETESHADER, DeleteShader) \
    X(DELETETEXTURES, DeleteTextures) X(DELETEVERTEXARRAYS, DeleteVertexArrays) X(DISABLE, Disable) \
    X(DRAWARRAYS, DrawArrays) X(DRAWBUFFERS, DrawBuffers) X(ENABLE, Enable) X(FINISH, Finish) \
    X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D) X(GENFRAMEBUFFERS, GenFramebuffers) X(GENSAMPLERS, GenSamplers) \
    X(GENTEXTURES, GenTextures) X(GENVERTEXARRAYS, GenVertexArrays) X(GETBOOLEANV, GetBooleanv) X(GETERROR, GetError) \
    X(GETINTEGERV, GetIntegerv) X(GETPROGRAMINFOLOG, GetProgramInfoLog) X(GETPROGRAMIV, GetProgramiv) \
    X(GETSHADERINFOLOG, GetShaderInfoLog) X(GETSTRING, GetString) X(GETSTRINGI, GetStringi) \
    X(GETUNIFORMLOCATION, GetUniformLocation) X(ISENABLED, IsEnabled) X(LINKPROGRAM, LinkProgram) \
    X(PIXELSTOREI, PixelStorei) X(READPIXELS, ReadPixels) X(SAMPLERPARAMETERI, SamplerParameteri) \
    X(SHADERSOURCE, ShaderSource) X(TEXIMAGE2D, TexImage2D) X(TEXPARAMETERI, TexParameteri) \
    X(TEXSUBIMAGE2D, TexSubImage2D) X(UNIFORM1I, Uniform1i) X(UNIFORM4IV, Uniform4iv) X(USEPROGRAM, UseProgram) \
    X(VIEWPORT, Viewport)
#define GL_COMPUTE_FUNCTIONS(X) \
    X(BINDBUFFERBASE, BindBufferBase) X(BINDBUFFERRANGE, BindBufferRange) X(BINDIMAGETEXTURE, BindImageTexture) \
    X(BLITFRAMEBUFFER, BlitFramebuffer) X(BUFFERDATA, BufferData) X(BUFFERSUBDATA, BufferSubData) \
    X(DELETEBUFFERS, DeleteBuffers) X(DISPATCHCOMPUTE, DispatchCompute) X(GENBUFFERS, GenBuffers) \
    X(GETBUFFERPARAMETERIV, GetBufferParameteriv) X(GETBUFFERSUBDATA, GetBufferSubData) X(GETINTEGERI_V, GetIntegeri_v) \
    X(MEMORYBARRIER, MemoryBarrier) X(UNIFORM2IV, Uniform2iv)
/* clang-format on */

#define GL_MEMBER(NAME, name) PFNGL##NAME##PROC name;

typedef struct {
    GL_FUNCTIONS(GL_MEMBER)
    GL_COMPUTE_FUNCTIONS(GL_MEMBER)
    void (*PolygonMode)(GLenum face, GLenum mode); /* not in ES */
    const char *renderer;
    bool es;             /* OpenGL ES, or WebGL */
    bool compute;        /* kernels run as compute shaders */
    bool software;       /* a CPU pretending, far slower than Molten's own CPU back end */
    bool web;            /* WebGL, where a question that waits for the driver stalls the whole page */
    bool parallel;       /* it can tell whether a program is linked yet, without waiting */
    bool filters_floats; /* stretching 32-bit floats is left to the texture units, whose weights are coarser */
    int max_side, max_buffer_bytes;
} Gl;

/* Fails, saying why, if the current context cannot run kernels. */
molten_status gl_load(Gl *gl, molten_gl_loader loader, bool want_compute, molten_error *error);
