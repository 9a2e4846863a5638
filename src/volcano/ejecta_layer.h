/* For kernels: draws the sprites of sprites.h over a finished picture. */
#pragma once

#include "film/film.h"
#include "lanes/tiles.h"
#include "volcano/sprites.h"

/* What a sprite does to a pixel: how much of it it covers, with a glow this hot over stone this bright, and how much
 * light it adds or, if negative, takes away. */
STRUCT(Mark) { real cover, heat, stone, light; };

/* A streak that cools and thins toward its tail. */
INLINE Mark spark_at(real x, real y, Entry place, Entry look) {
    real behind = saturate((x * place.z + y * place.w) * (1.0f / (place.z * place.z + place.w * place.w + 1e-6f)));
    real off2 =
        length2(x - behind * place.z, y - behind * place.w) * (1.0f / (SPRITE_REACH * SPRITE_REACH * look.x * look.x));
    real core = square(square(max(1.0f - off2, 0.0f))) * (1.0f - 0.85f * behind);
    return MAKE(Mark, wide(0.0f), look.y * (0.42f + 0.58f * core), wide(0.0f), look.z * saturate(1.6f * core));
}

/* A knobbly lump. Its skin darkens as it cools, and the seams between the facets stay hot longest. */
INLINE Mark rock_at(real x, real y, Entry place, Entry look, real halo) {
    float per_radius = 1.0f / look.x;
    real u = (x * place.z + y * place.w) * per_radius, v = (y * place.z - x * place.w) * per_radius;
    float shape = look.w - SPRITE_ROCK;
    u = u * (0.75f + 0.3f * shape) + 0.9f * zigzag(0.55f * v + 3.0f * shape);
    v = v * (1.35f - 0.3f * shape) + 0.8f * zigzag(0.8f * u + 7.0f * shape);
    real front = max(0.8f * u + 0.55f * v, 0.6f * u - 0.95f * v);
    real back = max(max(1.1f * v - 0.3f * u, -0.85f * u + 0.2f * v), -0.45f * u - 1.05f * v);
    real out_to_edge = 0.5f * max(front, back) + 0.55f * length2(u, v);
    real cover = saturate((1.0f - out_to_edge) * look.x + 0.5f) * saturate(20.0f * halo),
         seam = bell(2.5f * (front - back + 0.3f));
    real heat = look.y * (look.y + (1.0f - look.y) * (0.1f + 1.2f * seam)) * (1.0f - 0.2f * out_to_edge);
    return MAKE(Mark, look.z * cover, mix(0.6f * look.y, heat, cover),
                0.7f + 1.8f * saturate(0.5f - 0.5f * per_radius * (x + y)),
                0.6f * look.y * look.z * halo * halo * (1.0f - cover));
}

INLINE vec4 marked(vec4 picture, Mark mark, Field palette, Film film) {
    vec3 glow = glow_colour(palette, film, mark.heat);
    picture =
        over(picture, blend(scale(rgb(film.background), mark.stone), glow, rise(0.1f, 0.35f, mark.heat)), mark.cover);
    /* Light adds to a dark picture, so as not to show dark on the melt; a light picture it must cover. */
    picture = over(picture,
                   blend(screened(xyz(picture), glow, wide(1.0f)), glow, wide(film.background.g * film.background.g)),
                   max(mark.light, 0.0f));
    real kept =
        1.0f + min(mark.light, 0.0f) * rise(0.8f, 0.2f, max(picture.x, picture.z)); /* what shines takes no shadow */
    return vec4(picture.x * kept, picture.y * kept, picture.z * kept, picture.w);
}

INLINE vec4 with_sprite(vec4 picture, Cell cell, Entry place, Entry look, Field palette, Film film) {
    real x = centre().x - place.x, y = centre().y - place.y;
    float half_tail = look.w == SPRITE_SPARK ? 0.5f * place.w : 0.0f;
    if (!any_lane(abs(y - half_tail) < abs(half_tail) + SPRITE_REACH * look.x)) return picture;
    real halo = square(max(1.0f - length2(x, y) * (1.0f / (SPRITE_REACH * SPRITE_REACH * look.x * look.x)), 0.0f));
    Mark mark = MAKE(Mark, wide(0.0f), wide(0.0f), wide(0.0f), -look.z * halo);
    if (look.w == SPRITE_SPARK) mark = spark_at(x, y, place, look);
    else if (look.w >= SPRITE_ROCK && any_lane(halo > 0.0f)) mark = rock_at(x, y, place, look, halo);
    if (any_lane(mark.cover + abs(mark.light) > 0.0f)) picture = marked(picture, mark, palette, film);
    return picture;
}

INLINE vec4 with_ejecta(vec4 picture, Cell cell, Field sprites, Field palette, Film film) {
    Range near = items_near(sprites, cell);
    if (near.first == near.end) return picture;
    int i = near.first;
    do {
        picture = with_sprite(picture, cell, entry(sprites, i), entry(sprites, i + 1), palette, film);
        i += SPRITE_ENTRIES;
    } while (i < near.end);
    return picture;
}
