/* From the options to a running scene. */
#pragma once

#include "headless_gl.h"
#include "options.h"

/* The scene file or preset that the options name, with their overrides. */
Exit load_recipe(const Options *options, molten_recipe **recipe);
/* The options' scene, at their size. Without one it is `usual_height` high, in the scene's own shape or 16:9. */
molten_def def_for(const Options *options, const molten_recipe *recipe, int usual_height);
/* Gives `def` a context with no window, if its back end can use one. */
Exit offer_headless_gl(HeadlessGl *gl, molten_def *def);
/* Creates the scene, and says if the GPU was passed over. */
Exit start_scene(const molten_def *def, molten_scene **scene);
/* That, and then runs it up to the options' start. */
Exit create_scene(const molten_def *def, const Options *options, molten_scene **scene);
/* Takes every step up to `time`, unless the user interrupts. */
Exit run_until(molten_scene *scene, double time);

/* A scene with no window. */
typedef struct {
    HeadlessGl gl;
    molten_scene *scene;
    int width, height;
} Stage;

/* Close it whatever this returns. */
Exit stage_open(Stage *stage, const Options *options, const molten_recipe *recipe);
void stage_close(Stage *stage);

/* Frame k shows start + speed k / fps. Dividing last gives frames that two rates share the very same time. */
static inline double frame_time(const Options *options, double fps, long long frame) {
    return options->start + options->speed * ((double)frame / fps);
}
