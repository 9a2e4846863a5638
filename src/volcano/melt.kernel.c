#include "volcano/rock_kernels.h"

#include "lanes/noise.h"
#include "volcano/staggered.h"

/* Blotches to a short side. */
#define BROAD_STREAKS 17.0f
#define MIDDLE_STREAKS 66.0f
#define FINE_STREAKS 140.0f

#define STREAK_LENGTH 0.5f /* short sides */
#define RELIEF 0.0045f     /* short sides */

INLINE real blotches(Cell cell, float to_a_side, StreakParams params, int seed) {
    float count = to_float(to_int(to_a_side * params.per_tile + 1.0f)), scale = count / to_float(cell.width);
    return periodic_noise(centre().x * scale, centre().y * scale, count, params.seed + seed);
}

KERNEL(seed_streaks, StreakParams, OUT(RGBA8, streaks)) {
    real middle = blotches(cell, MIDDLE_STREAKS, params, 2);
    put(streaks, vec4(0.5f + 0.42f * blotches(cell, BROAD_STREAKS, params, 1) + 0.2f * middle,
                      0.5f + 0.3f * middle + 0.32f * blotches(cell, FINE_STREAKS, params, 3), 0.0f, 1.0f));
}

KERNEL(pour_melt, NoParams, STRETCHED(F32, temperature), OUT(F16x4, dye)) {
    put(dye, vec4(stretched(temperature).x, 0.0f, 0.0f, 0.0f));
}

/* Resampling blurs. Skin gathers into clots and gaps, which wins the contrast back. */
INLINE real clotted(real streak, float rate) { return streak + rate * streak * max(0.5f - streak * streak, -1.0f); }

INLINE real height_of_skin(vec4 dye) { return 0.5f * dye.y + dye.z; }

/* Lava takes on noise as it moves past it, so the noise is drawn out along the flow, and still lava keeps its marks. */
KERNEL(advect_melt, MeltParams, STRETCHED(F32x2, velocity), STRETCHED(F32, temperature), STRETCHED(F32x4, sources),
       IN(RGBA8, streaks), IN(F16x4, old_dye), OUT(F16x4, dye)) {
    vec4 flow = stretched(velocity), source = stretched(sources),
         added = tiled(streaks, params.shift_x, params.shift_y);
    Quad around = quad_at(old_dye, upstream(centre(), vec2(flow.x, flow.y), params.texel_seconds));
    vec4 old = interpolate(around);
    real heat = old.x * (params.heat_kept - params.radiation * cube(old.x));
    heat = mix(heat + max(source.z - source.y * heat, 0.0f), stretched(temperature).x, params.settling);
    float cells = to_float(cell.width < cell.height ? cell.width : cell.height);
    real travel = rough_sqrt(length2(flow.x, flow.y)) * (params.texel_seconds / (cells * STREAK_LENGTH));
    real renewal = min(travel + 0.12f * source.y, 0.2f), kept = 1.0f - renewal;
    real broad = old.y * kept + (added.x - 0.5f) * (1.7f * rough_sqrt(renewal));
    real fine = old.z * kept + (added.y - 0.5f) * (3.8f * rough_sqrt(renewal));
    put(dye, vec4(heat, clotted(broad, 0.3f * params.clotting), clotted(fine, params.clotting),
                  (height_of_skin(around.bottom_right) - height_of_skin(around.top_left)) * (RELIEF * cells)));
}
