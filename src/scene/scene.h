/* A scene: one of the two models, on a device, driven by a fixed-step clock and by commands. */
#pragma once

#include "lamp/lamp.h"
#include "scene/recipe.h"
#include "volcano/volcano.h"

struct molten_scene {
    Device *device;
    Volcano *volcano; /* one of these two */
    Lamp *lamp;
    Choices choices;
    BlobSet blobs; /* the recipe's, if it has any */
    int width, height;

    double time, speed;
    long long steps;
    Event *timeline;
    size_t event_count, next_event;
};
