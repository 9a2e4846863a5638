#include "volcano/loop.h"

#include "film/film_kernels.h"

static const double BLEND_SECONDS = 4, MOST_OF_LOOP = 0.6;

void volcano_loop_begin(VolcanoLoop *loop, Volcano *volcano, long long steps) {
    if (!loop->copy) loop->copy = volcano_create(volcano->device, volcano->timestep);
    if (!loop->copy) {
        device_fail(volcano->device, MOLTEN_NO_MEMORY, "out of memory");
        return;
    }
    volcano_copy(loop->copy, volcano);
    loop->steps_left = steps;
    loop->blend_steps = (long long)ceil(fmin(BLEND_SECONDS / volcano->timestep, MOST_OF_LOOP * (double)steps));
    for (long long i = 0; i < loop->blend_steps; i++) volcano_step(volcano);
}

void volcano_loop_free(VolcanoLoop *loop) { volcano_destroy(loop->copy); }

void volcano_loop_step(VolcanoLoop *loop, Volcano *volcano) {
    if (loop->steps_left == 0 || --loop->steps_left >= loop->blend_steps) return;
    volcano_step(loop->copy);
    if (loop->steps_left > 0) return;
    const Volcano ended = *volcano;
    *volcano = *loop->copy;
    *loop->copy = ended;
    volcano_configure(volcano, &ended.settings, &ended.look, ended.aspect, ended.detail);
}

static void blend_images(Device *device, const BlendParams *params, Image *from, Image *to, Image **blend) {

    if (to->format != from->format) to = from; /* the style has changed since the loop began */
    device_fit(device, blend, from->format, from->width, from->height);
    if (from->format == F16x2) RUN(device, blend_pairs, params, from, to, *blend);
    else RUN(device, blend_halves, params, from, to, *blend);
}

Shown volcano_loop_shown(VolcanoLoop *loop, const Volcano *volcano) {
    const Shown leaving = volcano_shown(volcano);
    if (loop->steps_left == 0 || loop->steps_left >= loop->blend_steps || device_has_failed(volcano->device))
        return leaving;
    const Shown arriving = volcano_shown(loop->copy);
    Device *device = volcano->device;
    Shown *blend = &loop->blend;
    blend->arriving = &loop->copy->ejecta;
    blend->arrived = smooth_ramp((double)loop->blend_steps, 0, (double)loop->steps_left);
    const BlendParams params = {(float)blend->arrived};
    blend_images(device, &params, leaving.summary, arriving.summary, &blend->summary);
    blend_images(device, &params, leaving.dye, arriving.dye, &blend->dye);
    blend_images(device, &params, leaving.haze, arriving.haze, &blend->haze);

    const Plates *old = &leaving.plates, *new = &arriving.plates;
    const HandOverParams hand_over = {old->count, volcano->coat.crust.params.spacing, params.share};
    plates_fit(&blend->plates, device, 2 * MAX_PLATES, 1);
    blend->plates.count = old->count + new->count;
    RUN(device, hand_over_plates, &hand_over, old->places, old->shapes, old->stresses, new->places, new->shapes,
        new->stresses, blend->plates.places, blend->plates.shapes, blend->plates.stresses);
    return *blend;
}
