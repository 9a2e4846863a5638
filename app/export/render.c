/* molten render: draws a clip's frames, and sends each where its format needs it. */
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "export/conveyor.h"
#include "export/encoder.h"
#include "export/progress.h"
#include "export/raw_file.h"
#include "export/seam.h"
#include "interrupt.h"
#include "jobs.h"
#include "png_file.h"
#include "stage.h"

static const double RUN_UP_STRIDE = 0.5; /* scene seconds between reports of progress */
static const double SOUND_MARGIN = 1;    /* seconds decoded past the end, so that a slice hears what the whole does */

typedef struct {
    const Options *options;
    Clip clip;
    OutputFile file;
    Sound *sound;
    Encoder encoder;
    Stage stage;
    Conveyor *conveyor;
    Progress progress;
} Render;

/* ---- Destinations ---- */

static Exit compress(void *user, Frame *frame) {
    const Render *render = user;
    const Clip *clip = &render->clip;
    OutputFile memory = {open_memstream(&frame->packed, &frame->packed_size), render->options->output};
    if (!memory.stream) return failed("out of memory");
    return output_close(&memory, (clip->transparent ? png_file_write_with_alpha : png_file_write)(
                                     &memory, &frame->pixels, clip->width, clip->height));
}

static Exit write_bytes(int file, const char *name, const void *bytes, size_t size) {
    if (write_all(file, bytes, size, interrupted)) return DONE;
    return interrupted() ? FAILED : failed("cannot write %s: %s", name, strerror(errno));
}

static Exit write_still(void *user, const Frame *frame) {
    const OutputFile *file = &((const Render *)user)->file;
    return write_bytes(fileno(file->stream), file->name, frame->packed, frame->packed_size);
}

static Exit write_numbered(void *user, const Frame *frame) {
    /* Numbers count from time 0, so that slices of one clip fit together. */
    const Render *render = user;
    char name[PATH_MAX + 32];
    snprintf(name, sizeof name, "%s%06lld.png", render->options->output, llround(render->clip.first) + frame->index);
    OutputFile file;
    Exit result = output_open(&file, name);
    if (result == DONE) result = write_bytes(fileno(file.stream), name, frame->packed, frame->packed_size);
    return output_close(&file, result);
}

static Exit write_raw(void *user, const Frame *frame) {
    const size_t size = frame->pixels.stride * (size_t)((const Render *)user)->clip.height;
    return write_bytes(STDOUT_FILENO, "to standard output", frame->pixels.data, size);
}

static Exit encode(void *user, const Frame *frame) { return encoder_write(&((Render *)user)->encoder, &frame->pixels); }

static Destination destination_of(Render *render) {
    switch (render->clip.format->form) {
    case STILL: return (Destination){compress, write_still, render};
    case SEQUENCE: return (Destination){compress, write_numbered, render};
    case RAW: return (Destination){NULL, write_raw, render};
    default: return (Destination){NULL, encode, render};
    }
}

/* ---- Getting ready: whatever can be refused is, before the long part ---- */

static Exit open_sound(Render *render) {
    Clip *clip = &render->clip;
    const Exit result =
        sound_open_offline(&render->sound, render->options, clip_seconds(clip, clip->frames) + SOUND_MARGIN);
    return result == DONE && clip->ends_with_sound ? clip_fit_to_sound(clip, sound_seconds(render->sound)) : result;
}

static Exit open_output(Render *render) {
    const Options *options = render->options;
    const Format *format = render->clip.format;
    if (format->form == RAW) return DONE;
    if (format->form == SEQUENCE) return make_folder(options->output);
    const Exit result = output_open(&render->file, options->output);
    if (result != DONE || format->form == STILL) return result;
    return encoder_open(&render->encoder, &render->clip, &render->file, render->sound, options->threads);
}

static Exit open_stage(Render *render, const molten_recipe *recipe) {
    Options options = *render->options;
    options.width = render->clip.width;
    options.height = render->clip.height;
    options.start = 0; /* the sound must drive the scene on its way there */
    return stage_open(&render->stage, &options, recipe);
}

/* ---- Drawing ---- */

static Exit run_up(Render *render) {
    const double start = clip_scene_time(&render->clip, 0);
    Exit result = DONE;
    progress_begin(&render->progress, "Running up");
    for (double time = 0; result == DONE && time < start;) {
        progress_show(&render->progress, time / start);
        time = fmin(time + RUN_UP_STRIDE, start);
        result = sound_run_until(render->sound, render->stage.scene, time);
    }
    return result;
}

static Exit draw_frame(Render *render, long long index) {
    molten_scene *scene = render->stage.scene;
    Frame *frame = NULL;
    molten_error error;
    Exit result = sound_run_until(render->sound, scene, clip_scene_time(&render->clip, index));
    if (result == DONE) result = conveyor_take(render->conveyor, &frame);
    if (result == DONE) result = outcome(molten_draw(scene, &frame->pixels, &error), &error);
    if (result == DONE) conveyor_send(render->conveyor);
    return result;
}

static Exit draw_frames(Render *render) {
    const long long frames = render->clip.frames;
    Exit result = conveyor_open(&render->conveyor, &render->clip, destination_of(render), render->options->threads);
    progress_begin(&render->progress, "Rendering");
    for (long long index = 0; result == DONE && index < frames; index++) {
        progress_show(&render->progress, (double)index / (double)frames);
        result = draw_frame(render, index);
    }
    progress_begin(&render->progress, "Finishing");
    if (result == DONE) progress_show(&render->progress, 1);
    return conveyor_close(&render->conveyor, result);
}

Exit run_render(const Options *options, const molten_recipe *recipe) {
    Render render = {.options = options, .progress = progress_open()};
    Exit result = clip_plan(&render.clip, options, recipe);
    if (result == DONE) result = open_sound(&render);
    if (result == DONE) result = open_output(&render);
    if (result == DONE) result = open_stage(&render, recipe);
    if (result == DONE) result = run_up(&render);
    if (result == DONE && options->loop) result = seam_close(render.stage.scene, recipe, clip_scene_span(&render.clip));
    if (result == DONE) result = draw_frames(&render);
    stage_close(&render.stage);
    result = encoder_close(&render.encoder, result);
    sound_close(&render.sound);
    progress_close(&render.progress);
    return output_close(&render.file, result);
}
