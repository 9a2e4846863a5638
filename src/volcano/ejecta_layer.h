/* For kernels: draws the sprites of sprites.h over a finished picture. */
#pragma once

#include "film/film.h"
#include "lanes/tiles.h"
#include "volcano/sprites.h"

/* A streak that cools and thins toward its tail. */
INLINE vec4 with_spark(vec4 picture, real x, real y, Entry place, Entry look, Field palette, Film film) {
    real behind = saturate((x * place.z + y * place.w) * (1.0f / (place.z * place.z + place.w * place.w + 1e-6f)));
    real off2 =
        length2(x - behind * place.z, y - behind * place.w) * (1.0f / (SPRITE_REACH * SPRITE_REACH * look.x * look.x));
    real cover = square(square(max(1.0f - off2, 0.0f))) * (1.0f - 0.85f * behind);
    if (!any_lane(cover > 0.0f)) return picture;
    /* It adds its light to a dark picture, so as not to show dark on the melt; a light picture it must cover. */
    vec3 colour = glow_colour(palette, film, look.y * (0.42f + 0.58f * cover));
    return over(picture,
                blend(screened(xyz(picture), colour, wide(1.0f)), colour, wide(film.background.g * film.background.g)),
                look.z * saturate(1.6f * cover));
}

/* A lump with five facets. Its skin darkens as it cools, and the seams between the facets stay hot longest. */
INLINE vec4 with_rock(vec4 picture, real x, real y, Entry place, Entry look, Field palette, Film film) {
    float per_radius = 1.0f / look.x;
    real u = (x * place.z + y * place.w) * per_radius, v = (y * place.z - x * place.w) * per_radius;
    real off2 = length2(u, v), halo = square(max(1.0f - off2 * (1.0f / (SPRITE_REACH * SPRITE_REACH)), 0.0f));
    if (!any_lane(halo > 0.0f)) return picture;
    real front = max(0.8f * u + 0.55f * v, 0.6f * u - 0.95f * v);
    real back = max(max(1.1f * v - 0.3f * u, -0.85f * u + 0.2f * v), -0.45f * u - 1.05f * v);
    real out_to_edge = 0.75f * max(front, back) + 0.3f * off2;
    real seam = bell(2.5f * (front - back + 0.3f)), lit = saturate(0.5f - 0.5f * per_radius * (x + y));
    real heat = look.y * (look.y + (1.0f - look.y) * (0.1f + 1.2f * seam)) * (1.0f - 0.3f * out_to_edge);
    vec3 stone = scale(rgb(film.background), 0.7f + 1.8f * lit);
    picture = over(picture, glow_colour(palette, film, wide(0.6f * look.y)), 0.5f * look.y * look.z * halo * halo);
    return over(picture, blend(stone, glow_colour(palette, film, heat), rise(0.1f, 0.35f, heat)),
                look.z * saturate((1.0f - out_to_edge) * look.x + 0.5f) * saturate(20.0f * halo));
}

INLINE vec4 with_ejecta(vec4 picture, Cell cell, Field sprites, Field palette, Film film) {
    Range near = items_near(sprites, cell);
    for (int i = near.first; i < near.end; i += SPRITE_ENTRIES) {
        Entry place = entry(sprites, i), look = entry(sprites, i + 1);
        real x = centre().x - place.x, y = centre().y - place.y;
        if (look.w == SPRITE_SPARK) {
            picture = with_spark(picture, x, y, place, look, palette, film);
        } else if (look.w == SPRITE_ROCK) {
            picture = with_rock(picture, x, y, place, look, palette, film);
        } else {
            real off2 = length2(x, y) * (1.0f / (SPRITE_REACH * SPRITE_REACH * look.x * look.x));
            real unlit = rise(1.0f, 0.2f, max(picture.x, picture.z)); /* what shines takes no shadow */
            real light = 1.0f - look.z * unlit * square(max(1.0f - off2, 0.0f));
            picture = vec4(picture.x * light, picture.y * light, picture.z * light, picture.w);
        }
    }
    return picture;
}
