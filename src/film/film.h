/* For kernels: what both scenes do with light once they have it. */
#pragma once

#include "film/film_params.h"
#include "lanes/lanes.h"

/* The palette's colour for a heat from 0 to 1. */
INLINE vec3 glow_colour(Field palette, Film film, real heat) {
    return ramp(palette, saturate(heat) * film.palette_span);
}

/* Near enough to linear light, for a colour that will be tone mapped. */
INLINE vec3 linear(vec3 colour) { return multiply(colour, colour); }

/* Reinhard's x / (1 + x), then gamma 2.2 as a square root and a correction good to 1/255. */
INLINE real tone_mapped(real light) {
    real root = light * rough_inversesqrt(light * light + light + 1e-12f);
    return root + root * (1.0f - root) * (0.235f - 0.18f * root);
}

/* Adds light to a displayed colour, which nears white but never clips. */
INLINE vec3 screened(vec3 colour, vec3 light, real amount) {
    return add(colour, multiply(scale(light, amount), subtract(vec3(1.0f, 1.0f, 1.0f), colour)));
}

/* Lays a colour over a picture whose alpha is premultiplied. */
INLINE vec4 over(vec4 picture, vec3 colour, real cover) {
    return vec4(mix(picture.x, colour.x, cover), mix(picture.y, colour.y, cover), mix(picture.z, colour.z, cover),
                mix(picture.w, 1.0f, cover));
}

/* The pixel to store. It is dithered by half a level either way, in Roberts's evenly spread sequence, so that no
 * gradient shows bands in eight bits. */
INLINE vec4 developed(vec4 picture, Cell cell, Film film) {
    real nudge = (fract(0.7548777f * centre().x + 0.5698403f * centre().y) - 0.5f) * (0.98f / 255.0f);
    if (film.alpha == ALPHA_OPAQUE) return vec4(picture.x + nudge, picture.y + nudge, picture.z + nudge, 1.0f);
    picture.w = min(max(max(picture.x, picture.y), max(picture.z, picture.w)), 1.0f); /* light needs cover to show */
    real gain = film.alpha == ALPHA_STRAIGHT ? 1.0f / max(picture.w, 1e-6f) : wide(1.0f);
    return vec4(picture.x * gain + nudge, picture.y * gain + nudge, picture.z * gain + nudge, picture.w + nudge);
}

/* A picture that only shines, lifted off its black backdrop: it is as opaque as its brightest channel. */
INLINE vec4 shining(vec3 colour) { return vec4(colour.x, colour.y, colour.z, max(max(colour.x, colour.y), colour.z)); }
