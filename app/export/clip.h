/* What a render is to hold, worked out from the options and checked before any long work. */
#pragma once

#include "export/format.h"
#include "options.h"

typedef struct {
    const Format *format;
    int width, height;
    bool transparent;
    double fps, speed;
    double first;     /* frames since time 0: whole, unless --start falls between two */
    long long frames; /* as many as the sound might fill, if `ends_with_sound` */
    bool ends_with_sound;
} Clip;

Exit clip_plan(Clip *clip, const Options *options, const molten_recipe *recipe);
/* Settles the length of a clip that ends with the sound. */
Exit clip_fit_to_sound(Clip *clip, double sound_seconds);

/* Seconds watched since time 0. Counting frames from there gives a slice the very times that the whole has. */
static inline double clip_seconds(const Clip *clip, long long frame) {
    return (clip->first + (double)frame) / clip->fps;
}
static inline double clip_scene_time(const Clip *clip, long long frame) {
    return clip->speed * clip_seconds(clip, frame);
}
static inline double clip_scene_span(const Clip *clip) { return clip->speed * ((double)clip->frames / clip->fps); }
