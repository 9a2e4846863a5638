#include "export/dance.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *setting;
    double lift;        /* what the loudest sound adds to it */
    double top, bottom; /* of the part of the picture where beats land */
} Style;

static const Style VOLCANO = {"volcano.pressure", 1.8, 0.18, 0.82}; /* from 1, that stops short of chain reactions */
/* Pokes land in the pool. Any higher, and they would keep the wax from ever sinking. */
static const Style BOTTLE = {"controls.temperature", 1, 0.66, 0.72},
                   WAX_ALONE = {"controls.temperature", 1, 0.88, 0.98};
static const double WIDE_SPAN = 0.76;                                  /* of the picture's width */
static const double BOTTLE_SPAN = 0.14;                                /* of its height */
static const double WEAKEST_ERUPTION = 0.15, STRONGEST_ERUPTION = 0.6; /* they come far more often than clicks */
static const double LIFT_STEPS = 20;                                   /* so that a steady sound sends no commands */

static molten_status follow_loudness(Dance *dance, molten_scene *scene, const Style *style, double loudness,
                                     molten_error *error) {
    molten_setting setting;
    molten_status status = molten_get(scene, style->setting, &setting, error);
    if (status != MOLTEN_OK) return status;
    const double now = strtod(setting.value, NULL);
    if (strcmp(setting.value, dance->value) != 0) dance->rest = now;
    const double lift = style->lift * round(loudness * loudness * LIFT_STEPS) / LIFT_STEPS;
    char wanted[32];
    snprintf(wanted, sizeof wanted, lift > 0 ? "%.4g" : "%.17g", fmin(dance->rest + lift, setting.high));
    if (strtod(wanted, NULL) != now) status = molten_set(scene, style->setting, wanted, error);
    if (status == MOLTEN_OK) status = molten_get(scene, style->setting, &setting, error);
    memcpy(dance->value, setting.value, sizeof dance->value);
    return status;
}

static const Style *style_of(const molten_scene *scene) {
    if (strcmp(molten_describe(scene).scene, "volcano") == 0) return &VOLCANO;
    molten_setting framing = {0};
    molten_get(scene, "look.framing", &framing, NULL);
    return strcmp(framing.value, "whole") == 0 ? &BOTTLE : &WAX_ALONE;
}

/* Short to write in a recording. */
static double rounded(double number) { return round(number * 1000) / 1000; }

static molten_status strike(Dance *dance, molten_scene *scene, const Style *style, double beat, molten_error *error) {
    /* Roberts's sequence: each beat lands far from the last few. */
    const double count = (double)dance->beats++;
    const double across = fmod(0.5 + 0.7548776662 * count, 1), down = fmod(0.5 + 0.5698402910 * count, 1);
    const double span = style == &BOTTLE ? fmin(BOTTLE_SPAN / molten_describe(scene).aspect, WIDE_SPAN) : WIDE_SPAN;
    const double x = rounded(0.5 + span * (across - 0.5));
    const double y = rounded(style->top + (style->bottom - style->top) * down);
    if (style != &VOLCANO) return molten_poke(scene, x, y, error);
    return molten_erupt(scene, x, y, rounded(WEAKEST_ERUPTION + (STRONGEST_ERUPTION - WEAKEST_ERUPTION) * beat), error);
}

Exit dance_to(Dance *dance, molten_scene *scene, Heard heard) {
    const Style *style = style_of(scene);
    molten_error error;
    molten_status status = follow_loudness(dance, scene, style, heard.loudness, &error);
    if (status == MOLTEN_OK && heard.beat > 0) status = strike(dance, scene, style, heard.beat, &error);
    return outcome(status, &error);
}
