/* For kernels: what lava looks like close up, from open melt to cold rock. Lengths are in short sides. */
#pragma once

#include "volcano/plate_layer.h"
#include "volcano/rock_kernels.h"

#define FROZEN 0.24f   /* the crust starts to break up above this heat, */
#define MOLTEN 0.56f   /* is in its last rafts by this, */
#define FLOODED 0.66f  /* and is gone by this */
#define THIN_THAW 0.2f /* the heat that thin rock is ahead by, for each unit of thinness */
#define SKINNING 0.45f /* the heat at which half of the melt has a skin */

/* Half widths of the cracks between plates, and of those within them: when cold, and when the crust has thawed. */
#define MAJOR_CRACK 0.0011f
#define MINOR_CRACK 0.0007f
#define MAJOR_LEAD 0.018f
#define MINOR_LEAD 0.0125f
/* How far a crack's heat soaks into the rock. */
#define MAJOR_SOAK 0.0024f
#define MINOR_SOAK 0.0014f

/* A surface: its place along the palette, where 0 is no glow at all, and how much it reflects. */
STRUCT(Lava) { real glow, shade; };

/* Open melt. As it cools a dark skin gathers along the streaks, and the gaps in the skin stay bright. */
INLINE Lava melt_of(real heat, real broad, real fine, real slope) {
    real ridge = slope * rough_inversesqrt(1.0f + slope * slope);
    /* The dye is blurred, but the lines where it passes through zero are sharp, and they become tears in the skin. */
    real white = square(square(cube(heat)));
    real cover = 1.25f * broad + 1.55f * abs(fine) + 2.7f * (SKINNING - heat) - 1.6f * white;
    real bare = 0.22f + 0.48f * heat + 0.32f * white - 0.12f * broad - 0.09f * fine + 0.06f * ridge;
    real skinned = max(0.56f * heat - 0.1f - 0.13f * cover - 0.05f * ridge, 0.02f);
    return MAKE(Lava, mix(bare, skinned, ease(-0.12f, 0.42f, cover)), 0.9f + ridge * (1.3f + 0.9f * ridge));
}

/* Cold rock, before any heat shows through it. */
STRUCT(Rock) {
    real shade;
    real thin;     /* about 0 */
    real to_minor; /* the distance to a minor crack */
    real inside;   /* as in OnPlate */
    real pulled;   /* how wide the edge of its plate is drawn open, about 1 for a bright crack */
};

INLINE Rock rock_of(OnPlate plate, vec4 tile, float spacing) {
    real thin = tile.w - 0.5f, shoulder = 0.1f + 0.5f * square(square(1.0f - plate.inside * (1.0f / EDGE_REACH)));
    real lit = (0.5f - tile.x) * plate.sun.x + (0.5f - tile.y) * plate.sun.y + plate.toward_sun * shoulder;
    real shade = 0.62f + 0.45f * plate.tone - 0.5f * thin + lit * (1.9f + 4.0f * max(lit, 0.0f));
    /* Two plates must agree where they meet, or their border would show as a seam in the melt. */
    thin *= min(plate.inside * 14.0f, 1.0f);
    return MAKE(Rock, max(shade, 0.12f), thin, min(FRAGMENT_RANGE * tile.z, 0.7f * spacing * plate.inside),
                plate.inside, plate.apart * (0.22f + 22.0f * plate.pull) + 0.9f * thin);
}

INLINE Lava crust_over(Lava melt, Rock rock, real heat, real flooding, real strain, RockParams params) {
    real thaw = rise(FROZEN, MOLTEN, heat + THIN_THAW * rock.thin), thaw2 = thaw * thaw;
    real pulled = max(params.cracks * (rock.pulled + 0.5f * strain) + 2.0f * heat, 0.0f);
    real opening = pulled * rough_inverse(1.0f + 0.6f * pulled);
    real crazed = saturate(params.cracks * (0.5f * strain + 1.6f * rock.thin - 0.35f) + 2.2f * heat - 0.1f);
    real major = 0.5f * params.spacing * rock.inside - opening * (MAJOR_CRACK + 1.6f * MAJOR_CRACK * rock.thin) -
                 MAJOR_LEAD * thaw2 * thaw;
    real minor = rock.to_minor - MINOR_CRACK * crazed - MINOR_LEAD * thaw2;
    real solid = saturate(min(major, minor) * (1.0f / params.pixel) + 0.5f) * rise(FLOODED, MOLTEN, heat);

    real near_major =
        rough_inverse(max(1.0f + major * (1.0f / MAJOR_SOAK), 1.0f)) * (1.0f - rock.inside * (1.0f / EDGE_REACH));
    real near_minor = rough_inverse(max(1.0f + minor * (1.0f / MINOR_SOAK), 1.0f));
    real soaked = max(near_major * opening, near_minor * max(0.72f * crazed, thaw));
    /* The melt between rafts is kept stirred, so it is brighter than its heat alone would make it. */
    real in_lead = max(melt.glow, 0.12f - 0.12f * thaw) + (0.36f - 0.36f * max(thaw, flooding));
    real in_crack = mix(min(0.56f * soaked, 0.72f - 0.3f * thaw), in_lead, max(ease(0.1f, 0.7f, thaw), flooding));
    real on_rock = 0.29f * min(soaked, 1.1f) + 0.07f * thaw2;
    real shade = rock.shade * (1.0f - 0.8f * near_major) * (1.0f - 0.45f * near_minor) * (1.0f - 0.4f * thaw);
    return MAKE(Lava, mix(in_crack, on_rock, solid), mix(thaw * melt.shade, shade, solid));
}
