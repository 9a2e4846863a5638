/* What the GL back end does that no picture from software GL would show. */
#include <EGL/egl.h>
#include <string.h>

#include "device/gl_device.h"
#include "film/film_kernels.h"
#include "support/scenes.h"
#include "support/shell.h"

static int barriers;

static void count_barrier(GLbitfield bits) {
    barriers += (bits & GL_SHADER_STORAGE_BARRIER_BIT) && (bits & GL_TEXTURE_FETCH_BARRIER_BIT);
    ((PFNGLMEMORYBARRIERPROC)eglGetProcAddress("glMemoryBarrier"))(bits);
}

static molten_gl_function counting_barriers(const char *name) {
    return strcmp(name, "glMemoryBarrier") == 0 ? (molten_gl_function)count_barrier : eglGetProcAddress(name);
}

Test(gl_device, a_launch_waits_only_for_those_that_it_depends_on) {
    molten_def def = def_on(ON_COMPUTE, 8, 8);
    def.gl_loader = counting_barriers;
    Device *device = NULL;
    OK(device_create(&def, &device, &error));
    device_enter(device);
    Image *a = NULL, *b = NULL, *c = NULL;
    device_fit(device, &a, F16x2, 8, 8), device_fit(device, &b, F16x2, 8, 8), device_fit(device, &c, F16x2, 8, 8);

    RUN(device, resample_pairs, &(NoParams){0}, a, b);
    RUN(device, resample_pairs, &(NoParams){0}, a, c);
    cr_expect_eq(barriers, 0, "two that read one image");
    RUN(device, clear_pairs, &(NoParams){0}, a);
    cr_expect_eq(barriers, 1, "a write after a read");
    RUN(device, resample_pairs, &(NoParams){0}, a, b);
    cr_expect_eq(barriers, 2, "a read after a write");
    RUN(device, clear_pairs, &(NoParams){0}, b);
    cr_expect_eq(barriers, 3, "a write after a write");
    RUN(device, resample_pairs, &(NoParams){0}, c, a);
    cr_expect_eq(barriers, 3, "images that only earlier waves used");
    OK(device_leave(device, &error));
    device_destroy(device);
}

static int shaders_saved;

/* As N.frag and N.vert, for the Nth program. */
static void save_source(GLuint shader, GLsizei count, const GLchar *const *pieces, const GLint *lengths) {
    char name[32];
    snprintf(name, sizeof name, "%d.%s", shaders_saved / 2, shaders_saved % 2 ? "vert" : "frag");
    shaders_saved++;
    FILE *file = fopen(name, "w");
    for (GLsizei i = 0; i < count; i++) fputs(pieces[i], file);
    fclose(file);
    ((PFNGLSHADERSOURCEPROC)eglGetProcAddress("glShaderSource"))(shader, count, pieces, lengths);
}

static molten_gl_function saving_sources(const char *name) {
    return strcmp(name, "glShaderSource") == 0 ? (molten_gl_function)save_source : loader_of_a_gpu(name);
}

Test(gl_device, whole_programs_are_strict_glsl_es, .init = enter_scratch, .fini = leave_scratch) {
    molten_def def = def_on(ON_FRAGMENT, 32, 18);
    def.gl_loader = saving_sources;
    molten_scene *scene = scene_from(def, "volcano; volcano.grid=48; volcano.dye_grid=8; volcano.warm_up=0.05");
    picture_free(picture_of(scene));
    molten_destroy(&scene);
    must("grep -l '300 es' 0.frag && for f in *.frag; do glslangValidator -l $f ${f%%.*}.vert || exit; done");
}

enum { WIDTH = 96, HEIGHT = 54, SPARE = 5 };

/* The host's framebuffer is larger than the scene, and its first row is the bottom one. */
static void expect_drawn_into(Device *host, molten_scene *scene) {
    Image *target = NULL;
    device_fit(host, &target, RGBA8, WIDTH + SPARE, HEIGHT + SPARE);
    OK(molten_draw_gl(scene, ((GlImage *)target)->framebuffer, &error));
    const Picture whole = picture_create(WIDTH + SPARE, HEIGHT + SPARE), drawn = picture_create(WIDTH, HEIGHT);
    gl_read_pixels(host, target, &(molten_pixels){whole.pixels, (size_t)4 * (WIDTH + SPARE)});
    int strays = 0;
    for (int y = 0; y < whole.height; y++)
        for (int x = 0; x < whole.width; x++) {
            const uint8_t *pixel = whole.pixels[y * whole.width + x];
            if (x < WIDTH && y < HEIGHT) memcpy(drawn.pixels[(HEIGHT - 1 - y) * WIDTH + x], pixel, 4);
            else strays += pixel[ALPHA] != 0;
        }
    const Picture expected = picture_of(scene);
    cr_expect(strays == 0 && picture_psnr(drawn, expected) > 60, "%d, %g dB", strays, picture_psnr(drawn, expected));
    picture_free(whole), picture_free(drawn), picture_free(expected);
}

static void draw_into_framebuffers(Path path) {
    molten_def def = def_on(path, WIDTH, HEIGHT), for_host = def;
    def.owns_gl_context = false;
    molten_scene *scene = scene_from(
        def, "volcano; volcano.grid=32; volcano.dye_grid=64; volcano.warm_up=0; volcano.vents=0; 0=erupt 0.3 0.3");
    run_to(scene, 0.2);
    Device *host = NULL;
    OK(device_create(&for_host, &host, &error));
    for (int framebuffer = 0; framebuffer < 2; framebuffer++) expect_drawn_into(host, scene);
    molten_destroy(&scene);
    device_destroy(host);
}

Test(gl_device, compute_shaders_reach_a_hosts_framebuffers) { draw_into_framebuffers(ON_COMPUTE); }
Test(gl_device, fragment_shaders_reach_a_hosts_framebuffers) { draw_into_framebuffers(ON_FRAGMENT); }
