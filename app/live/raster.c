#include "live/raster.h"

#include <math.h>
#include <stdbool.h>

enum { FIRST, GREEN, THIRD, ALPHA, U, V, VALUES }; /* red and blue are in the surface's order */

/* Each value is at_origin + x per_x + y per_y. */
typedef struct {
    float at_origin[VALUES], per_x[VALUES], per_y[VALUES];
} Planes;

static void values_of(const Raster *raster, const Corner *corner, float *values) {
    const bool red_first = raster->surface->format->Rmask == 0xFF;
    for (int i = FIRST; i <= ALPHA; i++)
        values[red_first || i % 2 ? i : THIRD - i] = (float)(corner->colour >> 8 * i & 0xFF);
    values[U] = corner->u * (float)raster->texture_width;
    values[V] = corner->v * (float)raster->texture_height;
}

/* With the first corner as the origin. */
static Planes planes_through(const Raster *raster, const Corner *corners, float twice_area) {
    Planes planes;
    float second[VALUES], third[VALUES];
    values_of(raster, &corners[0], planes.at_origin);
    values_of(raster, &corners[1], second);
    values_of(raster, &corners[2], third);
    for (int i = 0; i < VALUES; i++) {
        const float to_second = second[i] - planes.at_origin[i], to_third = third[i] - planes.at_origin[i];
        planes.per_x[i] =
            (to_second * (corners[2].y - corners[0].y) - to_third * (corners[1].y - corners[0].y)) / twice_area;
        planes.per_y[i] =
            (to_third * (corners[1].x - corners[0].x) - to_second * (corners[2].x - corners[0].x)) / twice_area;
    }
    return planes;
}

static Uint32 whole(float value, int most) { return (Uint32)SDL_clamp(value, 0, (float)most); }

static void blend_run(const Raster *raster, const Planes *planes, float x, float y, Uint32 *pixels, int count) {
    float at[VALUES];
    for (int i = 0; i < VALUES; i++) at[i] = planes->at_origin[i] + x * planes->per_x[i] + y * planes->per_y[i];
    const Uint32 texel = raster->texture[whole(at[V], raster->texture_height - 1) * (Uint32)raster->texture_width +
                                         whole(at[U], raster->texture_width - 1)];
    const Uint32 cover = whole(at[ALPHA] * (float)texel * (256.0f / 255 / 255) + 0.5f, 256); /* in 256ths */
    /* The first and third channels go through one multiplication together. */
    const Uint32 outer = (whole(at[FIRST], 255) | whole(at[THIRD], 255) << 16) * cover + 0x800080;
    const Uint32 green = (whole(at[GREEN], 255) << 8) * cover + 0x8000;
    for (int i = 0; i < count; i++)
        pixels[i] = 0xFF000000 | ((outer + (pixels[i] & 0xFF00FF) * (256 - cover)) >> 8 & 0xFF00FF) |
                    ((green + (pixels[i] & 0xFF00) * (256 - cover)) >> 8 & 0xFF00);
}

/* The first pixel whose centre is at or after `edge`, kept within a range. */
static int first_after(float edge, int start, int length) {
    return (int)SDL_clamp(ceilf(edge - 0.5f), (float)start, (float)(start + length));
}

static float crossing(const Corner *upper, const Corner *lower, float y) {
    return upper->x + (y - upper->y) * (lower->x - upper->x) / (lower->y - upper->y);
}

static bool same_paint(const Corner *a, const Corner *b) {
    return a->colour == b->colour && a->u == b->u && a->v == b->v;
}

static void order(const Corner **upper, const Corner **lower) {
    const Corner *was_upper = *upper;
    if (was_upper->y > (*lower)->y) *upper = *lower, *lower = was_upper;
}

void raster_triangle(const Raster *raster, const Corner corners[3]) {
    const Corner *top = &corners[0], *middle = &corners[1], *bottom = &corners[2];
    const float twice_area = (middle->x - top->x) * (bottom->y - top->y) - (bottom->x - top->x) * (middle->y - top->y);
    SDL_Rect clip;
    if (fabsf(twice_area) < 1e-6f || !SDL_IntersectRect(&raster->clip, &raster->surface->clip_rect, &clip)) return;
    const Planes planes = planes_through(raster, corners, twice_area);
    const bool flat = same_paint(top, middle) && same_paint(top, bottom);
    order(&top, &middle);
    order(&middle, &bottom);
    order(&top, &middle);
    for (int row = first_after(top->y, clip.y, clip.h), end = first_after(bottom->y, clip.y, clip.h); row < end;
         row++) {
        const float y = (float)row + 0.5f, one = crossing(top, bottom, y);
        const float other = y < middle->y ? crossing(top, middle, y) : crossing(middle, bottom, y);
        const int left = first_after(SDL_min(one, other), clip.x, clip.w),
                  right = first_after(SDL_max(one, other), clip.x, clip.w);
        Uint32 *pixels = (Uint32 *)raster->surface->pixels + row * (raster->surface->pitch / 4);
        const int run = flat ? right - left : 1;
        for (int x = left; x < right; x += run)
            blend_run(raster, &planes, (float)x + 0.5f - corners->x, y - corners->y, pixels + x, run);
    }
}
