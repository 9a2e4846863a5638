#include "lamp/lamp_kernels.h"

#include "film/film.h"
#include "lamp/wax_layer.h"

/* The bulb's light at a height: fierce just above it, and then slow to fade. */
INLINE real bulb_light(real height) { return 0.5f + 0.62f * rough_inverse(1.0f + 4.2f * max(height, 0.0f)); }

/* The liquid with the wax in it, as displayed. `beam` is the light that the liquid scatters toward the eye. */
INLINE vec3 liquid_and_wax(WaxSeen wax, real beam, real light, Field palette, WaxParams params) {
    vec3 liquid = add_scaled(scale(rgb(params.liquid), beam), rgb(params.wax_light),
                             0.34f * beam * square(square(light)) + 0.3f * wax.near * light);
    if (!any_lane(wax.cover > 0.0f)) return scale(liquid, wide(params.film.exposure));
    vec3 colour = glow_colour(palette, params.film, wax.heat * rough_inverse(wax.cover + 1e-5f));
    colour = add_scaled(scale(liquid, 1.0f - wax.cover + wax.veil), colour, wax.cover - wax.veil);
    return scale(screened(colour, vec3(1.0f, 0.93f, 0.9f), 0.12f * wax.shine), wide(params.film.exposure));
}

/* What the bottle holds, premultiplied by how much of the pixel sees it. */
INLINE vec4 inside_glass(Field lumps, Field palette, Cell cell, vec2 p, real unshaded, WaxParams params) {
    real y = saturate(p.y), radius = GLASS_RADIUS(y), height = height_at(p.y, bulge(radius, p.x));
    real u = p.x * rough_inverse(radius), u2 = min(u * u, 1.0f);
    real cover = covered(radius - abs(p.x), 1.3f * params.camera.across) *
                 covered(0.5f - abs(height - 0.5f), params.camera.across);
    if (!any_lane(cover > 0.0f)) return vec4(0.0f, 0.0f, 0.0f, 0.0f);

    real light = bulb_light(p.y) * (1.0f - 0.13f * u2);
    WaxSeen wax = wax_at(lumps, cell, vec2(p.x * LENS(u2), p.y), light, params);
    real beam = light * sqrt(light) * (0.26f + 1.2f * square(1.0f - 0.85f * u2) * unshaded);
    beam += 0.6f * params.film.background.g * (1.0f - u2); /* the wall shows through */
    vec3 colour = liquid_and_wax(wax, beam, light, palette, params);

    /* The wall of the glass: dark where the liquid ends, with a thread of trapped light outside that. */
    real from_outline = radius - abs(p.x);
    float soft = params.camera.across;
    real dimmed =
        mix(0.3f, 1.0f, covered(from_outline - 0.0085f, 0.004f + soft)) * (1.0f - 0.3f * square(square(square(u2))));
    real thread = bell((from_outline - 0.002f) * (1.0f / (0.0022f + soft))) * square(light) * params.film.exposure;
    colour = add_scaled(scale(colour, dimmed), blend(rgb(params.wax_light), rgb(params.liquid), y), 0.6f * thread);
    return vec4(colour.x * cover, colour.y * cover, colour.z * cover, cover);
}

INLINE vec4 with_bloom(vec3 colour, real cover, real bloom, WaxParams params) {
    colour = screened(colour, rgb(params.wax_light), bloom);
    return vec4(colour.x, colour.y, colour.z, mix(cover, 1.0f, bloom));
}

/* `room` has all that stands still. Its fourth channel is how far it takes on `lighting`, or else its alpha. */
KERNEL(draw_lamp, WaxParams, IN(RGBA8, room), STRETCHED(F32x4, lighting), IN(F32, shafts), IN(TILES, lumps),
       IN(F32x4, palette), OUT(RGBA8, picture)) {
    vec4 still = at(room, 0, 0), light = stretched(lighting);
    vec3 colour = xyz(still);
    if (params.film.alpha == ALPHA_OPAQUE)
        colour = multiply(colour, blend(vec3(1.0f, 1.0f, 1.0f), xyz(light), still.w));
    vec2 p = seen_at(params.camera, centre());
    if (any_lane(both(abs(p.x) < WIDEST_GLASS + params.camera.across, abs(p.y - 0.5f) < 0.54f))) {
        vec4 inside = inside_glass(lumps, palette, cell, p, sample_at(shafts, same_place(shafts, cell)).x, params);
        colour = screened(colour, vec3(min(inside.x, 1.0f), min(inside.y, 1.0f), min(inside.z, 1.0f)), wide(1.0f));
    }
    put(picture, developed(with_bloom(colour, still.w, light.w, params), cell, params.film));
}

/* Here `lighting` is the liquid itself. With real alpha there is none, and the wax floats free. */
KERNEL(draw_fill, WaxParams, STRETCHED(F32x4, lighting), IN(TILES, lumps), IN(F32x4, palette), OUT(RGBA8, picture)) {
    vec2 p = seen_at(params.camera, centre());
    vec4 coarse = stretched(lighting);
    real light = bulb_light(p.y) * (1.0f - (0.13f / (params.half_width * params.half_width)) * p.x * p.x);
    WaxSeen wax = wax_at(lumps, cell, p, light, params);
    bool clear = params.film.alpha != ALPHA_OPAQUE;
    if (clear) wax.near = wide(0.0f);
    vec3 colour = liquid_and_wax(wax, clear ? wax.cover * coarse.x : coarse.x, light, palette, params);
    if (!clear) colour = add_scaled(colour, rgb(params.wax_light), coarse.y * (1.0f - wax.cover));
    put(picture, developed(with_bloom(colour, wax.cover, coarse.w, params), cell, params.film));
}
