/* Scenes for tests, on each path that a kernel can take. Every call fails the test if the library does. */
#pragma once

#include <criterion/criterion.h>
#include <molten/molten.h>

#include "support/picture.h"

typedef enum { ON_CPU, ON_PORTABLE, ON_AVX2, ON_AVX512, ON_COMPUTE, ON_FRAGMENT, PATH_COUNT } Path;
extern const char *const PATH_NAMES[PATH_COUNT];

#define OK(call)                                                                         \
    do {                                                                                 \
        molten_error error = {""};                                                       \
        const molten_status status_of_call = (call);                                     \
        if (status_of_call != MOLTEN_OK) cr_assert_fail("%s: %s", #call, error.message); \
    } while (0)

/* `text` is a preset, and then any changes: "volcano; volcano.grid=64; 0.5=erupt 0.5 0.5". */
molten_recipe *recipe_of(const char *text);
/* A GL path makes its own context current, so one GL path can be in use at a time. Skips the test, visibly, if this
 * processor lacks the path's instructions. */
molten_def def_on(Path path, int width, int height);
/* Software GL gets shaders and formats that suit it. This disguises it, so that the others are tried. */
molten_gl_function loader_of_a_gpu(const char *name);
molten_scene *scene_from(molten_def def, const char *text);
molten_scene *scene_on(Path path, int width, int height, const char *text);

void run_to(molten_scene *scene, double time);
Picture picture_of(molten_scene *scene);
/* Of a scene on the CPU, at this time. */
Picture still_of(const char *text, int width, int height, double time);

/* How far each of the next frames is from the one before, as picture_distance has it. */
typedef struct {
    double least, most;
    double worst_jump; /* the most that one such change exceeds the last, as a ratio */
} Changes;

Changes changes_over(molten_scene *scene, int frames, double fps);
molten_flow flow_of(molten_scene *scene);

typedef struct {
    int columns, rows;
    float (*velocity)[2], *temperature;
} Fields;

Fields fields_of(molten_scene *scene);
void fields_free(Fields fields);
