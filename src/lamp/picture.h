/* The schedule of kernels that draws a lamp from its blobs' poses. */
#pragma once

#include "device/tile_list.h"
#include "lamp/lamp_kernels.h"
#include "lamp/wax.h"

typedef struct {
    Look look;
    LampSettings settings;
    Film film;
    Image *palette, *room, *sources, *lighting, *shafts;
    RoomParams baked; /* what `room` was drawn from */
    TileList lumps;
    Wax wax;
} LampPicture;

/* `settings` have the controls multiplied in. */
void lamp_picture_configure(LampPicture *picture, Device *device, const LampSettings *settings, const Look *look);
void lamp_picture_free(LampPicture *picture);
void lamp_picture_draw(LampPicture *picture, Device *device, const Poses *poses, int alpha, Image *target);

Vessel vessel_for(const LampSettings *settings, double aspect);
/* For a picture of this shape, cut into so many cells. */
Camera camera_for(const LampSettings *settings, double aspect, int columns, int rows);
