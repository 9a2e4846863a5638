#include "volcano/air_kernels.h"

#include "lanes/noise.h"
#include "volcano/staggered.h"

#define SHADOW vec2(0.05f, 0.075f) /* short sides from the smoke */
#define SMOKE_FADING 0.15f         /* 1/s */
#define BILLOWING 3.6f             /* 1/s */
#define STRAIN_MEMORY 1.2f         /* s */

/* Amounts of smoke, and the most of the picture that any amount covers. */
#define UNSEEN_SMOKE 0.02f
#define HALF_COVERING 0.7f
#define HALF_SHADING 0.91f
#define THICKEST_SMOKE 0.7f

/* Eddies of three sizes. Each wave blows along its own crests, so none piles the smoke up. */
INLINE vec2 wind_at(real x, real y, AirParams params) {
    real a = 0.05f * sine(1.3f * x + 1.9f * y + params.gust_a),
         b = 0.045f * sine(3.7f * x - 2.9f * y + params.gust_b + 5.0f * a);
    real c = 0.04f * sine(2.3f * x + 7.9f * y + params.gust_c + 9.0f * b),
         d = 0.035f * sine(13.0f * x - 3.1f * y - params.gust_b + 12.0f * c);
    return vec2(WIND_X + 0.83f * a + 0.62f * b + 0.96f * c + 0.23f * d,
                WIND_Y - 0.56f * a + 0.79f * b - 0.28f * c + 0.97f * d);
}

INLINE real spread_glow(Field air, Cell cell, real heat, AirParams params) {
    real around = at(air, -2, -1).y + at(air, 1, -2).y + at(air, 2, 1).y + at(air, -1, 2).y + at(air, -2, 2).y +
                  at(air, 2, -2).y + at(air, 2, 2).y + at(air, -2, -2).y;
    return mix(0.125f * around, square(looking_hotter(heat, params.heat_gain)), params.glow_renewed);
}

KERNEL(clear_air, NoParams, OUT(F32x4, air), OUT(F16x4, haze)) {
    put(air, wide(0.0f));
    put(haze, wide(0.0f));
}

/* From 0 toward 1, and halfway there at `half_at`. */
INLINE real saturating(real amount, float half_at) { return amount / (half_at + amount); }

KERNEL(stir_air, AirParams, STRETCHED(F16x4, summary), STRETCHED(F32, curl), IN(F32x4, old_air), OUT(F32x4, air),
       OUT(F16x4, haze)) {
    float cells = short_side_of(cell);
    vec2 p = centre(), wind = wind_at(p.x * (1.0f / cells), p.y * (1.0f / cells), params);
    real heat = stretched(summary).z, fresh = stretched(summary).w;

    vec2 from = upstream(p, wind, cells * params.timestep);
    real inland =
        saturate(min(min(from.x, to_float(cell.width) - from.x), min(from.y, to_float(cell.height) - from.y)) + 0.5f);
    real smoke = sample_near(old_air, from).x * inland;
    /* A pattern that goes with the wind thins the smoke here and spares it there, and so it billows. */
    real billow = noise(p.x * (BILLOWS / cells) - params.blown_x, p.y * (BILLOWS / cells) - params.blown_y, 0);
    smoke /= 1.0f + params.timestep * (SMOKE_FADING + BILLOWING * max(billow, 0.0f));
    smoke += params.smoke * max(3.0f - smoke, 0.0f) *
             min(0.45f * fresh + 1.2f * params.timestep * square(cube(heat)), 0.25f);

    real shadow = sample_near(old_air, upstream(p, SHADOW, cells)).x;
    real glow = spread_glow(old_air, cell, heat, params);
    real strain = mix(at(old_air, 0, 0).z, min(abs(stretched(curl).x), 3.0f),
                      params.timestep / (params.timestep + STRAIN_MEMORY));
    put(air, vec4(smoke, glow, strain, 0.0f));
    put(haze, vec4(THICKEST_SMOKE * saturating(max(smoke - UNSEEN_SMOKE, 0.0f), HALF_COVERING),
                   saturating(shadow, HALF_SHADING), sqrt(glow), strain));
}

/* The glow alone, for a look without smoke. */
KERNEL(warm_air, AirParams, STRETCHED(F16x4, summary), IN(F32x4, old_air), OUT(F32x4, air), OUT(F16x4, haze)) {
    real glow = spread_glow(old_air, cell, stretched(summary).z, params);
    put(air, vec2(0.0f, glow));
    put(haze, vec4(0.0f, 0.0f, sqrt(glow), 0.0f));
}
