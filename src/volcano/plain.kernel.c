#include "volcano/plain_kernels.h"

#include "volcano/ejecta_layer.h"
#include "volcano/staggered.h"

STRUCT(DyeWork) {
    vec2 upstream;
    vec4 old;
};

STAGED_KERNEL(advect_plain_dye, PlainDyeParams, STRETCHED(F16x4, summary), IN(RGBA8, streaks), FILTERED(F16x2, old_dye),
              SPARSE(TILES, splats), OUT(F16x2, dye)) {
    WORK(DyeWork);
    STAGE(0) {
        work.upstream =
            upstream(centre(), vec2(stretched(summary).x, stretched(summary).y), params.timestep * short_side_of(cell));
    }
    STAGE(1) { work.old = filtered_near(old_dye, work.upstream); }
    STAGE(2) {
        vec2 lava = vec2(work.old.x * params.kept, work.old.y * params.kept);
        real fresh = min(params.flow_steps * stretched(summary).w, 1.0f);
        if (may_be_near(splats) && any_lane(fresh > 0.0f))
            lava = vec2(mix(lava.x, 1.0f, fresh), mix(lava.y, 2.0f * tiled(streaks, 0, 0).x - 1.0f, fresh));
        put(dye, lava);
    }
}

#define BLACKBODY_GAIN 11.0f
#define FAINTEST_HEAT 0.06f
#define CRUST_SHADE 0.035f /* of the dye's colour */
#define CRACK_GLOW 1.6f
#define CRUSTING 0.34f /* heats */
#define CRUSTED 0.14f

KERNEL(find_radiance, RadianceParams, IN(F16x4, summary), STRETCHED(F16x4, haze), IN(F32x4, palette),
       OUT(F16x4, radiance)) {
    vec4 flow = at(summary, 0, 0);
    vec3 light = add_scaled(rgb(params.backdrop), linear(glow_colour(palette, params.film, flow.z)),
                            BLACKBODY_GAIN * max(cube(flow.z) - FAINTEST_HEAT * FAINTEST_HEAT * FAINTEST_HEAT, 0.0f));
    light = add_scaled(light, rgb(params.motion_glow), rough_sqrt(length2(flow.x, flow.y)));
    light = scale(add_scaled(light, rgb(params.bloom_glow), square(stretched(haze).z)), wide(params.film.exposure));
    put(radiance, vec4(rough_sqrt(light.x), rough_sqrt(light.y), rough_sqrt(light.z),
                       (CRUSTING - flow.z) * (1.0f / (CRUSTING - CRUSTED))));
}

STRUCT(PlainWork) { vec3 light; };

STAGED_KERNEL(draw_plain, PlainParams, STRETCHED(F16x4, radiance), STRETCHED(F16x2, dye), IN(F32x4, palette),
              SPARSE(TILES, sprites), OUT(RGBA8, picture)) {
    WORK(PlainWork);
    STAGE(0) {
        vec4 around = stretched(radiance), lava = stretched(dye);
        real width2 = square(params.crack_width * lava.x + 1e-4f);
        real crack = square(width2 * rough_inverse(width2 + lava.y * lava.y));
        real shown = lava.x * mix(1.0f, CRUST_SHADE + CRACK_GLOW * crack, saturate(around.w));
        work.light = add_scaled(linear(xyz(around)), rgb(params.dye_colour), shown);
    }
    STAGE(1) {
        vec4 lava = shining(vec3(tone_mapped(work.light.x), tone_mapped(work.light.y), tone_mapped(work.light.z)));
        put(picture, developed(with_ejecta(lava, cell, sprites, palette, params.film), cell, params.film));
    }
}
