/* The [look] settings that both scenes share, and their way to the kernels. */
#pragma once

#include "device/device.h"
#include "film/film_params.h"

enum { MAX_PALETTE_COLOURS = 8, WIDEST_ASPECT = 16 };

typedef uint32_t Colour; /* sRGB, as 0xRRGGBB */

typedef struct {
    int count;
    Colour colours[MAX_PALETTE_COLOURS]; /* cold to hot */
} Palette;

typedef struct {
    Palette palette;
    Colour background;
    double exposure, bloom;
    int transparent;
} Look;

Rgb rgb_of(Colour colour);
Rgb rgb_between(Rgb a, Rgb b, double share);
/* The colour in linear light, as film.h's `linear` gives it, times `brightness`. */
Rgb lit(Rgb colour, double brightness);
/* The colour for a heat from 0 to 1, as film.h's glow_colour gives it. */
Rgb palette_colour(const Palette *palette, double heat);
/* Puts the palette in `*palette_image`, and returns the rest. */
Film look_load(const Look *look, Device *device, Image **palette_image);
