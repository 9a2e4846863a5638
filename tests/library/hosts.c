/* The library as a guest: it leaves its host's state alone, and says why when it cannot run. */
#include <EGL/egl.h>
#include <fenv.h>
#include <string.h>

#include "device/gl_api.h"
#include "support/scenes.h"

#define SMALL "volcano; volcano.grid=16; volcano.dye_grid=32; volcano.warm_up=0.1"

Test(hosts, the_rounding_mode_is_put_back) {
    fesetround(FE_UPWARD);
    molten_scene *scene = scene_on(ON_CPU, 64, 36, SMALL);
    picture_free(picture_of(scene));
    volatile float tiny = 1e-38F, one = 1;
    cr_expect(tiny / 16 > 0 && one + tiny > 1);
    molten_destroy(&scene);
}

static void draw_as_a_guest(Path path) {
    molten_def def = def_on(path, 64, 36);
    molten_scene *alone = scene_from(def, SMALL);
    const Picture expected = picture_of(alone);
    molten_destroy(&alone);

    Gl gl = {0};
    OK(gl_load(&gl, def.gl_loader, true, &error));
    GLuint texture = 0, buffer = 0, sampler = 0;
    ((PFNGLGENBUFFERSPROC)def.gl_loader("glGenBuffers"))(1, &buffer);
    gl.GenTextures(1, &texture);
    gl.GenSamplers(1, &sampler);
    gl.BindSampler(1, sampler);
    gl.ActiveTexture(GL_TEXTURE1);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    if (gl.compute) gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, buffer);
    gl.Enable(GL_SCISSOR_TEST);
    gl.Enable(GL_RASTERIZER_DISCARD);
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, 7);
    const GLenum watched[] = {GL_ACTIVE_TEXTURE,
                              GL_TEXTURE_BINDING_2D,
                              GL_PIXEL_UNPACK_BUFFER_BINDING,
                              GL_SCISSOR_TEST,
                              GL_COLOR_WRITEMASK,
                              GL_PACK_ROW_LENGTH,
                              GL_VIEWPORT,
                              GL_CURRENT_PROGRAM,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_SAMPLER_BINDING,
                              gl.compute ? GL_SHADER_STORAGE_BUFFER_BINDING : GL_READ_FRAMEBUFFER_BINDING};
    GLint before[COUNT_OF(watched)][4] = {{0}}, after[COUNT_OF(watched)][4] = {{0}};
    for (size_t i = 0; i < COUNT_OF(watched); i++) gl.GetIntegerv(watched[i], before[i]);

    def.owns_gl_context = false;
    molten_scene *guest = scene_from(def, SMALL);
    const Picture picture = picture_of(guest);
    molten_destroy(&guest);
    for (size_t i = 0; i < COUNT_OF(watched); i++) gl.GetIntegerv(watched[i], after[i]);
    cr_expect(memcmp(before, after, sizeof before) == 0 && gl.GetError() == GL_NO_ERROR);
    cr_expect(picture_distance(picture, expected) == 0);
    picture_free(picture), picture_free(expected);
}

Test(hosts, gl_state_is_kept_by_compute_shaders) { draw_as_a_guest(ON_COMPUTE); }
Test(hosts, gl_state_is_kept_by_fragment_shaders) { draw_as_a_guest(ON_FRAGMENT); }

static int live_objects(const char *test_name) {
    GLboolean (*exists)(GLuint) = (GLboolean(*)(GLuint))eglGetProcAddress(test_name);
    int count = 0;
    for (GLuint name = 1; name < 20000; name++) count += exists(name);
    return count;
}

Test(hosts, destroying_a_scene_frees_its_gl_objects) {
    for (int cycle = 0; cycle < 100; cycle++) {
        molten_scene *scene = scene_on(ON_COMPUTE, 32, 18, cycle % 25 ? "lamp:fill; lamp.warm_up=0" : SMALL);
        picture_free(picture_of(scene));
        if (cycle == 0) cr_assert(live_objects("glIsTexture") > 0);
        molten_destroy(&scene);
    }
    cr_expect(live_objects("glIsTexture") + live_objects("glIsBuffer") + live_objects("glIsFramebuffer") == 0);
    cr_expect(live_objects("glIsProgram") + live_objects("glIsShader") + live_objects("glIsSampler") == 0);
}

static const GLubyte *no_extension(__attribute__((unused)) GLenum name, __attribute__((unused)) GLuint index) {
    return (const GLubyte *)"GL_none";
}

static molten_gl_function without_extensions(const char *name) {
    return strcmp(name, "glGetStringi") == 0 ? (molten_gl_function)no_extension : eglGetProcAddress(name);
}

Test(hosts, without_float_targets_it_falls_back_or_says_why) {
    molten_def def = def_on(ON_FRAGMENT, 32, 18);
    def.preset = "lamp";
    def.gl_loader = without_extensions;
    molten_scene *scene = NULL;
    molten_error reason;
    cr_expect(molten_create(&def, &scene, &reason) == MOLTEN_DEVICE_FAILED &&
              strstr(reason.message, "EXT_color_buffer_float"));
    def.backend = MOLTEN_BACKEND_AUTO;
    OK(molten_create(&def, &scene, &error));
    cr_expect(molten_describe(scene).backend == MOLTEN_BACKEND_CPU &&
              strstr(molten_describe(scene).fallback, "EXT_color_buffer_float"));
    molten_destroy(&scene);
}
