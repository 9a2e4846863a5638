#include "volcano/rock_kernels.h"

#include "lanes/noise.h"
#include "volcano/staggered.h"

/* Blotches to a short side. */
#define BROAD_STREAKS 17.0f
#define MIDDLE_STREAKS 66.0f
#define FINE_STREAKS 140.0f

#define STREAK_LENGTH 0.5f /* short sides */
#define RELIEF 0.0045f     /* short sides */

/* How strongly each kind of streak takes on noise, and how much fresh lava hastens that and sets the heat. */
#define BROAD_GAIN 1.3f
#define FINE_GAIN 3.3f
#define FRESH_RENEWAL 0.12f
#define MOST_RENEWAL 0.2f
#define FRESH_SETTLING 4.0f

INLINE real blotches(Cell cell, float to_a_side, StreakParams params, int seed) {
    float count = to_float(to_int(to_a_side * params.per_tile + 1.0f)), scale = count / to_float(cell.width);
    return periodic_noise(centre().x * scale, centre().y * scale, count, seed);
}

KERNEL(seed_streaks, StreakParams, OUT(RGBA8, streaks)) {
    real middle = blotches(cell, MIDDLE_STREAKS, params, 2);
    put(streaks,
        vec4(0.5f + 0.42f * blotches(cell, BROAD_STREAKS, params, 1) + 0.2f * middle,
             0.5f + 0.22f * middle + 0.38f * blotches(cell, FINE_STREAKS, params, 3), 0.5f + 0.42f * middle, 1.0f));
}

#define POUR_TAPS 8
#define POUR_SMEAR 0.005f /* short sides from one to the next */

/* The first streaks are noise smeared along the flow, as if it had been running for a while. */
KERNEL(pour_melt, NoParams, STRETCHED(F16x4, summary), FILTERED(RGBA8, streaks), OUT(F16x4, dye)) {
    vec4 flow = stretched(summary);
    float side = to_float(width_of(streaks));
    real stride = POUR_SMEAR * short_side_of(cell) * rough_inversesqrt(length2(flow.x, flow.y) + 4e-4f);
    vec2 sum = vec2(0.0f, 0.0f);
    for (int i = 0; i < POUR_TAPS && any_lane(flow.z > 0.1f); i++) {
        vec2 p = vec2(centre().x + flow.x * stride * to_float(i), centre().y + flow.y * stride * to_float(i));
        vec4 blotch = filtered_at(streaks, vec2(side * fract(p.x * (1.0f / side)), side * fract(p.y * (1.0f / side))));
        sum = vec2(sum.x + blotch.x - 0.5f, sum.y + blotch.y - 0.5f);
    }
    real gain = rise(0.1f, 0.2f, flow.z) * (1.0f / to_float(POUR_TAPS));
    put(dye, vec4(flow.z, 2.2f * gain * sum.x, 4.5f * gain * sum.y, 0.0f));
}

/* Resampling blurs. Skin gathers into clots and gaps, which wins the contrast back. */
INLINE real clotted(real streak, float rate) { return streak + rate * streak * max(0.5f - streak * streak, -1.0f); }

INLINE real height_of_skin(vec4 dye) { return 0.5f * dye.y + dye.z; }

STRUCT(MeltWork) {
    vec2 upstream;
    real travel;
    vec4 old;
};

/* Lava takes on noise as it moves past it, so the noise is drawn out along the flow, and still lava keeps its marks. */
STAGED_KERNEL(advect_melt, MeltParams, STRETCHED(F16x4, summary), IN(RGBA8, streaks), IN(F16x4, old_dye),
              OUT(F16x4, dye)) {
    WORK(MeltWork);
    float cells = short_side_of(cell);
    STAGE(0) {
        vec4 flow = stretched(summary);
        work.upstream = upstream(centre(), vec2(flow.x, flow.y), params.timestep * cells);
        work.travel = rough_sqrt(length2(flow.x, flow.y)) * (params.timestep / STREAK_LENGTH);
    }
    /* Under whole crust the detail is never seen, so it is let go. */
    real shown = rise(params.coldest, 1.3f * params.coldest, stretched(summary).z);
    bool any_shown = any_lane(stretched(summary).z > params.coldest);
    STAGE(1) if (any_shown) {
        Quad around = quad_near(old_dye, work.upstream);
        work.old = interpolate(around);
        work.old.w = (height_of_skin(around.bottom_right) - height_of_skin(around.top_left)) * (RELIEF * cells);
    }
    STAGE(2) if (any_shown) {
        vec4 old = work.old, flow = stretched(summary), added = tiled(streaks, params.shift_x, params.shift_y);
        real fresh = params.flow_steps * flow.w, heat = old.x * (params.heat_kept - params.radiation * cube(old.x));
        heat = mix(heat, flow.z, min(params.settling + FRESH_SETTLING * fresh, 1.0f));
        real renewal = min(work.travel + FRESH_RENEWAL * fresh, MOST_RENEWAL), kept = 1.0f - renewal,
             gain = rough_sqrt(renewal);
        /* Lava that jumps a whole blotch in a step would be stamped with a row of them, so it takes wider ones. */
        real hurried = rise(0.55f / (FINE_STREAKS * STREAK_LENGTH), 1.4f / (FINE_STREAKS * STREAK_LENGTH), work.travel);
        real broad = old.y * kept + BROAD_GAIN * gain * (added.x - 0.5f);
        real fine = old.z * kept + FINE_GAIN * gain * (mix(added.y, added.z, hurried) - 0.5f);
        work.old = vec4(heat, clotted(broad, 0.3f * params.clotting), clotted(fine, params.clotting), old.w);
    }
    STAGE(3) {
        vec4 kept = vec4(stretched(summary).z, 0.0f, 0.0f, 0.0f);
        if (any_shown)
            kept = vec4(mix(kept.x, work.old.x, shown), work.old.y * shown, work.old.z * shown, work.old.w * shown);
        put(dye, kept);
    }
}
