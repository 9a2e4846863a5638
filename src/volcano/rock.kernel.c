#include "volcano/rock_kernels.h"

#include "volcano/ejecta_layer.h"
#include "volcano/staggered.h"
#include "volcano/surface.h"

#define CRUST_INERTIA 0.7f /* how far the crust goes by the heat around it, rather than the heat under it */

/* A light rock shows less of its relief, as snow does. With real alpha, cold rock is clear. */
INLINE vec4 coloured(Lava lava, real heat, vec4 haze, Field palette, RockParams params) {
    real glow = lava.glow * params.film.exposure, bloom = max(1.35f * haze.z - 0.28f, 0.0f) * params.film.bloom;
    real solidity = params.film.alpha == ALPHA_OPAQUE ? wide(1.0f) : rise(FROZEN + 0.06f, FROZEN + 0.075f, heat);
    real shade = solidity * mix(lava.shade - lava.shade * haze.y, 0.97f, 0.8f * params.film.background.g);
    vec4 colour = vec4(params.film.background.r * shade, params.film.background.g * shade,
                       params.film.background.b * shade, solidity);
    colour = over(colour, rgb(params.glow_colour),
                  solidity * min(bloom * lava.shade * min(0.4f, 0.12f + 1.1f * bloom), 0.8f));
    colour = over(colour, glow_colour(palette, params.film, 1.12f * glow - 0.12f), solidity * rise(0.0f, 0.16f, glow));
    if (any_lane(haze.x > 0.0f))
        colour = over(colour, blend(rgb(params.smoke_colour), rgb(params.glow_colour), min(0.7f * bloom, 1.0f)),
                      haze.x * solidity * rise(0.75f, 0.05f, glow));
    return colour;
}

STRUCT(RockWork) {
    real heat; /* of the lava itself */
    real thaw; /* as the crust feels it: it breaks up beside the melt, and rafts outlast a sudden flood */
    vec2 nearest;
    OnPlate plate;
    Spot spot;
    Rock rock;
    Lava lava;
    vec4 colour;
};

STAGED_KERNEL(draw_rock, RockParams, STRETCHED(F16x4, dye), STRETCHED(F16x4, haze), IN(F32x4, places),
              IN(F32x4, shapes), IN(F32x4, stresses), FILTERED(RGBA8, tile), IN(F32x4, palette), SPARSE(TILES, sprites),
              OUT(RGBA8, picture)) {
    WORK(RockWork);
    int column = PLATE_CANDIDATES * (cell.x >> params.square_shift), row = cell.y >> params.square_shift;
    vec2 p = vec2(centre().x * params.across, centre().y * params.down);
    STAGE(0) {
        vec4 fine = stretched(dye);
        work.heat = looking_hotter(fine.x, params.heat_gain);
        work.thaw = mix(work.heat, stretched(haze).z, CRUST_INERTIA) * 1.12f - 0.04f * fine.y;
    }
    STAGE(1) { work.nearest = nearest_two(p, column, row, places, shapes); }
    STAGE(2) {
        work.plate = plate_at(p, work.nearest, column, row, places, shapes, stresses, params.spacing);
        float span = to_float(width_of(tile) - 1);
        work.spot = spot_in(tile, vec2(work.plate.rock.x * span + 0.5f, work.plate.rock.y * span + 0.5f));
    }
    STAGE(3) { work.rock = rock_of(work.plate, filtered_on(tile, work.spot), params.spacing); }
    STAGE(4) {
        vec4 fine = stretched(dye);
        work.lava = MAKE(Lava, wide(0.0f), wide(0.0f));
        if (any_lane(max(work.thaw + THIN_THAW * work.rock.thin, work.heat) > FROZEN))
            work.lava = melt_of(work.heat, fine.y, fine.z, fine.w);
    }
    STAGE(5) {
        work.lava = crust_over(work.lava, work.rock, work.thaw, rise(FROZEN + 0.1f, FLOODED, work.heat),
                               stretched(haze).w, params);
    }
    STAGE(6) {
        work.colour =
            coloured(work.lava, max(work.thaw, work.heat) + 0.12f * work.rock.thin - 3.0f * work.rock.to_minor,
                     stretched(haze), palette, params);
    }
    STAGE(7) {
        put(picture, developed(with_ejecta(work.colour, cell, sprites, palette, params.film), cell, params.film));
    }
}
