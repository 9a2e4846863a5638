/* The [look] settings as kernels get them. Colours are sRGB, from 0 to 1. */
#pragma once

#include "lanes/shared.h"

STRUCT(Film) {
    Rgb background;
    float palette_span; /* the position of the hottest colour along the palette's image */
    float exposure, bloom;
};
