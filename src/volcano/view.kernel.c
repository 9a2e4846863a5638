#include "volcano/view_kernels.h"

#include "film/film.h"

INLINE real compressed(real x) { return x / sqrt(1.0f + x * x); }

/* Hue is direction: red to the right, then violet, cyan and green as it turns downward. */
INLINE vec3 velocity_colour(real x, real y) {
    real speed = sqrt(length2(x, y)), per_speed = 0.5f / (speed + 1e-9f);
    vec3 hue = vec3(0.5f + x * per_speed, 0.5f - (0.5f * x + 0.866f * y) * per_speed,
                    0.5f - (0.5f * x - 0.866f * y) * per_speed);
    return scale(hue, compressed(speed));
}

/* Orange above zero and blue below. */
INLINE vec3 signed_colour(real value) {
    real level = compressed(value);
    return add_scaled(scale(vec3(1.0f, 0.55f, 0.15f), max(level, 0.0f)), vec3(0.2f, 0.55f, 1.0f), max(-level, 0.0f));
}

/* The mean of a few scattered cells: pressure has no zero of its own. */
INLINE float typical(Field scalar) {
    float sum = 0.0f;
    for (int y = 1; y < 8; y += 2)
        for (int x = 1; x < 8; x += 2) sum += texel(scalar, x * width_of(scalar) / 8, y * height_of(scalar) / 8).x;
    return sum / 16.0f;
}

/* `field` and `scalar` are one image, read in two ways. */
KERNEL(draw_view, ViewParams, STRETCHED(F32x2, velocity), STRETCHED(F32, field), IN(F32, scalar), IN(F32x4, palette),
       OUT(RGBA8, picture)) {
    vec4 flow = stretched(velocity);
    real value = stretched(field).x;
    if (params.view == VIEW_PRESSURE) value -= typical(scalar);
    vec3 colour = signed_colour(params.gain * value);
    if (params.view == VIEW_VELOCITY) colour = velocity_colour(params.gain * flow.x, params.gain * flow.y);
    if (params.view == VIEW_TEMPERATURE)
        colour = scale(glow_colour(palette, params.film, value), rise(0.0f, 0.1f, value));
    put(picture, developed(shining(colour), cell, params.film));
}
