#include "volcano/rock_kernels.h"

#include "volcano/ejecta_layer.h"
#include "volcano/plate_layer.h"

#define FROZEN 0.24f /* the crust starts to break up above this heat... */
#define MOLTEN 0.56f /* ...and is gone by this */
#define SUN vec2(-0.55f, -0.83f)

/* A surface: its place along the palette, where 0 is no glow at all, and how much it reflects. */
STRUCT(Lava) { real glow, shade; };

/* Open melt. As it cools a dark skin gathers along the streaks, and the gaps in the skin stay bright. */
INLINE Lava melt_of(vec4 dye) {
    real ridge = dye.w * rough_inversesqrt(1.0f + dye.w * dye.w);
    /* The dye is blurred, but the lines where it passes through zero are sharp: they become tears and threads. */
    real whole_skin = abs(dye.z), thread = bell(7.0f * (dye.y + 0.6f * dye.z) + 1.0f);
    real cover = 1.15f * dye.y + 1.5f * whole_skin + 0.35f * thread + 3.3f * (0.45f - dye.x);
    real skin = eased(saturate(1.15f * cover + 0.35f));
    real bare = 0.26f + 0.36f * dye.x + 0.4f * square(square(cube(dye.x))) - 0.09f * dye.y - 0.09f * dye.z -
                0.07f * thread + 0.02f * ridge;
    real skinned = max(0.56f * dye.x - 0.1f - 0.13f * cover - 0.05f * ridge, 0.02f);
    return MAKE(Lava, mix(bare, skinned, skin), 0.75f + ridge * (0.9f + 0.6f * ridge));
}

INLINE Lava crust_over(Lava melt, OnPlate plate, vec4 rock, real heat, real strain, RockParams params) {
    real thin = rock.w - 0.5f, thaw = rise(FROZEN, MOLTEN, heat + 0.2f * thin);
    /* Each crack has a half width, and the melt in it is the hotter for being wide. */
    real pulled =
        params.cracks * (0.22f + 22.0f * plate.pull + 0.7f * thin + 0.5f * (plate.tone - 0.5f) + 0.5f * strain) +
        2.0f * heat;
    real opening = max(pulled, 0.0f) * rough_inverse(1.0f + 0.6f * max(pulled, 0.0f));
    real major = 0.5f * params.spacing * plate.inside - 0.0011f * opening * (1.0f + 1.6f * thin) - 0.03f * cube(thaw);
    real crazed = saturate(params.cracks * (0.5f * strain + 1.6f * thin - 0.35f) + 2.2f * heat - 0.1f);
    real minor = FRAGMENT_RANGE * rock.z - 0.0007f * crazed - 0.0125f * square(thaw);
    real solid = saturate(min(major, minor) * (1.0f / params.pixel) + 0.5f);

    real near_major = rough_inverse(1.0f + max(major, 0.0f) * 420.0f) * (1.0f - plate.inside * (1.0f / EDGE_REACH));
    real near_minor = rough_inverse(1.0f + max(minor, 0.0f) * 700.0f);
    real through = max(near_major * opening * 0.36f, near_minor * max(0.26f * crazed, 0.36f * thaw));
    real in_crack = mix(min(1.55f * through, 0.72f - 0.3f * thaw),
                        max(melt.glow, 0.12f * (1.0f - thaw)) + 0.36f * (1.0f - thaw), ease(0.1f, 0.7f, thaw));
    through = 0.8f * min(through, 0.4f) + 0.07f * thaw * (thaw + thin);

    vec2 sun = vec2(SUN.x * plate.local.z + SUN.y * plate.local.w, SUN.y * plate.local.z - SUN.x * plate.local.w);
    real lit = (0.5f - rock.x) * sun.x + (0.5f - rock.y) * sun.y;
    lit += (plate.local.x * sun.x + plate.local.y * sun.y) * (0.1f + 0.9f * near_major);
    real shade = max(0.62f + 0.45f * plate.tone - 0.5f * thin + 1.9f * lit + 4.0f * square(max(lit, 0.0f)), 0.12f);
    shade *= (1.0f - 0.8f * near_major) * (1.0f - 0.45f * near_minor) * (1.0f - 0.4f * thaw);
    return MAKE(Lava, mix(in_crack, through, solid), mix(thaw * melt.shade, shade, solid));
}

KERNEL(draw_rock, RockParams, STRETCHED(F16x4, dye), STRETCHED(F32x4, air), IN(F32x4, places), IN(F32x4, shapes),
       IN(F32x4, stresses), IN(F32x4, nearer), IN(F32x4, further), IN(RGBA8, tile), IN(F32x4, palette),
       IN(LIST, sprites), OUT(RGBA8, picture)) {
    vec4 fine = stretched(dye), above = stretched(air);
    fine.x *= params.heat_gain * rough_inverse(1.0f + (params.heat_gain - 1.0f) * fine.x);
Lava lava = melt_of(fine);
    /* The melt warms the crust beside it, which breaks up before it is flooded. */
    real nearby = rough_sqrt(above.z),
         heat = max(fine.x, mix(min(1.15f * nearby, 0.42f), fine.x, 0.25f)) - 0.03f * fine.y;
    mask crusted = heat < MOLTEN + 0.1f;
    if (any_lane(crusted)) {
        int column = cell.x >> params.square_shift, row = cell.y >> params.square_shift;
        vec2 domain = vec2(params.width / params.spacing, params.height / params.spacing);
        vec2 p = vec2(centre().x * (domain.x / to_float(cell.width)), centre().y * (domain.y / to_float(cell.height)));
        OnPlate plate = plate_at(p, domain, texel(nearer, column, row), texel(further, column, row), places, shapes,
                                 stresses, params.spacing);
        float span = to_float(width_of(tile) - 1);
        vec4 rock = filtered_at(tile, vec2(plate.rock.x * span + 0.5f, plate.rock.y * span + 0.5f));
        Lava crust = crust_over(lava, plate, rock, heat, above.w, params);
        real share = rise(MOLTEN + 0.1f, MOLTEN, heat);
        lava = MAKE(Lava, mix(lava.glow, crust.glow, share), mix(lava.shade, crust.shade, share));
    }
    real glow = lava.glow * params.film.exposure, bloom = nearby * params.film.bloom;
    real solidity = params.film.alpha == ALPHA_OPAQUE ? wide(1.0f) : ease(0.03f, FROZEN, heat);
    vec3 stone = scale(rgb(params.film.background), solidity * mix(lava.shade * rough_inverse(1.0f + 1.1f * above.y),
                                                                   0.97f, 0.8f * params.film.background.g));
    vec4 colour = over(vec4(stone.x, stone.y, stone.z, solidity), rgb(params.glow_colour),
                       min(0.4f * bloom * bloom * rough_inverse(bloom + 0.08f) * lava.shade, 0.8f));
    colour = over(colour, glow_colour(palette, params.film, 1.12f * glow - 0.12f), rise(0.0f, 0.16f, glow));
    vec3 smoke = blend(add(scale(rgb(params.film.background), wide(0.7f)), vec3(0.22f, 0.205f, 0.2f)),
                       rgb(params.glow_colour), min(0.8f * bloom, 1.0f));
    colour = over(colour, smoke, 0.75f * above.x * rough_inverse(0.7f + above.x) * rise(1.0f, 0.2f, glow));
    vec3 hazed = screened(xyz(colour), rgb(params.glow_colour), min(0.3f * above.z * params.film.bloom, 1.0f));
    put(picture, developed(with_ejecta(vec4(hazed.x, hazed.y, hazed.z, colour.w), cell, sprites, palette, params.film),
                           cell, params.film));
}
