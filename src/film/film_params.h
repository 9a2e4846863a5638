/* The [look] settings as kernels get them. Colours are sRGB, from 0 to 1. */
#pragma once

#include "lanes/shared.h"

#define ALPHA_OPAQUE 0
#define ALPHA_PREMULTIPLIED 1
#define ALPHA_STRAIGHT 2

STRUCT(Film) {
    Rgb background;
    float palette_span; /* the position of the hottest colour along the palette's image */
    float exposure, bloom;
    int alpha;
};
