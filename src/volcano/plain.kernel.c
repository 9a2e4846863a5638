#include "volcano/plain_kernels.h"

#include "volcano/ejecta_layer.h"
#include "volcano/staggered.h"

STRUCT(DyeWork) {
    vec2 upstream;
    vec4 old;
};

STAGED_KERNEL(advect_plain_dye, PlainDyeParams, STRETCHED(F16x4, summary), IN(RGBA8, streaks), IN(F16x4, old_dye),
              OUT(F16x4, dye)) {
    WORK(DyeWork);
    STAGE(0) {
        work.upstream =
            upstream(centre(), vec2(stretched(summary).x, stretched(summary).y), params.timestep * short_side_of(cell));
    }
    STAGE(1) { work.old = filtered_near(old_dye, work.upstream); }
    STAGE(2) {
        real fresh = min(params.flow_steps * stretched(summary).w, 1.0f), kept = params.kept - params.kept * fresh,
             mottling = wide(0.0f);
        if (any_lane(fresh > 0.0f)) mottling = 2.0f * tiled(streaks, 0, 0).x - 1.0f;
        put(dye, vec4(work.old.x * kept + params.colour.r * fresh, work.old.y * kept + params.colour.g * fresh,
                      work.old.z * kept + params.colour.b * fresh, work.old.w * kept + mottling * fresh));
    }
}

#define BLACKBODY_GAIN 11.0f
#define FAINTEST_HEAT 0.06f
#define CRACK_WIDTH 0.035f /* of the mottling's range */
#define CRUST_SHADE 0.035f /* of the dye's colour */

STRUCT(PlainWork) { vec3 light; };

STAGED_KERNEL(draw_plain, PlainParams, STRETCHED(F16x4, summary), STRETCHED(F16x4, dye), IN(F32x4, air),
              IN(F32x4, palette), IN(LIST, sprites), OUT(RGBA8, picture)) {
    WORK(PlainWork);
    STAGE(0) {
        vec4 flow = stretched(summary), colour = stretched(dye);
        real heat = flow.z, crust = rise(0.34f, 0.14f, heat);
        real crack = bell(colour.w * rough_inverse(CRACK_WIDTH * (colour.x + colour.y + colour.z) + 1e-4f));
        vec3 light = add_scaled(rgb(params.backdrop), xyz(colour), mix(1.0f, CRUST_SHADE + 1.6f * crack, crust));
        if (any_lane(heat > FAINTEST_HEAT))
            light = add_scaled(light, linear(glow_colour(palette, params.film, heat)),
                               BLACKBODY_GAIN * max(cube(heat) - FAINTEST_HEAT * FAINTEST_HEAT * FAINTEST_HEAT, 0.0f));
        light = add_scaled(light, rgb(params.motion_glow), rough_sqrt(length2(flow.x, flow.y)));
        if (params.film.bloom > 0.0f)
            light = add_scaled(light, rgb(params.bloom_glow), sample_at(air, same_place(air, cell)).z);
        work.light = scale(light, wide(params.film.exposure));
    }
    STAGE(1) {
        vec4 lava = shining(vec3(tone_mapped(work.light.x), tone_mapped(work.light.y), tone_mapped(work.light.z)));
        put(picture, developed(with_ejecta(lava, cell, sprites, palette, params.film), cell, params.film));
    }
}
