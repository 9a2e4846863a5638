#include "device/gl_api.h"

#include <string.h>

#include "device/kernel.h"

enum { UNMASKED_RENDERER_WEBGL = 0x9246 };

static bool has_extension(const Gl *gl, const char *name) {
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0) return true;
    return false;
}

static bool is_software(const char *renderer) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(renderer, names[i])) return true;
    return false;
}

molten_status gl_load(Gl *gl, molten_gl_loader loader, bool want_compute, molten_error *error) {
    const char *missing = NULL;
#define LOAD(NAME, name)                              \
    gl->name = (PFNGL##NAME##PROC)loader("gl" #name); \
    missing = gl->name ? missing : "gl" #name;
    GL_FUNCTIONS(LOAD)
    if (missing) return fail(error, MOLTEN_DEVICE_FAILED, "the GL driver has no %s", missing);

    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version) return fail(error, MOLTEN_DEVICE_FAILED, "no GL context is current");
    gl->renderer = (const char *)gl->GetString(GL_RENDERER);
    gl->web = strstr(version, "WebGL") != NULL;
    gl->es = strstr(version, "OpenGL ES") != NULL;
    GLint major = 0, minor = 0;
    gl->GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->GetIntegerv(GL_MINOR_VERSION, &minor);
    const int number = 10 * major + minor;
    if (number < (gl->es ? 30 : 33))
        return fail(error, MOLTEN_DEVICE_FAILED, "%s is older than OpenGL 3.3 and ES 3.0", version);
    if (gl->es && !has_extension(gl, "GL_EXT_color_buffer_float"))
        return fail(error, MOLTEN_DEVICE_FAILED, "the GPU cannot draw into floats: it lacks EXT_color_buffer_float");
    if (!gl->es) gl->PolygonMode = (void (*)(GLenum, GLenum))loader("glPolygonMode");
    if (gl->web && has_extension(gl, "GL_WEBGL_debug_renderer_info"))
        gl->renderer = (const char *)gl->GetString(UNMASKED_RENDERER_WEBGL);
    gl->software = is_software(gl->renderer);
    gl->parallel = gl->web && has_extension(gl, "GL_KHR_parallel_shader_compile");
    gl->filters_floats = !gl->es || has_extension(gl, "GL_OES_texture_float_linear");
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->max_side);

    /* ES has compute shaders too, but few of its drivers give them enough storage buffers. */
    if (!want_compute || gl->es || number < 43) return MOLTEN_OK;
    GL_COMPUTE_FUNCTIONS(LOAD)
    GLint blocks = 0;
    gl->GetIntegerv(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, &blocks);
    gl->GetIntegerv(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &gl->max_buffer_bytes);
    gl->compute = !missing && blocks >= MAX_PORTS;
    return MOLTEN_OK;
}
