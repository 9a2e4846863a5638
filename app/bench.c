/* molten bench: the same stretch of a scene twice, once with pictures and once without. */
#include <math.h>
#include <stdio.h>

#include "clock.h"
#include "jobs.h"
#include "stage.h"

static const double USUAL_DURATION = 10, USUAL_FPS = 60;

typedef struct {
    double seconds;
    long long frames, steps;
} Timing;

static Exit run_frames(molten_scene *scene, const Options *options, long long first, long long last, bool drawing) {
    molten_error error;
    Exit result = DONE;
    for (long long frame = first; result == DONE && frame <= last; frame++) {
        result = run_until(scene, frame_time(options, options->fps > 0 ? options->fps : USUAL_FPS, frame));
        if (result == DONE && drawing) result = outcome(molten_draw(scene, NULL, &error), &error);
    }
    return result == DONE ? outcome(molten_finish(scene, &error), &error) : result;
}

static Exit time_frames(molten_scene *scene, const Options *options, bool drawing, Timing *timing) {
    /* The first frame is not timed: a driver compiles its shaders then. */
    Exit result = run_frames(scene, options, 1, 1, drawing);
    const long long steps_before = molten_describe(scene).steps;
    const double began = clock_seconds();
    if (result == DONE) result = run_frames(scene, options, 2, timing->frames + 1, drawing);
    timing->seconds = clock_seconds() - began;
    timing->steps = molten_describe(scene).steps - steps_before;
    return result;
}

Exit run_bench(const Options *options, const molten_recipe *recipe) {
    const double duration = options->duration < 0 ? USUAL_DURATION : options->duration;
    Timing whole = {.frames = llround(duration * (options->fps > 0 ? options->fps : USUAL_FPS))}, steps = whole;
    if (whole.frames == 0) return misused("--duration %g holds no frame to time", duration);
    Stage stage;
    Exit result = stage_open(&stage, options, recipe);
    if (result == DONE) result = time_frames(stage.scene, options, false, &steps);
    stage_close(&stage);
    if (result == DONE) result = stage_open(&stage, options, recipe);
    if (result == DONE) result = time_frames(stage.scene, options, true, &whole);
    if (result == DONE) {
        const molten_info info = molten_describe(stage.scene);
        printf("step_ms=%.4f frame_ms=%.4f size=%dx%d backend=%s device=\"%s\"\n",
               1e3 * steps.seconds / fmax((double)steps.steps, 1), 1e3 * whole.seconds / (double)whole.frames,
               stage.width, stage.height, backend_name(info.backend), info.device);
    }
    stage_close(&stage);
    return result;
}
