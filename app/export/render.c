/* molten render: a still, a numbered sequence, or raw frames. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "jobs.h"
#include "png_file.h"
#include "stage.h"

static const double USUAL_FPS = 60;

typedef enum { STILL, SEQUENCE, RAW } Form;

typedef struct {
    const Options *options;
    Form form;
    double fps;
    long long frames;
    Stage stage;
    OutputFile still;
    molten_pixels pixels;
} Render;

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && strcasecmp(text + strlen(text) - strlen(ending), ending) == 0;
}

static Exit plan(Render *render) {
    const Options *options = render->options;
    if (strcmp(options->output, "-") == 0) render->form = RAW;
    else if (ends_with(options->output, "/")) render->form = SEQUENCE;
    else if (!ends_with(options->output, ".png"))
        return misused("cannot tell what to write from '%s': use FILE.png, DIR/ or -", options->output);
    render->fps = options->fps > 0 ? options->fps : USUAL_FPS;
    render->frames = options->duration > 0 ? llround(options->duration * render->fps) : 1;
    if (render->frames == 0) return misused("--duration %g holds no frame at %g fps", options->duration, render->fps);
    if (render->form == STILL && render->frames > 1)
        return misused("%s holds one frame; for a --duration, write to DIR/ or -", options->output);
    if (render->form == RAW && isatty(STDOUT_FILENO))
        return misused("raw frames are not for a terminal: redirect them");
    return DONE;
}

static Exit write_numbered(const Render *render, long long frame) {
    /* Numbers count from time 0, so that slices of one clip fit together. */
    const Options *options = render->options;
    char name[PATH_MAX + 32];
    snprintf(name, sizeof name, "%s%06lld.png", options->output,
             llround(options->start / options->speed * render->fps) + frame);
    OutputFile file;
    Exit result = output_open(&file, name);
    if (result == DONE) result = png_file_write(&file, &render->pixels, render->stage.width, render->stage.height);
    return output_close(&file, result);
}

static Exit render_frame(Render *render, long long frame) {
    const Stage *stage = &render->stage;
    molten_error error;
    Exit result = run_until(stage->scene, frame_time(render->options, render->fps, frame));
    if (result == DONE) result = outcome(molten_draw(stage->scene, &render->pixels, &error), &error);
    if (result != DONE) return result;
    if (render->form == STILL) return png_file_write(&render->still, &render->pixels, stage->width, stage->height);
    if (render->form == SEQUENCE) return write_numbered(render, frame);
    fwrite(render->pixels.data, render->pixels.stride, (size_t)stage->height, stdout);
    return flush_output();
}

Exit run_render(const Options *options, const molten_recipe *recipe) {
    Render render = {.options = options};
    Exit result = plan(&render);
    /* Before the long part, so that a path that cannot be written fails at once. */
    if (result == DONE && render.form == STILL) result = output_open(&render.still, options->output);
    if (result == DONE && render.form == SEQUENCE) result = make_folder(options->output);
    if (result == DONE) result = stage_open(&render.stage, options, recipe);
    if (result == DONE) {
        render.pixels.stride = 4 * (size_t)render.stage.width;
        render.pixels.data = calloc((size_t)render.stage.height, render.pixels.stride);
        if (!render.pixels.data) result = failed("out of memory");
    }
    for (long long frame = 0; result == DONE && frame < render.frames; frame++) result = render_frame(&render, frame);
    free(render.pixels.data);
    stage_close(&render.stage);
    return output_close(&render.still, result);
}
