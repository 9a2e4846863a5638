/* A scene: one of the two models, on a device, driven by a fixed-step clock and by commands. */
#pragma once

#include "lamp/lamp.h"
#include "scene/pace.h"
#include "scene/recipe.h"
#include "volcano/loop.h"

struct molten_scene {
    Device *device;
    molten_error fallback; /* why it is not the GPU that was offered */
    Volcano *volcano;      /* one of these two */
    Lamp *lamp;
    VolcanoLoop loop;
    Settings settings;
    BlobSet blobs; /* the recipe's, if it has any */
    int width, height;
    Pace pace;
    Image *sketch; /* the picture, while it is drawn at a lower resolution */

    double time, speed;
    long long steps;
    Event *timeline;
    size_t event_count, next_event;
    void (*recorder)(void *user, const molten_event *event);
    void *user;
};

/* Brings the model into line with the settings and the size. */
molten_status scene_reconfigure(molten_scene *scene, molten_error *error);
/* The steps that are complete at `time`. */
long long scene_steps_by(const molten_scene *scene, double time);
/* How far the clock is past the latest step, from 0 to 1. */
double scene_into_step(const molten_scene *scene);
