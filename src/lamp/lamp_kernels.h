/* The lamp's kernels. Lengths are in the units of silhouette.h, and y points up. */
#pragma once

#include "film/film_params.h"

/* A lump of wax is two list entries:  x, y, 1 / its reach across and up;  lean, depth, glow, strength.
 * Lumps come back to front, those of one blob together at one depth. The pools' come first, at this depth. */
#define LUMP_ENTRIES 2
#define POOL_DEPTH (-9.0f)

/* A source of light and shade is one entry:  x, y, radius, glow. */

/* Where a picture's top left corner lies, and the size of its cells. */
STRUCT(Camera) { float left, top, across, down; };

STRUCT(RoomParams) {
    Camera camera;
    Rgb metal, room, wax_light; /* in linear light */
    float exposure;
    int transparent;
};

STRUCT(LightParams) {
    Camera camera;
    Rgb room, wax_light, liquid_light; /* in linear light */
    float exposure, bloom;
    int sources, fill;
};

STRUCT(WaxParams) {
    Film film;
    Camera camera;
    Rgb liquid, wax_light; /* as displayed */
    float surface;         /* the fourth root of the field at the wax's surface */
    float half_width;      /* of the picture, when wax fills it */
};

DECLARE_KERNEL(bake_room)
DECLARE_KERNEL(cast_light)
DECLARE_KERNEL(draw_lamp)
DECLARE_KERNEL(draw_fill)
