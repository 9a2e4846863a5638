#include "support/scenes.h"

#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "headless_gl.h"
#include "scene/scene.h"

const char *const PATH_NAMES[PATH_COUNT] = {"cpu", "portable", "avx2", "avx512", "gl", "gl-fragment"};

molten_recipe *recipe_of(const char *text) {
    char copy[4096], *rest = copy;
    snprintf(copy, sizeof copy, "%s", text);
    molten_recipe *recipe = NULL;
    OK(molten_recipe_create(strsep(&rest, ";"), &recipe, &error));
    while (rest) {
        char *value = strsep(&rest, ";");
        const char *name = strsep(&value, "=");
        name += strspn(name, " ");
        if (!value) OK(molten_recipe_add_section(recipe, name, &error));
        else if (isdigit((unsigned char)*name)) OK(molten_recipe_add_event(recipe, name, value, &error));
        else OK(molten_recipe_set(recipe, name, value, &error));
    }
    return recipe;
}

static molten_gl_loader context_for(molten_backend backend) {
    static HeadlessGl gl;
    static molten_backend current;
    static molten_gl_loader loader;
    if (backend != current) {
        headless_gl_close(&gl);
        loader = headless_gl_open(&gl, current = backend);
    }
    cr_assert(loader, "EGL found no device");
    return loader;
}

static const GLubyte *string_of_a_gpu(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"A GPU"
                               : ((PFNGLGETSTRINGPROC)eglGetProcAddress("glGetString"))(name);
}

molten_gl_function loader_of_a_gpu(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (molten_gl_function)string_of_a_gpu : eglGetProcAddress(name);
}

molten_def def_on(Path path, int width, int height) {
    molten_def def = molten_defaults();
    def.width = width;
    def.height = height;
    def.backend = path == ON_COMPUTE    ? MOLTEN_BACKEND_GL
                  : path == ON_FRAGMENT ? MOLTEN_BACKEND_GL_FRAGMENT
                                        : MOLTEN_BACKEND_CPU;
    if (def.backend != MOLTEN_BACKEND_CPU) {
        def.gl_loader = context_for(def.backend);
        def.owns_gl_context = true;
        return def;
    }
    def.simd = (molten_simd)path;
    def.threads = 1; /* tests run side by side */
    Device *device = NULL;
    if (device_create(&def, &device, NULL) == MOLTEN_INVALID)
        cr_skip_test("this processor has no %s", PATH_NAMES[path]);
    device_destroy(device);
    return def;
}

molten_scene *scene_from(molten_def def, const char *text) {
    molten_recipe *recipe = recipe_of(text);
    def.recipe = recipe;
    molten_scene *scene = NULL;
    OK(molten_create(&def, &scene, &error));
    molten_recipe_destroy(&recipe);
    cr_assert(molten_describe(scene).backend == def.backend);
    return scene;
}

molten_scene *scene_on(Path path, int width, int height, const char *text) {
    return scene_from(def_on(path, width, height), text);
}

void run_to(molten_scene *scene, double time) { OK(molten_advance_to(scene, time, &error)); }

Picture picture_of(molten_scene *scene) {
    const Picture picture = picture_create(scene->width, scene->height);
    OK(molten_draw(scene, &(molten_pixels){picture.pixels, 4 * (size_t)picture.width}, &error));
    OK(molten_finish(scene, &error));
    return picture;
}

Picture still_of(const char *text, int width, int height, double time) {
    molten_scene *scene = scene_on(ON_CPU, width, height, text);
    run_to(scene, time);
    const Picture picture = picture_of(scene);
    molten_destroy(&scene);
    return picture;
}

Changes changes_over(molten_scene *scene, int frames, double fps) {
    const double start = scene->time;
    Changes changes = {.least = INFINITY};
    Picture previous = picture_of(scene);
    double previous_change = INFINITY;
    for (int frame = 1; frame <= frames; frame++) {
        run_to(scene, start + frame / fps);
        const Picture picture = picture_of(scene);
        const double change = picture_distance(previous, picture);
        changes = (Changes){fmin(changes.least, change), fmax(changes.most, change),
                            fmax(changes.worst_jump, change / previous_change)};
        picture_free(previous);
        previous = picture, previous_change = change;
    }
    picture_free(previous);
    return changes;
}

molten_flow flow_of(molten_scene *scene) {
    molten_flow flow;
    OK(molten_measure_flow(scene, &flow, &error));
    return flow;
}

Fields fields_of(molten_scene *scene) {
    const molten_info info = molten_describe(scene);
    const size_t cells = (size_t)info.columns * (size_t)info.rows;
    const Fields fields = {info.columns, info.rows, calloc(cells, sizeof *fields.velocity),
                           calloc(cells, sizeof(float))};
    OK(molten_read_fields(scene, *fields.velocity, fields.temperature, &error));
    return fields;
}

void fields_free(Fields fields) {
    free(fields.velocity);
    free(fields.temperature);
}
