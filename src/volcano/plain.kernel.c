#include "volcano/plain_kernels.h"

#include "volcano/ejecta_layer.h"
#include "volcano/staggered.h"

KERNEL(advect_plain_dye, PlainDyeParams, STRETCHED(F32x2, velocity), STRETCHED(F32x4, sources), IN(F16x4, old_dye),
       OUT(F16x4, dye)) {
    vec4 flow = stretched(velocity), source = stretched(sources);
    vec4 old = filtered_at(old_dye, upstream(centre(), vec2(flow.x, flow.y), params.texel_seconds));
    real fresh = source.y, kept = params.kept * (1.0f - fresh);
    put(dye, vec4(old.x * kept + params.colour.r * fresh, old.y * kept + params.colour.g * fresh,
                  old.z * kept + params.colour.b * fresh, old.w * kept + source.w));
}

#define BLACKBODY_GAIN 11.0f
#define CRACK_WIDTH 0.035f /* of the mottling's range */
#define CRUST_SHADE 0.035f /* of the dye's colour */

KERNEL(draw_plain, PlainParams, STRETCHED(F32x2, velocity), STRETCHED(F32, temperature), STRETCHED(F16x4, dye),
       IN(F32x4, air), IN(F32x4, palette), IN(LIST, sprites), OUT(RGBA8, picture)) {
    vec4 flow = stretched(velocity), colour = stretched(dye);
    real heat = stretched(temperature).x, residue = colour.x + colour.y + colour.z;
    real crust = rise(0.34f, 0.14f, heat);
    real crack = bell(colour.w * rough_inverse(CRACK_WIDTH * residue + 1e-4f));

    vec3 light = add_scaled(rgb(params.backdrop), xyz(colour), mix(1.0f, CRUST_SHADE + 1.6f * crack, crust));
    light = add_scaled(light, linear(glow_colour(palette, params.film, heat)), BLACKBODY_GAIN * cube(heat));
    light = add_scaled(light, rgb(params.motion_glow), rough_sqrt(length2(flow.x, flow.y)));
    if (params.film.bloom > 0.0f)
        light = add_scaled(light, rgb(params.bloom_glow), sample_at(air, same_place(air, cell)).z);
    light = scale(light, wide(params.film.exposure));
    vec4 lava = shining(vec3(tone_mapped(light.x), tone_mapped(light.y), tone_mapped(light.z)));
    put(picture, developed(with_ejecta(lava, cell, sprites, palette, params.film), cell, params.film));
}
